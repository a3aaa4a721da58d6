import pytest

from rules_core.engine import hand_size
from rules_core.errors import Illegal
from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.spells import casting, enchantment, instant

BEAR = creature("Bear")


def test_a_refusal_names_the_source_and_its_words():
    with pytest.raises(Illegal, match="Bear can't attack, because Peace says “Creatures can't attack") as refusal:
        Board(a=[BEAR], b=[enchantment("Creatures can't attack.", "Peace")]).attack("Bear").play()
    assert refusal.value.rules[0] == "508.1c"


def test_cant_block_this_turn_covers_creatures_that_arrive_later():
    board = casting("Creatures can't block this turn.", a=[BEAR], b_hand=[creature("Late", text="Flash")])
    with pytest.raises(Illegal, match="Late can't block"):
        board.at("begin_combat").cast("Late", by="B").attack("Bear").block("Late", "Bear").play()


def test_except_by_lets_only_those_creatures_block():
    setup = {"a": [creature("Rogue", text="This creature can't be blocked except by artifact creatures.")]}
    golem = invent("Golem", "Artifact Creature — Golem", size="3/3")
    assert Board(**setup, b=[golem]).attack("Rogue").block("Golem", "Rogue").play().life("B") == 20
    with pytest.raises(Illegal):
        Board(**setup, b=[BEAR]).attack("Rogue").block("Bear", "Rogue").play()


def test_as_though_lifts_only_the_keyword_that_it_names():
    wall = creature("Wall", text="Defender")
    leave = enchantment("Creatures you control can attack as though they didn't have defender.")
    assert Board(a=[wall, leave]).attack("Wall").play().life("B") == 18
    with pytest.raises(Illegal):
        Board(a=[wall, leave], b=[enchantment("Creatures can't attack.", "Peace")]).attack("Wall").play()


def test_what_cant_happen_isnt_replaced():
    ban, swap = (
        enchantment("Players can't gain life."),
        enchantment("If you would gain life, draw a card instead.", "Swap"),
    )
    end = casting("You gain 3 life.", a=[ban, swap]).play()
    assert (end.life("A"), end.count("hand")) == (20, 0)


def test_a_spell_that_cant_be_countered_resolves():
    board = casting("This spell can't be countered.\nYou gain 3 life.", b_hand=[instant("Counter target spell.", "No")])
    assert board.cast("No", "Spell 0", by="B", in_response_to="Spell 0").play().life("A") == 23


def test_a_limit_on_spells_counts_each_player_s_own():
    law = enchantment("Each player can't cast more than one spell each turn.")
    assert casting("You gain 1 life.", a=[law]).play().life("A") == 21
    with pytest.raises(Illegal):
        casting("You gain 1 life.", "You gain 2 life.", a=[law]).play()


@pytest.mark.parametrize(("turn", "tapped"), [(2, True), (4, False)])
def test_a_creature_misses_only_its_next_untap_step(turn, tapped):
    frost = ("Tap target creature. It doesn't untap during its controller's next untap step.", "Bear")
    assert casting(frost, b=[BEAR]).at("upkeep", turn).play()["Bear"].tapped is tapped


def test_a_creature_that_must_attack_does():
    assert (
        Board(a=[creature("Bear", text="This creature attacks each combat if able.")]).at("end").play().life("B") == 18
    )


def test_a_toll_must_be_paid_for_each_attacker():
    toll = (
        "Creatures can't attack you unless their controller pays {1} for each"
        " creature they control that's attacking you."
    )
    setup = {"a": [BEAR, creature("Ape"), "Forest"], "b": [enchantment(toll)]}
    assert Board(**setup).attack("Bear").play().life("B") == 18
    with pytest.raises(Illegal):
        Board(**setup).attack("Bear", "Ape").play()


@pytest.mark.parametrize(
    ("texts", "size"),
    [
        (["Your maximum hand size is reduced by two."], 5),
        (["You have no maximum hand size.", "Your maximum hand size is two."], 2),
        (["Your maximum hand size is two.", "You have no maximum hand size."], None),
    ],
)
def test_effects_on_hand_size_apply_in_timestamp_order(texts, size):
    end = Board(a=[enchantment(text, f"Charm {at}") for at, text in enumerate(texts)]).play()
    assert (hand_size.maximum(end.game, end.player("A")), hand_size.maximum(end.game, end.player("B"))) == (size, 7)


def test_each_creature_misses_its_own_controller_s_untap_step():
    frost = "Tap all creatures. Those creatures don't untap during their controllers' next untap steps."
    end = casting(frost, a=[creature("Ape")], b=[BEAR]).at("upkeep", 4).play()
    assert (end["Ape"].tapped, end["Bear"].tapped) == (True, False)


def test_a_ban_on_searching_can_cover_only_a_player_s_own_spells():
    ban = enchantment(
        "Spells and abilities your opponents control can't cause their controller to search their library."
    )
    own = "Search your library for a land card, put it onto the battlefield, then shuffle."
    assert casting(own, a=[ban]).decide(picks=["Mountain"]).play().count("battlefield", "Mountain") == 1
    assert casting(own, b=[ban]).decide(picks=["Mountain"]).play().count("battlefield", "Mountain") == 0
