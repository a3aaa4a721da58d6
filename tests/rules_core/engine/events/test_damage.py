from tests.support.board import Board
from tests.support.cards import creature, invent

PING = "{T}: This creature deals 2 damage to any target."


def pinging(keywords, target, **setup):
    return Board(a=[creature("Pinger", text=f"{keywords}\n{PING}")], **setup).activate("Pinger", target).play()


def test_infect_damage_gives_a_player_poison_and_takes_no_life():
    end = pinging("Infect", "B")
    assert (end.life("B"), end.player("B").counters) == (20, {"poison": 2})


def test_wither_damage_is_counters_and_is_not_marked():
    end = pinging("Wither", "Wall", b=[creature("Wall", "3/5")])
    assert (end.size("Wall"), end["Wall"].damage) == ("1/3", 0)


def test_damage_to_a_planeswalker_removes_the_loyalty_it_entered_with():
    end = pinging("Flying", "Walker", b=[invent("Walker", "Planeswalker — Jace", loyalty="5")])
    assert end["Walker"].counters == {"loyalty": 3}


def test_toxic_adds_poison_only_to_combat_damage():
    assert pinging("Toxic 3", "B").player("B").counters == {}
    end = Board(a=[creature("Rat", text="Toxic 3")]).attack("Rat").play()
    assert (end.life("B"), end.player("B").counters) == (18, {"poison": 3})


def test_lifelink_is_one_gain_however_many_are_damaged():
    source = creature("Sweeper", text="Lifelink\n{T}: This creature deals 1 damage to each player.")
    watcher = creature("Pride", text="Whenever you gain life, put a +1/+1 counter on this creature.")
    end = Board(a=[source, watcher]).activate("Sweeper").play()
    assert (end.life("A"), end.size("Pride")) == (21, "3/3")


def test_a_source_that_has_left_still_has_lifelink_and_deathtouch():
    text = "Lifelink, deathtouch\nSacrifice this creature: It deals 1 damage to target creature."
    end = Board(a=[creature("Bomb", text=text)], b=[creature("Wall", "0/9")]).activate("Bomb", "Wall").play()
    assert (end.life("A"), end.count("graveyard", "Wall")) == (21, 1)
    assert end.cited("702.15c") and end.cited("702.2e")


def test_no_damage_is_dealt_when_the_amount_is_zero():
    watcher = creature("Wall", "0/4", "Whenever this creature is dealt damage, you gain 5 life.")
    bite = invent("Bite", "Sorcery", "Target creature deals damage to itself equal to its power.")
    end = Board(a=[watcher], a_hand=[bite]).cast("Bite", "Wall").play()
    assert end.life("A") == 20 and end.cited("120.8")


def test_simultaneous_damage_is_one_loss_of_life():
    sage = creature("Sage", text="Whenever you lose life, put a +1/+1 counter on this creature.")
    end = Board(a=[creature("Bear"), creature("Cub")], b=[sage]).attack("Bear", "Cub").play()
    assert (end.life("B"), end.size("Sage")) == (16, "3/3")
