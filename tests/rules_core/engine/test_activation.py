import pytest

from rules_core.errors import Illegal
from tests.support.board import Board
from tests.support.cards import creature, invent

NEW, TAPPED = {"summoning_sick": True}, {"tapped": True}
TAPPER = creature("Tapper", text="{T}: You gain 1 life.")
UNTAPPER = creature("Untapper", text="{Q}: You gain 1 life.")
BENDER = creature("Bender", text="Waterbend {3}: You gain 1 life.")
SPRINTER = creature("Sprinter", text="Exhaust — {0}: Put a +1/+1 counter on this creature.")
BEAR = creature("Bear")
BLINK = invent(
    "Blink",
    "Instant",
    "Exile target creature you control, then return that card to the battlefield under your control.",
)
WALKER = invent("Walker", "Planeswalker — Test", "+1: You gain 1 life.\n−4: Draw a card.", loyalty="3")


def refusal(board):
    with pytest.raises(Illegal) as raised:
        board.outcomes()
    return raised.value.rules


def works(board):
    return all(end.life("A") == 21 for end in board.outcomes())


def test_a_tapped_permanent_cannot_pay_the_tap_symbol():
    assert "107.5" in refusal(Board(a=[TAPPER]).activate("Tapper").activate("Tapper"))


def test_an_untapped_permanent_cannot_pay_the_untap_symbol():
    assert "107.6" in refusal(Board(a=[UNTAPPER]).activate("Untapper"))
    assert not Board(b=[(UNTAPPER, TAPPED)]).activate("Untapper", by="B").play()["Untapper"].tapped


def test_summoning_sickness_stops_both_symbols_on_a_creature():
    assert "302.6" in refusal(Board(a_hand=[TAPPER]).cast("Tapper").activate("Tapper"))
    assert "302.6" in refusal(Board(a=[(UNTAPPER, NEW | TAPPED)]).activate("Untapper"))


def test_summoning_sickness_lasts_until_its_controllers_next_turn():
    def later(turn):
        return Board(a_hand=[TAPPER]).cast("Tapper").at("main1", turn).activate("Tapper")

    assert "302.6" in refusal(later(2))
    assert works(later(3))


def test_haste_and_not_being_a_creature_both_avoid_summoning_sickness():
    hasty = creature("Hasty", text="Haste\n{T}: You gain 1 life.")
    assert Board(a_hand=[hasty]).cast("Hasty").activate("Hasty").play().cited("702.10c")
    assert works(Board(a_hand=[invent("Rock", "Artifact", "{T}: You gain 1 life.")]).cast("Rock").activate("Rock"))


def test_a_source_cannot_tap_for_mana_and_for_its_own_cost():
    rock = invent("Rock", "Artifact", "{T}: Add {C}.\n{2}, {T}: You gain 1 life.")
    ability = "{2}, {T}: You gain 1 life."
    assert refusal(Board(a=[rock, "Forest"]).activate("Rock", ability=ability))
    assert works(Board(a=[rock, "Forest", "Island"]).activate("Rock", ability=ability))


def test_waterbend_taps_artifacts_and_creatures_however_new():
    end = Board(a=[(BENDER, NEW), (BEAR, NEW), invent("Rock", "Artifact")]).activate("Bender").play()
    assert all(permanent.tapped for permanent in end.game.battlefield)
    assert end.cited("701.67a")


@pytest.mark.parametrize(
    "helper",
    [
        creature("Elf", text="{T}: Add {G}."),
        invent("Petal", "Artifact", "Sacrifice this artifact: Add one mana of any color."),
    ],
)
def test_what_is_tapped_or_sacrificed_for_mana_cannot_also_waterbend(helper):
    assert "701.67a" in refusal(Board(a=[BENDER, helper]).activate("Bender"))


def test_waterbend_and_mana_can_share_a_cost():
    assert works(Board(a=[BENDER, invent("Ring", "Artifact", "{T}: Add {C}{C}.")]).activate("Bender"))


def test_waterbend_does_not_pay_for_a_cost_increase():
    text = "Activated abilities cost {2} more to activate unless they're mana abilities."
    field = invent("Field", "Enchantment", text)
    assert "701.67b" in refusal(Board(a=[BENDER, *[BEAR] * 4], b=[field]).activate("Bender"))
    assert works(Board(a=[BENDER, BEAR, BEAR, "Island", "Island"], b=[field]).activate("Bender"))


def test_waterbend_pays_a_reduced_cost():
    text = (
        "Activated abilities of creatures you control cost {4} less to activate."
        " This effect can't reduce the mana in that cost to less than one mana."
    )
    assert Board(a=[BENDER, invent("Grounds", "Enchantment", text)]).activate("Bender").play()["Bender"].tapped


def test_waterbend_as_an_additional_cost_covers_only_its_own_part():
    whip = invent(
        "Whip", "Sorcery", "As an additional cost to cast this spell, waterbend {2}.\nYou gain 1 life.", "{1}"
    )
    assert "701.67b" in refusal(Board(a=[BEAR] * 3, a_hand=[whip]).cast("Whip"))
    assert works(Board(a=[BEAR, BEAR, "Island"], a_hand=[whip]).cast("Whip"))


def test_an_exhaust_ability_is_activated_once_at_any_time():
    once = Board(a=[SPRINTER]).at("upkeep", 2).activate("Sprinter")
    assert once.play().size("Sprinter") == "3/3"
    assert "702.177a" in refusal(once.at("main1", 3).activate("Sprinter"))


def test_a_permanent_that_returns_can_exhaust_again():
    board = Board(a=[SPRINTER], a_hand=[BLINK]).activate("Sprinter").cast("Blink", "Sprinter").activate("Sprinter")
    assert board.play().size("Sprinter") == "3/3"


def test_a_trigger_on_exhausting_resolves_before_the_ability():
    fan = invent("Fan", "Enchantment", "Whenever you activate an exhaust ability, you gain 1 life.")
    kinds = [event.kind for event in Board(a=[SPRINTER, fan]).activate("Sprinter").play().game.history]
    assert kinds.index("gain life") < kinds.index("add counters")


def test_an_ability_whose_effect_has_a_condition_can_be_activated_regardless():
    text = "Reveal your hand: If you have seven or more land cards in your hand, you gain 1 life."
    monk = (creature("Monk", text=text), NEW)
    assert Board(a=[monk], a_hand=["Forest"] * 3).activate("Monk").play().life("A") == 20
    assert works(Board(a=[monk], a_hand=["Forest"] * 7).activate("Monk"))


def test_one_loyalty_ability_a_turn_at_sorcery_speed():
    plus = {"ability": "+1: You gain 1 life."}
    assert Board(a=[WALKER]).activate("Walker", **plus).play()["Walker"].counters["loyalty"] == 4
    assert "606.3" in refusal(Board(a=[WALKER]).activate("Walker", **plus).activate("Walker", **plus))
    assert "606.3" in refusal(Board(a=[WALKER]).at("upkeep").activate("Walker", **plus))


def test_loyalty_costs_are_combined_before_they_are_paid():
    minus = {"ability": "−4: Draw a card."}
    assert "606.6" in refusal(Board(a=[WALKER]).activate("Walker", **minus))
    text = "Planeswalkers' loyalty abilities you activate cost an additional [+1] to activate."
    end = Board(a=[WALKER, creature("Lion", text=text)]).activate("Walker", **minus).play()
    assert (end.count("graveyard", "Walker"), end.count("hand")) == (1, 1)


@pytest.mark.parametrize(
    ("instruction", "allowed", "refused"),
    [
        ("only as a sorcery", ("main2", 1), ("end", 1)),
        ("only during your upkeep", ("upkeep", 1), ("upkeep", 2)),
        ("only during your turn, before attackers are declared", ("begin_combat", 1), ("main2", 1)),
    ],
)
def test_activation_instructions_limit_the_timing(instruction, allowed, refused):
    rock = invent("Rock", "Artifact", f"{{0}}: You gain 1 life. Activate {instruction}.")
    assert works(Board(a=[rock]).at(*allowed).activate("Rock"))
    assert refusal(Board(a=[rock]).at(*refused).activate("Rock"))


def test_once_each_turn_starts_afresh_each_turn():
    rock = invent("Rock", "Artifact", "{0}: You gain 1 life. Activate only once each turn.")
    assert "602.5b" in refusal(Board(a=[rock]).activate("Rock").activate("Rock"))
    assert Board(a=[rock]).activate("Rock").at("main1", 2).activate("Rock").play().life("A") == 22


def test_only_its_controller_activates_an_ability_unless_it_says_otherwise():
    assert "602.2" in refusal(Board(b=[TAPPER]).activate("Tapper"))
    shared = invent("Shared", "Artifact", "{0}: You gain 1 life. Any player may activate this ability.")
    assert works(Board(b=[shared]).activate("Shared"))


def test_an_ability_that_moves_its_card_out_of_a_zone_functions_there():
    ghost = creature("Ghost", text="{0}: Return this card from your graveyard to your hand.")
    assert Board(a_graveyard=[ghost]).activate("Ghost").play().count("hand", "Ghost") == 1
    assert refusal(Board(a=[ghost]).activate("Ghost"))


def test_an_effect_can_refer_to_what_was_sacrificed_for_the_cost():
    altar = invent("Altar", "Artifact", "Sacrifice a creature: You gain life equal to the sacrificed creature's power.")
    assert Board(a=[altar, creature("Ox", "5/1")]).activate("Altar").play().life("A") == 25


def test_a_land_pays_for_its_own_ability_only_as_a_last_resort():
    ability = "{1}: You gain 1 life."
    board = Board(a=[invent("Den", "Land", f"{{T}}: Add {{C}}.\n{ability}"), "Forest"]).activate("Den", ability=ability)
    assert not board.play()["Den"].tapped
