"""Cards that a spell or ability picks out as it resolves: to find, take, put onto the battlefield or cast."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules_core.english.reading.tree import (
    Clause,
    Linked,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_place,
    is_quantity,
)
from rules_core.english.story import (
    activating,
    casting,
    inventory,
    parties,
    props,
    referents,
    stacking,
    staging,
    workings,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.abilities import Ability, Activated, SpellAbility, Triggered
from rules_core.model.amounts import CountersOn, X
from rules_core.model.casting import AlternativeCost, MayPlay
from rules_core.model.effects import Mill, Move, PutCounters, Reveal
from rules_core.model.events import Kind
from rules_core.model.filters import IsOpponent, Measures
from rules_core.model.flow import By
from rules_core.model.library import Dig, Look, Search
from rules_core.model.node import Effect, Filter, Node, walk
from rules_core.model.selectors import Chosen, DefendingPlayer, Each, Target, TopOfLibrary
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Happened
from rules_core.scenario.questions.options import Selected
from rules_core.scenario.questions.standing import Attached

VERBS = ("choose", "take", "get", "find", "reveal", "imprint")  # They fit any instruction that picks a card.
_SPECIFIC = ("put", "return", "exile", "discard", "sacrifice", "bounce")
_BRINGS_ABOUT = {
    "exile": Happened(Kind.MOVE, destination=Zone.EXILE),
    "discard": Happened(Kind.DISCARD),
    "sacrifice": Happened(Kind.SACRIFICE),
    "bounce": Happened(Kind.MOVE, origin=Zone.BATTLEFIELD),
}


class Reach(NamedTuple):
    """Where an ability looks for a card, and what for."""

    ability: Ability
    zone: Zone
    own: bool = True
    on_top: bool = False
    wanted: Filter | None = None
    targets: bool = False
    by_another: bool = False  # It is another player who picks.


def _stacked(card: Item) -> list[Activated | Triggered | SpellAbility]:
    return [each for each in workings.abilities(card) if isinstance(each, Activated | Triggered | SpellAbility)]


def _looks(ability: Activated | Triggered | SpellAbility) -> Iterator[Reach]:
    """The cards that it sees without choosing: the top of a library, or a hand."""
    for part in workings.nodes(ability.effect, Node):
        if isinstance(part, TopOfLibrary | Dig | Mill):
            theirs = bool(workings.sorts(workings.targets(ability.effect)) & {"player"})
            yield Reach(ability, Zone.LIBRARY, own=not theirs, on_top=True)
        elif isinstance(part, Reveal | Look) and isinstance(part.cards, Each):
            yield Reach(ability, props.sketch(part.cards.filter).zone or Zone.HAND, own=False)


def _picks(ability: Activated | Triggered | SpellAbility, verb: str) -> Iterator[Reach]:
    for instruction in workings.nodes(ability.effect, Effect):
        fits = verb in VERBS or workings.does(instruction, verb) or workings.does(ability.effect, verb)
        for part in walk(instruction, skip=(Effect, Ability)) if fits else ():
            if not isinstance(part, Target | Chosen) or "player" in workings.sorts([Target(part.filter)]):
                continue
            wanted = props.sketch(part.filter)
            if isinstance(instruction, Search):
                yield Reach(ability, instruction.zones[0], wanted=part.filter)
            elif wanted.zone is None:
                yield from (each._replace(wanted=part.filter) for each in [*_looks(ability)][:1])
            elif wanted.zone is not Zone.STACK:
                own = wanted.own is not False and not workings.nodes(part.filter, IsOpponent)
                doers = (by.players for by in workings.nodes(ability.effect, By) if part in walk(by))
                theirs = any(isinstance(each, Target | DefendingPlayer) for each in doers)
                aimed = isinstance(part, Target)
                yield Reach(ability, wanted.zone, own and not theirs, False, part.filter, aimed, theirs and not aimed)


def reach(card: Item, verb: str, which: tuple[str, ...] = (), to: Phrase | None = None) -> Reach | None:
    """The one place in which the card picks something out in the way that the verb says."""
    if verb not in (*VERBS, *_SPECIFIC):
        return None
    able = [
        a
        for a in _meant(card, which)
        if not is_place(to) or any(m.to is to.zone for m in workings.nodes(a.effect, Move))
    ]
    found = [each for ability in able for each in _picks(ability, verb)]
    found = [
        each for each in found if each.zone is not Zone.BATTLEFIELD or verb not in ("find", "get", "put", "reveal")
    ]
    if verb == "find":
        found = [each for each in found if each.zone is Zone.LIBRARY] or found
    return found[0] if len({(each.ability, each.zone) for each in found}) == 1 else None


def _meant(card: Item, which: tuple[str, ...]) -> list[Activated | Triggered | SpellAbility]:
    every = _stacked(card)
    loyalty = [word for word in which if word[0] in "+-0"]
    if any(word not in (*loyalty, "triggered", "activated", "enters") for word in which):
        return every
    every = [each for each in every if "activated" not in which or isinstance(each, Activated)]
    return [each for each in every if all(each.text.replace("−", "-").startswith(word) for word in loyalty)]


def permission(card: Item) -> Reach | None:
    """Where the cards are that using this one lets a player cast or play."""
    found: list[Reach] = []
    for ability in _stacked(card):
        parts = list(walk(ability.effect))
        terms = [each for each in parts if isinstance(each, MayPlay)]
        if terms or any(isinstance(each, AlternativeCost) and each.zone for each in parts):
            whole = (each for each in parts if isinstance(each, Each) and terms and each == terms[0].cards)
            sketches = (props.sketch(each.filter) for each in whole)
            zones = (Reach(ability, each.zone, each.own is not False) for each in sketches if each.zone)
            found += [*_picks(ability, "choose"), *zones, *_looks(ability)][:1]
    return found[0] if len(found) == 1 else None


def within_reach(story: Story, actor: Actor, phrase: Phrase, tool: Item, where: Reach) -> list[Item]:
    """What the phrase means, which if it is new is where the tool will come across it."""
    holder = actor if where.own else story.opponent(actor)
    settled = [item for item in story.items if item.stated or not item.adrift]
    role = Role(holder, zone=where.zone, fits=lambda item: item is not tool or not tool.is_spell, prominence=3)
    thing = as_thing(phrase)
    if thing.noun == "card" and thing.card is None and not thing.kinds and not thing.details:
        return [props.make(story, props.sketch(where.wanted), holder, where.zone)]
    items = referents.things(story, phrase, replace(role, wanted=where.wanted, placed=True))
    for item in (each for each in items if each not in settled and each.zone is where.zone):
        item.on_top = where.on_top
        item.holder.searched |= where.zone is Zone.LIBRARY
        item.holder.known |= {Zone.HAND} if where.zone is Zone.HAND else set()
    return items


def make_it_fit(story: Story, frame: Frame, tool: Item) -> None:
    """In "to find a land", it is a land of the kind that the tool looks for."""
    thing = as_thing(frame.objects[0] if len(frame.objects) == 1 else None)
    if frame.verb not in ("find", "get") or thing.determiner != "a" or thing.card is not None or not thing.kinds:
        return
    if (where := reach(tool, frame.verb)) is not None and where.zone is Zone.LIBRARY:
        wanted = props.sketch(where.wanted)
        if (
            wanted.kinds
            and set(thing.kinds) <= {*wanted.kinds, *inventory.card_types(wanted.kinds)}
            and thing == Thing(noun=thing.noun, kinds=thing.kinds, determiner="a")
        ):
            frame.objects = [Pronoun(props.make(story, wanted, tool.holder, Zone.LIBRARY).label)]


def set_going(story: Story, tool: Item, where: Reach, frame: Frame) -> None:
    """Cast the tool, activate it or set off its trigger, unless the story just has."""
    ability = where.ability
    if isinstance(ability, Activated):
        if story.activation is None or story.activation[0] is not tool:
            activating.activate(story, tool.holder, tool, frame, (f'"{ability.text}',))
    elif not (tool.used or tool.role or _has_been_set_off(story, tool) or (story.stop and tool.stated)):
        use = next((each for each in staging.uses(tool) if ability in each.abilities), None)
        if use is None or (use.how != "play" and story.actions):
            raise Unclear(f"I can't tell what makes {tool.name} do that")
        if use.how == "play":
            staging.start_in(tool, Zone.HAND)
            (casting.play_land if tool.is_a("Land") else casting.cast)(story, tool.holder, tool, frame)
        else:
            with stacking.meanwhile(story):
                staging.put_to_use(story, tool, use)


def _has_been_set_off(story: Story, tool: Item) -> bool:
    """Whether the story so far may have triggered it. If it hasn't, nothing is picked and there is no verdict."""
    return (
        bool(story.actions)
        and tool.starts_in is Zone.BATTLEFIELD
        and bool(as_thing(tool.introduced_by).owner or tool.stated)
    )


@ACTIONS.of("select")
def _select(story: Story, frame: Frame) -> str:
    """The objects are the tool and the clause that says what is done with it, as a rewording leaves them."""
    actor, phrase, done = referents.player(story, frame.subject), frame.needed_object(), frame.linked("select")
    assert done is not None
    tool, which = activating.source_of(story, actor, phrase)
    inner = Frame(done.clauses[0])
    what, origin, to = inner.needed_object(), inner.prep("from", is_place), inner.prep("to|in", is_place)
    where = reach(tool, inner.verb, which, to)
    if where is None or where.wanted is None:
        raise Unclear
    inner.finish()
    wanted = where.wanted
    if is_place(origin) and origin.zone is not where.zone:
        where = where._replace(zone=origin.zone, on_top=False)
    if is_place(origin) and origin.owner is not None and referents.may_be_person(origin.owner, story):
        where = where._replace(own=referents.player(story, origin.owner) is tool.holder)
    if inner.verb == "choose" and where.by_another and actor is tool.holder:
        raise Unclear("ask who chooses")
    items = within_reach(story, tool.holder, what, tool, where)
    for item in (each for each in items if where.zone is Zone.LIBRARY and each.starts_in is Zone.BATTLEFIELD):
        if not story.actions:
            raise Unclear(f"I can't tell where {item.name} is")
    if (host := frame.prep("on|to|at")) is not None:
        if not items[0].is_a("Aura"):
            raise Unclear
        hosts = parties.party(story, referents.things(story, host, Role(actor, guessed=True).without(tool, *items)))
        story.require(Attached(parties.party(story, items), hosts), "")
    _make_up_the_measure(story, frame, tool, items[0], where.wanted)
    set_going(story, tool, where, frame)
    party, source = parties.party(story, items), parties.party(story, [tool])
    goals = {each.to for each in workings.nodes(where.ability, Move)} - {Zone.LIBRARY}
    arrives = (
        to is None and goals - {Zone.EXILE} == {Zone.BATTLEFIELD} and inner.verb in ("get", "return", "put", "take")
    )
    for item in items:
        if arrives:
            story.require(Happened(Kind.MOVE, parties.party(story, [item]), destination=Zone.BATTLEFIELD), "")
        story.require(Selected(source, parties.party(story, [item]), wanted), "")
        if to is None and inner.verb in _BRINGS_ABOUT:
            story.require(replace(_BRINGS_ABOUT[inner.verb], subject=parties.party(story, [item])), "")
        if is_place(to):
            story.require(Happened(Kind.MOVE, parties.party(story, [item]), destination=to.zone), "")
            item.zone = to.zone
    place = f" {'onto' if to.zone is Zone.BATTLEFIELD else 'into'} the {to.zone}" if is_place(to) else ""
    story.wording = f"{inner.verb} {party.name}{place} with {tool.name}"
    return story.wording


def _make_up_the_measure(story: Story, frame: Frame, tool: Item, card: Item, wanted: Filter | None) -> None:
    """Where the card's mana value has to match X or some counters, and the question gives neither, it does."""
    value = card.traits.mana_cost.value() if card.traits.mana_cost else 0
    for test in (each for each in workings.nodes(wanted, Measures) if not isinstance(each.bound, int)):
        bound, start = test.bound, tool.placement
        if isinstance(bound, X) and not tool.used:
            if not any(is_quantity(getattr(each, "phrase", None), "x", "") for each in frame.adjuncts):
                frame.adjuncts.append(Prep("with", Quantity("x", max(value, int(test.operator == "<=")))))
        elif (
            isinstance(bound, CountersOn) and bound.kind and start is not None and not start.counters and not tool.used
        ):
            paid = [cost for each in tool.activated for cost in getattr(each, "costs", ())]
            start.counters[bound.kind] = max(value - any(workings.nodes(cost, PutCounters) for cost in paid), 0)
            story.assume(f"{tool.name} has the right number of counters")
        elif not (story.actions or story.denies or tool.stated or any(isinstance(a, Linked) for a in frame.adjuncts)):
            raise Unclear(f"the question doesn't say enough to tell what {tool.name} can get")


def lead_up_to(story: Story, actor: Actor, what: Phrase, phrase: Phrase, place: Phrase | None) -> list[Item]:
    """ "Cast it with X": X is used first, and comes across the card."""
    tool, _ = activating.source_of(story, actor, phrase)
    where = permission(tool)
    assert where is not None
    if is_place(place):
        own = referents.player(story, place.owner) is actor if place.owner else where.own
        where = where._replace(zone=place.zone, own=own) if place.zone is not Zone.EXILE else where
    items = within_reach(story, actor, what, tool, where)
    with stacking.meanwhile(story):
        set_going(story, tool, where, Frame(Clause("use")))
    if where.targets:
        entry = next((each for each in reversed(story.actions) if each.card in (tool.name, tool.label)), None)
        queues = entry.decisions if entry else tool.holder.seat.decisions
        queues.setdefault("targets", []).extend(item.label for item in items)
    story.notice(items, 4)
    return items
