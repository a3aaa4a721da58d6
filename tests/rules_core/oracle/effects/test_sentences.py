import pytest

from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.sorcery import casting


def lives(board):
    end = board.play()
    return end.life("A"), end.life("B")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Target player loses 2 life, then gains 5 life.", (20, 23)),
        ("Target player loses 2 life, then gain 5 life.", (25, 18)),
        ("Target player loses 2 life and you gain 2 life.", (22, 18)),
        ("Target player loses 2 life. You gain life equal to the life lost this way.", (22, 18)),
        ("Target player loses X life and you gain X life, where X is that player's life total.", (40, 0)),
        ("Target player loses 1 life if you control a creature. Otherwise, you gain 1 life.", (21, 20)),
        ("Spell deals 2 damage to target player and 1 damage to you.", (19, 18)),
        ("Spell deals 2 damage to any target. If you control no creatures, it deals 5 damage instead.", (20, 15)),
        ("Target player's life total becomes 7.", (20, 7)),
    ],
)
def test_each_verb_finds_its_subject_and_its_amount(text, expected):
    assert lives(casting(text, "B")) == expected


@pytest.mark.parametrize(("answer", "life"), [(True, 23), (False, 19)])
def test_if_you_do_follows_the_choice(answer, life):
    text = "You may sacrifice a creature. If you do, you gain 3 life. If you don't, you lose 1 life."
    assert casting(text, a=[creature("Bear")]).decide(yes_no=[answer]).play().life("A") == life


def test_an_impossible_option_cannot_be_taken():
    text = "You may discard two cards. If you do, you gain 3 life."
    end = casting(text, a_hand=["Forest"]).decide(yes_no=[True]).play()
    assert (end.life("A"), end.count("hand", "Forest")) == (20, 1)


def test_each_player_answers_an_unless_for_themselves():
    text = "Each opponent loses 3 life unless that player sacrifices a creature."
    end = casting(text, b=[creature("Bear")], c=[]).decide("B", yes_no=[True]).play()
    assert (end.life("B"), end.life("C"), end.count("graveyard", "Bear")) == (20, 17, 1)


def test_for_each_makes_one_event():
    watcher = creature("Pride", text="Whenever you gain life, put a +1/+1 counter on this creature.")
    end = casting("You gain 2 life for each land you control.", a=[watcher, "Forest", "Island"]).play()
    assert (end.life("A"), end.size("Pride")) == (24, "3/3")


def test_each_player_draws_as_many_as_they_themselves_discarded():
    text = "Each player discards their hand, then draws that many cards."
    end = casting(text, a_hand=["Forest"], b_hand=["Island", "Island", "Island"]).play()
    assert [end.count("hand", player=name) for name in "AB"] == [1, 3]


def test_only_the_chosen_modes_are_followed():
    text = "Choose two —\n• You gain 1 life.\n• You gain 10 life.\n• Each opponent loses 4 life."
    assert lives(casting(text).decide(modes=[1, 3])) == (21, 16)


def test_when_you_do_targets_only_after_the_deed():
    text = "You may sacrifice a land. When you do, destroy target creature."
    assert casting(text, a=["Forest"]).decide(yes_no=[False]).play().count("battlefield", "Forest") == 1
    end = casting(text, a=["Forest"], b=[creature("Bear")]).decide(yes_no=[True]).play()
    assert end.count("graveyard", "Bear") == 1 and end.cited("603.12")


def test_a_countered_spell_can_go_elsewhere_instead():
    text = (
        "Counter target spell. If that spell is countered this way, exile it instead of putting it into its owner's"
        " graveyard."
    )
    board = Board(a_hand=[creature("Bear"), invent("No", "Instant", text)]).cast("Bear")
    assert board.cast("No", "Bear", respond=True).play().count("exile", "Bear") == 1
