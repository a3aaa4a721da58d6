"""The step that decides an answer is among those shown, with its rule."""

import pytest

from tests.support.asking import CARDS, ask
from tests.support.cards import creature, invent

MORE = [
    *CARDS,
    invent("Ember", "Enchantment", "Whenever you cast an instant spell, you gain 1 life."),
    invent("Wake", "Enchantment", "Whenever a creature you control dies, draw a card."),
    invent("Tutelage", "Enchantment", "Whenever a creature you control with power 2 or less enters, draw a card."),
    invent("Snare", "Instant", "Destroy target creature with power 2 or less.", "{B}"),
    invent("Marsh", "Enchantment", "Each land is a Swamp in addition to its other land types."),
    invent("Ward", "Enchantment", "You have hexproof."),
    invent("Call", "Sorcery", "Search your library for an Elf card, reveal it, put it into your hand, then shuffle."),
    invent("Leap", "Instant", "Target creature gains flying until end of turn.", "{U}"),
    creature("Acolyte", "2/2", "Whenever you gain life, put a +1/+1 counter on this creature."),
    creature("Leader", "1/1", "This creature gets +1/+1 for each land you control."),
    creature("Duelist", "2/2", "Double strike\nWhenever this creature deals combat damage to a player, draw a card."),
    creature("Shifter", "2/2", "Changeling"),
    creature("Ghost", "2/2", "Shroud"),
    creature("Patron", "2/2", "Other creatures you control have indestructible."),
    creature("Smelter", "2/2", "Sacrifice an artifact or enchantment: You gain 1 life."),
    invent("Gills", "Enchantment — Aura", "Enchant creature\nEnchanted creature gets +1/+1.", "{U}"),
    invent("Bleach", "Instant", "Target creature gains protection from blue until end of turn.", "{W}"),
    invent(
        "Gong",
        "Artifact",
        "If an artifact or creature entering causes a triggered ability of a permanent you control to trigger, "
        "that ability triggers an additional time.",
    ),
    creature("Imp", "2/2", "", cost="{R}"),
    creature("Sprout", "1/1", "Whenever a land you control enters, this creature gets +1/+1 until end of turn."),
]


def steps(question):
    return ask(question, MORE).steps


@pytest.mark.parametrize(
    ("question", "words", "rule"),
    [
        ("I control Ember and cast Zap. They counter it with Deny. Do I gain life?", "countering Zap", "113.7a"),
        ("I control Mourner and Cub and cast Sweep. How much life do I gain?", "looks back in time", "603.10a"),
        ("I control Wake and my Soldier token dies. Do I draw a card?", "does go to the graveyard", "111.7"),
        ("I control Tutelage and cast Cub. Do I draw a card?", "its power is 2 (2 or less)", "603.10"),
        ("I control Acolyte and gain 3 life. How many counters does it get?", "one event", "603.2c"),
        ("Can I cast Snare on their Ogre?", "its power is 4, not 2 or less", "115.1"),
        ("I control Leader and two Forests. How big is Leader?", "it counts 2 lands", "613.4c"),
        ("I control Marsh and a Forest. Can I tap the Forest for black mana?", "that type itself", "305.6"),
        ("My opponent controls Ward. Can I cast Zap on them?", "Ward gives your opponent hexproof", "702.11c"),
        ("Can I cast Zap on their Paladin?", "protection from red", "702.16b"),
        ("Can I find Shifter with Call?", "works in every zone", "604.3"),
        ("I cast Scholar and they kill it in response to its trigger. Do I draw?", "still resolves", "113.7a"),
        ("Can Mimic copy their Ghost?", "chosen, not targeted", "115.10a"),
        ("My opponent casts Ghost. Can I counter it with Deny?", "works only on the battlefield", "113.6"),
        ("Can Snare destroy their Soldier token?", "its power is 1", "115.1"),
        ("I control Patron and Cub. My opponent casts Sweep. Does Cub survive?", "thanks to Patron", "702.12b"),
        ("Can I sacrifice a Treasure token to Smelter?", "it is an artifact", "601.2h"),
        (
            "My Cub is enchanted with Gills. I cast Bleach on Cub. Does Gills stay attached?",
            "protection from blue",
            "704.5m",
        ),
        ("I control Gong and Mourner and Cub dies. Does Mourner trigger twice?", "isn't what it asks for", "603.2d"),
        ("Can I sacrifice Butcher to pay for its own ability?", "doesn't say “another”", "601.2h"),
        ("I attack with Duelist. How many cards do I draw?", "double strike", "702.4b"),
        ("I control Sprout and play a Forest. How big is Sprout?", "“whenever a land you control enters”", "603.6a"),
    ],
)
def test_the_deciding_step_is_shown(question, words, rule):
    assert any(words in step.text and rule in step.rules for step in steps(question))


def test_what_happens_after_the_moment_asked_about_is_left_out():
    shown = steps("I attack with Elves and they block with Cub. I cast Leap on Elves. Is it unblocked?")
    assert "stays blocked" in shown[-1].text
    assert not any("damage" in step.text for step in shown)


def test_damage_that_is_prevented_was_still_assigned():
    shown = steps("They attack with Imp and I block with Paladin. Does Paladin survive?")
    assert not any("before it can deal" in step.text for step in shown)


def test_what_an_effect_has_killed_did_not_come_later():
    cards = [*MORE, invent("Wither", "Sorcery", "All creatures get -1/-1 until end of turn.")]
    assert not any("came later" in step.text for step in ask("Does Wither kill their Elves?", cards).steps)


def test_an_ability_that_counters_the_spell_is_not_said_to_survive_that():
    cards = [*MORE, invent("Chalice", "Artifact", "Whenever a player casts an instant spell, counter that spell.")]
    shown = ask("My opponent controls Chalice. I cast Zap. Is Zap countered?", cards).steps
    assert shown
    assert not any("by itself" in step.text for step in shown)
