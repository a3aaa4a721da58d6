"""Entries made from what people type, with their cards checked against the library."""

import re
from dataclasses import replace

from rulings.house.records import MAX_CARDS, Entry, HouseError
from rulings.library import Library
from rulings.text import SMALL_WORDS, words

CARD_SEPARATOR = " | "
_LONGEST_NAME = 200


def card_names(typed: str, library: Library, exact: bool = False) -> tuple[str, ...]:
    """The full names in a list separated by bars, semicolons, commas or line ends. `exact` refuses a slip."""
    names: list[str] = []
    for part in re.split(r"[|\r\n]", typed):
        # A few names hold a semicolon themselves.
        names += [part] if ";" in part and library.card_named(part) else part.split(";")
    names = [piece for name in names if name.strip() for piece in _between_commas(name.strip(), library)]
    if len(names) > MAX_CARDS:
        raise HouseError(f"A ruling can have at most {MAX_CARDS} cards, and this one has {len(names)}.")
    return tuple(_full_name(name, library, exact) for name in names)


def drafted(entry: Entry, cards: str, library: Library, exact: bool = False) -> Entry:
    """`entry` with the cards typed, ready to store. Raises HouseError, saying what to mend."""
    entry = replace(entry, cards=card_names(cards, library, exact)).checked()
    if entry.kind == "nickname" and (real := library.card_named(entry.text)):
        raise HouseError(f"“{entry.text}” can't be a nickname: it is the name of the card {real.card.name}.")
    if entry.kind == "nickname" and SMALL_WORDS.issuperset(words(entry.text)):
        raise HouseError(f"“{entry.text}” can't be a nickname: it would be found in almost every question.")
    return entry


def _between_commas(typed: str, library: Library) -> list[str]:
    """Many names hold a comma, so commas separate only what is otherwise no name, and only into exact ones."""
    pieces = [piece.strip()[:_LONGEST_NAME] for piece in typed.split(",", MAX_CARDS)]
    whole = typed[:_LONGEST_NAME]
    is_list = len(pieces) > 1 and not library.card_named(whole) and all(map(library.card_named, pieces))
    return pieces if is_list else [whole]


def _full_name(name: str, library: Library, exact: bool) -> str:
    if match := library.card_named(name):
        return match.card.name
    lookup = library.find_card(name)
    if lookup.status == "found" and not exact:
        return lookup.matches[0].card.name
    guesses = " or ".join(match.card.name for match in lookup.matches[:3])
    advice = f"Did you mean {guesses}?" if guesses else "Separate several cards with |."
    raise HouseError(f"No card is called “{name}”. {advice}")
