"""Which words and phrases are plain English or game terms, judged by how the library's own texts write them."""

import re
import sqlite3
from collections import Counter
from collections.abc import Sequence

from rulings.names.everyday import EVERYDAY_WORDS
from rulings.records import Card, Term
from rulings.store import Store, write_fact
from rulings.text import SMALL_WORDS, fold, plain, word_set, words

BASIC_LANDS = frozenset({"plains", "island", "swamp", "mountain", "forest", "wastes"})
_TOKEN_TYPES = word_set("treasure food clue blood map powerstone")  # a source of cards may have no tokens
_LOWER_CASE_RUN = re.compile(r"(?<![\w'’-])[a-z][a-z'’]*(?: [a-z][a-z'’]*)*")
# Occurrences in lower case that make a word ordinary, and that make it part of the game's own language.
_ORDINARY, _COMMON = 4, 150


def write_usage(
    connection: sqlite3.Connection, cards: Sequence[Card], texts: Sequence[str], glossary: Sequence[Term]
) -> None:
    names = {plain(face.name) for card in cards for face in card.faces}
    names |= {name.removeprefix("the ") for name in names}
    counts: Counter[str] = Counter()
    phrases: Counter[str] = Counter()
    for text in texts:
        for run in _LOWER_CASE_RUN.findall(text):
            parts = fold(run).split()
            counts.update(parts)
            for size in (2, 3):
                phrases.update(
                    names.intersection(map(" ".join, zip(*(parts[at:] for at in range(size)), strict=False)))
                )
    # Joke cards have all manner of words for types.
    any_playable = any(card.is_playable for card in cards)
    types = {
        word
        for card in cards
        for face in card.faces
        if not re.search("Plane|Dungeon", face.type_line)
        and (card.kind == "token" or card.is_playable or not any_playable)
        for word in words(face.type_line)
    }
    terms = {plain(term.name).removesuffix(" variant") for term in glossary if "Obsolete" not in term.name}
    write_fact(
        connection,
        "usage",
        {
            "ordinary": [word for word, count in counts.items() if count >= _ORDINARY] + sorted(phrases),
            "common": [word for word, count in counts.items() if count >= _COMMON],
            "types": sorted(types),
            "terms": sorted(terms),
        },
    )


class Usage:
    def __init__(self, store: Store) -> None:
        lists = store.fact("usage")
        self.types = (frozenset(lists["types"]) - SMALL_WORDS) | _TOKEN_TYPES
        self.terms = frozenset(lists["terms"])
        self.common = frozenset(lists["common"]) | SMALL_WORDS
        self.ordinary = frozenset(lists["ordinary"]) | self.common | self.terms | EVERYDAY_WORDS

    def is_type(self, word: str) -> bool:
        return any(form in self.types for form in (word, *singulars(word)))


def singulars(word: str) -> list[str]:
    """What a word might be the plural of."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
    return [word.removesuffix(plural) + singular for plural, singular in endings if word.endswith(plural)]
