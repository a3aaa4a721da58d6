"""The dates in one file, in whichever form a spreadsheet has saved them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from rulings.house.records import HouseError

_TIME = re.compile(r"[T ]\d\d?:\d\d.*")
_YEAR_FIRST = {"%Y %m %d": "year"}
_FORMATS = {
    **dict.fromkeys(("%d %m %Y", "%d %m %y"), "day"),
    **dict.fromkeys(("%m %d %Y", "%m %d %y"), "month"),
    **dict.fromkeys(("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y"), "named"),
}


def _readings(cell: str) -> dict[str, str]:
    """Each ISO date that the cell could be, by what comes first in it."""
    typed = " ".join(re.split(r"[\s,./-]+", _TIME.sub("", cell.strip()[:60])))
    readings = {}
    for form, order in (_YEAR_FIRST if re.match(r"\d{4} ", typed) else _FORMATS).items():
        with suppress(ValueError):
            readings[order] = datetime.strptime(typed, form).date().isoformat()
    return readings


class Dates:
    """01/02/2024 is read only if another cell, such as 14/03/2024, shows which comes first, and none disagrees."""

    def __init__(self, cells: Iterable[str]) -> None:
        self._readings = {cell: _readings(cell) for cell in set(cells)}
        shown = {order for readings in self._readings.values() if len(readings) == 1 for order in readings}
        self._orders = shown & {"day", "month"}

    def iso(self, cell: str) -> str:
        """Empty for an empty cell."""
        readings = self._readings[cell]
        settled = {date for order, date in readings.items() if order in self._orders} or set(readings.values())
        if cell.strip() and len(settled) != 1:
            fault = f"could be {' or '.join(sorted(settled))}" if settled else "isn't a date"
            raise HouseError(f"“{cell[:40]}” {fault}. Write it as year-month-day, or leave it empty.")
        return settled.pop() if settled else ""
