import pytest

from rulings.related.question import read_question


def read(library, text):
    return read_question(text, library.mentions(text))


def test_each_card_has_the_part_that_the_question_gives_it(library):
    question = read(library, "I control Humility and an Atog, cast Opt and tap my Llanowar Elves. Does Murder kill it?")
    assert [(part.card.name, part.roles, part.is_asked_about) for part in question.parts] == [
        ("Humility", {"standing"}, False),
        ("Atog", {"standing"}, False),
        ("Opt", {"cast"}, False),
        ("Llanowar Elves", {"activated"}, False),
        ("Murder", {"other"}, True),
    ]


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("I cast Opt. Can I tap two Forests? Thanks!", "can i tap two land?"),
        ("i cast opt. does it resolve", "does it resolve"),
        ("", ""),
    ],
)
def test_what_is_asked_is_the_sentence_with_the_question_mark_or_else_the_last(library, text, asked):
    assert read(library, text).asked == asked


def test_a_name_that_could_be_several_cards_is_no_card(library):
    assert read(library, "Can Jace be attacked?").cards == []
