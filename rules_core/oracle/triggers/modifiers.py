"""Static abilities that make abilities trigger again (603.2d), or not at all."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Static
from rules_core.model.continuous import AboutEvents
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import ANYTHING
from rules_core.model.node import Condition, Filter
from rules_core.model.terms import ON_BATTLEFIELD, Zone
from rules_core.model.triggers import DoesNotTrigger, TriggeredBy, TriggersAgain
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, Party, Patterns, deed, either

_ENTERING = deed("subject", Kind.MOVE, destination=ON_BATTLEFIELD)
_DYING = deed("subject", Kind.MOVE, origin=ON_BATTLEFIELD, destination=(Zone.GRAVEYARD,))
oracle.phrases(
    "causing",
    {
        "entering [the battlefield]": _ENTERING,
        "dying": _DYING,
        "entering [the battlefield] or dying": either(_ENTERING, _DYING),
        "entering or leaving the battlefield": either(_ENTERING, deed("subject", Kind.MOVE, origin=ON_BATTLEFIELD)),
        "drawing a card": deed("player", Kind.DRAW),
        "attacking": deed("subject", Kind.ATTACK),
        "being dealt damage": deed("subject", Kind.DAMAGE),
    },
)


@oracle.rule("trigger_cause", "<party> <doing:causing>")
def _cause(party: Party, doing: Deed) -> Patterns | None:
    return doing.by(party.filter) or None


@oracle.rule("trigger_cause", "<party> dealing combat damage to <some>")
def _combat_damage(party: Party, some: Filter) -> Patterns:
    return (EventPattern(Kind.DAMAGE, subject=some, source=party.filter, tags=frozenset({"combat"})),)


@oracle.rule("trigger_cause", "<party> casting or copying <some>")
def _casting(party: Party, some: Filter) -> Patterns:
    casts = EventPattern(Kind.CAST, subject=some, player=party.filter)
    return casts, replace(casts, kind=Kind.COPY_SPELL)


_AGAIN = ", (that ability | it) triggers an additional time ."


@oracle.rule("static", f"if <trigger_cause> causes a triggered ability of <party> to trigger {_AGAIN}")
@oracle.rule("static", f"if (a triggered | an) ability of <party> triggers {_AGAIN}")
def _triggers_again(party: Party, trigger_cause: Patterns = ()) -> tuple[Ability, ...]:
    return (Static(TriggersAgain(party.filter, trigger_cause)),)


@oracle.rule("static", "<trigger_cause> don't cause abilities [of <some>] to trigger .")
def _does_not_trigger(trigger_cause: Patterns, some: Filter = ANYTHING) -> tuple[Ability, ...]:
    return (Static(DoesNotTrigger(some, trigger_cause)),)


@oracle.rule("static", "<standing> . <name:keyword_name> abilities of those creatures don't trigger .")
def _keyword_does_not_trigger(standing: tuple[Static, ...], name: str) -> tuple[Ability, ...] | None:
    rule = standing[0].effect
    if len(standing) > 1 or not isinstance(rule, AboutEvents) or rule.pattern.subject is None:
        return None
    return (*standing, Static(DoesNotTrigger(rule.pattern.subject, keyword=name)))


@oracle.rule("static", f"if a triggered ability of <party> triggers while <condition> {_AGAIN}")
@oracle.rule("static", f"as long as <condition> , if a triggered ability of <party> triggers {_AGAIN}")
def _triggers_again_while(party: Party, condition: Condition) -> tuple[Ability, ...]:
    return (Static(TriggersAgain(party.filter), condition),)


@oracle.rule("events", "<trigger_cause> causes a triggered ability to trigger")
def _causes_a_trigger(trigger_cause: Patterns) -> Patterns:
    return (EventPattern(Kind.TRIGGER, condition=TriggeredBy(trigger_cause)),)
