"""Productions and handlers register themselves when their module is imported."""

from importlib import import_module
from pkgutil import walk_packages


def import_all(package: str) -> None:
    """Import every module below `package`, in a fixed order."""
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)
