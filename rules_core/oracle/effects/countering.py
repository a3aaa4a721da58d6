"""What becomes of a spell that is countered or resolves, and of the source of a countered ability."""

from dataclasses import replace

from rules_core.model.casting import AsYouCast
from rules_core.model.conditions import Is
from rules_core.model.continuous import END_OF_TURN, INDEFINITELY, Establish, Forbid, Replace
from rules_core.model.effects import Counters, CounterSpell, Move, PutCounters
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, InZone, IsA, WasCast, all_of
from rules_core.model.flow import Either, If, Let, Steps
from rules_core.model.modifications import Afterwards, GoesTo
from rules_core.model.node import Duration, Effect, Filter
from rules_core.model.selectors import SUBJECT, THIS, EventRole, Now, Ref, SourceOf
from rules_core.model.terms import Zone
from rules_core.oracle.casting.additional_keywords import RESOLVING
from rules_core.oracle.effects.rewriting import replacing
from rules_core.oracle.effects.sentences import Sentences, amended
from rules_core.oracle.pronouns import IT, Mention
from rules_core.oracle.syntax import oracle

_SPELL = Ref("spell")
_COUNTERED = Mention(plural=True, definite=True, participle="countered")
_INSTEAD = "instead of (putting it into | into) (its owner 's | that player 's | your) graveyard"
_IF_COUNTERED = "<earlier:sentences> if (that | the | a) spell is countered this way ,"


@oracle.rule("sentences", f"{_IF_COUNTERED} (exile it | put (it | that card) <destination>) {_INSTEAD} .")
def _countered_elsewhere(earlier: Sentences, destination: Move | None = None) -> Sentences | None:
    if destination is None:
        return amended(earlier, CounterSpell, to=Zone.EXILE)
    off_the_battlefield = destination.to is not Zone.BATTLEFIELD
    return (
        amended(earlier, CounterSpell, to=destination.to, position=destination.position)
        if off_the_battlefield
        else None
    )


@oracle.rule(
    "sentences",
    f"{_IF_COUNTERED} put that card on your choice of the top or bottom of its owner 's library {_INSTEAD} .",
)
def _to_either_end(earlier: Sentences) -> Sentences | None:
    if not isinstance(last := earlier[-1], CounterSpell):
        return None
    ends = tuple(CounterSpell(_SPELL, Zone.LIBRARY, position) for position in (0, -1))
    return (*earlier[:-1], Let(_SPELL.name, last.spells, Either(ends)))


@oracle.rule(
    "sentences",
    f"<earlier:sentences> if (a | an) <noun> is countered this way , put that card onto the battlefield under your"
    f" control {_INSTEAD} .",
)
def _onto_the_battlefield(earlier: Sentences, noun: Filter) -> Sentences | None:
    if not isinstance(last := earlier[-1], CounterSpell):
        return None
    either = If(Is(_SPELL, noun), CounterSpell(_SPELL, Zone.BATTLEFIELD), CounterSpell(_SPELL))
    return (*earlier[:-1], Let(_SPELL.name, last.spells, either))


@oracle.rule("sentences", f"{_IF_COUNTERED} exile it with <counters> on it {_INSTEAD} .")
def _exiled_with_counters(earlier: Sentences, counters: tuple[Counters, ...]) -> Sentences | None:
    exiling = _countered_elsewhere(earlier)
    return exiling and (*exiling, PutCounters(counters, Now(_COUNTERED, InZone(Zone.EXILE))))


@oracle.rule(
    "statement",
    "if (an ability of (a | an) <noun> | a <noun> 's ability) is countered this way , that permanent <predicate>",
)
def _source_of_countered(noun: Filter, predicate: Effect) -> Effect:
    return Let(SUBJECT.name, Now(SourceOf(_COUNTERED), noun), predicate)


@oracle.rule(
    "statement",
    "if (an ability of (a | an) <noun> | a <noun> 's ability) is countered this way , activated abilities of that"
    " permanent"
    " can't be activated <duration>",
)
def _source_is_locked(noun: Filter, duration: Duration) -> Effect:
    return _source_of_countered(noun, Establish(Forbid(EventPattern(Kind.ACTIVATE, Among(SUBJECT))), duration))


def _as_it_resolves(spell: Filter, to: Zone, then: Effect | None = None) -> Effect:
    resolving = replace(RESOLVING, subject=spell)
    return Establish(Replace(resolving, GoesTo(to) if then is None else Afterwards(then, GoesTo(to))), INDEFINITELY, 1)


@oracle.rule("statement", f"exile (that card | that spell | it) {_INSTEAD} as it resolves")
@oracle.rule(
    "statement", f"exile (that card | that spell | it) {_INSTEAD} as it resolves . if you do , <statement>", penalty=-2
)
def _exiled_as_it_resolves(statement: Effect | None = None) -> Effect:
    spell = Mention(IsA("spell"), definite=True)
    then = statement and Let(_SPELL.name, EventRole("result"), replacing(Steps((statement,)), IT, _SPELL))
    return _as_it_resolves(Among(spell), Zone.EXILE, then)


@oracle.rule(
    "statement",
    f"the next time you cast <some> from <cast_zone> this turn , put that card into your hand {_INSTEAD} as it"
    f" resolves",
)
def _returned_as_it_resolves(some: Filter, cast_zone: Zone) -> Effect:
    return Establish(
        AsYouCast(all_of(some, WasCast((cast_zone,))), _as_it_resolves(Among(THIS), Zone.HAND)), END_OF_TURN, 1
    )
