import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from rulings import Library, SyncError
from rulings.sync import sync
from tests.support.sources import CARDS, bulk, card

NEWER = [*CARDS, card("Aardvark")]
RULES_FILE = "/MagicCompRules 20250301.txt"
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and resource limits")


@pytest.fixture
def home(tmp_path, server):
    """A library that is one card behind the server."""
    sync(tmp_path, server.addresses)
    server.publish(NEWER, "2025-03-02")
    server.requests.clear()
    return tmp_path


def assert_intact_and_recovers(home, server):
    assert Library(home).summary.cards == len(CARDS)
    assert Library(home).find_card("grizly bears").status == "found"
    server.faults.clear()
    assert sync(home, server.addresses).summary.cards == len(NEWER)
    assert not (home / "incoming").exists()


def sync_in_another_process(home, server, setup):
    script = (
        "import os, resource, signal, sys\nfrom pathlib import Path\nfrom rulings.sync import *\n"
        f"progress = lambda *_: None\n{setup}\n"
        f"try:\n    sync(Path(sys.argv[1]), {server.addresses!r}, progress)\n"
        "except SyncError as error:\n    print(error)"
    )
    root = Path(__file__).parents[3]
    return subprocess.run([sys.executable, "-c", script, home], cwd=root, capture_output=True, text=True, timeout=120)


def test_a_first_sync_names_itself_and_shows_progress(tmp_path, server):
    progress = []
    report = sync(tmp_path, server.addresses, lambda *update: progress.append(update))
    assert (report.summary.cards, report.summary.cards_date, report.summary.policy) == (10, "2025-03-01", ("IPG",))
    assert all("tablejudge" in headers["User-Agent"] and headers["Accept"] for _, headers in server.requests)
    assert ("Downloading the cards", len(server.files["/cards"]), len(server.files["/cards"])) in progress


def test_only_what_changed_is_downloaded(home, server):
    assert sync(home, server.addresses).summary.rulings == 1
    assert not sync(home, server.addresses).changed
    paths = [path for path, _ in server.requests]
    assert paths == ["/bulk-data", "/cards", "/rules", "/policy", "/bulk-data", "/rules", "/policy"]


def test_a_429_is_waited_out_and_other_failures_back_off(home, server):
    server.faults["/bulk-data"] = [lambda reply: reply.answer(429), lambda reply: reply.answer(429, Retry_After=7)]
    server.faults["/cards"] = [lambda reply: reply.answer(500), lambda reply: reply.answer(200, b"x", Content_Length=9)]
    waits = []
    assert sync(home, server.addresses, sleep=waits.append).summary.cards == len(NEWER)
    assert waits == [30, 7, 1, 2]


@pytest.mark.parametrize(
    ("path", "fault", "message"),
    [
        ("/bulk-data", {"status": 429}, "429"),
        ("/bulk-data", {"status": 429, "Retry_After": 86400}, "Try again later"),
        ("/cards", {"status": 500}, "500"),
        ("/cards", {"status": 404}, "404"),
        ("/cards", {"status": 200, "body": bulk(NEWER)[:50], "Content_Length": 999}, "cut off"),
        ("/cards", {"status": 200, "body": bulk(NEWER)[:-20]}, "cut off"),
        ("/cards", {"status": 200, "body": b"<html>Down for maintenance</html>"}, "not a gzip file"),
        ("/cards", {"status": 200, "body": bulk([{"title": "New Shape"}] * 20)}, "not in the form expected"),
        ("/cards", {"status": 200, "body": bulk([])}, "empty"),
        ("/bulk-data", {"status": 200, "body": b"<html>Hello</html>"}, "not in the form expected"),
        (
            "/bulk-data",
            {"status": 200, "body": json.dumps({"data": [{"type": "rulings"}]}).encode()},
            "not in the form",
        ),
        ("/rules", {"status": 200, "body": b"<html>Redesigned</html>"}, "no link to the rules"),
    ],
)
def test_a_failing_server_costs_nothing(home, server, path, fault, message):
    server.faults[path] = [lambda reply: reply.answer(**fault)] * 9
    with pytest.raises(SyncError, match=message):
        sync(home, server.addresses, sleep=lambda seconds: None)
    assert_intact_and_recovers(home, server)


def test_a_page_in_place_of_the_rules_is_not_saved_as_an_edition(tmp_path, server):
    server.files[RULES_FILE] = b"<html>Sign in</html>"
    with pytest.raises(SyncError, match="not a whole copy of the Comprehensive Rules"):
        sync(tmp_path, server.addresses)
    assert not list(tmp_path.glob("editions/*"))


@pytest.mark.parametrize("midway", [False, True])
def test_a_stalled_server_times_out(home, server, midway):
    def stall(reply):
        if midway:
            reply.answer(200, bulk(NEWER)[:50], Content_Length=999)
        server.closing.wait()

    server.faults["/cards"] = [stall] * 9
    with pytest.raises(SyncError, match="stopped responding"):
        sync(home, replace(server.addresses, timeout=0.05), sleep=lambda seconds: None)
    assert_intact_and_recovers(home, server)


def test_without_the_policy_page_the_rest_still_syncs_and_policy_follows_later(tmp_path, server):
    server.faults["/policy"] = [lambda reply: reply.answer(403)]
    report = sync(tmp_path, server.addresses)
    assert (report.summary.cards, report.summary.policy) == (10, ())
    assert "tournament documents were not updated" in report.warnings[0]
    assert sync(tmp_path, server.addresses).summary.policy == ("IPG",)


def test_a_second_sync_is_turned_away_while_the_first_finishes(home, server):
    refusals = []

    def start_another(what, done, total):
        if what == "Indexing" and not done:
            with pytest.raises(SyncError, match="already running") as refusal:
                sync(home, server.addresses)
            refusals.append(refusal)

    assert sync(home, server.addresses, start_another).summary.cards == len(NEWER)
    assert len(refusals) == 1


@needs_posix
@pytest.mark.parametrize("stage", [("Downloading the cards",), ("Reading the cards",), ("Indexing", 1), ("Saving", 0)])
def test_a_killed_sync_costs_nothing(home, server, stage):
    kill = f"progress = lambda *now: now[:{len(stage)}] == {stage!r} and os.kill(os.getpid(), signal.SIGKILL)"
    assert sync_in_another_process(home, server, kill).returncode == -signal.SIGKILL
    assert_intact_and_recovers(home, server)


@needs_posix
@pytest.mark.parametrize("room", [100, 20_000])
def test_a_disk_that_fills_while_downloading_or_building_costs_nothing(home, server, room):
    limit = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    assert "free space" in sync_in_another_process(home, server, limit).stdout
    assert_intact_and_recovers(home, server)
