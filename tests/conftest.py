import os

import pytest


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch, tmp_path_factory):
    """No test reads or changes the library, database or bot of whoever runs it."""
    for name in [name for name in os.environ if name.startswith("TABLEJUDGE_") or name == "DISCORD_TOKEN"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TABLEJUDGE_HOME", str(tmp_path_factory.getbasetemp() / "no-library"))
