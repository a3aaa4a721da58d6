"""Rate limits."""

import time
from collections import OrderedDict


class RateLimit:
    """Allows each key a burst of `uses`, which refills evenly over `seconds`. Idle keys take no memory."""

    def __init__(self, uses: int, seconds: float) -> None:
        self._seconds, self._cost = seconds, seconds / uses
        self._refilled_at: OrderedDict[int, float] = OrderedDict()

    def wait(self, key: int) -> float:
        """Count one use and return 0, or else return how many seconds remain until one is allowed."""
        now = time.monotonic()
        while self._refilled_at and next(iter(self._refilled_at.values())) <= now:
            self._refilled_at.popitem(last=False)
        refilled_at = max(now, self._refilled_at.get(key, now)) + self._cost
        if (wait := refilled_at - now - self._seconds) > self._cost / 1000:
            return wait
        self._refilled_at[key] = refilled_at
        self._refilled_at.move_to_end(key)
        return 0
