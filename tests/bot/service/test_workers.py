import multiprocessing
import sys
from contextlib import closing

import pytest

from bot.answers import Refused
from bot.assistant import Assistant
from bot.service import workers
from bot.service.background import stop_background_work
from bot.service.workers import Workers, work_clock
from tests.support.club import BOLT


@pytest.fixture
def ask(home):
    with closing(Workers(1)) as pool:
        yield Assistant.open(home, pool.judge).ask
    stop_background_work()


def test_a_worker_that_is_killed_is_replaced(ask, caplog):
    for worker in multiprocessing.active_children():
        worker.kill()
        worker.join()
    try:
        answer = ask(BOLT)
    except Refused:  # the question was handed over before the death had been noticed
        answer = ask(BOLT)
    assert (answer.status, "Starting a new one" in caplog.text) == ("computed", True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a timer of processor time")
def test_a_worker_that_is_stuck_is_ended_and_only_its_question_fails(ask, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Refused, match="Please ask again"):
        patch.setattr(workers, "STUCK_SECONDS", 0.001)
        ask("I control 50 Llanowar Elves. " + BOLT)
    assert ask(BOLT).status == "computed"


def test_a_workers_time_counts_for_the_thread_that_asked(ask, monkeypatch):
    monkeypatch.setattr(workers.time, "thread_time", lambda: 0)
    before = work_clock()
    ask(BOLT)
    assert work_clock() > before
