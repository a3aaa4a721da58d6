"""Texts of several sentences, in which a pronoun, a condition or a loop could cover the wrong thing."""

import pytest

from rules_core.errors import Illegal
from rules_core.oracle.compiler import compile_card
from tests.support.board import Board
from tests.support.cards import creature, invent

BEAR = creature("Bear")
MOURNER = creature("Mourner", text="Whenever this creature or another creature dies, you gain 1 life.")


def cast(text, *targets, **setup):
    hand = [invent("Spell", "Sorcery", text), *setup.pop("a_hand", ())]
    return Board(a_hand=hand, **setup).cast("Spell", *targets)


def test_each_opponent_suffers_their_own_villainous_choice():
    text = "Each opponent faces a villainous choice — That player loses 3 life, or that player loses 4 life."
    assert {(end.life("A"), end.life("B")) for end in cast(text).outcomes()} == {(20, 17), (20, 16)}


def test_those_creatures_are_the_ones_counted_and_not_the_cards_drawn():
    end = cast(
        "Draw a card for each creature you control. Those creatures get +1/+1 until end of turn.", a=[BEAR]
    ).play()
    assert end.size("Bear") == "3/3"


def test_that_creature_is_the_target_when_the_loop_is_over_something_else():
    text = "Tap target creature. For each Bear you control, that creature gets +1/+0 until end of turn."
    end = cast(text, "Ox", a=[BEAR], b=[creature("Ox")]).play()
    assert (end.size("Bear"), end.size("Ox")) == ("2/2", "3/2")


def test_that_many_counts_only_what_the_condition_asked_about():
    text = "Mill three cards. When one or more nonland cards are milled this way, you gain that much life."
    assert cast(text, a_library=["Island", BEAR, "Island"]).play().life("A") == 21


def test_that_card_is_the_one_found_and_not_all_those_revealed():
    text = (
        "Reveal cards from the top of your library until you reveal a creature card. Put the revealed cards on the"
        " bottom of your library in a random order. You gain life equal to that card's mana value."
    )
    library = [invent("Rock", "Artifact", cost="{5}"), creature("Ox", cost="{2}")]
    assert cast(text, a_library=library).play().life("A") == 22


def test_if_you_pay_speaks_of_the_payment_after_unless():
    text = "Draw a card, then sacrifice a creature unless you pay 2 life. If you pay, you gain 5 life."
    ends = cast(text, a=[BEAR]).outcomes()
    assert {(end.life("A"), end.count("graveyard", "Bear")) for end in ends} == {(23, 0), (20, 1)}


def test_a_player_who_cannot_attack_cannot_attack_with_any_creature():
    with pytest.raises(Illegal):
        cast("Target opponent loses 1 life. You can't attack that player this turn.", "B", a=[BEAR]).attack(
            "Bear"
        ).play()


def test_it_is_the_card_drawn_by_the_replacement():
    text = "If a player would draw a card, instead they draw a card and reveal it. If it's a creature card, that player"
    crypt = invent("Crypt", "Enchantment", f"{text} discards it.")
    assert cast("Draw a card.", a=[crypt], a_library=[BEAR]).play().count("graveyard", "Bear") == 1


def test_creatures_that_are_not_paid_for_are_sacrificed_together():
    text = "For each creature, its controller sacrifices it unless they pay 30 life."
    assert cast(text, a=[MOURNER, BEAR], b=[BEAR]).play().life("A") == 23


def test_players_sacrifice_together_before_those_who_could_not_are_punished():
    text = "Each player sacrifices a creature of their choice. Each player who can't loses 5 life."
    end = cast(text, a=[MOURNER], b=[BEAR], c=[]).play()
    assert [end.life(name) for name in "ABC"] == [22, 20, 15]


def test_a_library_is_shuffled_only_if_the_player_chose_to_search_it():
    text = (
        "Search your library and/or graveyard for a creature card and put it into your hand."
        " If you search your library this way, shuffle."
    )
    ends = cast(text, a_graveyard=[BEAR]).outcomes()
    assert {end.cited("701.24a") for end in ends if end.count("hand", "Bear")} == {True, False}


@pytest.mark.parametrize(
    "text",
    [
        "Tap two target lands. Each of those lands is an 8/8 creature for as long as it has a flood counter on it.",
        "Any opponent may sacrifice a creature of their choice. If they do, draw a card.",
        "Choose a creature. Then destroy all creatures except creatures chosen this way.",
        "Clash with an opponent. If you win, gain control of enchanted creature. Otherwise, that player draws a card.",
        "Discard a card or sacrifice a permanent. Draw a card for each land card put into a graveyard this way.",
        "Each player exiles the top card of their library. Until end of turn, each player may play the card they"
        " exiled this way.",
        'Exile target creature. Create a 1/1 white Spirit creature token with "When this token leaves the battlefield,'
        " return the exiled card to its owner's hand.\"",
    ],
)
def test_what_could_not_be_played_rightly_is_unread(text):
    assert compile_card(creature("Odd", text=f"When this creature enters, {text}")).unread


def test_the_exiled_card_is_not_one_that_a_granted_ability_exiled():
    jailer = creature("Jailer", text="When this creature dies, return the exiled card to its owner's hand.")
    text = 'Creatures you control gain "{0}: Exile target creature" until end of turn.'
    board = cast(text, a=[jailer], b=[BEAR], a_hand=[invent("Kill", "Instant", "Destroy target creature.")])
    assert board.activate("Jailer", "Bear").cast("Kill", "Jailer").play().count("exile", "Bear") == 1


def test_unless_excuses_only_the_last_instruction():
    ends = cast("You gain 3 life, then sacrifice a creature unless you pay 1 life.", a=[BEAR]).outcomes()
    assert {end.life("A") for end in ends} == {22, 23}


def test_it_is_not_the_card_that_only_the_duration_mentions():
    text = (
        "When this creature enters, choose target creature an opponent controls. For as long as this creature remains"
        " on the battlefield, gain control of that creature, and it gets -1/-1."
    )
    end = Board(a_hand=[creature("Thief", text=text)], b=[BEAR]).cast("Thief").play()
    assert (end.size("Thief"), end.size("Bear")) == ("2/2", "1/1")


@pytest.mark.parametrize(("text", "life"), [("", 23), ("If a creature would die, exile it instead.", 20)])
def test_what_is_exiled_instead_is_not_put_into_a_graveyard_this_way(text, life):
    spell = "Destroy target creature. If a creature card is put into a graveyard this way, you gain 3 life."
    assert cast(spell, "Bear", a=[invent("Charm", "Enchantment", text)], b=[BEAR]).play().life("A") == life


def test_that_much_is_the_mana_that_the_condition_measured():
    text = (
        "Whenever you cast a spell, draw a card. If two or more mana was spent to cast that spell,"
        " you gain that much life."
    )
    board = Board(a=[creature("Sage", text=text), *["Island"] * 3], a_hand=[creature("Ox", cost="{3}")])
    assert board.cast("Ox").play().life("A") == 23


def test_on_an_aura_another_creature_is_not_the_enchanted_one():
    text = "Enchant creature\nWhen this Aura enters, you gain life equal to enchanted creature's power."
    text += " Sacrifice another creature."
    end = Board(a=[BEAR], a_hand=[invent("Hunger", "Enchantment — Aura", text)]).cast("Hunger", "Bear").play()
    assert (end.life("A"), end.count("battlefield", "Bear")) == (22, 1)


def test_only_what_you_own_is_put_into_your_graveyard():
    text = "Destroy all creatures. You gain 1 life for each creature card put into your graveyard this way."
    assert cast(text, a=[BEAR], b=[BEAR, BEAR]).play().life("A") == 21


def test_attacking_with_one_creature_and_or_another_triggers_once():
    leader = creature("Leader", text="Whenever you attack with this creature and/or a Bear, you gain 1 life.")
    assert Board(a=[leader, BEAR]).attack("Leader", "Bear").play().life("A") == 21
