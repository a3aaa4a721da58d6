"""The events that an unread line could concern, judged from its verbs. A line that fits no family concerns them all."""

import re
from dataclasses import replace

from rules_core.model.abilities import Ability, Static, Triggered, UnreadCondition, UnreadEffect
from rules_core.model.casting import MayPlay
from rules_core.model.continuous import Forbid, Require
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, InZone, IsPlayer, Not, OwnedBy, Satisfies, all_of
from rules_core.model.node import Continuous
from rules_core.model.selectors import THIS, YOU, Each
from rules_core.model.terms import MAIN_PHASES, ON_BATTLEFIELD, Step, Zone

Patterns = list[EventPattern]


def _kinds(*kinds: Kind) -> Patterns:
    return [EventPattern(kind) for kind in kinds]


_ENTERING = EventPattern(Kind.MOVE, destination=ON_BATTLEFIELD)
_COMBAT = _kinds(Kind.ATTACK, Kind.BLOCK, Kind.BLOCKED, Kind.UNBLOCKED)
# Verbs in the present tense or after "would". Any other word of a trigger condition can only narrow it.
_VERBS = {
    r"enters?|entering": [_ENTERING],
    r"dies?|dying|leaves?": [EventPattern(Kind.MOVE)],
    r"(is|are|be) (put (in|on)to|exiled|returned|milled)|(you|player|opponent) (puts?|exiles?) [^,]*(into|onto|from)": (
        _kinds(Kind.MOVE)
    ),
    r"attacks?|blocks?|(becomes?|is|are|'re) (blocked|attacked)": _COMBAT,
    r"casts?|plays?|cop(y|ies)": _kinds(Kind.CAST, Kind.PLAY_LAND, Kind.COPY_SPELL),
    r"activates?|(is|are) activated": _kinds(Kind.ACTIVATE),
    r"deals?|(is|are|'re|be) dealt": _kinds(Kind.DAMAGE),
    r"draws?": _kinds(Kind.DRAW),
    r"counters? a spell|(is|are|be) countered": _kinds(Kind.COUNTER_SPELL),
    r"discards?|cycles?": _kinds(Kind.DISCARD),
    r"sacrifices?|(is|are) sacrificed": _kinds(Kind.SACRIFICE),
    r"(gains?|loses?|pays?) [^,]*life": _kinds(Kind.GAIN_LIFE, Kind.LOSE_LIFE),
    r"counters? (is|are|would be) (put|removed)|(puts?|removes?) [^,]*counters?": (
        _kinds(Kind.ADD_COUNTERS, Kind.REMOVE_COUNTERS)
    ),
    r"becomes? the targets?": _kinds(Kind.TARGET),
    r"becomes? (un)?tapped|(un)?taps?|(is|are) tapped": _kinds(Kind.TAP, Kind.UNTAP, Kind.ADD_MANA),
    r"creates?|be created": [EventPattern(Kind.CREATE_TOKEN), _ENTERING],
    r"(is|are) turned face|transforms?": _kinds(Kind.TURN),
    r"rolls?|flips?|scry|scries|surveils?|explores?|search(es)?|voting|tempts|complete|discover|clash|proliferate": (
        _kinds(Kind.ACTION)
    ),
}
_VERB_SIGNS = [(re.compile(rf"(?<![\w'])({verbs})\b"), patterns) for verbs, patterns in _VERBS.items()]
_STEPS = {
    "upkeep": (Step.UPKEEP,),
    "draw step": (Step.DRAW,),
    "main phase": MAIN_PHASES,
    "combat": (Step.BEGIN_COMBAT, Step.END_COMBAT),
    "end step": (Step.END,),
}
_HEAD = re.compile(r"(when|whenever|at) [^,.]*(,[^.]*, (or|and/or|and) [^,.]*)?")
# After "or", another verb or subject could start an event that no sign here covers.
_ANOTHER_EVENT = re.compile(r" (or|and) (when|whenever|at|you|a|an|becomes?|is|are|one)\b| or [a-z]+ ?$")
_ONLY_IN_COMBAT = re.compile(
    r"\bcan't (attack|block|be blocked)|\bcan (only )?(attack|block)|\b(attacks?|blocks?)\b[^.]* if able"
    r"|must be blocked|assigns? (\w+ )?combat damage"
)
_BEYOND_COMBAT = re.compile(r"\b(cast|activated?|crew|target|may|transform|be (?!blocked)\w+ed)\b")
_COSTS = re.compile(r"\bcosts? \S+( \S+)? (less|more)\b|\bcosts? an additional\b")
_PLAYED_FROM_ELSEWHERE = re.compile(r"\bmay (play|cast)\b.*\b(exiled?|graveyards?|library)\b")
_ONLY_ON_ACTIVATING = re.compile(
    r"can (boast) twice|rather than pay (?:the )?(cycling|equip) cost|may activate (exhaust) abilities as though"
    r"|^each (power-up) ability"
)
_CHANGES_OBJECTS = re.compile(r"\b(gets?|has|have|gains?|loses?|becomes?|is|are|when|whenever|untap)\b(?! dealt)")


def _events_in(words: str) -> Patterns:
    found = [pattern for sign, patterns in _VERB_SIGNS if sign.search(words) for pattern in patterns]
    if words.startswith("at "):
        steps = (step for name, named in _STEPS.items() if name in words for step in named)
        return [EventPattern(Kind.BEGIN_STEP, label=step) for step in steps]
    return found


def _trigger_events(words: str) -> Patterns:
    head = _HEAD.match(words)
    return [] if head is None or _ANOTHER_EVENT.search(head[0]) else _events_in(head[0])


def _replaced_events(words: str) -> Patterns:
    if re.match(r"as ~ enters ,[^•]*$|(~|you may have ~) enters? (?![^.]* and (doesn't|can't|has))[^.]*\.$", words):
        return [replace(_ENTERING, subject=Among(THIS))]
    if words.startswith("if ~ leaves the battlefield ,"):
        return [EventPattern(Kind.MOVE, Among(THIS), origin=ON_BATTLEFIELD)]
    prospect = re.match(r"(as long as [^,]*, )?(?:if|the first time) [^.]*?( would (?!begin)[^,.]*),", words)
    return [] if prospect is None or _ANOTHER_EVENT.search(prospect[2]) else _events_in(prospect[2])


def _rules_broken(words: str, unread: UnreadCondition) -> list[Continuous]:
    """Of a one-sentence rule about combat, costs or playing cards."""
    if words.count(".") > 1 or '"' in words:
        return []
    if _PLAYED_FROM_ELSEWHERE.search(words) and not re.search(r"\b(hand|can't|gets?|has|costs? \{)", words):
        elsewhere = Each(Not(all_of(InZone(Zone.HAND), OwnedBy(Among(YOU)))))
        return [MayPlay(elsewhere, Satisfies(unread), lands=True, player=Each(IsPlayer()))]
    if re.fullmatch(r"you may spend [^,]* to pay the activation costs of ~ 's abilities \.", words):
        return [Forbid(EventPattern(Kind.ACTIVATE, Among(THIS), condition=unread))]
    if keyword := _ONLY_ON_ACTIVATING.search(words):
        return [Forbid(EventPattern(Kind.ACTIVATE, tags=frozenset(filter(None, keyword.groups())), condition=unread))]
    if _CHANGES_OBJECTS.search(words):
        return []
    costs, combat = _COSTS.search(words), _ONLY_IN_COMBAT.search(words)
    if costs and not combat and "can't" not in words:
        return [Forbid(EventPattern(kind, condition=unread)) for kind in (Kind.CAST, Kind.ACTIVATE)]
    if combat and not costs and not _BEYOND_COMBAT.search(words):
        attack = EventPattern(Kind.ATTACK, condition=unread)
        return [Forbid(attack), Require(attack)] if "if able" in words else [Forbid(attack)]
    return []


def confined(words: str, text: str) -> tuple[Ability, ...]:
    """Abilities that stop the answer just where the line could function, or none if that could be anywhere."""
    unread = UnreadCondition(text)
    if words.startswith(("when ", "whenever ", "at ")):
        events = tuple(replace(each, condition=unread) for each in dict.fromkeys(_trigger_events(words)))
        return (Triggered(events, None, UnreadEffect(text), text=text),) if events else ()
    rules = [Forbid(replace(each, condition=unread)) for each in dict.fromkeys(_replaced_events(words))]
    return tuple(Static(rule, text=text) for rule in rules or _rules_broken(words, unread))
