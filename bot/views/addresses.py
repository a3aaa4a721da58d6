"""A control's request, written into the message itself, so that buttons need no storage and outlive a restart.

It goes in the control's `custom_id` or option value. A question is too long for those, so the id marks that the
query is the one shown in the message's footer.
"""

import re

from bot.answers import Refused
from bot.documents.model import Request

LONGEST_ID = 100
MENU = "menu"  # the id of a select, whose options hold the addresses
OUT_OF_DATE = "That button is from another version of the bot. Use the command again."
_IN_FOOTER = "\N{DOWNWARDS ARROW}"
_ADDRESS = re.compile(r"(?P<view>[a-z]+)\|(?P<page>\d{1,5})\|(?P<options>[^|]*)\|(?P<query>.*)")
_LABEL = "Asked: “"


def fits(request: Request) -> bool:
    # With room to spare for a later page's number.
    return len(address(request._replace(query=""), "")) + len(request.query) <= LONGEST_ID - 5


def address(request: Request, shown: str) -> str:
    """`shown` is the query in the footer, if any. Only a card's name can still be too long, and its start finds it."""
    query = _IN_FOOTER if shown and request.query == shown else request.query
    return f"{request.view}|{request.page}|{','.join(request.options)}|{query}"[:LONGEST_ID].rstrip()


def footer_line(shown: str) -> str:
    return f"{_LABEL}{shown}”" if shown else ""


def request_at(written: str, footer: str) -> Request:
    found = _ADDRESS.fullmatch(written)
    if found is None:
        raise Refused(OUT_OF_DATE)
    query = found["query"]
    if query == _IN_FOOTER:
        if not footer.startswith(_LABEL):
            raise Refused("This message no longer shows its question. Ask it again.")
        query = footer.partition("\n")[0].removeprefix(_LABEL).removesuffix("”")
    options = tuple(found["options"].split(",")) if found["options"] else ()
    return Request(found["view"], query, options, int(found["page"]))
