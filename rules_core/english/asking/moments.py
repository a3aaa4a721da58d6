"""The moment at which something is tried, and whether anybody can act then."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Clause,
    Flag,
    Linked,
    Moment,
    Person,
    Place,
    Pronoun,
    Thing,
    as_thing,
    phrases_in,
    substituted,
    word_of,
)
from rules_core.english.story import (
    clock,
    combat,
    features,
    paying,
    referents,
    roles,
    workings,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import says
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Story
from rules_core.errors import Unsupported
from rules_core.model.abilities import Triggered
from rules_core.model.casting import PlayNow
from rules_core.model.terms import COMBAT_STEPS, Step, Zone
from rules_core.scenario.model import Entry
from rules_core.scenario.questions.options import Barred

_UNINTERRUPTED = {
    "resolve": Barred("no player gets priority while a spell or ability is resolving", ("117.2e", "608.2g")),
    "cast": Barred("while a spell is being cast, only mana abilities can be activated", ("601.2g", "605.3a")),
}


def check_turn(story: Story, actor: Actor, tried: Entry) -> None:
    """After something that they do in another player's turn, "can I cast it?" may or may not mean in that turn."""
    last = [entry for entry in story.actions if not entry.tried][-1:]
    moved_on = last and last[0].player == tried.player and last[0].turn < tried.turn and not last[0].free
    if moved_on and tried.do in ("cast", "play") and story.first is not actor:
        raise Unclear("I can't tell whether that is in the same turn")
    if tried.turn > 1 and not last and story.first is not actor and Flag("for the turn") in story.phrases:
        raise Unsupported("say whether that is in the same turn")


def check_set_aside(story: Story, clauses: Sequence[Clause]) -> None:
    """A "plotted" or "foretold" card is set up as from an earlier turn, which "the same turn" may deny."""
    same_turn = any(Flag(word) in clause.adjuncts for clause in clauses for word in ("now", "this turn"))
    for item in story.items if same_turn else ():
        if item.states & {"plotted", "foretold"}:
            raise Unclear(f"I can't tell on which turn {item.name} was exiled")


def apart_from_its_moment(story: Story, clause: Clause) -> tuple[Clause, Barred | None]:
    """Take out "while a spell is resolving" or "while casting a spell", when nobody has priority."""
    if (plain := _between_paying_and_its_effect(story, clause)) is not None:
        return plain, _UNINTERRUPTED["resolve"]
    for each in clause.adjuncts:
        if (
            not isinstance(each, Linked)
            or each.word not in ("while", "as")
            or each.clauses[0].verb not in _UNINTERRUPTED
        ):
            continue
        about = [as_thing(part) for part in phrases_in(each) if isinstance(part, Thing)]
        if len(about) == 1 and about[0].card is None and about[0].determiner in ("a", "another"):
            if any(workings.all_nodes(item, PlayNow) for item in story.items) or story.mentions("may cast"):
                raise Unclear("I can't try that in the middle of a spell or ability")
            rest = tuple(other for other in clause.adjuncts if other is not each)
            return replace(clause, adjuncts=rest), _UNINTERRUPTED[each.clauses[0].verb]
        if each.clauses[0].verb == "resolve":
            clause = substituted(clause, each, replace(each, word="as"))
    return clause, None


def with_the_turn_first(story: Story, clauses: Sequence[Clause]) -> Sequence[Clause]:
    """In "crew it and attack the turn that I cast it", all of it is in that turn, and so comes after the casting."""
    first, *rest = clauses
    for clause in rest:
        if {"in response to", "after"} <= set(map(word_of, clause.adjuncts)):
            raise Unsupported("I can't tell when the second of those is tried")
        if any(_is_history(each) for each in phrases_in(clause)):
            raise Unsupported("say what has happened first, and then ask")
    if says(story, "(attacked|blocked) earlier") and not story.actions:
        raise Unsupported("say whether the combat is over")
    turns = tuple(each for clause in rest[-1:] for each in clause.adjuncts if _says_which_turn(each))
    if not turns or first.verb in ("cast", "play"):
        turns = _time_of_all(story, first, rest[-1]) if rest else ()
    if not turns:
        return clauses
    last = replace(rest[-1], adjuncts=tuple(each for each in rest[-1].adjuncts if each not in turns))
    return [replace(first, adjuncts=(*first.adjuncts, *turns)), *rest[:-1], last]


def _time_of_all(story: Story, first: Clause, last: Clause) -> tuple[Adjunct, ...]:
    """ "Do this and that on their turn" may say when both are done, or only the second."""
    times = tuple(filter(_is_out_of_turn, last.adjuncts))
    has_its_own = any(isinstance(each, Moment) or _is_out_of_turn(each) for each in first.adjuncts)
    if not times or has_its_own or last.verb == "block" or Flag("then") in last.adjuncts:
        return ()
    ways: dict[str, tuple[Adjunct, ...]] = {"only the last is done then": (), "all of it is done then": times}
    return story.unknown("how much of that is done at that time", ways)


def _is_out_of_turn(adjunct: Adjunct) -> bool:
    if isinstance(adjunct, Moment):
        return adjunct.whose not in (None, Person("you")) and not adjunct.next
    if isinstance(adjunct, Linked) and adjunct.word == "after":
        return adjunct.clauses[0].subject == Person("opponent") and Pronoun("it") not in phrases_in(adjunct)
    on_the_stack = word_of(adjunct) in ("with", "while") and Place(Zone.STACK) in phrases_in(adjunct)
    if (on_the_stack or word_of(adjunct) == "in response to") and not isinstance(adjunct, Flag):
        return not any(isinstance(each, AbilityOf | Pronoun) for each in phrases_in(adjunct))
    return adjunct == Flag("at instant speed")


def _says_which_turn(adjunct: Adjunct) -> bool:
    if not isinstance(adjunct, Linked):
        return False
    event = adjunct.clauses[0]
    dated = any(each in (Flag("this turn"), Flag("last turn"), Flag("just")) for each in event.adjuncts)
    arrives = event.verb in ("cast", "play", "enter") and Pronoun("it") in (event.subject, *event.objects)
    if adjunct.word in ("after", "right after"):
        return arrives
    return adjunct.word.startswith("the turn") or (adjunct.word in ("if", "when") and dated and not adjunct.fronted)


def _is_history(phrase: object) -> bool:
    told = phrase.clauses if isinstance(phrase, Linked) and phrase.word == "that" else ()
    return any(each.verb == "deal" and Flag("this turn") in each.adjuncts for each in told)


def in_its_new_state(clause: Clause, first: Clause) -> Clause:
    """In "tap it and then sacrifice it while it is tapped", the state comes of the first deed."""
    for each in (each for each in clause.adjuncts if isinstance(each, Linked) and each.word == "while"):
        (inner, *more), states = each.clauses, [as_thing(part).states for part in each.clauses[0].objects]
        if inner.subject == Pronoun("it") and (inner.verb == "be" or inner.passive):
            is_tapped = (inner.verb == "tap" or states == [("tapped",)]) and not inner.negated
            if more or not is_tapped or first.verb != "tap":
                raise Unclear("say how things stand first, and then ask")
            return replace(clause, adjuncts=tuple(other for other in clause.adjuncts if other is not each))
    return clause


def in_time(story: Story, clause: Clause) -> Clause:
    """ "Before it dies", where only its own state could kill it, asks whether it is still there."""
    if story.latest is None or not roles.permanent(story.latest) or story.activation or len(story.actions) != 1:
        return clause
    triggers = (a.effect for item in story.items for a in workings.abilities(item) if isinstance(a, Triggered))
    if any(workings.does(effect, verb) for effect in triggers for verb in ("kill", "sacrifice")):
        return clause
    fatal = (each for each in clause.adjuncts if isinstance(each, Linked) and each.word == "before")
    dropped = [each for each in fatal if each.clauses[0].verb == "die" and not each.clauses[0].adjuncts]
    return replace(clause, adjuncts=tuple(each for each in clause.adjuncts if each not in dropped))


def no_priority(story: Story, frame: Frame) -> Barred | None:
    """Why nobody can act at the time that the clause names, if nobody can."""
    if story.step is Step.UNTAP and story.timed:
        story.step = Step.UPKEEP
        return Barred("no player gets priority during the untap step", ("502.4", "117.3a"))
    if story.resolving and frame.verb in ("activate", "use", "tap", "play"):
        return _UNINTERRUPTED["resolve"]
    return None


def await_an_attack(story: Story, clauses: Sequence[Clause]) -> None:
    """ "Can I cast it and block with it?" takes an attack for granted."""
    goals = (
        each.clauses[0]
        for clause in clauses
        for each in clause.adjuncts
        if word_of(each) == "to" and isinstance(each, Linked)
    )
    blocks = any(each.verb == "block" and not each.objects and not each.passive for each in (*clauses, *goals))
    first = clauses[0]
    if blocks and first.verb != "block" and not story.actions and referents.is_person(first.subject, story):
        attacker = referents.stand_in(story, "Creature", story.opponent(referents.player(story, first.subject)), (2, 2))
        attacker.stand_in = False
        if first.verb == "untap" and first.objects and isinstance(first.objects[0], Thing):
            blocker = referents.one(story, first.objects[0], Role(story.opponent(attacker.holder), prominence=0))
            features.starting(blocker).tapped = True
        combat.declare_attack(story, attacker.holder, [attacker])


def settle(story: Story, frame: Frame) -> None:
    """What is done "first" is a response. During an opponent's attack, the question may be of then or of later."""
    a_turn_later = any(word_of(each) == "the turn after" for each in frame.clause.adjuncts)
    if a_turn_later and frame.verb != "block" and clock.active(story) is not story.speaker:
        clock.next_turn(story, story.speaker)  # Players count their own turns.
        story.stop = (story.turn, story.step)
    if story.top is not None and not story.settled and not story.timed and frame.flag("first"):
        story.response = story.top
    if story.step in COMBAT_STEPS and any(item.role for item in story.items):
        story.timed |= any(map(_is_within_the_combat, frame.clause.adjuncts))
    attackers = [item for item in story.items if item.role == "attacker" and item.holder is not story.speaker]
    declaring = story.step in (Step.DECLARE_ATTACKERS, Step.DECLARE_BLOCKERS)
    if attackers and declaring and not story.timed and story.response is None and frame.verb not in ("attack", "block"):
        story.timed = story.unknown("when that is tried", {"it is during the attack": True, "it is later": False})


def _is_within_the_combat(adjunct: Adjunct) -> bool:
    if not isinstance(adjunct, Linked) or adjunct.word not in ("before", "ahead of", "while"):
        return adjunct == Flag("before damage")
    event = adjunct.clauses[0]
    states = {state for each in event.objects for state in as_thing(each).states}
    return event.verb in ("deal", "take", "attack", "block") or bool(states & {"attacking", "blocking", "blocked"})


def _between_paying_and_its_effect(story: Story, clause: Clause) -> Clause | None:
    """The clause without "after I pay… before the damage", where both are in one ability's resolution."""
    after = Frame(clause).take(Linked, lambda each: each.word == "after" and each.clauses[0].verb == "pay")
    before = [each for each in clause.adjuncts if word_of(each) in ("before damage", "before", "ahead of")]
    if after is None or not before or not paying.asks_payment(story):
        return None
    if not story.mentions(r"you may pay [^.]*\. if you do") or story.mentions("when you do") or story.stop:
        raise Unsupported("I can't tell when that payment is made")
    if any(item.role for item in story.items):
        raise Unsupported("I can't tell which damage is meant")
    return replace(clause, adjuncts=tuple(each for each in clause.adjuncts if each not in (after, *before)))


def keep_to_the_combat(story: Story, tried: list[Entry]) -> None:
    """What is aimed at "an attacking creature" can't wait for a main phase."""
    last = next((each for each in reversed(story.actions) if each.do in ("attack", "block")), None)
    for entry in (each for each in tried if last and each.do in ("cast", "activate") and each.step not in COMBAT_STEPS):
        aimed = (as_thing(item.introduced_by) for item in story.items if item.label in (entry.targets or ()))
        if last and entry is story.script[-1] and any({"attacking", "blocking"}.intersection(t.states) for t in aimed):
            entry.turn, entry.step = story.turn, story.step = last.turn, last.step
