"""What stands in for a line that wasn't understood, so that it stops only the answers that it could affect."""

import re
from dataclasses import replace

from rules_core.errors import TooComplex
from rules_core.grammar import Chart
from rules_core.model.abilities import (
    Ability,
    Activated,
    Static,
    Triggered,
    UnreadAbility,
    UnreadCondition,
    UnreadEffect,
)
from rules_core.model.terms import EVERYWHERE, ON_BATTLEFIELD, Zone
from rules_core.oracle import binding, reach
from rules_core.oracle.lines import tokenize
from rules_core.oracle.syntax import Tokens, oracle

_SIGNS_OF_ZONE = {
    Zone.STACK: r"this spell|(cast|copy) ~|~ (costs|can't be (cast|countered|copied))|cast this card|~ 's mana cost",
    Zone.GRAVEYARD: r"~ [^.:]{0,30}(from|in) (your|a) graveyard|~ (is|would be) put into|this card [^.]*graveyard",
    Zone.HAND: r"~ [^.:]{0,12}(from|in) your hand|(discard|cycle|reveal|draw) ~|~ would be put into",
    Zone.EXILE: r"~ (is|remains|was) (exiled|suspended|in exile|put into exile)|~ [^.:]{0,12}(from|in) exile",
    Zone.LIBRARY: r"~ [^.:]{0,20}(from|in|of) your library|~ would be put into|searching your library",
    Zone.COMMAND: r"~ [^.:]{0,12}(from|in) the command zone",
}
_ZONE_SIGNS = {zone: re.compile(signs) for zone, signs in _SIGNS_OF_ZONE.items()}
_DEFINES = re.compile(r"~ 's (power|toughness)[^.]* equal to|^~ is (all colors|every|also|colorless)|~ isn't on the")
_ABOUT_CASTING_IT = re.compile(r"(?!when|at )[^.:]*(to cast ~|may cast ~|~ costs|~ 's (mana cost|target))[^.:]* \.")
_KEYWORD_WITH_COST = re.compile(r"[A-Z][\w-]+( \w+)?(—| \{)[^(:]*$")
_ACTIVATED = re.compile(r'[^".]*:')
_ABOUT_DECKS = re.compile(r"^companion —|~ can be your commander|a deck can have|\bdraft|opening hand")


def zones_of(printed: str, names: tuple[str, ...], on_spell: bool) -> tuple[Zone, ...]:
    """Where the line might function (113.6), judged from its words and its reminder text."""
    words = " ".join(tokenize(printed, names))
    if _DEFINES.search(words):
        return EVERYWHERE
    evidence = f"{words}\n{printed.lower()}"
    zones = [zone for zone, signs in _ZONE_SIGNS.items() if signs.search(evidence)]
    if _KEYWORD_WITH_COST.match(printed):  # With no reminder text, it could be madness, flashback or their like.
        zones += (Zone.STACK, Zone.HAND, Zone.GRAVEYARD)
    is_keyword = not printed.partition(" (")[0].endswith((".", '"'))
    usual = [] if on_spell or _ABOUT_CASTING_IT.fullmatch(words) else [Zone.BATTLEFIELD]
    return tuple(dict.fromkeys((*usual, *zones, *([Zone.STACK] if is_keyword else []))))


def holes_for(text: str, printed: str, names: tuple[str, ...], on_spell: bool = False) -> tuple[Ability, ...]:
    """The most that can be said of an unread line. Nothing if it can only be one of a spell's instructions."""
    tokens, zones = tokenize(text, names), zones_of(printed, names, on_spell)
    words = " ".join(tokens)
    if _ABOUT_DECKS.search(words) and ":" not in words and not words.startswith(("when", "at")):
        return (UnreadAbility(text=text, zones=()),)
    activated = bool(_ACTIVATED.match(words)) and not words.startswith(("when", "at "))
    if zones == ON_BATTLEFIELD and (partial := _partly_read(tokens, text, activated)):
        return (replace(partial, text=text),)
    if not (on_spell or activated) and (elsewhere := _triggered_elsewhere(tokens, text, zones)):
        return (elsewhere,)
    if activated or re.search(r"\(\{[^.]*:", printed):
        return (UnreadAbility(text=text, zones=zones, activated=activated),)
    if zones == ON_BATTLEFIELD and (narrow := reach.confined(words, text) or _unread_sequel(tokens, text)):
        return narrow
    return (UnreadAbility(text=text, zones=zones),) if zones else ()


def _partly_read(tokens: Tokens, text: str, activated: bool) -> Ability | None:
    """The trigger condition or the cost, with unread instructions."""
    try:
        chart = oracle.chart(tokens)
        readings = chart.whole("costs", 0, tokens.index(":")) if activated else chart.starting("trigger_head")
    except TooComplex:
        return None
    if not readings and not activated:
        return _unread_proviso(chart, text)
    end = max((reading.end for reading in readings), default=0)
    rest = " ".join(tokens[end:])
    # A later comma may belong to the trigger condition, and the last sentence may say who can activate the ability.
    if not readings or re.match(r"if |or |and |[^,.]*, (or|and/or) ", rest) or re.search(r"(may|can) activate", rest):
        return None
    unread = UnreadEffect(text)
    options: list[tuple[Ability, int]] = [
        (Activated(value, unread) if activated else replace(value, effect=unread), penalty)
        for at, value, penalty in readings
        if at == end
    ]
    bound = binding.only_meaning([((ability,), penalty) for ability, penalty in options])
    return bound[0] if bound and isinstance(bound[0], Activated | Triggered) else None


def _triggered_elsewhere(tokens: Tokens, text: str, zones: tuple[Zone, ...]) -> Ability | None:
    """Unless its trigger condition shows where it functions, even whether it triggers isn't known."""
    head = _partly_read(tokens, text, activated=False)
    if not isinstance(head, Triggered) or not head.events or head.keyword:
        return None
    if set(zones) <= {Zone.BATTLEFIELD, *head.zones}:
        return replace(head, text=text)
    events = tuple(replace(each, condition=UnreadCondition(text)) for each in head.events)
    return Triggered(events, None, head.effect, zones=tuple(dict.fromkeys((*zones, *head.zones))), text=text)


def _unread_proviso(chart: Chart, text: str) -> Ability | None:
    """The trigger condition, with an unread intervening "if"."""
    unread = Triggered((), UnreadCondition(text), UnreadEffect(text))
    options = [
        ((replace(unread, events=events),), penalty)
        for end, events, penalty in chart.starting("trigger_condition")
        if list(chart.tokens[end : end + 2]) == [",", "if"]
    ]
    bound = binding.only_meaning(options)
    return bound[0] if bound else None


def _unread_sequel(tokens: Tokens, text: str) -> tuple[Ability, ...]:
    """Static abilities that are read, followed by a sentence that concerns only certain events."""
    if "." not in tokens[:-1]:
        return ()
    end = tokens.index(".") + 1
    try:
        readings = oracle.chart(tokens).whole("static", 0, end)
    except TooComplex:
        return ()
    read = binding.only_meaning([(value, penalty) for _, value, penalty in readings]) or ()
    rest = reach.confined(" ".join(tokens[end:]), text)
    is_certain = read and rest and all(isinstance(each, Static) for each in rest)
    return (*(replace(each, text=text) for each in read), *rest) if is_certain else ()
