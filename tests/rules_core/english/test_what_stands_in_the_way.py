"""A "no" says what in particular is in the way, and the same reason doesn't excuse a misreading."""

import pytest

from tests.support.asking import CARDS, ask
from tests.support.cards import creature, invent

MORE = [
    *CARDS,
    invent("Crypt", "Enchantment", "You may cast creature spells with mana value 1 or less from your graveyard."),
    invent("Altar", "Artifact", "Sacrifice a creature: You gain 1 life."),
    invent("Shrine", "Artifact", "Sacrifice a creature: Draw a card."),
    invent("Morph", "Instant", "Destroy target creature. Its controller creates a 3/3 green Ape creature token."),
    invent("Frost", "Instant", "Tap target creature.", "{U}"),
    invent("Hush", "Instant", "Your opponents can't cast spells this turn.", "{W}"),
    invent("Croak", "Sorcery", "Target player discards a card.\nRetrace", "{B}"),
    invent("Relic", "Sorcery", "Draw a card.\nFlashback {2}", "{U}"),
    invent("Walker", "Planeswalker — Jace", "+1: Draw a card.", "{3}", loyalty="3"),
    invent(
        "Pry",
        "Sorcery",
        "Target player reveals their hand. You choose a noncreature card from it. That player discards that card.",
        "{B}",
    ),
    invent(
        "Snitch", "Enchantment — Aura", "Enchant creature\nWhenever enchanted creature becomes tapped, draw a card."
    ),
    invent("Cull", "Sorcery", "Each player sacrifices a creature of their choice.", "{B}"),
    invent("Coup", "Sorcery", "Create two 1/1 white Soldier creature tokens. Destroy all other creatures.", "{W}"),
    invent("Scorch", "Instant", "Choose one —\n• Scorch deals 2 damage to target creature.\n• Draw a card.", "{R}"),
    invent(
        "Levy",
        "Enchantment",
        "Whenever an opponent draws a card, that player may pay {2}. "
        "If the player doesn't, you create a Treasure token.",
    ),
    invent("Census", "Enchantment", "At the beginning of your upkeep, if you control five or more lands, draw a card."),
    invent("Succor", "Sorcery", "If you have less life than an opponent, you gain 6 life.", "{W}"),
    invent("Thrift", "Enchantment", "Instant and sorcery spells you cast cost {1} less to cast."),
    invent(
        "Hurl",
        "Instant",
        "As an additional cost to cast this spell, sacrifice a creature.\nHurl deals 1 damage to any target.",
        "{R}",
    ),
    invent("Daze", "Artifact", "Permanents enter tapped.", "{3}"),
    creature("Leech", "1/1", "Lifelink"),
    creature("Slayer", "2/2", "When this creature enters, destroy target creature an opponent controls."),
    invent("Clamp", "Artifact — Equipment", "Whenever equipped creature dies, draw two cards.\nEquip {1}"),
    invent("Drain", "Sorcery", "You gain life equal to the number of Swamps you control.", "{B}"),
    invent("Halt", "Instant", "End the turn.", "{U}"),
    creature("Keeper", "2/1", "Spells and abilities your opponents control can't cause you to sacrifice permanents."),
    creature("Sentry", "2/2", "Vigilance"),
    creature("Crab", "0/2", "Whenever a land you control enters, target opponent mills three cards."),
    creature("Brute", "6/6", "Trample", cost="{5}{G}"),
    creature("Raider", "3/1", "Dash {R}"),
    creature("Tumbler", "2/2", "Cascade", cost="{2}{G}"),
]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("I control Crypt. Can I cast Cub from my graveyard?", "its mana value is 2, not 1 or less"),
        ("Can I sacrifice the same creature to both Altar and Shrine?", "has gone to pay another cost"),
        ("My opponent casts Frost on my Pinger. Does it deal damage?", "doesn't activate its own {T} ability"),
        ("I cast Cub and my opponent casts Hush in response. Is Cub countered?", "only stops spells being cast"),
        ("I retrace Croak. Does it get exiled?", "goes back there"),
        ("I attack their Walker with Brute. Does my opponent take damage?", "even with trample"),
        ("My opponent has Cub in hand. I cast Pry on them. Do they discard Cub?", "can't pick Cub"),
        ("I cast Morph on their Cub. Do I get the Ape?", "does that for your opponent"),
        ("I cast Muster. Do I have to sacrifice the tokens at end of turn?", "so it stays"),
        ("My Sentry is enchanted with Snitch and attacks. Do I draw a card?", "has vigilance"),
        ("My opponent controls Keeper. I cast Cull. Does my opponent sacrifice a creature?", "can't be sacrificed"),
        ("I cast Coup. Are the tokens destroyed?", "it says “other”"),
        ("I cast Scholar and my opponent responds to its trigger with Halt. Do I draw?", "the turn ends"),
        ("Can Seek get a creature card from my graveyard?", "searches only a library"),
        ("I cast Zap on their Ogre. On their turn I cast Zap on it again. Does it die?", "wears off"),
        ("I control Levy. My opponent draws a card and pays the 2. Do I get a Treasure?", "chooses to pay"),
        ("Can Scorch deal 2 damage to my opponent?", "not to a player"),
        ("I control Census and three Forests. Does Census trigger in my upkeep?", "3 lands, not 5 or more"),
        ("I control Thrift. Does Zap cost less?", "reduces only generic mana"),
        ("I cast Hurl on my opponent, sacrificing Leech. Do I gain life?", "source of the damage is Hurl"),
        ("I cast Daze. Does it enter tapped?", "its own entering"),
        ("I cast Slayer targeting their Cub. Then they cast Slay on Slayer. Does Cub come back?", "changes nothing"),
        ("I equip Clamp to Cub, and my opponent casts Slay on Cub in response. Do I draw?", "never attached"),
        ("My opponent's Cub is tapped. I cast Mimic copying it. Does Mimic enter tapped?", "the original's being"),
        ("Can Tumbler cascade into Brute?", "passes over Brute"),
        ("My Cub is equipped with Boots and attacks. Does Boots become tapped?", "a permanent of its own"),
        ("I dash Raider and cast Mimic copying it. Does Mimic return to my hand at end of turn?", "the original"),
    ],
)
def test_the_obstacle_is_named(question, words):
    judgement = ask(question, MORE)
    assert judgement.verdicts[0].value == "no"
    assert any(words in step.text for step in judgement.steps)


@pytest.mark.parametrize(
    "question",
    [
        "I flash back Relic. Does it get exiled?",
        "I attack my opponent with Brute. Does my opponent take damage?",
        "My opponent has Zap in hand. Can I make them discard Zap with Pry?",
        "Can Tumbler cascade into Cub?",
        "I dash Raider and cast Mimic copying it. Does Raider return to my hand at end of turn?",
    ],
)
def test_without_the_obstacle_it_happens(question):
    assert ask(question, MORE).verdicts[0].value == "yes"


@pytest.mark.parametrize(
    "question",
    [
        "I cast Crab. How many cards does my opponent mill?",
        "I cast Tithe. Do I lose life?",
        "If Morph destroys Cub, do I get an Ape?",
        "Does Census trigger in my upkeep?",
        "If I cast Succor, do I gain life?",
        "I cast Drain. Do I gain life?",
        "Is my opponent's creature a token?",
    ],
)
def test_what_the_question_never_said_is_no_reason(question):
    assert not ask(question, MORE).verdicts
