"""Creating tokens: described ones (111.3), predefined ones (111.10) and copies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from rules_core.model.abilities import Ability
from rules_core.model.effects import Counters, CreateTokens, TokenSpec
from rules_core.model.filters import Among, ControlledBy, HasType, InZone, all_of
from rules_core.model.flow import Either, in_order
from rules_core.model.node import Change, Count, Effect, Selector, walk
from rules_core.model.selectors import Both, Chosen, Each, Target
from rules_core.model.terms import COLORS, Zone
from rules_core.model.type_words import BASIC_LAND_TYPES, CARD_TYPES, SUPERTYPES
from rules_core.oracle import compiler
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.effects.sentences import Sentences, amended
from rules_core.oracle.pronouns import Mention
from rules_core.oracle.syntax import Tokens, oracle

_SACRIFICE = "{T}, Sacrifice this token"
_POWERSTONE = "{T}: Add {C}. This mana can't be spent to cast a nonartifact spell."
_SHARD = "{2}, Sacrifice this token: Scry 1, then draw a card."
_SORCERY = "Activate only as a sorcery."
_ARTIFACTS = {
    "Treasure": (f"{_SACRIFICE}: Add one mana of any color.",),
    "Food": (f"{{2}}, {_SACRIFICE}: You gain 3 life.",),
    "Gold": ("Sacrifice this token: Add one mana of any color.",),
    "Clue": ("{2}, Sacrifice this token: Draw a card.",),
    "Blood": ("{1}, {T}, Discard a card, Sacrifice this token: Draw a card.",),
    "Powerstone": (_POWERSTONE,),
    "Incubator": ("{2}: Transform this token.",),
    "Map": (f"{{1}}, {_SACRIFICE}: Target creature you control explores. {_SORCERY}",),
    "Junk": (f"{_SACRIFICE}: Exile the top card of your library. You may play that card this turn. {_SORCERY}",),
    "Lander": (
        f"{{2}}, {_SACRIFICE}: Search your library for a basic land card, put it onto the battlefield tapped,"
        " then shuffle.",
    ),
    "Mutagen": (f"{{1}}, {_SACRIFICE}: Put a +1/+1 counter on target creature. {_SORCERY}",),
    "Vibranium": ("Indestructible", _POWERSTONE),
}
_ROLES = {
    "Cursed": ("Enchanted creature has base power and toughness 1/1.",),
    "Monster": ("Enchanted creature gets +1/+1 and has trample.",),
    "Royal": ("Enchanted creature gets +1/+1 and has ward {1}.",),
    "Sorcerer": ('Enchanted creature gets +1/+1 and has "Whenever this creature attacks, scry 1."',),
    "Virtuous": ("Enchanted creature gets +1/+1 for each enchantment you control.",),
    "Wicked": (
        "Enchanted creature gets +1/+1.",
        "When this token is put into a graveyard from the battlefield, each opponent loses 1 life.",
    ),
    "Young Hero": (
        'Enchanted creature has "Whenever this creature attacks, if its toughness is 3 or less, put a +1/+1 counter'
        ' on it."',
    ),
}
_ARTIFACT, _ENCHANTMENT, CREATURE = (frozenset({name}) for name in ("Artifact", "Enchantment", "Creature"))


def abilities_of(*lines: str) -> tuple[Ability, ...]:
    return tuple(ability for line in lines for ability in compiler.compile_line(line))


@cache
def predefined(name: str) -> TokenSpec:
    if name in _ROLES:
        abilities = abilities_of("Enchant creature", *_ROLES[name])
        return TokenSpec(_ENCHANTMENT, ("Aura", "Role"), abilities=abilities, name=name)
    if name == "Shard":
        return TokenSpec(_ENCHANTMENT, (name,), abilities=abilities_of(_SHARD))
    if name == "Walker":
        return TokenSpec(CREATURE, ("Zombie",), frozenset("B"), 2, 2, name=name)
    back = TokenSpec(_ARTIFACT | CREATURE, ("Phyrexian",), power=0, toughness=0) if name == "Incubator" else None
    return TokenSpec(_ARTIFACT, (name,), abilities=abilities_of(*_ARTIFACTS[name]), back=back)


oracle.phrases("predefined", {name.lower(): name for name in (*_ARTIFACTS, "Shard", "Walker")})
oracle.phrases("predefined", {f"{name.lower()} role": name for name in _ROLES})


@oracle.rule("token", "<name:predefined> token+s")
def _predefined(name: str) -> TokenSpec:
    return predefined(name)


oracle.phrases("token_colors", {"colorless": frozenset()})


@oracle.rule("token_colors", "<a:color>", "<a:color> and <b:color>", "<a:color> , <b:color> , and <c:color>")
def _colors(**colors: str) -> frozenset[str]:
    return frozenset(colors.values())


@oracle.rule("token_types", "<type_word>", "<earlier:token_types> <type_word>")
def _types(type_word: str, earlier: tuple[str, ...] = ()) -> tuple[str, ...]:
    return (*earlier, type_word)


@oracle.rule("token", "[legendary=(legendary)] [<size:size_pair>] [<colors:token_colors>] <words:token_types> token+s")
def _described(
    words: tuple[str, ...],
    legendary: str = "",
    size: tuple[Count, Count] | None = None,
    colors: frozenset[str] = frozenset(),
) -> TokenSpec | None:
    types = CARD_TYPES.intersection(words)
    if not types:
        return None
    subtypes = tuple(word for word in words if word not in CARD_TYPES and word not in SUPERTYPES)
    supertypes = SUPERTYPES.intersection((*words, legendary.capitalize()))
    power, toughness = size or (None, None)
    return TokenSpec(types, subtypes, colors, power, toughness, supertypes=supertypes)


@oracle.rule("token", "<token> with <abilities>")
def _with_abilities(token: TokenSpec, abilities: tuple[Ability, ...]) -> TokenSpec:
    return replace(token, abilities=token.abilities + abilities)


def _scan_name(tokens: Sequence[str], at: int) -> Iterator[tuple[str, int]]:
    """A run of capitalised words, with the small words and commas between them."""
    raw = tokens.raw if isinstance(tokens, Tokens) else tokens
    for end in range(at + 1, len(tokens) + 1):
        word = raw[end - 1]
        if word[0].isupper():
            yield re.sub(r" (?=,|'s)", "", " ".join(raw[at:end])), end
        elif end == at + 1 or word not in (",", "of", "the", "to", "'s"):
            return


oracle.scanner("token_name", lambda token: token[0].isalpha(), _scan_name)


@oracle.rule("token", "<token> named <name:token_name>")
def _named(token: TokenSpec, name: str) -> TokenSpec:
    return replace(token, name=name)


@oracle.rule("token", "<token> (that 's | that are) (all colors | <colors:token_colors>)")
def _colored(token: TokenSpec, colors: frozenset[str] = frozenset(COLORS)) -> TokenSpec:
    return replace(token, colors=colors)


@oracle.rule("tokens", "<count:amount> [state=(tapped | tapped and attacking)] <token>")
@oracle.rule("tokens", "a number of [state=(tapped | tapped and attacking)] <token> equal to <count:amount>")
def _tokens(count: Count, token: TokenSpec | Selector, state: str = "") -> CreateTokens:
    return CreateTokens(count, token, tapped=bool(state), attacking="attacking" in state)


@oracle.rule(
    "tokens",
    "<count:amount> [state=(tapped | tapped and attacking)] token+s (that 's a copy | that are copies) of <objects>",
)
def _copies(count: Count, objects: Selector, state: str = "") -> CreateTokens:
    return _tokens(count, objects, state)


@oracle.rule("tokens", "<name:token_name> , (a | an) <token>")
def _named_first(name: str, token: TokenSpec) -> CreateTokens:
    return CreateTokens(1, replace(token, name=name))


@oracle.rule(
    "tokens", "<tokens> [and] (that 's | that are) state=(tapped and attacking | attacking) [<attacked:player>]"
)
def _attacking(tokens: CreateTokens, state: str, attacked: Selector | None = None) -> CreateTokens:
    return replace(tokens, tapped=tokens.tapped or "tapped" in state, attacking=True, attacked=attacked)


@oracle.rule("tokens", "<tokens> that 's tapped and attacking <player> or a planeswalker they control")
def _attacking_their_side(tokens: CreateTokens, player: Selector) -> CreateTokens:
    theirs = all_of(HasType("Planeswalker"), InZone(Zone.BATTLEFIELD), ControlledBy(Among(player)))
    return _attacking(tokens, "tapped", Both((player, Each(theirs))))


@oracle.rule("tokens", "<tokens> [and] that 's blocking <objects>")
def _blocking(tokens: CreateTokens, objects: Selector) -> CreateTokens:
    return replace(tokens, blocking=objects)


@oracle.rule("tokens", "<tokens> [,] except <exceptions>")
def _excepting(tokens: CreateTokens, exceptions: tuple[Change, ...]) -> CreateTokens | None:
    return None if isinstance(tokens.token, TokenSpec) else replace(tokens, exceptions=tokens.exceptions + exceptions)


@oracle.rule("tokens", "<tokens> , except it enters with <counters:arrival_counters>")
def _with_counters(tokens: CreateTokens, counters: tuple[Counters, ...]) -> CreateTokens:
    return replace(tokens, counters=counters)


@oracle.rule("tokens", "<tokens> attached to <host:entities>")
def _attached(tokens: CreateTokens, host: Selector) -> CreateTokens:
    return replace(tokens, attached_to=host)


@oracle.rule("action", "create+s <first:tokens> [[, <middle:tokens> ,] and <last:tokens>]")
def _create(first: CreateTokens, middle: CreateTokens | None = None, last: CreateTokens | None = None) -> Effect:
    others = tuple(each for each in (middle, last) if each is not None)
    if any(mentions(each, (Mention, Target, Chosen)) for each in others):
        return in_order(first, *others)
    return replace(first, others=others)


@oracle.rule("action", "create+s [your choice of] <first:tokens> [, <middle:tokens> ,] or <last:tokens>")
def _create_either(first: Effect, last: Effect, middle: Effect | None = None) -> Effect:
    return Either(tuple(each for each in (first, middle, last) if each is not None))


@oracle.rule(
    "sentences",
    "<earlier:sentences> (it has | they have | the token has | those tokens have | the tokens have) <abilities> <stop>",
    penalty=-1,
)
def _they_have(earlier: Sentences, abilities: tuple[Ability, ...], stop: bool) -> Sentences | None:
    """The abilities are part of the tokens' definition, so a copy has them too (111.3)."""
    made = [part for part in walk(earlier[-1], skip=Ability) if isinstance(part, CreateTokens)]
    if len(made) != 1 or not isinstance(spec := made[0].token, TokenSpec):
        return None
    return amended(earlier, CreateTokens, token=_with_abilities(spec, abilities))


@oracle.rule("token", "<token> with power equal to <power:amount> and toughness equal to <toughness:amount>")
def _sized(token: TokenSpec, power: Count, toughness: Count) -> TokenSpec:
    return replace(token, power=power, toughness=toughness)


@oracle.rule(
    "sentences",
    "<earlier:sentences> its power is equal to <power:amount> and its toughness is equal to <toughness:amount> .",
    penalty=-1,
)
def _sized_afterwards(earlier: Sentences, power: Count, toughness: Count) -> Sentences | None:
    made = [part.token for part in walk(earlier[-1], skip=Ability) if isinstance(part, CreateTokens)]
    if len(made) != 1 or not isinstance(made[0], TokenSpec) or made[0].power is not None:
        return None
    return amended(earlier, CreateTokens, token=_sized(made[0], power, toughness))


@oracle.rule("token", "<token> that is every basic land type")
def _every_basic_type(token: TokenSpec) -> TokenSpec:
    return replace(token, subtypes=(*token.subtypes, *BASIC_LAND_TYPES))
