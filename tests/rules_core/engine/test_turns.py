from tests.support.board import Board
from tests.support.cards import creature, invent

BEAR = creature("Bear")


def test_the_first_player_skips_a_draw_only_in_a_two_player_game():
    assert Board().play().count("hand", player="A") == 0
    assert Board(c=[]).play().count("hand", player="A") == 1


def test_an_extra_turn_comes_before_the_opponents():
    warp = invent("Warp", "Sorcery", "Take an extra turn after this one.")
    assert Board(a_hand=[warp]).cast("Warp").at("main1", 2).play().game.active.name == "A"
    assert Board(a_hand=[warp]).cast("Warp").at("main1", 3).play().game.active.name == "B"


def test_the_active_player_discards_to_hand_size():
    assert Board(a_hand=["Forest"] * 9).at("upkeep", 2).play().count("graveyard", "Forest") == 2


def test_only_the_active_player_untaps_unless_an_effect_says_otherwise():
    tapped = (BEAR, {"tapped": True})
    muse = invent("Muse", "Enchantment", "Untap all permanents you control during each other player's untap step.")
    assert Board(b=[tapped]).play()["Bear"].tapped
    assert not Board(b=[tapped, muse]).play()["Bear"].tapped


def test_a_limit_on_untapping_leaves_the_rest_tapped():
    orb = invent("Orb", "Artifact", "Players can't untap more than one land during their untap steps.")
    end = Board(a=[("Forest", {"tapped": True, "count": 3}), orb]).play()
    assert sum(each.tapped for each in end.game.battlefield) == 2


def test_a_permanent_with_phasing_is_away_every_other_turn():
    ghost = creature("Ghost", text="Phasing")
    assert [Board(a=[ghost]).at("main1", turn).play().count("battlefield") for turn in (1, 2, 3)] == [0, 0, 1]
