import sys

import pytest

from bot import core
from bot.__main__ import main
from bot.assistant import Assistant
from bot.service import emojis
from tests.support.club import build_library, open_club


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    return build_library(tmp_path_factory.mktemp("club"))


@pytest.fixture(scope="session")
def assistant(home):
    return Assistant.open(home)


@pytest.fixture(scope="session")
def warm_core():
    """Loading the core on a busy machine could pass the simulator's deadline."""
    core.warm()


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setattr(emojis, "SYMBOLS", ("G", "T"))  # drawing them all would be most of each test's time
    return f"sqlite:///{tmp_path / 'servers.sqlite3'}"


@pytest.fixture
async def club(home, database, caplog):
    async with open_club(home, database) as club:
        yield club
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
def run(home, monkeypatch, capsys, tmp_path):
    """Runs the command, and returns its exit status and everything that it printed."""
    monkeypatch.setenv("TABLEJUDGE_HOME", str(home))
    monkeypatch.setenv("TABLEJUDGE_DATABASE_URL", f"sqlite:///{tmp_path / 'servers'}")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tablejudge", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, " ".join("".join(capsys.readouterr()).split())

    return run
