import pytest

from bot.assistant import NO_HOUSE
from bot.documents.model import Request
from bot.intents import look_up_in
from tests.support.club import BOLT


@pytest.mark.parametrize(
    ("question", "view", "query"),
    [
        ("Hello, how does stomping work?", "rule", "stomping"),
        ("what’s 702.2b", "rule", "702.2b"),
        ("[[grizzly bears]] please", "card", "grizzly bears"),
        ("What does Llanowar Elves do?", "card", "Llanowar Elves"),
        ("is lightning bolt banned in Duel Commander", "legality", "lightning bolt"),
        ("What's the price of Lightning Bolt?", "price", "Lightning Bolt"),
        ("What is the penalty for a missed trigger?", "policy", "missed trigger"),
        ("Help!", "help", ""),
    ],
)
def test_a_question_that_is_only_a_look_up_is_taken_for_one(assistant, question, view, query):
    assert look_up_in(question, assistant, NO_HOUSE) == Request(view, query)


@pytest.mark.parametrize(
    "question",
    [
        BOLT,
        "",
        "What does Lightning Bolt do to Grizzly Bears?",
        "How much is Lightning Bolt with Llanowar Elves out?",
        "Stomping with Grizzly Bears blocking?",
        "Stomping 2. Does it die?",
    ],
)
def test_a_question_with_anything_more_in_it_is_played_out(assistant, question):
    assert look_up_in(question, assistant, NO_HOUSE) is None
