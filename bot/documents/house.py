"""A server's own data, for its moderators."""

from collections.abc import Sequence

from bot.documents.model import Document, counted
from rulings.house import Change, Entry, EntryKind

_PLURALS = {"ruling": "House rulings", "nickname": "Nicknames"}
ENTRIES_LISTED = 100


def notice(title: str, text: str) -> Document:
    document = Document(title, "house")
    document.add(text)
    return document


def changed(action: str, entry: Entry) -> Document:
    document = Document(f"🏠 {action}", "house")
    document.add_entry(entry)
    return document


def listing(kind: EntryKind, entries: Sequence[Entry], filtered: bool) -> Document:
    document = Document(f"🏠 {_PLURALS[kind]} ({len(entries):,})", "house", footer="This server's own, not official")
    for entry in entries[:ENTRIES_LISTED]:
        document.add_entry(entry)
    if len(entries) > ENTRIES_LISTED:
        document.add(f"These are the newest {ENTRIES_LISTED}. Filter the list, or export it, to see the rest.")
    if not entries:
        document.add("None match." if filtered else "This server has none yet.")
    return document


def history(kind: EntryKind, changes: Sequence[Change]) -> Document:
    document = Document(f"🏠 {_PLURALS[kind]}: history", "house", footer="Newest first")
    for action, entry in ((change.action, change.entry) for change in changes):
        document.add(f"{action.capitalize()} by {entry.author or 'an import'} on {entry.date}", form="heading")
        document.add_entry(entry)
    document.add("" if changes else "Nothing has been recorded.")
    return document


def imported(read: int, stored: int) -> str:
    skipped = f" {counted(read - stored, 'row')} matched what the server already has." if read > stored else ""
    return f"Imported {counted(stored, 'row')}.{skipped}"
