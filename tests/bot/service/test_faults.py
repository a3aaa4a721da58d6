import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.assistant import Assistant
from bot.service import client, servers, syncing
from bot.service.background import stop_background_work
from rulings.store import FILE_NAME
from tests.support.club import BOLT, open_club, text_of


async def test_an_unforeseen_error_gets_an_apology_and_a_traceback_in_the_log(home, database, monkeypatch, caplog):
    async with open_club(home, database) as club:
        monkeypatch.setattr(Assistant, "card", lambda *_: 1 / 0)
        reply = await club.ann.slash(club.table, "card", name="Mountain")
        assert (reply.ephemeral, text_of(reply)) == (True, client.APOLOGY)
        assert text_of(await club.reply_to(club.ann, "[[Mountain]]")) == client.APOLOGY
    assert "ZeroDivisionError" in caplog.text


async def test_a_slow_answer_is_deferred_and_then_filled_in(club, monkeypatch, warm_core):
    monkeypatch.setattr(client, "PATIENCE_SECONDS", 0)
    reply = await club.ann.slash(club.table, "ask", question=BOLT, private=True)
    assert (reply.ephemeral, "⚖️ Yes" in text_of(reply)) == (True, True)
    assert "question is empty" in text_of(await club.ann.slash(club.table, "ask", question="\u200b"))


async def test_while_the_database_is_away_look_ups_go_on_and_it_recovers_by_itself(
    home, database, tmp_path, monkeypatch
):
    monkeypatch.setattr(servers, "RETRY_SECONDS", 0)
    file = tmp_path / "servers.sqlite3"
    async with open_club(home, database) as club:
        await club.owner.slash(club.table, "house add", text="Peaks count.", cards="Mountain")
        sound = file.read_bytes()
        file.write_bytes(b"not a database" * 999)
        refusal = await club.owner.slash(club.table, "house add", text="Lost?", topic="losses")
        assert "database isn't available" in text_of(refusal)
        assert "Peaks count." in text_of(await club.ann.slash(club.table, "card", name="Mountain"))
    async with open_club(home, database) as club:
        reply = await club.ann.slash(club.table, "card", name="Mountain")
        assert reply.ephemeral
        assert all(part in text_of(reply) for part in ("Basic Land", "can't be read just now"))
        file.write_bytes(sound)
        assert "Saved" in text_of(await club.owner.slash(club.table, "house add", text="Back.", cards="Mountain"))
        assert "Back." in text_of(await club.ann.slash(club.table, "card", name="Mountain"))


async def test_a_failed_sync_shows_in_about_with_the_age_of_the_data(home, database, tmp_path):
    shutil.copytree(home, tmp_path / "home")
    (tmp_path / "rulings.jsonl.gz").write_bytes(b"<html>")
    async with open_club(tmp_path / "home", database) as club:
        await club.env.bot.syncer.sync_once()
        about = text_of(await club.ann.slash(club.table, "about"))
        assert all(part in about for part in ("failed at", "will be tried again", "not a gzip file", " old."))
        assert "no abilities" in text_of(await club.ann.slash(club.table, "rulings", name="Grizzly Bears"))


def corrupt(file):
    file.write_bytes(b"not a library" * 999)


def make_older(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 0")


@pytest.mark.parametrize(("spoil", "reason"), [(corrupt, "is damaged"), (make_older, "built by another version")])
async def test_with_an_unusable_library_the_starter_set_answers_until_a_sync(home, database, tmp_path, spoil, reason):
    shutil.copytree(home.parent, tmp_path / "copy")
    spoil(tmp_path / "copy" / "home" / FILE_NAME)
    async with open_club(tmp_path / "copy" / "home", database) as club:
        reply = text_of(await club.ann.slash(club.table, "card", name="Grizzly Bears"))
        assert all(part in reply for part in ("Creature — Bear", reason, "Starter set"))
        await club.env.bot.syncer.sync_once()
        reply = text_of(await club.ann.slash(club.table, "card", name="Starry Goyf"))
        assert ("Lhurgoyf" in reply, reason in reply) == (True, False)


async def test_damage_found_by_a_request_is_explained_and_brings_on_a_sync(home, database, tmp_path, monkeypatch):
    monkeypatch.setattr(syncing, "FIRST_RETRY_SECONDS", 0)
    shutil.copytree(home.parent, tmp_path / "copy")
    file = tmp_path / "copy" / "home" / FILE_NAME
    async with open_club(file.parent, database) as club:
        syncer = club.env.bot.syncer
        await syncer.sync_once()
        assert not syncer.is_due()
        file.write_bytes(bytes(file.stat().st_size))
        assert "is damaged" in text_of(await club.ann.slash(club.table, "rulings", name="Starry Goyf"))
        assert syncer.is_due()
        await syncer.sync_once()
        assert "Count number" in text_of(await club.ann.slash(club.table, "rulings", name="Starry Goyf"))


async def test_a_sync_whose_process_is_killed_is_reported_and_the_next_succeeds(club):
    attempt = asyncio.create_task(club.env.bot.syncer.sync_once())
    await asyncio.sleep(0)
    stop_background_work()
    await attempt
    assert "process was killed" in text_of(await club.ann.slash(club.table, "about"))
    await club.env.bot.syncer.sync_once()
    assert "succeeded" in text_of(await club.ann.slash(club.table, "about"))
