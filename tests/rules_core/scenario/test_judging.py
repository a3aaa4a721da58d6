import pytest

from rules_core.errors import Invalid
from rules_core.scenario import judge_board
from tests.support.board import Board
from tests.support.cards import creature, invent, real

BEAR = creature("Bear")
ZAP = invent("Zap", "Instant", "Zap deals 2 damage to any target.", "{R}")
GIFT = invent("Gift", "Sorcery", "You may gain 3 life.")
LIFE = {"get": "life", "player": "A"}


def test_an_open_choice_gives_each_result_and_says_whose_choice_it_is():
    judgement = Board(a_hand=[GIFT]).cast("Gift").judge(LIFE)
    assert (judgement.status, sorted(judgement.outcomes)) == ("depends", [[20], [23]])
    assert "A's choice" in judgement.reason and all(branch.choices for branch in judgement.branches)


def test_an_open_choice_that_changes_nothing_asked_is_computed():
    judgement = Board(a_hand=[GIFT]).cast("Gift").judge({"get": "life", "player": "B"})
    assert (judgement.status, judgement.outcomes) == ("computed", [[20]])


def test_a_queue_answers_a_choice():
    assert Board(a_hand=[GIFT]).cast("Gift").decide(yes_no=[False]).judge(LIFE).outcomes == [[20]]


def test_a_payment_is_found_that_leaves_the_rest_of_the_script_payable():
    rock = invent("Rock", "Artifact", cost="{1}")
    for lands in (["Mountain", "Forest"], ["Forest", "Mountain"]):
        assert Board(a=lands, a_hand=[rock, ZAP]).cast("Rock").cast("Zap", "B").play().life("B") == 18


def test_an_illegal_script_says_why():
    judgement = Board(a=["Mountain"], a_hand=[ZAP], b=[creature("Elf", text="Hexproof")]).cast("Zap", "Elf").judge(LIFE)
    assert judgement.status == "illegal" and "hexproof" in judgement.reason.lower() and "702.11b" in judgement.rules


def test_can_uses_the_real_check_and_changes_nothing():
    can = {"get": "can", "player": "A", "action": {"do": "cast", "card": "Zap"}}
    in_hand = {"get": "count", "zone": "hand", "player": "A"}
    assert Board(a=["Mountain"], a_hand=[ZAP]).judge(can, can, in_hand).outcomes == [[True, True, 1]]
    assert Board(a=["Forest"], a_hand=[ZAP]).judge(can).outcomes == [[False]]


def test_unread_text_stops_the_answer_only_where_it_could_matter():
    static, activated = creature("Odd", text="Creatures florble."), creature("Idle", text="{1}: Florble.")
    assert Board(a=[static]).judge(LIFE).status == "unsupported"
    assert Board(a=[activated], a_hand=[static]).judge(LIFE).status == "computed"


def test_the_steps_shown_include_the_one_that_decides():
    gone = {"get": "count", "zone": "graveyard", "name": "Bear"}
    judgement = Board(a=["Mountain"], a_hand=[ZAP], b=[BEAR]).cast("Zap", "Bear").judge(gone)
    assert "704.5g" in judgement.rules[:3] and any("lethal" in step.text for step in judgement.steps)


@pytest.mark.parametrize(
    "text",
    [
        "Whenever you gain life, you gain 1 life.",
        "Whenever you gain life, create 1000000 1/1 white Soldier creature tokens.",
    ],
)
def test_a_loop_or_a_flood_is_refused(text):
    sip = invent("Sip", "Instant", "You gain 1 life.")
    judgement = Board(a=[invent("Engine", "Enchantment", text)], a_hand=[sip]).cast("Sip").judge(LIFE)
    assert judgement.status == "unsupported" and "can't read" not in judgement.reason


def test_a_board_of_two_hundred_permanents_is_ordinary():
    anthem = invent("Anthem", "Enchantment", "Creatures you control get +1/+1.")
    wipe = invent("Wipe", "Sorcery", "Destroy all creatures.")
    mourner = creature("Mourner", text="Whenever another creature dies, you gain 1 life.")
    board = Board(a=[(BEAR, {"count": 100}), anthem, mourner], b=[(BEAR, {"count": 100})], a_hand=[wipe])
    assert board.cast("Wipe").judge(LIFE).outcomes == [[220]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stop": {"turn": 1, "step": "lunch"}}, "stop.step"),
        ({"players": {"A": {}}}, "players"),
        ({"ask": [{"get": "life", "player": "Z"}]}, "no player called Z"),
        ({"ask": [{"get": "count"}]}, "needs `zone`"),
        ({"scirpt": []}, "scirpt"),
        ({"players": {"A": {"hand": [{"card": "Forest", "count": 1000}] * 2}, "B": {}}}, "at most 1500"),
    ],
)
def test_a_malformed_scenario_names_its_fault(change, message):
    with pytest.raises(Invalid, match=message):
        judge_board(Board().scenario() | change, real)


def test_case_and_spacing_do_not_change_the_result():
    board = Board(a=["Mountain"], a_hand=[ZAP], b=[BEAR]).at(" Main1").cast("Zap ", "BEAR", by="a")
    assert board.judge({"get": "Count", "zone": "Graveyard", "player": "b", "name": "bear"}).outcomes == [[1]]


def test_a_misspelt_name_is_refused_rather_than_counted_as_absent():
    judgement = Board(b=[BEAR]).judge({"get": "count", "zone": "battlefield", "name": "Baer"})
    assert judgement.status == "unsupported" and "Baer" in judgement.reason


def test_a_name_that_the_library_knows_in_another_spelling_means_that_card():
    scenario = Board(a=["Forest"]).scenario({"get": "count", "zone": "battlefield", "name": "**Forest**"})
    assert judge_board(scenario, lambda name: real(name.strip("*"))).outcomes == [[1]]


def test_a_step_that_recurs_is_told_once_in_its_first_place_with_how_often():
    drum = invent(
        "Drum", "Enchantment", "Whenever a creature you control enters, Drum deals 1 damage to each opponent."
    )
    muster = invent("Muster", "Sorcery", "Create two 1/1 red Goblin creature tokens.")
    steps = [
        step.text
        for step in Board(a=[drum], a_hand=[muster]).cast("Muster").judge({"get": "life", "player": "B"}).steps
    ]
    assert steps.index("Drum deals 1 damage to B (twice).") < steps.index("B loses 1 life (twice), going to 18.")
