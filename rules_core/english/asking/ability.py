""" "Can…?": the action is put in the script, and the answer is whether some way of choosing gets through it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from rules_core.engine.mana import is_mana_ability
from rules_core.engine.trace import listed
from rules_core.english import doubts
from rules_core.english.asking import horizon, moments, presumptions
from rules_core.english.reading.tree import (
    Clause,
    Flag,
    Linked,
    Moment,
    Person,
    Prep,
    Pronoun,
    Quantity,
    as_thing,
    is_mana,
    is_quantity,
    phrases_in,
    word_of,
)
from rules_core.english.story import (
    activating,
    board,
    enabling,
    ends,
    fodder,
    gaps,
    implied,
    occasions,
    paraphrases,
    parties,
    paying,
    purposes,
    referents,
    retargeting,
    telling,
    workings,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import says
from rules_core.english.story.rewording import become, find_purpose, peek, sole_object
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import ACTIONS, STATES
from rules_core.errors import Unsupported
from rules_core.model.casting import AdjustCost
from rules_core.model.costs import Substitution
from rules_core.model.flow import Unless
from rules_core.model.mana import ManaCost
from rules_core.model.terms import Step, Zone
from rules_core.scenario.decisions import MANA_FROM
from rules_core.scenario.model import Entry
from rules_core.scenario.ordered_script import THIS_TURN
from rules_core.scenario.questions.claims import Every
from rules_core.scenario.questions.options import Barred
from rules_core.scenario.questions.provisos import OnlyIfSo
from rules_core.scenario.questions.verdicts import Try, Whether

_FIND_NOTHING = Clause("find", objects=(Pronoun("nothing"),))
_BY_CHOICE = ("attack", "block", "pay", "use", "cast", "play", "activate", "choose", "tap")
_LURES = "must be blocked|able to block"
_DONE_TO_A_CARD = ("tap", "evoke", "unearth", "animate", "sacrifice", "cycle", "discard", "dash")
_JUST_BEFORE = {"attack": Step.BEGIN_COMBAT, "block": Step.DECLARE_ATTACKERS}


def ask(story: Story, clauses: Sequence[Clause]) -> None:
    if clauses[0].verb == "do so":
        wished = bool(story.wish)
        _wish_for_what_is_supposed(story, clauses[0])
        if not story.wish:
            raise Unclear("I can't tell what it is that they would do")
        wishes, story.wish = story.wish, []
        if Flag("again") in clauses[0].adjuncts:
            telling.tell_all(story, wishes)
            wishes = [_in_the_present(wish) for wish in wishes]
        terms = tuple(each for each in clauses[0].adjuncts if wished and each != Flag("again"))
        wishes[0] = replace(wishes[0], adjuncts=(*wishes[0].adjuncts, *terms))
        clauses = [replace(wish, asked=True) for wish in wishes]
    if says(story, "my own") and (card := as_thing(clauses[0].subject)).card is not None and card.owner is None:
        mine = replace(card, owner=Person("you")) if not referents.is_known(story, card) else card
        clauses = [replace(each, subject=mine) if each.subject == card else each for each in clauses]
    if story.refusal or any(clause.negated or (clause.verb in STATES and clause.verb != "have") for clause in clauses):
        raise Unclear
    if any(Flag("for good") in clause.adjuncts and clause.verb != "keep" for clause in clauses):
        raise Unsupported("say what is done, and ask how things stand on the next turn")
    clauses = moments.with_the_turn_first(story, _about_one_card(fodder.as_one_cost(story, clauses)))
    moments.await_an_attack(story, clauses)
    story.trying, story.wording, start = [], "", len(story.script)
    said, response, timed, earlier = [], None, False, [entry for entry in story.script if entry.tried]
    for clause in clauses:
        enabling.ahead_of_time(story, clause)
        enabling.doubt_idle(story, clause.verb)
        plain = fodder.with_its_cost(
            story, clause if clause is clauses[0] else moments.in_its_new_state(clause, clauses[0])
        )
        plain, barred = moments.apart_from_its_moment(story, moments.in_time(story, plain))
        with telling.scene(story, replace(plain, mood=""), response=response) as frame:
            moments.settle(story, frame)
            timed |= story.settled
            said += _attempt(story, frame, barred, start, last=clause is clauses[-1])
            response, timed = story.response, timed or story.timed
    ends.require(story, clauses[-1])
    gaps.targets_for_casts(story, story.script[start:])
    moments.check_set_aside(story, clauses)
    claims, story.trying = story.trying, None
    tried = [entry for entry in story.script if entry.tried and not any(entry is each for each in earlier)]
    if not all(words for _, words in said) or not (tried or (claims and (story.actions or story.stop))):
        raise Unclear
    moments.keep_to_the_combat(story, tried)
    actor = story.tried = _actor(story, start)
    if not tried and (doer := peek(story, clauses[0].subject)) and doer.role and not clauses[0].passive:
        actor = story.tried = doer.holder
    if tried and not timed:
        moments.check_turn(story, actor, tried[0])
    for entry in tried:
        entry.any_way = not claims and story.last_question and not story.answers
        entry.stated = doubts.stated_lacks(story, entry, timed=timed)
    _doubt_mana(story, actor, tried)
    presumptions.take_from_the_other_side(story)
    presumptions.doubt_the_board(story, tried)
    yes, no = _sentences(story, said)
    if len(tried) == 1 and not claims and _needs_no_playing_out(story, tried[0], clauses[0]):
        entry = tried[0]
        step = _JUST_BEFORE.get(entry.do, entry.step)
        story.script[-1] = replace(entry, do="ask", step=step, ask=Try(entry, yes, no), tried=False, decisions={})
        story.stop = (entry.turn, step) if entry.do in _JUST_BEFORE else None
        story.answers, story.refusal = story.answers + 1, no if not story.answers else ""
    else:
        story.refusal = no
        about = tuple(parties.party(story, [item]) for item in story.focus[-1])
        seeker = "*" if _is_a_soft_counter(story, tried) else actor.name
        whether = Whether(Every(tuple(claims)), yes, no, about, seeker=seeker if claims else "")
        story.ask(whether, now=not claims and story.last_question)


def _about_one_card(clauses: Sequence[Clause]) -> Sequence[Clause]:
    """In "tap X, untap it with Y and tap it again", each "it" is X, and none is what is used along the way."""
    first, *rest = clauses
    card = as_thing(sole_object(Frame(first)))
    aimed = any(word_of(each) in ("on", "at", "by") for each in first.adjuncts)
    if card.card is None or card.plural or aimed or first.verb not in _DONE_TO_A_CARD:
        return clauses
    same = replace(card, determiner="the", states=(), details=(), owner=None)
    run = len([*takewhile(lambda each: each.objects == (Pronoun("it"),), rest)])
    return [first, *(replace(each, objects=(same,)) for each in rest[:run]), *rest[run:]]


def _in_the_present(done: Clause) -> Clause:
    if any(
        isinstance(each, Moment | Flag) and each not in (Flag("already"), Flag("this turn")) for each in done.adjuncts
    ):
        raise Unclear
    return replace(done, form="plain", adjuncts=tuple(each for each in done.adjuncts if not isinstance(each, Flag)))


def _wish_for_what_is_supposed(story: Story, clause: Clause) -> None:
    """In "if I do this, is that legal?", the last thing supposed is what is tried."""
    supposed = Frame(clause).linked("if")
    if supposed is None or len(clause.adjuncts) > 1 or story.wish or not says(story, "legal|allowed"):
        return
    *told, tried = supposed.clauses
    if tried.verb in ACTIONS and not tried.mood:
        telling.tell_all(story, told)
        story.wish.append(tried)


def _attempt(story: Story, frame: Frame, barred: Barred | None, start: int, *, last: bool) -> list[tuple[str, str]]:
    """Write one clause into the story. Returns who does what, in words, unless it only leads up to the rest."""
    assert story.trying is not None
    clause, story.wording = frame.clause, ""
    _let_the_blocked_creature_do_it(story, frame)
    if story.response is not None:  # A response comes before whatever is paid as that resolves.
        frame.take(Linked, lambda each: each.word == "before" and each.clauses[0].verb == "pay")
    if frame.verb == "choose" and (chosen := frame.take(Linked, lambda each: each.clauses == (_FIND_NOTHING,))):
        become(frame, chosen.clauses[0].verb, chosen.clauses[0].objects)
    if (clause.verb == "cause" or _pays_the_price_offered(story, clause)) and (caused := frame.linked("to")):
        inner = caused.clauses[0]
        if clause.verb == "cause" and inner.verb in _BY_CHOICE and inner.subject not in (None, clause.subject):
            _check_it_is_their_own(story, clause, inner)
        if inner.verb == "target" and as_thing(inner.subject).card is not None and as_thing(frame.subject).headed:
            inner = retargeting.as_a_change(inner)
        if clause.verb == "cause" and frame.subject and not referents.may_be_person(frame.subject, story):
            frame.adjuncts.append(Prep("with", frame.subject))
        frame.subject = inner.subject if clause.verb == "cause" else frame.subject
        frame.verb, frame.objects = inner.verb, list(inner.objects)
        frame.adjuncts += inner.adjuncts
    if implied.find_the_means(story, frame) or paraphrases.as_action(story, frame) or frame.verb in ACTIONS:
        words = _perform(story, frame, barred or moments.no_priority(story, frame))
        suffers = clause.verb in ("sacrifice", "discard") and isinstance(clause.subject, Person)
        return [((referents.player(story, clause.subject) if suffers else _actor(story, start)).name, words)]
    if barred is not None:
        raise Unclear
    if not last and _needs_no_card(story, frame):
        trying, story.trying, frame.clause = story.trying, None, replace(clause, asked=False)
        telling.narrate(story, frame)
        story.trying = trying
        return []
    untimed = not (story.settled or story.timed or story.response)
    telling.do_the_means(story, frame)
    meaning = telling.mean(story, frame)
    _activate_if_needed(story, meaning.cue, start)
    if not story.actions and story.stop is None and meaning.cue and occasions.give(story, meaning.claim, unasked=False):
        story.asks.append(OnlyIfSo("Say what is done, and then ask whether that can be."))
    gone = (item for item in story.items if item.zone is not Zone.BATTLEFIELD and item.starts_in is Zone.BATTLEFIELD)
    if frame.verb in ("kill", "destroy") and any(item.label in each.labels for item in gone for each in meaning.others):
        raise Unsupported("that has left the battlefield by then")
    own = (item for item in story.items if item.holder is story.speaker and item.named)
    unnamed = any(as_thing(each).noun == "spell" and not as_thing(each).owner for each in clause.objects)
    if frame.verb == "counter" and unnamed and any(item.label in meaning.subject.labels for item in own):
        raise Unsupported("say which spell is to be countered")
    if untimed and story.actions and story.actions[-1].tried:
        purposes.respond_if_able(story, story.actions[-1])
    if not meaning.cue and clause.verb == "keep" and any(entry.tried for entry in story.script[start:]):
        horizon.look_ahead(story, replace(meaning, lasting=True))
    elif not story.might(meaning.cue) or not (story.actions or story.stop):
        raise Unclear("I can't see what in the question would let that happen")
    if story.timed and frame.verb == "draw" and any(story.script.index(each) < start for each in story.actions):
        raise Unsupported("ask how many cards are drawn then")
    story.trying.append(meaning.claim)
    return [(meaning.subject.name, f"{meaning.verb} {meaning.rest}".strip())]


def _let_the_blocked_creature_do_it(story: Story, frame: Frame) -> None:
    """In "if it is blocked, can it kill them?", both are the same "it", whatever else has been used since."""
    supposed = [each.clauses[-1] for each in frame.clause.adjuncts if isinstance(each, Linked) and each.word == "if"]
    attackers = [item for item in story.items if item.role == "attacker"]
    blocked = any(each.verb == "block" and each.passive and Pronoun("it") in phrases_in(each) for each in supposed)
    if blocked and len(attackers) == 1 and frame.subject == Pronoun("it") and frame.verb in ("kill", "destroy", "deal"):
        frame.subject = Pronoun(attackers[0].label)


def _check_it_is_their_own(story: Story, clause: Clause, inner: Clause) -> None:
    """That somebody could do a thing is no answer to whether they can be made to."""
    owner = as_thing(inner.subject).owner
    if inner.subject == Person("you") and says(story, "lets?"):
        return
    if (
        not isinstance(clause.subject, Person)
        or isinstance(inner.subject, Person)
        or owner not in (None, clause.subject)
    ):
        raise Unsupported("ask whether they have to")
    if says(story, "forces?"):
        raise Unsupported("ask whether it has to")


def _sentences(story: Story, said: list[tuple[str, str]]) -> tuple[str, str]:
    subject, words = said[0][0], " and ".join(dict.fromkeys(words for _, words in said))
    if (
        story.aims
        and not story.wording
        and words.startswith(("activate", "cast", "use", "play"))
        and " with " not in words
    ):
        words = f"{words.removesuffix(' that way')} so that {listed(story.aims)}"
    return f"{subject} can {words}", f"{subject} can't {words}"


def _is_a_soft_counter(story: Story, tried: list[Entry]) -> bool:
    """What counters a spell unless its controller pays "can" counter it, where nothing is said of their mana."""
    source = story.latest if len(tried) == 1 else None
    taxes = workings.all_nodes(source, Unless) if source else []
    about_mana = any(isinstance(each, Quantity | ManaCost) and is_mana(each) for each in story.phrases)
    if about_mana or any(map(paying.makes_mana, story.items)):
        return False
    return any(workings.does(each.effect, "counter") for each in taxes) and not says(story, r"pays?|paid")


def _needs_no_playing_out(story: Story, entry: Entry, clause: Clause) -> bool:
    """Whether it is enough to see if the one action, taken by itself at one moment, is legal."""
    alone = Flag("only") in clause.adjuncts or any("only" in as_thing(each).states for each in phrases_in(clause))
    since = (each for each in story.actions if each is not entry and each.turn == entry.turn)
    if entry.do == "block" and (any(e.step is Step.DECLARE_BLOCKERS for e in since) or story.mentions(_LURES)):
        return False
    at_once = not entry.whenever and entry.using != THIS_TURN
    return entry is story.script[-1] and at_once and not alone and story.last_question


def _needs_no_card(story: Story, frame: Frame) -> bool:
    """In "can I bounce it and cast it again?", with nothing named that bounces, the question is about the rest."""
    able = any(workings.does(each, frame.verb) for item in story.items for each in workings.effects_of(item))
    return frame.verb in ("bounce", "blink", "untap", "destroy", "kill", "discard") and not frame.adjuncts and not able


def _perform(story: Story, frame: Frame, barred: Barred | None) -> str:
    settled, count = story.settled or story.timed or story.response is not None, len(story.script)
    words = telling.perform(story, frame)
    tried = [entry for entry in story.script[count:] if entry.tried]
    if barred is not None and tried:
        source = story.latest
        only_mana = source is not None and bool(source.activated) and all(map(is_mana_ability, source.activated))
        if (
            tried[0].using == "mana"
            or (tried[0].do == "activate" and only_mana)
            or (story.resolving and paying.asks_payment(story) and tried[0].do == "activate")
        ):
            raise Unclear("I can't try that in the middle of a spell or ability")
        story.script[count:] = []
        story.write("wait", story.speaker)
        story.require(barred, "")
        return f"{story.wording or words} then"
    if not settled and len(tried) == 1:
        purposes.respond_if_able(story, tried[0])
    return story.wording or words


def _activate_if_needed(story: Story, cue: str, start: int) -> None:
    """ "Can I flip it?": where only an activated ability does that, the question is about activating it."""
    cue = cue.removesuffix("|.")
    able = [item for item in story.items if cue.strip(".") and item.says(cue)]
    if any(entry.tried for entry in story.script[start:]) or len(able) != 1 or able[0].zone is not Zone.BATTLEFIELD:
        return
    lines = [line for line in able[0].text.splitlines() if re.search(cue, line)]
    if all(": " in line for line in lines) and (story.activation is None or story.activation[0] is not able[0]):
        activating.activate(story, able[0].holder, able[0], Frame(Clause("activate")))


def _pays_the_price_offered(story: Story, clause: Clause) -> bool:
    """ "Can I pay 3 life to return it?" asks only whether I can return it, if that is the price that a card names."""
    price = clause.objects[0] if clause.verb == "pay" and clause.objects else None
    if find_purpose(Frame(clause), "cause"):
        return False
    return is_quantity(price, "life") and story.mentions(rf"you may pay {price.count} life\. if you do")


def _actor(story: Story, start: int) -> Actor:
    names = [entry.player for entry in story.script[start:] if entry.tried]
    return next((actor for actor in story.actors if actor.name in names), story.speaker)


def _doubt_mana(story: Story, actor: Actor, tried: list[Entry]) -> None:
    """A question that lists sources of mana may be asking whether they are enough."""
    costly = [entry for entry in tried if entry.do == "cast" or (entry.do == "activate" and entry.using != "mana")]
    involved = {name for entry in tried for name in (entry.card, *(entry.targets or ()))}
    own = [item for item in story.items if item.holder is actor and item.label not in involved]
    sources = [
        item
        for item in own
        if item.placement and item.placement.zone is Zone.BATTLEFIELD
        if item.is_a("Basic") or (item.says(r": add ") and item not in story.focus[-1])
    ]
    if any(MANA_FROM in entry.decisions for entry in tried):
        actor.seat.pays_freely |= says(story, "help|towards?")
        return
    about_lands = any("land" in item.text for item in story.items if any(item.name == each.card for each in costly))
    if about_lands and not actor.seat.pool and any(item.is_a("Land") and not item.named for item in story.items):
        actor.seat.pays_freely = True
    counted = any(item.is_a("Land") and item.stated and gaps.says_how_many(item) for item in sources)
    if costly and counted and any(_changes_a_price(item) for item in story.items):
        actor.seat.pays_freely = False
    elif costly and sources:
        board.doubt_other_mana(story, actor)


def _changes_a_price(item: Item) -> bool:
    return bool(workings.statics(item, AdjustCost) or workings.all_nodes(item, Substitution))
