import random

import pytest

from rules_core.errors import TooComplex
from rules_core.model.abilities import (
    Activated,
    Keyword,
    SpellAbility,
    Triggered,
    UnreadAbility,
    UnreadCondition,
    UnreadEffect,
)
from rules_core.model.cards import PrintedCard, PrintedFace
from rules_core.model.filters import InZone
from rules_core.model.node import walk
from rules_core.model.selectors import Target
from rules_core.model.terms import EVERYWHERE, Zone
from rules_core.oracle.compiler import compile_card, compile_line, readings
from rules_core.oracle.lines import tokenize
from rules_core.oracle.pronouns import PRONOUNS
from tests.support.cards import corpus_records, creature, invent, printed


def abilities(card):
    return compile_card(card).faces[0].abilities


@pytest.mark.parametrize(
    "text",
    [
        "Whenever Orla, Tide Caller attacks, draw a card.",
        "Whenever Orla attacks, draw a card.",
        "Whenever this permanent attacks, draw a card. (To draw, take the top card.)",
        "Battalion — Whenever this creature attacks, draw a card.",
        "Call of the Tide — Whenever this creature attacks, draw a card.",
    ],
)
def test_names_reminder_text_and_labels_change_nothing(text):
    card = invent("Orla, Tide Caller", "Legendary Creature — Merfolk", text, size="1/1")
    assert abilities(card) == compile_line("Whenever this creature attacks, draw a card.")
    assert not compile_card(card).unread


def test_typographic_quotes_and_minus_signs_read_like_plain_ones():
    assert compile_line("−1: Return target creature to its owner’s hand.") == compile_line(
        "-1: Return target creature to its owner's hand."
    )


def test_a_card_named_for_its_own_verb_is_still_read():
    assert not compile_card(invent("Exile", "Instant", "Exile target creature.")).unread


def test_an_ability_keeps_its_printed_line_without_reminder_text():
    (ability,) = abilities(creature("Scout", text="{T}: Scry 1. (Look at the top card of your library.)"))
    assert ability.text == "{T}: Scry 1."


def test_a_spells_lines_are_one_ability_with_its_targets_numbered_throughout():
    spell = invent("Two Things", "Instant", "Tap target creature.\nDestroy target land.\nCycling {2}")
    cycling, instructions = abilities(spell)
    assert isinstance(cycling, Keyword) and isinstance(instructions, SpellAbility)
    assert [part.slot for part in walk(instructions) if isinstance(part, Target)] == [0, 1]


def test_a_split_card_has_both_halves_off_the_stack():
    halves = (PrintedFace("Up", "Instant", "{W}", "Draw a card."), PrintedFace("Down", "Sorcery", "{2}{B}", "Scry 1."))
    both = compile_card(PrintedCard("Up // Down", halves, "split")).default
    assert (both.names, both.mana_cost.value(), both.colors) == (["Up", "Down"], 4, {"W", "B"})
    assert both.types == {"Instant", "Sorcery"}


def test_a_flipped_card_keeps_its_cost_and_colour():
    faces = (PrintedFace("Novice", "Creature", "{G}", power="1", toughness="1"), PrintedFace("Sage", "Enchantment"))
    flipped = compile_card(PrintedCard("Novice // Sage", faces, "flip")).faces[1]
    assert (str(flipped.mana_cost), flipped.colors) == ("{G}", {"G"})


def test_an_unread_line_is_listed_as_printed():
    line = "Whenever you yodel, draw a card. (Loudly.)"
    assert compile_card(creature("Singer", text=f"Flying\n{line}")).unread == (line,)


@pytest.mark.parametrize(
    ("line", "kind"), [("When this creature dies, yodel twice.", Triggered), ("{2}, {T}: Yodel twice.", Activated)]
)
def test_a_trigger_condition_or_cost_is_kept_when_only_the_effect_is_unread(line, kind):
    (ability,) = compile_line(line)
    assert type(ability) is kind and isinstance(ability.effect, UnreadEffect)


def test_an_unread_intervening_if_is_a_hole_in_a_trigger_that_is_otherwise_read():
    (ability,) = compile_line("When this creature dies, if you yodelled, draw a card.")
    assert ability.events and isinstance(ability.condition, UnreadCondition)


@pytest.mark.parametrize(
    ("line", "zones"),
    [
        ("Creatures you control yodel.", {Zone.BATTLEFIELD}),
        ("This spell can't be yodelled at.", {Zone.BATTLEFIELD, Zone.STACK}),
        ("As long as this card is in your graveyard, you yodel.", {Zone.BATTLEFIELD, Zone.GRAVEYARD}),
        ("Madness—Yodel.", {Zone.BATTLEFIELD, Zone.STACK, Zone.HAND, Zone.GRAVEYARD}),
        ("This creature's power is equal to your best yodel.", set(EVERYWHERE)),
    ],
)
def test_a_hole_is_wherever_its_line_could_function(line, zones):
    assert set(compile_line(line)[0].zones) == zones


@pytest.mark.parametrize(
    ("line", "zone"),
    [
        ("{B}: Return this card from your graveyard to your hand.", Zone.GRAVEYARD),
        (
            "Whenever you gain life, return this card from your graveyard to your hand at the beginning of the next"
            " end step.",
            Zone.GRAVEYARD,
        ),
        ("At the beginning of your upkeep, if this card is in your graveyard, you gain 1 life.", Zone.GRAVEYARD),
        (
            "{T}: You may put a creature card with mana value equal to the number of charge counters on this artifact"
            " from your hand onto the battlefield.",
            Zone.BATTLEFIELD,
        ),
    ],
)
def test_an_ability_functions_where_it_moves_its_card_from(line, zone):
    (ability,) = compile_line(line)
    assert not isinstance(ability, UnreadAbility) and ability.zones == (zone,)


@pytest.fixture(scope="module")
def sample():
    return [printed(record) for record in random.Random(7).sample(corpus_records(), 600)]


def test_most_real_cards_are_read_whole_and_no_pronoun_is_left_in_them(sample):
    cards = list(map(compile_card, sample))
    assert sum(not card.unread for card in cards) > 0.7 * len(cards)
    parts = (part for card in cards for face in card.faces for each in face.abilities for part in walk(each))
    assert not any(isinstance(part, PRONOUNS) for part in parts)


def test_no_real_card_swallows_a_nonsense_word(sample):
    rng = random.Random(7)
    for card in sample[:300]:
        face = card.faces[0]
        if "(" in face.oracle_text or " — " in face.oracle_text or " " not in face.oracle_text:
            continue
        words = face.oracle_text.split(" ")
        words.insert(rng.randrange(1, len(words)), "while yodelling")
        assert compile_card(invent(face.name, face.type_line, " ".join(words))).unread, " ".join(words)


@pytest.mark.parametrize(
    "text", ["Destroy target creature " + "attached to a creature " * 50 + ".", "Draw a card.\n" * 400, '"' * 200, ":"]
)
def test_absurd_text_is_unread_rather_than_an_error(text):
    assert compile_card(invent("Riddle", "Instant", text)).unread


@pytest.mark.parametrize(
    "text",
    [
        "Prevent all damage that would be dealt to and dealt by target creature this turn.",
        "Exile all but the bottom card of target player's library.",
    ],
)
def test_one_target_that_a_meaning_uses_twice_stays_one_target(text):
    (spell,) = abilities(invent("Spell", "Instant", text))
    assert len({part.slot for part in walk(spell) if isinstance(part, Target)}) == 1


def test_a_line_that_exhausts_the_parser_leaves_the_face_unread():
    text = "Destroy target creature" + " with a creature attached to a creature or artifact you control" * 12 + "."
    assert compile_card(invent("Spell", "Instant", text)).unread == (text,)


@pytest.mark.parametrize(
    "text", ["Commanders you control have hexproof.", "As long as you control a commander, this creature has haste."]
)
def test_only_a_commander_on_the_battlefield_is_controlled(text):
    assert InZone(Zone.BATTLEFIELD) in walk(compile_line(text)[0])


def test_a_line_that_can_be_bracketed_in_very_many_ways_is_refused_early():
    with pytest.raises(TooComplex):
        readings("effects", tokenize(f"Untap {' and '.join(['all creatures'] * 40)}."))
