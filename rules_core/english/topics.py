"""The rules that a kind of question suggests, for when it can't be played out."""

import re

_TOPICS = {
    r"summoning.sick": ("302.6",),
    r"legend rule": ("704.5j",),
    r"commander (tax|damage)": ("903.8", "903.10a"),
    r"\bfizzles?\b": ("608.2b",),
}


def rules_for(text: str) -> list[str]:
    return [rule for pattern, rules in _TOPICS.items() if re.search(pattern, text, re.IGNORECASE) for rule in rules]
