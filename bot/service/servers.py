"""Servers' data for the running bot: read from memory, changed in the database."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from bot.assistant import NO_HOUSE
from rulings.house import Handbook, StoreUnavailable
from rulings.house.store import HouseStore

log = logging.getLogger(__name__)
_Result = TypeVar("_Result")
# A server's events all reach one process, which sees its own changes at once. Expiry is for the operator's changes.
FRESH_SECONDS, RETRY_SECONDS = 300, 5
_PATIENCE_SECONDS = 1
_MOST_SERVERS, _MOST_ENTRIES = 10_000, 60_000
_MISSING = Handbook(missing=True)


class _Held(NamedTuple):
    handbook: Handbook
    expires: float


class Servers:
    """While the database is away, look-ups go on with what was last read, and changes raise StoreUnavailable."""

    def __init__(self, store: HouseStore) -> None:
        self._store = store
        self._threads = ThreadPoolExecutor(4, "database")
        self._held: OrderedDict[int, _Held] = OrderedDict()
        self._entries_held = 0
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._loading: dict[int, asyncio.Task[None]] = {}

    async def handbook(self, server: int | None) -> Handbook:
        """Never raises, and never waits long enough to miss Discord's deadline."""
        if server is None:
            return NO_HOUSE
        held = self._held.get(server)
        if held is None or held.expires <= time.monotonic():
            loading = self._start_loading(server)
            if held is None or held.handbook.missing:
                await asyncio.wait([loading], timeout=_PATIENCE_SECONDS)
                held = self._held.get(server)
        return held.handbook if held else _MISSING

    async def read(self, server: int, work: Callable[[HouseStore], _Result]) -> _Result:
        """A server's work takes turns: it can't occupy every thread, and an older read never finishes last."""
        try:
            async with self._turns.setdefault(server, asyncio.Lock()):
                return await asyncio.get_running_loop().run_in_executor(self._threads, work, self._store)
        except StoreUnavailable as error:
            log.warning("%s (%s)", error, str(error.__cause__).partition("\n")[0])
            raise

    async def change(self, server: int, work: Callable[[HouseStore], _Result]) -> _Result:
        """By the time this returns, the change is on disk and in every later look-up."""
        result = await self.read(server, work)
        await self._load(server, self._held.get(server))
        return result

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._store.close()

    def _start_loading(self, server: int) -> asyncio.Task[None]:
        if server not in self._loading:
            self._loading[server] = asyncio.create_task(self._load(server))
            self._loading[server].add_done_callback(lambda _: self._loading.pop(server))
        return self._loading[server]

    async def _load(self, server: int, earlier: _Held | None = None) -> None:
        """With `earlier`, only what has changed since is read, and the next whole reading isn't put off."""
        seconds = earlier.expires - time.monotonic() if earlier else FRESH_SECONDS
        try:
            handbook = await self.read(
                server, lambda store: store.handbook(server, earlier.handbook if earlier else None)
            )
            self._hold(server, handbook, seconds)
        except StoreUnavailable:
            self._hold(server, self._held[server].handbook if server in self._held else _MISSING, RETRY_SECONDS)

    def _hold(self, server: int, handbook: Handbook, seconds: float) -> None:
        old = self._held.pop(server, None)
        self._entries_held += len(handbook.entries) - (len(old.handbook.entries) if old else 0)
        self._held[server] = _Held(handbook, time.monotonic() + seconds)
        while len(self._held) > _MOST_SERVERS or self._entries_held > _MOST_ENTRIES:
            self._entries_held -= len(self._held.popitem(last=False)[1].handbook.entries)
