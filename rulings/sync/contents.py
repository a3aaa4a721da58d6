"""Reading and checking everything that goes into a library, before any of it is written."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import TypeVar

from rulings.build import Contents
from rulings.errors import SyncError
from rulings.records import Edition, Listing, PolicySection, Ruling, Summary
from rulings.sources.comprehensive import read_edition
from rulings.sources.policy import read_policy
from rulings.sources.scryfall import read_cards, read_rulings
from rulings.sync.shelf import CARDS, POLICY_DOCUMENTS, RULES, RULINGS, Delivery, Progress, Shelf

_Record = TypeVar("_Record")
_SMALLEST_SHARE = 0.8
_FAULTS_SHOWN = 5


class Reader:
    """Reads the delivered files, and the shelf's for whatever wasn't delivered."""

    def __init__(self, shelf: Shelf, delivery: Delivery, progress: Progress) -> None:
        self._shelf, self._delivery, self._progress = shelf, delivery, progress
        self.new_editions: dict[str, Path] = {}

    def contents(self, today: date) -> Contents:
        editions = self._editions()
        cards, rulings = self._path(CARDS), self._path(RULINGS)
        if not cards or not editions:
            missing = "the rules (MagicCompRules*.txt)" if cards else "the cards (oracle-cards*.jsonl.gz)"
            raise SyncError(f"A first sync needs {missing} too.")
        listings: dict[str, Listing] = {}
        for listing in self._stream(read_cards, cards, CARDS):
            listings.setdefault(listing.card.oracle_id, listing)
        by_card: dict[str, list[Ruling]] = {}
        for oracle_id, ruling in self._stream(read_rulings, rulings, RULINGS) if rulings else ():
            by_card.setdefault(oracle_id, []).append(ruling)
        current = in_force([edition.effective for edition in editions], today)
        edition = next(edition for edition in editions if edition.effective == current)
        policy = [section for document in POLICY_DOCUMENTS for section in self._policy(document)]
        return Contents(list(listings.values()), by_card, edition, editions, policy, self._delivery.cards_date)

    def _path(self, source: str) -> Path | None:
        return self._delivery.files.get(source) or self._shelf.source(source)

    def _stream(
        self, read: Callable[[Path, Callable[[str], None]], Iterable[_Record]], path: Path, what: str
    ) -> Iterator[_Record]:
        faults: list[str] = []
        count = 0
        for count, record in enumerate(read(path, faults.append), 1):
            if count % 1000 == 1:
                self._progress(f"Reading the {what}", count, None)
            yield record
        self._progress(f"Reading the {what}", count, count)
        if not count or count < _SMALLEST_SHARE * (count + len(faults)):
            why = (
                f"{len(faults):,} of {count + len(faults):,} lines are malformed" if faults else f"{path.name} is empty"
            )
            example = f", such as {faults[0]}. Each record must be on a line of its own" if faults else ""
            raise SyncError(f"The {what} are not in the form expected: {why}{example}.")
        self._delivery.warnings += [f"Skipped {fault}." for fault in faults[:_FAULTS_SHOWN]]
        if len(faults) > _FAULTS_SHOWN:
            self._delivery.warnings.append(f"Skipped {len(faults) - _FAULTS_SHOWN:,} more records of {path.name}.")

    def _editions(self) -> list[Edition]:
        editions = {}
        for path in self._shelf.saved_editions():
            try:
                edition = read_edition(path)
                editions[edition.effective] = edition
            except SyncError as error:
                self._delivery.warnings.append(f"A saved edition was left out. {error}")
                # Forgetting the stamps has the next sync fetch what it can again.
                for source in [source for source in self._delivery.stamps if source.startswith(RULES)]:
                    del self._delivery.stamps[source]
        for path in self._delivery.editions:
            edition = read_edition(path)
            editions[edition.effective], self.new_editions[edition.effective] = edition, path
        return [editions[effective] for effective in sorted(editions)]

    def _policy(self, document: str) -> list[PolicySection]:
        """The delivered document, or else the one on the shelf. Policy never fails a sync."""
        for path in filter(None, (self._delivery.files.get(document), self._shelf.source(document))):
            self._progress(f"Reading the {document}", 0, 1)
            try:
                sections = read_policy(document, path)
            except SyncError as error:
                self._delivery.warnings.append(f"The {document} was not updated. {error}")
                self._delivery.files.pop(document, None)
                self._delivery.stamps.pop(document, None)
            else:
                return sections
            finally:
                self._progress(f"Reading the {document}", 1, 1)
        return []


def in_force(editions: Iterable[str], today: date) -> str:
    """The latest edition that has taken effect. Wizards posts each some days early."""
    dates = sorted(editions)
    return max((effective for effective in dates if effective <= today.isoformat()), default=dates[0])


def check_size(new: Summary, old: Summary) -> None:
    """Refuse a source that has shrunk as the real ones never do."""
    for what, now, before in (
        ("cards", new.cards, old.cards),
        ("rulings", new.rulings, old.rulings),
        ("rules", new.rules, old.rules),
    ):
        if now < _SMALLEST_SHARE * before:
            raise SyncError(
                f"The source has only {now:,} {what} where the library has {before:,}, so it looks incomplete. "
                "Use --force to take it anyway."
            )
