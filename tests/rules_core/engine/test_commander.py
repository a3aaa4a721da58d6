from dataclasses import replace

import pytest

from rules_core.errors import Illegal
from tests.support.board import Board
from tests.support.cards import creature, invent

GENERAL = invent("General", "Legendary Creature — Human", cost="{G}", size="3/3")
LEADING = (GENERAL, {"commander": True})
KILL = invent("Kill", "Instant", "Destroy target creature.")
BOUNCE = invent("Bounce", "Instant", "Return target creature to its owner's hand.")
MOURNER = creature("Mourner", text="Whenever another creature dies, you gain 1 life.")


def test_each_earlier_cast_from_the_command_zone_adds_two():
    def cast_with(lands):
        twice = (GENERAL, {"commander": True, "times_cast": 2})
        return Board(a=["Forest"] * lands, a_command=[twice]).cast("General").play()

    assert cast_with(5).count("battlefield", "General") == 1
    with pytest.raises(Illegal):
        cast_with(4)


def test_a_commander_dies_before_it_goes_to_the_command_zone():
    end = Board(a=[LEADING, MOURNER], a_hand=[KILL]).cast("Kill", "General").decide(yes_no=[True]).play()
    assert (end["General"].zone, end.life("A")) == ("command", 21)


def test_where_a_bounced_commander_goes_is_its_owners_choice():
    ends = Board(a=[LEADING], a_hand=[BOUNCE]).cast("Bounce", "General").outcomes()
    assert {end["General"].zone for end in ends} == {"command", "hand"}


def test_twenty_one_combat_damage_from_one_commander_loses_the_game():
    def loses_after(taken):
        return (
            Board(a=[LEADING], b_life=40, b_commander_damage={"General": taken})
            .attack("General")
            .play()
            .player("B")
            .lost
        )

    assert (loses_after(17), loses_after(18)) == (False, True)


def test_a_commanders_noncombat_damage_does_not_count():
    pinger = invent(
        "General", "Legendary Creature — Human", "{T}: This creature deals 3 damage to any target.", size="3/3"
    )
    board = Board(a=[(pinger, {"commander": True})], b_commander_damage={"General": 20})
    assert not board.activate("General", "B").play().player("B").lost


def test_a_players_cards_leave_with_them_and_the_game_goes_on():
    zap = invent("Zap", "Instant", "Zap deals 2 damage to any target.")
    board = Board(a=[MOURNER], a_hand=[zap], b=[creature("Bear")], b_life=2, c=[], d=[]).cast("Zap", "B")
    end = board.at("main1", 2).play()
    assert (end.table.find("Bear"), end.life("A"), end.game.active.name) == ([], 20, "C")


def test_what_a_leaving_player_stole_goes_back():
    steal = invent("Steal", "Sorcery", "Gain control of target creature. You lose 20 life.")
    end = Board(a_hand=[steal], b=[creature("Bear")], c=[]).cast("Steal", "Bear").play()
    assert end["Bear"].controller.name == "B"


def test_six_players_take_turns_in_order():
    assert Board(c=[], d=[], e=[], f=[]).at("main1", 6).play().game.active.name == "F"


def test_what_a_leaving_players_permanent_held_in_exile_returns():
    cell = invent("Cell", "Enchantment", "When Cell enters, exile target creature until Cell leaves the battlefield.")
    board = Board(a_hand=[cell, invent("Quit", "Sorcery", "You lose 20 life.")], b=[creature("Bear")], c=[])
    assert board.cast("Cell").cast("Quit").play()["Bear"].zone == "battlefield"


def test_mana_of_the_commanders_color_identity_is_only_of_those_colors():
    tower = invent("Tower", "Land", "{T}: Add one mana of any color in your commander's color identity.")
    general = (replace(GENERAL, color_identity=("G", "R")), {"commander": True})
    hand = [invent(color, "Artifact", cost=f"{{{color}}}") for color in "RU"]
    asks = [{"get": "can", "player": "A", "action": {"do": "cast", "card": color}} for color in "RU"]
    assert Board(a=[tower], a_command=[general], a_hand=hand).judge(*asks).outcomes == [[True, False]]
    assert Board(a=[tower], a_hand=hand).judge(*asks).outcomes == [[False, False]]
