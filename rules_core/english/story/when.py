"""When a clause happens: at which step, and in response to what."""

import re

from rules_core.english.reading import chronology
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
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
    is_pronoun,
    is_quantity,
    phrases_in,
    word_of,
)
from rules_core.english.story import (
    casting,
    clock,
    occasions,
    referents,
    responding,
    stacking,
    subordinates,
    telling,
    workings,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role, anything
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import STATES
from rules_core.model.abilities import Triggered
from rules_core.model.terms import STEPS, Step, Zone

_TIME_FLAGS = ("this turn", "last turn", "in response", "then", "now", "before damage", "at instant speed")
RESPONSES = ("cast", "activate", "use", "sacrifice", "regenerate", "blink", "bounce")
_REPLIES = (*RESPONSES, "exile", "animate", "crew", "cycle")
_STRENGTHENS = r"\b(gains?|gets?) (?!\w+ life|life)"
_DEATHS = ("die", "destroy", "kill", "sacrifice")
_ORDERING = ("after", "before", "ahead of", "then", "in response", "in response to", "while", "when")
_ENDS_WITH_PRIORITY = (Step.DECLARE_ATTACKERS, Step.DECLARE_BLOCKERS, Step.FIRST_STRIKE_DAMAGE, Step.COMBAT_DAMAGE)
_NEXT_STEP = {Step.UNTAP: Step.UPKEEP, Step.DRAW: Step.MAIN1, Step.END_COMBAT: Step.MAIN2}
_STEP_TRIGGERS = {"upkeep": Step.UPKEEP, "draw step": Step.DRAW, "combat on": Step.BEGIN_COMBAT, "end step": Step.END}


def foreshadow(story: Story, phrase: Phrase | None, zone: Zone = Zone.BATTLEFIELD) -> None:
    """Bring in a subject that a clause told before its own refers to."""
    if referents.is_person(phrase, story) and phrase != Person("who"):
        story.speaker = referents.players(story, phrase)[0]
    elif isinstance(phrase, Thing) and phrase.determiner not in ("how many", "the"):
        story.focus.append({})
        known = len(story.items)
        referents.things(story, phrase, Role(zone=zone, prominence=3))
        for item in story.items[known:]:
            item.adrift = item.zone is Zone.BATTLEFIELD and not (item.stated or item.posed or item.states)


def set_time(story: Story, frame: Frame) -> None:
    fronted_clause = any(
        isinstance(each, Linked) and each.fronted and each.clauses[0].subject for each in frame.adjuncts
    )
    if isinstance(frame.subject, Person) and frame.subject.of is None and not fronted_clause:
        foreshadow(story, frame.subject)
    stated_turn = None
    for adjunct in _in_order_of_time(story, frame):
        match adjunct:
            case Moment():
                _moment(story, frame, adjunct)
                stated_turn = story.turn
            case Flag("flashed"):
                story.timed = story.first is not None or bool(story.actions)
                story.first = clock.first_player(story) if story.timed else None
            case Flag("again") if not frame.clause.asked:
                if _is_told_before(story, frame.verb):
                    continue
            case Flag("that turn"):
                if not story.actions and not any(isinstance(each, Linked) for each in frame.adjuncts):
                    raise Unclear("say what else happened that turn")
                _adverb(story, frame, "now")
            case Flag("beforehand"):
                if not all(entry.free for entry in story.actions) and not frame.clause.asked:
                    raise Unclear("tell me what happened in the order in which it happened")
            case Flag("within the turn") if frame.clause.asked and not frame.clause.mood:
                story.stop = (story.turn, Step.END)
            case Flag("within the turn"):
                _adverb(story, frame, "now")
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
                story.response = subordinates.response_to_doing(story, frame, cause)
            case Flag(word) if word in _TIME_FLAGS:
                _adverb(story, frame, word)
            case Prep("with", phrase) if is_located(phrase):
                _having(story, frame, adjunct)
            case Prep("in response to", phrase):
                story.response = responding.in_response_to(story, frame, phrase)
            case Linked("given", (clause,)):
                subordinates.given(story, clause)
            case Linked("the turn" | "the turn after" as words, (clause,)):
                subordinates.the_turn_that(story, frame, clause, after=words.endswith("after"))
            case Linked("if" | "when" | "after" | "as" | "while" | "before" | "ahead of" | "right after"):
                if not subordinates.take_in(story, frame, adjunct):
                    continue
            case _:
                continue
        frame.adjuncts.remove(adjunct)
    if stated_turn not in (None, story.turn):
        raise Unclear("tell me what happens in the order in which it happens")
    _take_cause_of_death(story, frame)
    _perhaps_in_response(story, frame)


def _in_order_of_time(story: Story, frame: Frame) -> list[Adjunct]:
    """In "can it attack next turn if I cast it?", the casting comes first."""
    moments = (each for each in frame.adjuncts if isinstance(each, Moment))
    later = any(each.next or each.step in (Step.END, Step.CLEANUP) or story.text.says_still for each in moments)

    def is_earlier(adjunct: Adjunct) -> bool:
        if not isinstance(adjunct, Linked) or adjunct.word != "if":
            return word_of(adjunct).startswith("the turn")
        deeds = all(each.verb not in STATES and Flag("then") not in each.adjuncts for each in adjunct.clauses)
        return later and deeds and frame.clause.asked

    return sorted(frame.adjuncts, key=lambda each: not is_earlier(each))


def _take_cause_of_death(story: Story, frame: Frame) -> None:
    """ "To combat damage" adds nothing where nothing else could do it. Otherwise it is left for the verb."""
    if frame.adjuncts and not story.mentions(r"destroy|sacrifice|gets? -|-1/-1"):
        frame.flag("by damage")
        if any(item.role for item in story.items) and not story.mentions(r"deals? (\w+ )?(?<!combat )damage|fight"):
            frame.flag("by combat damage")


def keep_to_the_present(story: Story, frame: Frame) -> None:
    """After "it is my upkeep", what is cast or tried is not put off to a time that suits it."""
    if frame.verb == "wait" and any(isinstance(each, Moment) for each in frame.clause.adjuncts):
        story.present = (story.turn, story.step)
    elif story.present == (story.turn, story.step) and (story.trying is not None or frame.verb in RESPONSES):
        story.timed = True


def return_to_the_present(story: Story, frame: Frame) -> None:
    """After what was done "last turn", it is the next turn of whoever acts now, or else the asker's."""
    is_state = frame.verb in STATES and not frame.clause.asked
    if story.resume is None and frame.verb == "attack" and frame.clause.form != "past" and not frame.clause.asked:
        _perhaps_turns_later(story)
    if story.resume is None or Flag("last turn") in frame.clause.adjuncts or is_state:
        return
    whose: Actor | None = story.actors[0] if story.text.first_person else story.resume
    if frame.verb == "block":
        whose = None
    elif owners := [
        each.whose for each in frame.adjuncts if isinstance(each, Moment) and isinstance(each.whose, Person)
    ]:
        whose = referents.players(story, owners[0])[0]
    elif isinstance(frame.subject, Person) and frame.subject.word != "who":
        whose = referents.players(story, frame.subject)[0]
    clock.next_turn(story, whose)
    story.resume, story.stop = None, (story.turn, story.step)


def _perhaps_turns_later(story: Story) -> None:
    """What is told in the past tense was on an earlier turn, if what follows couldn't happen otherwise."""
    past = story.actions and story.turn == 1 and all(entry.free for entry in story.actions)
    if past and not any(each in (Flag("this turn"), Flag("just"), Flag("that turn")) for each in story.phrases):
        ways = {"it is the same turn": False, "it is a later turn": True}
        if story.unknown("how much later that is", ways, when="needed"):
            clock.next_turn(story)


def _having(story: Story, frame: Frame, had: Prep) -> None:
    """In "at my opponent with one card in hand", the hand is theirs."""
    before = [*frame.clause.objects, *frame.clause.adjuncts[: frame.clause.adjuncts.index(had)]][-1:]
    player = next((each for each in phrases_in(tuple(before)) if isinstance(each, Person)), None)
    is_object = before and player is (before[0].phrase if isinstance(before[0], Prep) else before[0])
    places = [each for each in phrases_in(had) if isinstance(each, Place)]
    name_speaker(story, frame)
    if is_object and all(each.zone is not Zone.BATTLEFIELD and each.owner is None for each in places):
        speaker = story.speaker
        telling.tell(story, Clause("have", subject=player, objects=(had.phrase,)), inner=True)
        story.speaker = speaker
    else:
        telling.tell(story, Clause("exist", objects=(had.phrase,)), inner=True)


def _is_told_before(story: Story, verb: str) -> bool:
    """What happens "again" happened before. That has to be played too, unless what it left behind is given."""
    parts = (part for each in story.text.sentences for part in phrases_in(each.readings[0]))
    told = [each.verb for each in parts if isinstance(each, Clause) and not each.asked]
    events = [each for each in told if each in _DEATHS] if verb in _DEATHS else [e for e in told if e not in STATES]
    if verb == "cast" and Place(Zone.COMMAND) in story.phrases and told.count("cast") < 2:
        raise Unclear("say how many times it has been cast from the command zone before")
    marked = any(item.states or (item.placement and item.placement.counters) for item in story.items)
    if len(events) < 2 and not marked:
        raise Unclear("say what happened the first time")
    return len(events) > 1


def _moment(story: Story, frame: Frame, moment: Moment) -> None:
    whose = None
    if moment.whose is not None:
        if isinstance(moment.whose, Pronoun):
            name_speaker(story, frame)
        whose = referents.player(story, moment.whose)
        if frame.subject == Pronoun("they") and not frame.clause.asked and not story.text.first_person:
            story.speaker = whose
    if moment == Moment(None, next=True) and story.trying is not None and isinstance(frame.subject, Person):
        ways = {"it is the very next turn": None, "it is their own next turn": referents.player(story, frame.subject)}
        whose = story.unknown("which turn is meant", ways, when="negative") if frame.verb != "block" else None
    if moment.extra:
        clock.next_turn(story, extra=True)
        story.stop = (story.turn, Step.CLEANUP) if frame.clause.asked and not frame.clause.mood else None
    else:
        clock.reach(story, _step_meant(story, frame, moment), whose, later=moment.next)
        if moment.over and moment.step is Step.DRAW and not story.actions and story.turn == 1:
            story.start = Step.DRAW  # What happened in it is part of the story.
    story.timed = whose is not None or moment.step is not None or moment.extra
    story.response = None
    if frame.verb in RESPONSES and not frame.clause.asked and story.trying is None and not moment.over:
        _perhaps_ahead_of_trigger(story, frame, moment.step)


def _step_meant(story: Story, frame: Frame, moment: Moment) -> Step | None:
    """What is done after a step is done in the next one. How things stand can be seen as it ends."""
    acts = story.trying is not None or not frame.clause.asked
    if not (moment.over and acts) or moment.step in _ENDS_WITH_PRIORITY:
        return moment.step
    if moment.step not in _NEXT_STEP:
        raise Unclear("say in which step that is")
    return _NEXT_STEP[moment.step]


def _perhaps_ahead_of_trigger(story: Story, frame: Frame, step: Step | None) -> None:
    """What is done "during my upkeep" may be done before an upkeep trigger resolves, or after."""
    words = next((words for words, each in _STEP_TRIGGERS.items() if each is step), None)
    begun = any((entry.turn, entry.step) == (story.turn, step) for entry in story.actions)
    if words is None or begun or any(word_of(each) in _ORDERING for each in frame.clause.adjuncts):
        return
    if story.mentions(rf"at the beginning of [\w' ]*{words}"):
        ways = {"it is after the trigger resolves": None, "it is in response to it": Response("*", ability=True)}
        story.response = story.unknown(f"whether that is in response to the {step} step's trigger", ways)


def _adverb(story: Story, frame: Frame, word: str) -> None:
    if word in ("this turn", "last turn") and frame.verb in ("cast", "play", "animate") and not frame.clause.asked:
        frame.flag("only")  # No longer ago than that.
    if word == "in response":
        if story.top is None and not any(item.role for item in story.items):
            story.top = responding.to_what_is_aimed(story, frame)
        story.response = story.top
    elif word == "then":
        story.response = story.response and story.top
        if story.response is not None and not frame.clause.asked:
            ways = {"that is a further response": story.response, "that is after everything has resolved": None}
            story.response = story.unknown("whether that is a response too", ways, when="needed")
    elif word == "before damage":
        if any(item.role for item in story.items):
            story.step = max(story.step, Step.DECLARE_BLOCKERS, key=STEPS.index)
        else:
            story.response = story.top
            frame.adjuncts += [Flag("before it resolves")] * (frame.verb == "respond")
    elif word == "last turn":
        if frame.clause.asked:
            raise Unclear
        name_speaker(story, frame)
        if story.actions and story.resume is None:
            raise Unclear("tell me what happened in the order in which it happened")
        story.earlier, story.resume = True, story.speaker
        story.first = story.first or story.speaker
    elif word == "at instant speed":
        name_speaker(story, frame)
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


def response_to(story: Story, phrase: Phrase) -> Response:
    if isinstance(phrase, Pronoun) and story.top is not None:
        return story.top
    if isinstance(phrase, AbilityOf):
        if phrase.source is None:
            if not story.actions and len(story.items) == 1:
                await_trigger(story, story.items[0])
            return Response("*", ability=True)
        vague = "triggered" in phrase.which and is_pronoun(phrase.source) and any(map(_has_a_trigger, story.items))
        source = referents.one(story, phrase.source, Role(prominence=0, fits=_has_a_trigger if vague else anything))
        if source.activated and not source.used and not story.actions and "triggered" not in phrase.which:
            return stacking.ability_of(story, source, phrase.which)
        await_trigger(story, source, phrase)
        return Response(source.label, ability=True)
    item = referents.one(story, phrase, Role(story.opponent(story.speaker), zone=Zone.HAND, prominence=2))
    if not item.used:
        casting.cast_unannounced(story, item)
    return Response(item.label, ability=item.placement is not None and item.placement.zone is Zone.BATTLEFIELD)


def _has_a_trigger(item: Item) -> bool:
    return any(isinstance(each, Triggered) for each in workings.abilities(item))


def await_trigger(story: Story, source: Item, ability: AbilityOf | None = None) -> None:
    """A trigger that is spoken of with nothing to set it off is one that waits for a step."""
    which = ability.which if ability else ()
    if story.stop is not None or (story.actions and "upkeep" not in which):
        return
    steps = [step for words, step in _STEP_TRIGGERS.items() if source.says(rf"at the beginning of [\w' ]*{words}")]
    if "upkeep" in which or len(steps) == 1:
        clock.reach(story, steps[0] if steps else Step.UPKEEP, source.holder)
    else:
        _give_occasion(story, source, which, answered=ability is not None)


def name_speaker(story: Story, frame: Frame) -> None:
    if referents.is_person(frame.subject, story):
        foreshadow(story, frame.subject)


def _give_occasion(story: Story, item: Item, which: tuple[str, ...], *, answered: bool) -> None:
    """With nothing else going on, a card's only trigger is asked about on the occasion that it names."""
    triggers = re.findall(r"\bwhen(?:ever)? ([^,]*),", re.sub(r"\(.*?\)", "", item.text))
    occasion = (
        re.fullmatch(r"this \w+ (?:or another \w+ )?(enters|dies|attacks)", triggers[0]) if len(triggers) == 1 else None
    )
    if item.placement is None or (occasion and occasion[1] == "enters" and item.stated):
        return
    if occasion is None:
        if answered and not story.actions:
            occasions.set_off(story, item, which)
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
    last = story.latest
    times = (
        each for each in frame.clause.adjuncts if each not in frame.adjuncts and word_of(each) not in ("if", "flashed")
    )
    times = (each for each in times if each != Flag("flashed") and word_of(each) != "with")
    untimed = not any(times) and story.response is None and not story.settled
    if not (untimed and story.text.first_person and not frame.clause.asked and last):
        return
    by_another = referents.is_person(frame.subject, story) and last.holder not in referents.players(
        story, frame.subject
    )
    what = as_thing(frame.objects[-1] if frame.objects else None)
    flashed_in = Flag("flashed") in frame.clause.adjuncts or (
        frame.verb == "cast" and what.card is not None and story.face(what.card).oracle_text.startswith("Flash\n")
    )
    strengthened = frame.verb in ("give", "gain", "get") and _is_a_boon(frame.objects[-1:])
    aims_a_trigger = last.says(r"\bwhen[^.]*target") and not last.says(_STRENGTHENS)
    if strengthened and aims_a_trigger:
        raise Unclear(f"say whether that is in response to {last.name}'s trigger")
    if by_another:
        activated = story.activation is not None and story.activation[0] is last
        is_answerable = last.is_spell or (last.says(r": [^\n]*target") if activated else last.is_a("Aura"))
        replies = flashed_in or strengthened or (is_answerable and frame.verb in _REPLIES)
        replies |= _takes_the_target_away(story, frame, last)
    else:
        replies = strengthened and last.is_spell and not last.says(_STRENGTHENS)
        replies |= (frame.passive or frame.verb == "leave") and _takes_the_target_away(story, frame, last)
    if by_another and last.is_spell and Flag("flashed") in frame.clause.adjuncts:
        story.response = story.top
    elif replies and story.top:
        ways = {f"it is after {last.name} resolves": None, f"it is in response to {last.name}": story.top}
        story.response = story.unknown(f"whether that is in response to {last.name}", ways)


def _takes_the_target_away(story: Story, frame: Frame, spell: Item) -> bool:
    """It is a removal that the spell just aimed at something couldn't itself have done."""
    aimed = bool(story.actions) and story.actions[-1].card == spell.name and bool(story.actions[-1].targets)
    verb, aimed = frame.verb, aimed and not any(referents.names(story, each, spell) for each in frame.objects)
    own = any(workings.does(each, verb) for each in workings.abilities(spell))
    if verb == "leave":
        return aimed and not spell.says(r"destroy|exile|return")
    return aimed and not own and verb in ("sacrifice", "bounce", "blink", "kill", "destroy", "exile")


def _is_a_boon(objects: list[Phrase]) -> bool:
    return any(
        is_quantity(each, "boost") or (as_thing(each).keywords and not as_thing(each).headed) for each in objects
    )
