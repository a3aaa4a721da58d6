"""Processes for work that would hold the interpreter's lock, and so delay everyone else's replies."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor


def background_process(niceness: int) -> ProcessPoolExecutor:
    """One process, which gives way to the bot's own and ends when it does."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start, (niceness,))


def stop_background_work() -> None:
    for child in multiprocessing.active_children():
        child.terminate()


def _start(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
