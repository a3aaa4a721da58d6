"""Deeds of attacking, blocking and dealing damage (508.3, 509.3)."""

from rules_core.model.amounts import EventAmount, NumberOf, Stat
from rules_core.model.conditions import Compare
from rules_core.model.events import Kind
from rules_core.model.filters import Among, HasStatus, IsPlayer, Measures, Not, Related, all_of, any_of
from rules_core.model.node import Condition, Count, Filter
from rules_core.model.selectors import CANDIDATE, THIS, Each, EventRole
from rules_core.oracle.nouns.heads import Noun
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


_MOST_LIFE = Measures(Stat("life", CANDIDATE), ">=", Stat("life", Each(IsPlayer()), "max"))
HAS_MOST_LIFE = all_of(IsPlayer(), _MOST_LIFE)
oracle.phrases("party", {"the player with the most life or tied for most life": Party(HAS_MOST_LIFE)})


@verb("{attack} <some> and (isn't | aren't) blocked", past=False)
def _gets_through_to(some: Filter) -> Deed:
    return deed("subject", Kind.UNBLOCKED, subject=Related("attacking", some))


@oracle.rule("event", "you attack with <some> and <party>")
def _you_attack_together(some: Filter, party: Party) -> Patterns | None:
    return _attack_together(some, party) if some == Among(THIS) else None


@verb("{attack} with exactly <count:number> <noun>", past=False)
def _attacks_with_exactly(count: Count, noun: Filter) -> Deed:
    exactly = Compare(NumberOf(Each(all_of(noun, _ATTACKING))), "==", count)
    return done_to(Kind.ATTACK, Party(noun, 1), condition=exactly)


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


@oracle.rule("event", "<some> verb=(deals | is dealt) <numeral> or more <event_damage>")
def _so_much_in_all(some: Filter, verb: str, numeral: str, event_damage: _Damage) -> Patterns:
    role = "source" if verb == "deals" else "subject"
    return deed(role, Kind.DAMAGE, once_per=(role,), least_amount=int(numeral), **event_damage).by(some)


@verb("{deal} [<number> or more] <event_damage> to <party>")
def _deals_to(event_damage: _Damage, party: Party, number: Count | None = None) -> Deed:
    apart = ("source",) if party.least else None
    dealt = deed("source", Kind.DAMAGE, subject=party.filter, once_per=apart, **event_damage)
    return dealt if number is None else dealt.where(Compare(EventAmount(), ">=", number))


@verb("{deal} exactly <number> <event_damage> to <party>", past=False)
def _deals_exactly(number: Count, event_damage: _Damage, party: Party) -> Deed:
    return deed(
        "source", Kind.DAMAGE, subject=party.filter, condition=Compare(EventAmount(), "==", number), **event_damage
    )


@verb("{be} dealt <numeral> or more <event_damage> by a single source", past=False)
def _is_dealt_by_one(numeral: str, event_damage: _Damage) -> Deed:
    return deed("subject", Kind.DAMAGE, once_per=("subject", "source"), least_amount=int(numeral), **event_damage)


@verb("{attack} with <noun:plural_nominal>", past=False)
def _attacks_with_any(noun: Noun) -> Deed:
    return done_to(Kind.ATTACK, Party(noun.filter, 1))


@verb("{be} dealt <event_damage>")
def _is_dealt(event_damage: _Damage) -> Deed:
    return deed("subject", Kind.DAMAGE, once_per=("subject",), **event_damage)


@verb("{be} dealt <event_damage> by <some> [or by <other:some>]")
def _is_dealt_by(event_damage: _Damage, some: Filter, other: Filter | None = None) -> Deed:
    return deed("subject", Kind.DAMAGE, source=any_of(some, other or some), **event_damage)


@oracle.rule("event", "<event_damage> is dealt to <party>")
def _damage_is_dealt(event_damage: _Damage, party: Party) -> Patterns:
    return deed("subject", Kind.DAMAGE, once_per=("subject",), **event_damage).by(*party)
