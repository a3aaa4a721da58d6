"""The assistant, kept off the event loop and kept current."""

import asyncio
import gc
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.answers import Refused
from bot.assistant import Assistant
from rulings import LibraryError

log = logging.getLogger(__name__)
_Result = TypeVar("_Result")
MOST_QUESTIONS_WAITING = 200
_LINGER_SECONDS = 5


class Desk:
    """Questions and look-ups have separate threads, so that no look-up ever queues behind a question."""

    def __init__(self, assistant: Assistant, workers: int = 1) -> None:
        self.assistant = assistant
        self._look_ups = ThreadPoolExecutor(2, "look-up")
        # These mostly wait: for the library, for the interpreter's lock and for a worker.
        self._questions = ThreadPoolExecutor(4 * workers, "question")
        self._asking: set[int] = set()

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
            return await asyncio.get_running_loop().run_in_executor(self._questions, work)
        finally:
            self._asking.remove(user)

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
