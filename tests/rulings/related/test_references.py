import pytest

from rulings.related.phrases import restated_by


def references(library, question, **options):
    return library.references(question, library.mentions(question), **options)


def numbers(library, question, **options):
    return [rule.number for rule in references(library, question, **options).rules]


@pytest.mark.parametrize(
    ("question", "number"),
    [
        ("how does the legend rule work", "704.5j"),
        ("can I respond to a land", "305.1"),
        ("what is deaftouch?", "702.2b"),
        ("Does my mana carry over to the next phase?", "106.4"),
        ("how does trample work with deathtouch", "702.2c"),
        ("does haste work on activated abilities", "702.10c"),
        ("what if my planeswalker has zero loyalty", "704.5i"),
        ("what does 613.8a say", "613.8a"),
        ("How big is my Grizzly Bears with Humility and Glorious Anthem out?", "613.4b"),
        ("With Rest in Peace out, does Blood Artist trigger?", "614.6"),
    ],
)
def test_the_governing_rule_comes_first(real_rules, question, number):
    assert numbers(real_rules, question)[0] == number


def test_a_finished_trace_leads_and_an_unfinished_one_only_counts(real_rules):
    question = "How big is Grizzly Bears with Humility and Glorious Anthem out?"
    assert numbers(real_rules, question, traced=["100.1"], decided=True)[0] == "100.1"
    assert "100.1" in numbers(real_rules, question, traced=["100.1"])[1:]


def test_the_routine_steps_of_a_trace_do_not_crowd_out_the_governing_rule(real_rules):
    question = "How big is Grizzly Bears with Humility and Glorious Anthem out?"
    assert numbers(real_rules, question, traced=["601.2", "608.2", "405.5", "400.7"], decided=True)[0] == "613.4b"


def test_a_keyword_or_variant_that_is_not_in_play_is_never_cited_for_its_wording(real_rules):
    found = numbers(real_rules, "can you counter a land") + numbers(real_rules, "does sacrifice beat indestructible")
    assert not [number for number in found if number.startswith(("701.66", "8", "9"))]


def test_a_ruling_in_set_phrases_points_to_the_rule_that_it_restates():
    assert restated_by("If it’s gone by then, use its power as it last existed.")[0][0] == "608.2h"
    assert restated_by("This card has been reprinted.") == []


def test_what_the_question_speaks_of_outranks_the_rest_of_the_cards_text(real_rules):
    assert numbers(real_rules, "Does Blood Artist add to my devotion?")[0] == "700.5"


def test_a_ruling_that_links_the_cards_comes_first(library):
    rulings = references(library, "Do creatures keep their colors under Humility and Glorious Anthem?").rulings
    assert [ruling.text[:14] for ruling in rulings[:2]] == ["With Glorious ", "A creature tha"]


def test_a_mechanics_general_ruling_is_borrowed_from_another_card(real_rules):
    [ruling] = references(real_rules, "Does Maelstrom Colossus cascade into a cheaper card?").rulings
    assert ruling.card == "Bloodbraid Elf"


def test_a_cards_text_brings_its_rules(real_rules):
    rules = real_rules.rules_for_card(real_rules.card_named("Llanowar Elves").card)
    assert {"107.5", "106.12", "605.1a"} <= {rule.number for rule in rules}


@pytest.mark.parametrize("question", ["", "¿Qué pasa?", "Opt " * 3000, "can " * 3000, "\ud83d"])
def test_anything_gets_an_answer_of_bounded_size(real_rules, question):
    assert len(numbers(real_rules, question)) <= 8
