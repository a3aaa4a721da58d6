"""Understanding a statement: first when it happens, then what."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Flag,
    Linked,
    Moment,
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Thing,
    members,
    phrases_in,
)
from rules_core.english.story import casting, clock, features, paraphrases, referents, roles
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Response, Story
from rules_core.english.story.verbs import ACTIONS, MEANINGS, STATES, Meaning
from rules_core.model.events import Kind
from rules_core.model.terms import STEPS, Step, Zone
from rules_core.scenario.questions.claims import Denied, Either, Happened
from rules_core.scenario.questions.parties import Party

_TIME_FLAGS = ("this turn", "last turn", "in response", "then", "now", "before damage", "at instant speed")
_STEP_TRIGGERS = {"upkeep": Step.UPKEEP, "draw step": Step.DRAW, "combat on": Step.BEGIN_COMBAT, "end step": Step.END}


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
        foreshadow(story, clause.subject)
        return None
    if clause.mood not in ("", "try", "choose"):
        raise Unclear
    if clause.mood == "try" and clause.verb in ACTIONS:
        story.wish.append(replace(clause, mood=""))
        return None
    if not inner:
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
    frame = Frame(clause)
    outer = story.response, story.timed, story.earlier, story.resolving, story.doer
    if not inner:
        if story.resume is not None and Flag("last turn") not in frame.adjuncts and clause.verb not in STATES:
            clock.next_turn(story, story.resume)
            story.resume = None
        story.response, story.timed, story.earlier, story.resolving = response, False, clause.form == "past", False
        _set_time(story, frame)
        _perhaps_in_response(story, frame)
        story.focus.append({})
    if clause.subject == Pronoun("they") and Person(story.speaker.word) in clause.objects and len(story.actors) == 2:
        story.speaker = story.opponent(story.speaker)
    if (referents.is_person(clause.subject, story) and clause.subject != Person("who") and (not clause.passive)) and (
        len(actors := referents.players(story, clause.subject)) == 1
    ):
        story.speaker = actors[0]
    story.asking = clause.asked and story.trying is None
    yield frame
    if story.asking and not inner and story.response is not None and clause.verb not in ("describe", "respond"):
        raise Unclear("I can't stop play at that point to look")
    story.asking = False
    frame.finish()
    story.response, story.timed, story.earlier, story.resolving, story.doer = outer


def _perhaps_in_response(story: Story, frame: Frame) -> None:
    """Players often leave "in response" out of "they cast one spell and I cast another"."""
    last, acts = story.latest, frame.verb in ("cast", "activate", "use", "sacrifice", "regenerate", "blink", "bounce")
    untimed = len(frame.adjuncts) == len(frame.clause.adjuncts) and story.response is None and not story.settled
    if not (acts and untimed and story.text.first_person and not frame.clause.asked and last and last.is_spell):
        return
    if referents.is_person(frame.subject, story) and last.holder not in referents.players(story, frame.subject):
        ways = {f"it is after {last.name} resolves": None, f"it is in response to {last.name}": story.top}
        story.response = story.unknown(f"whether that is in response to {last.name}", ways)


def perform(story: Story, frame: Frame) -> str:
    """Returns the action in words, if it is one."""
    if (frame.verb in ("enchant", "equip", "attach", "tap") and frame.passive and (not story.timed)) and (
        _is_state(story, frame)
    ):
        return ""
    if frame.verb in STATES:
        STATES[frame.verb](story, frame)
    elif (plainer := paraphrases.as_action(story, frame)) is not None:
        return ACTIONS[plainer.verb](story, plainer)
    elif frame.verb in ACTIONS and not (story.resolving and frame.verb in MEANINGS):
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
    aimed = next((each for each in (meaning.subject, *meaning.others) if each.labels), None)
    if by_tool and story.trying is None and aimed and story.latest and not story.latest.says("choose one"):
        at = Happened(Kind.TARGET, aimed, source=referents.party(story, [story.latest]))
        meaning.claim = Either((meaning.claim, at))  # What is "killed with" a spell may yet be saved.
    if caused or meaning.effect is None or story.trying is not None:
        require(story, meaning, negated=frame.clause.negated)
    else:
        actor = next((each for each in story.actors if each.name == meaning.chooser), story.speaker)
        story.write("happen", actor, effect=meaning.effect)
        story.top = Response("*")
    return f"{meaning.verb} {meaning.rest}" if meaning.subject.players else ""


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
    return bool(story.actions or story.stop) and story.mentions(meaning.cue)


def foreshadow(story: Story, phrase: Phrase | None, zone: Zone = Zone.BATTLEFIELD) -> None:
    """Bring in a subject that a clause told before its own refers to."""
    if referents.is_person(phrase, story) and phrase != Person("who"):
        story.speaker = referents.players(story, phrase)[0]
    elif isinstance(phrase, Thing) and phrase.determiner not in ("how many", "the"):
        story.focus.append({})
        referents.things(story, phrase, Role(zone=zone, prominence=3))


def _set_time(story: Story, frame: Frame) -> None:
    fronted_clause = (
        bool(frame.adjuncts) and isinstance(frame.adjuncts[0], Linked) and frame.adjuncts[0].clauses[0].subject
    )
    if isinstance(frame.subject, Person) and frame.subject.of is None and not fronted_clause:
        foreshadow(story, frame.subject)
    for adjunct in list(frame.adjuncts):
        match adjunct:
            case Moment():
                _moment(story, frame, adjunct)
            case Flag("for the turn"):
                if frame.verb == "draw":
                    _moment(story, frame, Moment(Step.DRAW))
            case Flag(word) if word in _TIME_FLAGS:
                _adverb(story, frame, word)
            case Prep("with", phrase) if _is_located(phrase):
                foreshadow(story, frame.subject if referents.is_person(frame.subject, story) else None)
                tell(story, Clause("exist", objects=(phrase,)), inner=True)
            case Prep("in response to", phrase):
                story.response = response_to(story, phrase)
            case Linked("the turn", (clause,)) if clause.verb in ("cast", "play", "enter"):
                _arrived_this_turn(story, frame)
            case Linked("if" | "when" | "after" | "as" | "while" | "before"):
                if not _relative_to(story, frame, adjunct):
                    continue
            case _:
                continue
        frame.adjuncts.remove(adjunct)


def _arrived_this_turn(story: Story, frame: Frame) -> None:
    """ "Can it attack the turn that I cast it?" """
    if story.latest is None or not roles.permanent(story.latest):
        phrases = [frame.subject, *frame.objects, *(each.phrase for each in frame.adjuncts if isinstance(each, Prep))]
        things = (part for part in phrases_in(tuple(phrases)) if isinstance(part, Thing) and part.headed)
        if (thing := next(things, None)) is None:
            raise Unclear
        foreshadow(story, frame.subject if referents.is_person(frame.subject, story) else None)
        features.starting(referents.one(story, thing, Role(story.speaker, prominence=3))).summoning_sick = True
    story.timed = True


def _is_located(phrase: Phrase) -> bool:
    last = [*members(phrase)][-1]
    return isinstance(last, Thing) and any(isinstance(each, Prep) and each.word == "in" for each in last.details)


def _moment(story: Story, frame: Frame, moment: Moment) -> None:
    whose = None
    if moment.whose is not None:
        if isinstance(moment.whose, Pronoun) and referents.is_person(frame.subject, story):
            foreshadow(story, frame.subject)
        whose = referents.player(story, moment.whose)
        if frame.subject == Pronoun("they") and not frame.clause.asked and not story.text.first_person:
            story.speaker = whose
    if moment.extra:
        clock.next_turn(story, extra=True)
        story.stop = (story.turn, Step.CLEANUP) if frame.clause.asked and not frame.clause.mood else None
    else:
        clock.reach(story, moment.step, whose, later=moment.next)
    story.timed = whose is not None or moment.step is not None or moment.extra
    story.response = None


def _adverb(story: Story, frame: Frame, word: str) -> None:
    if word == "in response":
        if story.top is None and not any(item.role for item in story.items):
            raise Unclear("I can't tell what that is in response to")
        story.response = story.top
    elif word == "then":
        story.response = story.response and story.top
    elif word == "before damage":
        if any(item.role for item in story.items):
            story.step = max(story.step, Step.DECLARE_BLOCKERS, key=STEPS.index)
        else:
            story.response = story.top
            frame.adjuncts.append(Flag("before it resolves")) if frame.verb == "respond" else None
    elif word == "last turn":
        foreshadow(story, frame.subject) if referents.is_person(frame.subject, story) else None
        if story.actions and story.resume is None:
            raise Unclear("tell me what happened in the order in which it happened")
        story.earlier, story.resume = True, story.speaker
        story.first = story.first or story.speaker
    elif word == "at instant speed":
        foreshadow(story, frame.subject) if referents.is_person(frame.subject, story) else None
        clock.reach(story, None, story.opponent(story.speaker))
        story.timed = True
    else:
        story.earlier |= word == "this turn" and not frame.clause.asked
        story.timed = frame.clause.asked


def response_to(story: Story, phrase: Phrase) -> Response:
    if isinstance(phrase, Pronoun) and story.top is not None:
        return story.top
    if isinstance(phrase, AbilityOf):
        if phrase.source is None:
            if not story.actions and len(story.items) == 1:
                await_trigger(story, story.items[0])
            return Response("*", ability=True)
        source = referents.one(story, phrase.source, Role(prominence=0))
        await_trigger(story, source, phrase)
        return Response(source.label, ability=True)
    item = referents.one(story, phrase, Role(story.opponent(story.speaker), zone=Zone.HAND, prominence=2))
    if not item.used:
        casting.cast_unannounced(story, item)
    return Response(item.label, ability=item.placement is not None and item.placement.zone is Zone.BATTLEFIELD)


def await_trigger(story: Story, source: Item, ability: AbilityOf | None = None) -> None:
    """A trigger that is spoken of with nothing to set it off is one that waits for a step."""
    which = ability.which if ability else ()
    if story.stop is not None or (story.actions and "upkeep" not in which):
        return
    steps = [step for words, step in _STEP_TRIGGERS.items() if source.says(rf"at the beginning of [\w' ]*{words}")]
    if "upkeep" in which or len(steps) == 1:
        clock.reach(story, steps[0] if steps else Step.UPKEEP, source.holder)
    else:
        _give_occasion(story, source)


def _relative_to(story: Story, frame: Frame, linked: Linked) -> bool:
    """Take in "after…", "when…", "if…" and the like. False if the clause is the verb's own business."""
    first = linked.clauses[0]
    if linked.word == "before" and first.verb != "resolve":
        return False
    if linked.word == "after" and frame.verb == "respond" and first.verb == "pay":
        return False
    if first.subject is None and first.form == "ing":
        linked = replace(
            linked,
            clauses=(replace(first, subject=frame.subject if referents.may_be_person(frame.subject, story) else None),),
        )
    elif main := _looked_ahead_to(frame, linked):
        foreshadow(story, main, Zone.HAND if frame.verb in ("cast", "play") else Zone.BATTLEFIELD)
    elif referents.is_person(frame.subject, story) and first.subject == Pronoun("they"):
        foreshadow(story, frame.subject)
    trying, story.trying = story.trying, None
    for clause in linked.clauses:
        if (
            clause.verb in ("resolve", "be", "enter")
            and len(clause.adjuncts) > (clause.verb == "be")
            and linked.word != "if"
            and clause.verb != "enter"
            and (clause.verb == "resolve" or Prep("in", Place(Zone.STACK)) in clause.adjuncts)
        ):
            raise Unclear
        if clause.verb == "resolve" and clause.subject is not None and not clause.objects:
            _around_resolving(
                story, linked.word, clause.subject, acting=frame.verb in ("cast", "activate", "use", "target")
            )
        elif clause.verb == "be" and any(
            getattr(getattr(a, "phrase", None), "zone", None) is Zone.STACK for a in clause.adjuncts
        ):
            story.response = response_to(story, clause.subject or Pronoun("it"))
        elif clause.verb == "put" and clause.passive and Prep("to", Place(Zone.STACK)) in clause.adjuncts:
            continue
        elif (
            clause.verb == "enter"
            and linked.word in ("as", "when")
            and story.latest
            and (clause.subject in (Pronoun("it"), None) or referents.names(story, clause.subject, story.latest))
        ):
            story.resolving = linked.word == "as"
        else:
            tell(story, clause)
    story.trying = trying
    return True


def _looked_ahead_to(frame: Frame, linked: Linked) -> Thing | None:
    """ "Does X die if I cast Y on it?": the pronoun is for something in the main clause."""
    if frame.verb in ("cast", "play") and not any(getattr(each, "verb", "") == "discard" for each in linked.clauses):
        return None
    own = (frame.subject, *frame.objects, *(each.phrase for each in frame.adjuncts if isinstance(each, Prep)))
    things = (
        each
        for each in phrases_in(own)
        if isinstance(each, Thing) and (each.card is not None or each.owner or each.size)
    )
    main, inside = next(things, None), list(phrases_in(linked))
    if main is None or not frame.clause.asked or linked is not frame.clause.adjuncts[-1]:
        return None
    named_inside = any(isinstance(each, Thing) and each.card is not None and each.card == main.card for each in inside)
    return main if Pronoun("it") in inside and not named_inside else None


def _around_resolving(story: Story, word: str, what: Phrase, *, acting: bool) -> None:
    if word == "before":
        story.response = response_to(story, what)
        return
    story.response, story.resolving = None, word == "as"
    if word == "after" and acting and len(story.stack) > 1 and what != Pronoun("everything"):
        _let_top_resolve(story)
    if any(
        item.role == "attacker" and item.says("deals combat damage") and not item.says("attacks")
        for item in story.items
    ) and isinstance(what, AbilityOf):
        story.step = max(story.step, Step.COMBAT_DAMAGE, key=STEPS.index)
    source = what.source if isinstance(what, AbilityOf) else what
    if isinstance(source, Thing) and source.card is not None:
        item = referents.one(story, source, Role(prominence=0))
        if isinstance(what, AbilityOf):
            await_trigger(story, item, what)
        elif not item.used and item.zone is not Zone.BATTLEFIELD:
            raise Unclear(f"the question doesn't say who casts {item.name}")
    story.settled = True


def _let_top_resolve(story: Story) -> None:
    """ "After that resolves" may mean the last response alone, or everything."""
    if not story.unknown("how much has resolved", {"everything has resolved": False, "only the last thing has": True}):
        return
    (_, last), story.response = story.stack.pop(), story.stack[-1][0]
    at = [actor.name for actor in story.actors].index(last)
    for actor in story.actors[at:] + story.actors[:at]:
        story.write("pass", actor)


def speaker_party(story: Story, phrase: Phrase | None) -> Party:
    return referents.party_of(story, [*referents.players(story, phrase)])


def _give_occasion(story: Story, item: Item) -> None:
    """With nothing else going on, a card's only trigger is asked about on the occasion that it names."""
    triggers = re.findall(r"\bwhen(?:ever)? ([^,]*),", re.sub(r"\(.*?\)", "", item.text))
    occasion = (
        re.fullmatch(r"this \w+ (?:or another \w+ )?(enters|dies|attacks)", triggers[0]) if len(triggers) == 1 else None
    )
    if occasion is None or item.placement is None or (occasion[1] == "enters" and item.stated):
        return
    outer, story.trying, story.response = (story.trying, story.response), None, None
    story.assume(f"{item.name} {occasion[1]}")
    if occasion[1] == "enters":
        item.zone = item.placement.zone = Zone.HAND
        tell(story, Clause("play", subject=Person(item.holder.word), objects=(Pronoun(item.label),)), inner=True)
    else:
        tell_of(story, item, "die" if occasion[1] == "dies" else "attack")
    story.trying, story.response = outer
