import pytest

from rules_core.errors import Unsupported
from tests.support.board import Board
from tests.support.cards import creature
from tests.support.sorcery import casting

BEAR = creature("Bear")


def test_each_opponent_who_cannot_is_judged_alone():
    text = "Each opponent discards a card. Each opponent who can't loses 3 life."
    end = casting(text, b_hand=["Forest"], c=[]).play()
    assert (end.life("B"), end.life("C")) == (20, 17)


def test_one_player_paying_is_enough_when_any_player_may():
    board = casting("You gain 5 life unless any player pays 2 life.").decide(yes_no=[False])
    end = board.decide("B", yes_no=[True]).play()
    assert (end.life("A"), end.life("B")) == (20, 18)


def test_having_you_act_is_not_acting_oneself():
    end = casting("Target opponent may have you draw a card.", "B").decide("B", yes_no=[True]).play()
    assert [end.count("hand", player=name) for name in "AB"] == [1, 0]


def test_an_instruction_done_in_part_was_not_done():
    text = "Sacrifice two lands. If you can't, you lose 5 life."
    assert casting(text, a=["Forest"]).play().life("A") == 15


def test_a_later_step_of_an_option_need_not_be_possible_yet():
    end = casting("You may draw a card, then discard a card.").decide(yes_no=[True]).play()
    assert end.count("graveyard", "Mountain") == 1


def test_several_draws_cannot_be_chosen_under_a_limit_of_one():
    limit = creature("Spirit", text="Each player can't draw more than one card each turn.")
    assert casting("You may draw two cards.", b=[limit]).decide(yes_no=[True]).play().count("hand") == 0


def test_a_player_told_to_pay_mana_may_leave_their_lands_untapped():
    text = "Pay {1}. If you don't, you lose 5 life."
    assert {end.life("A") for end in casting(text).outcomes()} == {20, 15}


@pytest.mark.parametrize("top", ["Forest", BEAR])
def test_a_spelled_out_option_also_covers_not_being_offered(top):
    text = (
        "Look at the top card of your library. If it's a land card, you may put it onto the battlefield. If you don't"
        " put the card onto the battlefield, put it into your hand."
    )
    assert casting(text, a_library=[top]).decide(yes_no=[False]).play().count("hand") == 1


def test_a_process_is_repeated_for_as_long_as_it_says():
    text = "You may discard a land card. If you do, you gain 1 life and repeat this process."
    assert casting(text, a_hand=["Forest"] * 3).decide(yes_no=[True] * 3).play().life("A") == 23


def test_an_alternative_replaces_only_the_step_with_its_verb():
    text = "You gain 1 life, then draw a card. If you control no creatures, draw two cards instead."
    end = casting(text).play()
    assert (end.life("A"), end.count("hand")) == (21, 2)


def test_for_each_multiplies_only_what_follows_plus():
    text = "You gain 2 life plus 3 life for each land you control."
    assert casting(text, a=["Forest", "Island"]).play().life("A") == 28


def test_an_option_taken_once_is_not_offered_again_that_turn():
    text = "Whenever you gain life, you may draw a card. Do this only once each turn."
    board = casting("You gain 1 life. You gain 1 life.", a=[creature("Sage", text=text)])
    assert board.decide(yes_no=[True, True]).play().count("hand") == 1


def test_only_the_second_resolution_counts_as_the_second():
    text = "{0}: If this is the second time this ability has resolved this turn, you gain 4 life."
    board = Board(a=[creature("Sage", text=text)])
    assert [board.activate("Sage").play().life("A") for _ in range(3)] == [20, 24, 24]


@pytest.mark.parametrize(("vote", "life"), [("feast", 25), ("famine", 19)])
def test_a_tied_vote_goes_the_way_that_the_card_says(vote, life):
    text = (
        "Starting with you, each player votes for feast or famine. If feast gets more votes, you gain 5 life. If"
        " famine gets more votes or the vote is tied, you lose 1 life."
    )
    assert casting(text).decide(picks=["feast"]).decide("B", picks=[vote]).play().life("A") == life


def test_a_villainous_choice_may_be_the_impossible_one():
    text = "Each opponent faces a villainous choice — That player discards a card, or you gain 3 life."
    assert {end.life("A") for end in casting(text).outcomes()} == {20, 23}


def test_each_opponent_has_a_target_of_their_own():
    text = "For each opponent, destroy target creature that player controls."
    end = casting(text, "Bear", "Cub", b=[BEAR, creature("Ox")], c=[creature("Cub")]).play()
    assert (end.count("battlefield"), end.count("battlefield", "Ox")) == (1, 1)


@pytest.mark.parametrize(("answer", "zone"), [(True, "library"), (False, "hand")])
def test_declining_an_optional_alternative_leaves_the_usual_effect(answer, zone):
    text = (
        "Return target creature to its owner's hand. If you control no lands, you may put that creature on top of its"
        " owner's library instead."
    )
    assert casting(text, "Bear", b=[BEAR]).decide(yes_no=[answer]).play().count(zone, "Bear") == 1


def test_a_fronted_for_each_multiplies_each_step_into_one_event():
    pride = creature("Pride", text="Whenever you gain life, put a +1/+1 counter on this creature.")
    text = "For each land you control, each opponent loses 1 life and you gain 1 life."
    end = casting(text, a=[pride, "Forest", "Island"]).play()
    assert (end.life("A"), end.life("B"), end.size("Pride")) == (22, 18, "3/3")


def test_twice_that_many_instead_doubles_what_would_have_been_done():
    text = "Target player mills two cards. If you control no lands, that player mills twice that many cards instead."
    assert casting(text, "B").play().count("graveyard", player="B") == 4


def test_that_card_is_each_players_own():
    text = (
        "Each player reveals the top card of their library, loses life equal to that card's mana value, then puts it"
        " into their hand."
    )
    end = casting(text, a_library=[creature("One", cost="{1}")], b_library=[creature("Five", cost="{5}")]).play()
    assert (end.life("A"), end.life("B"), end.count("hand")) == (19, 15, 2)


def test_each_player_puts_a_counter_only_on_what_they_chose():
    text = "Each player chooses a creature and puts a doom counter on it."
    end = casting(text, a=[BEAR, creature("Cub")]).decide(picks=["Bear"]).decide("B", picks=["Cub"]).play()
    assert end["Bear"].counters == end["Cub"].counters == {"doom": 1}


@pytest.mark.parametrize(
    "text",
    [
        "Exile the top card of your library. You may cast it this turn. If you do, you gain 2 life.",
        "Return target creature to its owner's hand and put the rest into your graveyard.",
        "You gain half X life.",
    ],
)
def test_text_that_depends_on_something_that_is_not_there_is_left_unread(text):
    with pytest.raises(Unsupported):
        casting(text, b=[BEAR]).play()
