"""Clauses that hang on another by "if", "when", "after" or "before", and where they leave the story."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Clauses,
    Flag,
    Linked,
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Thing,
    as_thing,
    phrases_in,
    substituted,
    word_of,
)
from rules_core.english.story import (
    casting,
    clock,
    features,
    forerunners,
    lists,
    referents,
    roles,
    stacking,
    telling,
    when,
    windows,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Response, Story
from rules_core.english.story.verbs import ACTIONS, STATES
from rules_core.model.terms import STEPS, Step, Zone

_OF_CREATURES = frozenset({"attacking", "blocking", "equipped", "summoning sick"})


def take_in(story: Story, frame: Frame, linked: Linked) -> bool:
    """Take in "after…", "when…", "if…" and the like. False if the clause is the verb's own business."""
    first = linked.clauses[0]
    if linked.word == "ahead of" or (linked.word == "before" and first.verb != "resolve" and not frame.clause.asked):
        when.name_speaker(story, frame)
        windows.before(story, linked)
        return True
    if (linked.word == "before" and first.verb != "resolve") or (frame.verb, first.verb) == ("respond", "pay"):
        return False
    if not linked.fronted and Flag("then") in first.adjuncts and not story.actions:
        raise Unclear("tell me what happens in the order in which it happens")
    clauses = forerunners.not_yet_told(story, frame, linked.clauses)
    if not clauses:
        return True
    if first.subject is None and first.form == "ing":
        clauses = (replace(first, subject=frame.subject if referents.may_be_person(frame.subject, story) else None),)
    _cast_ahead(story, frame)
    if spelt_out := _with_the_spell_named(story, frame, linked):
        clauses = spelt_out
    elif not _foreshadow_main(story, frame, linked) and first.subject == Pronoun("they"):
        when.name_speaker(story, frame)
    before = next((each for each in reversed(story.focus) if each), {})
    trying, story.trying = story.trying, None
    for clause in clauses:
        _subordinate(
            story,
            linked.word.removeprefix("right "),
            clause,
            acting=frame.verb in ("cast", "activate", "use", "target") or _is_done_with_a_card(frame),
        )
    story.trying = trying
    when.return_to_the_present(story, frame)
    if linked.word == "after" and clauses[-1].verb in STATES and story.mentions("(?m)^counter target"):
        raise Unclear("say which spell or ability is on the stack")
    is_result = clauses[-1].verb not in (*ACTIONS, *STATES)
    story.settled |= linked.word == "after" and is_result and story.trying is not None
    if linked.word == "right after":
        _check_priority(story, frame)
    if linked.word in ("when", "as") and _answers(story, frame, clauses[-1]):
        story.response = story.top
    # In "if I sacrifice a creature to it, does it…?", both are the same "it".
    same_it = clauses[-1].verb in ("sacrifice", "discard") and Pronoun("it") in phrases_in(clauses[-1].adjuncts)
    completing = (each for each in frame.adjuncts if word_of(each) == "to")
    if (same_it or not linked.fronted) and Pronoun("it") in phrases_in((frame.subject, *frame.objects, *completing)):
        story.focus.append(dict(before))  # The main clause's "it" was said before any of this.
    return True


def _is_done_with_a_card(frame: Frame) -> bool:
    tools = (each.phrase for each in frame.adjuncts if isinstance(each, Prep) and each.word == "with")
    return isinstance(frame.subject, Person) and any(as_thing(each).card is not None for each in tools)


def _cast_ahead(story: Story, frame: Frame) -> None:
    """A spell that waits for things to happen this turn is cast before them, if it is asked what it does then."""
    spell = as_thing(frame.subject)
    if spell.card is None or not frame.clause.asked or story.actions or referents.is_known(story, spell):
        return
    face = story.face(spell.card)
    waits = re.match(r"(Until end of turn, whenever|Whenever [^.,]* this turn)", face.oracle_text)
    named_once = sum(mention.card is story.mentioned[spell.card].card for mention in story.mentioned) == 1
    if waits and named_once and re.search("Instant|Sorcery", face.type_line):
        with stacking.meanwhile(story):
            telling.tell(story, Clause("cast", subject=spell.owner, objects=(spell,)), inner=True)
        story.top = None


def given(story: Story, there: Clause) -> None:
    """ "Does that card let…?" needs it only to be there if all that it does is by static abilities."""
    source = as_thing(there.objects[0])
    if source.card is None:
        raise Unclear
    if referents.is_known(story, source):
        item = referents.one(story, source, Role(prominence=0))
    else:
        players = {f"it is {each.possessive}": each for each in story.actors}
        holder = story.actors[0] if source.owner else story.unknown("whose that card is", players, when="negative")
        item = referents.one(story, source, Role(holder, prominence=0))
    is_loose = (item.is_a("Aura") or item.is_a("Equipment")) and not (item.placement and item.placement.attached_to)
    needs_using = item.is_spell or is_loose or item.says(r"(?m)^[^\n.\"]*: (?!add )|\bwhen|at the beginning|\bas this")
    if needs_using and not item.used:
        raise Unclear(f"say what is done with {item.name}")


def the_turn_that(story: Story, frame: Frame, event: Clause, *, after: bool) -> None:
    """ "Can it attack the turn that I cast it?", "…the turn after they cast that?" """
    if event.negated or event.mood:
        raise Unclear
    what = event.subject if event.verb == "enter" or event.passive else next(iter(event.objects), None)
    own = (frame.subject, *frame.objects, *(each.phrase for each in frame.adjuncts if isinstance(each, Prep)))
    main = next((part for part in phrases_in(own) if isinstance(part, Thing) and part.headed), None)
    same = not isinstance(what, Thing) or (main is not None and what.card == main.card)
    when.name_speaker(story, frame)
    trying, story.trying = story.trying, None
    if event.verb not in ("cast", "play", "enter") or not same:
        if not _is_retold(story, event):
            _foreshadow_main(story, frame, Linked("the turn", (event,)))
            telling.tell(story, event)
    elif story.latest is None or not roles.permanent(story.latest):
        _arrives(story, main, event)
    elif event.adjuncts or (main is not None and not referents.names(story, main, story.latest)):
        raise Unclear
    story.trying = trying
    when.name_speaker(story, frame)
    if after:
        clock.next_turn(story)
        story.stop = (story.turn, story.step)
    story.timed = not after


def _arrives(story: Story, thing: Thing | None, event: Clause) -> None:
    if thing is None or (event.adjuncts and event.verb == "enter"):
        raise Unclear
    player = referents.player(story, event.subject) if isinstance(event.subject, Person) else story.speaker
    item = referents.one(story, thing, Role(player, prominence=3))
    item.zone = features.starting(item).zone = Zone.HAND
    played = Clause("play", "past", Person(item.holder.word), (Pronoun(item.label),), event.adjuncts)
    telling.tell(story, played, inner=True)
    story.actions[-1].free = True


def response_to_doing(story: Story, frame: Frame, cause: Clause) -> Response | None:
    """ "In response to their casting it"."""
    if Pronoun("it") in phrases_in(cause) and not story.items:
        _foreshadow_main(story, frame, Linked("in response to", (cause,)))
    trying, story.trying = story.trying, None
    if not _is_retold(story, cause):
        telling.tell(story, cause)
    story.trying = trying
    if story.top is None and not any(item.role for item in story.items):
        raise Unclear("I can't tell what that is in response to")
    when.name_speaker(story, frame)
    return story.top


def _check_priority(story: Story, frame: Frame) -> None:
    """The active player acts first, so "as soon as" may be asking whether the other gets the chance at all."""
    others = isinstance(frame.subject, Person) and clock.active(story) not in referents.players(story, frame.subject)
    if story.trying is not None and others:
        raise Unclear("ask whether that can be responded to")


def _answers(story: Story, frame: Frame, cause: Clause) -> bool:
    """What one player does "when" another casts something is done in response."""
    if (
        cause.verb not in ("cast", "activate")
        or frame.verb not in when.RESPONSES
        or story.latest is None
        or frame.passive
    ):
        return False
    if not isinstance(frame.subject, Person) or (frame.clause.asked and story.trying is None):
        return False
    return story.latest.holder not in referents.players(story, frame.subject)


def _with_the_spell_named(story: Story, frame: Frame, linked: Linked) -> Clauses:
    """What is "countered" or "used" has to be cast first, so that clause is given the very phrase for it."""
    first, main = linked.clauses[0], _looked_ahead_to(story, frame, linked, opens=not story.items)
    pronoun = first.subject if first.passive else next(iter(first.objects), None)
    if (
        main is None
        or main.card is None
        or pronoun != Pronoun("it")
        or story.actions
        or referents.is_known(story, main)
    ):
        return ()
    suits = first.verb == "counter" or (first.verb == "use" and lists.is_nonpermanent(story, main))
    return substituted(linked.clauses, pronoun, main) if suits and first.subject is not None else ()


def _foreshadow_main(story: Story, frame: Frame, linked: Linked) -> bool:
    if main := _looked_ahead_to(story, frame, linked, opens=not story.items):
        being_cast = main in frame.objects and frame.verb in ("cast", "play")
        when.foreshadow(story, main, Zone.HAND if being_cast else Zone.BATTLEFIELD)
    return main is not None


def _looked_ahead_to(story: Story, frame: Frame, linked: Linked, *, opens: bool) -> Thing | None:
    """ "Does X die if I cast Y on it?": the pronoun is for something in the main clause."""
    casts = frame.verb in ("cast", "play") and not any(each.verb == "discard" for each in linked.clauses)
    others = (each.phrase for each in frame.adjuncts if isinstance(each, Prep))
    own = tuple(others) if casts else (frame.subject, *frame.objects, *others)
    first, inside = linked.clauses[0], list(phrases_in(linked))
    things = [each for each in phrases_in(own) if as_thing(each).headed]
    if Place(Zone.STACK) in inside and frame.verb == "use":
        things = [each for each in phrases_in(tuple(frame.adjuncts)) if as_thing(each).headed and each not in inside]
    candidates = [thing for thing in map(as_thing, things) if thing.noun != "card"]
    main = next((each for each in candidates if _suits(story, each, first)), next(iter(candidates), None))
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


def _suits(story: Story, thing: Thing, clause: Clause) -> bool:
    """Whether it is the sort of thing that the clause's "it" has to be."""
    face = story.face(thing.card) if thing.card is not None else None
    is_creature = "Creature" in (face.type_line if face else thing.kinds) or thing.size is not None
    animates = face is not None and re.search(r"becomes? an? [^.]*creature|Crew", face.oracle_text) is not None
    said = as_thing(clause.objects[0] if clause.verb == "be" and clause.objects else None)
    if thing.plural:
        return False
    if clause.subject == Pronoun("it") and ("animated" in said.states or (clause.verb == "animate" and clause.passive)):
        return animates
    if clause.subject == Pronoun("it") and (clause.verb == "wear" or not _OF_CREATURES.isdisjoint(said.states)):
        return is_creature or animates
    if clause.subject == Pronoun("it") and said.kinds:
        return face is None or said.kinds[-1] in face.type_line or (said.kinds[-1] == "Creature" and animates)
    return True


def _subordinate(story: Story, word: str, clause: Clause, *, acting: bool) -> None:
    places = [each.phrase for each in clause.adjuncts if isinstance(each, Prep)]
    resolves = clause.verb == "resolve" and not clause.objects
    on_stack = clause.verb in ("be", "put") and Place(Zone.STACK) in places
    if on_stack and clause.verb == "be" and (aim := Frame(clause).linked("by")) and aim.clauses[0].verb == "target":
        _cast_by_whoever(story, clause.subject, aim)
        story.response = story.top
        return
    misread = clause.verb == "resolve" and any(isinstance(each, Person) for each in clause.objects)
    if misread or ((resolves or on_stack) and len(clause.adjuncts) > on_stack):
        raise Unclear
    if resolves:
        _around_resolving(story, word, clause.subject or Pronoun("everything"), acting=acting)
    elif on_stack:
        story.response = when.response_to(story, clause.subject or Pronoun("it")) if clause.verb == "be" else None
    elif word == "if" or not _is_retold(story, clause):
        telling.tell(story, clause)
        if clause.mood == "try" and not any(isinstance(c, Clause) and c.verb == "do so" for c in story.phrases):
            telling.grant_wishes(story)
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


def _around_resolving(story: Story, word: str, what: Phrase, *, acting: bool) -> None:
    if word == "before":
        story.response = when.response_to(story, what)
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
            when.await_trigger(story, item, what)
            if "triggered" in what.which and not story.actions and story.stop is None:
                raise Unclear(f"say what makes {item.name} trigger")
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
