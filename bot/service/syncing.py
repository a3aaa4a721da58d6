"""Keeping the library up to date while the bot runs."""

import asyncio
import logging
import time
from concurrent.futures.process import BrokenProcessPool
from datetime import UTC, datetime
from pathlib import Path

from bot.documents.about import holdings
from bot.service.background import background_process
from bot.service.desk import Desk
from rulings.sync import Addresses, SyncError, SyncReport, sync

log = logging.getLogger(__name__)
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 60, 3600
_WATCH_SECONDS = 2


class Syncer:
    """`status` is a sentence for /about."""

    def __init__(self, desk: Desk, home: Path, source: Path | Addresses, hours: float) -> None:
        self._desk, self._home, self._source, self._interval = desk, home, source, hours * 3600
        self.status = "the first is under way." if hours else "the operator runs it."
        self._due, self._retry = 0.0, float(FIRST_RETRY_SECONDS)

    async def run(self) -> None:
        """Sync now and at each interval. In between, pick up a library that another process has built."""
        while True:
            try:
                if self.is_due():
                    await self.sync_once()
                await self._desk.refresh()
            except Exception:
                log.exception("Keeping the library up to date failed")
            await asyncio.sleep(_WATCH_SECONDS)

    def is_due(self) -> bool:
        return bool(self._interval) and time.monotonic() >= self._due

    def hasten(self) -> None:
        """For a damaged library, which a sync rebuilds."""
        self._due = min(self._due, time.monotonic() + self._retry)

    async def sync_once(self) -> None:
        self._due = time.monotonic() + LONGEST_RETRY_SECONDS  # in case of an unforeseen error
        now = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
        try:
            report = await self._in_another_process()
        except SyncError as error:
            log.warning("The sync failed, and will be tried again in %d s: %s", self._retry, error)
            reason = str(error).replace(str(self._home), "its folder")
            self.status = f"⚠️ failed at {now}, and will be tried again. {reason}"
            self._due, self._retry = time.monotonic() + self._retry, min(self._retry * 2, LONGEST_RETRY_SECONDS)
            return
        await self._desk.refresh()
        for warning in report.warnings:
            log.warning("%s", warning)
        log.info("%s: %s", "Synced" if report.changed else "Already up to date", holdings(report.summary))
        self.status = f"succeeded at {now}."
        self._due, self._retry = time.monotonic() + self._interval, FIRST_RETRY_SECONDS

    async def _in_another_process(self) -> SyncReport:
        pool = background_process(niceness=15)
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, sync, self._home, self._source)
        except BrokenProcessPool:
            raise SyncError("Its process was killed, perhaps for want of memory.") from None
        finally:
            pool.shutdown(wait=False)
