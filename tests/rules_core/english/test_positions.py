"""The starting position, and what a question's words refer to."""

import pytest

from tests.support.asking import CARDS, ask
from tests.support.cards import creature, invent

OWN = [
    *CARDS,
    creature("Chief", "2/2", "Other Goblins you control get +1/+1."),
    creature("Bard", "1/1", "Whenever you cast a legendary spell, you gain 1 life."),
    creature("Tutor", "1/1", "Whenever another creature you control with power 5 enters, you gain 1 life."),
    creature("Warden", "2/2", "If a nontoken creature would enter and it wasn't cast, exile it instead."),
    creature("Bog", "*/*", "Bog's power and toughness are each equal to the number of Swamps you control."),
    creature("Ghoul", "2/1", "You may cast this card from your graveyard as long as you control a Zombie."),
    creature("Mirage", "2/2", "When this creature becomes the target of a spell or ability, sacrifice it."),
    creature("Satyr", "3/1", "Bestow {3}\nEnchanted creature gets +3/+1."),
    creature("Bear", "1/1", "This creature gets +3/+3 as long as there are seven or more cards in your graveyard."),
    creature("Herald", "2/2", "Whenever this creature attacks, create a 4/4 white Angel creature token with flying."),
    creature("Ape", "1/1", "This creature gets +1/+2 as long as you control a Forest."),
    creature("Monk", "1/1", "As long as you have 30 or more life, this creature has flying."),
    creature("Heron", "3/3", "Mutate {2}\nFlying"),
    invent("Down", "Instant", "Destroy target creature with flying.", "{G}"),
    invent("Blink", "Instant", "Exile target creature you control, then return it to the battlefield.", "{W}"),
    invent("Seize", "Sorcery", "Gain control of target creature until end of turn. It gains haste until end of turn."),
    invent("Haunt", "Sorcery", "Create two 1/1 white Spirit creature tokens with flying."),
    invent("Drain", "Sorcery", "Each opponent loses 2 life. You gain life equal to the life lost this way."),
    invent("Study", "Sorcery", "Draw two cards."),
    invent("Leash", "Enchantment — Aura", "Enchant creature\nYou control enchanted creature."),
    invent("Clamp", "Artifact — Equipment", "Whenever equipped creature dies, you gain 2 life.\nEquip {1}"),
    invent("Maze", "Enchantment", "Each player can't draw more than one card each turn."),
    invent("Cup", "Artifact", "Whenever a player casts a spell with mana value equal to the number of charge counters "
           "on this artifact, counter that spell."),
    invent("Crown", "Enchantment", '{9}: You get an emblem with "Creatures you control get +2/+2."'),
    invent("Siege", "Enchantment", "Creatures you control get +1/+1 as long as you're the monarch."),
]  # fmt: skip


def answer(question):
    judgement = ask(question, OWN)
    return judgement.verdicts[0].value if judgement.verdicts else f"{judgement.status}: {judgement.reason}"


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("My opponent casts Down on my creature. Does it die?", "yes"),
        ("Can my Cub block their Angel?", "no"),
        ("Can my Thopter token block their Hawk?", "yes"),
        ("I have a Spirit token from Haunt. Can it block their Hawk?", "yes"),
        ("Does Herald's token have flying?", "yes"),
        ("My opponent targets my Mirage with a spell. Do I have to sacrifice it?", "yes"),
        ("My opponent casts a removal spell on my Cub. Does it die?", "yes"),
        ("I have Chief and attack with a 2/2 Elf. How much damage does my opponent take?", "2"),
    ],
)
def test_something_unnamed_is_what_the_story_needs_it_to_be(question, expected):
    assert answer(question) == expected


@pytest.mark.parametrize(
    ("question", "missing"),
    [
        ("I have Chief and attack with a 2/2. How much damage does my opponent take?", "what your 2/2 is like"),
        ("I have Bard and cast a creature. Does Bard trigger?", "what your creature is like"),
        ("I have Tutor and cast a creature. Does Tutor trigger?", "what your creature is like"),
        ("My opponent has Cup with 4 charge counters. I cast a creature. Is it countered?", "mana value"),
        ("I have Bog. My opponent casts Zap on it. Does it die?", "to count"),
        ("Can I cast Ghoul from my graveyard?", "to count"),
        ("My opponent casts Zap on my Ape. Does it die?", "to count"),
        ("My opponent has Cup. I cast Zap on him. Is it countered?", "counters on Cup"),
        ("I have Monk. Does it have flying?", "life total"),
        ("I cast Zap on my opponent. Does he lose the game?", "life total"),
        ("In a Commander game I cast Drain. How much life do I gain?", "how many players"),
    ],
)
def test_whatever_a_named_card_looks_for_is_tried(question, missing):
    found = answer(question)
    assert found.startswith("depends")
    assert missing in found


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("My opponent has my Scholar under Jailer. I cast Slay on Jailer. How many cards do I draw?", "2"),
        ("Alex controls a Cub that they took from Nico with Seize. Can it attack?", "yes"),
        ("I control my opponent's Cub with Leash. Who controls it?", "you"),
        ("I have a Mimic that entered as a copy of Ogre. How big is it?", "4/4"),
        ("My Cub is a 5/5 thanks to Grow. My opponent casts Zap on it. Does it survive?", "yes"),
        ("I have a 4/4 Blank. My opponent casts Zap on it. Does it survive?", "yes"),
        ("I have a 3/3 Bog. My opponent casts Zap on it. Does it survive?", "yes"),
        ("My Cub is enchanted by Satyr. How big is it?", "5/3"),
        ("My Cub has a regeneration shield. My opponent casts Slay on it. Does it survive?", "yes"),
        ("I have Crown's emblem. How big is my Cub?", "4/4"),
        ("I am the monarch and control Siege. How big is my Cub?", "3/3"),
        ("I have threshold. How big is my Bear?", "4/4"),
        ("I have three opponents and cast Drain. How much life do I gain?", "6"),
        ("I have Maze and cast Study. How many cards do I draw?", "0"),
        ("I control Heron mutated under Cub. How big is it?", "2/2"),
        ("I control Heron mutated on top of Cub. How big is Cub?", "3/3"),
        ("I control two Cubs, one with a +1/+1 counter on it. My opponent casts Sweep. How many creatures die?", "2"),
        ("I control Warden and Cub. Can Cub attack?", "yes"),
    ],
)
def test_a_described_state_is_set_up(question, expected):
    assert answer(question) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("If the equipped creature dies, how much life do I gain from Clamp?", "2"),
        ("I cast Slay and its target is sacrificed in response. Does Slay resolve?", "no"),
        ("I put Wings on my Cub. Does it have flying?", "yes"),
        ("I cast Blink on my attacking Cub. Is it attacking?", "no"),
        ("I have Ghoul in my graveyard and control a Zombie. Can I cast it?", "yes"),
        ("I control two Cubs and attack with one of them. Can the other one block next turn?", "yes"),
        ("My opponent controls Banner. Another player controls Cub. How big is it?", "2/2"),
        ("I have Mourner and my creature dies. Do I still control Mourner?", "yes"),
        ("I have Cub. Can I cast it?", "yes"),
        ("I have Mourner. A creature I control dies. How much life do I gain?", "1"),
        ("I control Butcher. Can I sacrifice a creature that I don't control to Butcher?", "no"),
    ],
)
def test_a_phrase_picks_out_what_a_player_would_mean(question, expected):
    assert answer(question) == expected
