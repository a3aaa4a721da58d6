"""Pronouns and unspoken comparisons whose nearest candidate is the wrong one."""

import pytest

from rules_core.errors import Illegal
from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.spells import aura, casting, enchantment, instant

BEAR, OX = creature("Bear", cost="{2}"), creature("Ox", "3/3", cost="{3}")


def test_the_creature_that_died_is_not_the_target():
    heir = enchantment(
        "Whenever a creature you control dies, put X +1/+1 counters on target creature you control, "
        "where X is the power of the creature that died."
    )
    assert casting(("Destroy target creature.", "Ox"), a=[heir, BEAR, OX]).play().size("Bear") == "5/5"


def test_greater_power_is_greater_than_that_of_the_other_party_to_the_block():
    sneak = creature("Sneak", "2/2", "This creature can't be blocked by creatures with greater power.")
    assert Board(a=[sneak], b=[BEAR]).attack("Sneak").block("Bear", "Sneak").play().life("B") == 20
    with pytest.raises(Illegal):
        Board(a=[sneak], b=[OX]).attack("Sneak").block("Ox", "Sneak").play()


def test_a_card_is_not_compared_with_itself():
    seer = enchantment(
        "Whenever you cast your first spell each turn, reveal the top card of your library. You may cast it without "
        "paying its mana cost if it's a spell with lesser mana value. If you don't cast it, put it into your hand."
    )
    board = casting(OX, a=[seer], a_library=[BEAR]).decide(yes_no=[True])
    assert board.play().count("battlefield", "Bear") == 1


def test_counters_go_on_the_creature_that_is_still_there():
    embrace = aura(
        "Whenever a creature dealt damage by enchanted creature this turn dies, put a +1/+1 counter on that creature."
    )
    board = Board(a=[OX, (embrace, {"attached_to": "Ox"})], b=[BEAR]).attack("Ox").block("Bear", "Ox")
    assert board.play().size("Ox") == "4/4"


def test_what_is_revealed_is_the_card_drawn_and_not_the_equipped_creature():
    text = "Whenever equipped creature attacks, draw a card and reveal it. You lose life equal to its mana value."
    gear = invent("Gear", "Artifact — Equipment", text)
    assert Board(a=[BEAR, (gear, {"attached_to": "Bear"})], a_library=[OX]).attack("Bear").play().life("A") == 17


def test_that_creature_is_whichever_of_the_two_kinds_died():
    bond = aura("Whenever enchanted creature or another creature dies, you gain life equal to that creature's power.")
    board = casting(("Destroy target creature.", "Ox"), a=[BEAR, OX, (bond, {"attached_to": "Bear"})])
    assert board.play().life("A") == 23


def test_the_creature_card_is_not_one_of_the_noncreature_cards():
    spell = (
        "Reveal cards from the top of your library until you reveal a creature card. Put all noncreature cards "
        "revealed this way into your graveyard, then put the creature card onto the battlefield."
    )
    end = casting(spell, a_library=["Island", BEAR]).play()
    assert (end.count("battlefield", "Bear"), end.count("graveyard", "Island")) == (1, 1)


@pytest.mark.parametrize(("kicked", "left"), [(True, 0), (False, 1)])
def test_a_kicked_effect_keeps_the_target_that_it_speaks_of(kicked, left):
    text = (
        "Kicker {1}\nSpell deals 2 damage to target creature. If this spell was kicked, destroy that creature instead."
    )
    assert casting((instant(text), "Ox"), b=[OX]).decide(yes_no=[kicked]).play().count("battlefield") == left


def test_a_cost_can_exile_the_card_that_it_has_just_revealed():
    spell = instant("As an additional cost to cast this spell, behold an Elf and exile it.\nYou gain 1 life.")
    end = casting(spell, a_hand=[invent("Scout", "Creature — Elf", size="1/1")]).play()
    assert (end.count("exile", "Scout"), end.life("A")) == (1, 21)


def test_after_a_spell_is_copied_it_is_still_the_original():
    balm, echo = instant("You gain 1 life.", "Balm"), instant("Copy target spell, then return it to its owner's hand.")
    end = Board(a_hand=[balm, echo]).cast("Balm").cast("Spell", "Balm", respond=True).play()
    assert (end.life("A"), end.count("hand", "Balm")) == (21, 1)


@pytest.mark.parametrize(
    ("sequel", "in_graveyard"),
    [
        ("Put those cards into your graveyard.", 1),
        ("Put those cards into your graveyard and the rest into your hand.", 0),
    ],
)
def test_those_cards_are_all_that_were_revealed_unless_there_is_a_rest(sequel, in_graveyard):
    spell = f"Reveal cards from the top of your library until you reveal two land cards. {sequel}"
    assert casting(spell, a_library=["Island", BEAR, "Island"]).play().count("graveyard", "Bear") == in_graveyard


@pytest.mark.parametrize(("top", "life", "tokens"), [(BEAR, 20, 1), ("Island", 21, 0), (instant(""), 25, 0)])
def test_each_test_in_a_series_is_of_the_same_card(top, life, tokens):
    spell = (
        "Reveal the top card of your library. If it's a creature card, create a Treasure token. "
        "If it's a land card, you gain 1 life. Otherwise, you gain 5 life."
    )
    end = casting(spell, a_library=[top]).play()
    assert (end.life("A"), end.count("battlefield")) == (life, tokens)


def test_every_row_of_a_die_table_speaks_of_the_same_target():
    spell = (
        "Exile target creature, then roll a d20.\n1—9 | Its controller creates a Treasure token.\n"
        "10—20 | Its controller creates a Food token."
    )
    assert {end.count("battlefield", player="B") for end in casting((spell, "Ox"), b=[OX]).outcomes()} == {1}


def test_what_an_owner_shuffles_away_is_the_thing_owned():
    text = "If this creature would deal combat damage to a creature, prevent that damage and "
    text += "that creature's owner shuffles it into their library."
    end = Board(a=[creature("Statue", "4/4", text)], b=[OX]).attack("Statue").block("Ox", "Statue").play()
    assert (end.count("battlefield", "Statue"), end.count("library", "Ox")) == (1, 1)


def test_y_is_the_toughness_of_the_card_whose_power_is_x():
    spell = (
        "Exile the top card of your library. Target creature gets +X/+Y until end of turn, "
        "where X is the exiled card's power and Y is its toughness."
    )
    assert casting((spell, "Bear"), a=[BEAR], a_library=[creature("Wall", "1/5")]).play().size("Bear") == "3/7"
