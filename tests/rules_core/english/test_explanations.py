import pytest

from tests.support.asking import CARDS, ask
from tests.support.cards import creature, invent

MORE = [
    *CARDS,
    invent("Purge", "Sorcery", "Destroy all creatures."),
    invent("Trinket", "Artifact", ""),
    invent("Mourner", "Enchantment", "Whenever a creature you control dies, you gain 1 life."),
    invent("Gloom", "Enchantment", "Creatures get -2/-2."),
    invent("Famine", "Enchantment", "Players can't gain life."),
    invent(
        "Bellows",
        "Enchantment",
        "If a red source would deal damage to a player, it deals double that damage to that player instead.",
    ),
    invent("Drummer", "Enchantment", "Whenever one or more creatures you control attack, draw a card."),
    invent("Ticket", "Enchantment", "At the beginning of your end step, you gain 1 life."),
    invent("Rally", "Sorcery", "Creatures you control get +1/+1 until end of turn."),
    invent("Rob", "Sorcery", "Target opponent discards a card. You gain 2 life."),
    invent("Vigil", "Enchantment", "At the beginning of your end step, if a creature died this turn, draw a card."),
    invent("Grave Tax", "Enchantment", "Whenever a creature dies, you lose 1 life."),
    invent("Grave Gift", "Enchantment", "Whenever a creature dies, your life total becomes 10."),
]


def steps(question):
    return [step.text for step in ask(question, MORE).steps]


def test_a_yes_shows_the_chain_from_the_spell_to_the_result():
    assert steps("I control Mourner and Cub and cast Purge. Do I gain life?") == [
        "As Purge resolves, Cub is destroyed.",
        "Cub dies, so Mourner's “whenever a creature you control dies” triggers.",
        "You gain 1 life, going to 21.",
    ]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("I control Bellows and attack with Cub. How much damage does it deal?", "Bellows's effect doesn't apply"),
        ("I control Ogre. I cast Rally and then cast Cub. How big is Cub?", "Cub came later"),
        ("My opponent has no cards in hand. I cast Rob on them. Do I gain life?", "the rest doesn't depend on it"),
        ("I control Vigil and cast Slay on my opponent's Cub. Do I draw a card in my end step?", "1 death this turn"),
        ("My opponent controls Gloom. I cast Cub. Does it die?", "(counting Gloom)"),
        ("I control Drummer and attack with two Cubs. How many cards do I draw?", "once for all of them"),
    ],
)
def test_every_card_that_is_named_is_accounted_for(question, words):
    assert any(words in step for step in steps(question))


def test_what_comes_after_the_answer_is_settled_is_left_out():
    assert not any("gain" in step for step in steps("I control Mourner and Cub and cast Purge. Does Cub die?"))


def test_what_happens_says_what_came_to_nothing():
    (verdict,) = ask("I control Famine and Greeter and cast Cub. What happens?", MORE).verdicts
    assert verdict.sentence == "Cub enters the battlefield; you can't gain life."


def test_a_branch_says_which_trigger_resolves_first():
    judgement = ask("I control Grave Tax, Grave Gift and Cub and cast Purge. What is my life total?", MORE)
    results = {branch.choices[0].partition(", so ")[2]: branch.verdicts[0].value for branch in judgement.branches}
    assert results == {"Grave Tax's ability resolves first.": "10", "Grave Gift's ability resolves first.": "9"}


def test_the_wrong_players_step_is_a_reason_only_when_that_step_is_asked_about():
    asked = ask("I control Ticket. Do I gain life during my opponent's end step?", MORE)
    assert [verdict.value for verdict in asked.verdicts] == ["no"]
    unasked = ask("I control Ticket. My opponent casts Purge. Do I gain life?", MORE)
    assert all(verdict.value != "no" for verdict in unasked.verdicts)


def test_an_assumption_is_shown_only_if_it_mattered():
    assert "your 1/1 has no abilities" in ask("I control a 1/1 and cast Purge. Does it die?", MORE).assumptions
    aside = ask("I control a 1/1 and Greeter and cast Cub. Do I gain life?", MORE)
    assert aside.status == "computed" and "your 1/1 has no abilities" not in aside.assumptions


@pytest.mark.parametrize(
    ("obstacle", "words"),
    [
        (
            "Creatures can't attack you unless their controller pays {2} "
            "for each creature they control that's attacking you.",
            "nobody has to pay",
        ),
        ("Creatures can't attack.", "only if able"),
    ],
)
def test_a_creature_that_must_attack_is_excused_with_the_reason(obstacle, words):
    cards = [
        *CARDS,
        invent("Fence", "Enchantment", obstacle),
        creature("Hothead", text="This creature attacks each combat if able."),
    ]
    judgement = ask(
        "I control Hothead and my opponent controls Fence. What happens during my declare attackers step?", cards
    )
    assert words in judgement.verdicts[0].sentence and judgement.rules[0] == "508.1d"


def test_what_happens_mentions_an_ability_that_a_rule_kept_from_triggering():
    pit = invent("Pit", "Enchantment", "If a creature would die, exile it instead.")
    (verdict,) = ask("I control Pit, Mourner and Cub and cast Purge. What happens?", [*MORE, pit]).verdicts
    assert verdict.sentence == "Cub is exiled; Mourner's ability doesn't trigger."
