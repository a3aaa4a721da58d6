""" "Can" means that some way of making the open choices does it, and that all of the question is true of that way."""

import pytest

from tests.support import asking
from tests.support.cards import creature, invent

CARDS = [
    *asking.CARDS,
    creature("Statue", "3/3", "Indestructible"),
    creature("Wisp", "2/2", "When this creature becomes the target of a spell or ability, sacrifice it."),
    creature("Bones", "1/1", "{B}: Return this card from your graveyard to the battlefield."),
    creature("Smith", "1/1", "{T}: You gain 1 life.\n{1}: This creature gets +1/+0 until end of turn."),
    creature("Censor", "2/2", "Your opponents can't cast spells with even mana values."),
    creature("Ghoul", "1/1", "{T}: Exile target card from a graveyard."),
    creature("Sniper", "1/1", "When this creature enters, you may have it deal 2 damage to target player."),
    invent("Crypt", "Artifact", "Creature cards in graveyards and libraries can't enter the battlefield."),
    invent("Void", "Enchantment", "If a card would be put into a graveyard from anywhere, exile it instead."),
    invent("Quake", "Sorcery", "Destroy X target Mountains.", "{X}{R}"),
    invent("Torch", "Sorcery", "Torch deals X damage to any target.", "{X}{R}"),
    invent("Wink", "Instant", "Exile target creature you control, then return that card to the battlefield.", "{W}"),
    invent("Smash", "Instant", "Destroy target artifact.", "{R}"),
    invent("Nip", "Instant", "Destroy target creature if it has mana value 1 or less.", "{B}"),
    invent("Aegis", "Enchantment", "You have hexproof."),
    invent("Charm", "Instant", "Choose one —\n• Counter target noncreature spell.\n• Draw two cards.", "{U}"),
    invent("Cradle", "Land", "{T}: Add {G} for each creature you control."),
    invent(
        "Drill", "Enchantment", "Creatures you control get +0/+1.\n{G}: Target creature gains haste until end of turn."
    ),
    creature("Engine", "4/4", "Affinity for artifacts", cost="{7}"),
    invent("Stone", "Artifact", "{T}: Add {C}."),
    invent("Snare", "Artifact", "Whenever a player casts a spell, counter that spell."),
    invent(
        "Pin",
        "Artifact",
        "As this artifact enters, choose a card name.\n"
        "Activated abilities of sources with the chosen name can't be activated.",
    ),
]


def answer(question):
    judgement = asking.ask(question, CARDS)
    return judgement.verdicts[0].value if judgement.verdicts else judgement.status


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Can I cast Slay on their Statue?", "yes"),
        ("Can I target their Statue with Slay?", "yes"),
        ("Can I destroy their Statue with Slay?", "no"),
        ("Can I Slay their Statue?", "depends"),
        ("Can I use Slay on their Statue?", "depends"),
        ("Can I use Bones with Crypt out?", "depends"),
        ("Can I Slay their Cub?", "yes"),
        ("Can I Nip their Cub?", "depends"),
        ("Can I cast Zap if my opponent has Aegis?", "depends"),
        ("Can I cast Wings on my Wisp?", "yes"),
        ("Can I enchant my Wisp with Wings?", "no"),
        ("Can I Zap my Cub and destroy it?", "yes"),
        ("Can I cast Wink on my Soldier token and get it back?", "no"),
    ],
)
def test_being_allowed_is_told_apart_from_working(question, verdict):
    assert answer(question) == verdict


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Can I cast Quake when nobody has a Mountain?", "yes"),
        ("Can I cast Torch if my opponent has Censor?", "yes"),
        ("Can I cast Torch with X = 1 if my opponent has Censor?", "no"),
        ("My opponent has an Ogre. Can I kill it with Torch?", "yes"),
    ],
)
def test_any_value_of_x_will_do(question, verdict):
    assert answer(question) == verdict


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Can I cast Deny if I have no other cards in hand?", "yes"),
        ("Can I cast Grow if I have no creatures?", "depends"),
        ("Can I cast Grow if there are no creatures?", "no"),
        ("Can I use Ghoul with Void out?", "unsupported"),
    ],
)
def test_only_what_the_question_allows_is_supplied(question, verdict):
    assert answer(question) == verdict


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("I have a Stone. My opponent casts Slay. Can they target it?", "no"),
        ("I have Boots on my Cub. Can my opponent target it with Smash?", "yes"),
        ("My opponent wants to cast Zap, but I have Snare. Are they allowed to cast it?", "yes"),
        ("My opponent has Pin naming Stone. Can I tap it for mana?", "no"),
        ("Can I use Charm to counter Cub?", "no"),
        ("Can I cast Cub with only one land?", "no"),
        ("I just cast Smith. Can I activate its ability?", "depends"),
        ("I cast Sniper, targeting my opponent. How much damage do they take?", "2"),
    ],
)
def test_the_action_is_the_one_that_the_question_speaks_of(question, verdict):
    assert answer(question) == verdict


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("I cast Torch for four mana on my opponent. How much damage do they take?", "3"),
        ("Can I cast Cub for one mana?", "no"),
        ("I activate Butcher and sacrifice my Cub. How much life do I gain?", "2"),
        ("My opponent has an Ogre. I copy it with Mimic. How big is Mimic?", "4/4"),
    ],
)
def test_what_is_paid_and_chosen_goes_with_the_action(question, verdict):
    assert answer(question) == verdict
