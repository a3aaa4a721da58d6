import pytest

from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.sorcery import casting

BEAR, OX = creature("Bear"), creature("Ox", "3/9")
KILL = invent("Kill", "Instant", "Destroy target permanent.")
FIGHT = "Target creature you control fights target creature you don't control."


def test_fighters_deal_damage_to_each_other_at_once():
    end = casting(FIGHT, "Bear", "Ox", a=[BEAR], b=[OX]).play()
    assert (end.count("graveyard", "Bear"), end["Ox"].damage) == (1, 2)


def test_neither_fights_when_one_is_gone():
    end = casting(FIGHT, "Bear", "Ox", a=[BEAR], b=[OX], a_hand=[KILL]).cast("Kill", "Bear", respond=True).play()
    assert end["Ox"].damage == 0 and end.cited("701.14b")


def test_each_of_several_sources_deals_its_own_power():
    text = "Up to two target creatures you control each deal damage equal to their power to another target creature."
    end = casting(text, "Bear", "Cub", "Ox", a=[BEAR, creature("Cub", "1/1")], b=[OX]).play()
    assert end["Ox"].damage == 3


def test_the_share_of_an_illegal_target_is_lost():
    text = "Spell deals 3 damage divided as you choose among one, two, or three targets."
    board = casting(text, "Bear", "B", b=[BEAR], a_hand=[KILL]).decide(numbers=[2])
    assert board.cast("Kill", "Bear", respond=True).play().life("B") == 19


def test_excess_damage_can_go_to_the_controller():
    text = "Spell deals 5 damage to target creature. Excess damage is dealt to that creature's controller instead."
    assert casting(text, "Bear", b=[BEAR]).play().life("B") == 17


def test_life_totals_are_not_exchanged_if_one_player_cannot_gain_life():
    text, ban = "Exchange life totals with target player.", invent("Ban", "Enchantment", "Players can't gain life.")
    assert casting(text, "B", a_life=5).play().life("A") == 20
    assert casting(text, "B", a_life=5, b=[ban]).play().life("B") == 20


def test_a_life_total_is_exchanged_with_base_toughness():
    tree = creature("Tree", "0/13", "{0}: Exchange your life total with this creature's toughness.")
    end = Board(a=[(tree, {"counters": {"+1/+1": 1}})]).activate("Tree").play()
    assert (end.life("A"), end.size("Tree")) == (14, "1/21")


def test_a_player_gets_counters_from_the_controller_of_the_effect():
    text = "Whenever you put one or more counters on a permanent or player, you gain 1 life."
    end = casting("Each opponent gets a poison counter.", a=[creature("Sage", text=text)]).play()
    assert (end.player("B").counters, end.life("A")) == ({"poison": 1}, 21)


def test_counters_are_moved_only_if_there_is_somewhere_to_put_them():
    text = "Move a +1/+1 counter from target creature onto another target creature."
    board = casting(text, "Bear", "Ox", a=[(BEAR, {"counters": {"+1/+1": 2}}), OX], a_hand=[KILL])
    assert board.play().size("Ox") == "4/10"
    assert board.cast("Kill", "Ox", respond=True).play().size("Bear") == "4/4"


def test_players_choose_in_turn_and_sacrifice_together():
    mourner = creature("Mourner", text="Whenever a creature dies, you gain 1 life.")
    assert casting("Each player sacrifices a creature of their choice.", a=[mourner], b=[BEAR]).play().life("A") == 22


def test_the_rest_are_those_that_could_have_been_chosen():
    text = "Each player chooses a creature they control, then sacrifices the rest."
    end = casting(text, a=[BEAR, OX, "Forest"], b=[creature("Cub")]).decide(picks=["Ox"]).play()
    assert (end.count("battlefield"), end.count("graveyard", "Bear")) == (3, 1)


def test_a_card_that_was_put_somewhere_is_not_picked_again():
    text = (
        "Look at the top two cards of your library. Put one of them into your hand and one of them into your graveyard."
    )
    end = casting(text, a_library=["Forest", "Island"]).decide(picks=["Forest"]).play()
    assert (end.count("hand", "Forest"), end.count("graveyard", "Island")) == (1, 1)


def test_one_player_makes_the_piles_and_the_other_picks():
    text = (
        "Reveal the top three cards of your library. An opponent separates those cards into two piles. Put one pile"
        " into your hand and the other into your graveyard."
    )
    board = casting(text, a_library=["Forest", "Island", "Swamp"]).decide("B", picks=["Forest"])
    assert {end.count("hand") for end in board.outcomes()} == {1, 2}


def test_what_phased_out_until_a_permanent_leaves_stays_out_until_then():
    text = "When this enchantment enters, target creature phases out until this enchantment leaves the battlefield."
    board = Board(a_hand=[invent("Cell", "Enchantment", text), KILL], b=[BEAR]).cast("Cell").at("main1", turn=3)
    assert board.play().count("battlefield", "Bear") == 0
    assert board.cast("Kill", "Cell").play().count("battlefield", "Bear") == 1


def test_an_extra_turn_comes_directly_after_this_one():
    assert casting("Take an extra turn after this one.").at("main1", turn=2).play().game.active.name == "A"


def test_an_emblem_works_from_the_command_zone():
    end = casting('You get an emblem with "Creatures you control get +2/+2."', a=[BEAR]).play()
    assert end.size("Bear") == "4/4"


def test_a_replaced_keyword_action_happens_as_the_replacement_says():
    twice = creature("Twice", text="If you would proliferate, proliferate twice instead.")
    board = casting("Proliferate.", a=[twice, (BEAR, {"counters": {"+1/+1": 1}})]).decide(picks=["Bear", "Bear"])
    assert board.play().size("Bear") == "5/5"


@pytest.mark.parametrize(("times", "life", "cards"), [(1, 18, 0), (2, 18, 1), (4, 15, 1)])
def test_the_ring_gains_an_ability_with_each_temptation(times, life, cards):
    end = casting(" ".join(["The Ring tempts you."] * times), a=[BEAR]).attack("Bear").play()
    assert (end.life("B"), end.count("graveyard", "Mountain")) == (life, cards)
    assert "Legendary" in end["Bear"].traits.supertypes


def test_a_card_that_was_returned_deals_damage_as_the_permanent_that_it_became():
    text = "Return target creature card from your graveyard to the battlefield. It deals 2 damage to each opponent."
    charm = invent("Charm", "Enchantment", "Creatures you control have lifelink.")
    assert casting(text, "Bear", a=[charm], a_graveyard=[BEAR]).play().life("A") == 22


def test_a_later_sentence_says_which_way_to_round():
    assert casting("You lose half your life. Round up each time.", a_life=5).play().life("A") == 2
