"""The game that is played is the one that the question states: its time, its counts, its sides and its adjectives."""

import pytest

from tests.support import asking
from tests.support.cards import creature, invent

_BLAST = "Kicker {4}\nBlast deals 2 damage to any target. If this spell was kicked, it deals 4 damage instead."
CARDS = [
    *asking.CARDS,
    invent("Shrine", "Land", "{T}: Add {C}{C}. Activate only if you control five or more lands."),
    invent("Crush", "Instant", "Destroy target artifact."),
    invent("Blast", "Instant", _BLAST),
    invent("Blight", "Sorcery", "All creatures get -2/-2 until end of turn."),
    invent("Purge", "Sorcery", "Destroy all creatures you don't control."),
    invent("Rain", "Sorcery", "Rain deals 1 damage to target player.\nStorm"),
    invent("Brawl", "Sorcery", "Target creature you control fights target creature you don't control."),
    invent("Nest", "Enchantment", "At the beginning of your upkeep, create a 1/1 black Faerie creature token."),
    invent("Veil", "Enchantment — Aura", "Enchant creature\nEnchanted creature has hexproof."),
    invent("Fervor", "Enchantment", "Creatures you control have haste."),
    creature("Lurker", "1/1", "Hexproof"),
    creature("Sentry", "2/2", "{2}, {Q}: This creature gets +0/+2 until end of turn."),
    creature("Gunner", "1/1", "{1}: This creature deals 1 damage to any target."),
    creature("Martyr", "1/1", "Sacrifice this creature: Creatures you control gain indestructible until end of turn."),
    creature("Shifter", "1/1", "{U}: Exile this creature. Return it to the battlefield at the next end step."),
]


def values(question):
    return [verdict.value for verdict in asking.ask(question, CARDS).verdicts]


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("It's my upkeep. Can I cast Muster?", "no"),
        ("It's my end step. Can I equip Boots to my Cub?", "no"),
        ("It's my opponent's turn. Can I cast Muster?", "no"),
        ("It's my upkeep. Can I cast Zap on their Cub?", "yes"),
        ("My Sentry is untapped. Can I activate its ability?", "no"),
        ("Can I cast Crush when I don't have any creatures?", "yes"),
        ("Can I cast Slay if there are no creatures on the battlefield?", "no"),
        ("I block a Cub with my Ogre and they cast Grow on it. Does my Ogre die?", "yes"),
        ("If I put Veil on my Cub, can they target it with Zap?", "no"),
        ("I have Fervor and cast Elves. Can they attack this turn?", "yes"),
        ("I cast Zap on their Ogre. It doesn't die, right?", "yes"),
        ("I cast Zap on their Cub. It doesn't die, right?", "no"),
        ("If I cast Zap on their Cub and they cast Grow on it in response, does it still die?", "no"),
    ],
)
def test_what_is_stated_decides(question, verdict):
    assert values(question) == [verdict]


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Can I activate Shrine if I have four lands?", "no"),
        ("Will Zap kill my Lurker?", "no"),
        ("Does Lurker die to Slay?", "no"),
        ("Will Purge kill my Cub?", "yes"),
        ("Does Blast kill my opponent's Ogre when it's kicked?", "yes"),
        ("Does Blight kill a Cub that's cast later that turn?", "no"),
        ("Will Zap kill an Idol that was animated last turn?", "no"),
        ("Would an Ogre hit by Zap and then Blight die?", "yes"),
        ("If my opponent counters my Rain, do I still get the copies?", "yes"),
        ("If I kill my opponent's Pinger in response to its ability, does it still deal damage?", "yes"),
        ("If my opponent destroys my Nest, do I keep my Faerie tokens?", "yes"),
        ("Does Boots let me attack with Cub the turn I cast it?", "yes"),
        ("Can my Cub survive Sweep if I have Martyr?", "yes"),
        ("Can Gunner kill a Cub?", "yes"),
        ("Can Brawl kill an Ogre?", "yes"),
        ("Can I Zap my opponent's Cub and destroy it?", "yes"),
        ("My opponent casts Slay on my Shifter. Can I exile it with its ability?", "yes"),
        ("My opponent has Ogre. Can I block with my Idol?", "yes"),
    ],
)
def test_what_was_made_up_never_decides(question, verdict):
    assert values(question) in ([], [verdict])
