import pytest

from rules_core.errors import Illegal
from tests.support.board import Board
from tests.support.cards import creature, invent

BEAR, OGRE, WALL = creature("Bear"), creature("Ogre", "3/3"), creature("Post", "0/4")
KILL = invent("Kill", "Instant", "Destroy target creature.")


def lives(board, player="B"):
    return sorted({end.life(player) for end in board.outcomes()})


def test_an_unblocked_attacker_taps_and_damages_the_player():
    end = Board(a=[BEAR]).attack("Bear").play()
    assert (end.life("B"), end["Bear"].tapped) == (18, True)


def test_vigilance_keeps_an_attacker_untapped():
    assert not Board(a=[creature("Guard", text="Vigilance")]).attack("Guard").play()["Guard"].tapped


def test_a_creature_cast_this_turn_can_attack_only_with_haste():
    with pytest.raises(Illegal, match="since the turn began"):
        Board(a_hand=[BEAR]).cast("Bear").attack("Bear").play()
    assert Board(a_hand=[creature("Imp", text="Haste")]).cast("Imp").attack("Imp").play().life("B") == 18


def test_first_strike_kills_before_the_other_creature_deals_damage():
    end = (
        Board(a=[creature("Duelist", "3/1", "First strike")], b=[OGRE])
        .attack("Duelist")
        .block("Ogre", "Duelist")
        .play()
    )
    assert (end.count("battlefield", "Duelist"), end.count("graveyard", "Ogre")) == (1, 1)


def test_double_strike_deals_damage_twice():
    assert Board(a=[creature("Twin", text="Double strike")]).attack("Twin").play().life("B") == 16


def test_an_attacker_stays_blocked_when_its_blocker_is_gone():
    board = Board(a=[OGRE], b=[BEAR], a_hand=[KILL]).attack("Ogre").block("Bear", "Ogre")
    end = board.at("declare_blockers").cast("Kill", "Bear").at("main2").play()
    assert end.life("B") == 20 and end.cited("509.1h")


def test_trample_leaves_open_how_much_beyond_lethal_goes_to_the_blocker():
    assert lives(Board(a=[creature("Wurm", "4/4", "Trample")], b=[BEAR]).attack("Wurm").block("Bear", "Wurm")) == [
        18,
        19,
        20,
    ]


def test_with_deathtouch_one_damage_is_lethal_for_trample():
    wurm = creature("Wurm", "4/4", "Trample, deathtouch")
    assert lives(Board(a=[wurm], b=[WALL]).attack("Wurm").block("Post", "Wurm"))[0] == 17


def test_damage_is_divided_among_several_blockers_as_the_attacker_says():
    board = Board(a=[OGRE], b=[BEAR, WALL]).attack("Ogre").block("Bear", "Ogre").block("Post", "Ogre")
    end = board.decide(numbers=[2, 1]).play()
    assert (end.count("graveyard", "Bear"), end["Post"].damage) == (1, 1)


def test_one_creature_cannot_block_menace_but_two_can():
    def blocked_by(*names):
        board = Board(a=[creature("Thug", text="Menace")], b=[BEAR, OGRE]).attack("Thug")
        for name in names:
            board.block(name, "Thug", if_able=True)
        return lives(board)

    assert (blocked_by("Bear"), blocked_by("Bear", "Ogre")) == ([18], [20])


def test_a_creature_that_must_attack_does_so_unscripted():
    berserker = creature("Berserker", text="This creature attacks each combat if able.")
    assert Board(a=[berserker]).at("main2").play().life("B") == 18


def test_every_able_creature_is_made_to_block_a_lure():
    bait = creature("Bait", "0/9", "All creatures able to block this creature do so.")
    assert Board(a=[bait], b=[BEAR, OGRE]).attack("Bait").play()["Bait"].damage == 5


def test_a_requirement_brings_in_the_second_blocker_that_menace_needs():
    eager = creature("Eager", text="This creature blocks each combat if able.")
    board = Board(a=[creature("Thug", "0/9", "Menace")], b=[eager, OGRE]).attack("Thug")
    assert board.play()["Thug"].damage == 5


def test_a_creature_that_cannot_attack_alone_needs_company():
    shy = creature("Shy", text="This creature can't attack alone.")
    with pytest.raises(Illegal, match="without more creatures"):
        Board(a=[shy, BEAR]).attack("Shy").play()
    assert Board(a=[shy, BEAR]).attack("Shy", "Bear").play().life("B") == 16


def test_a_creature_blocks_two_attackers_only_with_permission():
    def life_after(text):
        board = Board(a=[BEAR, OGRE], b=[creature("Post", "0/9", text)]).attack("Bear", "Ogre")
        return lives(board.block("Post", "Bear", if_able=True).block("Post", "Ogre", if_able=True))

    assert life_after("This creature can block an additional creature each combat.") == [20]
    assert life_after("") == [17, 18]


def test_combat_damage_can_be_assigned_by_toughness():
    text = "Each creature assigns combat damage equal to its toughness rather than its power."
    assert Board(a=[WALL, invent("Roots", "Enchantment", text)]).attack("Post").play().life("B") == 16


def test_attacking_a_planeswalker_removes_loyalty():
    walker = invent("Walker", "Planeswalker — Ajani", loyalty="5")
    end = Board(a=[BEAR], b=[walker]).attack("Bear", defender="Walker").play()
    assert (end["Walker"].counters["loyalty"], end.life("B")) == (3, 20)


def test_a_cost_to_attack_has_to_be_paid():
    text = "Creatures can't attack you unless their controller pays {2} for each of those creatures."
    toll = invent("Toll", "Enchantment", text)
    with pytest.raises(Illegal, match="can't be paid"):
        Board(a=[BEAR, "Forest"], b=[toll]).attack("Bear").play()
    assert Board(a=[BEAR, "Forest", "Forest"], b=[toll]).attack("Bear").play().life("B") == 18


def test_a_player_may_decline_a_cost_to_attack():
    toll = invent(
        "Toll",
        "Enchantment",
        "Creatures can't attack you unless their controller pays {1} for each of those creatures.",
    )
    end = Board(a=[BEAR, "Forest"], b=[toll]).attack("Bear").decide(yes_no=[False]).play()
    assert (end.life("B"), end["Bear"].tapped) == (20, False)
