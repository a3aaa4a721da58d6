from tests.support.cards import creature
from tests.support.sorcery import casting


def names(cards):
    return [str(card) for card in cards]


def test_a_search_for_a_quality_may_fail_to_find():
    text = "Search your library for a basic land card, put it onto the battlefield tapped, then shuffle."
    board = casting(text, a_library=[creature("Bear"), "Forest"])
    assert {end.count("battlefield", "Forest") for end in board.outcomes()} == {0, 1}
    assert board.decide(picks=["Forest"]).play()["Forest"].tapped


def test_a_search_for_any_card_must_find_one():
    text = "Search your library for a card, put that card into your hand, then shuffle."
    assert {end.count("hand") for end in casting(text).outcomes()} == {1}


def test_a_card_put_on_top_after_the_shuffle_is_the_next_one_drawn():
    text = "Search your library for a creature card, reveal it, then shuffle and put that card on top. Draw a card."
    end = casting(text, a_library=["Forest", "Island", creature("Bear")]).decide(picks=["Bear"]).play()
    assert names(end.player("A").hand) == ["Bear"]


def test_the_rest_are_the_cards_looked_at_that_were_not_taken():
    text = (
        "Look at the top three cards of your library. You may reveal a creature card from among them and put it into"
        " your hand. Put the rest into your graveyard."
    )
    end = casting(text, a_library=["Forest", creature("Bear"), "Island", "Swamp"]).decide(picks=["Bear"]).play()
    player = end.player("A")
    assert (names(player.hand), names(player.library), len(player.graveyard)) == (["Bear"], ["Swamp"], 3)


def test_revealing_stops_at_the_first_card_that_fits():
    text = (
        "Reveal cards from the top of your library until you reveal a creature card. Put that card onto the"
        " battlefield and the rest into your graveyard."
    )
    end = casting(text, a_library=["Forest", creature("Bear"), creature("Cub")]).play()
    assert (end.count("battlefield", "Bear"), names(end.player("A").library)) == (1, ["Cub"])


def test_scry_and_surveil_move_the_cards_picked():
    library = ["Forest", "Island", "Swamp"]
    scried = casting("Scry 2.", a_library=library).decide(picks=["Forest"]).play()
    assert names(scried.player("A").library) == ["Island", "Swamp", "Forest"]
    surveilled = casting("Surveil 2.", a_library=library).decide(picks=["Island"]).play()
    assert names(surveilled.player("A").library) == ["Forest", "Swamp"]


def test_a_search_for_all_cards_cannot_pass_over_those_in_a_graveyard():
    text = "Search target player's graveyard, hand, and library for all creature cards and exile them."
    ends = casting(text, "B", b_graveyard=[creature("Bear")], b_hand=[creature("Cub")]).outcomes()
    assert {(end.count("exile", "Bear"), end.count("exile", "Cub")) for end in ends} == {(1, 0), (1, 1)}


def test_revealing_all_of_the_cards_found_leaves_them_all_among_the_rest():
    text = (
        "Search your library for up to two basic land cards, reveal those cards, put one onto the battlefield tapped"
        " and the other into your hand, then shuffle."
    )
    end = casting(text, a_library=["Forest", "Island"]).decide(picks=["Forest", "Island", "Island"]).play()
    assert (end.count("battlefield", "Island"), names(end.player("A").hand)) == (1, ["Forest"])
