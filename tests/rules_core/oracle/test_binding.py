import pytest

from rules_core.errors import Illegal
from rules_core.oracle.compiler import compile_card
from tests.support.board import Board
from tests.support.cards import creature, invent

BEAR, GIANT = creature("Bear"), creature("Giant", "4/5")


def cast(text, *targets, a=(), b=(BEAR,), **setup):
    hand = [invent("Spell", "Sorcery", text), *setup.pop("a_hand", ())]
    return Board(a=list(a), b=list(b), a_hand=hand, **setup).cast("Spell", *targets)


def test_it_is_the_latest_target_rather_than_the_card_itself():
    text = "When this creature enters, target creature gets +1/+0 until end of turn. Tap it."
    end = Board(a_hand=[creature("Coach", text=text)], b=[BEAR]).cast("Coach").decide(targets=["Bear"]).play()
    assert end["Bear"].tapped and not end["Coach"].tapped


def test_it_is_the_subject_of_the_trigger_and_that_creature_the_other():
    text = "Whenever this creature blocks or becomes blocked by a creature, put a +1/+1 counter on it"
    duelist = creature("Duelist", "0/9", f"{text} and put a -1/-1 counter on that creature.")
    end = Board(a=[duelist], b=[GIANT]).attack("Duelist").block("Giant", "Duelist").play()
    assert (end.size("Duelist"), end.size("Giant")) == ("1/10", "3/4")


@pytest.mark.parametrize("event", ["blocks or becomes blocked by a creature", "deals damage to a creature"])
def test_that_creature_is_not_the_equipped_one(event):
    blade = invent(
        "Blade", "Artifact — Equipment", f"Whenever equipped creature {event}, exile that creature.\nEquip {{0}}"
    )
    board = Board(a=[blade, GIANT], b=[creature("Wall", "0/9")]).activate("Blade", "Giant")
    end = board.attack("Giant").block("Wall", "Giant").play()
    assert (end.count("exile", "Wall"), end.count("exile", "Giant")) == (1, 0)


def test_they_are_the_attacker_and_not_you_or_your_planeswalkers():
    text = "Whenever an opponent attacks you and/or planeswalkers you control, they lose 3 life."
    assert Board(a=[BEAR], b=[invent("Ward", "Enchantment", text)]).attack("Bear").play().life("A") == 17


def test_that_opponent_is_not_a_controller_mentioned_since():
    text = "Whenever a creature deals combat damage to one of your opponents, its controller draws a card and that"
    end = Board(a=[BEAR, invent("Spur", "Enchantment", f"{text} opponent loses 3 life.")]).attack("Bear").play()
    assert (end.life("A"), end.life("B")) == (20, 15)


def test_that_creature_is_the_one_called_a_creature_rather_than_any_target():
    text = "Sacrifice a creature. Spell deals X damage to any target, where X is that creature's power."
    assert cast(text, "B", a=[GIANT]).play().life("B") == 16


def test_a_verbs_object_is_not_its_own_subject():
    brazier = invent("Brazier", "Artifact", "Whenever a creature enters, this artifact deals 2 damage to it.")
    assert Board(a=[brazier], a_hand=[GIANT]).cast("Giant").play()["Giant"].damage == 2


def test_a_counter_is_not_put_on_what_was_just_sacrificed():
    text = "When this creature enters, sacrifice another creature. If you do, put a +1/+1 counter on it."
    assert Board(a=[BEAR], a_hand=[creature("Glutton", text=text)]).cast("Glutton").play().size("Glutton") == "3/3"


def test_its_controller_and_its_power_use_last_known_information():
    end = cast("Destroy target creature. Its controller loses life equal to its power.", "Giant", b=[GIANT]).play()
    assert (end.life("A"), end.life("B")) == (20, 16)


def test_its_passes_over_cards_drawn_to_the_creature_last_mentioned():
    text = (
        "As an additional cost to cast this spell, sacrifice a creature.\n"
        "You draw cards equal to the sacrificed creature's power, then you gain life equal to its toughness."
    )
    end = cast(text, a=[GIANT]).play()
    assert (end.count("hand", player="A"), end.life("A")) == (4, 25)


def test_it_is_a_token_once_one_has_been_made():
    end = cast("Create a 1/1 red Goblin creature token. Put two +1/+1 counters on it.").play()
    assert end.size("Goblin Token") == "3/3"


def test_those_creatures_are_the_ones_affected_and_not_later_arrivals():
    text = "Tap all creatures. Create a 1/1 red Goblin creature token. Put a +1/+1 counter on each of those creatures."
    end = cast(text).play()
    assert (end.size("Bear"), end.size("Goblin Token")) == ("3/3", "1/1")


def test_them_is_the_whole_group_even_if_the_instruction_changed_only_some():
    assert cast("Untap all creatures and gain control of them.").play().count("battlefield", "Bear", "A") == 1


def test_a_creature_is_not_told_to_block_itself():
    lure = creature("Lure", text="Whenever this creature attacks, target creature blocks it this turn if able.")
    end = Board(a=[lure], b=[GIANT]).decide(targets=["Giant"]).attack("Lure").play()
    assert end.count("graveyard", "Lure") == 1


def test_this_way_counts_only_what_it_was_done_to():
    wall = creature("Wall", text="Indestructible")
    text = "Destroy all creatures. You gain 2 life for each creature destroyed this way."
    assert cast(text, a=[wall]).play().life("A") == 22


def test_that_many_is_what_the_last_instruction_did():
    end = cast("Discard your hand, then draw that many cards.", a_hand=["Forest", "Forest"]).play()
    assert end.count("hand", "Mountain") == 2


def test_that_much_is_the_amount_of_the_triggering_event():
    leech = creature("Leech", "3/3", "Whenever this creature deals damage, you gain that much life.")
    assert Board(a=[leech]).attack("Leech").play().life("A") == 23


def test_each_player_answers_for_their_own_things():
    end = cast("Each player loses life equal to the number of creatures they control.", b=[BEAR, GIANT]).play()
    assert (end.life("A"), end.life("B")) == (20, 18)


def test_each_creature_is_spoken_of_in_turn():
    end = cast("Each creature deals damage equal to its power to its controller.", a=[GIANT]).play()
    assert (end.life("A"), end.life("B")) == (16, 18)


def test_their_power_is_each_ones_own():
    text = "Choose two target creatures. They each deal damage equal to their power to their controller."
    end = cast(text, "Giant", "Bear", a=[GIANT]).play()
    assert (end.life("A"), end.life("B")) == (16, 18)


def test_that_player_is_implied_by_whose_creature_it_was():
    text = "Whenever a creature an opponent controls dies, that player loses 2 life."
    assert cast("Destroy all creatures.", a=[invent("Toll", "Enchantment", text)]).play().life("B") == 18


def test_other_leaves_out_the_subject_of_the_sentence():
    text = "Target creature deals 1 damage to each other creature."
    end = cast(text, "Giant", a=[GIANT]).play()
    assert (end["Giant"].damage, end["Bear"].damage) == (0, 1)


def test_another_target_differs_from_one_that_the_spell_will_have_moved():
    with pytest.raises(Illegal):
        cast("Destroy target creature. Then tap another target creature.", "Bear", "Bear").play()


def test_other_exiled_cards_are_other_than_the_one_just_exiled():
    text = "Whenever a creature enters, exile it, then put all other cards exiled with this artifact into their owners'"
    board = Board(a=[invent("Cage", "Artifact", f"{text} graveyards.")], a_hand=[BEAR, GIANT])
    end = board.cast("Bear").cast("Giant").play()
    assert (end.count("graveyard", "Bear"), end.count("exile", "Giant")) == (1, 1)


def test_the_same_name_as_another_is_as_another_than_itself():
    end = cast("Destroy each creature with the same name as another creature.", a=[BEAR, GIANT]).play()
    assert (end.count("graveyard", "Bear"), end.count("graveyard", "Giant")) == (2, 0)


def test_other_auras_are_other_than_this_one():
    text = "Enchant creature\nEnchanted creature gets +1/+1 for each other enchantment you control."
    board = Board(a=[BEAR], a_hand=[invent("Halo", "Enchantment — Aura", text)])
    assert board.cast("Halo", "Bear").play().size("Bear") == "2/2"


def test_it_is_the_creature_rather_than_any_target():
    text = "Target creature you control deals 1 damage to any other target. Then sacrifice it."
    assert cast(text, "Giant", "Bear", a=[GIANT]).play().count("graveyard", "Giant") == 1


def test_nothing_becomes_a_copy_of_itself():
    mimic = creature("Mimic", text="Whenever another creature enters, this creature becomes a copy of it.")
    assert Board(a=[mimic], a_hand=[GIANT]).cast("Giant").play().count("battlefield", "Giant") == 2


def test_other_leaves_out_the_permanent_that_triggered_the_ability():
    text = "Whenever a Mountain you control enters, you gain 1 life for each other Mountain you control."
    board = Board(a=[invent("Peak", "Land", text), "Mountain"], a_hand=["Mountain"])
    assert board.land("Mountain").play().life("A") == 21


def test_another_spell_is_not_the_one_that_the_permanent_was():
    text = "When this creature enters, if you've cast another spell this turn, you gain 3 life."
    assert Board(a_hand=[creature("Latecomer", text=text)]).cast("Latecomer").play().life("A") == 20


def test_the_exiled_card_is_linked_to_the_ability_that_exiled_it():
    text = (
        "When this creature enters, exile another target creature.\n"
        "When this creature leaves the battlefield, return the exiled card to the battlefield."
    )
    board = Board(
        a_hand=[creature("Jailer", text=text), invent("Wrath", "Sorcery", "Destroy all creatures.")], b=[BEAR]
    )
    assert board.cast("Jailer").play().count("exile", "Bear") == 1
    assert board.cast("Wrath").play().count("battlefield", "Bear") == 1


def test_a_delayed_ability_remembers_its_makers_event():
    text = "Whenever another creature dies, return that card to its owner's hand at the beginning of the next end step."
    board = cast("Destroy target creature.", "Bear", a=[creature("Medic", text=text)])
    assert board.at("end").play().count("hand", "Bear") == 1


@pytest.mark.parametrize(
    "text",
    [
        "Tap it.",
        "Choose a creature. All damage that would be dealt to creatures this turn is dealt to that creature instead.",
        "Exile a card from each graveyard.",
        "Tap a creature each opponent controls.",
        "That player discards a card.",
        "Draw that many cards.",
        "Put the rest into your graveyard.",
        "Destroy all creatures of that type.",
        "Destroy each creature if its power is 2 or less.",
        "An opponent chooses target creature they control. Destroy that creature.",
        "Destroy target creature of their choice.",
        "Each opponent exiles a creature of your choice.",
        "Whenever a creature deals damage to a creature, destroy that creature.",
        "{T}: This creature deals damage to target creature equal to its power.",
    ],
)
def test_a_line_whose_pronoun_has_no_certain_meaning_is_unread(text):
    assert compile_card(invent("Riddle", "Creature" if text[0] in "W{" else "Sorcery", text)).unread == (text,)


def test_what_they_discarded_this_way_is_only_their_own():
    text = "Each player discards their hand. Each player loses 1 life for each card they discarded this way."
    end = cast(text, a_hand=["Forest"], b_hand=["Forest", "Forest"]).play()
    assert (end.life("A"), end.life("B")) == (19, 18)


def test_their_is_the_player_who_acts_and_not_one_mentioned_in_passing():
    text = "When this creature dies, target opponent returns this card from its owner's graveyard to the battlefield"
    traitor = creature("Traitor", text=f"{text} under their control.")
    assert cast("Destroy target creature.", "Traitor", a=[traitor]).play()["Traitor"].controller.name == "B"


def test_another_target_is_other_than_the_source_whatever_was_sacrificed():
    smith = creature("Smith", text="Sacrifice an artifact: Tap another target creature.")
    with pytest.raises(Illegal):
        Board(a=[smith, invent("Scrap", "Artifact")], b=[BEAR]).activate("Smith", "Smith").play()
