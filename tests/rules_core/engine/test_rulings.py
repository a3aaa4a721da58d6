"""Points that official rulings settle, on invented cards."""

import pytest

from rules_core.errors import Illegal, Unsupported
from rules_core.model.cards import PrintedCard, PrintedFace
from tests.support.board import Board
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


def equipment(text):
    return invent("Gear", "Artifact — Equipment", text)


def test_equipment_that_leaves_the_battlefield_becomes_unattached():
    gear = equipment("Whenever this Equipment becomes unattached from a permanent, sacrifice that permanent.")
    assert casting("Destroy all artifacts.", a=[BEAR, (gear, ON_BEAR)]).play().count("graveyard", "Bear") == 1


def test_what_was_attached_to_a_creature_that_has_left_is_still_counted():
    bear = creature(
        "Bear", "2/2", "When this creature dies, you gain 1 life for each Aura and Equipment attached to it."
    )
    board = casting("Destroy all creatures.", a=[bear, (equipment(""), ON_BEAR), (aura(""), ON_BEAR)])
    assert board.play().life("A") == 22


def test_what_was_attached_to_a_creature_that_has_left_is_no_target():
    bear = creature("Bear", "2/2", "When this creature dies, destroy target Equipment attached to it.")
    assert casting("Destroy all creatures.", a=[bear, (equipment(""), ON_BEAR)]).play().count("battlefield") == 1


@pytest.mark.parametrize(
    "copying",
    [
        "Create a token that's a copy of target creature.",
        "Each creature you control becomes a copy of target creature.",
    ],
)
def test_a_copy_of_a_flip_card_can_flip(copying):
    pupil = PrintedFace(
        "Pupil", "Creature — Monk", "{1}", "Whenever you gain life, flip this creature.", None, "1", "1"
    )
    card = PrintedCard("Pupil", (pupil, PrintedFace("Master", "Creature — Monk", "", "", None, "4", "4")), "flip")
    end = casting((copying, "Pupil"), "You gain 1 life.", a=[BEAR], b=[card]).play()
    assert end.count("battlefield", "Master", "A") == 1


def test_a_token_put_into_a_library_is_not_a_card_to_draw():
    spell = "Put target creature on top of its owner's library. Draw a card."
    assert casting((spell, "Bear"), a=[(BEAR, {"token": True})]).play().count("hand", "Mountain") == 1


def test_the_step_names_the_player_who_chooses_for_another():
    spell = (
        "For each player, you choose from among the permanents that player controls an artifact, a creature, an "
        "enchantment, and a planeswalker. Then each player sacrifices all other nonland permanents they control."
    )
    assert "A chooses Bear" in [note.text for note in casting(spell, b=[BEAR]).play().game.trace]


def test_a_card_that_has_lost_flashback_in_the_graveyard_cannot_be_cast_from_there():
    def board(*battlefield):
        spell = instant("You gain 1 life.\nFlashback {0}")
        return Board(a_graveyard=[spell], b=list(battlefield)).cast("Spell", using="flashback")

    assert board().play().life("A") == 21
    with pytest.raises(Illegal):
        board(enchantment("Cards in graveyards lose all abilities.")).play()


def test_a_copy_of_a_preparation_card_is_not_taken_to_have_no_prepare_spell():
    sage = PrintedFace("Sage", "Creature — Monk", "{1}", "This creature enters prepared.", None, "1", "1")
    card = PrintedCard("Sage", (sage, PrintedFace("Balm", "Instant", "{1}", "You gain 1 life.")), "prepare")
    with pytest.raises(Unsupported, match="prepare spell"):
        casting(("Create a token that's a copy of target creature.", "Sage"), a=[card]).play()


def test_the_first_card_drawn_in_a_draw_step_may_come_of_a_replacement():
    thief = enchantment(
        "If an opponent would draw a card except the first one they draw in each of their draw steps, "
        "instead that player skips that draw and you gain 1 life."
    )
    doubler = enchantment("If you would draw a card, draw two cards instead.", "Doubler")
    end = Board(a=[thief], b=[doubler]).at("draw", 2).play()
    assert (end.count("hand", player="B"), end.life("A")) == (1, 21)


@pytest.mark.parametrize(("whose", "life"), [("your", 21), ("target opponent's", 20)])
def test_searching_another_library_is_not_searching_your_own(whose, life):
    watcher = enchantment("Whenever you search your library, you gain 1 life.")
    assert casting(f"Search {whose} library for a creature card and exile it.", a=[watcher]).play().life("A") == life
