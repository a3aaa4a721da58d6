import pytest

from rules_core.errors import TooComplex
from rules_core.grammar import MAX_TOKENS, Grammar
from rules_core.oracle.compiler import load_grammar
from rules_core.oracle.syntax import oracle


@pytest.fixture
def sums():
    grammar = Grammar()
    grammar.token("number", lambda token: int(token) if token.isdecimal() else None)
    grammar.rule("sum", "<number>")(lambda number: number)
    grammar.rule("sum", "<left:sum> sign=(plus | minus) <number>")(
        lambda left, sign, number: left + number if sign == "plus" else left - number
    )
    return grammar


def values(grammar, text):
    return [reading.value for reading in grammar.parse("sum", text.split())]


def test_a_symbol_can_begin_with_itself(sums):
    assert values(sums, "9 minus 2 plus 1") == [8]


def test_a_text_with_a_word_left_over_has_no_reading(sums):
    assert values(sums, "1 plus 2 please") == []


def test_readings_come_in_order_of_penalty(sums):
    sums.rule("sum", "<a:number> plus <b:number>", penalty=-1)(lambda a, b: a * b)
    assert values(sums, "3 plus 4") == [12, 7]


def test_a_child_grammar_adds_to_its_parent_without_changing_it(sums):
    child = Grammar(sums)
    child.phrases("number", {"a dozen": 12})
    assert values(child, "a dozen plus 1") == [13]
    assert values(sums, "a dozen plus 1") == []


def test_an_endless_sentence_is_refused(sums):
    with pytest.raises(TooComplex):
        values(sums, "1 plus " * MAX_TOKENS + "1")


def test_symbols_that_begin_with_each_other_are_reported(sums):
    sums.rule("number", "<sum> in all")(lambda sum: sum)
    assert set(sums.cycle()) == {"sum", "number"}


def test_the_oracle_grammar_has_no_undefined_symbol_and_no_cycle():
    load_grammar()
    assert oracle.undefined() == set()
    assert oracle.cycle() == []


def test_remembered_phrases_give_the_same_readings_in_a_longer_or_shorter_text():
    grammar = Grammar(remembers=True)
    grammar.phrases("animal", {"sea": "water", "sea horse": "fish"})
    grammar.rule("pair", "<first:animal> [and <second:animal>]")(lambda first, second=None: (first, second))
    texts = {"sea": ("water", None), "sea horse": ("fish", None), "sea and sea horse": ("water", "fish")}
    for text, meaning in [*texts.items(), *reversed(texts.items())]:
        assert [reading.value for reading in grammar.parse("pair", text.split())] == [meaning]


def test_a_grammar_that_keeps_few_readings_keeps_the_best_and_copes_with_a_very_ambiguous_text():
    grammar = Grammar(keeps=2)
    grammar.phrases("tree", {"leaf": "leaf"})
    grammar.rule("tree", "<left:tree> leaf")(lambda left: (left, "leaf"))
    grammar.rule("tree", "<left:tree> <right:tree>", penalty=1)(lambda left, right: [left, right])
    best, second = grammar.parse("tree", ["leaf"] * 30)
    assert (best.penalty, second.penalty) == (0, 1)
