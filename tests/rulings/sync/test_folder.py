import sqlite3
from contextlib import closing
from datetime import date

import pytest

from rulings import Library, LibraryError, SyncError
from rulings.sync import sync
from tests.support.sources import CARDS, RULES, card, rules_text, write_folder


@pytest.fixture
def folder(tmp_path):
    return write_folder(tmp_path / "folder")


@pytest.fixture
def home(tmp_path, folder):
    sync(tmp_path / "home", folder)
    return tmp_path / "home"


def test_a_folder_becomes_a_library_and_the_same_folder_changes_nothing(home, folder):
    summary = Library(home).summary
    assert (summary.cards, summary.rulings, summary.edition, summary.policy) == (10, 1, "2025-03-01", ("IPG",))
    assert not sync(home, folder).changed


def test_an_open_library_keeps_working_through_a_swap_until_it_is_refreshed(home, folder):
    library = Library(home)
    assert library.refreshed() is library
    sync(home, write_folder(folder, [card("Aardvark"), *CARDS]))
    assert library.find_card("grizzly bears").status == "found"
    assert library.card_named("Aardvark") is None
    assert library.refreshed().card_named("Aardvark")


def test_a_source_that_has_shrunk_is_refused_unless_forced(home, folder):
    write_folder(folder, CARDS[:3])
    with pytest.raises(SyncError, match="only 3 cards where the library has 10"):
        sync(home, folder)
    assert Library(home).summary.cards == 10
    assert sync(home, folder, force=True).summary.cards == 3


def test_one_malformed_record_is_skipped_and_reported(home, folder):
    report = sync(home, write_folder(folder, [*CARDS, {"name": "No Id"}]))
    assert report.warnings == ("Skipped oracle-cards.jsonl.gz, line 11: it has no oracle_id.",)
    assert report.summary.cards == 10


def test_older_editions_add_history_and_outlive_the_library(home, folder, tmp_path):
    (tmp_path / "older").mkdir()
    (tmp_path / "older" / "MagicCompRules.txt").write_bytes(rules_text(RULES, "May 5, 2020").encode("utf-16"))
    assert sync(home, tmp_path / "older").summary.cards == 10
    (home / "library.sqlite3").unlink()
    summary = sync(home, folder).summary
    assert (summary.edition, summary.editions) == ("2025-03-01", ("2020-05-05", "2025-03-01"))
    assert (home / "editions" / "MagicCompRules-2020-05-05.txt").read_text("utf-16") == rules_text(RULES, "May 5, 2020")


def test_an_edition_posted_early_waits_for_its_day(home, folder):
    (folder / "MagicCompRules 20300101.txt").write_text(rules_text(RULES, "January 9, 2030"), encoding="utf-8")
    assert sync(home, folder, today=date(2030, 1, 8)).summary.edition == "2025-03-01"
    assert sync(home, folder, today=date(2030, 1, 9)).summary.edition == "2030-01-09"


def test_a_damaged_pdf_leaves_the_earlier_one_in_place(home, folder):
    (folder / "IPG-2025.pdf").write_bytes(b"<html>Moved</html>")
    report = sync(home, folder)
    assert "The IPG was not updated" in report.warnings[0]
    assert Library(home).look_up("ipg 2.2").policy[0].penalty == "Warning"


@pytest.mark.parametrize(
    ("removed", "message"), [("*", "has no oracle-cards"), ("oracle*", "needs the cards"), ("*.txt", "needs the rules")]
)
def test_a_first_sync_says_what_the_folder_lacks(tmp_path, folder, removed, message):
    for path in folder.glob(removed):
        path.unlink()
    with pytest.raises(SyncError, match=message):
        sync(tmp_path / "home", folder)


def _from_another_version(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 0")


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (_from_another_version, "another version"),
    ],
)
def test_an_unusable_file_gives_way_to_the_starter_set_until_a_sync_rebuilds_it(home, folder, spoil, problem):
    spoil(home / "library.sqlite3")
    library = Library(home)
    assert library.summary.starter and problem in library.problem
    assert sync(home, folder).changed
    assert library.refreshed().summary.cards == 10


def test_damage_met_later_is_a_clear_error_that_a_sync_repairs(home, folder):
    path = home / "library.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'cards'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(LibraryError, match="tablejudge sync"):
        Library(home).find_card("Grizzly Bears")
    sync(home, folder)
    assert Library(home).find_card("Grizzly Bears").status == "found"
