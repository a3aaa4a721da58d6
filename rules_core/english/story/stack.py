"""What clauses about spells and abilities claim: that one triggers, resolves or is countered."""

import re
from dataclasses import replace

from rules_core.english.reading.abilities import KEYWORDS
from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_quantity,
)
from rules_core.english.story import (
    actions,
    activating,
    bearings,
    casting,
    occasions,
    parties,
    referents,
    telling,
    when,
    workings,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import bring_about, counted, number_words, says, spell_copied, tool_of
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Response, Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.model.abilities import Triggered
from rules_core.model.effects import CounterSpell, CreateTokens, Move, TokenSpec
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import (
    COPIES,
    Alike,
    Amounts,
    Denied,
    Either,
    Every,
    Fizzled,
    Happened,
    Triggers,
)
from rules_core.scenario.questions.parties import Called, Party

_TRIGGER_WORDS = {"enters": "enter", "leaves": "dies", "triggered": ""}


@MEANINGS.of("trigger")
def _trigger(story: Story, frame: Frame) -> Meaning:
    if frame.objects and is_quantity(frame.objects[0], "time"):
        frame.adjuncts.append(Prep("", frame.needed_object()))
    cause, what = frame.roles()
    if what is None:
        cause, what = None, cause
    which: tuple[str, ...] = ()
    sourceless = what.source is None if isinstance(what, AbilityOf) else as_thing(what).owner is None
    if isinstance(what, AbilityOf):
        which, what = what.which, what.source or Pronoun("it")
    elif isinstance(what, Thing) and what.keywords and not what.headed:
        which, what = (what.keywords[0].name,), what.owner or Pronoun("it")
    if what is None:
        raise Unclear

    def has_trigger(item: Item) -> bool:
        own = [each for each in workings.abilities(item) if isinstance(each, Triggered)]
        keywords = [word for word in which if word in KEYWORDS or _is_printed(story, word)]
        named = all(word in item.text for word in keywords)
        return not isinstance(what, Pronoun) or (
            named and (bool(own) or item.says(r"\bwhen|\bat the beginning|\bat end of"))
        )

    items = referents.things(story, what, Role(story.speaker, fits=has_trigger, prominence=3))
    in_all = as_thing(what).card is not None and says(story, "how many [^.?]*triggers")
    if in_all and len(items) == 1:
        items = [each for each in story.items if (each.name, each.holder) == (items[0].name, items[0].holder)]
    if cause is None and story.actions and says(story, "being [^.?]* cause"):
        raise Unclear("ask how many times it triggers")
    cause = cause or frame.prep("from|for|on")
    by_itself = cause == Pronoun("itself")
    if by_itself:
        cause = None
        if not items[0].used and not story.actions:
            casting.cast_unannounced(story, items[0])
    off = _set_off_by(story, cause, items)
    if not story.actions and story.stop is None and frame.clause.asked:
        _give_occasion(story, items[0], tuple(word for word in which if word != "triggered"))
    party = parties.party(story, items)
    party = replace(party, name=items[0].name) if in_all else party
    again = frame.flag("again")
    times = frame.prep("", lambda phrase: is_quantity(phrase, "time"))
    measure = Triggers(Kind.TRIGGER, party, words=_words_of(items[0], which))
    if sourceless and times is not None and _is_shared(story, which):
        party = Party(which[0])
        measure = Triggers(Kind.TRIGGER, player=items[0].holder.party, words=which[0])
    measure = replace(measure, about=party if by_itself else None, off=off)
    meaning = Meaning(
        measure,
        party,
        "trigger",
        " ".join(filter(None, ["again" * again, "for itself" * by_itself, f"for {off.name}" if off else ""])),
        "trigger",
        measure=measure,
    )
    if isinstance(times, Quantity):
        meaning.rest = number_words(times, "time(s)")
        return counted(meaning, measure, times, story)
    if len({item.name for item in items}) > 1:
        meaning.claim = Alike(tuple(replace(measure, subject=parties.party(story, [item])) for item in items))
    elif again and not story.mark:
        meaning.claim = Amounts(measure, 2, at_least=True)
    elif story.mark and off is None and (again or (frame.clause.asked and not is_sequel(story))):
        ways = {"the question is about the last thing done": story.mark, "it is about all that was done": ""}
        since = (
            story.mark
            if again or story.latest in items
            else story.unknown("which event is meant", ways, when="negative")
        )
        meaning.claim = replace(measure, since=since)
    return meaning


def _is_printed(story: Story, word: str) -> bool:
    return any(each.traits.has(word) or f"{word} —" in each.text for each in story.items)


def _is_shared(story: Story, which: tuple[str, ...]) -> bool:
    """Whether a keyword or ability word is that of several cards, so that its triggers are those of them all."""
    if not which or not _is_printed(story, which[0]):
        return False
    return story.mentions(rf"(have|has|gains?) {which[0]}\b") or sum(which[0] in each.text for each in story.items) > 1


def _set_off_by(story: Story, cause: Phrase | None, items: list[Item]) -> Party | None:
    """Bring in what is said to set it off. Returns that, unless it is simply the last thing done."""
    off = None
    if story.actions and spell_copied(story, cause) is not None:
        off = COPIES
    elif isinstance(cause, Thing) and cause.noun == "token" and not story.actions and items[0].says("enters"):
        soldier = TokenSpec(frozenset({"Creature"}), power=1, toughness=1)
        story.write("happen", items[0].holder, effect=CreateTokens(1, soldier))
        story.assume("a 1/1 creature token is created")
    elif cause is not None and cause != Pronoun("it"):
        causer = referents.one(story, cause, Role(story.speaker, zone=Zone.HAND, fits=lambda item: item not in items))
        if causer.named and not causer.used and causer.zone is Zone.HAND and not story.actions:
            telling.tell(
                story, Clause("play", subject=Person(causer.holder.word), objects=(Pronoun(causer.label),)), inner=True
            )
        elif causer is not story.latest or (causer.is_a("Creature") and any(item.role for item in story.items)):
            if not story.actions or (causer.placement and not causer.used and causer.zone is Zone.HAND):
                raise Unclear
            off = parties.party(story, [causer])
    return off


def _words_of(item: Item, which: tuple[str, ...]) -> str:
    """Some words of the ability that is meant, by which to know it in play."""
    if "chapter first" in which:
        return _first_chapter(item)
    words = [_TRIGGER_WORDS.get(word, word) for word in which]
    lines = [
        line
        for line in item.text.splitlines()
        if "triggered" not in which or line.lstrip().startswith(("when", "at ")) or "— when" in line
    ]
    words = [
        lines[ORDINALS.index(w)][:30]
        if w in ORDINALS and ORDINALS.index(w) < len(lines)
        else lines[-1][:30]
        if w == "last"
        else w
        for w in words
    ]
    if any(word not in item.text for word in words):
        raise Unclear(f"I can't tell which ability of {item.name} that is")
    return max(words, key=len, default="").split("(")[0].strip()


def _first_chapter(item: Item) -> str:
    """Its text may be that of a later chapter too, so the Saga has to be new."""
    first = next((line for line in item.text.splitlines() if re.match(r"i[, ]", line)), None)
    if first is None or not item.used:
        raise Unclear(f"I can't tell which ability of {item.name} that is")
    return first[:30].split("(")[0].strip()


def _give_occasion(story: Story, item: Item, which: tuple[str, ...]) -> None:
    """With only cards there that could get in the way, the question is whether they do."""
    others = [each for each in story.items if each is not item]
    if any(each.zone is not Zone.BATTLEFIELD for each in others):
        raise Unclear(f"the question doesn't say what happens that would trigger {item.name}")
    if not (others and all(map(bearings.standing, others)) and occasions.set_off(story, item, which)):
        when.await_trigger(story, item)


def is_sequel(story: Story) -> bool:
    """Whether the last thing told is only the rest of the one before: "it dies and I put it in the command zone"."""
    moves = [entry.effect for entry in story.actions[-2:] if isinstance(entry.effect, Move)]
    return len(moves) == 2 and moves[0].objects == moves[1].objects


@MEANINGS.of("counter", "fizzle", "resolve")
def _countered(story: Story, frame: Frame) -> Meaning:
    agent, patient = frame.roles()
    if patient is None:
        agent, patient = None, agent
    tool = tool_of(story, frame, agent)
    if isinstance(patient, AbilityOf) and patient.source is None and tool is None:
        patient = _whose_ability(story, patient)
    if isinstance(patient, AbilityOf) and frame.verb == "counter" and tool is not None:
        story.response = when.response_to(story, patient)
        bring_about(story, frame, tool, [])
        return Meaning(Happened(Kind.COUNTER_SPELL), Party("the ability"), "be", "countered", "counter")
    if patient is None:
        raise Unclear
    if (
        frame.verb == "resolve"
        and isinstance(patient, AbilityOf)
        and patient.source is not None
        and not story.mentions("counter [^.]*abilit|end the turn|exile all")
    ):
        source = parties.party(story, referents.things(story, patient.source, Role(prominence=3)))
        began = Either((Happened(Kind.TRIGGER, source), Happened(Kind.ACTIVATE, source)))
        if not story.mentions(r"(?m)^(when|at )[^,]*, if "):
            return Meaning(
                Every((began, Denied(Fizzled(source)))),
                replace(source, name=f"{source.name}'s ability"),
                "resolve",
                cue=".",
            )
    phrase = patient.source or Pronoun("it") if isinstance(patient, AbilityOf) else patient
    role = Role(
        story.opponent(story.speaker) if tool else story.speaker,
        zone=Zone.HAND,
        fits=lambda item: not isinstance(phrase, Pronoun) or (item.used and not (tool == phrase and _counters(item))),
        prominence=3,
    )
    item = referents.one(story, phrase, role)
    party = parties.party(story, [item])
    if (
        tool is not None
        and story.doer is None
        and not (frame.clause.asked and story.trying is None and is_used(story, tool))
        and not _counters_by_itself(story, tool)
    ):
        inner = Frame(Clause("use", adjuncts=(Prep("on", Pronoun(item.label)),)))
        if not item.used or not story.settled:
            story.response = story.response if item.used else None
        if not actions.use(story, story.opponent(item.holder), tool, inner).says(r"counter target"):
            raise Unclear
        story.response = None if story.asking else story.response
    if not item.used and frame.clause.asked and tool is None and story.actions:
        raise Unclear(f"the question doesn't say that {item.name} is cast")
    if not item.used:
        casting.cast_unannounced(story, item)
    countered = Happened(Kind.COUNTER_SPELL, party)
    if frame.verb == "counter":
        if tool is None and story.trying is None and not frame.clause.asked:
            story.response = story.response or Response(item.label)
        return Meaning(
            countered,
            party,
            "be",
            "countered",
            "counter (target|it|that)|ward",
            effect=CounterSpell(Called((item.label,))),
        )
    if frame.verb == "fizzle":
        return Meaning(Fizzled(party), party, "fizzle", cue=".")
    if story.mentions(r"exile (target|all)[\w ]* spells?|end the turn|return target spell|spell[\w ]* owner"):
        raise Unclear
    left = Happened(Kind.MOVE, party, origin=Zone.STACK)
    return Meaning(Every((Denied(countered), Denied(Fizzled(party)), left)), party, "resolve", cue=".")


def _counters_by_itself(story: Story, tool: Phrase) -> bool:
    if as_thing(tool).card is None or "counter that spell" not in story.face(as_thing(tool).card or 0).oracle_text:
        return False
    source = activating.source_of(story, story.speaker, tool)[0]
    return not (source.is_spell or source.activated)


def _counters(item: Item) -> bool:
    return item.is_spell and workings.does(workings.spell_effect(item), "counter")


def _whose_ability(story: Story, ability: AbilityOf) -> AbilityOf:
    """ "The ability" is that of the one card that has been activated or that can trigger."""
    activated = [
        item for item in story.items if any(e.do == "activate" and e.card == item.label for e in story.actions)
    ]
    triggering = [item for item in story.items if workings.all_nodes(item, Triggered)]
    able = triggering if "triggered" in ability.which else activated or triggering
    return replace(ability, source=Pronoun(able[0].label)) if len(able) == 1 else ability


def is_used(story: Story, tool: Phrase) -> bool:
    source = activating.source_of(story, story.speaker, tool)[0]
    return source.used or not (source.is_spell or source.activated)


@MEANINGS.of("redirect")
def _redirected(story: Story, frame: Frame) -> Meaning:
    """The spell that is being responded to gets a new target."""
    tool = tool_of(story, frame, frame.subject)
    spell = next((item for item in story.items if story.stack and item.label == story.stack[0][0].to), None)
    if spell is None or (tool is None and story.doer is None):
        raise Unclear
    aimed = parties.party_of(story, referents.entities(story, frame.needed_object(), Role(story.speaker, prominence=3)))
    return Meaning(
        Happened(Kind.TARGET, aimed, source=parties.party(story, [spell])),
        aimed,
        "become",
        "the target",
        "new targets|change",
    )
