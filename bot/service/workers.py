"""The rules core in processes of its own."""

import logging
import signal
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from queue import SimpleQueue

from bot import core, memory
from bot.answers import Refused
from bot.service.background import background_process
from rules_core.judgement import Judgement
from rulings.records import Mention

log = logging.getLogger(__name__)
# Of processor time. The core bounds its own work far below this, so only a bug gets there.
STUCK_SECONDS = 5.0
INTERRUPTED = "I was interrupted while working on that. Please ask again, or ask about a smaller board."


class _Borrowed(threading.local):
    seconds = 0.0


_borrowed = _Borrowed()


def work_clock() -> float:
    """The processor time that this thread has used, with all that workers have used for it."""
    return time.thread_time() + _borrowed.seconds


class Workers:
    """A worker has one question at a time, so if it dies, only that question fails. It is then replaced."""

    def __init__(self, size: int) -> None:
        self._processes = [_started() for _ in range(size)]
        self._idle: SimpleQueue[int] = SimpleQueue()
        for worker in range(size):
            self._idle.put(worker)

    def judge(self, question: str, mentions: Sequence[Mention]) -> Judgement:
        """Blocks the calling thread until the judgement is ready."""
        worker = self._idle.get()
        try:
            judgement, seconds = self._submit(worker, question, mentions).result()
        except BrokenProcessPool:
            self._replace(worker)
            _borrowed.seconds += STUCK_SECONDS
            raise Refused(INTERRUPTED) from None
        finally:
            self._idle.put(worker)
        _borrowed.seconds += seconds
        return judgement

    def close(self) -> None:
        processes, self._processes = self._processes, []
        for process in processes:
            process.shutdown(wait=False, cancel_futures=True)

    def _submit(self, worker: int, question: str, mentions: Sequence[Mention]) -> Future[tuple[Judgement, float]]:
        if not self._processes:
            raise Refused(INTERRUPTED)
        try:
            return self._processes[worker].submit(_judge, question, mentions, STUCK_SECONDS)
        except BrokenProcessPool:  # it died while it was idle
            self._replace(worker)
            return self._processes[worker].submit(_judge, question, mentions, STUCK_SECONDS)

    def _replace(self, worker: int) -> None:
        if self._processes:
            log.warning("A worker process was killed, or was stuck on a question. Starting a new one.")
            self._processes[worker] = _started()


def _started() -> ProcessPoolExecutor:
    process = background_process(niceness=2)
    process.submit(_load)
    return process


def _load() -> None:
    memory.begin_loading()
    core.warm()
    memory.end_loading(memory.THRESHOLD_FOR_PLAY)


def _judge(question: str, mentions: Sequence[Mention], most_seconds: float) -> tuple[Judgement, float]:
    started = time.process_time()
    _end_process_after(most_seconds)
    try:
        return core.judge_question(question, mentions), time.process_time() - started
    finally:
        _end_process_after(0)


def _end_process_after(seconds: float) -> None:
    """0 calls it off. The signal has no handler, so that it also stops a loop outside Python's own code."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
