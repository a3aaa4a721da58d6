import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rulings import Library
from tests.support.sources import shared


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("empty"), {"302.6": "A new creature must wait.", "107.5": "{T} means tap."})


def test_before_a_sync_there_is_a_starter_set_with_notes_and_the_given_rules(starter):
    assert starter.summary.starter and not starter.problem
    sasaya = starter.find_card("sasaya's essence").matches[0].card
    assert (sasaya.layout, sasaya.faces[0].power, sasaya.color_identity) == ("flip", "2", ("G",))
    assert {ruling.source for ruling in starter.rulings(sasaya)} == {"note"}
    assert starter.look_up("summoning sickness").rules[0].text == "A new creature must wait."
    assert "not in the starter set" in starter.look_up("100.1").note


@pytest.mark.parametrize("name", ["Lightning Blast", "Shocker", "Jace", "Forest Bear", "Frost Bolt"])
def test_a_card_outside_the_starter_set_is_missing_not_matched(starter, name):
    assert starter.find_card(name).status == "none"
    assert [mention.matches for mention in starter.mentions(f"I cast {name} now")] == [()]


def test_the_starter_set_has_every_card_of_the_table_questions(starter):
    for line in shared("eval/table.jsonl").read_text(encoding="utf-8").splitlines():
        mentions = starter.mentions(json.loads(line)["question"])
        assert all(len(mention.matches) == 1 for mention in mentions), line


def test_the_legal_cards_leave_out_extras(library):
    assert [card.name for card in library.legal_cards()].count("Wasteland") == 1
    assert {card.kind for card in library.legal_cards()} == {"card"}


def test_threads_can_share_a_library(library):
    def ask(_):
        return library.find_card("grizly bears"), library.search("stomping"), library.look_up("slow play")

    with ThreadPoolExecutor(8) as pool:
        assert set(map(repr, pool.map(ask, range(200)))) == {repr(ask(0))}


def test_a_look_up_loads_none_of_the_slow_packages():
    script = "import sys, rulings.starter; print({'pydantic', 'httpx', 'pypdf'} & set(sys.modules))"
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert result.stdout == "set()\n"
