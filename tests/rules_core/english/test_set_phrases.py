"""Everyday wordings get the answer that the plain wording does."""

import pytest

from rules_core.english.reading import synonyms
from tests.support.asking import CARDS, ask, verdict
from tests.support.cards import creature, invent

MORE = [
    *CARDS,
    invent("Blaze", "Sorcery", "Blaze deals X damage to any target.", "{X}{R}"),
    invent(
        "Slip",
        "Instant",
        "Target creature gets -1/-1 until end of turn.\nMorbid — That creature gets -13/-13 until end of turn instead "
        "if a creature died this turn.",
    ),
    invent("Orb", "Artifact", "Creatures entering don't cause abilities to trigger."),
    invent("Sanctum", "Enchantment", "You have hexproof."),
    invent("Charge", "Sorcery", "Creatures you control get +1/+1 and gain trample until end of turn."),
    creature("Golem", "2/2", "When this creature enters, you gain 2 life.\nWhen this creature dies, draw a card."),
]


def test_the_plainer_words_of_every_set_phrase_can_be_read():
    assert synonyms.PLAINER
    for symbol, words in synonyms.PLAINER:
        assert synonyms.read_as(symbol, words) is not None


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("I cast Zap on their Cub. Does it bite the dust?", "yes"),
        ("I cast Zap on their Ogre. Does it bite the dust?", "no"),
        ("My opponent throws a Zap at my Ogre. Does it pull through?", "yes"),
        ("Hoping to kill their Ogre, I cast Zap on it. Does it die?", "no"),
        ("Is Cub capable of blocking Hawk?", "no"),
        ("Do the rules let me block Cub with Hawk?", "yes"),
        ("I just cast Cub. Do I have to wait a turn to attack with it?", "yes"),
        ("I just cast Spark. Does it have to wait a turn to attack?", "no"),
        ("I control Greeter and cast Cub. Does that result in me gaining life?", "yes"),
        ("I control Greeter and cast Muster. How many Greeter triggers do I get?", "2"),
        ("Can I cast Deny with two red?", "no"),
        ("Can I cast Deny with two blue?", "yes"),
        ("My opponent has Scholar, and I cast Mimic as a copy of it. Do I draw cards?", "yes"),
        ("I control Greeter and cast Muster. Do I miss out on the life?", "no"),
        ("I cast Zap on their Cub. Does Zap fail to kill it?", "no"),
        ("I attack with Cub. Can I equip Boots to it now?", "no"),
        ("My opponent has Cub, and I want to get rid of it. Can I target it with Zap?", "yes"),
        ("I attack with my only creature, Cub, and they cast Slay on it. Does it die?", "yes"),
        ("I control Greeter and cast Cub. They cast Deny on it. Do I gain life, even though it never resolved?", "no"),
        ("I cast Zap on my opponent. I know I can't gain life, but does he take damage?", "yes"),
        ("I control Greeter Mourner and Cub. I cast Ogre. Do I gain life?", "yes"),
        ("I control Greeter and cast Cub. Can they respond to Greeters trigger?", "yes"),
        ("I have a Pinger that I cast this turn. Can I activate it?", "no"),
        ("I attack with Hawk. Will their Cub be unable to block it?", "yes"),
        ("Does playing a Forest use up my land drop?", "yes"),
    ],
)
def test_an_everyday_wording(question, expected):
    assert verdict(question) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Does Blaze for four kill their Ogre?", "yes"),
        ("Does Blaze with X=3 kill their Ogre?", "no"),
        ("Does Slip with morbid kill their Ogre?", "yes"),
        ("Does Zap kill their Ogre without morbid?", "no"),
        ("Can I cast Zap on an opponent who controls Sanctum?", "no"),
        ("Can I cast Zap on an opponent who controls Banner?", "yes"),
        ("Does Orb stop Golem's lifegain trigger?", "yes"),
        ("Does Orb stop Golem's draw trigger?", "no"),
        ("I cast Charge. Does a creature I cast later this turn have trample?", "no"),
    ],
)
def test_what_a_phrase_takes_for_granted_is_played(question, expected):
    assert [each.value for each in ask(question, MORE).verdicts] == [expected]


@pytest.mark.parametrize(
    "question",
    [
        "I already played a land this turn. Does casting Cub use up my land drop?",
        "Does Orb stop Golem's mill trigger?",
        "Can I have two Cub-bearers?",
        "I cast Ponder. Do I draw more than one card?",
        "Does Zap always kill Cub?",
        "Is Zap a permanent card?",
    ],
)
def test_what_cannot_be_put_plainly_is_declined(question):
    assert ask(question, MORE).status == "unsupported"
