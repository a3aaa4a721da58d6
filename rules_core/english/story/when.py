"""When a clause happens: at which step, and in response to what."""

import re
from dataclasses import replace

from rules_core.english.reading import chronology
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
    as_thing,
    is_located,
    phrases_in,
)
from rules_core.english.story import activating, casting, clock, features, referents, roles, telling, windows
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import STATES
from rules_core.model.terms import STEPS, Step, Zone

_TIME_FLAGS = ("this turn", "last turn", "in response", "then", "now", "before damage", "at instant speed")
_RESPONSES = ("cast", "activate", "use", "sacrifice", "regenerate", "blink", "bounce")
_STEP_TRIGGERS = {"upkeep": Step.UPKEEP, "draw step": Step.DRAW, "combat on": Step.BEGIN_COMBAT, "end step": Step.END}


def foreshadow(story: Story, phrase: Phrase | None, zone: Zone = Zone.BATTLEFIELD) -> None:
    """Bring in a subject that a clause told before its own refers to."""
    if referents.is_person(phrase, story) and phrase != Person("who"):
        story.speaker = referents.players(story, phrase)[0]
    elif isinstance(phrase, Thing) and phrase.determiner not in ("how many", "the"):
        story.focus.append({})
        referents.things(story, phrase, Role(zone=zone, prominence=3))


def set_time(story: Story, frame: Frame) -> None:
    fronted_clause = any(
        isinstance(each, Linked) and each.fronted and each.clauses[0].subject for each in frame.adjuncts
    )
    if isinstance(frame.subject, Person) and frame.subject.of is None and not fronted_clause:
        foreshadow(story, frame.subject)
    for adjunct in list(frame.adjuncts):
        match adjunct:
            case Moment():
                _moment(story, frame, adjunct)
            case Flag("meanwhile"):
                story.resolving = True
            case Flag("for the turn"):
                if frame.verb == "draw":
                    _moment(story, frame, Moment(Step.DRAW))
            case Flag("first") if not frame.clause.asked:
                _sooner(story)
            case Flag("for good") if frame.clause.asked and not frame.clause.mood:
                story.stop = (story.turn + len(story.actors), Step.MAIN1)
            case Flag("worn off") if story.mentions("until end of turn") and not story.mentions("until your next"):
                clock.next_turn(story)
                story.step = Step.UPKEEP
                story.stop, story.timed = (story.turn, story.step), True
            case Linked("in response to", (cause,)):
                story.response = _response_to_doing(story, frame, cause)
            case Flag(word) if word in _TIME_FLAGS:
                _adverb(story, frame, word)
            case Prep("with", phrase) if is_located(phrase):
                _name_speaker(story, frame)
                telling.tell(story, Clause("exist", objects=(phrase,)), inner=True)
            case Prep("in response to", phrase):
                story.response = response_to(story, phrase)
            case Linked("the turn", (clause,)) if clause.verb in ("cast", "play", "enter"):
                _arrived_this_turn(story, frame)
            case Linked("if" | "when" | "after" | "as" | "while" | "before" | "ahead of" | "right after"):
                if not _relative_to(story, frame, adjunct):
                    continue
            case _:
                continue
        frame.adjuncts.remove(adjunct)
    _perhaps_in_response(story, frame)


def return_to_the_present(story: Story, frame: Frame) -> None:
    """After what was done "last turn", it is the next turn of whoever acts now, or else the asker's."""
    is_state = frame.verb in STATES and not frame.clause.asked
    if story.resume is None or Flag("last turn") in frame.clause.adjuncts or is_state:
        return
    whose: Actor | None = story.actors[0] if story.text.first_person else story.resume
    if frame.verb == "block":
        whose = None
    elif isinstance(frame.subject, Person) and frame.subject.word != "who":
        whose = referents.players(story, frame.subject)[0]
    clock.next_turn(story, whose)
    story.resume, story.stop = None, (story.turn, story.step)


def _arrived_this_turn(story: Story, frame: Frame) -> None:
    """ "Can it attack the turn that I cast it?" """
    if story.latest is None or not roles.permanent(story.latest):
        phrases = [frame.subject, *frame.objects, *(each.phrase for each in frame.adjuncts if isinstance(each, Prep))]
        things = (part for part in phrases_in(tuple(phrases)) if isinstance(part, Thing) and part.headed)
        if (thing := next(things, None)) is None:
            raise Unclear
        _name_speaker(story, frame)
        item = referents.one(story, thing, Role(story.speaker, prominence=3))
        item.zone = features.starting(item).zone = Zone.HAND
        trying, story.trying = story.trying, None
        telling.tell(story, Clause("play", "past", Person(item.holder.word), (Pronoun(item.label),)), inner=True)
        story.actions[-1].free, story.trying = True, trying
    story.timed = True


def _moment(story: Story, frame: Frame, moment: Moment) -> None:
    whose = None
    if moment.whose is not None:
        if isinstance(moment.whose, Pronoun):
            _name_speaker(story, frame)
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
            frame.adjuncts += [Flag("before it resolves")] * (frame.verb == "respond")
    elif word == "last turn":
        _name_speaker(story, frame)
        if story.actions and story.resume is None:
            raise Unclear("tell me what happened in the order in which it happened")
        story.earlier, story.resume = True, story.speaker
        story.first = story.first or story.speaker
    elif word == "at instant speed":
        _name_speaker(story, frame)
        clock.reach(story, None, story.opponent(story.speaker))
        story.timed = True
    elif word == "this turn" and chronology.is_flashback(frame.clause) and not all(e.free for e in story.actions):
        raise Unclear("tell me what happened in the order in which it happened")
    elif word == "this turn" and frame.clause.asked and _has_looked_ahead(story):
        raise Unclear("I can't tell which turn that is")
    else:
        story.earlier |= word == "this turn" and not frame.clause.asked
        story.timed = frame.clause.asked


def _has_looked_ahead(story: Story) -> bool:
    parts = (part for each in story.text.sentences for part in phrases_in(each.readings[0]))
    return story.turn > 1 and Moment(None, next=True) in parts


def _sooner(story: Story) -> None:
    """What is done "first" comes before anything that has been told resolves."""
    if story.actions and (story.top is None or story.settled):
        raise Unclear("tell me what happened in the order in which it happened")
    story.response = story.top


def _response_to_doing(story: Story, frame: Frame, cause: Clause) -> Response | None:
    """ "In response to their casting it"."""
    if Pronoun("it") in phrases_in(cause) and not story.items:
        _foreshadow_main(story, frame, Linked("in response to", (cause,)))
    trying, story.trying = story.trying, None
    if not _is_retold(story, cause):
        telling.tell(story, cause)
    story.trying = trying
    if story.top is None and not any(item.role for item in story.items):
        raise Unclear("I can't tell what that is in response to")
    _name_speaker(story, frame)
    return story.top


def response_to(story: Story, phrase: Phrase) -> Response:
    if isinstance(phrase, Pronoun) and story.top is not None:
        return story.top
    if isinstance(phrase, AbilityOf):
        if phrase.source is None:
            if not story.actions and len(story.items) == 1:
                await_trigger(story, story.items[0])
            return Response("*", ability=True)
        source = referents.one(story, phrase.source, Role(prominence=0))
        if source.activated and not source.used and not source.says(r"\bwhen|at the beginning") and not story.actions:
            trying, story.trying = story.trying, None
            activating.activate(story, source.holder, source, Frame(Clause("activate")), phrase.which)
            story.trying = trying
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
    if linked.word == "ahead of" or (linked.word == "before" and first.verb != "resolve" and not frame.clause.asked):
        _name_speaker(story, frame)
        windows.before(story, linked)
        return True
    if (linked.word == "before" and first.verb != "resolve") or (frame.verb, first.verb) == ("respond", "pay"):
        return False
    clauses = linked.clauses
    if first.subject is None and first.form == "ing":
        clauses = (replace(first, subject=frame.subject if referents.may_be_person(frame.subject, story) else None),)
    if not _foreshadow_main(story, frame, linked) and first.subject == Pronoun("they"):
        _name_speaker(story, frame)
    before = next((each for each in reversed(story.focus) if each), {})
    trying, story.trying = story.trying, None
    for clause in clauses:
        _subordinate(
            story,
            linked.word.removeprefix("right "),
            clause,
            acting=frame.verb in ("cast", "activate", "use", "target"),
        )
    story.trying = trying
    return_to_the_present(story, frame)
    if linked.word == "right after":
        _check_priority(story, frame)
    if linked.word in ("when", "as") and _answers(story, frame, clauses[-1]):
        story.response = story.top
    if not linked.fronted and Pronoun("it") in phrases_in((frame.subject, *frame.objects)):
        story.focus.append(dict(before))  # The main clause's "it" was said before any of this.
    return True


def _check_priority(story: Story, frame: Frame) -> None:
    """The active player acts first, so "as soon as" may be asking whether the other gets the chance at all."""
    others = isinstance(frame.subject, Person) and clock.active(story) not in referents.players(story, frame.subject)
    if story.trying is not None and others:
        raise Unclear("ask whether that can be responded to")


def _answers(story: Story, frame: Frame, cause: Clause) -> bool:
    """What one player does "when" another casts something is done in response."""
    if cause.verb not in ("cast", "activate") or frame.verb not in _RESPONSES or story.latest is None or frame.passive:
        return False
    if not isinstance(frame.subject, Person) or (frame.clause.asked and story.trying is None):
        return False
    return story.latest.holder not in referents.players(story, frame.subject)


def _foreshadow_main(story: Story, frame: Frame, linked: Linked) -> bool:
    if main := _looked_ahead_to(frame, linked, opens=not story.items):
        being_cast = main in frame.objects and frame.verb in ("cast", "play")
        foreshadow(story, main, Zone.HAND if being_cast else Zone.BATTLEFIELD)
    return main is not None


def _subordinate(story: Story, word: str, clause: Clause, *, acting: bool) -> None:
    places = [each.phrase for each in clause.adjuncts if isinstance(each, Prep)]
    resolves = clause.verb == "resolve" and not clause.objects
    on_stack = clause.verb in ("be", "put") and Place(Zone.STACK) in places
    if on_stack and clause.verb == "be" and (aim := Frame(clause).linked("by")) and aim.clauses[0].verb == "target":
        _cast_by_whoever(story, clause.subject, aim)
        story.response = story.top
        return
    if (resolves or on_stack) and len(clause.adjuncts) > on_stack:
        raise Unclear
    if resolves:
        _around_resolving(story, word, clause.subject or Pronoun("everything"), acting=acting)
    elif on_stack:
        story.response = response_to(story, clause.subject or Pronoun("it")) if clause.verb == "be" else None
    elif word == "if" or not _is_retold(story, clause):
        telling.tell(story, clause)
    elif clause.verb == "enter":
        story.resolving = word == "as"


def _cast_by_whoever(story: Story, spell: Phrase | None, *aim: Linked) -> None:
    """A spell is on the stack, or resolves, and the question may not say whose it is."""
    if not isinstance(spell, Thing) or referents.is_known(story, spell):
        raise Unclear
    players = {f"it is cast by {each.name}": each for each in story.actors}
    caster = referents.player(story, spell.owner) if spell.owner else story.unknown("who cast that spell", players)
    telling.tell(story, Clause("cast", subject=Person(caster.word), objects=(spell,), adjuncts=aim))


def _is_retold(story: Story, clause: Clause) -> bool:
    """ "…when it enters" and "…when they cast it" may only point back at the last thing done."""
    what = clause.objects[0] if clause.objects and clause.verb != "enter" else clause.subject
    returning = clause.verb == "enter" and story.latest is not None and story.latest.says("(to|onto) the battlefield")
    if (
        returning
        and not _is_another(what or Thing())
        and referents.is_known(story, as_thing(what))
        and not clause.adjuncts
    ):
        return True
    if story.latest is None or what is None or clause.verb not in ("enter", "cast", "play"):
        return False
    same = what == Pronoun("it") or (referents.names(story, what, story.latest) and not _is_another(what))
    return same and (clause.verb == "enter" or not clause.adjuncts)


def _is_another(phrase: Phrase) -> bool:
    return isinstance(phrase, Thing) and phrase.determiner in ("a", "another")


def _name_speaker(story: Story, frame: Frame) -> None:
    if referents.is_person(frame.subject, story):
        foreshadow(story, frame.subject)


def _looked_ahead_to(frame: Frame, linked: Linked, *, opens: bool) -> Thing | None:
    """ "Does X die if I cast Y on it?": the pronoun is for something in the main clause."""
    casts = frame.verb in ("cast", "play") and not any(each.verb == "discard" for each in linked.clauses)
    others = (each.phrase for each in frame.adjuncts if isinstance(each, Prep))
    own = tuple(others) if casts else (frame.subject, *frame.objects, *others)
    first, inside = linked.clauses[0], list(phrases_in(linked))
    things = [each for each in phrases_in(own) if as_thing(each).headed]
    if Place(Zone.STACK) in inside and frame.verb == "use":
        things = [each for each in phrases_in(tuple(frame.adjuncts)) if as_thing(each).headed and each not in inside]
    main = next((as_thing(each) for each in things if as_thing(each).noun != "card"), None)
    if (
        main is None
        or not (frame.clause.asked or opens or first.subject is None)
        or linked.fronted
        or frame.subject == Pronoun("it")
    ):
        return None
    named_inside = any(isinstance(each, Thing) and each.card is not None and each.card == main.card for each in inside)
    is_card = first.verb in ("use", "activate", "cast", "play") and Pronoun("he") in first.objects
    implied = Pronoun("it") in inside or is_card or (first.verb == "block" and not first.objects)
    return main if implied and not named_inside else None


def _around_resolving(story: Story, word: str, what: Phrase, *, acting: bool) -> None:
    if word == "before":
        story.response = response_to(story, what)
        return
    story.response, story.resolving = None, word == "as"
    if word == "after" and acting and len(story.stack) > 1 and what != Pronoun("everything"):
        _let_top_resolve(story)
    attackers = (item for item in story.items if item.role == "attacker")
    if isinstance(what, AbilityOf) and any(i.says("deals combat damage") and not i.says("attacks") for i in attackers):
        story.step = max(story.step, Step.COMBAT_DAMAGE, key=STEPS.index)
    source = what.source if isinstance(what, AbilityOf) else what
    if isinstance(source, Thing) and source.card is not None:
        is_spell = re.search("Instant|Sorcery", story.face(source.card).type_line)
        if is_spell and source is what and not story.actions and not referents.is_known(story, source):
            _cast_by_whoever(story, source)
        item = referents.one(story, source, Role(prominence=0))
        if isinstance(what, AbilityOf):
            await_trigger(story, item, what)
        elif not item.used and item.is_spell and source.owner is not None:
            casting.cast_unannounced(story, item)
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
        telling.tell(
            story, Clause("play", subject=Person(item.holder.word), objects=(Pronoun(item.label),)), inner=True
        )
    else:
        telling.tell_of(story, item, "die" if occasion[1] == "dies" else "attack")
    story.trying, story.response = outer


def _perhaps_in_response(story: Story, frame: Frame) -> None:
    """Players often leave "in response" out of "they cast one spell and I cast another"."""
    last, acts = story.latest, frame.verb in _RESPONSES
    untimed = len(frame.adjuncts) == len(frame.clause.adjuncts) and story.response is None and not story.settled
    if not (acts and untimed and story.text.first_person and not frame.clause.asked and last and last.is_spell):
        return
    if referents.is_person(frame.subject, story) and last.holder not in referents.players(story, frame.subject):
        ways = {f"it is after {last.name} resolves": None, f"it is in response to {last.name}": story.top}
        story.response = story.unknown(f"whether that is in response to {last.name}", ways)
