"""Questions about order, and about chances to respond."""

from dataclasses import replace

from rules_core.english.asking import horizon
from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Flag,
    Linked,
    Phrase,
    Pronoun,
    as_thing,
    word_of,
)
from rules_core.english.story import occasions, parties, referents, telling, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import REWORDINGS
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import ACTIONS, STATES, Meaning
from rules_core.model.events import EventPattern, Kind
from rules_core.model.terms import Step, Zone
from rules_core.scenario.questions.claims import Amounts, Claim, Denied, Every, Happened, Returned
from rules_core.scenario.questions.order import Precedes, Resolving, ResolvingBesides
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.provisos import Proviso
from rules_core.scenario.questions.standing import Ends
from rules_core.scenario.questions.verdicts import Told, Whether, Who
from rules_core.scenario.questions.windows import PriorityAfterPaying, TargetsBeforePaying, UsesTheStack


def waits_for_the_end(story: Story) -> bool:
    """Whether an earlier question is answered when play stops. Later ones then are too, to keep their order."""
    return any(not isinstance(each, Told | Proviso) for each in story.asks)


def is_about_the_combat(story: Story) -> bool:
    """Whether what a creature is like is asked before combat damage, rather than after."""
    if not any(item.role for item in story.items) or story.stop is not None:
        return False
    patterns = (each for item in story.items for each in workings.all_nodes(item, EventPattern))
    changed = any(each.kind in (Kind.DAMAGE, Kind.GAIN_LIFE) for each in patterns) and story.mentions(
        r"counter|gets? [-+]"
    )
    if story.step is Step.COMBAT_DAMAGE or not (changed or story.mentions("wither|infect")):
        return True
    return story.unknown("when that is", {"it is after combat damage": False, "it is before combat damage": True})


def _before(clause: Clause) -> Linked | None:
    return next((each for each in clause.adjuncts if isinstance(each, Linked) and each.word == "before"), None)


def applies(story: Story, clause: Clause) -> bool:
    with_something = any(word_of(each) in ("with", "by") for each in clause.adjuncts)
    if clause.verb in ("use the stack", "resolve sooner") or (clause.verb == "respond" and not with_something):
        return True
    before = _before(clause)
    if before is None:
        return clause.verb == "resolve" and Flag("first") in clause.adjuncts
    acts = clause.verb in ACTIONS and clause.verb not in ("resolve", "trigger")
    if before.clauses[0].verb == "resolve":
        return not acts and clause.mood != "can" and clause.verb not in STATES
    return not (clause.mood == "can" and (acts or (clause.verb in REWORDINGS and before.clauses[0].verb == "pay")))


def ask(story: Story, clause: Clause) -> None:
    responding = clause.verb in ("respond", "use the stack")
    before = None if responding else _before(clause)
    with telling.scene(story, replace(clause, adjuncts=tuple(a for a in clause.adjuncts if a is not before))) as frame:
        story.response = None
        if responding:
            _respond(story, frame)
        elif frame.verb == "resolve sooner":
            _which_first(story, frame)
        else:
            _order(story, frame, before)


def _respond(story: Story, frame: Frame) -> None:
    if frame.verb == "respond" and not frame.passive:
        who, what = parties.people(story, frame.subject).name, frame.prep("to")
        yes, no = f"{who} can respond", f"{who} can't respond"
    else:
        what, yes, no = frame.subject, "it uses the stack", "it doesn't use the stack"
    after, before = frame.linked("after"), frame.linked("before")
    sooner = frame.flag("before it resolves")
    if after is not None and after.clauses[0].verb == "pay":
        claim: Claim = PriorityAfterPaying()
    elif before is not None or sooner:
        raise Unclear
    else:
        claim = _stack_use(story, what)
    story.ask(Whether(claim, yes, no))


def _stack_use(story: Story, what: Phrase | None) -> Claim:
    actions = (Kind.CAST, Kind.ACTIVATE, Kind.PLAY_LAND, Kind.TURN)
    if not story.actions and story.stop is None:
        raise Unclear("the question doesn't say what happens first")
    if what is None or what == Pronoun("it"):
        if story.latest is None or story.mentions(r"\bwhen"):
            raise Unclear("I can't tell what the response would be to")
        return UsesTheStack(parties.party(story, [story.latest]), actions)
    if isinstance(what, AbilityOf):
        source = parties.party(story, referents.things(story, what.source, Role())) if what.source else None
        triggered = not {"triggered", "enters", "leaves", "attack"}.isdisjoint(what.which)
        return UsesTheStack(source, (Kind.TRIGGER,) if triggered else (Kind.TRIGGER, Kind.ACTIVATE))
    return UsesTheStack(parties.party(story, referents.things(story, what, Role())), actions)


def _which_first(story: Story, frame: Frame) -> None:
    one, other = (_resolving(story, frame.needed_object()) for _ in range(2))
    pairs = ((one, other), (other, one))
    story.ask(
        Who(
            tuple((a.subject.name, Precedes(_event(a.claim), _event(b.claim)), f"{a.said()} first") for a, b in pairs),
            "",
        )
    )


def _resolving(story: Story, what: Phrase | None) -> Meaning:
    ability = isinstance(what, AbilityOf)
    source = what.source if isinstance(what, AbilityOf) else what or Pronoun("it")
    if source is None:
        return Meaning(Resolving(Kind.ACTION, ability=True), Party("the ability"), "resolve")
    item = referents.one(story, source, Role(prominence=3))
    if ability and not story.actions and story.stop is None:
        occasions.set_off(story, item, ())
    ability |= item.placement is not None and item.placement.zone is Zone.BATTLEFIELD
    party = parties.party(story, [item])
    return Meaning(
        Resolving(Kind.ACTION, party, ability=ability),
        replace(party, name=party.name + "'s ability" * ability),
        "resolve",
    )


def _meaning(story: Story, frame: Frame) -> Meaning:
    return (
        _resolving(story, frame.subject)
        if frame.verb == "resolve" and not frame.objects
        else telling.mean(story, frame)
    )


def _order(story: Story, frame: Frame, before: Linked | None) -> None:
    if before is None:
        frame.flag("first")
        one = _resolving(story, frame.subject)
        assert isinstance(one.claim, Resolving)
        claim: Claim = Precedes(one.claim, ResolvingBesides(Kind.ACTION, other=one.claim))
        story.ask(Whether(claim, f"{one.said()} first", f"{one.said(False)} first", (one.subject,)))
        return
    later = before.clauses[0]
    verbs = [_stage(frame.clause), _stage(later)]
    if sorted(verbs) == ["pay", "target"] and frame.clause.mood != "can":
        frame.objects.clear()
        claim = TargetsBeforePaying()
        first, second = "the target is chosen before anything is paid", "the payment comes before the target"
        story.ask(Whether(claim, first, second) if verbs[0] == "target" else Whether(Denied(claim), second, first))
        return
    if frame.clause.mood == "must" or len(before.clauses) > 1:
        raise Unclear
    one = _meaning(story, frame)
    other_frame = Frame(replace(later, subject=later.subject or frame.subject, asked=True))
    other = _meaning(story, other_frame)
    other_frame.finish()
    for each in (one, other):
        horizon.look_ahead(story, each)
    yes, no = f"{one.said()} before {other.said()}", f"{other.said()} first"
    seeker = story.speaker.name if frame.clause.mood == "can" else ""
    story.ask(
        Whether(Precedes(_event(one.claim), _event(other.claim)), yes, no, (one.subject, other.subject), seeker=seeker)
    )


def _stage(clause: Clause) -> str:
    what = clause.objects[0] if clause.objects else None
    return "target" if clause.verb == "choose" and as_thing(what).noun == "target" else clause.verb


def _event(claim: Claim) -> Happened:
    claim = claim.claims[0] if isinstance(claim, Every) and len(claim.claims) == 1 else claim
    if isinstance(claim, Amounts) and claim.at_least and claim.count == 1 and isinstance(claim.measure, Happened):
        return claim.measure
    if isinstance(claim, Ends) and not claim.won:
        return Happened(Kind.LOSE_GAME, player=claim.subject)
    if isinstance(claim, Returned):
        return Happened(Kind.MOVE, claim.subject, destination=Zone.BATTLEFIELD)
    if not isinstance(claim, Happened):
        raise Unclear
    return claim
