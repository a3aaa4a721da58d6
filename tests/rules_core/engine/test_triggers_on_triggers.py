"""Abilities that trigger on another ability's triggering or on a keyword's doing, on invented cards."""

import pytest

from tests.support.board import Board
from tests.support.cards import creature
from tests.support.spells import casting, enchantment

PROCTOR = enchantment(
    "Whenever a permanent entering causes a triggered ability to trigger, "
    "counter that ability unless its controller pays {2}."
)
HEALER = creature("Healer", text="When this creature enters, you gain 3 life.")


@pytest.mark.parametrize("side", ["a", "b"])
@pytest.mark.parametrize(("pays", "life"), [(False, 20), (True, 23)])
def test_a_trigger_on_a_trigger_resolves_first_whoever_controls_it(side, pays, life):
    board = Board(**{side: [PROCTOR]}, a_hand=[HEALER], a_pays_freely=True).cast("Healer").decide(yes_no=[pays])
    assert board.play().life("A") == life


def test_the_other_players_trigger_is_countered_on_the_active_players_turn():
    warden = creature("Warden", text="Whenever another creature enters, you gain 1 life.")
    board = Board(a=[PROCTOR], b=[warden], a_hand=[creature("Bear")], a_pays_freely=True).cast("Bear")
    assert board.play().life("B") == 20


def test_a_trigger_with_another_cause_is_left_alone():
    mourned = creature("Mourned", text="When this creature dies, you gain 3 life.")
    assert casting("Destroy all creatures.", a=[PROCTOR, mourned]).play().life("A") == 23


@pytest.mark.parametrize(("champions", "life"), [(True, 23), (False, 20)])
def test_being_championed(champions, life):
    text = "Champion a creature\nWhen a creature is championed with this creature, you gain 3 life."
    board = Board(a=[creature("Bear")], a_hand=[creature("Clique", text=text)], a_pays_freely=True).cast("Clique")
    assert board.decide(yes_no=[champions]).play().life("A") == life
