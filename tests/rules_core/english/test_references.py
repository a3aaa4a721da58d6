"""What a pronoun or a description stands for, and where that thing has to be."""

import pytest

from tests.support import asking
from tests.support.cards import creature, invent

CARDS = [
    *asking.CARDS,
    invent("Raise", "Sorcery", "Return target creature card from your graveyard to the battlefield."),
    invent("Breach", "Instant", "You may put a creature card from your hand onto the battlefield."),
    invent("Cloak", "Artifact — Equipment", "Equipped creature has shroud.\nEquip {0}"),
    invent("Orb", "Artifact", "{T}: Add {C}.\nSacrifice this artifact: Draw a card."),
    invent("Glimpse", "Sorcery", "Whenever you cast a creature spell this turn, draw a card."),
    invent("Spoils", "Enchantment", "Whenever a creature an opponent controls dies, you gain 1 life."),
    creature("Diver", "2/3", "Whenever you cast your second spell each turn, draw a card."),
    invent("Drain", "Instant", "Drain deals 1 damage to target creature and you gain 3 life."),
    invent("Zeal", "Enchantment", "Creatures you control have haste."),
    creature("Revenant", "2/2", "Undying"),
    creature("Druid", "1/1", "Tap three untapped creatures you control: You gain 1 life."),
]


def values(question):
    return [verdict.value for verdict in asking.ask(question, CARDS).verdicts]


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Does Scholar trigger if I Raise it?", "yes"),
        ("If I put Scholar onto the battlefield with Breach, do I draw two cards?", "yes"),
        ("Can Cub attack if I only cast it this turn?", "no"),
        ("Can Cub attack if I only cast it last turn?", "yes"),
        ("I played Cub and now I attack with it. Does my opponent take 2 damage?", "yes"),
        ("Can I tap Orb for mana and then sacrifice it to draw a card while it's tapped?", "yes"),
        ("I activate Idol. Can my opponent Slay it while it's a creature?", "yes"),
        ("My Revenant has a +1/+1 counter from undying. If it dies, does it come back?", "no"),
        ("I cast Slay and in response my opponent casts Recall on the targeted creature. Does it die?", "no"),
        ("Can I Zap a blocking Cub?", "yes"),
        ("I have Mourner and two Cubs. Both die. How much life do I gain?", "2"),
        ("I have a Greeter and so does my opponent. I cast Cub. How much life do I gain?", "1"),
        ("I have Greeter and cast another one, then cast Cub. How much life do I gain?", "3"),
        ("If I cast a second Greeter, how much life do I gain?", "1"),
        ("Does Diver trigger on the second spell I cast?", "yes"),
        ("Does Diver trigger on the third spell I cast?", "no"),
        ("Diver was my first spell this turn. If I cast another spell, do I draw a card?", "yes"),
        ("Does Glimpse draw me a card if I cast Cub?", "yes"),
        ("Does Spoils gain me life when my opponent's creature dies?", "yes"),
        ("I cast Zap on Cub and my opponent sacrifices the Cub in response. Does Zap resolve?", "no"),
        ("My opponent sacrifices the target of my Drain in response. Do I gain life?", "no"),
        ("My opponent kills Jailer in response to its trigger. Does the targeted creature get exiled?", "no"),
        ("My opponent kills my Scholar in response to its trigger. Do I draw two cards?", "yes"),
        ("I block Idol with my Elves. Does my Elves die?", "yes"),
        ("I block with Cub. Does the attacking Ogre survive?", "yes"),
        ("I have four instants in my graveyard and nothing else. Can I cast Muster?", "yes"),
        ("Can my Cub attack if I've had it since last turn?", "yes"),
        ("I cast Jailer on my opponent's Cub. If Jailer dies, does he get it back?", "yes"),
        ("I have Ogre and three other creatures. My opponent kills two creatures. Can Ogre attack?", "yes"),
        ("I control Banner and a Soldier token, which is a 2/2. Does Zap kill the token?", "yes"),
        ("I control Zeal, so my Cub has haste. My opponent destroys Zeal. Does the Cub still have haste?", "no"),
        ("My opponent has Cub wearing Cloak. I can't target the Cub, but can I cast Sweep?", "yes"),
        ("I control Greeter. I cast a creature, Cub. How much life do I gain?", "1"),
        ("I control Greeter. I cast a creature and Cub. How much life do I gain?", "2"),
        ("I have three lands, all Mountains. Can I cast Sweep?", "no"),
        ("I control Cub with Wings on him. Does he have flying?", "yes"),
        ("My opponent's Cub is on the stack. Can I cast Muster in response?", "no"),
        ("My first spell this turn was Diver. If I cast another spell, do I draw a card?", "yes"),
        ("Does Banner pump my own Cub?", "yes"),
        ("I have one card in hand, Ponder. If I cast it, how many cards do I draw?", "0"),
        ("I cast Raise on Ogre while I control Cub. Can the new creature attack?", "no"),
        ("I cast Muster. Are the tokens cards?", "no"),
        ("My opponent Zaps my Ogre and it lives. Would it survive if he cast a second one?", "no"),
        ("Can Cub attack next turn if I cast it?", "yes"),
        ("Is my Cub still 5/5 on my opponent's turn if I cast Grow on it?", "no"),
        ("Does Scholar draw me cards if it gets countered?", "no"),
        ("If Cub is countered by Deny, does it go to my graveyard?", "yes"),
        ("Can I equip Boots to my Idol while it's animated?", "yes"),
        ("My Revenant has a +1/+1 counter. If it dies again, does it come back?", "no"),
        ("I cast Mimic copying Hawk, and then the original dies. Does Mimic have flying?", "yes"),
        ("I control Spoils. My opponent's Cub and Elves die. How much life do I gain?", "2"),
        ("I have Cub and Ogre, each with a +1/+1 counter. Does Zap kill the Cub?", "no"),
        ("My opponent attacks me with Cub. Can I cast Ogre and block it?", "no"),
        ("I own a Cub that my opponent controls. If I cast Recall on it, does it go to my hand?", "yes"),
        ("I only have one creature. Can I cast Muster?", "yes"),
    ],
)
def test_a_reference_is_followed(question, verdict):
    assert values(question) == [verdict]


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Can I equip Boots to my creature while it's wearing Cloak?", "no"),
        ("Does Greeter gain me life when my opponent's tokens enter the battlefield?", "yes"),
        ("Can I tap three creatures for Druid if I only have the Druid and one other creature?", "no"),
        ("My opponent Zaps me, so I'm at 3. Then he Zaps me again. Do I lose?", "no"),
        ("I have two creatures, Mourner and Cub. I cast Sweep. How much life do I gain?", "2"),
        ("I control Diver. I cast Zap, then Grow as my second spell of the turn. How many cards do I draw?", "1"),
        ("I control Ogre and cast Slay on my opponent's Cub. Does that creature die?", "yes"),
        ("Is Idol a permanent while it's in my hand?", "no"),
        ("I cast Drain on Ogre and the Ogre is sacrificed. Do I gain life?", "no"),
        ("I have a Soldier token and cast Muster. Can the new token attack?", "no"),
        ("I control Cub and my opponent controls Ogre. It attacks and I block. Does it die?", "no"),
        ("Can I turn a manifested land face up?", "no"),
        ("I cast Recall on my opponent's Soldier token. Can he recast it?", "no"),
        ("I cast Sweep. Does a creature that enters afterwards die?", "no"),
        ("With Banner out, my opponent attacks with Cub. How much damage do I take?", "3"),
        ("I equip Boots to Cub and my opponent Slays it. Does it go to the graveyard too?", "no"),
        ("I had Banner earlier. Does Zap kill my Cub?", "yes"),
        ("My opponent is at 2 life with a Banner. Can I finish her off with Zap?", "yes"),
        ("Can I use Raise to return a creature from my opponent's graveyard?", "no"),
    ],
)
def test_a_position_that_nobody_meant_never_decides(question, verdict):
    assert values(question) in ([], [verdict])
