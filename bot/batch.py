"""JSON Lines for other programs: one reply for each request, flushed and in order."""

import json
import logging
import math
from collections.abc import Callable, Iterator
from typing import Annotated, Any, BinaryIO

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from bot import as_json, core, memory
from bot.answers import Refused
from bot.as_json import MAX_JSON_BYTES, Json
from bot.assistant import Assistant
from rulings import LibraryError
from rulings.records import Kind

log = logging.getLogger(__name__)


def _in_lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


class BatchRequest(BaseModel):
    """Exactly one of the fields named in `_REPLIES`, with any options."""

    model_config = ConfigDict(extra="forbid")

    card: str = ""
    rulings: str = ""
    rule: str = ""
    policy: str = ""
    history: str = ""
    changes: str = ""
    search: str = ""
    ask: str = ""
    board: Any = None
    read: Any = None

    id: Any = None
    details: bool = False
    kind: Annotated[Kind | None, BeforeValidator(_in_lower_case)] = None
    cards: list[str] = []
    limit: int = 5


def _card(assistant: Assistant, request: BatchRequest) -> Json:
    if request.details:
        return as_json.card(assistant.card(request.card))
    return as_json.names(assistant.find_card(request.card))


def _read(assistant: Assistant, request: BatchRequest) -> Json:
    from rulings.sources.scryfall import read_card

    try:
        card = read_card(request.read)
    except ValueError as error:
        raise Refused(f"That isn't a Scryfall card object: {error}") from None
    return {"unread": core.unread_lines(card)}


_REPLIES: dict[str, Callable[[Assistant, BatchRequest], Json]] = {
    "card": _card,
    "rulings": lambda assistant, r: as_json.card(assistant.card(r.rulings)),
    "rule": lambda assistant, r: as_json.rule(assistant.rule(r.rule)),
    "policy": lambda assistant, r: as_json.rule(assistant.policy(r.policy)),
    "history": lambda assistant, r: as_json.history(assistant.history(r.history)),
    "changes": lambda assistant, r: as_json.history(assistant.changes(r.changes)),
    "search": lambda assistant, r: as_json.search(assistant.search(r.search, r.kind, r.cards, r.limit)),
    "ask": lambda assistant, r: as_json.question(assistant.ask(r.ask), r.details),
    "board": lambda assistant, r: as_json.board(assistant.board(r.board), r.details),
    "read": _read,
}


def reply_to(assistant: Assistant, line: bytes) -> Json:
    """Never raises: whatever goes wrong is that line's reply."""
    echo: Json = {}
    try:
        value = as_json.parse(line)
        asked = [name for name in value if name in _REPLIES] if isinstance(value, dict) else []
        if isinstance(value, dict) and _is_id(value.get("id")):
            echo["id"] = value["id"]
        if len(asked) != 1:
            raise Refused(f"A request is an object with exactly one of: {', '.join(_REPLIES)}.")
        return _REPLIES[asked[0]](assistant, _validated(value)) | echo
    except (Refused, LibraryError) as error:
        message = str(error)
    except Exception as error:
        log.exception("A request failed")
        message = f"Something went wrong inside tablejudge ({type(error).__name__})."
    return {"status": "error", "message": message} | echo


def _is_id(value: object) -> bool:
    return isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))


def _validated(value: object) -> BatchRequest:
    try:
        return BatchRequest.model_validate(value)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = "There is no such field" if fault["type"] == "extra_forbidden" else fault["msg"]
        raise Refused(f"{'.'.join(map(str, fault['loc']))}: {cause}.") from None


def _lines(requests: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only enough is kept to refuse it."""
    while line := requests.readline(MAX_JSON_BYTES + 1):
        rest = line
        while len(rest) > MAX_JSON_BYTES and not rest.endswith(b"\n"):
            rest = requests.readline(MAX_JSON_BYTES + 1)
        if line.strip():
            yield line


def serve(assistant: Assistant, requests: BinaryIO, replies: BinaryIO) -> None:
    assistant.library.warm()
    core.warm()
    memory.end_loading(memory.THRESHOLD_FOR_PLAY)
    for line in _lines(requests):
        assistant = assistant.refreshed()
        replies.write(json.dumps(reply_to(assistant, line)).encode() + b"\n")
        replies.flush()
