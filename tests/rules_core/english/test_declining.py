"""What isn't said, or isn't understood, never decides a verdict."""

import random

import pytest

from tests.support.asking import CARDS, ask
from tests.support.cards import creature


@pytest.mark.parametrize(
    "question",
    [
        "",
        "¿Muere mi criatura si la bloquean?",
        "Is Zap better than Slay?",
        "My Cub is wearing a hat. My opponent casts Zap on it. Does it die?",
        "I cast Zap on their Cub with great ceremony. Does it die?",
        "I cast Zap on Grumblewart. Does it die?",
        "I cast Zap on their Cub.",
        "Does Greeter trigger?",
        "I cast Grow on my Cub, destroying their Ogre. Does Ogre die?",
        "I control Wings and Cub. Does Cub have flying?",
        "I control Ogre and Cub. My opponent casts Zap on Cub. Do my creatures survive?",
        "I cast Zap on their Cub and don't cast Slay. Does Cub die?",
        "Does Pinger deal combat damage?",
        "Can I activate Cub?",
        "How much does Forest cost?",
        "Cub " * 2000,
    ],
    ids=lambda question: question[:50],
)
def test_it_declines_with_a_reason(question):
    judgement = ask(question)
    assert (judgement.status, judgement.verdicts) == ("unsupported", ())
    assert judgement.reason


def test_the_sentence_that_was_not_understood_is_quoted():
    assert "Cub is wearing a hat" in ask("I cast Zap. My Cub is wearing a hat. Does it die?").reason


def test_fifty_cards_are_refused_before_they_are_read():
    cards = [creature(f"Beast{number}x") for number in range(50)]
    assert "too many cards" in ask(" ".join(card.name for card in cards), cards).reason


@pytest.mark.parametrize(
    ("question", "missing"),
    [
        ("I cast Zap on their creature. Does it die?", "size"),
        ("I cast Ponder. How many cards do I draw?", "cards in hand"),
        ("I control two Islands. Can I cast Cub?", "other mana"),
    ],
)
def test_a_missing_fact_that_matters_is_named(question, missing):
    judgement = ask(question)
    assert judgement.status == "depends"
    assert missing in judgement.reason


def test_jumbled_questions_never_raise():
    words = "I my their it cast casts attack block with on and a two does can die trigger how many life . ? , 2/2"
    vocabulary = [*words.split(), *(card.name for card in CARDS[5:15])]
    rng = random.Random(1)
    for _ in range(300):
        question = " ".join(rng.choices(vocabulary, k=rng.randint(1, 12)))
        assert ask(question).status in ("computed", "depends", "unsupported"), question
