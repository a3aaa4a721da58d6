"""The source files kept beside the library, and the new ones that a sync is about to add."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

# Called with what is being done, how much of it is done, and out of how much if that is known.
Progress = Callable[[str, int, int | None], None]

CARDS, RULINGS = "cards", "rulings"
RULES = "rules "  # each edition is a source of its own, named by this and its file
POLICY_DOCUMENTS = ("MTR", "IPG", "JAR")


@dataclass
class Delivery:
    """What a sync has fetched. A stamp identifies a source's version, so that an unchanged one isn't fetched again."""

    stamps: dict[str, str]
    files: dict[str, Path] = field(default_factory=dict)  # cards, rulings and policy documents
    editions: list[Path] = field(default_factory=list)
    cards_date: str = ""
    warnings: list[str] = field(default_factory=list)


class Shelf:
    """`sources` is a cache. `editions` is kept for good, since Wizards offers only the latest."""

    def __init__(self, home: Path) -> None:
        self.sources, self.editions, self.incoming = home / "sources", home / "editions", home / "incoming"

    def clear_incoming(self) -> None:
        shutil.rmtree(self.incoming, ignore_errors=True)

    def source(self, name: str) -> Path | None:
        return max(self.sources.glob(f"{name}.*"), key=lambda path: path.stat().st_mtime, default=None)

    def saved_editions(self) -> list[Path]:
        return sorted(self.editions.glob("*.txt"))

    def keep_source(self, name: str, file: Path) -> None:
        kept = self.sources / f"{name}{'.jsonl.gz' if file.suffix.lower() == '.gz' else file.suffix}"
        self._keep(file, kept)
        for other in set(self.sources.glob(f"{name}.*")) - {kept}:
            other.unlink()

    def keep_edition(self, effective: str, file: Path) -> None:
        self._keep(file, self.editions / f"MagicCompRules-{effective}.txt")

    def _keep(self, file: Path, kept: Path) -> None:
        kept.parent.mkdir(exist_ok=True)
        put_in_place(shutil.copyfile(file, self.incoming / "copy"), kept)


def put_in_place(finished: Path, path: Path) -> None:
    """Replace a file whole, so that even a power cut leaves either the old one or the new."""
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    finished.replace(path)
