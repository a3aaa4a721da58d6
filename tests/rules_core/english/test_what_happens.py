from tests.support.asking import CARDS, ask
from tests.support.cards import invent

GATE = invent("Gate", "Artifact", "If you would draw a card, skip that draw instead.")
LENS = invent("Lens", "Artifact", "If you would draw a card, scry 0 instead.")


def test_a_choice_between_replacements_is_shown_even_when_the_board_ends_the_same():
    assert ask("I control Gate and Lens. What happens during my draw step?", [*CARDS, GATE, LENS]).status == "depends"


def test_mana_that_was_there_all_along_is_not_something_that_happens():
    judgement = ask("I control Cub and have 2 green mana in my mana pool. My opponent casts Slay on Cub. What happens?")
    assert judgement.status == "computed" and "to spend" not in judgement.verdicts[0].sentence
