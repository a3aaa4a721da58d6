"""What causes an event, and what a later instruction can still find, on invented cards."""

import pytest

from tests.support.asking import CARDS, ask
from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.spells import casting, enchantment

BEAR = creature("Bear")


@pytest.mark.parametrize("in_play", [0, 1])
def test_a_card_sees_itself_cycled_though_it_sees_others_only_from_the_battlefield(in_play):
    drift = enchantment(
        "Whenever you cycle this card or cycle another card while this enchantment is on the battlefield, "
        "you gain 1 life.\nCycling {0}"
    )
    board = Board(a=[drift] * in_play, a_hand=[drift, drift]).activate("Charm", ability="Cycling {0}")
    assert board.play().life("A") == 21 + in_play


def test_a_card_that_is_exiled_on_its_way_to_the_graveyard_is_still_found():
    peace = enchantment("If a card would be put into a graveyard from anywhere, exile it instead.")
    dig = (
        "Put the bottom card of your library into your graveyard. If it's a creature card, put it onto the battlefield."
    )
    assert casting(dig, a=[peace], a_library=[BEAR]).play().count("battlefield", "Bear") == 1


def test_a_spell_with_lifelink_causes_the_life_gain():
    cleric = enchantment(
        "Instant spells you control have lifelink.\nWhenever an instant spell causes you to gain life, draw a card."
    )
    assert casting("This spell deals 1 damage to each creature.", a=[cleric], b=[BEAR, BEAR]).play().count("hand") == 1


@pytest.mark.parametrize(("top", "takes", "in_hand"), [(BEAR, True, 0), (BEAR, False, 1), ("Forest", True, 1)])
def test_otherwise_covers_an_option_that_is_turned_down(top, takes, in_hand):
    text = (
        "Reveal the top card of your library. You may put that card onto the battlefield if it's a creature card. "
        "Otherwise, put that card into your hand."
    )
    assert casting(text, a_library=[top]).decide(yes_no=[takes]).play().count("hand") == in_hand


def test_a_granted_mana_ability_with_the_same_cost_is_not_overlooked():
    hoard = enchantment('Treasures you control have "{T}, Sacrifice this artifact: Add two mana of any one color."')
    judgement = ask("I control Charm and sacrifice a Treasure. How much mana do I get?", [*CARDS, hoard])
    assert [2] in judgement.outcomes


def test_a_response_to_a_suspended_card_waits_for_the_spell():
    bloom = invent("Bloom", "Artifact", "Suspend 3—{0}")
    judgement = ask(
        "When the last time counter comes off Bloom, can my opponent counter it with Deny?", [*CARDS, bloom]
    )
    assert judgement.verdicts[0].value == "yes"


def test_what_is_named_for_waterbending_is_tapped():
    leaper = creature("Leaper", "2/2", "Waterbend {2}: You gain 1 life.")
    board = Board(a=[leaper, BEAR, "Island", "Island"]).activate("Leaper").decide(picks=["Bear"])
    assert board.play()["Bear"].tapped


@pytest.mark.parametrize(
    "text",
    [
        "{0}: Return this card and up to one other target creature card from your graveyard to the battlefield.",
        "{0}: Return this card from your graveyard to the battlefield. If you have no life, exile this creature.",
    ],
)
def test_an_ability_that_returns_its_card_works_in_the_graveyard(text):
    board = Board(a_graveyard=[creature("Shade", "1/1", text)]).activate("Shade")
    assert board.play().count("battlefield", "Shade") == 1


def test_a_tapped_token_that_is_attacking_is_tapped():
    text = "Whenever this creature attacks, create a tapped 1/1 white Cat creature token that's attacking."
    assert Board(a=[creature("Chief", "1/1", text)]).attack("Chief").play()["Cat Token"].tapped


@pytest.mark.parametrize(("sources", "cost"), [("Birdie", "{G}"), ("Birdie and a Plains", "{W}{B}")])
def test_a_source_of_any_color_that_is_named_makes_the_color_needed(sources, cost):
    bird = creature("Birdie", "0/1", "{T}: Add one mana of any color.")
    judgement = ask(f"Can I use {sources} to cast Monk?", [*CARDS, bird, creature("Monk", cost=cost)])
    assert judgement.verdicts[0].value == "yes"


def test_an_extra_turn_that_will_be_skipped_is_not_taken():
    hold = enchantment("If an opponent would begin an extra turn, that player skips that turn instead.")
    warp = invent("Encore", "Sorcery", "Take an extra turn after this one.")
    judgement = ask("My opponent casts Encore and I control Charm. Does he get an extra turn?", [*CARDS, hold, warp])
    assert judgement.verdicts[0].value == "no"


@pytest.mark.parametrize(("others", "answer"), [("Charm, Rager", "no"), ("Charm", "yes"), ("Rager", "yes")])
def test_an_attack_that_would_leave_a_requirement_unmet_is_illegal(others, answer):
    cards = [
        enchantment("No more than one creature can attack each combat."),
        creature("Rager", text="This creature attacks each combat if able."),
    ]
    assert ask(f"I control {others} and Cub. Can I attack with Cub?", [*CARDS, *cards]).verdicts[0].value == answer


def test_the_creature_named_as_sacrificed_pays_for_emerge():
    horror = creature("Horror", text="Emerge {5}", cost="{8}")
    question = "I sacrifice Cub to cast Horror for its emerge cost. How much mana do I pay?"
    assert ask(question, [*CARDS, horror]).verdicts[0].value == "3"


def test_a_player_who_has_lost_can_do_nothing():
    judgement = ask("I'm at 2 life and my opponent casts Zap on me. After it resolves, can I cast Sweep?")
    assert "yes" not in [each.value for each in judgement.verdicts]
