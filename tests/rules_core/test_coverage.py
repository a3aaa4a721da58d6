from rules_core import coverage
from tests.support.cards import creature, invent

READ = creature("Hawk", text="Flying\nWhen this creature enters, draw a card.")
JUGGLER = creature("Juggler", text="Flying\nWhen this creature enters, juggle three cards.")
JUGGLE = invent("Practice", "Sorcery", "When you do, juggle three cards.")


def test_cards_and_lines_are_counted_apart():
    found = coverage.measure([READ, JUGGLER])
    assert (found.cards, found.cards_read, found.lines, found.lines_read) == (2, 1, 4, 3)


def test_a_phrase_is_ranked_by_the_cards_that_it_alone_blocks():
    twin = creature("Twin", text="Whenever this creature attacks, juggle three lands.")
    hopeless = creature("Hopeless", text="When this creature enters, juggle three cards.\nYodeling 3")
    worst = coverage.measure([JUGGLE, JUGGLER, twin, hopeless]).blockers[0]
    assert "juggle" in worst.phrase
    assert (worst.cards, worst.example) == (2, "Juggler")


def test_each_ability_is_shown_beside_its_text():
    flying, trigger = coverage.understand(JUGGLER)
    assert (flying.face, flying.text) == ("Juggler", "Flying")
    assert trigger.meaning.startswith("Triggered(") and "UnreadEffect" in trigger.meaning
