"""Processes for work that would hold the interpreter's lock, and so delay everyone else's replies."""

import faulthandler
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from bot import core, memory
from bot.answers import Refused
from rules_core.judgement import Judgement
from rulings.records import Mention

log = logging.getLogger(__name__)
# The core bounds its own work, so only a bug gets this far.
_STUCK_SECONDS = 60


def background_pool(size: int, niceness: int, prepare: Callable[[], None] | None = None) -> ProcessPoolExecutor:
    """Processes that give way to the bot's own, and end when it does."""
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start, (niceness, prepare))


def stop_background_work() -> None:
    for child in multiprocessing.active_children():
        child.terminate()


def _start(niceness: int, prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        memory.begin_loading()
        prepare()
        memory.end_loading()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _judge(question: str, mentions: Sequence[Mention]) -> Judgement:
    faulthandler.dump_traceback_later(_STUCK_SECONDS, exit=True)
    try:
        return core.judge_question(question, mentions)
    finally:
        faulthandler.cancel_dump_traceback_later()


class Judges:
    """The rules core in other processes. A process that dies is replaced."""

    def __init__(self, size: int) -> None:
        self._size, self._replacing = size, threading.Lock()
        self._pool = self._started()

    def __call__(self, question: str, mentions: Sequence[Mention]) -> Judgement:
        """Blocks the calling thread until the judgement is ready."""
        with self._replacing:
            try:
                judgement = self._pool.submit(_judge, question, mentions)
            except BrokenProcessPool:
                log.warning("A worker process ended. Starting new ones.")
                self._pool = self._started()
                judgement = self._pool.submit(_judge, question, mentions)
        try:
            return judgement.result()
        except BrokenProcessPool:
            raise Refused("I was interrupted while working on that. Please ask again.") from None

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        pool = background_pool(self._size, 2, core.warm)
        for _ in range(self._size):
            pool.submit(os.getpid)  # a pool starts a process only when it has work for one
        return pool
