"""The assistant, kept off the event loop and kept current."""

import asyncio
import gc
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.answers import Refused
from bot.assistant import Assistant
from bot.service.limits import SECONDS_OF_PLAY, RateLimit
from bot.service.workers import work_clock
from rulings import LibraryError

log = logging.getLogger(__name__)
_Result = TypeVar("_Result")
MOST_QUESTIONS_WAITING = 200
SLOW_LANE_SHARE = 0.1
_LINGER_SECONDS = 5


class Desk:
    """Questions and look-ups have separate threads, so that no look-up ever queues behind a question.

    Users whose questions have lately taken long share one slow lane, which gets only a small share of the time.
    """

    def __init__(self, assistant: Assistant, workers: int = 1) -> None:
        self.assistant = assistant
        self._look_ups = ThreadPoolExecutor(2, "look-up")
        # These mostly wait: for the library, for the interpreter's lock and for a worker.
        self._questions = ThreadPoolExecutor(4 * workers, "question")
        self._asking: set[int] = set()
        self._time_used = RateLimit(SECONDS_OF_PLAY)
        self._slow_lane, self._slow_lane_opens = asyncio.Lock(), 0.0

    async def look_up(self, work: Callable[[], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._look_ups, work)

    async def question(self, user: int, work: Callable[[], _Result]) -> _Result:
        """One at a time for each user, so that no one can occupy every worker."""
        if user in self._asking:
            raise Refused("I'm still working on your last question.")
        if len(self._asking) >= MOST_QUESTIONS_WAITING:
            raise Refused("I have too many questions waiting. Try again in a minute.")
        self._asking.add(user)
        try:
            if not self._time_used.is_exceeded(user):
                return await self._timed(user, work, slow_lane=False)
            async with self._slow_lane:
                await asyncio.sleep(self._slow_lane_opens - time.monotonic())
                return await self._timed(user, work, slow_lane=True)
        finally:
            self._asking.remove(user)

    async def _timed(self, user: int, work: Callable[[], _Result], slow_lane: bool) -> _Result:
        seconds = 0.0

        def timed() -> _Result:
            nonlocal seconds
            started = work_clock()
            try:
                return work()
            finally:
                seconds = work_clock() - started

        try:
            return await asyncio.get_running_loop().run_in_executor(self._questions, timed)
        finally:
            self._time_used.count(user, seconds)
            if slow_lane:
                self._slow_lane_opens = time.monotonic() + seconds / SLOW_LANE_SHARE - seconds

    async def refresh(self) -> None:
        """Move to a new library, if there is one, once its indexes are loaded. Requests under way keep the old."""
        newest = await asyncio.to_thread(self.assistant.refreshed)
        if newest is not self.assistant:
            await asyncio.to_thread(warm, newest)
            self.assistant = newest
            # The old library has cycles, and would otherwise hold its memory and its file for a long time.
            asyncio.get_running_loop().call_later(_LINGER_SECONDS, gc.collect)

    def close(self) -> None:
        for threads in (self._look_ups, self._questions):
            threads.shutdown(wait=False, cancel_futures=True)


def warm(assistant: Assistant) -> None:
    try:
        assistant.library.warm()
    except LibraryError as error:
        log.warning("%s", error)
    if assistant.source.problem:
        log.warning("%s", assistant.source.problem)
