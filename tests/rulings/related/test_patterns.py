import re

import pytest

from rulings.related.patterns import Patterns
from rulings.related.phrases import PRINCIPLES
from rulings.related.traits import ABILITY_TRAITS, QUESTION_TRAITS
from rulings.rules.pins import table_rows
from tests.support.sources import corpus_edition


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (r"colou?r", "color"),
        (r"(?:a long way )?home", "home"),
        (r"(?<!paying its )cost(?! of living)", "cost"),
        (r"\bgo(?:es|ne) [a-z|)]+|stay", "gone far"),
        (r"(?:very ){0,2}\{t\}", "{t}"),
        (r"^\d+$", "no\n12"),
    ],
)
def test_nothing_that_a_match_may_lack_is_required(expression, text):
    assert Patterns(["absent", expression]).found_in(text) == [1]


def test_the_tables_find_just_what_plain_searches_would():
    expressions = [*ABILITY_TRAITS.rows.values(), *QUESTION_TRAITS.rows.values(), *dict(table_rows(PRINCIPLES))]
    patterns, plain = Patterns(expressions), [re.compile(expression, re.MULTILINE) for expression in expressions]
    for rule in corpus_edition().rules[::12]:
        text = rule.text_with_examples.lower().replace("’", "'")
        assert patterns.found_in(text) == [at for at, pattern in enumerate(plain) if pattern.search(text)]
