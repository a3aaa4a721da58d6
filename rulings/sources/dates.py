"""The date on which one of Wizards' documents takes effect."""

import re
from datetime import date

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_EFFECTIVE = re.compile(r"(?:effective|updated)(?: as of)?:? ([a-z]{3})[a-z]*\.? (\d\d?),? (\d{4})")


def effective_date(opening: str) -> str:
    """The ISO date that a document's opening words give, or "" if they give none."""
    found = _EFFECTIVE.search(" ".join(opening.lower().split()))
    try:
        return date(int(found[3]), _MONTHS.index(found[1]) + 1, int(found[2])).isoformat() if found else ""
    except ValueError:
        return ""
