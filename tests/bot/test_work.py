"""The bound on work stops what would take long, and leaves room for the largest boards of real games."""

import pytest

from bot.assistant import Assistant
from bot.home import home as starter_home


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("I control 40 Soldier tokens, 30 Plains and Blood Artist. They cast Wrath of God. Do they lose?", "yes"),
        ("I control 40 Soldier tokens and 30 Plains. They cast Wrath of God. How many creatures die?", "40"),
    ],
)
def test_a_large_board_is_played_out(question, verdict):
    assert [each.value for each in Assistant.open(starter_home()).ask(question).judgement.verdicts] == [verdict]


def test_a_question_whose_layers_would_take_long_is_declined():
    answer = Assistant.open(starter_home()).ask("I control 100 Humility and Serra Angel. How big is Serra Angel?")
    assert answer.judgement.reason.startswith("That is too much to play out")


def test_a_scenario_whose_layers_would_take_long_is_unsupported():
    players = {"A": {"battlefield": [{"card": "Blood Moon", "count": 200}, {"card": "Brushland"}]}, "B": {}}
    answer = Assistant.open(starter_home()).board({"players": players, "stop": {"turn": 1, "step": "end"}})
    assert answer.judgement.reason.startswith("That is too much to play out")
