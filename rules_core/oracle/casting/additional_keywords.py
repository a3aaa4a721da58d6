"""Keywords that add to a spell's cost, reduce it, or help to pay it."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Keyword, SpellAbility, Static, Triggered
from rules_core.model.actions import ChooseWithTotal, ExtraTurns, KeywordAction
from rules_core.model.amounts import Arithmetic, EventAmount, NumberOf, Stat, TimesPaid
from rules_core.model.casting import (
    RESOLVED,
    AdditionalCost,
    AlternativeCost,
    Assist,
    Copy,
    Escalate,
    OnArrival,
    PaidWith,
    Priced,
    Splice,
)
from rules_core.model.changes import SetStats
from rules_core.model.conditions import And, Compare
from rules_core.model.continuous import Replace
from rules_core.model.costs import Announce, Discount, Do, ManaCostOf, Substitution
from rules_core.model.effects import CreateTokens, Draw, Sacrifice, Tap, TokenSpec
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    ANYTHING,
    HasStatus,
    HasType,
    IsA,
    IsOpponent,
    Measures,
    Not,
    Shares,
    all_of,
    any_of,
)
from rules_core.model.flow import By, If, Modal
from rules_core.model.mana import ManaCost
from rules_core.model.modifications import ChangeAmount, GoesTo
from rules_core.model.node import Condition, Count, Effect, Filter
from rules_core.model.selectors import CANDIDATE, THIS, Chosen, Each
from rules_core.model.terms import ON_STACK, Zone
from rules_core.oracle.casting.alternative_keywords import Parts, was_paid
from rules_core.oracle.casting.cost_changes import HELPER, own
from rules_core.oracle.casting.costs import Costs
from rules_core.oracle.keywords.building import (
    ENTERS,
    PERMANENT,
    SELF,
    YOUR_CREATURE,
    YOURS,
    defines,
    keyword,
    plain,
    when,
)
from rules_core.oracle.syntax import Tokens, oracle

CAST_THIS = EventPattern(Kind.CAST, SELF)
RESOLVING = EventPattern(Kind.MOVE, SELF, origin=ON_STACK, destination=(Zone.GRAVEYARD,), tags=frozenset({RESOLVED}))
_UNTAPPED_CREATURE = all_of(YOUR_CREATURE, Not(HasStatus("tapped")))


def _optional(label: str, costs: Costs, repeatable: bool = False) -> Ability:
    return own(AdditionalCost(label, costs, optional=True, repeatable=repeatable))


def _copied_for_each(label: str) -> Ability:
    return Triggered((CAST_THIS,), was_paid(label), Copy(THIS, TimesPaid(label), new_targets=True), zones=ON_STACK)


def _cheaper_for_each(things: Filter) -> Ability:
    return own(AdditionalCost("", (Discount(ManaCost(1), NumberOf(Each(things))),)))


plain("convoke", "702.51a", own(Substitution("convoke", HasType("Creature"), "702.51a", pays_colors=True)))
plain("improvise", "702.126a", own(Substitution("improvise", HasType("Artifact"), "702.126a")))
plain("delve", "702.66a", own(Substitution("delve", ANYTHING, "702.66a", exiles=True)))
plain("assist", "702.132a", own(Assist()))
plain(
    "compleated",
    "702.150a",
    Static(
        Replace(
            EventPattern(Kind.ADD_COUNTERS, SELF, label="loyalty", condition=And((OnArrival(), was_paid("phyrexian")))),
            ChangeAmount(Arithmetic("-", EventAmount(), Arithmetic("*", 2, TimesPaid("phyrexian")))),
        )
    ),
)
plain("undaunted", "702.125a", _cheaper_for_each(IsOpponent()))
plain(
    "bargain",
    "702.166a",
    _optional(
        "bargain",
        (
            Do(
                Sacrifice(
                    Chosen(all_of(any_of(HasType("Artifact"), HasType("Enchantment"), IsA("token")), PERMANENT, YOURS))
                )
            ),
        ),
    ),
)
plain(
    "conspire",
    "702.78a",
    _optional("conspire", (Do(Tap(Chosen(all_of(_UNTAPPED_CREATURE, Shares("color", THIS)), 2))),)),
    _copied_for_each("conspire"),
)


@defines("affinity", "702.41a", "for <noun>")
def _affinity(noun: Filter) -> Parts:
    return (_cheaper_for_each(all_of(noun, YOURS)),)


@defines("kicker", "702.33a", "<price>", "<first:mana> and/or <second:mana>")
def _kicker(price: Costs = (), first: ManaCost | None = None, second: ManaCost | None = None) -> Parts:
    if first is not None and second is not None:
        return tuple(own(AdditionalCost("kicker", (mana,), True, alias=f"{mana} kicker")) for mana in (first, second))
    return (_optional("kicker", price),)


@oracle.rule("fact", "(~ | it) was kicked with its <mana> kicker")
def _kicked_with(mana: ManaCost) -> Condition:
    return was_paid(f"{mana} kicker")


@defines("multikicker", "702.33c", "<price>")
def _multikicker(price: Costs) -> Parts:
    return (_optional("kicker", price, repeatable=True),)


@defines("buyback", "702.27a", "<price>")
def _buyback(price: Costs) -> Parts:
    return (
        _optional("buyback", price),
        Static(Replace(RESOLVING, GoesTo(Zone.HAND)), was_paid("buyback"), zones=ON_STACK),
    )


@defines("entwine", "702.42a", "<price>")
def _entwine(price: Costs) -> Parts:
    return (_optional("entwine", price),)


@defines("escalate", "702.120a", "<price>")
def _escalate(price: Costs) -> Parts:
    return (own(Escalate(price)),)


@defines("replicate", "702.56a", "<price>")
def _replicate(price: Costs) -> Parts:
    return (_optional("replicate", price, repeatable=True), _copied_for_each("replicate"))


@defines("casualty", "702.153a", "<number>")
def _casualty(number: Count) -> Parts | None:
    victim = Chosen(all_of(YOUR_CREATURE, Measures(Stat("power", CANDIDATE), ">=", number)))
    return (
        (_optional("casualty", (Do(Sacrifice(victim)),)), _copied_for_each("casualty"))
        if isinstance(number, int)
        else None
    )


@defines("teamwork", "702.194a", "<number>")
def _teamwork(number: Count) -> Parts:
    return (_optional("teamwork", (Do(Tap(ChooseWithTotal(_UNTAPPED_CREATURE, "power", ">=", number))),)),)


@defines("squad", "702.157a", "<price>")
def _squad(price: Costs) -> Parts:
    return (
        _optional("squad", price, repeatable=True),
        when(ENTERS, CreateTokens(TimesPaid("squad"), THIS), was_paid("squad")),
    )


@defines("offspring", "702.175a", "<price>")
def _offspring(price: Costs) -> Parts:
    small_copy = CreateTokens(1, THIS, exceptions=(SetStats(1, 1),))
    return (_optional("offspring", price), when(ENTERS, small_copy, was_paid("offspring")))


def _blue_creature(subtype: str, size: int) -> TokenSpec:
    return TokenSpec(frozenset({"Creature"}), (subtype,), frozenset("U"), size, size)


oracle.phrases(
    "present",
    {
        "a card": Draw(1),
        "a tapped fish": CreateTokens(1, _blue_creature("Fish", 1), tapped=True),
        "an octopus": CreateTokens(1, _blue_creature("Octopus", 8)),
        "an extra turn": ExtraTurns(),
    },
)


@oracle.rule("present", "a name=(food | treasure)")
def _predefined_present(name: str) -> Effect | None:
    readings = oracle.parse("token", Tokens(f"{name} token"))
    return CreateTokens(1, readings[0].value) if readings else None


@defines("gift", "702.174a", "<present>")
def _gift(present: Effect) -> Parts:
    """Of the last two, an instant or sorcery uses the first and a permanent the second (702.174b)."""
    giving = KeywordAction("give a gift", By(Chosen(IsOpponent()), present))
    promised = was_paid("gift")
    return (_optional("gift", ()), SpellAbility(If(promised, giving), zones=ON_STACK), when(ENTERS, giving, promised))


oracle.phrases(
    "splice_host", {"arcane": HasType("Arcane"), "instant or sorcery": any_of(HasType("Instant"), HasType("Sorcery"))}
)


@defines("splice", "702.47a", "onto <splice_host> <price>")
def _splice(splice_host: Filter, price: Costs) -> Parts:
    return (own(Splice(splice_host, price)),)


@oracle.rule("priced_mode", "(+ | •) <mana> — <effects>")
def _priced_mode(mana: ManaCost, effects: Effect) -> Effect:
    return Priced(mana, effects)


@oracle.rule("priced_modes", "<priced_mode>", "<earlier:priced_modes> <priced_mode>")
def _priced_modes(priced_mode: Effect, earlier: tuple[Effect, ...] = ()) -> tuple[Effect, ...]:
    return (*earlier, priced_mode)


@oracle.rule("effects", "name=(spree | tiered) <priced_modes>")
def _spree(name: str, priced_modes: tuple[Effect, ...]) -> Effect:
    return Modal(priced_modes, 1, len(priced_modes) if name == "spree" else 1)


@oracle.rule("keyword", "<noun> offering")
def _offering(noun: Filter) -> Keyword:
    costs = (Announce(HELPER.name, Chosen(all_of(noun, YOURS))), Discount(ManaCostOf(HELPER)), Do(Sacrifice(HELPER)))
    offer = AlternativeCost("offering", (ManaCostOf(THIS), *costs), flash=True, offered=True)
    return keyword("offering", "702.48a", own(offer))


@oracle.rule(
    "line",
    "as an additional cost to cast ~ , you may sacrifice one or more <noun> . when you do , copy ~ for each"
    " <same:noun> sacrificed this way .",
)
def _copied_for_each_sacrifice(noun: Filter, same: Filter) -> Parts | None:
    count = NumberOf(PaidWith("sacrificed"))
    copying = Triggered(
        (replace(CAST_THIS, condition=Compare(count, ">=", 1)),), None, Copy(THIS, count), zones=ON_STACK
    )
    return (own(AdditionalCost("", (Do(Sacrifice(Chosen(noun, None))),))), copying) if noun == same else None
