import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rules_core.scenario import judge_board
from tests.support.cards import real

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_example_scenario_has_the_outcome_shown():
    judgement = judge_board(json.loads(blocks("docs/scenarios.md", "json")[0]), real)
    assert (judgement.status, judgement.outcomes) == ("computed", [[[3], 0]])


def test_the_worked_examples_are_the_real_code():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "rules_core").rglob("*.py"))
    assert [block for block in blocks("docs/architecture.md", "python") if block not in source] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_question_gets_the_answer_shown_from_the_starter_set(tmp_path):
    question = re.search(r'ask "(.*)"', blocks("README.md", "sh")[0])[1]
    environment = os.environ | {"TABLEJUDGE_HOME": str(tmp_path), "PYTHONUTF8": "1"}
    reply = subprocess.check_output([sys.executable, "-m", "bot", "ask", question], cwd=ROOT, env=environment)
    assert " ".join(blocks("README.md", "text")[0].split()) in " ".join(reply.decode().split())
