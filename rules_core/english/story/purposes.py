"""What an action is for. That picks out its ability, mode and target, and may have to come about."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from rules_core.english.reading.tree import (
    Clause,
    Linked,
    Phrase,
    Place,
    Pronoun,
    Thing,
    as_thing,
    is_mana,
    is_place,
    is_quantity,
)
from rules_core.english.story import aiming, parties, paying, referents, roles, selecting, telling, workings
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.model.abilities import Ability, Activated, Keyword
from rules_core.model.changes import AddTypes, Boost, SetStats, SetTypes
from rules_core.model.costs import TapSymbol
from rules_core.model.effects import PutCounters
from rules_core.model.events import Kind
from rules_core.model.filters import HasColor, HasKeyword
from rules_core.model.library import Search
from rules_core.model.node import Node, walk
from rules_core.model.selectors import YOU
from rules_core.model.terms import COLOR_NAMES, Zone
from rules_core.scenario.model import Entry
from rules_core.scenario.questions.claims import Denied, Every, Happened
from rules_core.scenario.questions.options import Barred
from rules_core.scenario.questions.standing import CountIn, Is
from rules_core.scenario.questions.verdicts import Mark
from rules_core.scenario.questions.whereabouts import Gone

N = TypeVar("N", bound=Node)
# These only repeat what the card does, so using it is all that they ask.
_RESTATING = ("turn", "make", "become", "animate", "regenerate", "fight", "transform", "shuffle", "pump", "copy")


def clauses_of(frame: Frame) -> list[Linked]:
    """The "to…" and "by…" of the frame, and theirs in turn."""
    found, pending = [], list(frame.adjuncts)
    while pending:
        if isinstance(each := pending.pop(0), Linked) and each.word in ("to", "by"):
            found.append(each)
            pending += each.clauses[0].adjuncts
    return found


def narrow(frame: Frame, options: Sequence[N]) -> list[N]:
    """The abilities or modes that fit what the frame says is done, as far as any do."""
    found = list(options)
    for linked in clauses_of(frame):
        clause = linked.clauses[0]
        fitting = [each for each in found if _serves(each, clause, purpose=linked.word == "to")]
        found = [each for each in fitting if _gives(each, clause)] or fitting or found
    return found


def serve(frame: Frame, options: Sequence[Node]) -> bool:
    """Whether one of the abilities does what the frame says that one is used to do."""
    clauses = [each.clauses[0] for each in frame.adjuncts if isinstance(each, Linked) and each.word == "to"]
    return any(_serves(option, clause, purpose=True) for option in options for clause in clauses)


def _serves(option: Node, clause: Clause, *, purpose: bool) -> bool:
    if not isinstance(option, Activated):
        if (
            clause.verb == "choose"
            and (what := as_thing(next(iter(clause.objects), None))).keywords
            and not what.headed
        ):
            return _gives(option, Clause("become", objects=(what,)))
        return workings.does(option, clause.verb) or (
            isinstance(option, Ability) and clause.verb in option.text.lower()
        )
    if not workings.targets(option.effect) and clause.verb == "target":
        return False
    boosts = purpose and any(is_quantity(each, "boost") for each in clause.objects)
    if boosts and not any(isinstance(each, Boost | PutCounters) for each in walk(option.effect)):
        return False
    paid = not purpose and bool(paying.doing(option.costs, clause.verb))
    return paid or clause.verb == "target" or workings.does(option.effect, clause.verb)


def _result_in(clause: Clause) -> Thing:
    """The "flying" or "a 4/4 creature" that something is to get or become."""
    phrases = [*clause.objects[clause.verb not in ("become", "gain", "get") :]]
    phrases += [
        each.phrase for each in clause.adjuncts if getattr(each, "word", "") == "to" and hasattr(each, "phrase")
    ]
    return as_thing(phrases[0] if phrases else None)


def _gives(option: Node, clause: Clause) -> bool:
    result, parts = _result_in(clause), list(walk(option))
    kinds = {name for each in parts if isinstance(each, AddTypes | SetTypes) for name in each.names}
    sizes = {(each.power, each.toughness) for each in parts if isinstance(each, SetStats)}
    keywords = {each.name for each in parts if isinstance(each, Keyword)}
    wanted = (
        *result.keywords,
        *(
            k
            for d in result.details
            for p in getattr(getattr(d, "phrase", None), "parts", ())
            for k in as_thing(p).keywords
        ),
    )
    return kinds >= set(result.kinds) and result.size in (None, *sizes) and all(k.name in keywords for k in wanted)


def choose_mode(frame: Frame, deed: Deed) -> None:
    """A mode is chosen for each purpose that only one mode serves."""
    modes = workings.modes(deed.effect)
    for linked in clauses_of(frame) if modes else ():
        fitting = narrow(
            Frame(Clause("use", adjuncts=(replace(linked, clauses=(replace(linked.clauses[0], adjuncts=()),)),))), modes
        )
        number = modes.index(fitting[0]) + 1
        if len(fitting) == 1 and deed.entry is not None and number not in deed.entry.decisions.get("modes", ()):
            deed.decide("modes", number)


def effect_meant(deed: Deed) -> Node | None:
    """The deed's effect, or its one chosen mode."""
    chosen = deed.entry.decisions.get("modes", []) if deed.entry else []
    modes = workings.modes(deed.effect)
    return modes[chosen[0] - 1] if modes and len(chosen) == 1 and type(chosen[0]) is int else deed.effect


def aimed_at(story: Story, deed: Deed) -> Item | None:
    labels = deed.entry.targets or () if deed.entry else ()
    return next((item for item in story.items if item.label in labels), None)


def read(story: Story, frame: Frame, deed: Deed, *, purpose: bool) -> None:
    wards = (each for phrase in frame.objects for each in as_thing(phrase).keywords if each.name == "protection")
    colors = {part.color for each in wards for part in walk(each) if isinstance(part, HasColor)}
    if len(colors) == 1 and deed.source.says("color of your choice"):
        deed.decide("picks", COLOR_NAMES[colors.pop()])
    if story.trying is not None and (frame.verb == "save" or (frame.verb == "regenerate" and is_threatened(story))):
        _rescue(story, frame, deed)
    elif frame.verb == "counter" and deed.entry is not None and deed.entry.to_ability and frame.object():
        if not workings.does(deed.effect, "counter"):
            raise Unclear
        story.require(Happened(Kind.COUNTER_SPELL), "the ability is countered")
        story.wording = f"counter that ability with {deed.source.name}"
    elif _is_general(frame, deed):
        frame.object()
    elif not _restates(story, frame, deed):
        _result(story, frame, deed, purpose=purpose)


def _is_general(frame: Frame, deed: Deed) -> bool:
    """ "To ping something", or "to tap all creatures" where a mode does that without targets, picks out no object."""
    if frame.objects == [Pronoun("everything")] or (not frame.objects and frame.verb == "discard"):
        return workings.does(deed.effect, frame.verb)
    what = as_thing(frame.objects[0] if len(frame.objects) == 1 else None)
    sweeping = (mode for mode in workings.modes(deed.effect) if not workings.targets(mode))
    return what.plural and what.card is None and not what.count and any(workings.does(m, frame.verb) for m in sweeping)


def is_threatened(story: Story) -> bool:
    """Whether the story has something destroyed, or dealt damage, by a player other than the speaker."""
    used = (item for item in story.items if item.used and item.holder is not story.speaker)
    return any(workings.does(each, "kill") for item in used for each in workings.effects_of(item))


def respond_if_able(story: Story, entry: Entry | None) -> bool:
    """What is tried straight after an opponent's removal may as well be tried in response to it."""
    actions = story.actions
    if (
        entry is None
        or _waits_for_it(story)
        or len(actions) < 2
        or actions[-1] is not entry
        or entry.do not in ("cast", "activate")
    ):
        return False
    last = actions[-2]
    threat = next((item for item in story.items if last.card in (item.name, item.label) and item.used), None)
    evoked = last.using == "evoke" and last.player == entry.player
    if (
        threat is None
        or (last.player == entry.player and not evoked)
        or last.free
        or (last.turn, last.step) != (entry.turn, entry.step)
    ):
        return False
    own = [workings.spell_effect(threat)] if last.do == "cast" else workings.effects_of(threat)
    removes = any(workings.does(effect, verb) for effect in own for verb in ("kill", "exile", "bounce", "sacrifice"))
    if not removes and not evoked:
        ways = {f"it is after {threat.name} resolves": False, "it may be in response": True}
        taps = any(workings.does(effect, "tap") for effect in own)
        resolved = (story.text.says_still and not taps) or "picks" in last.decisions
        if entry.do != "activate" or resolved or story.trying is None:
            return False
        if not story.unknown("when that is tried", ways, when="negative"):
            return False
    between = story.script[story.script.index(last) + 1 : -1] if story.script[-1] is entry else []
    if not entry.whenever and not entry.in_response_to:
        story.script = [each for each in story.script if not (each in between and isinstance(each.ask, Mark))]
        entry.whenever = True
    return True


def _waits_for_it(story: Story) -> bool:
    times = (each for each in story.phrases if isinstance(each, Linked) and each.word == "after")
    casts = (each for each in story.phrases if isinstance(each, Clause) and each.verb == "cast" and each.asked)
    placed = any(is_place(getattr(part, "phrase", None)) for each in casts for part in each.adjuncts)
    return placed or any(each.clauses[0].verb == "resolve" for each in times)


def _rescue(story: Story, frame: Frame, deed: Deed) -> None:
    """It is saved if it gets through what is being responded to, or through combat."""
    role = Role(deed.actor, fits=roles.permanent, prominence=3)
    what = frame.needed_object()
    saved = deed.source if what == Pronoun("itself") else referents.one(story, what, role)
    if not (deed.entry and deed.entry.in_response_to) and not saved.role and not respond_if_able(story, deed.entry):
        raise Unclear(f"I can't tell what {saved.name} would be saved from")
    party = parties.party(story, [saved])
    died = Happened(Kind.MOVE, party, origin=Zone.BATTLEFIELD, destination=Zone.GRAVEYARD)
    threats = [item for item in story.items if item.holder is not deed.actor and item.used]
    harms = (
        workings.does(e, verb) for item in threats for e in workings.effects_of(item) for verb in ("kill", "exile")
    )
    if not saved.role and not any(harms):
        raise Unclear(f"I can't tell what {saved.name} would be saved from")
    vanished = [Denied(Gone(party))] * (saved.placement is None or saved.placement.token)
    story.require(Every((Denied(died), Denied(CountIn(party, Zone.EXILE)), *vanished)), "")
    verb = "regenerate" if workings.does(deed.effect, "regenerate") else "save"
    story.wording = f"{verb} {saved.name}" + f" with {deed.source.name}" * (saved is not deed.source)


def _result(story: Story, frame: Frame, deed: Deed, *, purpose: bool) -> None:
    """A result must come about. A purpose needn't, so long as the card is aimed at it."""
    owners = (each.owner for each in frame.objects if frame.verb == "search" and is_place(each) and each.owner)
    if story.trying is not None and any(referents.player(story, each) is not deed.actor for each in owners):
        searches = workings.nodes(deed.effect, Search)
        if not searches or any(each.whose != YOU for each in searches):
            raise Unclear
        story.require(Barred(f"{deed.source.name} has its controller search only their own library", ("109.5",)), "")
    if purpose and story.trying is not None:
        _check_it_is_the_tool(story, frame, deed)
    outer, story.doer = story.doer, deed.source
    verb, simple = frame.verb, len(frame.objects) == 1 and not frame.adjuncts
    given = as_thing(frame.objects[-1]).keywords if verb == "give" and len(frame.objects) == 2 else ()
    selecting.make_it_fit(story, frame, deed.source)
    meaning = telling.mean(story, frame)
    story.doer = outer
    meaning.cue = "." if meaning.cue == "trigger" else meaning.cue
    is_first = sum(entry.do != "attack" for entry in story.actions) == 1
    for item in story.focus[-1] if verb == "untap" and story.trying is not None and is_first else ():
        taps_itself = item is deed.source and TapSymbol() in deed.costs
        if (
            item.placement
            and not item.role
            and not taps_itself
            and "untapped" not in as_thing(item.introduced_by).states
        ):
            item.placement.tapped |= item.label in (
                *meaning.subject.labels,
                *(e for o in meaning.others for e in o.labels),
            )
    cue = meaning.cue.removesuffix("|.")
    intended = purpose and story.trying is None and cue.strip(".") and deed.source.says(meaning.cue.removesuffix("|."))
    others = (each for each in (meaning.subject, *meaning.others) if each.labels)
    objects = next((each for each in others if deed.source.label not in each.labels), None)
    if intended and objects is None and not deed.source.says(r"choose one|\bmay\b|\bor \{"):
        return
    claim = meaning.claim
    if intended and objects is not None and deed.source.says(rf"(?:{cue})[^.]*target|target[^.]*(?:{cue})"):
        modal = workings.modes(deed.effect) and not (deed.entry and deed.entry.decisions.get("modes"))
        claim = claim if modal else telling.or_aimed_at(story, claim, objects, deed.source)
    if story.trying is not None and objects is not None and not frame.clause.negated:
        story.trying += [Is(objects, HasKeyword(each.name)) for each in given]
    telling.require(story, replace(meaning, claim=claim), negated=frame.clause.negated)
    if purpose and simple and objects is not None and story.trying == [claim] and not frame.clause.negated:
        story.wording = f"use {deed.source.name} to {verb} {objects.name}"


def _check_it_is_the_tool(story: Story, frame: Frame, deed: Deed) -> None:
    """What is "used" to make mana may be fodder for another card's ability."""
    if any(map(is_mana, frame.objects)) and not paying.makes_mana(deed.source):
        others = (item for item in story.items if item.named and item is not deed.source and paying.makes_mana(item))
        if not deed.source.says(r"\badd\b") and (other := next(others, None)):
            raise Unclear(f"say how {other.name} is used")


def _restates(story: Story, frame: Frame, deed: Deed) -> bool:
    """Whether the clause only repeats what the card does."""
    verb = frame.verb
    if verb in ("give", "make") and (_repeats_the_bonus(frame, deed) or _repeats_the_keyword(story, frame, deed)):
        frame.objects.pop()
        _is_done_to(story, deed, frame.needed_object())
        return True
    own = [deed.effect] if deed.effect is not None else workings.effects_of(deed.source)
    evades = verb == "prevent" and deed.source.says("can't be blocked") and story.trying is None
    telling_only = verb == "save" and story.trying is None
    if not evades and not ((verb in _RESTATING or telling_only) and any(workings.does(each, verb) for each in own)):
        return False
    if verb == "make" and len(frame.objects) + len(frame.adjuncts) < 2:
        return False
    if (verb == "fight" and story.trying is not None) or (verb == "copy" and deed.effect is None):
        return False
    what = frame.object() if verb != "become" else None
    result = frame.object() or frame.prep("to")
    frame.linked("from")
    if isinstance(result, Thing):
        own_face = result.card is not None and referents.names(story, result, deed.source)
        effect = effect_meant(deed) if deed.effect is not None else own[0]
        said = Clause("become", objects=(result,))
        if not own_face and (
            result.card is not None or result.noun == "copy" or not effect or not _gives(effect, said)
        ):
            raise Unclear
        if workings.modes(effect):
            raise Unclear(f"say which mode of {deed.source.name} is chosen")
    if what is not None and not isinstance(what, Place) and deed.entry is not None:
        _is_done_to(story, deed, what)
    return True


def _repeats_the_bonus(frame: Frame, deed: Deed) -> bool:
    bonus = frame.objects[1] if len(frame.objects) == 2 and deed.entry and not frame.adjuncts else None
    own = {f"{each.power:+}/{each.toughness:+}" for each in workings.nodes(deed.effect, Boost) if _is_fixed(each)}
    return is_quantity(bonus, "boost") and bonus.kind in own and not workings.modes(deed.effect)


def _repeats_the_keyword(story: Story, frame: Frame, deed: Deed) -> bool:
    given = as_thing(frame.objects[1] if len(frame.objects) == 2 and deed.entry and not frame.adjuncts else None)
    if story.trying is not None or given.headed or not given.keywords or deed.effect is None:
        return False
    chooses = workings.modes(deed.effect) or deed.source.says("choice|choose")
    return not chooses and _gives(deed.effect, Clause("become", objects=(given,)))


def _is_fixed(boost: Boost) -> bool:
    return isinstance(boost.power, int) and isinstance(boost.toughness, int)


def _is_done_to(story: Story, deed: Deed, what: Phrase) -> None:
    assert deed.entry is not None
    if not deed.entry.targets and workings.targets(deed.effect):
        aiming.target(story, deed, what)
    elif what not in (Pronoun("itself"), Pronoun("themselves"), Pronoun("it")):
        meant = referents.things(story, what, Role(deed.actor, fits=roles.permanent))
        if not deed.entry.targets and meant != [deed.source] and not deed.source.says("(enchanted|equipped) creature"):
            raise Unclear
