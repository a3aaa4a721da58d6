import pytest

from tests.support.asking import CARDS, ask
from tests.support.cards import creature, invent

MORE = [
    *CARDS,
    invent("Stifler", "Instant", "Destroy target creature with mana value 3 or less.", "{B}"),
    invent("Clock", "Artifact", "You may cast spells as though they had flash."),
    invent("Crypt", "Enchantment", "You may cast creature spells from your graveyard."),
    invent("Dye", "Enchantment", "All creatures are blue."),
    invent("Douse", "Instant", "Destroy target blue creature.", "{R}"),
    invent("Cull", "Sorcery", "Each player sacrifices a creature of their choice.", "{B}"),
    invent("Fetters", "Enchantment", "Creatures can't block."),
    invent("Evict", "Instant", "Exile target creature.", "{W}"),
    invent("Drum", "Artifact", "Tap an untapped creature you control: You gain 1 life."),
    creature("Rock", "2/2", "Indestructible"),
]


@pytest.mark.parametrize(
    ("question", "words", "rule"),
    [
        ("Can I cast Stifler on my opponent's Cub?", "its mana value is 2 (3 or less)", "115.1"),
        ("I control Clock. Can I cast Sweep during my opponent's turn?", "Clock allows it at this time", "609.4"),
        ("I control Crypt. Can I cast Cub from my graveyard?", "Crypt lets you play it from the graveyard", "601.3"),
        ("I control Dye. Can I cast Douse on my opponent's Cub?", "it is blue, because of Dye", "115.1"),
        ("Can I cast Cull if I control no creatures?", "does as much as it can", "609.3"),
        ("I cast Spark. Can it attack this turn?", "has haste", "702.10b"),
        ("My opponent controls Fetters. Can I attack with Cub?", "Fetters doesn't forbid that", "101.2"),
        ("I cast Evict on my opponent's Rock. Is it exiled?", "indestructible doesn't stop it", "702.12b"),
        ("I control Drum and cast Cub. Can I tap Cub to activate Drum?", "summoning sickness doesn't matter", "302.6"),
    ],
)
def test_a_yes_says_what_allows_it_and_cites_the_rule_early(question, words, rule):
    judgement = ask(question, MORE)
    assert [verdict.value for verdict in judgement.verdicts] == ["yes"]
    assert any(words in step.text for step in judgement.steps) and rule in judgement.rules[:4]


def test_what_follows_an_action_is_no_part_of_why_it_can_be_taken():
    judgement = ask("My opponent casts Slay on my Cub. Can I sacrifice it to my Butcher?", MORE)
    assert any("before Slay resolves" in step.text for step in judgement.steps)
    assert not any("legal target" in step.text for step in judgement.steps)
