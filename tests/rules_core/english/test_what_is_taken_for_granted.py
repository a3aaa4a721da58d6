""" "Can I…?" gets no verdict that rests on a dropped word, a made-up target or a state that nobody stated."""

import pytest

from tests.support import asking
from tests.support.cards import creature, invent

CARDS = [
    *asking.CARDS,
    invent("Refuse", "Instant", "Counter target creature spell.", "{U}"),
    invent("Scorn", "Instant", "Counter target spell with mana value 4 or greater.", "{U}"),
    invent("Purge", "Sorcery", "Destroy all creatures.", "{W}"),
    invent("Raise", "Sorcery", "Return target creature card from your graveyard to the battlefield.", "{B}"),
    invent("Void", "Enchantment", "If a card would be put into a graveyard from anywhere, exile it instead."),
    invent("Stasis Field", "Enchantment", "Counters can't be put on creatures."),
    invent("Pike", "Artifact — Equipment", "Equipped creature gets +1/+0.\nEquip {1}", "{1}"),
    invent(
        "Mill",
        "Land",
        "{T}: Add {C}.\n{1}: This land becomes a 2/2 creature with flying until end of turn. It's still a land.\n"
        "{T}: Target creature gets +1/+1 until end of turn.",
    ),
    creature("Dryad", "2/2", "Bestow {3}{G}\nEnchanted creature gets +2/+2."),
    creature("Golem", "6/6", "Prototype {1}{B} — 2/2", cost="{7}"),
    creature("Bandit", "2/2", "Plot {R}"),
    creature("Oaf", "2/2", "This creature can't be equipped."),
    creature("Pupil", "1/1", "{1}: Put a +1/+1 counter on this creature."),
    creature("Squab", "1/1", "This creature has flying as long as it has a +1/+1 counter on it."),
    creature("Kraken", "5/5", "This creature can't attack unless defending player controls an Island."),
    creature("Bones", "1/1", "{B}: Return this card from your graveyard to the battlefield."),
    invent("Crypt", "Artifact", "Creature cards in graveyards and libraries can't enter the battlefield."),
    creature("Eel", "4/4", "When you control no Islands, sacrifice this creature."),
]


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Does Purge destroy a bestowed Dryad?", "came to be bestowed"),
        ("Can I cast my plotted Bandit right away?", "on which turn"),
        ("Can I cast Refuse after Cub is on the battlefield?", "on the stack"),
        ("Can I return Cub with Raise if Void is on the battlefield?", "changes where cards go"),
        ("Can Squab block a creature with flying?", "What Squab can do"),
        ("Can Kraken attack?", "What Kraken"),
        ("Can Eel attack?", "Eel"),
        ("I animate Mill and activate its second ability to give it +1/+1. What is its power?", "isn't the one"),
    ],
)
def test_a_verdict_on_something_other_than_what_was_asked_is_declined(question, reason):
    judgement = asking.ask(question, CARDS)
    assert not judgement.verdicts
    assert reason in judgement.reason


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Can Scorn counter Golem?", "yes"),
        ("Can Scorn counter a prototyped Golem?", "no"),
        ("Can I activate Pike's equip ability targeting Oaf?", "yes"),
        ("Can I equip Oaf with Pike?", "no"),
    ],
)
def test_the_word_that_makes_the_difference_is_kept(question, verdict):
    assert asking.ask(question, CARDS).verdicts[0].value == verdict
