"""What is tried during combat stays in it, and "it" isn't the card that it is given to."""

import pytest

from tests.support import asking
from tests.support.cards import creature, invent

CARDS = [
    *asking.CARDS,
    invent("Club", "Artifact — Equipment", "Equipped creature gets +2/+0.\nEquip {1}"),
    invent("Fury", "Enchantment — Aura", "Enchant creature\nEnchanted creature gets +2/+2."),
    creature("Figment", "4/4", "When this creature becomes the target of a spell or ability, sacrifice it."),
]


@pytest.mark.parametrize(
    ("question", "verdicts"),
    [
        ("I attack with Cub. Can I equip Club to it before it deals damage?", ["no"]),
        ("I attack with Cub. Can I play a land while it is attacking?", ["no"]),
        ("I attack with Cub. Can I cast Zap while it is attacking?", ["yes"]),
        ("I control Butcher and my opponent controls Cub. Can I sacrifice it to Butcher?", ["no"]),
        ("I control Butcher and Cub. Can I sacrifice it to Butcher?", ["yes"]),
        ("Can I kill Figment by targeting it with Zap?", ["yes"]),
        ("I cast Fury on my Cub, but it gets Zapped. Does Cub die?", []),
    ],
)
def test_the_moment_and_the_card_are_those_meant(question, verdicts):
    judgement = asking.ask(question, CARDS)
    assert [each.value for each in judgement.verdicts] == verdicts, judgement.reason
