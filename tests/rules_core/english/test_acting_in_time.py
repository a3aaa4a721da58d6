"""A deed is done at the time that the question gives, and paid for with no card that it doesn't offer."""

import pytest

from tests.support import asking
from tests.support.cards import creature, invent

CARDS = [
    *asking.CARDS,
    invent("Club", "Artifact — Equipment", "Equipped creature gets +2/+0.\nEquip {1}", "{1}"),
    invent("Fury", "Enchantment — Aura", "Enchant creature\nEnchanted creature gets +2/+2."),
    invent("Flare", "Sorcery", "Flare deals X damage to any target.", "{X}{R}"),
    invent("Ruin", "Land", "{T}: Add {C}{C}."),
    invent("Plough", "Instant", "As an additional cost to cast this spell, sacrifice a land.\nDraw a card."),
    invent("Rite", "Instant", "As an additional cost to cast this spell, sacrifice a creature.\nDraw a card."),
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
        ("I attack with Cub. Can I equip Club to it while I control Butcher?", ["yes"]),
        ("I want to cast Sweep. Can I do that during my opponent's turn?", ["no"]),
        ("I want to cast Zap. Can I do that during my opponent's turn?", ["yes"]),
        ("I control Ruin and cast Plough. Is Ruin in my graveyard?", []),
        ("I control Cub and cast Rite. Does Cub die?", []),
        ("I control Cub and cast Rite, sacrificing it. Does Cub die?", ["yes"]),
        ("I control Cub and cast Rite. Do I draw a card?", ["yes"]),
        ("My opponent has just drawn for the turn. Can I cast Sweep?", []),
        ("Can Zap target a creature that attacked earlier this turn?", []),
        ("I cast Flare at my opponent. What is the most damage I can deal?", []),
        ("I control Cub. Can I cast Rite and then attack with Cub?", []),
        ("I tap Ruin for mana. Can I spend that mana on Club?", ["yes"]),
        ("I tap Ruin for mana. Can I spend that mana on Zap?", ["no"]),
        ("Can I kill Figment by targeting it with Zap?", ["yes"]),
        ("I cast Fury on my Cub, but it gets Zapped. Does Cub die?", []),
    ],
)
def test_the_moment_and_the_card_are_those_meant(question, verdicts):
    judgement = asking.ask(question, CARDS)
    assert [each.value for each in judgement.verdicts] == verdicts, judgement.reason
