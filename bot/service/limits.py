"""Rate limits."""

import time
from collections import OrderedDict
from typing import NamedTuple


class Rate(NamedTuple):
    """A burst of `uses`, which refills evenly over `seconds`."""

    uses: float
    seconds: float


REQUESTS, KEYSTROKES = Rate(20, 20), Rate(50, 5)
REFERRALS_BY_USER, REFERRALS_BY_SERVER = Rate(3, 600), Rate(30, 600)
SECONDS_OF_PLAY = Rate(0.25, 5)


class RateLimit:
    """Keeps each key to a rate. Idle keys take no memory."""

    def __init__(self, rate: Rate) -> None:
        self._seconds, self._cost = rate.seconds, rate.seconds / rate.uses
        self._refilled_at: OrderedDict[int, float] = OrderedDict()

    def wait(self, key: int) -> float:
        """Count one use and return 0, or else return how many seconds remain until one is allowed."""
        if (wait := self._owed(key) + self._cost - self._seconds) > self._cost / 1000:
            return wait
        self.count(key, 1)
        return 0

    def count(self, key: int, uses: float) -> None:
        """For uses that have been made, allowed or not."""
        self._refilled_at[key] = time.monotonic() + self._owed(key) + uses * self._cost
        self._refilled_at.move_to_end(key)

    def is_exceeded(self, key: int) -> bool:
        return self._owed(key) > self._seconds

    def _owed(self, key: int) -> float:
        """How many seconds remain until the key has its whole burst again."""
        now = time.monotonic()
        while self._refilled_at and next(iter(self._refilled_at.values())) <= now:
            self._refilled_at.popitem(last=False)
        return max(0, self._refilled_at.get(key, now) - now)
