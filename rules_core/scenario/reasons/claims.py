"""The reasons for each kind of claim's being false."""

from contextlib import suppress
from dataclasses import replace
from functools import singledispatch

from rules_core.engine.state import Game, GameObject
from rules_core.engine.trace import Note, Weight, listed
from rules_core.engine.witness import failures
from rules_core.engine.witness.lookalikes import ENTERING, LEAVING
from rules_core.engine.witness.records import Miss
from rules_core.errors import Unsupported
from rules_core.model import actions, changes, filters, modifications
from rules_core.model.abilities import Triggered
from rules_core.model.events import EventPattern, Kind
from rules_core.model.node import Node, walk
from rules_core.model.terms import Zone
from rules_core.scenario.questions import claims, standing
from rules_core.scenario.questions.claims import Claim, note
from rules_core.scenario.questions.options import Selected
from rules_core.scenario.questions.order import Precedes
from rules_core.scenario.questions.parties import Party, bystander, passes
from rules_core.scenario.questions.tallies import ExtraTurns
from rules_core.scenario.reasons import (
    causes,
    chains,
    events,
    misconceptions,
    permissions,
    picks,
    sought,
    statuses,
    traits,
)
from rules_core.scenario.reasons.sought import Sought, among

Reasons = list[Note] | None  # None: play settles the claim either way, so that it needs no reason.


@singledispatch
def why_false(claim: Claim, game: Game) -> Reasons:
    """Empty if it needs a reason and has none. A claim with steps of its own, or about a key step's party, has one."""
    if claim.notes(game):
        return None
    parties = [each for each in vars(claim).values() if isinstance(each, Party)]
    involved = [each for party in parties for each in party.involved(game)]
    return [step for step in game.trace if step.weight is Weight.KEY and any(each in involved for each in step.about)]


@singledispatch
def why_true(claim: Claim, game: Game) -> Reasons:
    """How it came about. Empty if it is true only because nothing happened, and there is no reason for that."""
    return None


@why_false.register
def _denied(claim: claims.Denied, game: Game) -> Reasons:
    reasons = why_true(claim.claim, game)
    if reasons is None and isinstance(kept := claim.claim, standing.Has) and kept.what == "counter":
        return events.why_not(Sought(EventPattern(Kind.REMOVE_COUNTERS), among(kept.subject, game)), game)
    return reasons


@why_true.register
def _affirmed(claim: claims.Denied, game: Game) -> Reasons:
    return why_false(claim.claim, game)


@why_true.register
def _all_true(claim: claims.Every, game: Game) -> Reasons:
    found = [why_true(part, game) for part in claim.claims]
    return [each for reasons in found for each in reasons or ()] or ([] if [] in found else None)


@why_true.register
def _one_true(claim: claims.Either, game: Game) -> Reasons:
    return why_true(next(part for part in claim.claims if part.holds(game)), game) or None


@why_true.register
def _picked(claim: Selected, game: Game) -> Reasons:
    moved = claims.Happened(Kind.MOVE, claim.what, cause=claim.source).events(game)
    return [*permissions.of_pick(claim, game), *chains.how(moved[:1], game)] or None


@why_true.register
def _still_there(claim: standing.CountIn, game: Game) -> Reasons:
    moves = claims.Happened(Kind.MOVE, claim.subject).events(game)
    if not moves:
        subject = among(claim.subject, game)
        handovers = claims.Happened(Kind.GAIN_CONTROL, claim.subject).events(game)
        if claim.holder is not None and handovers:
            return [
                *chains.how(handovers[-1:], game),
                *traits.kept_for_good(claim.subject.permanents(game), game),
            ] or None
        stayed = claim.zone is Zone.BATTLEFIELD and claim.subject.filter is None
        reasons = events.why_not(Sought(LEAVING, subject), game) if stayed else None
        if claim.holder is not None and reasons == []:
            reasons = events.why_not(Sought(EventPattern(Kind.GAIN_CONTROL), subject), game)
            taken = any(each.controller is not each.owner for each in claim.subject.permanents(game))
            if taken or Sought(LEAVING).occurred(game):  # There is something to wonder about.
                return reasons or None
        # What threatens an attachment is often done to its host, so only a creature's survival needs a reason.
        return reasons if any(each.is_a("Creature") for each in claim.subject.permanents(game)) else reasons or None
    found, arrived = chains.how(moves[-1:], game), moves[-1].result
    if (
        any(event.origin is Zone.BATTLEFIELD for event in moves)
        and moves[-1].destination is claim.zone is Zone.BATTLEFIELD
    ):
        found.append(_is_new(arrived, claim.holder is not None, game))
    return found or None


def _has_changed_hands(permanent: GameObject, game: Game) -> bool:
    earlier = (each.subject for each in game.history if isinstance(each.subject, GameObject))
    holders = {each.controller for each in earlier if each.identity == permanent.identity}
    return len({permanent.controller, permanent.owner, *holders}) > 1


def _is_new(permanent: GameObject | None, whose: bool, game: Game) -> Note:
    if whose and permanent is not None and _has_changed_hands(permanent, game):
        text = f"{permanent} is a new object, and enters under {permanent.controller.possessive} control"
        return note(game, text, "110.2a", "400.7", about=(permanent,))
    return note(game, f"{permanent} is a new object, which nothing from before applies to", "400.7", about=(permanent,))


@why_false.register(claims.Every)
@why_false.register(claims.Either)
def _parts(claim: claims.Every | claims.Either, game: Game) -> Reasons:
    """One explained part is enough, unless each is about another thing."""
    found: list[Note] = []
    for part in (part for part in claim.claims if _is_false(part, game)):
        reasons = why_false(part, game)
        if reasons is None or (reasons and not isinstance(claim, claims.Alike)):
            return reasons
        if not reasons and isinstance(claim, claims.Alike):
            return []
        found += reasons
    return found


def _is_false(part: Claim, game: Game) -> bool:
    """A later part may take for granted an earlier one that is false."""
    with suppress(Unsupported):
        return not part.holds(game)
    return False


@why_false.register
def _amounts(claim: claims.Amounts, game: Game) -> Reasons:
    return None if claim.measure.holds(game) else why_false(claim.measure, game)


@why_false.register
def _happened(claim: claims.Happened, game: Game) -> Reasons:
    if claim.notes(game):
        return None
    if claim.kind is Kind.TRIGGER:
        return _untriggered(claim, game)
    event = sought.of_claim(claim, game)
    if claim.kind is Kind.DAMAGE:
        event = event._replace(player=None) if claim.source else event
    return events.why_not(event, game)


@why_false.register
def _not_targeted(claim: claims.Targets, game: Game) -> Reasons:
    source, subject, refused = claim.source, claim.subject, bool(claim.notes(game))
    aims = picks.passed_over_by(source, subject, game, refused=refused) if source and subject else []
    return aims or _happened(claim, game)


@why_true.register
def _came_about(claim: claims.Happened, game: Game) -> Reasons:
    means = sought.of_claim(claim, game).means
    return [*chains.how(claim.events(game), game), *causes.branches_not_taken(game, means)] or None


@why_true.register
def _came_back(claim: claims.Returned, game: Game) -> Reasons:
    moves = claims.Happened(Kind.MOVE, claim.subject).events(game)
    return chains.how([event for event in moves if event.origin in (Zone.GRAVEYARD, Zone.EXILE)][:1], game) or None


@why_true.register
def _entered_with_them(claim: claims.EnteredWith, game: Game) -> Reasons:
    arrival = claims.arrivals(claim.subject, game)[-1]
    added = claims.Happened(Kind.ADD_COUNTERS, claim.subject, label=claim.kind).events(game)
    amounts = [each.amount for each in added if each.parent is not None and each.subject is arrival.result]
    text = f"{arrival.result} gets {listed(amounts)} counters as it enters, from different effects"
    return [note(game, text, "614.1c", "122.6", about=(arrival.result,))] if len(amounts) > 1 else None


@why_true.register
def _game_ends(claim: standing.Ends, game: Game) -> Reasons:
    ends = [event for event in game.history if event.kind in (Kind.LOSE_GAME, Kind.WIN_GAME)]
    drained = [each.player for each in ends if each.cause is None and each.player and each.player.life <= 0]
    blows = [event for event in game.history if event.kind is Kind.LOSE_LIFE and event.player in drained]
    checks = [step for step in game.trace if blows and "704.5a" in step.rules][-1:]
    checks += [step for step in game.trace if "104.4a" in step.rules]
    return [*chains.how([*blows[-1:], *ends], game), *checks] or None


@why_true.register
@why_false.register
def _in_that_order(claim: Precedes, game: Game) -> Reasons:
    return chains.how([*claim.first.events(game)[:1], *claim.second.events(game)[:1]], game) or None


@why_true.register
def _that_much(claim: claims.Amounts, game: Game) -> Reasons:
    return why_true(claim.measure, game)


def _untriggered(claim: claims.Happened, game: Game) -> list[Note]:
    words, by = getattr(claim, "words", ""), getattr(claim, "off", None) or getattr(claim, "about", None)
    if by is not None and claim.subject is not None:
        misses = [
            each
            for each in causes.witness_of(game).records(Miss)
            if isinstance(each.node, Triggered) and claim.subject.has(each.source, game)
            if by.has(each.event.result or each.event.subject, game)
            if causes.has_triggered(causes.Cause(each.node, bystander(game).but(source=each.source)), game)
        ]
        if misses:  # It does trigger, but for something else.
            return list(min(misses, key=lambda each: each.distance).notes)
    return [
        reason
        for cause in causes.abilities(game)
        if isinstance(cause.node, Triggered) and words in f"{cause.node.text} {cause.node.keyword}".lower()
        if claim.subject is None or claim.subject.has(cause.source, game)
        if not causes.has_triggered(cause, game)
        for reason in events.why_not_set_off(cause, game)
    ]


@why_false.register
def _not_picked(claim: Selected, game: Game) -> Reasons:
    if (elsewhere := picks.out_of_place(claim, game)) is not None:
        return elsewhere
    plain = why_false.dispatch(Claim)(claim, game)
    return plain if plain != [] else picks.passed_over_by(claim.source, claim.what, game)


@why_true.register
def _copied(claim: claims.Copies, game: Game) -> Reasons:
    return picks.untargeted(claim, game) or None


@why_false.register
def _no_extra_turn(claim: ExtraTurns, game: Game) -> Reasons:
    def gives(part: Node) -> bool:
        return isinstance(part, actions.ExtraTurns)

    skipped = events.why_not(Sought(EventPattern(Kind.BEGIN_TURN)), game)
    return [
        *(step for step in game.trace if "614.10" in step.rules),
        *skipped,
        *causes.unresolved(game, gives),
        *events.why_no_cause(game, gives, None, among(claim.player, game)),
    ]


@why_false.register
def _mana(claim: claims.ManaMade, game: Game) -> Reasons:
    """If a mana ability was used at all, what it made is the answer."""
    used = (event for event in sought.events_of(game) if event.kind is Kind.ADD_MANA or "mana" in event.tags)
    if any(claim.source is None or claim.source.has(event.source or event.subject, game) for event in used):
        made = Sought(EventPattern(Kind.ADD_MANA))
        return [
            each for each in causes.fell_short(game, made.means, None, None) if failures.is_worded(each.text)
        ] or None
    shape = EventPattern(Kind.ADD_MANA, tags=frozenset({"tapped for mana"}))
    return events.why_not(sought.of_claim(claim, game)._replace(shape=shape), game)


@why_false.register
def _returned(claim: claims.Returned, game: Game) -> Reasons:
    zones = (Zone.BATTLEFIELD, *[Zone.HAND] * claim.anywhere)
    return events.why_not(Sought(EventPattern(Kind.MOVE, destination=zones), among(claim.subject, game)), game)


@why_false.register
def _not_there(claim: standing.CountIn, game: Game) -> Reasons:
    subject = among(claim.subject, game)
    moves = [event for event in sought.events_of(game) if Sought(EventPattern(Kind.MOVE), subject).fits(event)]
    if any(event.origin is claim.zone for event in moves):
        back = moves[-1].destination is claim.zone is Zone.BATTLEFIELD and claim.holder is not None
        return [*chains.how(moves[-1:], game), *[_is_new(moves[-1].result, True, game)] * back] or None
    if claim.holder is not None and standing.CountIn(claim.subject, claim.zone).holds(game):
        return _uncontrolled(claim, game)
    if claim.subject.filter is not None:
        return None
    return events.why_not(Sought(EventPattern(Kind.MOVE, destination=(claim.zone,)), subject), game)


def _uncontrolled(claim: standing.CountIn, game: Game) -> Reasons:
    subject = among(claim.subject, game)
    if Sought(EventPattern(Kind.GAIN_CONTROL), subject).occurred(game):
        return traits.kept_for_good(claim.subject.permanents(game), game) or None
    if Sought(ENTERING, subject).occurred(game):
        return None
    return events.why_not(Sought(EventPattern(Kind.GAIN_CONTROL), subject), game)


@why_false.register
def _entered_with(claim: claims.EnteredWith, game: Game) -> Reasons:
    return events.why_not(
        Sought(EventPattern(Kind.ADD_COUNTERS, label=claim.kind or None), among(claim.subject, game)), game
    )


@why_false.register
def _has(claim: standing.Has, game: Game) -> Reasons:
    if claim.what != "counter":
        return None
    subject = among(claim.subject, game)
    for event in reversed(game.history):
        old = event.subject
        if subject and old is not None and subject(old):
            if event.kind is Kind.REMOVE_COUNTERS:
                return None
            if event.kind is Kind.MOVE and any(old.counters.values()):
                text = f"{old} changes zones, and counters don't go with it"
                return [note(game, text, "122.2", "400.7", about=(old,))]
    return events.why_not(Sought(EventPattern(Kind.ADD_COUNTERS, label=claim.kind or None), subject), game)


@why_true.register
def _still_has(claim: standing.Has, game: Game) -> Reasons:
    if claim.what != "counter":
        return None
    added = claims.Happened(Kind.ADD_COUNTERS, claim.subject, label=claim.kind).events(game)
    kept = misconceptions.why_not(Sought(EventPattern(Kind.REMOVE_COUNTERS), among(claim.subject, game)), game)
    return [*chains.how(added, game), *kept] or None


@why_true.register
def _is_so(claim: standing.Is, game: Game) -> Reasons:
    return statuses.why_still(claim.test, standing.current(claim.subject, game)[0], game) or None


@why_true.register
def _stays_on(claim: standing.Attached, game: Game) -> Reasons:
    for each in claim.subject.permanents(game):
        host = each.attached_to
        for shield in ("shroud", "hexproof"):
            if isinstance(host, GameObject) and host.traits.has(shield):
                text = f"{shield} stops only targeting, and {each} doesn't target {host} by staying attached"
                return [note(game, text, "702.18a" if shield == "shroud" else "702.11b", "115.10a", about=(each,))]
    return None


@why_false.register
def _untapped(claim: claims.EnteredTapped, game: Game) -> Reasons:
    return statuses.why_entered_untapped(claims.arrivals(claim.subject, game)[-1], game)


@why_false.register
def _no_copy(claim: claims.Copies, game: Game) -> Reasons:
    def copies(part: Node) -> bool:
        return isinstance(part, modifications.EntersAsCopy)

    original = among(claim.original, game)
    found = events.why_no_cause(game, copies, among(claim.subject, game), None)
    return [*found, *causes.not_on_offer(game, copies, original)] if original else found


@why_false.register
def _not_prevented(claim: claims.Prevented, game: Game) -> Reasons:
    def prevents(part: Node) -> bool:
        return isinstance(part, modifications.Prevent | modifications.Shield)

    unpreventable = [step for step in game.trace if "615.12" in step.rules]
    return unpreventable or events.why_no_cause(game, prevents, among(claim.recipient, game), None)


@why_false.register
def _resolved(claim: claims.Fizzled, game: Game) -> Reasons:
    if not claims.Happened(Kind.TARGET, source=claim.subject).holds(game):
        text = f"{claim.subject.name} has no targets, so it can't fail for want of them"
        return [note(game, text, "608.2b", "115.10a")]
    text = "a spell or ability resolves as long as one of its targets is still legal"
    return [*(step for step in game.trace if "608.2b" in step.rules), note(game, text, "608.2b")]


@why_false.register
def _game_goes_on(claim: standing.Ends, game: Game) -> Reasons:
    if any(player.lost or player.won for player in game.players):
        return None
    people = claim.subject.people(game)
    losing = Sought(
        EventPattern(Kind.LOSE_GAME), player=lambda each: sought.is_player(each) and (each in people) is not claim.won
    )
    winning = Sought(EventPattern(Kind.WIN_GAME), player=lambda each: (each in people) is claim.won)
    return events.why_not(winning, game) + events.why_not(losing, game)


@why_false.register
def _lacks_keyword(claim: standing.HasAbility, game: Game) -> Reasons:
    obj, name = standing.current(claim.subject, game)[0], claim.keyword.name
    if (obj.copiable or obj.printed).has(name) or obj.copiable or obj.face_down:
        return None
    if denied := traits.denied(obj, name, game):
        return denied
    text = f"{obj} isn't printed with {name}, and nothing here gives it that"
    plainly = note(game, text, "613.1", "113.1a", about=(obj,))
    return traits.why_lacking(obj, traits.granting(name), game, plainly)


@why_false.register
def _not_boosted(claim: standing.Boosted, game: Game) -> Reasons:
    obj = standing.current(claim.subject, game)[0]
    return traits.why_lacking(obj, lambda part: isinstance(part, changes.Boost), game, None)


@why_false.register
def _is_otherwise(claim: standing.Is, game: Game) -> Reasons:
    obj = standing.current(claim.subject, game)[0]
    if any(isinstance(part, filters.HasStatus) for part in walk(claim.test)):
        return statuses.why_not(claim, obj, game)
    if isinstance(claim.test, filters.HasKeyword) and (denied := traits.denied(obj, claim.test.name, game)):
        return denied
    failure = failures.of_filter(claim.test, obj, bystander(game))
    assert failure is not None
    if obj.copiable or obj.face_down or passes(replace(obj, traits=obj.printed), claim.test, game):
        return None if claim.notes(game) else traits.by_definition(obj, failure, game)
    plainly = note(game, f"{failure.text}, and nothing here changes that", *failure.rules, "613.1", about=(obj,))
    return traits.why_lacking(obj, traits.making(claim.test), game, plainly)
