"""States that only play can bring about: "that exiled X", "that is a copy of Y", "that is currently a creature".

They are played before the story begins, and then forgotten as history.
"""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    Phrase,
    Prep,
    Thing,
)
from rules_core.english.story import features, parties, referents, roles, unnamed
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role, target_role
from rules_core.english.story.state import Item, Story
from rules_core.model.abilities import Ability
from rules_core.model.changes import Grant
from rules_core.model.continuous import INDEFINITELY, Establish, Modify
from rules_core.model.effects import Move
from rules_core.model.events import Kind
from rules_core.model.filters import HasType, all_of
from rules_core.model.terms import Zone
from rules_core.scenario.model import Answer, Entry
from rules_core.scenario.questions.claims import Amounts, Claim, Every, Happened
from rules_core.scenario.questions.descriptions import with_article
from rules_core.scenario.questions.parties import Called
from rules_core.scenario.questions.standing import Has, Is
from rules_core.scenario.questions.verdicts import Told

_ON_ENTERING = r"when [^.]*enters[^.]*, [^.]*"


def _check(story: Story, item: Item, claim: Claim, sentence: str) -> None:
    story.prelude.append(Entry("ask", item.holder.name, ask=Told(claim, sentence)))


def _activate(story: Story, item: Item, pattern: str, *targets: Item) -> None:
    abilities = [each for each in item.activated if re.search(pattern, f"{each.keyword} {each.text}".lower())]
    if len(abilities) != 1:
        raise Unclear(f"I can't tell how {item.name} came to be that way")
    aims: dict[str, list[Answer]] = {"targets": [each.label for each in targets]}
    story.prelude.append(
        Entry("activate", item.holder.name, card=item.label, ability=abilities[0].text, free=True, decisions=aims)
    )
    story.refreshed.append(item.label)


def _prop(story: Story, item: Item, thing: Thing) -> Item:
    """Something that was there earlier and has gone since."""
    (prop,) = referents.things(story, replace(thing, owner=None), Role(item.holder, new=True, prominence=0))
    story.items.remove(prop)
    story.focus[-1].pop(prop, None)
    story.props.append(prop)
    return prop


def exiled_by(story: Story, exiler: Item, what: Phrase) -> None:
    role = replace(target_role(story, exiler.holder, exiler), guessed=False, new=True, prominence=1)
    if exiler.says(r"exile an? [\w, ]*card from your hand"):
        role = replace(role, holder=exiler.holder, zone=Zone.HAND, fits=roles.anything)
    cards = referents.things(story, what, role)
    placement = features.starting(exiler)
    if any(card.is_a("Aura") or card.placement is None for card in cards) or exiler.is_a("Aura"):
        raise Unclear(f"I can't set up what {exiler.name} exiled")
    for card in cards:
        features.starting(card).zone = role.zone
    if exiler.says(_ON_ENTERING + "exile"):
        placement.zone = Zone.HAND
        arrive = Move(Called((exiler.label,)), Zone.BATTLEFIELD)
        entry = Entry("happen", exiler.holder.name, effect=arrive)
        entry.decisions["targets"] = [card.label for card in cards]
        story.prelude.append(entry)
        story.refreshed.append(exiler.label)
    else:
        _activate(story, exiler, r":.*exile target", *cards)
    for card in cards:
        exiled = Happened(Kind.MOVE, parties.party(story, [card]), cause=parties.party(story, [exiler]))
        _check(story, exiler, exiled, f"{exiler.name} exiled {card.name}")
        card.zone = Zone.EXILE


def copying(story: Story, item: Item, original: Phrase) -> None:
    if not isinstance(original, Thing) or original.card is None:
        raise Unclear(f"I can't tell what {item.name} is a copy of")
    model = _prop(story, item, replace(original, determiner="a"))
    if model.is_a("Legendary") or model.is_a("Aura"):
        raise Unclear(f"I can't set up a copy of {model.name}")
    if item.says(r"enter[s ].*as a copy of"):
        features.starting(item).decisions.setdefault("picks", []).append(model.label)
    else:
        _activate(story, item, "becomes a copy of target", model)
    item.text += "\n" + model.text
    item.copied = model


def animated(story: Story, item: Item) -> None:
    if item.is_a("Vehicle"):
        _prop(story, item, Thing(noun="Creature", kinds=("Creature",), size=(12, 12)))
    _activate(story, item, r"becomes? an? [^.]*creature|\bcrew\b")
    _check(story, item, Is(parties.party(story, [item]), HasType("Creature")), f"{item.name} is a creature")


def granted(story: Story, item: Item, abilities: tuple[Ability, ...]) -> None:
    """It has abilities that aren't printed on it, and the question doesn't say from what."""
    if story.mentions(r"\bloses?\b (all )?(?!\w* ?life|the game)|copy") or story.actions:
        raise Unclear(f"I can't tell what gives {item.name} that")
    gain = Establish(Modify(Called((item.label,)), (Grant(abilities),)), INDEFINITELY)
    story.prelude.append(Entry("happen", item.holder.name, effect=gain))
    item.text += "\n" + unnamed.text_of(abilities)


def made_so(story: Story, item: Item, description: Thing) -> None:
    """It is said to have other types or another size than are printed on it. Play checks that it has."""
    for detail in description.details:
        if not isinstance(detail, Prep) or detail.word != "due to":
            raise Unclear
        referents.things(story, detail.phrase, Role(item.holder, prominence=0))
    party = parties.party(story, [item])
    stats = (
        Amounts(Has(party, stat), value)
        for stat, value in zip(("power", "toughness"), description.size or (), strict=False)
    )
    claim = Every((Is(party, all_of(*map(HasType, description.kinds))), *stats))
    _check(story, item, claim, f"{item.name} is {with_article(unnamed.words_for(description))}")
