"""Understanding a statement: first when it happens, then what."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from rules_core.english.reading import chronology
from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Clause,
    Flag,
    Linked,
    Person,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    phrases_in,
    source_in,
    word_of,
)
from rules_core.english.story import aftermath, consequences, paraphrases, parties, recalling, referents, when
from rules_core.english.story.frames import Frame, Unclear, check_negations
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import ACTIONS, MEANINGS, STATES, Meaning
from rules_core.model.events import Kind
from rules_core.model.terms import Step
from rules_core.scenario.questions.claims import Claim, Denied, Either, Every, Happened
from rules_core.scenario.questions.options import Picks
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.verdicts import Begin

_MEANS = ("attack", "cast", "play", "activate", "tap")
_DONE_BY_A_CARD = ("bounce", "exile", "destroy", "copy", "steal", "counter", "target")
_SUFFERED = ("lose", "take", "discard", "sacrifice", "mill", "die", "survive", "block")


def tell_all(story: Story, clauses: Sequence[Clause]) -> None:
    """Clauses joined to a response are responses too, unless they say otherwise."""
    response = None
    for at, clause in enumerate(clauses):
        if story.wish and at and clauses[at - 1].subject == clause.subject and not clause.mood:
            clause = replace(clause, mood="want")
        response = tell(story, clause, response=response)


def tell(story: Story, clause: Clause, *, inner: bool = False, response: Response | None = None) -> Response | None:
    """Add what the clause says to the story. Returns what it responded to."""
    if clause.mood == "want":
        story.wish.append(replace(clause, mood=""))
        when.foreshadow(story, clause.subject)
        return None
    if clause.mood == "must" and not clause.negated:
        clause = replace(clause, mood="")
    if (clause.mood, clause.verb, clause.negated) == ("can", "pay", True):
        clause = replace(clause, mood="")  # Whoever can't pay doesn't.
    if consequences.repeats_a_ban(story, clause):
        consequences.note_what_is_named(story, clause)
        return response
    clause = consequences.dated(story, clause)
    if clause.mood not in ("", "try", "choose"):
        raise Unclear
    if clause.mood == "try" and clause.verb in ACTIONS:
        story.wish.append(replace(clause, mood=""))
        return None
    if not inner and story.trying is None:
        clause = recalling.as_a_state_if_needed(story, clause)
    if not inner and clause.verb not in STATES:
        grant_wishes(story)
    with scene(story, clause, inner=inner, response=response) as frame:
        perform(story, frame)
        return story.response


def grant_wishes(story: Story) -> None:
    """What a player wanted to do is done, if the story goes on without asking whether it can be."""
    wishes, story.wish = story.wish, []
    tell_all(story, wishes)


def tell_of(story: Story, item: Item, verb: str) -> None:
    tell(story, Clause(verb, subject=Pronoun(item.label)), inner=True)


@contextmanager
def scene(story: Story, clause: Clause, *, inner: bool = False, response: Response | None = None) -> Iterator[Frame]:
    """Move the story to the clause's time, and check afterwards that all of the clause was used."""
    check_negations(clause)
    _check_nothing_is_to_come(clause)
    frame = Frame(clause)
    outer = story.response, story.timed, story.earlier, story.resolving, story.doer
    if not inner:
        when.return_to_the_present(story, frame)
        story.response, story.timed, story.earlier, story.resolving = response, False, clause.form == "past", False
        _default_to_the_asker(story, clause)
        when.set_time(story, frame)
        when.keep_to_the_present(story, frame)
        story.focus.append({})
    if clause.asked and not inner:
        _default_to_the_asker(story, clause)
    if story.victim is not None and not story.text.first_person:
        _after_aiming_at_someone(story, clause, story.victim)
    story.victim = story.victim if inner else None
    if clause.subject == Pronoun("they") and Person(story.speaker.word) in clause.objects and len(story.actors) == 2:
        story.speaker = story.opponent(story.speaker)
    acts = referents.is_person(clause.subject, story) or (clause.subject == Pronoun("they") and _needs_a_player(clause))
    if acts and clause.subject != Person("who") and not clause.passive:
        actors = referents.players(story, clause.subject)
        story.speaker = actors[0] if len(actors) == 1 else story.speaker
    story.questioning = clause.asked
    story.asking = clause.asked and story.trying is None
    yield frame
    if (
        story.asking
        and not inner
        and story.response is not None
        and clause.verb not in ("describe", "respond", "cost", "pay")
    ):
        raise Unclear("I can't stop play at that point to look")
    story.asking = False
    frame.finish()
    _check_something_follows(story, clause)
    story.response, story.timed, story.earlier, story.resolving, story.doer = outer


def _check_nothing_is_to_come(clause: Clause) -> None:
    """A relative clause describes how things stand, so it can't tell of something later."""
    relatives = (each for each in phrases_in(clause) if isinstance(each, Linked) and each.word == "that")
    if any(chronology.is_later(time) for each in relatives for time in each.clauses[0].adjuncts):
        raise Unclear("tell me what happens in the order in which it happens")


def _check_something_follows(story: Story, clause: Clause) -> None:
    """ "If I cast that first" is said of two deeds, so the other can't have been taken for done."""
    conditions = (part for each in clause.adjuncts if isinstance(each, Linked) for part in each.clauses)
    if len(story.actions) == 1 and any(Flag("first") in c.adjuncts and c.verb in ("cast", "play") for c in conditions):
        raise Unclear("say what is done after that")


def _needs_a_player(clause: Clause) -> bool:
    """Only a player casts or pays, or does something to an object with a card."""
    with_a_tool = bool(clause.objects) and any(word_of(each) == "with" for each in clause.adjuncts)
    return clause.verb in ("cast", "play", "activate", "use", "pay", "choose", "respond") or with_a_tool


def _default_to_the_asker(story: Story, clause: Clause) -> None:
    """In the first person, what is nobody's in particular is the asker's."""
    if story.text.first_person and (isinstance(clause.subject, Thing | Quantity | AbilityOf) or clause.verb == "exist"):
        attacks_me = clause.verb == "attack" and not clause.passive and Person("you") in clause.objects
        agent = as_thing(clause.subject and source_in(clause.subject))
        theirs = agent.owner == Person("opponent") and clause.verb in _DONE_BY_A_CARD and not clause.passive
        story.speaker = story.actors[1 if attacks_me or (theirs and not clause.asked) else 0]


def _after_aiming_at_someone(story: Story, clause: Clause, victim: Actor) -> None:
    """After "A targets B", a pronoun is B if something is suffered, and might be either in a question."""
    owners = [each.of for each in clause.objects if isinstance(each, Attribute)]
    if not any(each in (Pronoun("they"), Pronoun("he")) for each in (clause.subject, *owners)):
        return
    if clause.passive or clause.verb in _SUFFERED or owners:
        story.speaker = victim
    elif clause.subject == Pronoun("he"):
        ways = {f"that is {actor.name}": actor for actor in (story.speaker, victim)}
        story.speaker = story.unknown("who is meant", ways, when="negative")


def perform(story: Story, frame: Frame) -> str:
    """Returns the action in words, if it is one."""
    if (frame.verb in ("enchant", "equip", "attach", "tap") and frame.passive and (not story.timed)) and (
        _is_state(story, frame)
    ):
        return ""
    if frame.clause.negated and frame.verb in ACTIONS and frame.verb not in ("block", "pay"):
        raise Unclear
    if aftermath.applies(story, frame):
        aftermath.tell(story, frame)
    elif frame.verb in STATES:
        STATES[frame.verb](story, frame)
    elif paraphrases.as_action(story, frame) or (
        frame.verb in ACTIONS and not (story.resolving and frame.verb == "tap")
    ):
        return ACTIONS[frame.verb](story, frame)
    else:
        return narrate(story, frame)
    return ""


def _is_state(story: Story, frame: Frame) -> bool:
    """ "It is enchanted with…" and "it is tapped" say how things stand."""
    if frame.verb == "tap":
        thing = Thing(states=("untapped" if frame.clause.negated else "tapped",))
    elif worn := frame.prep("with|by"):
        thing = Thing(details=(Prep("wearing", worn),))
    elif host := frame.prep("to"):
        thing = Thing(details=(Prep("attached to", host),))
    else:
        return False
    if frame.adjuncts:
        return False
    frame.objects = [thing]
    STATES["be"](story, frame)
    return True


def mean(story: Story, frame: Frame) -> Meaning:
    if frame.verb not in MEANINGS:
        raise Unclear
    meaning = MEANINGS[frame.verb](story, frame)
    if frame.clause.negated:
        meaning.claim, meaning.effect = Denied(meaning.claim), None
    return meaning


def narrate(story: Story, frame: Frame) -> str:
    """Something happens. If a card in the story can have done it, it settles a choice; if not, it just happens."""
    actions = len(story.actions)
    meaning = mean(story, frame)
    by_tool = len(story.actions) > actions and not (story.latest and story.latest.label in meaning.subject.labels)
    caused = story.resolving or by_tool or _follows(story, meaning)
    if Flag("before damage") in frame.clause.adjuncts and not (story.resolving or by_tool):
        caused = caused and story.actions[-1].do not in ("attack", "block")
    in_part = frame.verb in ("lose", "take") and any(item.role for item in story.items)  # Combat adds to it.
    if caused and not (story.resolving or by_tool or in_part) and meaning.effect is not None and story.trying is None:
        ways = {"that follows from what went before": True, "something else brings that about": False}
        caused = story.unknown(f"how {meaning.said()}", ways, when="needed")
    aimed = next((each for each in (meaning.subject, *meaning.others) if each.labels), None)
    if by_tool and story.trying is None and aimed and story.latest and not story.latest.says(r"choose one|\byou may\b"):
        meaning.claim = or_aimed_at(story, meaning.claim, aimed, story.latest)
    elif frame.clause.mood == "try" and aimed:
        meaning.claim = Either((meaning.claim, Picks(story.speaker.name, aimed)))
    if caused or meaning.effect is None or story.trying is not None:
        require(story, meaning, negated=frame.clause.negated)
        if story.trying is None and not by_tool and not frame.clause.negated and "damage" in meaning.cue:
            _go_past_combat_damage(story)
        if frame.verb == "survive" and story.trying is None and story.top and not any(i.role for i in story.items):
            story.write("ask", story.speaker, ask=story.asks.pop())  # What is told next may yet kill it.
    else:
        actor = next((each for each in story.actors if each.name == meaning.chooser), story.speaker)
        _check_it_can_just_happen(story, frame, meaning, actor)
        outlets = (item for item in story.items if item.holder is actor and item.says(r"sacrifice (an?|another) \w+:"))
        is_fodder = any(as_thing(each).determiner in ("a", "another") for each in frame.clause.objects)
        if frame.verb == "sacrifice" and is_fodder and (outlet := next(outlets, None)):
            raise Unclear(f"say whether that is sacrificed to {outlet.name}")
        story.write("happen", actor, effect=meaning.effect)
        story.top = Response("*")
        if story.earlier and Flag("this turn") in frame.clause.adjuncts:
            story.response = None
            story.write("ask", actor, ask=Begin())
    return f"{meaning.verb} {meaning.rest}" if meaning.subject.players else ""


def _check_it_can_just_happen(story: Story, frame: Frame, meaning: Meaning, actor: Actor) -> None:
    labels = {label for party in (meaning.subject, *meaning.others) for label in party.labels}
    for item in (each for each in story.items if each.label in labels):
        if frame.verb == "sacrifice" and item.holder is not actor and not story.mentions(r"control (of|enchanted)"):
            raise Unclear(f"I can't tell whose {item.name} is")
        if frame.verb == "return" and item.says(r"return (it|him|her|this \w+) to the battlefield"):
            raise Unclear(f"say what makes {item.name} return")  # Its own ability may do more than that.


def _go_past_combat_damage(story: Story) -> None:
    """A result of combat damage has just been told. It has to be so by then, and what is told next comes after it."""
    declaring = story.step in (Step.DECLARE_ATTACKERS, Step.DECLARE_BLOCKERS) and story.response is None
    if not declaring or not story.actions or story.actions[-1].do not in ("attack", "block"):
        return
    if story.mentions(r"(attacks|blocks|blocked)[^.]*(damage|destroy|sacrifice)"):
        return
    if story.mentions("(first|double) strike"):
        story.step = Step.FIRST_STRIKE_DAMAGE
    else:
        story.step = Step.COMBAT_DAMAGE
        story.write("ask", story.speaker, ask=story.asks.pop())


def or_aimed_at(story: Story, claim: Claim, objects: Party, source: Item) -> Claim:
    """What a spell is cast to kill may yet be saved: it is enough that the spell targets it."""
    by = parties.party(story, [source])
    each = (Happened(Kind.TARGET, replace(objects, labels=(label,)), source=by) for label in objects.labels)
    return Either((claim, Every(tuple(each))))


def require(story: Story, meaning: Meaning, *, negated: bool) -> None:
    if story.trying is not None and meaning.cue and not story.might(meaning.cue):
        raise Unclear("I can't see what in the question would let that happen")
    story.require(meaning.claim, meaning.said(not negated))


def _follows(story: Story, meaning: Meaning) -> bool:
    """Whether it is told as a result of what went just before."""
    if story.response is not None or not meaning.cue:
        return False
    if any(item.role for item in story.items) and "damage" in meaning.cue:
        return True
    timed = story.stop is not None and story.mentions(rf"at the beginning of .*(?:{meaning.cue})")
    return timed or (bool(story.actions) and story.mentions(meaning.cue))


def do_the_means(story: Story, frame: Frame) -> None:
    """In "…by attacking with it" and "…from tapping it", that is done first."""
    means = frame.take(Linked, lambda each: each.word in ("by", "from") and each.clauses[0].verb in _MEANS)
    if means is not None:
        asking = story.asking
        tell(
            story,
            replace(means.clauses[0], subject=frame.subject if referents.is_person(frame.subject, story) else None),
            inner=True,
        )
        story.asking = asking
