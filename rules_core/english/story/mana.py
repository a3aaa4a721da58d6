"""Tapping for mana, and what clauses about mana claim."""

import re
from dataclasses import replace

from rules_core.engine.mana import is_mana_ability
from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Linked,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    source_in,
)
from rules_core.english.story import activating, means, parties, paying, referents, roles, telling
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import ACTIONS, MEANINGS, Meaning
from rules_core.model.costs import TapSymbol
from rules_core.model.events import Kind
from rules_core.model.mana import ManaCost
from rules_core.model.type_words import BASIC_LAND_TYPES
from rules_core.scenario.model import Entry
from rules_core.scenario.questions.claims import ManaMade
from rules_core.scenario.questions.parties import Party

_USES_MANA = ("cast", "activate", "pay", "produce", "add", "make", "get")


@MEANINGS.of("produce", "add")
def added(story: Story, frame: Frame) -> Meaning:
    agent, what = frame.roles()
    if what is None:
        raise Unclear
    quantity = what if isinstance(what, Quantity) else None
    types = _types(replace(quantity, count=None) if quantity and not quantity.kind else what)
    by_player = agent is None or referents.is_person(agent, story)
    by_player &= not (agent == Pronoun("he") and story.text.first_person and frame.verb != "get")
    phrase = (frame.prep("from|with") or (quantity and quantity.source)) if by_player else agent
    source = _tapped(story, frame, phrase) if phrase else None
    if quantity and not by_player and story.latest and source and story.latest.label not in source.labels:
        quantity = replace(quantity, more=False)  # All that it adds is extra.
    player = parties.people(story, agent) if by_player and not frame.passive else None
    # What a player gets "from" a land includes whatever tapping it triggers.
    measure = ManaMade(
        Kind.ADD_MANA, player=player, source=None if by_player and story.trying is None else source, types=types
    )
    if quantity is None or (types and not quantity.asked):
        words = _words(types)
    else:
        words = "#" if quantity.asked == "what" else means.number_words(quantity, "mana")
    subject, others = player or source or Party("that"), (source,) if source else ()
    meaning = Meaning(
        measure, subject, "get" if player else "add", words, "add|.", others, measure, chooser=story.speaker.name
    )
    return means.counted(meaning, measure, quantity) if quantity and not types else meaning


def _tapped(story: Story, frame: Frame, phrase: Phrase) -> Party:
    """The source of the mana, tapped for it unless it has been."""
    phrase = means.spell_meant(story, source_in(phrase))
    fits = roles.permanent if as_thing(phrase).card is None else roles.anything
    items = referents.things(story, phrase, Role(story.speaker, fits=fits, prominence=3))
    first = items[0]
    if story.doer is None and not any(item.used for item in items):
        if first.is_a("Land") or any("add" in each.text.lower() for each in first.activated):
            entry = activating.activate(story, first.holder, first, Frame(Clause("tap")), ("mana",))
            if story.trying is None and len(first.activated) == 1 and not first.traits.subtypes & set(BASIC_LAND_TYPES):
                entry.ability = entry.ability or first.activated[0].text
            elif story.trying is None and any(re.match(r"\{\d+\}", each.text) for each in first.activated):
                _with_either_ability(story, first, entry)
        elif not story.actions:
            means.bring_about(story, frame, Pronoun(first.label), [])
    source = parties.party(story, items)
    return replace(source, name=first.name) if all(item.name == first.name for item in items) else source


def _with_either_ability(story: Story, source: Item, entry: Entry) -> None:
    """One that takes mana may be meant, although the question gives none to pay for it."""
    texts = [each.text for each in source.activated if each.text and is_mana_ability(each)]
    if len(texts) > 1 and not entry.ability:
        entry.ability = story.unknown(f"which ability of {source.name} is meant", {f"it is “{a}”": a for a in texts})
        entry.using, entry.free = None, True


@ACTIONS.of("tap")
def _tap(story: Story, frame: Frame) -> str:
    """Tapping for mana, tapping to use an ability, or being tapped by something else."""
    if payee := frame.prep("for|to", lambda phrase: as_thing(phrase).card is not None):
        frame.adjuncts.append(Prep("with", payee))
    frame.flag("already")
    if story.actions or any(item.placement and item.placement.tapped for item in story.items):
        frame.flag("again")
    own_ability = frame.prep("for", lambda phrase: phrase == AbilityOf(Pronoun("it"))) is not None
    mana = frame.prep("for", lambda phrase: isinstance(phrase, ManaCost | Quantity | Thing))
    if mana is None and any(isinstance(each, Prep) and each.word in ("with", "by") for each in frame.adjuncts):
        return telling.narrate(story, frame)
    if referents.may_be_person(frame.subject, story) and frame.objects:
        actor, what = referents.player(story, frame.subject), frame.needed_object()
    elif frame.subject is not None:
        actor, what = None, frame.subject
    else:
        raise Unclear
    what = activating.card_named(story, what)
    fits = _can_tap if what == Pronoun("it") and any(map(_can_tap, story.items)) else roles.permanent
    role = Role(actor, fits=fits, prominence=3)
    if what == Pronoun("it") and any(item.holder is actor and fits(item) for item in story.items):
        role = role.without(*(item for item in story.items if item.holder is not actor and item.used))
    items = referents.things(story, what, role)
    purpose = next((each for each in frame.adjuncts if isinstance(each, Linked) and each.word == "to"), None)
    pays = purpose is not None and purpose.clauses[0].verb in _USES_MANA
    spent, earlier = purpose is not None and purpose.clauses[0].verb in ("cast", "activate"), story.mark
    for item in items:
        usual = purpose is None and not own_ability and (item.is_a("Land") or item.says(r"\{t\}[^:]*: add"))
        for_mana = mana is not None or pays or usual
        if not for_mana and not item.says(r"\{t\}"):
            raise Unclear(f"I can't tell what taps {item.name}")
        if for_mana and not item.stated and not item.used and as_thing(what).card is not None:
            paying.place_for_mana(item)
        own = frame if item is items[-1] else Frame(Clause("tap"))
        activating.activate(story, actor or item.holder, item, own, ("mana",) if for_mana else ())
    party = parties.party(story, items)
    types = _types(mana) if mana is not None else ()
    if types or (mana is not None and story.trying is not None):
        made = ManaMade(
            Kind.ADD_MANA, source=parties.or_its_like(story, items), types=types, since=earlier if spent else story.mark
        )
        story.require(made, f"{party.name} makes {_words(types)}")
        return f"tap {party.name} for {_words(types)}"
    return f"tap {party.name}" + " for mana" * (mana is not None)


def _can_tap(item: Item) -> bool:
    taps_itself = any(TapSymbol() in getattr(each, "costs", ()) for each in item.activated)
    return roles.permanent(item) and (item.is_a("Land") or roles.creature(item) or taps_itself)


def _types(phrase: Phrase) -> tuple[str, ...]:
    """The types in "{G}{G}", "green mana" or "green". None are named in "mana"."""
    if isinstance(phrase, ManaCost) and not phrase.generic:
        return phrase.symbols
    if isinstance(phrase, Quantity) and phrase.unit in ("mana", "") and (phrase.kind or phrase.count is None):
        return (phrase.kind,) * (phrase.count or 1) if phrase.kind else ()
    if isinstance(phrase, Thing) and phrase.colors and not phrase.headed:
        return phrase.colors
    raise Unclear


def _words(types: tuple[str, ...]) -> str:
    return "".join(f"{{{each}}}" for each in types) or "mana"
