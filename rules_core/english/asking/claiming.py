"""From an asked clause to what it claims, once the story has given that its occasion."""

import re
from dataclasses import replace

from rules_core.engine.mana import is_mana_ability
from rules_core.english.asking import exclusions, horizon, scope
from rules_core.english.reading.tree import (
    Clause,
    Flag,
    Linked,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_mana,
    is_quantity,
    word_of,
)
from rules_core.english.story import occasions, parties, powers, referents, telling, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.happenings import DIED
from rules_core.english.story.means import counted, number_words, says
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import Meaning, More
from rules_core.model.abilities import Activated, Triggered
from rules_core.model.continuous import END_OF_TURN, Modify
from rules_core.model.costs import TapSymbol
from rules_core.model.events import Kind
from rules_core.model.flow import May
from rules_core.model.node import walk
from rules_core.model.terms import Step, Zone
from rules_core.scenario.questions.claims import Amounts, Denied, Every, Happened
from rules_core.scenario.questions.standing import CountIn
from rules_core.scenario.questions.tallies import Occasions

_GAINS = ("draw", "gain", "create", "search", "scry", "get", "come", "return", "untap")
_PAID_FOR = ("cast", "play", "activate", "cycle", "equip", "attack", "block")


def meaning_of(story: Story, clause: Clause) -> Meaning:
    told = len(story.script)
    with telling.scene(story, clause) as frame:
        telling.do_the_means(story, frame)
        if frame.verb == "tap" and (mana := frame.prep("for", is_mana)):
            frame.verb, frame.objects = "produce", [mana]
        _do_the_purpose(story, frame)
        _tap_everything(story, frame)
        doubled = frame.flag("doubled")
        for_good = Flag("for good") in clause.adjuncts
        if for_good:
            _as_a_state(frame)
            story.stop = (story.turn + 2 * len(story.actors), Step.MAIN1)  # Long enough to miss an untap step.
        _name_the_source(story, frame)
        _take_the_company(story, frame)
        anew = scope.take_repetition(story, frame)
        occasion = scope.take_occasion(story, frame)
        denied = exclusions.take(story, frame)
        meaning = exclusions.joined(story, telling.mean(story, frame), denied)
        if clause.verb in ("be", "count"):
            _take_the_onlooker(story, frame)
        _hold_to_the_end(story, clause, meaning)
        scope.tie_to(story, meaning, occasion)
        if isinstance(meaning.claim, Amounts) and not meaning.claim.at_least:
            frame.prep(
                "instead of", lambda each: isinstance(each, Quantity) and each.unit in ("", *meaning.rest.split())
            )
        if for_good and meaning.cue and not meaning.lasting and meaning.verb not in ("survive", "stay", "cease"):
            raise Unclear("ask where it is, or who controls it, on the next turn")
        if isinstance(meaning.claim, Amounts) and not meaning.claim.at_least:
            frame.flag("only")
        if isinstance(times := frame.prep("", lambda each: is_quantity(each, "time")), Quantity):
            meaning = _so_many_times(meaning, times)
        # With one thing done, what is kept can only be lost to the end of the turn.
        meaning.lasting |= clause.verb in ("keep", "stay") and not meaning.cue and _is_temporary(story, meaning)
        if doubled:
            meaning.more, meaning.rest = More("double"), f"twice the {meaning.rest}"
        if not story.actions and story.stop is None and meaning.cue:
            occasions.give(story, meaning.claim, unasked=clause.mood == "must")
        if clause.verb in ("become", "stay", "keep") and not story.actions:
            _check_no_change_is_implied(story, meaning)
        _check_order_is_not_asked(story, clause, meaning)
        same_turn = any(word_of(each) in ("this turn", "the turn") for each in clause.adjuncts)
        play_far_enough(
            story, meaning, at_once=Flag("now") in clause.adjuncts and bool(story.actions), same_turn=same_turn
        )
        if same_turn and story.stop is not None and story.stop[0] > story.turn:
            story.stop = (story.turn, Step.CLEANUP)
    _take_what_is_offered(story, meaning)
    scope.narrow(story, clause, meaning, told, anew=anew)
    return meaning


def _name_the_source(story: Story, frame: Frame) -> None:
    """ "From my spell" and "from the enchantment" are from the one named card that is so."""
    for at, each in enumerate(frame.adjuncts):
        thing = as_thing(each.phrase) if isinstance(each, Prep) and each.word == "from" else Thing()
        if thing.card is not None or thing.plural or thing.details or not (thing.owner or thing.determiner == "the"):
            continue
        meant = [item for item in story.items if thing.headed and referents.names(story, thing, item)]
        if len(meant) == 1 and meant[0].named:
            frame.adjuncts[at] = Prep("from", Pronoun(meant[0].label))


def _take_the_company(story: Story, frame: Frame) -> None:
    """ "Along with" others takes for granted that it happens to them."""
    if frame.verb in ("die", "return", "destroy", "exile", "bounce", "survive", "go", "be", "get"):
        company = frame.prep(
            "along with", lambda each: as_thing(each).card is None or referents.is_known(story, as_thing(each))
        )
        if company is not None and frame.verb == "die" and referents.is_known(story, as_thing(company)):
            others = parties.party(story, referents.things(story, company, Role(prominence=0)))
            story.require(replace(DIED, subject=others), f"{others.name} dies")


def _hold_to_the_end(story: Story, clause: Clause, meaning: Meaning) -> None:
    """What "ends up" somewhere, or is "gone", hasn't moved on or come back."""
    places = [each.phrase for each in clause.adjuncts if isinstance(each, Prep) and isinstance(each.phrase, Place)]
    meant = [item for item in story.items if item.label in meaning.subject.labels]
    if meaning.subject.filter is not None or (meant and all(item.placement and item.placement.token for item in meant)):
        if meaning.rest == "in exile" and says(story, "exiled"):  # A token doesn't stay there to be seen.
            meaning.claim = Happened(Kind.MOVE, meaning.subject, destination=Zone.EXILE)
            meaning.verb, meaning.rest = "be", "exiled"
    elif clause.verb == "go" and len(places) == 1 and says(story, "(ends?|winds?) up"):
        meaning.claim = Every((meaning.claim, CountIn(meaning.subject, places[0].zone)))
        meaning.verb, meaning.rest = "end", meaning.rest.replace("to ", "up in ", 1)
    elif (clause.verb == meaning.verb == "leave" and says(story, "gone")) or (clause.verb == "get rid of" and meant):
        meaning.claim = Every((meaning.claim, Denied(CountIn(meaning.subject, Zone.BATTLEFIELD))))
        meaning.verb, meaning.rest = "be", "gone"


def _take_the_onlooker(story: Story, frame: Frame) -> None:
    """It is what it is "for" any permanent."""
    card = frame.prep("for", lambda each: as_thing(each).card is not None)
    if card is not None and referents.one(story, card, Role(story.speaker, prominence=0)).is_spell:
        raise Unclear


def _check_order_is_not_asked(story: Story, clause: Clause, meaning: Meaning) -> None:
    """What a spell's casting sets off has happened "after it resolves", but it happened before."""
    times = (each for each in clause.adjuncts if isinstance(each, Linked) and each.word == "after" and not each.fronted)
    if not meaning.cue or not any(each.clauses[0].verb == "resolve" for each in times):
        return
    triggers = (each for item in story.items for each in workings.all_nodes(item, Triggered))
    early = [each for each in triggers if any(event.kind is Kind.CAST for event in each.events)]
    kinds = powers.events_of(early)
    if not powers.kinds_in(meaning.claim).isdisjoint(kinds | {Kind.MOVE} if Kind.CREATE_TOKEN in kinds else kinds):
        raise Unclear("ask which comes first")


def _check_no_change_is_implied(story: Story, meaning: Meaning) -> None:
    """To ask whether it stays so or changes back takes for granted that its ability has changed it."""
    for item in (each for each in story.items if each.label in meaning.subject.labels):
        reshapes = any(workings.nodes(each, Modify) for each in item.activated if not each.keyword)
        if reshapes and not story.earlier_effects:
            raise Unclear(f"say which of {item.name}'s abilities are activated")


def _as_a_state(frame: Frame) -> None:
    """To gain control of something or exile it "for good" is for it to stay so."""
    if frame.verb == "steal" and not frame.passive:
        frame.verb = "control"
    elif frame.verb == "leave" and not frame.objects and as_thing(frame.subject).noun == "token":
        frame.verb = "cease to exist"
    elif frame.verb == "exile" and frame.passive:
        frame.verb, frame.passive, frame.objects = "be", False, [Thing(states=("exiled",))]


def _so_many_times(meaning: Meaning, times: Quantity) -> Meaning:
    """ "Does it deal damage twice?" """
    if not isinstance(meaning.claim, Happened) or meaning.claim.kind not in (
        Kind.DAMAGE,
        Kind.GAIN_LIFE,
        Kind.LOSE_LIFE,
    ):
        raise Unclear
    measure = Occasions(**vars(meaning.claim))
    return counted(replace(meaning, rest=f"{meaning.rest} {number_words(times, 'time(s)')}"), measure, times)


def _is_temporary(story: Story, meaning: Meaning) -> bool:
    used = [item for item in story.items if item.used]
    lasting = (part for item in used for each in workings.abilities(item) for part in walk(each))
    others = (item for item in used if item.label not in meaning.subject.labels)
    if len(story.actions) != 1 or END_OF_TURN not in lasting:
        return False
    if not any(map(powers.takes_away, others)):
        return True
    ways = {"you mean straight away": False, "you mean after this turn": True}
    return says(story, "stays?|remains?") and story.unknown("for how long it is to stay so", ways)


def _tap_everything(story: Story, frame: Frame) -> None:
    """ "How much mana can I make?" is asked with each of the player's sources tapped."""
    wants_mana = any(is_quantity(each, "mana") and each.asked and each.source is None for each in frame.objects)
    if not wants_mana or story.actions or frame.adjuncts or not referents.is_person(frame.subject, story):
        return
    actor = referents.player(story, frame.subject)
    own = [item for item in story.items if item.holder is actor and item.zone is Zone.BATTLEFIELD]
    abilities = [each for item in own for each in item.activated if isinstance(each, Activated)]
    if any(each.costs != (TapSymbol(),) or not is_mana_ability(each) for each in abilities):
        raise Unclear("say which abilities are activated")
    for item in (each for each in own if each.activated or each.is_a("Land")):
        telling.tell(
            story,
            Clause("tap", "plain", frame.subject, (Pronoun(item.label),), (Prep("for", Quantity("mana")),)),
            inner=True,
        )
    story.asking = story.questioning = True


def _do_the_purpose(story: Story, frame: Frame) -> None:
    """ "Do I have to sacrifice a land to cast it?" is asked of a game in which it is cast."""
    if frame.verb not in ("pay", "sacrifice", "discard", "exile", "tap") or not referents.is_person(
        frame.subject, story
    ):
        return
    purpose = frame.take(Linked, lambda each: each.word == "to" and each.clauses[0].verb in _PAID_FOR)
    if purpose is not None:
        telling.tell(story, replace(purpose.clauses[0], subject=frame.subject), inner=True)
        story.asking = story.questioning = True


def _take_what_is_offered(story: Story, meaning: Meaning) -> None:
    """Nobody asks whether they draw a card in order to hear that they may decline to."""
    wanted = powers.kinds_in(meaning.claim)
    offers = [
        item
        for item in story.items
        for offer in workings.all_nodes(item, May)
        if not wanted.isdisjoint(powers.events_of([offer]))
    ]
    takers = {meaning.chooser} if meaning.chooser in meaning.subject.players else {item.holder.name for item in offers}
    if offers and len(takers) == 1 and meaning.verb in _GAINS and "-1/-1" not in meaning.rest:
        meaning.sought, meaning.chooser = True, takers.pop()
        story.assume(f"{meaning.chooser} would choose to do what is optional")
    trampler = next((item for item in story.items if item.role == "attacker" and item.says("trample")), None)
    hit = next((party for party in (meaning.subject, *meaning.others) if party.players), None)
    if (
        trampler
        and hit
        and any(item.role == "blocker" for item in story.items)
        and re.search("damage|poison", meaning.rest + meaning.cue)
    ):
        meaning.chooser, meaning.sought = trampler.holder.name, True
        story.assume("as much damage as possible tramples over")


def play_far_enough(story: Story, meaning: Meaning, *, at_once: bool = False, same_turn: bool = False) -> None:
    if not at_once:
        horizon.look_ahead(story, meaning, same_turn=same_turn)
    by_itself = meaning.verb in ("win", "lose") or (meaning.verb in ("die", "survive") and len(story.items) > 1)
    if meaning.cue and not story.actions and story.stop is None and not by_itself:
        raise Unclear("the question doesn't say what happens first")
