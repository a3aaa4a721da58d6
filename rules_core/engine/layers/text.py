"""Text-changing effects (612)."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules_core.engine.choices import choose_one
from rules_core.engine.dispatch import run
from rules_core.engine.layers.changes import CHANGES
from rules_core.engine.memo import by_identity
from rules_core.engine.state import Context
from rules_core.errors import Unsupported
from rules_core.model.abilities import Ability, Keyword, SpellAbility, UnreadAbility
from rules_core.model.amounts import ManaSymbols
from rules_core.model.cards import Characteristics
from rules_core.model.changes import AddTypes, ChangeWord, RemoveTypes, SetColors, SetTypes, WordChanged
from rules_core.model.effects import TokenSpec
from rules_core.model.filters import AnyOf, HasColor, HasKeyword, HasType
from rules_core.model.node import Node, map_children
from rules_core.model.terms import COLOR_NAMES, COLORS
from rules_core.model.type_words import plural

Abilities = tuple[Ability, ...]

# The fields that hold colour words and type words. Names and mana symbols are not such words (612.2).
_WORDS: dict[type[Node], tuple[str, ...]] = {
    HasColor: ("color",),
    HasType: ("name",),
    SetColors: ("colors",),
    ManaSymbols: ("colors",),
    TokenSpec: ("colors", "subtypes"),
    **dict.fromkeys((AddTypes, SetTypes, RemoveTypes), ("names",)),
}
_EVERY_COLOR = AnyOf(tuple(HasColor(color) for color in COLORS))
_KEYWORDS_WITH_WORDS = ("protection", "hexproof", "enchant")


def chosen_words(change: ChangeWord, context: Context) -> WordChanged:
    names = [choice.what for choice in change.kinds]
    kind = change.kinds[0]
    if len(names) > 1:
        kind = change.kinds[names.index(choose_one(context.game, context.actor, "order", "the kind of word", names))]
    run(kind, context)
    old = context.source.notes["chosen", kind.what]
    run(replace(kind, options=tuple(each for each in kind.options if each != old)), context)
    return WordChanged(old, context.source.notes["chosen", kind.what])


@CHANGES.of(WordChanged)
def _change_word(change: WordChanged, traits: Characteristics, context: Context) -> None:
    traits.abilities = _rewriter(change)(traits.abilities)
    traits.subtypes = _swapped(traits.subtypes, change)


@lru_cache(maxsize=64)
def _rewriter(change: WordChanged) -> Any:
    """It gives the same abilities each time, since an effect is known by its ability's identity."""
    return by_identity(lambda abilities: tuple(_reworded(each, change) for each in abilities))


def _reworded(ability: Ability, change: WordChanged) -> Ability:
    word, text = COLOR_NAMES.get(change.old, change.old).lower(), ability.text.lower()
    written = word in text or plural(change.old).lower() in text
    if not written and not (isinstance(ability, Keyword) and ability.name in _KEYWORDS_WITH_WORDS):
        return ability
    if isinstance(ability, SpellAbility | UnreadAbility):
        raise Unsupported(f"I can't play a change to this text: “{ability.text}”")
    reworded = _changed(ability, change)
    assert isinstance(reworded, Ability)
    return reworded


def _changed(part: Node, change: WordChanged) -> Node:
    if part == _EVERY_COLOR:
        return part
    fields = {name: _swapped(getattr(part, name), change) for name in _WORDS.get(type(part), ())}
    if isinstance(part, Keyword | HasKeyword) and part.name == f"{change.old.lower()}walk":
        fields["name"] = f"{change.new.lower()}walk"
    if isinstance(part, Ability):
        old, new = (COLOR_NAMES.get(each, each) for each in (change.old, change.new))
        fields["text"] = part.text.replace(old, new).replace(old.lower(), new.lower())
    return map_children(replace(part, **fields), lambda child: _changed(child, change))


def _swapped(value: Any, change: WordChanged) -> Any:
    if isinstance(value, str):
        return change.new if value == change.old else value
    return type(value)(_swapped(each, change) for each in value)
