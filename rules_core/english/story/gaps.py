"""What an action needs that the question takes for granted: a target, the means to pay, X, the right moment."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    phrases_in,
    word_of,
)
from rules_core.english.story import (
    clock,
    combat,
    features,
    inventory,
    likeness,
    means,
    props,
    referents,
    roles,
    stacking,
    workings,
)
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import target_role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.errors import Unsupported
from rules_core.model.abilities import Keyword, Static
from rules_core.model.casting import AdditionalCost, AlternativeCost
from rules_core.model.continuous import Forbid, Modify, Replace
from rules_core.model.costs import Announce, Do, Either, Loyalty, UntapSymbol
from rules_core.model.effects import Attach, CreateTokens, RemoveCounters, Unattach
from rules_core.model.events import Kind
from rules_core.model.filters import Among, ControlledBy, HasType, InZone, IsA, Measures, Not, all_of, conjuncts
from rules_core.model.keywords import TapForPower
from rules_core.model.mana import ManaCost
from rules_core.model.modifications import EntersWith
from rules_core.model.node import Cost, Filter, walk
from rules_core.model.producing import CommanderColors
from rules_core.model.selectors import THIS, YOU, Chosen, Target, Targeted
from rules_core.model.terms import COLORS, COMBAT_STEPS, NEED_ATTACKERS, Step, Zone
from rules_core.scenario.decisions import PAYERS, X_AMONG
from rules_core.scenario.model import Entry

_STEPS = {
    "upkeep": Step.UPKEEP,
    "end of combat": Step.END_COMBAT,
    "declare attackers": Step.DECLARE_ATTACKERS,
    "declare blockers": Step.DECLARE_BLOCKERS,
    "end step": Step.END,
    "during combat": Step.BEGIN_COMBAT,
}
_GUARDS = ("hexproof", "shroud", "protection")
_MOST_PROPS = 8
_AMPLE_X = 20


def right_moment(story: Story, actor: Actor, text: str) -> None:
    """Move on to the only time at which the text allows the action, unless the question says when."""
    limit = re.search(r"only (during|before|after) [^.]*", text)
    if limit is None or story.timed or story.response is not None:
        return
    step = next((step for words, step in _STEPS.items() if words in limit[0]), None)
    if "your turn" in limit[0]:
        clock.own_turn(story, actor)
    elif step is not None and limit[1] == "during":
        clock.reach(story, step, actor if "your" in limit[0] else None)
    elif story.trying is not None:
        raise Unclear("the question doesn't say when that is")


def before(story: Story, deed: Deed) -> None:
    """Tell what must already be under way: a spell or ability to target, or an attack."""
    assert deed.entry is not None
    wanted = _required_targets(deed)
    sorts = workings.sorts(wanted)
    if sorts and sorts <= {"spell", "ability"} and not deed.entry.targets:
        own_permanent = story.latest and story.latest.holder is deed.actor and not story.latest.is_spell
        counters = workings.does(deed.effect, "counter") and sorts == {"spell"}
        if own_permanent and story.response is None and (counters or story.latest is deed.source):
            story.top = None  # Nobody means to answer that.
        stacking.something_to_answer(story, deed, wanted[0])
    chosen = [each.filter for cost in deed.costs for each in workings.nodes(cost, Chosen)]
    for test in (*(each.filter for each in wanted), *chosen):
        if status := {"attacking", "unblocked"}.intersection(props.sketch(test).statuses):
            _attack(story, deed, test, unblocked="unblocked" in status)
    if story.trying is not None and story.timed and story.step in NEED_ATTACKERS:
        _attack(story, deed, HasType("Creature"), unblocked=False)


def _attack(story: Story, deed: Deed, test: Filter, *, unblocked: bool) -> None:
    assert deed.entry is not None
    if not any(item.role for item in story.items) and not inventory.rules_out(story, test) and story.response is None:
        if story.timed and story.step not in COMBAT_STEPS:
            return
        aimed = [item for item in story.items if item.label in (deed.entry.targets or ())]
        side = deed.actor if props.sketch(test).own else target_role(story, deed.actor, deed.source).holder
        if any(as_thing(item.introduced_by).noun == "blocker" for item in aimed):
            return
        attackers = aimed or [referents.stand_in(story, "Creature", side or deed.actor)]
        step, story.step = story.step, min(story.step, Step.DECLARE_ATTACKERS, key=list(Step).index)
        with stacking.meanwhile(story):
            combat.declare_attack(story, attackers[0].holder, attackers)
        story.step = max(story.step, step, key=list(Step).index)
        story.assume(f"{attackers[0].name} is attacking")
    if unblocked and story.step is Step.DECLARE_ATTACKERS and not story.timed and story.response is None:
        story.step = Step.DECLARE_BLOCKERS


def after(story: Story, deed: Deed, *, aimless: bool = False) -> None:
    """Add to the starting position whatever else the action needs, and that nothing in the question could be."""
    assert deed.entry is not None
    wanted = sum(each.count if isinstance(each.count, int) else 1 for each in _required_targets(deed))
    _aim_at_the_protected(story, deed)
    if len(deed.entry.targets or ()) < wanted and not aimless:
        targets_for(story, deed)
    offered = workings.statics(deed.source, AlternativeCost) if deed.casts and not deed.actor.seat.pays_freely else ()
    for cost in (cost for each in offered if each.offered and not deed.uses for cost in each.costs):
        _something_to_pay(story, deed, cost)
    buried = deed.casts and not deed.uses and deed.source.starts_in is Zone.GRAVEYARD
    ways = (each for each in workings.statics(deed.source, AlternativeCost) if buried and each.zone is Zone.GRAVEYARD)
    for cost in (*costs_paid(deed), *(cost for each in ways for cost in each.costs)):
        chosen = workings.nodes(cost, Chosen)
        if not (any(inventory.rules_out(story, each.filter) for each in chosen) if chosen else story.denies):
            _something_to_pay(story, deed, cost)
    _value_of_x(story, deed)
    _a_commander(story, deed)
    if deed.casts and not deed.targets_itself and not deed.aims_trigger and not aimless:
        _targets_for_its_trigger(story, deed)


def _targets_for_its_trigger(story: Story, deed: Deed) -> None:
    """An enters trigger that the question speaks of as being on the stack has a target."""
    spoken_of = any(isinstance(each, AbilityOf) and {"triggered", "enters"} & {*each.which} for each in story.phrases)
    answered = any(word_of(each) == "in response to" for each in story.phrases if isinstance(each, Prep))
    for effect in workings.on_arrival(deed.source) if spoken_of and (answered or story.mentions("triggered")) else ():
        targets_for(story, replace(deed, effect=effect))


def _a_commander(story: Story, deed: Deed) -> None:
    """For mana of its colours, where the question speaks of none."""
    if deed.casts or not workings.all_nodes(deed.source, CommanderColors):
        return
    if any(as_thing(each).noun == "commander" for each in story.phrases) or any(
        item.placement and item.placement.commander for item in story.items
    ):
        return
    colors = story.unknown("the commander's colors", {"it is five colors": COLORS, "it is white": "W"})
    wanted = props.Sketch(["Legendary", "Creature"], colors=[*colors], statuses=["commander"])
    features.starting(props.make(story, wanted, deed.actor, Zone.COMMAND)).card.color_identity = frozenset(colors)


def _aim_at_the_protected(story: Story, deed: Deed) -> None:
    """That it can be aimed at its own controller is no answer where the point may be that an opponent is protected."""
    assert deed.entry is not None
    wanted = _required_targets(deed)
    if story.trying is None or deed.entry.targets or len(wanted) != 1 or "player" not in workings.sorts(wanted):
        return
    if _guards_a_side(story, deed):
        opponent = story.opponent(deed.actor).name
        ways = {"any target will do": None, f"it targets {opponent}": (opponent,)}
        deed.entry.targets = story.unknown(f"what {deed.source.name} targets", ways)


def _guards_a_side(story: Story, deed: Deed) -> bool:
    """Whether some permanent of another player's keeps more than itself from being targeted."""
    theirs = [item for item in story.items if item.holder is not deed.actor and item.zone is Zone.BATTLEFIELD]
    forbidden = (each.pattern for item in theirs for each in workings.statics(item, Forbid))
    given = (part for item in theirs for each in workings.statics(item, Modify) for part in walk(each))
    return any(each.kind is Kind.TARGET and each.subject != Among(THIS) for each in forbidden) or any(
        isinstance(part, Keyword) and part.name in _GUARDS for part in given
    )


def targets_for_casts(story: Story, entries: list[Entry]) -> None:
    """For spells that were cast only so that something could respond to them."""
    for entry in (each for each in entries if each.do == "cast" and not each.tried and not each.targets):
        for item in [each for each in story.items if each.name == entry.card and each.used][-1:]:
            deed = Deed(item.holder, item, entry, targets_itself=True, effect=workings.spell_effect(item))
            give_a_host(deed)
            targets_for(story, deed)


def give_a_host(deed: Deed) -> None:
    """A spell that is bestowed or mutates targets a creature."""
    if not {"bestow", "mutate"}.isdisjoint(deed.uses):
        own = [ControlledBy(Among(YOU))] * ("mutate" in deed.uses)
        deed.effect = Attach(THIS, Target(all_of(HasType("Creature"), InZone(Zone.BATTLEFIELD), *own), slot=0))


def targets_for(story: Story, deed: Deed) -> None:
    for target in _required_targets(deed):
        if not inventory.rules_out(story, target.filter):
            others = sum(isinstance(part, Targeted) for each in workings.nodes(target, Not) for part in walk(each))
            _something_to_target(story, deed, replace(target, count=1 + others) if others else target)
        elif story.trying is not None and story.casual and not means.says(story, "needs?|requires?"):
            _on_the_other_side(story, deed, target)


def _on_the_other_side(story: Story, deed: Deed, target: Target) -> None:
    """That the player has nothing to target says nothing of what an opponent has."""
    wanted = props.sketch(target.filter)
    of_everyone = any(isinstance(each, Clause) and each.verb == "exist" for each in story.phrases)
    own_side = all(each.holder is deed.actor for each in story.listings) and not of_everyone
    if wanted.own is None and wanted.zone and own_side:
        ways = {"nobody has one": False, "an opponent has one": True}
        if story.unknown(f"whether {deed.source.name} has another player's to target", ways, when="negative"):
            _supply(story, target, story.opponent(deed.actor), 0)


def _required_targets(deed: Deed) -> list[Target]:
    """Of a modal spell, those of the modes chosen, or else of the mode that needs fewest."""
    effects, numbers = [deed.effect], deed.entry.decisions.get("modes", ()) if deed.entry else ()
    if modes := workings.modes(deed.effect):
        chosen = [modes[n - 1] for n in numbers if type(n) is int and n <= len(modes)]
        by_need = sorted(modes, key=lambda mode: sorted(workings.sorts(workings.targets(mode)) - {"player"}))
        effects = [*(chosen or by_need[:1])]
    every = (target for effect in effects for target in workings.targets(effect))
    return [each for each in every if each.least != 0 and each.count is not None and "overload" not in deed.uses]


def costs_paid(deed: Deed) -> list[Cost]:
    own = [each for each in workings.statics(deed.source, AdditionalCost) if deed.casts and not each.spells]
    costs = [cost for each in own if not each.optional or each.label in deed.uses for cost in each.costs]
    others = workings.statics(deed.source, AlternativeCost) if deed.casts else ()
    return [*deed.costs, *costs, *(cost for each in others if each.label in deed.uses for cost in each.costs)]


def _something_to_target(story: Story, deed: Deed, target: Target) -> None:
    if workings.sorts([target]) != {"object"}:
        return
    wanted = props.sketch(target.filter)
    holder = target_role(story, deed.actor, deed.source).holder or deed.actor
    holder = holder if wanted.own is None else deed.actor if wanted.own else story.opponent(deed.actor)
    if wanted.own is None and story.trying is not None and story.casual and _guards_a_side(story, deed):
        ways = {f"it is {each.possessive}": each for each in (story.opponent(deed.actor), deed.actor)}
        holder = story.unknown(f"what {deed.source.name} targets", ways) if not story.listings else holder
    found = [
        item
        for item in story.items
        if item is not deed.source and _could_be(item, target.filter) and (not item.stand_in or item.holder is holder)
    ]
    payers = deed.entry.decisions.get(PAYERS, ()) if deed.entry and wanted.zone is Zone.GRAVEYARD else ()
    found = [item for item in found if item.label not in payers and not _is_the_obstacle(story, item)]
    found = [item for item in found if not (item.is_spell and deed.entry and deed.entry.in_response_to == item.label)]
    role = target_role(story, deed.actor, deed.source)
    if story.trying is None and role.probable and holder is not deed.actor and wanted.zone is Zone.BATTLEFIELD:
        found = [item for item in found if item.holder is holder or not item.stated]
    if wanted.own is not None or (len(workings.targets(deed.effect)) > 1 and not workings.nodes(target, Targeted)):
        found = [item for item in found if item.holder is holder] or ([] if wanted.own is not None else found[1:])
    holder = found[0].holder if found and wanted.own is None else holder
    if _supply(story, target, holder, len(found)):
        story.assume(f"{deed.source.name} has something to target")


def _is_the_obstacle(story: Story, item: Item) -> bool:
    """Whether it is in the question for what it forbids or replaces, and isn't what is asked about."""
    rules = (each for each in workings.abilities(item) if isinstance(each, Static) and not each.keyword)
    if not item.stated or not story.casual or not any(isinstance(each.effect, Forbid | Replace) for each in rules):
        return False
    asked = tuple(each for each in story.phrases if isinstance(each, Clause) and each.asked)
    things = (each for each in phrases_in(asked) if isinstance(each, Thing | Pronoun))
    return story.trying is None and not any(
        each == Pronoun("it") or referents.names(story, each, item) for each in things
    )


def make_up(story: Story, deed: Deed, target: Target, count: int) -> None:
    """That many things for it to target."""
    holder = deed.actor if props.sketch(target.filter).own else story.opponent(deed.actor)
    _supply(story, replace(target, count=count), holder, 0)


def fodder_for(story: Story, deed: Deed, source: Item, costs: Sequence[Cost]) -> None:
    """What another ability, whose mana pays for the deed, takes."""
    if not story.denies and deed.entry is not None and PAYERS not in deed.entry.decisions:
        for cost in (each for each in costs if workings.nodes(each, Chosen)):
            _something_to_pay(story, replace(deed, source=source), cost)


def _something_to_pay(story: Story, deed: Deed, cost: Cost) -> None:
    assert deed.entry is not None
    source, actor, cost = deed.source, deed.actor, cost.options[0] if isinstance(cost, Either) else cost
    if isinstance(cost, Loyalty) and isinstance(cost.change, int) and -cost.change > (source.traits.loyalty or 0):
        _counters(story, source, "loyalty", -cost.change)
    if (
        isinstance(cost, UntapSymbol)
        and source.placement is not None
        and _untouched(story, source)
        and not source.stated
    ):
        source.placement.tapped = "untapped" not in as_thing(source.introduced_by).states and not source.role
    if not isinstance(cost, Do | Announce):
        return
    start = source.placement
    if workings.nodes(cost, Unattach) and start and not start.attached_to and not source.used and story.trying is None:
        features.attach(source, referents.stand_in(story, "Creature", actor).label)
    if payers := [item for item in story.items if item.label in deed.entry.decisions.get(PAYERS, ())]:
        among = len(payers) == 1 and payers[0].named and not says_how_many(payers[0])
        for chosen in workings.nodes(cost, Chosen) if among else ():
            wanted = props.sketch(chosen.filter)  # The one card named is among those that pay.
            if wanted.zone is Zone.HAND and isinstance(chosen.count, int) and not deed.entry.tried:
                for _ in range(chosen.count - 1):
                    props.make(story, wanted, actor, Zone.HAND)
            else:
                _supply(story, chosen, actor, 1)
        return
    for removal in workings.nodes(cost, RemoveCounters):
        kind, count = removal.counters[0].kind, removal.counters[0].count
        if removal.holders == THIS and kind and isinstance(count, int) and not workings.all_nodes(source, EntersWith):
            _counters(story, source, kind, count)
        elif kind == "energy" and isinstance(count, int) and not story.actions[:-1] and kind not in actor.seat.counters:
            actor.seat.counters[kind] = count
            story.assume(f"{actor.name} would have just the energy for that")
    own = [item for item in story.items if item.holder is actor]
    if workings.nodes(cost, TapForPower) and not any(roles.creature(each) and each is not source for each in own):
        referents.stand_in(story, "Creature", actor, (9, 9))
        story.assume(f"{actor.name} would have a creature for that")
    for chosen in workings.nodes(cost, Chosen):
        itself = not deed.casts and Not(Among(THIS)) not in conjuncts(chosen.filter) and source.zone is Zone.BATTLEFIELD
        itself &= likeness.passes(source.traits, chosen.filter) is not False and IsA("token") not in conjuncts(
            chosen.filter
        )
        found = [item for item in own if (itself or item is not source) and _could_be(item, chosen.filter)]
        found = [item for item in found if not (deed.casts and item is story.latest)]
        if not itself and _might_be_spared(story, found, chosen, cost):
            found = []
        known = len(story.items)
        if _supply(story, chosen, actor, len(found)):
            for item in story.items[known:] if not workings.does(cost, "tap") else ():
                item.zone = Zone.EXILE  # Wherever it has gone, it can't pay again.
            story.assume(f"{actor.name} would have what it takes to pay for {source.name}")


def _might_be_spared(story: Story, found: list[Item], chosen: Chosen, cost: Cost) -> bool:
    """The one card mentioned that could be given up needn't be the one that is."""
    if story.denies or len(found) != 1 or not (workings.does(cost, "sacrifice") or found[0].zone is Zone.HAND):
        return False
    card, tried = found[0], story.trying is not None
    if not card.named or card.is_a("Basic") or says_how_many(card):
        return False
    if tried and (chosen.count != 1 or likeness.passes(card.traits, chosen.filter) is False):
        return False  # That it won't do may be the point.
    ways = {f"it is {card.name}": False, "it may be something else": True}
    return story.unknown("what pays that cost", ways, when="negative" if tried else "always")


def says_how_many(item: Item) -> bool:
    phrase = as_thing(item.introduced_by)
    return (phrase.count is not None and phrase.determiner != "a") or "only" in phrase.states


def _untouched(story: Story, item: Item) -> bool:
    """Whether it is still as it started, when the last entry uses it."""
    return not any(entry.card in (item.label, item.name) or entry.do == "ask" for entry in story.script[:-1])


def _counters(story: Story, item: Item, kind: str, needed: int) -> None:
    start = item.placement
    if start is not None and start.zone is Zone.BATTLEFIELD and not start.counters and _untouched(story, item):
        ways = {f"{item.name} has {count} {kind} counters": count for count in (needed + 3, needed)}
        start.counters[kind] = story.unknown(f"the counters on {item.name}", ways)
        story.assume(f"{item.name} has enough {kind} counters")


def _could_be(item: Item, test: Filter) -> bool:
    """Whether the question might mean it to pass the filter: it is in that zone, and of one of those card types."""
    types = inventory.card_types(workings.kinds_in(test))
    there = props.sketch(test).zone in (None, item.zone)
    return there and (not types or any(map(item.is_a, types)) or ("Creature" in types and roles.creature(item)))


def _supply(story: Story, choice: Target | Chosen, holder: Actor, found: int) -> bool:
    """Make up the number, unless the question says all that is in that zone, or play might provide."""
    wanted = props.sketch(choice.filter)
    zone, count = wanted.zone, choice.count if isinstance(choice.count, int) else 1
    earlier = [item for item in story.items if item.used and item is not story.latest]
    open_ended = all(not each.items and each.kind.kinds for each in story.listings if each.zone is zone)
    listed = zone is not Zone.BATTLEFIELD and zone in holder.known and not (story.denies and open_ended)
    if zone is None or zone is Zone.STACK or count > _MOST_PROPS or listed:
        return False
    if zone is Zone.BATTLEFIELD and any(workings.all_nodes(item, CreateTokens) for item in earlier):
        return False
    if zone is not Zone.BATTLEFIELD and (story.actions[:-1] and zone is not Zone.HAND) and story.trying is None:
        return False
    if zone is Zone.GRAVEYARD and any(map(_keeps_graveyards_empty, story.items)):
        return False
    if zone is Zone.HAND and not wanted.kinds and not wanted.colors and story.mentions("discard"):
        return False
    begun = any(item.stated and item.holder is holder and _could_be(item, choice.filter) for item in story.items)
    if zone is Zone.BATTLEFIELD and story.trying is not None and _only_others_have(story, choice, holder):
        raise Unsupported("say what the player who pays controls")
    if found >= count or (found and begun and story.trying is not None):
        return False
    for _ in range(count - found):
        _stand_in(story, choice.filter, holder, zone)
    return True


def _only_others_have(story: Story, choice: Target | Chosen, holder: Actor) -> bool:
    """Whether all that the question mentions is another player's land of the kind that the cost takes."""
    there = [item for item in story.items if item.stated and item.zone is Zone.BATTLEFIELD]
    subtypes = [kind for kind in workings.kinds_in(choice.filter) if kind != "Land"]
    fitting = [item for item in there if item.is_a("Land") and any(map(item.is_a, subtypes))]
    return isinstance(choice, Chosen) and bool(fitting) and all(item.holder is not holder for item in fitting)


def _keeps_graveyards_empty(item: Item) -> bool:
    replaced = (each.pattern for each in workings.statics(item, Replace) if item.starts_in is Zone.BATTLEFIELD)
    return any(Zone.GRAVEYARD in each.destination and each.subject != Among(THIS) for each in replaced)


def _stand_in(story: Story, test: Filter, holder: Actor, zone: Zone) -> None:
    """What the filter leaves open is tried several ways, unless all that is asked is whether it can be done."""
    wanted = props.sketch(test)
    if story.trying == [] or "token" in wanted.nouns:
        props.make(story, wanted, holder, zone).stand_in = True
        return
    kind = next(each for each in (*wanted.kinds, "Artifact", "Creature", "Land") if each not in wanted.not_kinds)
    item = referents.stand_in(story, "Land" if kind == "Basic" else kind, holder, zone=zone, wanted=test)
    features.starting(item).tapped = "tapped" in wanted.statuses


def _value_of_x(story: Story, deed: Deed) -> None:
    """What is told is played with several values. What is tried can be done if some value does it."""
    item, entry = deed.source, deed.entry
    costs = [item.traits.mana_cost] if deed.casts and not deed.uses else deed.costs
    variable = any(isinstance(each, ManaCost) and "X" in each.symbols for each in costs)
    if not variable or entry is None or "numbers" in entry.decisions or not deed.actor.seat.pays_freely:
        return
    if any(isinstance(each, Quantity) and each.asked == "most" for each in story.phrases):
        raise Unsupported("say what X is, or how much mana there is")
    if story.trying is None:
        deed.decide("numbers", story.unknown(f"the value of X for {item.name}", {f"X is {x}": x for x in (3, 1, 10)}))
        return
    others = (each.traits.mana_cost for each in story.items if each is not item)
    matching = [cost.value() if cost else 0 for cost in others if workings.nodes(deed.effect, Measures)]
    entry.decisions[X_AMONG] = [*dict.fromkeys((*matching, 1, 2, 0, _AMPLE_X))]
