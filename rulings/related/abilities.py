"""A card's abilities, each with its traits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from rulings.records import Card
from rulings.related.keywords import Keywords, keyword_trait
from rulings.related.situations import compounds
from rulings.related.traits import ABILITY_TRAITS, as_matched, face_text, frame_traits
from rulings.text import word_set

_MOST_KEYWORDS = 7  # an ability that lists more is about the list, not about any of them
_NEW_ABILITY = re.compile(r"\n(?!•)")
# A keyword's full text has many incidental phrases. Only these traits say what kind of ability it is.
_INHERITED = word_set(
    """trigger activated leaves etb own_entering as_enters enters_counters while_casting in_combat alternative_cost
    additional_cost free_cast cast_now cast_trigger attack_trigger block_trigger step_trigger damage_trigger
    target_trigger cost_down instead draw_instead grave_instead copy token_copy copy_except copy_spell cast_copy delayed
    enter_attacking tap_others minus_counters plus_counters reanimate grave_ability animate sacrifice_cost discard_cost
    other_cost attacks_alone watch_etb mana_spent moves_as_enters blocked_trigger must_block limited_use"""
)


@dataclass(frozen=True, slots=True)
class Ability:
    text: str
    face: int
    traits: frozenset[str]  # its card's kind is among them
    keywords: tuple[str, ...] = ()


class Abilities:
    def __init__(self, keywords: Keywords) -> None:
        self._keywords = keywords
        # The traits of the text that a keyword stands for.
        self.implied = cache(lambda name: ABILITY_TRAITS.within(as_matched(keywords.stands_for(name))) & _INHERITED)
        self.of = lru_cache(maxsize=2048)(lambda card: tuple(self._read(card)))

    def _read(self, card: Card) -> Iterator[Ability]:
        """First comes the card's frame, as an ability with no text."""
        frame = frame_traits(card)
        yield Ability("", 0, frame)
        for at, face in enumerate(card.faces):
            for text in filter(None, _NEW_ABILITY.split(face_text(face))):
                keywords = self._keywords.within(text)
                keywords = keywords if len(keywords) <= _MOST_KEYWORDS else []
                traits = ABILITY_TRAITS.within(text).union(
                    frame, map(keyword_trait, keywords), *map(self.implied, keywords)
                )
                yield Ability(text, at, traits | compounds(traits), tuple(keywords))
