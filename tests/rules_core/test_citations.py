import ast
import re
from pathlib import Path

import pytest

import rules_core
from rules_core.citations import EDITION, FINGERPRINTS, GISTS
from rulings import fingerprint
from tests.support.cards import CORPUS

NUMBER = r"\d{3}\.\d+[a-z]{0,2}"


def cited():
    sources = [path for path in Path(rules_core.__file__).parent.rglob("*.py") if "citations" not in path.parts]
    constants = (
        n.value for path in sources for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Constant)
    )
    lists = (text for text in constants if isinstance(text, str) and re.fullmatch(f"{NUMBER}( {NUMBER})*", text))
    return {number for text in lists for number in text.split()}


def test_exactly_the_cited_rules_are_declared():
    assert cited() == set(FINGERPRINTS) == set(GISTS)


def test_no_cited_rule_has_changed_its_text():
    path = CORPUS / f"MagicCompRules-{EDITION}.txt"
    if not path.exists():
        pytest.skip("needs the Comprehensive Rules in ../shared/corpus")
    rules = dict(re.findall(rf"^({NUMBER})\.? (.+)", path.read_text(encoding="utf-8-sig"), re.MULTILINE))
    assert {number: fingerprint(rules[number].strip()) for number in FINGERPRINTS} == FINGERPRINTS
