"""The library's own tables cite rules by number. Each number is pinned to its wording, so that it can move."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path


def table_rows(path: Path) -> Iterator[tuple[str, list[str]]]:
    """The lines of a table, each as what precedes its colon and the words that follow it."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            left, _, right = line.rpartition(": ")
            yield left, right.split()


@cache
def pinned() -> dict[str, str]:
    """The fingerprint of each number that the tables cite."""
    lines = Path(__file__).with_name("pinned.txt").read_text(encoding="utf-8").splitlines()
    return dict(pin.split("=") for line in lines if not line.startswith("#") for pin in line.split())
