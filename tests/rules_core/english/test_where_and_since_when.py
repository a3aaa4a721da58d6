"""Where a card is, and how long it has been there, when the question doesn't say."""

import pytest

from tests.support import asking
from tests.support.cards import creature

CARDS = [
    *asking.CARDS,
    creature("Wrath", "2/2", "As long as this card is in your graveyard, creatures you control have haste."),
]


def outcome(question):
    judgement = asking.ask(question, CARDS)
    return judgement.verdicts[0].value if judgement.verdicts else judgement.status


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("I have Wrath. Does my Cub have haste?", "yes"),
        ("I control Wrath. Does my Cub have haste?", "no"),
        ("I have Wrath in my graveyard. Does my Cub have haste?", "yes"),
        ("I control a Cub that I stole this turn. Can it attack?", "no"),
        ("I control a Cub that I stole last turn. Can it attack?", "yes"),
        ("I control Mimic copying Cub. Can it attack this turn?", "depends"),
        ("Can my new Cub attack?", "depends"),
        ("I cast Scholar. When he enters, do I draw two cards?", "yes"),
        ("I control Mourner. My opponents each sacrifice a creature. How much life do I gain?", "unsupported"),
    ],
)
def test_what_is_unsaid_is_tried_each_way(question, expected):
    assert outcome(question) == expected
