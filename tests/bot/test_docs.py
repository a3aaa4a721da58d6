"""The manual's examples run on a new installation, and its tables name everything that there is."""

import json
import re
import shlex

from typer.main import get_command
from typer.testing import CliRunner

from bot.assistant import NO_HOUSE, Assistant
from bot.batch import BatchRequest, reply_to
from bot.cli import app
from bot.home import home as default_home
from bot.intents import look_up_in
from bot.settings import Settings
from rulings.house.exchange import read_entries
from tests.support.discord_server import ROOT


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def example(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_terminal_examples_find_their_answers(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for line in example("commands", "sh").splitlines():
        assert CliRunner().invoke(app, shlex.split(line)[1:]).exit_code == 0, line


def test_the_batch_examples_find_their_answers():
    assistant = Assistant.open(default_home())
    statuses = [reply_to(assistant, line.encode())["status"] for line in example("batch", "jsonl").splitlines()]
    assert statuses == ["found", "found", "found", "computed"]


def test_the_questions_that_are_look_ups_get_the_command_shown():
    assistant = Assistant.open(default_home())
    rows = re.findall(r"^\| ([^`|]+) \| `/(\w+)` \|$", page("commands"), re.MULTILINE)
    assert len(rows) > 3
    assert [(question, look_up_in(question, assistant, NO_HOUSE).view) for question, _ in rows] == rows


def test_the_import_example_imports():
    entries = read_entries(example("moderating", "csv").encode(), Assistant.open(default_home()).library)
    assert [entry.kind for entry in entries] == ["ruling", "ruling", "nickname"]


async def test_every_command_setting_and_batch_field_is_documented(club):
    manual = page("commands") + page("moderating")
    slash = [each.qualified_name for each in club.env.bot.tree.walk_commands()]
    assert [name for name in slash if f"`/{name.replace('nickname', 'house')}" not in manual] == []
    assert [name for name in get_command(app).commands if f"`{name}`" not in manual] == []
    variables = [f"TABLEJUDGE_{name.upper()}" for name in Settings.model_fields if name != "token"]
    assert [name for name in variables if name not in page("running")] == []
    assert [
        name for name in BatchRequest.model_fields if not re.search(f"`{name}`|{json.dumps(name)}", page("batch"))
    ] == []
