import asyncio
import multiprocessing
import shutil
import threading
from contextlib import closing

import pytest

from bot.answers import Refused
from bot.assistant import Assistant
from bot.service import client, servers
from bot.service.desk import Desk
from bot.service.limits import RateLimit
from bot.service.workers import Judges, stop_background_work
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


async def test_one_users_flood_doesnt_limit_another(club):
    replies = [text_of(await club.ann.slash(club.table, "rule", query="100.3")) for _ in range(40)]
    assert "Shuffle" in replies[0]
    assert any("too fast" in reply for reply in replies)
    assert "Shuffle" in text_of(await club.bo.slash(club.table, "rule", query="100.3"))


def test_a_rate_limit_refills_evenly(monkeypatch):
    limit, now = RateLimit(2, 10), 100
    monkeypatch.setattr("bot.service.limits.time.monotonic", lambda: now)
    assert [limit.wait(1) for _ in range(3)] == [0, 0, 5]
    now += 5
    assert [limit.wait(1) for _ in range(2)] == [0, 5]


async def test_questions_that_fill_every_worker_delay_no_look_up(assistant):
    finish = threading.Event()
    with closing(Desk(assistant, workers=1)) as desk:
        asking = [asyncio.create_task(desk.question(user, finish.wait)) for user in range(20)]
        await asyncio.sleep(0)
        assert await desk.look_up(lambda: assistant.complete_card("moun")) == ["Mountain"]
        with pytest.raises(Refused, match="your last question"):
            await desk.question(0, finish.wait)
        finish.set()
        assert await asyncio.gather(*asking) == [True] * 20


def test_a_worker_that_is_killed_is_replaced(home):
    with closing(Judges(1)) as judges:
        [worker] = multiprocessing.active_children()
        worker.kill()
        worker.join()
        assistant = Assistant.open(home, judges)
        try:
            answer = assistant.ask(BOLT)
        except Refused:  # the question reached the pool before the pool had noticed
            answer = assistant.ask(BOLT)
        stop_background_work()
    assert answer.status == "computed"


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
        assert (reply.ephemeral, "Basic Land" in text_of(reply), "can't be read just now" in text_of(reply)) == (
            True,
        ) * 3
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
