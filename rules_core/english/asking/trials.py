"""Staging two cards in each way that one could bear on the other, and posing the contrast."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.english.asking import conclusions, near_misses
from rules_core.english.asking.queries import Query, Side, Staging
from rules_core.english.story import bearings, features, likeness, parties, powers, props, prospects, staging, workings
from rules_core.english.story.frames import Unclear
from rules_core.english.story.staging import Use
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.judgement import Line
from rules_core.model.abilities import Triggered
from rules_core.model.casting import Copy
from rules_core.model.changes import Boost
from rules_core.model.effects import Move
from rules_core.model.events import Kind
from rules_core.model.filters import Among, ControlledBy, Not
from rules_core.model.node import walk
from rules_core.model.selectors import THIS, YOU
from rules_core.model.terms import Zone
from rules_core.scenario.questions.changes import WhatHappens
from rules_core.scenario.questions.claims import COPIES
from rules_core.scenario.questions.contrasts import Contrast, Doings
from rules_core.scenario.questions.parties import Called

_MOST_STAGINGS = 16
_WAYS_OF_DEALING = ("deathtouch", "infect", "wither")


def pose(story: Story, query: Query) -> None:
    if query.relation == "stop" and not query.card.keyword and bearings.only_taxes(query.card.item):
        raise Unclear("ask what it costs")
    if query.relation == "double" and bearings.only_adds(query.card.item):
        raise Unclear(f"{query.card.name} adds to the amount: ask how much there is in all")
    spells = [each.item for each in (query.card, query.doer) if each and each.item.is_spell and not each.item.used]
    watching = any(
        each and any(isinstance(a, Triggered) for a in bearings.standing(each.item))
        for each in (query.card, query.doer)
    )
    if (
        watching
        and not (query.doer and query.doer.copied)
        and query.relation in ("help", "trigger")
        and any(workings.all_nodes(each, Copy) for each in spells)
    ):
        raise Unclear("say whether the spell or the copy is meant")
    stagings = list(_stagings(story, query))
    if not 0 < len(stagings) <= _MOST_STAGINGS:
        raise Unclear("say what is played, and ask what happens")
    if query.doer and query.doer.which and any(map(_mixes_in_combat, stagings)):
        raise Unclear("describe the attack, and ask what happens")
    ways = {f"it is staging {at + 1}": each for at, each in enumerate(stagings)}
    plan = story.unknown("how the cards are used", ways, when="any")
    _stage(story, plan, several=len({each.use for each in stagings}) > 1)


def _mixes_in_combat(plan: Staging) -> bool:
    """What the card does to the attack would be taken for what it does to the attack trigger."""
    attacks = plan.use is not None and plan.use.pattern is not None and plan.use.pattern.kind is Kind.ATTACK
    return attacks and bearings.concerns_combat(plan.query.card.item)


def _stagings(story: Story, query: Query) -> Iterator[Staging]:
    for each in _both_ways(query):
        card, doer = each.card, each.doer
        own = [] if card.keyword or card.item.used else bearings.actions(card.item)
        meant = own if card.which is None else staging.narrowed(own, card.which)
        actions: list[Use | None] = [*meant] if own else [None]
        if doer is None or _is_told(story, doer.item, card.item):
            yield from (Staging(each, None, action, True, False) for action in actions)
            continue
        for action in actions:
            for use in _uses(story, each, doer, action):
                for opposed in _sides(story, each, doer, use, action):
                    either = opposed and each.victim is None and staging.may_target_player(use)
                    aims = (
                        (True, False) if either and "player" not in props.sketch(staging.target_of(use)).nouns else ()
                    )
                    yield from (Staging(each, use, action, opposed, at_player) for at_player in aims or (either,))


def _both_ways(query: Query) -> list[Query]:
    """ "Works with" doesn't say which card bears on which, and of a card that hinders it means "despite"."""
    if query.verb not in ("work with", "interact") or query.doer is None:
        return [query]
    pairs = [replace(query, card=a, doer=b) for a, b in ((query.card, query.doer), (query.doer, query.card))]
    hindering = [each for each in pairs if not each.card.keyword and bearings.hinders(each.card.item)]
    helping = [each for each in pairs if not each.card.keyword and bearings.helps(each.card.item)]
    if query.verb == "interact":
        return hindering or helping or pairs
    if hindering and hindering[0] not in helping and not any(bearings.amplifies(each.card.item) for each in helping):
        return [replace(hindering[0], verb="get around")] if hindering == pairs[1:] else []
    return [each for each in helping if bearings.amplifies(each.card.item)] or helping


def _is_told(story: Story, doer: Item, card: Item) -> bool:
    """Whether the story already gives the doer its occasion."""
    others = [entry for entry in story.actions if entry.card not in (card.label, card.name)]
    waiting = doer.zone is Zone.BATTLEFIELD and not doer.activated and (bool(others) or story.stop is not None)
    return (
        doer.used
        or doer.placement is None
        or bool(doer.role)
        or (waiting and (doer.stated or not staging.uses(doer)[0].abilities))
    )


def _uses(story: Story, query: Query, doer: Side, action: Use | None) -> list[Use]:
    item, found = doer.item, staging.uses(doer.item)
    if query.verb == "stack":
        return [*(use for use in found if use.how == "trigger"), Use("stand", tuple(bearings.standing(item)))]
    if doer.copied:
        return [Use("copy", found[0].abilities)] if action is None and query.relation in ("trigger", "change") else []
    if query.relation in ("stop", "trigger"):
        found = [use for use in found if not use.is_replacement]
    if doer.which is not None:
        decidable = not query.card.keyword or (doer.keyword in _WAYS_OF_DEALING and bearings.shields(query.card.item))
        return staging.narrowed(found, doer.which) or [Use("attack")] * bool(doer.keyword and decidable)
    worn = query.card.item.is_a("Aura") and item.is_a("Creature") and query.victim is None
    if worn or (item.stated and item.zone is Zone.BATTLEFIELD):
        found = found[1:]
    if query.relation == "stop" and not item.is_spell and found[1:] and bearings.stops_every_spell(query.card.item):
        found = [use for use in found if use.how != "play"]  # Nobody need ask about its being cast.
    if query.kind is not None:
        found = [use for use in found if query.kind in powers.events_of(use.abilities)] or found[:1]
    fights = item.is_a("Creature") and (bearings.concerns_combat(query.card.item) or query.kind is Kind.DAMAGE)
    fights |= item.is_a("Creature") and _watches_its_blows(query.card, item)
    fights &= query.kind is None or not any(Kind.DAMAGE in powers.events_of(use.abilities) for use in found)
    if query.relation == "change" and item.is_spell and action is not None:
        return found if bearings.answers_the_stack(action) or bearings.is_precaution(action) else []
    if query.relation == "change" and not item.is_spell and query.kind is None:
        if action is not None and not bearings.answers_the_stack(action) and not bearings.is_precaution(action):
            return [Use("stand")]
        found = [Use("stand"), *found] if action is None else found
    if action is not None and bearings.answers_the_stack(action) and not bearings.answers_abilities(action):
        return found[:1]
    if not fights or query.kind not in (None, Kind.DAMAGE):
        return found
    if (
        query.relation == "stop"
        and query.kind is None
        and any(not each.keyword for use in found for each in use.abilities)
    ):
        ways = {"you mean its abilities": found, "you mean its attacking": [Use("attack")]}
        return story.unknown(f"what {item.name} is doing", ways)
    return [*found, Use("attack")]


def _watches_its_blows(card: Side, creature: Item) -> bool:
    """Whether the card waits for what lifelink, infect or the like would make of the creature's damage."""
    results = {each.kind for each in prospects.results_of_keywords(creature)}
    return any(each.pattern.kind in results for each in near_misses.watches(bearings.standing(card.item)))


def _waits_for_it(card: Item, use: Use) -> bool:
    """Whether the card triggers when something is done to it, and could be the use's target."""
    test, watches = staging.target_of(use), near_misses.watches(workings.abilities(card))
    own = any(each.own and each.pattern.subject == Among(THIS) for each in watches)
    single = [len(workings.targets(each)) for each in use.abilities] == [1]
    return own and single and test is not None and likeness.passes(card.traits, test) is not False


def _sides(story: Story, query: Query, doer: Side, use: Use, action: Use | None) -> tuple[bool, ...]:
    """Whether the two are on opposite sides, the likelier first."""
    if not (doer.movable or query.card.movable):
        return (doer.item.holder is not query.card.item.holder,)
    if action is not None and _is_friendly(action) and query.victim is None:
        return (False,)
    if query.card.keyword and query.victim is not None and (doer.own or _is_friendly(use)):
        return (False,)
    if query.victim is not None or (action is not None and query.relation == "stop"):
        return (True,)
    fixed = query.card if doer.movable else doer
    if not fixed.movable and fixed.item.holder is not story.actors[0]:
        return (True,)  # What is the opponent's is asked about against something of one's own.
    if not doer.movable and query.relation in ("stop", "change"):
        ways = {f"{query.card.name} is on the same side": False, f"{query.card.name} is the opponent's": True}
        return (False,) if doer.own else (story.unknown(f"whose {query.card.name} is", ways),)
    return (True, False) if query.relation == "stop" or (action and query.relation == "change") else (False, True)


def _is_friendly(use: Use) -> bool:
    """Whether it is used on one's own creatures."""
    boosts = [part for each in use.abilities for part in workings.nodes(each, Boost)]
    pumps = any(isinstance(part.power, int) and part.power > 0 and part.toughness == part.power for part in boosts)
    test = staging.target_of(use)
    return pumps or (test is not None and ControlledBy(Among(YOU)) in walk(test, Not))


def _stage(story: Story, plan: Staging, *, several: bool) -> None:
    query, use = plan.query, plan.use
    card, doer = query.card.item, query.doer and query.doer.item
    if query.doer is not None and use is not None:
        _seat(story, query.card, query.doer, opposed=plan.opposed)
    if plan.action is None and not card.used and not query.card.keyword:
        put_in_place(story, query, use)
    aim = query.victim
    triggers = query.relation == "trigger" and not plan.at_player and aim is None
    if use is not None and triggers and _waits_for_it(card, use):
        aim = card
        if (zone := props.sketch(staging.target_of(use)).zone) is Zone.GRAVEYARD:
            staging.start_in(card, zone)
    elif doer is not None and use is not None and aim is None and plan.opposed:
        aim = card.holder if plan.at_player else _something_of(story, card, doer, use)
    early = plan.action is not None and use is not None and use.how != "stand"
    early = early and plan.action is not None and (bearings.is_precaution(plan.action) or card.is_a("Sorcery"))
    if early:
        _act(story, plan, aim)
    if doer is not None and use is not None:
        entry = staging.put_to_use(story, doer, use, aim)
        if plan.action is None or early:
            for each in [entry] if entry else [each for each in story.actions if each.do == "attack"]:
                each.tried = True
    if plan.action is not None and not early:
        story.response = _response(story, plan)
        _act(story, plan, aim)
    story.response = None
    _ask(story, plan, several=several, refusable=plan.action is not None and not early)


def _seat(story: Story, card: Side, doer: Side, *, opposed: bool) -> None:
    moved, fixed = (doer, card) if doer.movable else (card, doer)
    if moved.movable:
        props.hand_over(moved.item, story.opponent(fixed.item.holder) if opposed else fixed.item.holder)


def put_in_place(story: Story, query: Query, use: Use | None) -> None:
    """The card is on the battlefield: attached, with a name chosen and having just arrived, where that matters."""
    card, doer = query.card.item, query.doer and query.doer.item
    if card.is_spell or card.zone is not Zone.BATTLEFIELD or card.placement is None:
        raise Unclear(f"say what is done with {card.name}")
    if doer is not None and bearings.needs_a_name(card):
        card.placement.decisions["picks"] = [doer.name]
        story.assume(f"{card.name} names {doer.name}")
    if (card.is_a("Aura") or card.is_a("Equipment")) and not card.placement.attached_to:
        host = query.victim or (doer if doer and doer.is_a("Creature") and use and use.how != "play" else None)
        if not isinstance(host, Item) or "player" in props.sketch(staging.target_of(staging.uses(card)[0])).nouns:
            raise Unclear(f"the question doesn't say what {card.name} is attached to")
        features.attach(card, host.label)
    arrival = any(isinstance(each, Triggered) for each in staging.uses(card)[0].abilities)
    if (
        arrival
        and use
        and not card.stated
        and not story.actions
        and query.victim is not card
        and query.relation not in ("trigger", "add")
    ):
        staging.start_in(card, Zone.HAND)
        story.write("happen", card.holder, effect=Move(Called((card.label,)), Zone.BATTLEFIELD))
        card.zone = Zone.BATTLEFIELD
        story.assume(f"{card.name} enters first")


def _something_of(story: Story, card: Item, doer: Item, use: Use) -> Item | None:
    """A permanent on the card's side for the doer to target, if it can target one there."""
    test = staging.target_of(use)
    wanted = props.sketch(test)
    if test is None or wanted.own or wanted.zone is not Zone.BATTLEFIELD or doer.is_a("Equipment"):
        return None
    return props.make(story, wanted, card.holder, Zone.BATTLEFIELD)


def _response(story: Story, plan: Staging) -> Response | None:
    doer, use = plan.query.doer, plan.use
    if doer is not None and use is not None and use.how == "play" and plan.action is not None:
        return story.top if bearings.answers_abilities(plan.action) or doer.item.is_spell else Response(doer.item.label)
    return None if use is not None and use.how in ("stand", "attack") else story.top


def _act(story: Story, plan: Staging, aim: Item | Actor | None) -> None:
    query, action = plan.query, plan.action
    assert action is not None
    doer = query.doer and query.doer.item
    if bearings.answers_the_stack(action):
        aim = doer
    elif doer is not None and query.victim is None and (not isinstance(aim, Item) or query.relation != "stop"):
        aim = (
            doer if not doer.is_spell and "player" not in props.sketch(staging.target_of(action)).nouns else doer.holder
        )
    entry = staging.put_to_use(story, query.card.item, action, aim)
    assert entry is not None
    entry.tried = not any(each.tried for each in story.script) and not bearings.is_precaution(action)


def _ask(story: Story, plan: Staging, *, several: bool, refusable: bool) -> None:
    query = plan.query
    card, doer = query.card, query.doer
    story.refusal = "that can't be done"
    what = doer.name if doer else "what happens"
    if doer and plan.use and plan.use.words and not doer.keyword and (several or doer.which):
        what = f"{doer.name}'s {plan.use.words}"
    what += f" when it is aimed at {card.item.holder.name}" * plan.at_player
    victim = parties.party_of(story, [query.victim]) if query.victim else None
    yes, no = _sentences(query, what, victim.name if victim and query.victim is not card.item else "")
    by = (
        None
        if doer is None or query.verb == "stack" or (plan.use and plan.use.is_replacement)
        else parties.party(story, [doer.item])
    )
    by = COPIES if doer and doer.copied else by
    story.ask(Doings(by, parties.party(story, [card.item]), victim, query.kind))
    story.asks += [WhatHappens()] * (query.verb == "interact")
    story.asks.append(
        Contrast(
            query.relation,
            card.item.label,
            yes,
            no,
            keyword=card.keyword,
            reversed=query.verb == "get around",
            active=plan.action is not None
            or (card.item.used and (card.item.is_spell or not bearings.standing(card.item))),
            narrow=query.victim is not None or query.kind is not None or query.doer is None,
            refusable=refusable,
            describes=query.verb == "interact",
            expected=conclusions.expected(story, plan),
            reason=_reason(plan),
        )
    )


def _reason(plan: Staging) -> Line | None:
    card, doer = plan.query.card, plan.query.doer
    if doer is None:
        return bearings.why_not(card.item, card.keyword, "what happens")
    untriggered = None if card.keyword else bearings.why_no_trigger(card.item, doer.item)
    if doer.copied:
        return Line("A copy of a spell isn't cast: it is put straight onto the stack.", ("707.10",))
    return untriggered or bearings.why_not(card.item, card.keyword, f"what {doer.name} does")


def _sentences(query: Query, what: str, victim: str) -> tuple[str, str]:
    card, doer = query.card.name, query.doer.name if query.doer else what
    match query.verb:
        case "affect" if query.doer is None:
            return f"{card} applies", f"{card} makes no difference"
        case "stack":
            return f"a second {card} adds to what the first does", ""
        case "get around":
            return f"{card} doesn't stop {doer}", f"{card} stops {what}"
        case "trigger":
            return f"{what} triggers {card}", f"{doer} doesn't trigger {card}"
        case "interact":
            return f"{card} stops {what}", f"{card} makes no difference to {doer}"
        case "withstand":
            return f"{card} is safe from {doer}", f"{card} isn't safe from {doer}"
        case "save" if victim:
            return f"{card} protects {victim} from {doer}", f"{card} doesn't protect {victim} from {doer}"
    verb, _, rest = ("stop" if query.relation == "stop" else query.verb).partition(" ")
    return f"{card} {verb}s {f'{rest} {what}'.strip()}", f"{card} doesn't {verb} {f'{rest} {doer}'.strip()}"
