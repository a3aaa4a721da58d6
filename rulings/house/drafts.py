"""Entries made from what people type, with their cards checked against the library."""

import re
from dataclasses import replace

from rulings.house.records import MAX_CARDS, Entry, HouseError
from rulings.library import Library

CARD_SEPARATOR = " | "
_LONGEST_NAME = 200


def card_names(typed: str, library: Library, exact: bool = False) -> tuple[str, ...]:
    """The full names in a list separated by bars, semicolons or line ends. `exact` refuses a misspelling."""
    names: list[str] = []
    for part in re.split(r"[|\r\n]", typed):
        # A few names hold a semicolon themselves.
        names += [part] if ";" in part and library.card_named(part) else part.split(";")
    names = [name.strip()[:_LONGEST_NAME] for name in names if name.strip()]
    if len(names) > MAX_CARDS:
        raise HouseError(f"A ruling can have at most {MAX_CARDS} cards, and this one has {len(names)}.")
    return tuple(_full_name(name, library, exact) for name in names)


def drafted(entry: Entry, cards: str, library: Library, exact: bool = False) -> Entry:
    """`entry` with the cards typed, ready to store. Raises HouseError, saying what to mend."""
    entry = replace(entry, cards=card_names(cards, library, exact)).checked()
    if entry.kind == "nickname" and (real := library.card_named(entry.text)):
        raise HouseError(f"“{entry.text}” can't be a nickname: it is the name of the card {real.card.name}.")
    return entry


def _full_name(name: str, library: Library, exact: bool) -> str:
    if match := library.card_named(name):
        return match.card.name
    lookup = library.find_card(name)
    if lookup.status == "found" and not exact:
        return lookup.matches[0].card.name
    guesses = " or ".join(match.card.name for match in lookup.matches[:3])
    advice = f"Did you mean {guesses}?" if guesses else "Separate several cards with |."
    raise HouseError(f"No card is called “{name}”. {advice}")
