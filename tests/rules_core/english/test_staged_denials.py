"""A "no" about a game that was made up for the question has to hold in the games that the player may have meant."""

import pytest

from tests.support import asking
from tests.support.cards import creature, invent

CARDS = [
    *asking.CARDS,
    invent("Insight", "Enchantment", "If you would draw a card, draw two cards instead."),
    invent("Dusk", "Enchantment", "Creatures your opponents control enter tapped."),
    invent("Asylum", "Enchantment", "Prevent all noncombat damage that would be dealt to creatures you control."),
    invent("Blaze", "Sorcery", "Blaze deals 2 damage to each creature.", "{1}{R}"),
    invent("Study", "Sorcery", "Draw two cards."),
    invent("Law", "Enchantment", "Each player can't cast more than one spell each turn."),
    invent("Seal", "Artifact", "Players can't cast spells from graveyards or libraries."),
    invent("Souls", "Sorcery", "You gain 2 life.\nFlashback {1}{B}", "{W}"),
    invent(
        "Truce", "Enchantment", "Spells and abilities your opponents control can't cause you to sacrifice permanents."
    ),
    invent("Rot", "Enchantment", "At the beginning of each player's upkeep, that player sacrifices a land."),
    invent("Calm", "Enchantment", "Counters can't be put on artifacts, creatures, enchantments, or lands."),
    invent("Hush", "Artifact", "Creatures entering don't cause abilities to trigger."),
    creature("Finks", "3/2", "When this creature enters, you gain 2 life.\nPersist"),
    creature("Glutton", "1/1", "Devour 2"),
    creature("Hero", "1/1", "{W}: This creature becomes a Spirit with base power and toughness 2/2."),
    creature("General", "3/4", "Whenever this creature attacks, create a 1/1 white Soldier creature token."),
    creature("Rider", "4/3", "Whenever a creature you control attacks, you gain 1 life."),
    creature("Drake", "2/2", "When this creature enters, return a creature you control to its owner's hand."),
]


def verdict(question):
    judgement = asking.ask(question, CARDS)
    return judgement.verdicts[0].value if judgement.verdicts else judgement.status


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Does Asylum protect my creatures from my own Blaze?", "yes"),
        ("Does Asylum protect my creatures from my own Sweep?", "no"),
        ("Does Insight work with Study?", "yes"),
        ("Does Insight double Study?", "yes"),
        ("Can I use Hush to stop Scholar?", "yes"),
        ("Can I stop Mimic with Hush?", "no"),
        ("Does Hush stop Finks's persist?", "no"),
        ("My opponent casts Slay on my Finks. Does the Finks end up in my graveyard?", "no"),
        ("My opponent casts Slay on my Cub. Does the Cub end up in my graveyard?", "yes"),
        ("Does Seal stop me from casting Zap?", "no"),
        ("I cast Drake while I control Cub. Do I have to bounce a creature?", "yes"),
    ],
)
def test_what_the_staging_shows(question, expected):
    assert verdict(question) == expected


@pytest.mark.parametrize(
    ("question", "wrong"),
    [
        ("Does Insight stop Study?", "yes"),
        ("Does Zap hit each opponent?", "yes"),
        ("Do all my creatures get haste from Boots?", "yes"),
        ("Does Wings give my other creatures flying?", "yes"),
        ("My opponent has Cub and Elves. I cast Blaze. Does only the Elves die?", "yes"),
        ("My opponent has Cub and Ogre. I cast Blaze. Does he lose his creatures?", "yes"),
        ("My opponent has Cub, Elves and Ogre. I cast Blaze. How many creatures are left?", "2"),
        ("Does Truce stop Rot?", "no"),
        ("Does Calm affect Glutton?", "no"),
        ("Does Dusk stop haste?", "no"),
        ("Does Law stop me from casting Zap?", "no"),
        ("Does Seal stop me from casting Souls?", "no"),
        ("Does Truce stop my opponent from making me sacrifice a creature?", "no"),
        ("Does Banner protect my creatures from Blaze?", "no"),
        ("Does undying save a creature from Sweep?", "no"),
        ("Does evolve trigger off Muster?", "no"),
        ("Do the Soldier tokens from General trigger my Rider?", "yes"),
        ("Does Hero go back to being a 1/1 at end of turn?", "yes"),
    ],
)
def test_what_the_staging_would_get_wrong(question, wrong):
    assert verdict(question) != wrong
