"""Deeds of attacking, blocking and dealing damage (508.3, 509.3)."""

from rules_core.model.amounts import EventAmount, NumberOf
from rules_core.model.conditions import Compare
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, HasStatus, Not, all_of
from rules_core.model.node import Condition, Count, Filter
from rules_core.model.selectors import Each, EventRole
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, Party, Patterns, deed, done_to, either, verb, verbs

_ATTACKING = HasStatus("attacking")
_ATTACKS = deed("subject", Kind.ATTACK)


def other_attackers(test: Filter, operator: str, count: Count) -> Condition:
    return Compare(NumberOf(Each(all_of(test, _ATTACKING, Not(Among(EventRole("subject")))))), operator, count)


ALONE = other_attackers(_ATTACKING, "==", 0)

verbs(
    {
        "{attack}": either(_ATTACKS, deed("player", Kind.ATTACK, once_per=("player",))),
        "{be} attacked": deed("source", Kind.ATTACK, once_per=("source",)),
        "{block}": deed("subject", Kind.BLOCK, once_per=("subject",)),
        "({become} | {be}) blocked": deed("subject", Kind.BLOCKED),
    }
)
verbs(
    {
        "{attack} alone": _ATTACKS.where(ALONE),
        "{attack} and (isn't | aren't) blocked": deed("subject", Kind.UNBLOCKED),
    },
    past=False,
)


@verb("{attack} <party>")
def _attacks(party: Party) -> Deed:
    by_player = deed("player", Kind.ATTACK, source=party.filter, once_per=() if party.least else ("source",))
    return either(deed("subject", Kind.ATTACK, source=party.filter), by_player)


@verb("{attack} <some> alone", past=False)
def _attacks_alone(some: Filter) -> Deed:
    return deed("subject", Kind.ATTACK, source=some, condition=ALONE)


@verb("{attack} with <party>")
def _attacks_with(party: Party) -> Deed:
    return done_to(Kind.ATTACK, party)


@verb("{attack} <defender:party> with <party>")
def _attacks_someone_with(defender: Party, party: Party) -> Deed | None:
    roles = {"subject": party.filter, "source": defender.filter}
    return deed("player", Kind.ATTACK, **roles, once_per=("source",), at_least=party.least) if party.least else None


@oracle.rule("event", "<some> and <party> attack")
def _attack_together(some: Filter, party: Party) -> Patterns:
    return _ATTACKS.where(other_attackers(party.filter, ">=", party.least or 1)).by(some)


@verb("{block} <party>")
def _blocks(party: Party) -> Deed:
    apart = ("subject",) if party.least else None
    return deed("subject", Kind.BLOCK, source=party.filter, once_per=apart, at_least=party.least or 1)


@verb("({become} | {be}) blocked by <party>")
def _is_blocked_by(party: Party) -> Deed:
    apart = ("source",) if party.least else None
    return deed("source", Kind.BLOCK, subject=party.filter, once_per=apart, at_least=party.least or 1)


@verb("{block} or ({become} | {be}) blocked by <party>")
def _blocks_or_is_blocked_by(party: Party) -> Deed | None:
    blocks, is_blocked = _blocks(party), _is_blocked_by(party)
    return blocks and is_blocked and either(blocks, is_blocked)


_COMBAT = frozenset({"combat"})
oracle.phrases(
    "event_damage",
    {
        "damage": {},
        "combat damage": {"tags": _COMBAT},
        "noncombat damage": {"without_tags": _COMBAT},
        "excess damage": {"tags": frozenset({"excess"})},
        "excess noncombat damage": {"tags": frozenset({"excess"}), "without_tags": _COMBAT},
    },
)
_Damage = dict[str, frozenset[str]]


@verb("{deal} <event_damage>")
def _deals(event_damage: _Damage) -> Deed:
    return deed("source", Kind.DAMAGE, once_per=("source",), **event_damage)


@verb("{deal} [<number> or more] <event_damage> to <party>")
def _deals_to(event_damage: _Damage, party: Party, number: Count | None = None) -> Deed:
    apart = ("source",) if party.least else None
    dealt = deed("source", Kind.DAMAGE, subject=party.filter, once_per=apart, **event_damage)
    return dealt if number is None else dealt.where(Compare(EventAmount(), ">=", number))


@verb("{be} dealt <event_damage>")
def _is_dealt(event_damage: _Damage) -> Deed:
    return deed("subject", Kind.DAMAGE, once_per=("subject",), **event_damage)


@verb("{be} dealt <event_damage> by <some>")
def _is_dealt_by(event_damage: _Damage, some: Filter) -> Deed:
    return deed("subject", Kind.DAMAGE, source=some, **event_damage)


@oracle.rule("event", "<event_damage> is dealt to <some>")
def _damage_is_dealt(event_damage: _Damage, some: Filter) -> tuple[EventPattern, ...]:
    return deed("subject", Kind.DAMAGE, once_per=("subject",), **event_damage).by(some)
