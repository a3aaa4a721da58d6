"""A verdict that would come from how a question was staged, or from the wrong object, is declined."""

import pytest

from tests.support import asking
from tests.support.cards import creature, invent

CARDS = [
    *asking.CARDS,
    invent("Sanctuary", "Enchantment", "You have hexproof."),
    invent("Dusk", "Enchantment", "Creatures your opponents control enter tapped."),
    invent("Drought", "Enchantment", "Forests don't untap during their controllers' untap steps."),
    invent("Moat", "Artifact", "Creatures with power greater than the number of cards in your hand can't attack."),
    invent("Detour", "Land", "{T}: Prevent all combat damage that would be dealt by target creature this turn."),
    invent("Heath", "Land", "{1}: This land becomes a 2/2 creature until end of turn. It's still a land."),
    invent("Rethink", "Instant", "Draw three cards, then put two cards from your hand on top of your library."),
    invent("Banish", "Instant", "Exile target creature. Its controller gains 2 life."),
    creature("Leech", "1/1", "Whenever another creature dies, target player loses 1 life."),
    creature("Runner", "1/1", "Haste"),
    creature("Titan", "9/9", "Annihilator 2"),
    creature("Medic", "1/1", "Whenever you gain life, draw a card."),
    creature("Digger", "2/1", "When this creature enters, return target card from your graveyard to your hand."),
    creature("Tinker", "1/3", "When this creature enters, return target artifact to its owner's hand."),
]


@pytest.mark.parametrize(
    "question",
    [
        "Does Dusk stop Runner from attacking?",
        "Does Drought affect Forest?",
        "Does Moat stop Cub?",
        "Does Detour stop Titan's annihilator?",
    ],
)
def test_a_staging_that_misses_the_point_gives_no_verdict(question):
    assert not asking.ask(question, CARDS).verdicts


@pytest.mark.parametrize(
    "question",
    [
        "If Digger is killed, can I return a card to my hand?",
        "I cast Rethink. Do I have to put two cards on top of my library?",
        "My opponent controls Paladin. Will Zap work?",
        "I control Medic and my opponent casts Banish. Does Medic trigger?",
        "If Tinker animates my Boots while it's equipped, does it fall off?",
    ],
)
def test_a_claim_is_not_settled_by_an_object_that_was_not_meant(question):
    assert not asking.ask(question, CARDS).verdicts


def test_a_land_that_could_be_a_creature_is_not_assumed_to_be_none():
    assert "whether Heath is a creature" in asking.ask("Does Banner pump Heath?", CARDS).reason
    assert asking.ask("Does Banner pump Forest?", CARDS).verdicts[0].value == "no"
