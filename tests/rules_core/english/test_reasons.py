import pytest

from tests.support.asking import CARDS, ask
from tests.support.cards import invent

MORE = [
    *CARDS,
    invent("Purge", "Sorcery", "Destroy all creatures."),
    invent("Evict", "Instant", "Exile target creature."),
    invent("Trinket", "Artifact", ""),
    invent("Mourner", "Enchantment", "Whenever a creature you control dies, you gain 1 life."),
    invent("Updraft", "Enchantment", "Creatures you control have flying."),
    invent("Lamp", "Artifact", "{T}: Target creature gains flying until end of turn."),
    invent("Turnstile", "Enchantment", "Creatures enter tapped."),
    invent("Surge", "Sorcery", "Creatures you control gain trample until end of turn."),
    invent("Reader", "Enchantment", "Whenever you draw a card, you gain 1 life."),
    invent("Levy", "Enchantment", "Whenever an opponent casts a spell, you draw a card unless that player pays {1}."),
    invent("Decree", "Sorcery", "Target player sacrifices a creature of their choice."),
    invent(
        "Charter", "Enchantment", "Spells and abilities your opponents control can't cause you to sacrifice permanents."
    ),
    invent("Monarch", "Legendary Enchantment", ""),
    invent("Raid", "Sorcery", "If a creature died this turn, you gain 3 life."),
    invent("Chill", "Sorcery", "All creatures get -1/-1 until end of turn."),
    invent("Coach", "Enchantment", "Whenever you cast a spell, put a +1/+1 counter on target creature with flying."),
    invent("Offering", "Sorcery", "As an additional cost to cast this spell, sacrifice a creature.\nDraw two cards."),
    invent("Hush", "Instant", "Target creature gets -1/-0 until end of turn."),
    invent("Peek", "Sorcery", "Put the top card of your library into your hand."),
]


@pytest.mark.parametrize(
    ("question", "words", "rule"),
    [
        ("I control Levy. My opponent casts Cub and pays. Do I draw a card?", "chooses to pay", "118.12"),
        ("I have Charter and Cub. My opponent casts Decree on me. Do I sacrifice Cub?", "charter says", "101.2"),
        ("I block a 1/1 with my 5/5 with trample. Does my opponent take damage?", "trample applies only", "702.19a"),
        ("I cast Grow on my Cub. Does it get a counter?", "without using counters", "613.4c"),
        ("I control Monarch. My opponent casts another Monarch. Does my Monarch die?", "legend rule", "704.5j"),
        ("Does Cub have flying?", "nothing here gives it that", "613.1"),
        ("I control Trinket and cast Purge. Is Trinket destroyed?", "isn't a creature", "608.2c"),
        ("I control Mourner and Cub. My opponent casts Evict on Cub. Do I gain life?", "doesn't die", "700.4"),
        ("I control Mourner and cast Slay on my opponent's Cub. Do I gain life?", "your opponent controls", "109.5"),
        ("I control Updraft. Does my opponent's Cub have flying?", "your opponent controls", "611.3a"),
        ("I control Turnstile and cast Trinket. Does it enter tapped?", "isn't a creature", "614.1"),
        ("I cast Surge and then cast Cub. Does it have trample?", "came later", "611.2c"),
        ("I control Reader and cast Peek. Does Reader trigger?", "without being drawn", "121.5"),
        ("I control Greeter and cast Cub. My opponent casts Deny. Does Greeter trigger?", "countered", "701.6a"),
        ("I cast Evict on my opponent's Cub and then cast Raid. Do I gain life?", "doesn't die", "608.2c"),
        ("I cast Offering sacrificing Cub. My opponent counters it. Do I get Cub back?", "refunded", "701.6b"),
        ("I control Cub equipped with Boots. Cub dies. Does Boots go to the graveyard?", "unattached", "704.5n"),
        ("I cast Hush on my opponent's Elves. Does it die?", "more than 0", "704.5f"),
        ("I cast Chill and then cast Elves. Does it die?", "came later", "611.2c"),
        ("I control Coach and Cub and cast Trinket. Does Cub get a counter?", "doesn't have flying", "603.3d"),
        ("My opponent has 9 life and I cast Zap on them. Do they lose the game?", "life when", "704.5a"),
    ],
)
def test_a_no_shows_the_near_miss_and_cites_its_rule_early(question, words, rule):
    judgement = ask(question, MORE)
    assert [verdict.value for verdict in judgement.verdicts] == ["no"]
    assert any(words in step.text.lower() for step in judgement.steps) and rule in judgement.rules[:3]


@pytest.mark.parametrize(
    "question",
    [
        "I cast Raid. Do I gain life?",
        "I control Lamp and cast Zap on my opponent's Ogre. Does Ogre die?",
        "I control Lamp and Cub. Does Cub have flying?",
        "I have Purge in my hand. I cast Zap on my opponent's 5/5. Does it die?",
        "I control Cub and cast Grow on it. I cast Zap on my opponent's 5/5. Does Cub die?",
    ],
)
def test_a_no_is_declined_when_no_reason_bears_on_what_is_asked(question):
    assert "no rule that says why" in ask(question, MORE).reason
