import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from rulings.house import Entry, HouseError, Settings, StoreUnavailable
from rulings.house import store as store_module
from rulings.house.database import Database
from rulings.house.store import HouseStore
from rulings.house.tables import metadata

OURS, THEIRS = 2**62, 7
RULING = Entry("ruling", "Bears'; DROP TABLE entries; -- 🐻 100%", ("Grizzly Bears",), author="ann", date="2025-01-02")
NICKNAME = Entry("nickname", "Big Ted", ("Grizzly Bears",), author="ann", date="2025-01-02")


def texts(store, server=OURS):
    return [entry.text for entry in store.handbook(server).entries.values()]


def test_an_entry_comes_back_as_written_and_a_number_is_never_used_twice(store):
    store.add(OURS, [RULING, NICKNAME])
    store.remove(OURS, "nickname", 2, "bo")
    store.add(OURS, [NICKNAME])
    assert store.handbook(OURS).entries == {1: replace(RULING, number=1), 3: replace(NICKNAME, number=3)}


def test_history_has_each_change_with_its_author_newest_first(store):
    store.add(OURS, [RULING])
    store.edit(OURS, replace(RULING, number=1, text="Second.", author="bo"))
    store.remove(OURS, "ruling", 1, "cy")
    history = [(change.action, change.entry.author, change.entry.text) for change in store.history(OURS, "ruling", 1)]
    assert history == [("removed", "cy", "Second."), ("edited", "bo", "Second."), ("added", "ann", RULING.text)]


def test_a_nickname_given_again_moves_to_the_new_card(store):
    store.add(OURS, [NICKNAME])
    store.add(OURS, [replace(NICKNAME, text="big ted", cards=("Atog",))])
    assert [(entry.number, entry.cards) for entry in store.handbook(OURS).entries.values()] == [(1, ("Atog",))]


def test_a_batch_with_a_fault_or_past_the_limit_stores_nothing(store, monkeypatch):
    with pytest.raises(HouseError, match="at most 1500 characters"):
        store.add(OURS, [RULING, replace(RULING, text="x" * 1501)])
    monkeypatch.setattr(store_module, "MAX_ENTRIES", 1)
    with pytest.raises(HouseError, match="at most 1 rulings"):
        store.add(OURS, [RULING, NICKNAME])
    assert texts(store) == store.history(OURS, "ruling") == []


def test_one_server_cant_reach_anothers_rows_and_erasing_leaves_nothing_of_its_own(store):
    store.add(OURS, [RULING])
    store.configure(OURS, lambda settings: replace(settings, judge_role=2**62).with_inline(False, 5))
    for attempt in (
        lambda: store.remove(THEIRS, "ruling", 1, "x"),
        lambda: store.edit(THEIRS, replace(RULING, number=1)),
    ):
        with pytest.raises(HouseError, match="no ruling #1"):
            attempt()
    store.erase(THEIRS)
    assert (texts(store), store.history(THEIRS, "ruling")) == ([RULING.text], [])
    assert store.handbook(OURS).settings == Settings(judge_role=2**62, inline_exceptions=frozenset({5}))
    store.erase(OURS)
    assert (texts(store), store.history(OURS, "ruling"), store.handbook(OURS).settings) == ([], [], Settings())


def test_stores_that_start_and_write_at_once_lose_nothing(url):
    def write(writer):
        with closing(HouseStore(url)) as store:
            return [store.add(OURS, [replace(RULING, text=f"{writer}.{n}")])[0].number for n in range(5)]

    with ThreadPoolExecutor(4) as threads:
        assert sorted(number for numbers in threads.map(write, range(4)) for number in numbers) == [*range(1, 21)]


def test_a_confirmed_write_survives_the_process_being_killed(url, store):
    script = (
        "import sys; from rulings.house import Entry; from rulings.house.store import HouseStore\n"
        "store = HouseStore(sys.argv[1])\n"
        "for n in range(10_000): print(store.add(7, [Entry('ruling', str(n), topic='t')])[0].text, flush=True)"
    )
    root = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", script, url], stdout=subprocess.PIPE, text=True, cwd=root) as writer:
        confirmed = [writer.stdout.readline().strip() for _ in range(5)]
        writer.kill()
        confirmed += writer.stdout.read().split()
    assert texts(store, 7)[: len(confirmed)] == confirmed
    assert len(store.history(7, "ruling", limit=10_000)) == len(texts(store, 7))


def test_the_migrations_make_exactly_the_tables_that_the_code_uses(url):
    with closing(Database(url)) as database, database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_later_release_is_left_alone(url):
    with closing(Database(url)) as database, database.transaction() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with closing(HouseStore(url)) as store, pytest.raises(StoreUnavailable, match="newer tablejudge"):
        store.add(OURS, [RULING])


def test_a_dropped_postgresql_connection_is_replaced_unnoticed(url, store):
    if url.startswith("sqlite"):
        pytest.skip("SQLite has no server to drop a connection")
    store.add(OURS, [RULING])
    with closing(Database(url)) as database, database.transaction() as connection:
        connection.exec_driver_sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    assert texts(store) == [RULING.text]


def test_a_database_written_by_the_first_release_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old")) as connection:
        connection.executescript(Path(__file__).with_name("release-1.0.sql").read_text(encoding="utf-8"))
    with closing(HouseStore(f"sqlite:///{tmp_path / 'old'}")) as store:
        handbook = store.handbook(7)
        assert handbook.settings == Settings(11, 12, True, frozenset({13}), True)
        assert handbook.nickname("big ted") == replace(NICKNAME, number=2)
        assert [change.entry.text for change in store.history(7, "ruling")] == ["Two free.", "One free."]
        assert store.add(7, [RULING])[0].number == 3


def test_erased_text_is_gone_from_the_sqlite_file(tmp_path):
    with closing(HouseStore(f"sqlite:///{tmp_path / 'file'}")) as store:
        store.add(OURS, [NICKNAME])
        store.erase(OURS)
    assert not any(b"Big Ted" in file.read_bytes() for file in tmp_path.iterdir())


@pytest.mark.parametrize("url", ["mysql://me:hunter2@127.0.0.1/x", "hunter2", "sqlite://"])
def test_an_unusable_url_is_refused_without_repeating_it(url):
    with pytest.raises(HouseError, match="postgresql://user:password") as refusal:
        HouseStore(url)
    assert "hunter2" not in str(refusal.value)


def test_a_handbook_brought_up_to_date_finds_what_a_new_one_does_and_leaves_the_old_one_alone(store):
    def found(handbook):
        searches = [handbook.search(query, kind) for query in ("", "bears", "free") for kind in ("ruling", "nickname")]
        return searches, handbook.rulings_on(["Grizzly Bears"], "a mulligan"), handbook.nickname("big ted")

    store.add(OURS, [RULING, NICKNAME])
    held = store.handbook(OURS)
    for change in (
        lambda: store.add(OURS, [Entry("ruling", "One is free.", topic="mulligans")]),
        lambda: store.edit(OURS, Entry("ruling", "Free for all.", topic="chaos", number=1)),
        lambda: store.add(OURS, [replace(NICKNAME, cards=("Opt",))]),
        lambda: store.remove(OURS, "nickname", 2, "bo"),
        lambda: store.erase(OURS),
        lambda: store.add(OURS, [RULING]),
    ):
        earlier, before = held, found(held)
        change()
        held = store.handbook(OURS, earlier)
        assert found(held) == found(store.handbook(OURS)) != before == found(earlier)
