"""Points that official rulings settle, on invented cards."""

import pytest

from rules_core.errors import Unsupported
from tests.support.cards import creature, invent
from tests.support.spells import aura, casting, enchantment, instant

BEAR = creature("Bear")
ON_BEAR = {"attached_to": "Bear"}


def test_an_x_defined_as_a_negative_number_is_zero():
    shadow = creature("Shadow", "30/30", "This creature gets -X/-X, where X is your life total.")
    angel = enchantment("You can't lose the game.")
    assert casting("You lose 22 life.", a=[shadow, angel]).play().size("Shadow") == "30/30"


@pytest.mark.parametrize("spell", ["Destroy all permanents.", "Destroy all creatures."])
def test_an_aura_is_found_whether_it_dies_with_its_creature_or_after(spell):
    destiny = aura("When enchanted creature dies, return this card to its owner's hand.")
    assert casting(spell, a=[BEAR, (destiny, ON_BEAR)]).play().count("hand", "Aura") == 1


@pytest.mark.parametrize(
    ("spell", "life"), [("Destroy all permanents.", 21), ("Destroy all Auras. Destroy all creatures.", 20)]
)
def test_a_creature_was_enchanted_only_by_what_it_had_as_it_left(spell, life):
    bear = creature("Bear", "2/2", "When this creature dies, if it was enchanted, you gain 1 life.")
    assert casting(spell, a=[bear, (aura(""), ON_BEAR)]).play().life("A") == life


def test_a_discarded_card_is_found_after_its_madness_is_declined():
    tomb = enchantment("Whenever you discard a card, exile that card from your graveyard.")
    mad = instant("You gain 1 life.\nMadness {0}", "Mad")
    board = casting("Discard your hand.", a=[tomb], a_hand=[mad]).decide(yes_no=[False], trigger_order=["Charm"])
    assert board.play().count("exile", "Mad") == 1


def test_cards_drawn_this_way_are_not_counted_once_the_draws_have_become_other_draws():
    doubler = enchantment("If you would draw a card, draw two cards instead.")
    with pytest.raises(Unsupported, match="drawn this way"):
        casting("Draw two cards. You gain 1 life for each card drawn this way.", a=[doubler]).play()


def test_a_draw_that_is_skipped_is_not_a_card_drawn_this_way():
    skipper = enchantment("If you would draw a card, you gain 5 life instead.")
    assert casting("Draw a card. You lose 1 life for each card drawn this way.", a=[skipper]).play().life("A") == 25


@pytest.mark.parametrize(("paid", "life"), [([True, False, False], 22), ([False, True, True, False], 23)])
def test_each_instance_of_replicate_copies_for_its_own_payments(paid, life):
    djinn = enchantment("Each instant spell you cast has replicate. The replicate cost is equal to its mana cost.")
    spell = invent("Balm", "Instant", "Replicate {2}\nYou gain 1 life.", "{1}")
    assert casting(spell, a=[djinn]).decide(yes_no=paid).play().life("A") == life
