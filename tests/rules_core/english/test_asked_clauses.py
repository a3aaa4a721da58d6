"""Wordings of the asked clause that stand for a plainer claim."""

import pytest

from tests.support import asking
from tests.support.cards import creature, invent

CARDS = [
    *asking.CARDS,
    creature("Chief", "2/2", "Other creatures you control get +1/+1 and have haste."),
    creature("Leech", "2/2", "Lifelink"),
    creature("Stampeder", "5/5", "When this creature enters, creatures you control gain trample until end of turn."),
    creature("Traveler", "1/1", "When this creature dies, create a 1/1 white Spirit creature token."),
    creature("Lion", "2/2", "When this creature enters, return a creature you control to its owner's hand."),
    creature("Smith", "1/1", "Metalcraft — This creature gets +2/+2 as long as you control three or more artifacts."),
    creature("Ghoul", "*/*", "Ghoul's power and toughness are each equal to the number of cards in your graveyard."),
    invent("Fork", "Instant", "Copy target instant or sorcery spell. You may choose new targets for the copy."),
    invent(
        "Blink",
        "Instant",
        "Exile target creature you control, then return it to the battlefield under its owner's control.",
    ),
    invent("Terror", "Instant", "Destroy target nongreen creature.", "{B}"),
    invent("Rift", "Instant", "Return target nongreen creature to its owner's hand.\nOverload {6}{U}", "{U}"),
    invent("Balm", "Instant", "You gain 3 life."),
    invent("Taint", "Enchantment", "If an opponent would gain life, that player loses that much life instead."),
    invent("Mine", "Artifact", "At the beginning of your upkeep, if this artifact is untapped, draw a card."),
    invent("Dreams", "Enchantment", "Whenever an opponent draws a card, you gain 1 life."),
    invent("Study", "Sorcery", "Draw two cards."),
    invent("Mask", "Enchantment", "You have hexproof."),
    invent("Coffers", "Land", "{2}, {T}: Add {B} for each Swamp you control."),
    invent("Bayou", "Land — Swamp Forest", ""),
    invent("Flood", "Enchantment", "Nonbasic lands are Islands."),
    creature("Angel", "4/3", "Exalted\nOther creatures you control have exalted."),
    creature("Wanderer", "7/5", "Cascade, cascade", cost="{7}"),
    creature(
        "Augur", "1/1", "When this creature enters, you lose 1 life.\n{2}: This creature gets +1/+0 until end of turn."
    ),
    invent("Charm", "Instant", "Choose one —\n• You gain 3 life.\n• Destroy target artifact."),
    invent(
        "Prison",
        "Enchantment",
        "Creatures can't attack you unless their controller pays {2} "
        "for each creature they control that's attacking you.",
    ),
    invent("Wake", "Enchantment", "Whenever you tap a land for mana, add one mana of any type that land produced."),
    invent("Skull", "Artifact — Equipment", "Living weapon\nEquipped creature gets +4/+4.\nEquip {5}"),
    invent("Snack", "Sorcery", "Create a Food token. Create a Treasure token."),
    invent("Rot", "Sorcery", "Target player discards a card."),
    invent("Steal", "Sorcery", "Gain control of target creature until end of turn."),
]


def verdict(question):
    judgement = asking.ask(question, CARDS)
    return judgement.verdicts[0].value if judgement.verdicts else judgement.status


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Does Chief give haste to my Cub?", "yes"),
        ("Does Chief give haste to my opponent's Cub?", "no"),
        ("Does Chief give my Cub haste and +1/+1?", "yes"),
        ("Does Stampeder give trample to itself?", "yes"),
        ("Does Wings give flying to my Cub?", "yes"),
        ("I cast Zap at my opponent and copy it with Fork. How much damage does the copy deal?", "2"),
        ("Does Ghoul count the cards in my graveyard?", "yes"),
        ("Does Ghoul count the cards in my opponent's graveyard?", "no"),
        ("Does Boots count toward metalcraft for Smith?", "yes"),
        ("Does Bayou count as a Swamp for Coffers?", "yes"),
        ("Does Island count as a Swamp for Coffers?", "no"),
        ("Does Study count as drawing for Dreams?", "yes"),
        ("Does Seek count as drawing a card for Dreams?", "no"),
        ("My opponent controls Toll. How much does Zap cost me?", "2"),
        ("I attack with Leech. How much life do I gain from lifelink?", "2"),
        ("My opponent controls Taint and I cast Balm. Do I lose 3 life instead of gaining it?", "yes"),
        ("I cast Zap at my opponent. How much damage is that?", "2"),
        ("My opponent casts Slay on my Cub and I respond with Blink on it. Does that stop the Slay?", "yes"),
        ("My opponent casts Zap on my Cub and I respond with Grow on it. Does that stop the Zap?", "unsupported"),
        ("Does Terror kill Cub?", "no"),
        ("Does Terror kill Ogre?", "yes"),
        ("Does Rift bounce Cub?", "unsupported"),
        ("Does Deny counter Cub?", "yes"),
        ("Does Scholar's enters trigger use the stack?", "yes"),
        ("Does Banner still work while it's tapped?", "yes"),
        ("Does a tapped Mine still work?", "no"),
        ("I have Mask. Am I safe from Zap?", "yes"),
        ("I cast Blink on my Cub enchanted with Wings. Does it lose the Aura?", "yes"),
        ("I cast Blink on my Cub with two +1/+1 counters. Does it lose the counters?", "yes"),
        ("I cast Steal on their Cub. Does it go back at end of turn?", "yes"),
        ("I cast Lion with no other creatures. Does it have to return itself?", "yes"),
        ("Does Traveler make a token if it's exiled?", "no"),
        ("My opponent controls Toll and I cast Zap. How much mana do I pay?", "2"),
        ("I'm at 2 life. Does my opponent's Zap kill me?", "yes"),
        ("I'm at 3 life. Does my opponent's Zap kill me?", "no"),
        ("How many cards does Study draw?", "2"),
        ("I cast Zap on their Cub. Does it survive the damage?", "no"),
        ("Does Zap work through Mask?", "no"),
        ("Does Flood turn my Bayou into an Island?", "yes"),
        ("Does Flood turn my Forests into Islands?", "no"),
        ("I control Angel and two Cubs, and attack with one Cub. How many exalted triggers do I get?", "3"),
        ("How many times do I cascade when I cast Wanderer?", "2"),
        ("I cast Lion. Do I have to return a creature?", "yes"),
        ("I control Cub and get a +1/+1 counter on it. How big is it?", "3/3"),
        ("Does Augur make me lose life?", "yes"),
        ("Does Charm destroy my opponent's Boots?", "yes"),
        ("I have Prison. Does my opponent have to pay to attack me with Cub?", "yes"),
        ("I have Prison and my opponent attacks my planeswalker. Does he have to pay {2} for each attacker?", "no"),
        ("I have Prison and my opponent attacks with Cub and Ogre. How much does he have to pay?", "4"),
        ("Does Wake give me extra mana from my Forest?", "yes"),
        ("Does Wake give my opponent extra mana from his Forest?", "no"),
        ("I control two Mourners and cast Slay on my Cub. How many Mourner triggers do I get?", "2"),
        ("Can the tokens from Muster block Hawk?", "no"),
        ("Does Banner shrink my Cub?", "no"),
        ("I cast Muster. Do I get only one Soldier?", "no"),
        ("I cast Study. Do I draw only two cards?", "yes"),
        ("My Cub gets Grow, and then my opponent casts Zap on it. Does it survive?", "yes"),
        ("Can the tokens from Muster attack the turn they're made?", "no"),
        ("Does Greeter trigger when tokens enter the battlefield?", "yes"),
        ("Does Dreams trigger for the card my opponent draws in his draw step?", "yes"),
        ("I cast Blink on my Soldier token. Is it exiled?", "yes"),
        ("I cast Slay on their Cub. Does it go to the graveyard instead of exile?", "yes"),
        ("I have Skull and my opponent casts Slay on the Germ. Does the Germ die?", "yes"),
        ("I cast Snack. Do I get a Food and a Treasure?", "yes"),
        ("Does my opponent have to discard to Rot?", "yes"),
        ("I activate my Idol. Does it stay a creature?", "no"),
        ("I control Banner and create a 2/2 Zombie token. What's its power?", "3"),
    ],
)
def test_the_claim_that_is_meant(question, expected):
    assert verdict(question) == expected
