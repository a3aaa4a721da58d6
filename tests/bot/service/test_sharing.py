"""No user can take the bot away from the others."""

import asyncio
import itertools
import threading
from contextlib import closing

import pytest

from bot.answers import Refused
from bot.service import desk as desk_module
from bot.service.desk import MOST_QUESTIONS_WAITING, Desk
from bot.service.limits import KEYSTROKES, REQUESTS, Rate, RateLimit
from tests.support.club import text_of


@pytest.fixture
def desk(assistant):
    with closing(Desk(assistant, workers=1)) as desk:
        yield desk


@pytest.fixture
def clock(monkeypatch):
    """The rate limits' own, which moves only when told to."""

    class Clock:
        now = 100

        def monotonic(self):
            return self.now

    monkeypatch.setattr("bot.service.limits.time", stopped := Clock())
    return stopped


def test_a_rate_limit_refills_evenly(clock):
    limit = RateLimit(Rate(2, 10))
    assert [limit.wait(1) for _ in range(3)] == [0, 0, 5]
    clock.now += 5
    assert [limit.wait(1) for _ in range(2)] == [0, 5]


def test_uses_counted_afterwards_can_exceed_the_limit_until_they_are_paid_off(clock):
    limit = RateLimit(Rate(2, 10))
    limit.count(1, 3)
    assert (limit.is_exceeded(1), limit.is_exceeded(2)) == (True, False)
    clock.now += 5
    assert not limit.is_exceeded(1)


async def test_one_users_flood_of_commands_doesnt_limit_another(club, clock):
    replies = [text_of(await club.ann.slash(club.table, "rule", query="100.3")) for _ in range(REQUESTS.uses + 1)]
    assert all("Shuffle" in reply for reply in replies[:-1])
    assert replies[-1] == "That's too fast. Try again in 1 second."
    assert await club.reply_to(club.ann, "[[Mountain]]") is None
    assert "Shuffle" in text_of(await club.bo.slash(club.table, "rule", query="100.3"))


async def test_a_flood_of_keystrokes_gets_no_choices_and_limits_nothing_else(club, clock):
    offered = [await club.ann.autocomplete(club.table, "card", "name", "moun") for _ in range(KEYSTROKES.uses + 1)]
    assert (all(offered[:-1]), offered[-1]) == (True, [])
    assert "Basic Land" in text_of(await club.ann.slash(club.table, "card", name="Mountain"))


async def test_as_many_questions_as_may_wait_delay_no_look_up(assistant, desk):
    finish = threading.Event()
    asking = [asyncio.create_task(desk.question(user, finish.wait)) for user in range(MOST_QUESTIONS_WAITING)]
    await asyncio.sleep(0)
    try:
        assert await desk.look_up(lambda: assistant.complete_card("moun")) == ["Mountain"]
        for user, refusal in ((0, "your last question"), (-1, "too many questions")):
            with pytest.raises(Refused, match=refusal):
                await desk.question(user, finish.wait)
    finally:
        finish.set()
    assert all(await asyncio.gather(*asking))


async def test_users_of_expensive_questions_wait_in_a_slow_lane_that_others_pass(desk, monkeypatch):
    hogs, done = range(8), []
    with monkeypatch.context() as patch:
        patch.setattr(desk_module, "work_clock", itertools.count(step=100).__next__)  # each question takes 100 s
        for hog in hogs:
            await desk.question(hog, list)
        await desk.question(0, list)
    again = [asyncio.create_task(desk.question(hog, lambda: done.append("hog"))) for hog in hogs]
    for _ in range(20):
        await desk.question(99, lambda: done.append("player"))
    assert done == ["player"] * 20
    for task in again:
        task.cancel()
