import pytest

from rules_core.errors import Illegal
from tests.support.board import Board
from tests.support.cards import creature, invent

BEAR = creature("Bear", cost="{1}")
KILL = invent("Kill", "Instant", "Destroy target creature.")


def spell(text, name="Spell"):
    return invent(name, "Instant", text)


def test_nothing_is_learnt_of_an_illegal_target():
    drain = spell("Tap target land. Tap target creature. You gain life equal to its power.")
    board = Board(a_hand=[drain, KILL], b=[BEAR, "Forest"]).cast("Spell", "Forest", "Bear")
    end = board.cast("Kill", "Bear", respond=True).play()
    assert end["Forest"].tapped and end.life("A") == 20


def test_a_card_put_onto_the_battlefield_is_measured_as_it_is_there():
    text = "Return target creature card from your graveyard to the battlefield. You gain life equal to its power."
    anthem = invent("Anthem", "Enchantment", "Creatures you control get +2/+2.")
    assert Board(a=[anthem], a_graveyard=[BEAR], a_hand=[spell(text)]).cast("Spell", "Bear").play().life("A") == 24


def test_x_counts_towards_mana_value_only_on_the_stack():
    hydra = creature("Hydra", cost="{X}{G}")
    text = "Whenever you cast a spell, you gain life equal to its mana value.\n"
    text += "Whenever a creature enters, each opponent loses life equal to its mana value."
    board = Board(a=[invent("Scales", "Artifact", text)], a_hand=[hydra], a_pays_freely=True)
    end = board.cast("Hydra").decide(numbers=[3]).play()
    assert (end.life("A"), end.life("B")) == (24, 19)


def test_the_history_has_objects_as_they_were():
    steal = spell("Gain control of target creature.", "Steal")
    ask = spell("If a creature entered the battlefield under your control this turn, you gain 3 life.")
    board = Board(a_hand=[creature("Cub"), ask], b_hand=[steal]).cast("Cub").cast("Steal", "Cub", by="B")
    board.at("main2").cast("Spell")
    end = board.play()
    assert end["Cub"].controller.name == "B" and end.life("A") == 23


def test_the_history_starts_afresh_each_turn():
    ask = spell("You gain 1 life for each creature that died this turn.")

    def life(turn):
        return Board(a_hand=[KILL, ask], b=[BEAR]).cast("Kill", "Bear").at("main2", turn).cast("Spell").play().life("A")

    assert (life(1), life(2)) == (21, 20)


def test_a_changeling_fills_one_place_in_a_party():
    count = spell("You gain 1 life for each creature in your party.")
    party = [creature("Shifter", text="Changeling"), invent("Priest", "Creature — Cleric", size="1/1")]
    assert Board(a=party, a_hand=[count]).cast("Spell").play().life("A") == 22


def test_cards_with_different_names_cannot_share_one():
    fetch = spell("Exile up to two land cards with different names from your graveyard.")
    ends = Board(a_hand=[fetch], a_graveyard=["Forest", "Forest", "Island"]).cast("Spell").outcomes()
    assert max(end.count("exile") for end in ends) == 2
    assert max(end.count("exile", "Forest") for end in ends) == 1


def test_targets_from_a_single_graveyard_cannot_be_in_two():
    purge = spell("Exile two target cards from a single graveyard.")
    board = Board(a_hand=[purge], a_graveyard=["Forest"], b_graveyard=["Island", "Swamp"])
    with pytest.raises(Illegal):
        board.cast("Spell", "Forest", "Island").play()


def test_a_permanent_that_has_left_is_no_longer_being_targeted():
    guard = spell("Counter target spell that targets a creature you control.", "Guard")
    bounce = spell("Return target creature to its owner's hand.", "Bounce")
    board = Board(a=[BEAR], a_hand=[KILL, guard, bounce]).cast("Kill", "Bear").cast("Guard", "Kill", respond=True)
    assert board.cast("Bounce", "Bear", respond=True).play().cited("608.2b")


def test_a_creature_is_still_blocking_an_attacker_whose_ability_is_resolving_after_it_left():
    duelist = creature("Duelist", text="Sacrifice this creature: Destroy each creature blocking it.")
    board = Board(a=[duelist], b=[BEAR]).attack("Duelist").block("Bear", "Duelist").at("declare_blockers")
    assert board.activate("Duelist").play().count("graveyard", "Bear") == 1


def test_the_power_that_attacked_is_counted_as_it_was_declared():
    text = "Whenever this creature attacks, if you attacked with creatures with total power 6 or greater this combat,"
    leader = creature("Leader", "4/4", f"{text} you gain 3 life.")
    board = Board(a=[leader, BEAR], a_hand=[KILL]).attack("Leader", "Bear").at("declare_attackers")
    assert board.cast("Kill", "Bear", respond=True).play().life("A") == 23


def test_only_a_permanent_card_makes_its_owner_descend():
    ask = spell("If you descended this turn, you gain 3 life.")
    assert Board(a=[BEAR], a_hand=[KILL, ask]).cast("Kill", "Bear").cast("Spell").play().life("A") == 23
    assert Board(b=[BEAR], a_hand=[KILL, ask]).cast("Kill", "Bear").cast("Spell").play().life("A") == 20


def test_a_token_that_was_created_is_counted_once():
    ask = spell("Create two Food tokens. You gain 1 life for each token you created this turn.")
    assert Board(a_hand=[ask]).cast("Spell").play().life("A") == 22
