"""What a description takes in, seen by counting it on one board."""

import pytest

from tests.support.board import Board
from tests.support.cards import creature, invent

STAYS_TAPPED = "This creature doesn't untap during your untap step."
MINE = [
    invent("Elf", "Creature — Elf Warrior", "", "{G}", "1/1"),
    invent("Angel", "Legendary Creature — Angel Cleric", "Flying", "{3}{W}{W}", "4/4"),
    (
        invent("Golem", "Artifact Creature — Golem", STAYS_TAPPED, "{3}", "3/3"),
        {"tapped": True, "counters": {"+1/+1": 2}},
    ),
    invent("Relic", "Artifact", "", "{2}"),
    "Forest",
    invent("Gate", "Land — Gate"),
]
THEIRS = [invent("Imp", "Creature — Imp", "Flying", "{B}{R}", "2/1"), invent("Pact", "Enchantment", "", "{B}"), "Swamp"]
GRAVEYARD = [invent("Zap", "Instant", "Scry 1.", "{R}"), creature("Bear"), "Island"]


def life_gained(text):
    probe = invent("Probe", "Sorcery", text)
    board = Board(a=MINE, b=THEIRS, a_graveyard=GRAVEYARD, b_graveyard=["Plains"], a_hand=[probe, "Plains"], b_life=9)
    return board.cast("Probe").play().life("A") - 20


@pytest.mark.parametrize(
    ("things", "count"),
    [
        ("creature", 4),
        ("creature you control", 3),
        ("creature you don't control", 1),
        ("untapped creature you control", 2),
        ("nonartifact, nonwhite creature", 2),
        ("white or green creature", 2),
        ("multicolored permanent", 1),
        ("colorless nonland permanent", 2),
        ("artifact creature", 1),
        ("artifact and enchantment", 3),
        ("Elf or Golem creature you control", 2),
        ("artifact, enchantment, or creature with flying", 5),
        ("artifact or creature with mana value 2 or less", 3),
        ("creature with flying an opponent controls", 1),
        ("creature without flying", 2),
        ("creature with power 4 or greater", 2),
        ("creature with power greater than its toughness", 1),
        ("creature with power less than the number of lands you control", 1),
        ("creature with a +1/+1 counter on it", 1),
        ("basic land or Gate you control", 2),
        ("historic permanent", 3),
        ("permanent named Relic", 1),
        ("card in your graveyard", 3),
        ("instant or land card in your graveyard", 2),
        ("permanent card in all graveyards", 3),
        ("card in your hand", 1),
        ("land or red card in your graveyard", 2),
        ("land card in each graveyard", 2),
        ("card type among cards in your graveyard", 3),
        ("color among permanents you control", 2),
        ("basic land type among lands you control", 1),
        ("+1/+1 counter on creatures you control", 2),
        ("creature in your party", 2),
        ("opponent", 1),
        ("two permanents you control", 3),
    ],
)
def test_for_each_counts_exactly_what_is_described(things, count):
    assert life_gained(f"You gain 1 life for each {things}.") == count


@pytest.mark.parametrize(
    ("quantity", "value"),
    [
        ("the greatest power among creatures you control", 5),
        ("the total toughness of creatures you control", 10),
        ("twice the number of lands you control", 4),
        ("one plus the number of Elves you control", 2),
        ("half the number of creatures you control, rounded up", 2),
        ("your devotion to white and green", 3),
        ("the lowest life total among all players", 9),
    ],
)
def test_a_quantity_is_worked_out(quantity, value):
    assert life_gained(f"You gain life equal to {quantity}.") == value


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("you control an Angel", True),
        ("you control an Imp", False),
        ("you control no enchantments", True),
        ("you control four or more creatures", False),
        ("you control an artifact and an enchantment", False),
        ("you control an artifact or an enchantment", True),
        ("an opponent controls more lands than you", False),
        ("you have more life than each opponent", True),
        ("an opponent has 10 or less life", True),
        ("you have no cards in hand", False),
        ("there are three or more cards in your graveyard", True),
        ("a graveyard has four or more cards in it", False),
        ("it's not your turn", False),
        ("a creature died this turn", False),
        ("you've cast two or more spells this turn", False),
        ("you've cast a sorcery spell this turn", True),
        ("no spells were cast last turn", False),
    ],
)
def test_a_condition_decides_whether_the_effect_happens(condition, holds):
    assert life_gained(f"If {condition}, you gain 3 life.") == 3 * holds


def test_the_difference_is_between_the_two_sides_of_the_condition():
    assert life_gained("If you have fewer than seven cards in hand, you gain life equal to the difference.") == 6
