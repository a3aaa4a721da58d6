import pytest

from rules_core.errors import Illegal
from rules_core.model.abilities import UnreadAbility, UnreadEffect
from rules_core.model.node import walk
from rules_core.oracle.compiler import compile_line
from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.sorcery import casting

BEAR = creature("Bear")


ARTIFACTS = "Treasure Food Gold Clue Blood Powerstone Incubator Map Junk Lander Mutagen Vibranium"
ROLES = ("Cursed", "Monster", "Royal", "Sorcerer", "Virtuous", "Wicked", "Young Hero")


@pytest.mark.parametrize("name", [*ARTIFACTS.split(), "Walker", "Shard", *(f"{role} Role" for role in ROLES)])
def test_every_predefined_token_is_read_whole(name):
    (ability,) = compile_line(f"{{T}}: Create a {name} token.")
    assert not any(isinstance(part, UnreadAbility | UnreadEffect) for part in walk(ability))


def test_exploring_takes_a_land_or_else_a_counter():
    text = "Target creature explores."
    assert casting(text, "Bear", a=[BEAR]).play().count("hand", "Mountain") == 1
    end = casting(text, "Bear", a=[BEAR], a_library=[creature("Cub")]).decide(yes_no=[True]).play()
    assert (end.size("Bear"), end.count("graveyard", "Cub")) == ("3/3", 1)


@pytest.mark.parametrize(("discarded", "size"), [("Cub", "3/3"), ("Mountain", "2/2")])
def test_conniving_grows_only_for_a_nonland_card(discarded, size):
    board = casting("Target creature connives.", "Bear", a=[BEAR], a_hand=[creature("Cub")])
    assert board.decide(picks=[discarded]).play().size("Bear") == size


def test_amassing_twice_grows_one_army():
    end = casting("Amass Zombies 2. Amass Orcs 1.").play()
    assert end.size("Zombie Army Token") == "3/3" and "Orc" in end["Zombie Army Token"].traits.subtypes


def test_monstrosity_works_only_once():
    beast = creature("Beast", text="{0}: Monstrosity 2.\nWhen this creature becomes monstrous, you gain 1 life.")
    end = Board(a=[beast]).activate("Beast").activate("Beast").play()
    assert (end.size("Beast"), end.life("A")) == ("4/4", 21)


def test_bolster_finds_the_least_toughness():
    assert casting("Bolster 2.", a=[creature("Ox", "1/4"), BEAR]).play().size("Bear") == "4/4"


def test_proliferate_adds_one_of_each_kind():
    board = casting("Proliferate.", a=[(BEAR, {"counters": {"+1/+1": 2, "oil": 1}})]).decide(picks=["Bear"])
    assert board.play()["Bear"].counters == {"+1/+1": 3, "oil": 2}


def test_an_earthbent_land_comes_back_tapped_as_a_land():
    board = casting(
        "Earthbend 2.", "Forest", a=["Forest"], a_hand=[invent("Wipe", "Sorcery", "Destroy all creatures.")]
    )
    assert board.play().size("Forest") == "2/2"
    forest = board.cast("Wipe").play()["Forest"]
    assert (forest.zone, forest.tapped, forest.is_a("Creature")) == ("battlefield", True, False)


def test_a_goaded_creature_attacks_another_player():
    end = casting("Goad target creature.", "Bear", b=[BEAR], c=[]).at("end_combat", turn=2).play()
    assert (end.life("A"), end.life("C")) == (20, 18)


def test_a_suspected_creature_has_menace_and_cannot_block():
    board = casting("Suspect target creature.", "Bear", a=[creature("Cub")], b=[BEAR])
    assert board.play()["Bear"].traits.has("menace")
    with pytest.raises(Illegal):
        board.attack("Cub").block("Bear", "Cub").play()


def test_the_monarch_draws_and_loses_the_crown_to_combat_damage():
    board = casting("You become the monarch.", b=[BEAR]).at("end")
    assert board.play().count("hand", player="A") == 1
    end = board.at("main1", turn=2).attack("Bear", by="B").at("end").play()
    assert end.count("hand", player="B") == 2


def test_both_results_of_a_coin_flip_are_explored():
    text = "Flip a coin. If you win the flip, you gain 3 life. If you lose the flip, you lose 1 life."
    assert {end.life("A") for end in casting(text).outcomes()} == {23, 19}


def test_the_active_player_becomes_the_monarch_when_the_monarch_leaves():
    text = "Target player becomes the monarch. That player loses the game."
    end = casting(text, "B", c=[]).play()
    assert ["monarch" in end.player(name).notes for name in "AC"] == [True, False]
