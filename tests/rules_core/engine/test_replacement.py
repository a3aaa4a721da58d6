import pytest

from rules_core.errors import Unsupported
from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.spells import casting, enchantment, instant

BEAR = creature("Bear")
DOUBLE = "If a source would deal damage to a permanent or player, it deals double that damage instead."
DESTROY = ("Destroy target creature.", "Bear")
REGENERATE = ("Regenerate target creature.", "Bear")


def burn(amount, target="B"):
    return f"This spell deals {amount} damage to any target.", target


def test_each_replacement_applies_once():
    doublers = [enchantment(DOUBLE, "First"), enchantment(DOUBLE, "Second")]
    assert casting(burn(2), a=doublers).play().life("B") == 12


def test_the_affected_player_orders_replacements():
    setup = {
        "a": [enchantment(DOUBLE)],
        "b": [enchantment("If a source would deal damage to you, prevent 1 of that damage.", "Ward")],
    }
    assert {end.life("B") for end in casting(burn(3), **setup).outcomes()} == {15, 16}
    end = casting(burn(3), **setup).decide("B", picks=["Ward"]).play()
    assert end.life("B") == 16
    assert end.cited("616.1")


def test_once_one_replacement_has_applied_another_may_no_longer():
    exiler = enchantment("If a card would be put into a graveyard from anywhere, instead exile it.")
    bear = creature("Bear", text="If this creature would die, instead shuffle it into its owner's library.")
    ends = casting(DESTROY, a=[exiler], b=[bear]).outcomes()
    assert {(end.count("exile", "Bear"), end.count("library", "Bear")) for end in ends} == {(1, 0), (0, 1)}


def test_replacements_combine():
    first = enchantment("If you would gain life, draw that many cards instead.", "First")
    second = enchantment("If you would draw a card, return a card from your graveyard to your hand instead.", "Second")
    end = casting("You gain 1 life.", a=[first, second], a_graveyard=[BEAR]).decide(picks=["Bear"]).play()
    assert (end.life("A"), end.count("hand"), end.count("hand", "Bear")) == (20, 1, 1)


def test_a_replacement_does_not_apply_to_what_it_causes():
    text = "If you would draw a card, draw two cards instead."
    assert casting("Draw a card.", a=[enchantment(text), enchantment(text, "Twin")]).play().count("hand") == 4


def test_regeneration_must_come_first_and_works_once():
    end = casting(REGENERATE, DESTROY, a=[BEAR]).play()
    assert (end["Bear"].zone, end["Bear"].tapped) == ("battlefield", True)
    assert casting(REGENERATE, DESTROY, DESTROY, a=[BEAR]).play().count("graveyard", "Bear") == 1


def test_a_creature_that_cant_be_regenerated_dies():
    ban = ("Target creature can't be regenerated this turn.", "Bear")
    assert casting(REGENERATE, ban, burn(2, "Bear"), a=[BEAR]).play().count("graveyard", "Bear") == 1


def test_a_permanent_s_general_effect_misses_its_own_arrival():
    end = casting(invent("Orb", "Artifact", "Permanents enter tapped."), BEAR).play()
    assert (end["Orb"].tapped, end["Bear"].tapped) == (False, True)


def test_entering_looks_at_the_permanent_as_it_would_be_on_the_battlefield():
    tree = creature("Tree", text="This creature enters tapped.")
    jailer = enchantment("Cards in graveyards lose all abilities.")
    revive = ("Return target creature card from your graveyard to the battlefield.", "Tree")
    assert casting(revive, a=[jailer], a_graveyard=[tree]).play()["Tree"].tapped
    assert not casting(tree, a=[enchantment("All creatures lose all abilities.")]).play()["Tree"].tapped


def test_counters_that_a_permanent_enters_with_use_its_x_and_are_doubled():
    hydra = creature("Hydra", "0/0", "This creature enters with X +1/+1 counters on it.", "{X}")
    text = (
        "If an effect would put one or more counters on a permanent you control, it puts twice that"
        " many of those counters on that permanent instead."
    )
    assert casting(hydra, a=[enchantment(text)]).decide(numbers=[3]).play().size("Hydra") == "6/6"


@pytest.mark.parametrize(("pays", "life"), [(True, 18), (False, 20)])
def test_a_payment_is_made_before_the_land_enters(pays, life):
    pool = invent("Pool", "Land", "As this land enters, you may pay 2 life. If you don't, it enters tapped.")
    end = Board(a_hand=[pool]).land("Pool").decide(yes_no=[pays]).play()
    assert (end["Pool"].tapped, end.life("A")) == (not pays, life)


def test_a_choice_made_on_entering_feeds_the_linked_ability():
    text = "As this enchantment enters, choose a color.\nCreatures of the chosen color get +1/+1."
    end = casting(enchantment(text), a=[creature("Elf", cost="{G}"), BEAR]).decide(picks=["Green"]).play()
    assert (end.size("Elf"), end.size("Bear")) == ("3/3", "2/2")


def test_a_shield_is_used_up_across_events():
    shield = ("Prevent the next 3 damage that would be dealt to any target this turn.", "B")
    assert casting(shield, burn(2), burn(2), burn(2)).play().life("B") == 17


def test_each_creature_has_its_own_shield_and_latecomers_have_none():
    shield = "Prevent the next 1 damage that would be dealt to each creature this turn."
    sweep = "This spell deals 1 damage to each creature."
    end = casting(shield, creature("Late"), sweep, a=[BEAR, creature("Ape")]).play()
    assert [end[name].damage for name in ("Bear", "Ape", "Late")] == [0, 0, 1]


def test_a_static_prevention_applies_to_each_recipient():
    defender = enchantment("If a source would deal damage to a creature you control, prevent 1 of that damage.")
    end = casting("This spell deals 2 damage to each creature.", a=[defender, BEAR, creature("Ape")]).play()
    assert (end["Bear"].damage, end["Ape"].damage) == (1, 1)


def test_an_effect_on_the_rules_covers_creatures_that_arrive_later():
    fog = "Prevent all damage creatures would deal this turn."
    assert casting(fog, creature("Late", text="Haste")).attack("Late").play().life("B") == 20


def test_unpreventable_damage_is_dealt_and_the_rest_of_the_effect_happens():
    text = "If damage would be dealt to this creature, prevent that damage. Remove a +1/+1 counter from this creature."
    phantom = (creature("Bear", "4/4", text), {"counters": {"+1/+1": 2}})
    end = casting("Damage can't be prevented this turn.", burn(2, "Bear"), a=[phantom]).play()
    assert (end["Bear"].damage, end["Bear"].counters) == (2, {"+1/+1": 1})
    assert end.cited("615.12")


def test_an_added_effect_knows_how_much_was_prevented():
    text = (
        "Prevent the next 3 damage that would be dealt to you this turn. You gain life"
        " equal to the damage prevented this way."
    )
    assert casting(text, burn(2, "A")).play().life("A") == 22


def test_redirected_damage_keeps_its_source():
    martyr = creature("Martyr", "1/9", "All damage that would be dealt to you is dealt to this creature instead.")
    end = Board(a=[creature("Bear", text="Lifelink")], b=[martyr]).attack("Bear").play()
    assert (end.life("A"), end.life("B"), end["Martyr"].damage) == (22, 20, 2)


def test_a_shield_counter_stops_one_lot_of_damage():
    end = casting(burn(5, "Bear"), burn(1, "Bear"), a=[(BEAR, {"counters": {"shield": 1}})]).play()
    assert (end["Bear"].damage, end["Bear"].counters) == (1, {})


def test_a_skipped_step_draws_nothing():
    assert Board(b=[enchantment("Skip your draw step.")]).at("main1", 2).play().count("hand") == 0


def test_a_skipped_turn_goes_to_the_next_player():
    end = casting(("Target player skips their next turn.", "B")).at("main1", 2).play()
    assert end.game.active.name == "A"


def test_what_would_die_this_turn_is_exiled():
    flame = instant(
        "This spell deals 2 damage to target creature. If that creature would die this turn, exile it instead."
    )
    assert casting((flame, "Bear"), b=[BEAR]).play().count("exile", "Bear") == 1


def test_an_entering_card_cant_be_chosen_by_its_own_effect():
    ghoul = creature("Ghoul", text="As this creature enters, exile a creature card from your graveyard.")
    revive = ("Return target creature card from your graveyard to the battlefield.", "Ghoul")
    end = casting(revive, a_graveyard=[ghoul, BEAR]).play()
    assert (end.count("battlefield", "Ghoul"), end.count("exile", "Bear")) == (1, 1)


def test_which_damage_a_shared_shield_stops_is_not_guessed():
    shield = "Prevent the next 1 damage that would be dealt to you and/or permanents you control this turn."
    with pytest.raises(Unsupported, match="which damage"):
        casting(shield, "This spell deals 1 damage to each creature and each player.", a=[BEAR]).play()


def test_prevention_of_a_spell_s_damage_carries_over_to_its_permanent():
    ogre = creature("Ogre", text="Haste")
    heed = instant("Prevent all damage a source of your choice would deal this turn.")
    board = casting(ogre, b_hand=[heed]).cast("Spell", by="B", in_response_to="Ogre").decide("B", picks=["Ogre"])
    assert board.attack("Ogre").play().life("B") == 20


def test_one_additional_token_comes_with_all_those_created_together():
    text = "If one or more tokens would be created under your control, those tokens plus an additional Food token"
    took = enchantment(f"{text} are created instead.")
    text = "If you would create a Clue, Food, or Treasure token, instead create one of each."
    board = casting("Create a Clue token.", a=[took, enchantment(text, "Factory")]).decide(picks=["Factory"])
    assert board.play().count("battlefield", "Food Token") == 2


def test_being_shuffled_in_instead_is_a_shuffle():
    bear = creature("Bear", text="If this creature would die, shuffle it into its owner's library instead.")
    watcher = enchantment("Whenever a player shuffles their library, you gain 1 life.")
    assert casting(DESTROY, a=[watcher], b=[bear]).play().life("A") == 21


def test_what_wasnt_cast_is_exiled_instead_of_entering():
    priest = enchantment("If a nontoken creature would enter and it wasn't cast, exile it instead.")
    revive = ("Return target creature card from your graveyard to the battlefield.", "Bear")
    end = casting(creature("Ape"), revive, a=[priest], a_graveyard=[BEAR]).play()
    assert (end.count("battlefield", "Ape"), end.count("exile", "Bear")) == (1, 1)


def test_a_card_exiled_instead_is_exiled_with_the_source():
    text = "If a creature would die, exile it instead.\nThis creature gets +1/+1 for each card exiled with it."
    assert casting(DESTROY, a=[creature("Keeper", text=text)], b=[BEAR]).play().size("Keeper") == "3/3"
