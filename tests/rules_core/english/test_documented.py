"""The examples in docs/asking.md."""

import re
from pathlib import Path

import pytest

from tests.support.asking import ask
from tests.support.cards import corpus_records, real

PAGE = (Path(__file__).resolve().parents[3] / "docs" / "asking.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\|[^|]+\| ([^|]+\?) \| ([^|]+) \|$", PAGE, re.MULTILINE)


@pytest.fixture(scope="module")
def cards():
    text = " ".join(question for question, _ in EXAMPLES)
    names = {record["name"] for record in corpus_records() if record["name"] in text}
    whole = [name for name in names if re.search(rf"\b{re.escape(name)}\b", text)]
    return [real(name) for name in whole if not any(name in other and name != other for other in whole)]


def test_the_page_has_examples():
    assert len(EXAMPLES) > 15


@pytest.mark.parametrize(("question", "answer"), EXAMPLES)
def test_an_example_gets_its_answer(question, answer, cards):
    judgement = ask(question, cards)
    status = "declined" if judgement.status == "unsupported" else judgement.status
    assert (judgement.verdicts[0].value if judgement.verdicts else status) == answer
