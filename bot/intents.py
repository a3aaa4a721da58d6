"""Look-ups that were put as questions, such as "what does deathtouch do?", or that went to the wrong command."""

import re

from bot.assistant import Assistant
from bot.documents.model import Request
from rulings.house import Handbook

_LONGEST = 100
_SEVERAL_SENTENCES = re.compile(r"[.?]\s+\S+\s+\S")
# The library takes "trample with deathtouch" for "trample", as it takes "ward 2" for "ward".
_MORE_THAN_A_TERM = re.compile(r" (?:for|with|from \w+ \w+)\b| [\d{]\S* ")
_HELP = re.compile(r"help|commands|what can you do|how do (?:i use you|you work)", re.IGNORECASE)
_MANNERS = re.compile(r"^(?:(?:hi|hey|hello|please|judge)\b\W*)+|(?:\W*\b(?:please|thanks))?[\s?!.]*$", re.IGNORECASE)
# Each with the view that it asks for. "any" is a card or a rule, whichever the subject is.
_FRAMES = [
    (re.compile(pattern, re.IGNORECASE), view)
    for pattern, view in (
        (r"is (.+) (?:legal|banned|restricted)(?: in \w+(?: \w+)?)?", "legality"),
        (r"(?:what(?: i|['’]?)s the )?price of (.+)", "price"),
        (r"how much is (.+?)(?: worth)?", "price"),
        (r"(?:what are the )?rulings (?:on|for) (.+)", "rulings"),
        (r"(?:what(?: i|['’]?)s the )?penalty for (?:an? )?(.+)", "policy"),
        (r"(?:what|how) (?:does|do) (?:the )?(.+) (?:do|mean|say|work)", "any"),
        (r"(?:what(?: i|['’]?)s|explain|define|show me) (?:an? |the )?(.+)", "any"),
        (r"(.+)", "any"),
    )
]


def look_up_in(question: str, assistant: Assistant, house: Handbook) -> Request | None:
    """The look-up that is all that the question asks for, if there is one."""
    if len(question) > _LONGEST or _SEVERAL_SENTENCES.search(question):
        return None
    text = _MANNERS.sub("", " ".join(question.split()))
    if _HELP.fullmatch(text):
        return Request("help")
    for frame, view in _FRAMES:
        if (found := frame.fullmatch(text)) and (request := _look_up_of(found[1].strip("[] "), view, assistant, house)):
            return request
    return None


def is_rule(query: str, assistant: Assistant) -> bool:
    """Whether it is a rule's number, or a term or a policy's name as it stands: nothing is guessed or left out."""
    lookup = assistant.rule(query).lookup
    return lookup.status == "found" and not lookup.note and not _MORE_THAN_A_TERM.search(query)


def _look_up_of(subject: str, view: str, assistant: Assistant, house: Handbook) -> Request | None:
    if view == "policy":
        return Request(view, subject) if assistant.policy(subject).lookup.status == "found" else None
    if view == "any" and is_rule(subject, assistant):
        return Request("rule", subject)
    return Request("card" if view == "any" else view, subject) if assistant.is_card(subject, house) else None
