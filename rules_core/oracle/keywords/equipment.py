"""Keywords of Equipment, Vehicles, Mounts and Spacecraft."""

from dataclasses import replace
from functools import partial

from rules_core.model.abilities import Activated, Static
from rules_core.model.amounts import Arithmetic, Stat
from rules_core.model.changes import AddTypes, RemoveTypes
from rules_core.model.conditions import During, Is
from rules_core.model.continuous import END_OF_TURN, Establish, Modify
from rules_core.model.costs import Do
from rules_core.model.effects import Attach, CreateTokens, Move, Tap, TokenSpec, Unattach
from rules_core.model.events import Kind
from rules_core.model.filters import Among, HasStatus, HasType, InZone, IsA, Not, OwnedBy, all_of, any_of, conjuncts
from rules_core.model.flow import Noting, in_order
from rules_core.model.keywords import Announce, CrewsAs, TapForPower, TappedFor
from rules_core.model.mana import ManaCost
from rules_core.model.node import Count, Filter
from rules_core.model.selectors import THIS, Chosen, HostOf, OwnerOf, Ref, Target
from rules_core.model.terms import Zone
from rules_core.oracle.effects.rewriting import replacing
from rules_core.oracle.keywords.building import (
    ANOTHER,
    CREATURE,
    ENTERS,
    IS_YOU,
    PERMANENT,
    YOUR_CREATURE,
    YOURS,
    Costs,
    Parts,
    as_sorcery,
    becomes,
    defines,
    plain,
    put_counters,
    when,
)
from rules_core.oracle.nouns.heads import anywhere
from rules_core.oracle.pronouns import Other
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, deed, verb

_ANIMATED = Modify(THIS, (AddTypes(("Artifact", "Creature")),))


_CREWED = in_order(Establish(_ANIMATED, END_OF_TURN), Announce("crewed"))


def _attach_to(price: Costs, host: Filter) -> Activated:
    return as_sorcery(price, Attach(THIS, Target(host, slot=0)))


@defines(
    "equip", "702.6a", "[<noun>] <price> [once=(. activate only once each turn) | . this ability costs <cost_change>]"
)
def _equip(price: Costs, noun: Filter = CREATURE, once: str = "", cost_change: Costs = ()) -> Parts | None:
    if noun == all_of(HasType("Planeswalker"), PERMANENT):  # It would attach as though to a creature (702.6e).
        return None
    price += tuple(replacing(cost, Other(), ANOTHER) for cost in cost_change)
    return (replace(_attach_to(price, all_of(noun, YOUR_CREATURE)), per_turn=1 if once else None),)


@defines("fortify", "702.67a", "<price>")
def _fortify(price: Costs) -> Parts:
    return (_attach_to(price, all_of(HasType("Land"), PERMANENT, YOURS)),)


@defines("reconfigure", "702.151a", "<price>")
def _reconfigure(price: Costs) -> Parts:
    attached = Is(HostOf(THIS), CREATURE)
    return (
        _attach_to(price, all_of(YOUR_CREATURE, ANOTHER)),
        replace(as_sorcery(price, Unattach(THIS)), only_if=attached),
        Static(Modify(THIS, (RemoveTypes(("Creature",)),)), Is(HostOf(THIS), PERMANENT), rule="702.151b"),
    )


def _brings_a_wielder(name: str, rule: str, subtypes: tuple[str, ...], colors: str, size: int) -> None:
    create = CreateTokens(1, TokenSpec(frozenset({"Creature"}), subtypes, frozenset(colors), size, size))
    plain(name, rule, when(ENTERS, in_order(Noting(create, "wielder"), Attach(THIS, Ref("wielder")))))


_brings_a_wielder("living weapon", "702.92a", ("Phyrexian", "Germ"), "B", 0)
_brings_a_wielder("for mirrodin!", "702.163a", ("Rebel",), "R", 2)
_brings_a_wielder("job select", "702.182a", ("Hero",), "", 1)
plain("living metal", "702.161a", Static(_ANIMATED, During(IS_YOU)))


@defines("crew", "702.122a", "<numeral> [once=(. activate only once each turn)]")
def _crew(numeral: str, once: str = "") -> Parts:
    return (Activated((Do(TapForPower(int(numeral), "crew")),), _CREWED, per_turn=1 if once else None),)


@oracle.rule("line", "you may <costs> rather than pay ~ 's crew cost .")
def _crewed_another_way(costs: Costs) -> Parts:
    return (Activated(costs, _CREWED, keyword="crew", rule="702.122a"),)


@defines("saddle", "702.171a", "<numeral>")
def _saddle(numeral: str) -> Parts:
    return (as_sorcery((Do(TapForPower(int(numeral), "saddle")),), becomes("saddled")),)


_TAP_ANOTHER = Do(Noting(Tap(Chosen(all_of(YOUR_CREATURE, ANOTHER, Not(HasStatus("tapped"))))), "tapped"))
plain("station", "702.184a", as_sorcery((_TAP_ANOTHER,), put_counters(Stat("power", Ref("tapped")), kind="charge")))


def _helps(purpose: str, some: Filter) -> Deed:
    return deed("subject", Kind.ACTION, source=some, label=purpose)


verb("{crew} <some>")(partial(_helps, "crew"))
verb("{saddle} <some>")(partial(_helps, "saddle"))


@oracle.rule(
    "static",
    "~ what=(crews vehicles | saddles mounts and crews vehicles) as though its power were <number> greater .",
    "~ what=(crews vehicles | saddles mounts and crews vehicles) using its toughness rather than its power .",
)
def _crews_as(what: str, number: Count | None = None) -> Parts:
    power = Stat("toughness", THIS) if number is None else Arithmetic("+", Stat("power", THIS), number)
    return (Static(CrewsAs(power, ("crew",) if what == "crews vehicles" else ("crew", "saddle"))),)


@oracle.rule("description", "that verb=(crewed | saddled) (it | ~) this turn")
def _that_helped(verb: str) -> Filter:
    return Among(TappedFor("crew" if verb == "crewed" else "saddle"))


@defines("craft", "702.167a", "with [<number> [many=(or more)]] <noun> <mana>")
def _craft(noun: Filter, mana: ManaCost, number: Count = 1, many: str = "") -> Parts | None:
    in_graveyard = all_of(InZone(Zone.GRAVEYARD), OwnedBy(IS_YOU))
    where = in_graveyard if IsA("card") in conjuncts(noun) else any_of(all_of(PERMANENT, YOURS), in_graveyard)
    usable = all_of(anywhere(noun), ANOTHER, where)
    materials = [Chosen(usable, number), *([Chosen(usable, None)] if many else [])]
    costs = (mana, Do(Move(THIS, Zone.EXILE)), *(Do(Move(each, Zone.EXILE)) for each in materials))
    return (as_sorcery(costs, Move(THIS, Zone.BATTLEFIELD, controller=OwnerOf(THIS), transformed=True)),)
