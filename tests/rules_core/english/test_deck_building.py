"""Whether a card's colour identity fits a Commander deck."""

import pytest

from rules_core.model.cards import PrintedCard, PrintedFace
from tests.support.asking import ask


def card(name, type_line, identity, text=""):
    return PrintedCard(name, (PrintedFace(name, type_line, oracle_text=text),), color_identity=tuple(identity))


CARDS = [
    card("Chief", "Legendary Creature — Goblin", "R"),
    card("Twin", "Legendary Creature — Goblin", "R", "Partner"),
    card("Crypt", "Land", "BR"),
    card("Rock", "Artifact", ""),
]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Can I run Crypt in a mono-red Commander deck?", ["no"]),
        ("Can I run Crypt in a black-red Commander deck?", ["yes"]),
        ("Is Rock legal in my Chief deck?", ["yes"]),
        ("If my commander is Chief, can I play Crypt in my deck?", ["no"]),
        ("Can I put Crypt in my Twin deck?", []),  # Its partner may add black.
        ("Can I put Crypt in my Rock deck?", []),
    ],
)
def test_a_card_fits_if_its_identity_is_within_the_commanders(question, expected):
    assert [each.value for each in ask(question, CARDS).verdicts] == expected
