import json
import subprocess
import sys

import pytest
from PIL import Image

from bot import __version__
from tests.support.club import BOLT, CARDS, RULINGS
from tests.support.discord_server import ROOT
from tests.support.sources import write_folder


@pytest.mark.parametrize(
    ("command", "status", "printed"),
    [
        ("card grizly bears", 0, "It has no abilities at all. Official ruling · 2024-05-06"),
        ("card orla", 1, "Which card?"),
        ("card [bold]zzqx\x1b[2J", 1, "“[bold]zzqx [2J”"),
        ("rulings grizzly bears --words destroy", 0, "enough damage"),
        ("legality lightning bolt", 0, "Banned: Historic"),
        ("price lightning bolt", 0, "$1.25"),
        ("rule CR 100.1A", 0, "Example: Ann and Bo sit down."),
        ("rule 100.2", 1, "100.3"),
        ("policy slow play", 0, "Penalty: Warning"),
        ("history 702.2b", 0, "flattens [-anything that-] whatever"),
        ("changes", 0, "702.7a → 702.2a"),
        ("search stomping --kind CARD", 0, "Starry Goyf"),
        ("coverage", 0, "of 11 legal cards are read whole"),
        ("coverage starry goyf", 0, "Unread Stomping"),
        ("--version", 0, f"tablejudge {__version__}"),
        (f"ask {BOLT} --steps", 0, "⚖️ Yes. Grizzly Bears dies."),
        ("board -- missing.json", 2, "No such file"),
    ],
)
def test_a_command_prints_its_answer_and_exits_by_whether_it_found_one(run, command, status, printed):
    code, output = run(*command.split(" "))
    assert printed in output
    assert code == status


def test_json_has_the_same_fields_as_batch(run):
    assert json.loads(run("ask", BOLT, "--json")[1])["verdict"] == "yes"
    assert json.loads(run("card", "mountain", "--json")[1])["names"] == ["Mountain"]


def test_the_board_is_saved_as_a_picture(run, tmp_path):
    assert run("ask", BOLT, "--picture", tmp_path / "board.png")[0] == 0
    assert Image.open(tmp_path / "board.png").format == "PNG"
    assert run("ask", "Why is stomping?", "--picture", tmp_path / "none.png")[1].endswith("wasn't read as one.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_scenario_file_reads_the_same_as_any_editor_saves_it(run, tmp_path, encoding):
    scenario = {
        "players": {"A": {"battlefield": [{"card": "Jötun Grunt"}]}, "B": {}},
        "stop": {"turn": 1, "step": "upkeep"},
        "ask": [{"get": "power_toughness", "name": "Jötun Grunt"}],
    }
    (tmp_path / "board.json").write_text(json.dumps(scenario, ensure_ascii=False, indent=1), encoding, newline="\r\n")
    assert json.loads(run("board", tmp_path / "board.json", "--json")[1])["outcomes"] == [[["2/2"]]]


def test_before_a_sync_the_starter_set_answers_and_says_so(run, monkeypatch, tmp_path):
    monkeypatch.setenv("TABLEJUDGE_HOME", str(tmp_path / "new"))
    answer = run("ask", BOLT)[1]
    assert ("⚖️ Yes." in answer, "Run “tablejudge sync”" in answer) == (True, True)
    assert "isn't in the starter set" in run("card", "Starry Goyf")[1]
    folder = write_folder(tmp_path / "files", CARDS, RULINGS)
    assert run("sync", "--from", folder)[1].startswith("Synced: 11 cards")
    assert "tablejudge sync" not in run("card", "Starry Goyf")[1]


def test_a_bad_setting_is_named(run, monkeypatch):
    monkeypatch.setenv("TABLEJUDGE_WORKERS", "many")
    assert run("run")[1].startswith("TABLEJUDGE_WORKERS: ")
    monkeypatch.setenv("TABLEJUDGE_WORKERS", "1")
    monkeypatch.setenv("TABLEJUDGE_SHARDS", "0-3")
    assert "below TABLEJUDGE_SHARD_COUNT" in run("run")[1]


def test_the_operator_can_import_export_and_erase_a_servers_data(run, tmp_path):
    (tmp_path / "in.csv").write_text("topic,text\nproxies,Allowed.\n")
    assert run("house", "import", 7, tmp_path / "in.csv") == (0, "Imported 1 row.")
    assert '"proxies","Allowed."' in run("house", "export", 7)[1]
    run("house", "erase", 7, "--yes")
    assert json.loads(run("house", "export", 7, "--format", "json")[1]) == {"entries": []}


@pytest.mark.parametrize(
    ("typed", "offered"), [("Lla", "Llanowar elves"), ("orla, h", "heretic baker"), ("Grizzly ", "bears")]
)
def test_the_shell_completes_a_cards_name_from_any_of_its_words(run, monkeypatch, typed, offered):
    monkeypatch.setenv("_TABLEJUDGE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"tablejudge card {typed}")
    monkeypatch.setenv("COMP_CWORD", str(2 + typed.count(" ")))
    assert run() == (0, offered)


def test_a_look_up_loads_nothing_that_it_doesnt_need(run):
    arguments = [sys.executable, "-X", "importtime", "-m", "bot", "card", "mountain"]
    imports = subprocess.run(arguments, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "rulings.library" in loaded
    assert not loaded & {"discord", "sqlalchemy", "httpx", "PIL", "rules_core.engine", "rules_core.oracle"}
