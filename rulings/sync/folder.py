"""Taking source files from a folder."""

import hashlib
import re
from datetime import date
from pathlib import Path

from rulings.errors import SyncError
from rulings.sync.shelf import CARDS, POLICY_DOCUMENTS, RULES, RULINGS, Delivery

_NAMES = {
    CARDS: r".*cards.*\.jsonl?(\.gz)?",
    RULINGS: r"(?!house-).*rulings.*\.jsonl?(\.gz)?",  # not what `house export` saves
    **{document: rf"(.*[^a-z])?{document}([^a-z].*)?\.pdf" for document in POLICY_DOCUMENTS},
}
_EDITION_NAME = r".*comp.*rules.*\.txt"


def collect(folder: Path, delivery: Delivery) -> None:
    """Take every edition of the rules, and of each other source the file whose name sorts last."""
    if not folder.is_dir():
        raise SyncError(f"{folder} is not a folder.")
    files = sorted(path for path in folder.iterdir() if path.is_file() and not path.name.startswith("."))

    def named(pattern: str) -> list[Path]:
        return [path for path in files if re.fullmatch(pattern, path.name, re.IGNORECASE)]

    def is_new(source: str, path: Path) -> bool:
        with path.open("rb") as file:
            stamp = hashlib.file_digest(file, "sha256").hexdigest()
        known, delivery.stamps[source] = delivery.stamps.get(source), stamp
        return stamp != known

    latest = {source: found[-1] for source, pattern in _NAMES.items() if (found := named(pattern))}
    if not latest and not named(_EDITION_NAME):
        raise SyncError(
            f"{folder} has no oracle-cards*.jsonl.gz, rulings*.jsonl.gz, MagicCompRules*.txt or policy PDF in it."
        )
    delivery.files = {source: path for source, path in latest.items() if is_new(source, path)}
    delivery.editions = [path for path in named(_EDITION_NAME) if is_new(RULES + path.name, path)]
    if cards := delivery.files.get(CARDS):
        dated = re.search(r"(20\d\d)-?([01]\d)-?([0-3]\d)", cards.name)
        delivery.cards_date = (
            "-".join(dated.groups()) if dated else date.fromtimestamp(cards.stat().st_mtime).isoformat()
        )
