"""Questions of more and less: "does it cost more?", "do I get an extra token?". The measure is taken twice."""

from collections.abc import Callable
from dataclasses import replace

from rules_core.english.asking import descriptions
from rules_core.english.reading.tree import Attribute, Clause, Linked, Prep, Pronoun, Quantity, as_thing, source_in
from rules_core.english.story import bearings, referents, telling
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import Meaning
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Given
from rules_core.scenario.questions.contrasts import Contrast
from rules_core.scenario.questions.verdicts import HowMany, Whether

_VERBS = ("cost more", "cost less", "pay more", "pay less")


def _responsible(story: Story, able: Callable[[Item], bool]) -> Item:
    """The one card that could make the difference."""
    if story.answers:
        raise Unclear("ask that by itself")
    found = [item for item in story.items if item.placement and able(item)]
    found = [item for item in found if item in story.focus[-1]] or found if len(found) > 1 else found
    if len(found) != 1 or not bearings.is_ready(story, found[0]):
        raise Unclear("ask how much there is in all, rather than whether there is more")
    return found[0]


def more_of(story: Story, meaning: Meaning, *, how_many: bool) -> None:
    """Whether there is more than there would be without the card that adds to it, or how much more."""
    if meaning.measure is None or meaning.more is None:
        raise Unclear
    card = _responsible(story, bearings.amplifies)
    if meaning.more.relation == "double" and bearings.only_adds(card):
        raise Unclear(f"{card.name} adds to the amount: ask how much there is in all")
    ask = HowMany(meaning.measure, "#", (meaning.subject, *meaning.others))
    ask.seeker = meaning.chooser
    story.ask(ask)
    contrast = Contrast(
        meaning.more.relation,
        card.label,
        f"{meaning.said()}, because of {card.name}",
        f"{card.name} makes no difference to that" if how_many else meaning.said(False),
        by=None if how_many else meaning.more.by,
        counts=how_many,
        reason=bearings.why_not(card, "", "that"),
    )
    story.asks.append(contrast)


def applies(story: Story, clause: Clause) -> bool:
    return clause.verb in _VERBS or _is_about_mana_value(clause)


def _is_about_mana_value(clause: Clause) -> bool:
    named = [each.name for each in clause.objects if isinstance(each, Attribute)]
    return clause.verb in ("change", "reduce", "increase", "affect") and named == ["mana value"] and not clause.mood


def _mana_value_stays(story: Story, clause: Clause) -> None:
    """What only changes the price leaves the mana cost alone."""
    with telling.scene(story, clause) as frame:
        card = referents.one(story, source_in(frame.subject or Pronoun("it")), Role(story.speaker, prominence=3))
        value, spell = frame.needed_object(), "a spell"
        if isinstance(value, Attribute) and value.of is not None and as_thing(value.of).card is not None:
            spell = referents.one(story, value.of, Role(story.speaker, zone=Zone.HAND)).name
    if not bearings.adjusts_costs(card) or story.mentions("cop(y|ies)|face.down|prototype"):
        raise Unclear
    reason = Given(
        False,
        "mana value comes from the mana cost alone, whatever is added to the total cost or taken off it",
        ("202.3", "118.7", "601.2f"),
    )
    story.ask(Whether(reason, "", f"{card.name} doesn't change {spell}'s mana value"))


def ask(story: Story, clause: Clause) -> None:
    if _is_about_mana_value(clause):
        _mana_value_stays(story, clause)
        return
    verb, way = clause.verb.split()
    with telling.scene(story, replace(clause, verb=verb)) as frame:
        amount = frame.needed_object()
        assert isinstance(amount, Quantity)
        taxer = frame.prep("for|from|to", lambda phrase: _adjusts_costs(story, as_thing(phrase).card))
        if taxer is not None:
            referents.one(story, taxer, Role(story.opponent(story.speaker) if way == "more" else story.speaker))
        if verb == "pay" and not any(isinstance(each, Prep | Linked) for each in frame.adjuncts):
            if story.latest is None:
                raise Unclear
            frame.adjuncts.append(Prep("for", Pronoun(story.latest.label)))
        frame.objects = [Quantity("mana", asked="how many")]
        answers = story.answers
        descriptions.cost(story, frame)
    story.answers, asked = answers, story.answers
    card = _responsible(story, bearings.adjusts_costs)
    story.answers = asked
    assert story.latest is not None
    name, number = story.latest.name, "#" if amount.asked else amount.count
    words = f"{number} {way}" if number else way
    contrast = Contrast(
        "raise" if way == "more" else "lower",
        card.label,
        f"{name} costs {words}, because of {card.name}",
        f"{name} doesn't cost {way if amount.asked else words}",
        by=amount.count,
        counts=bool(amount.asked),
        reason=bearings.why_not(card, "", f"what {name} costs"),
    )
    story.asks.append(contrast)


def _adjusts_costs(story: Story, card: int | None) -> bool:
    return card is not None and " to " in story.face(card).oracle_text and "cost" in story.face(card).oracle_text
