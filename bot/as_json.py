"""Answers as JSON, for batch and for --json."""

import json
from dataclasses import fields, is_dataclass
from typing import Any

from bot.answers import Answer, CardAnswer, HistoryAnswer, Reading, Refused, RuleAnswer, SearchAnswer, Source

Json = dict[str, Any]
MAX_JSON_BYTES, MAX_JSON_DEPTH = 1_000_000, 32
_TOO_DEEP = f"A request or scenario can have at most {MAX_JSON_DEPTH} levels of lists and objects."


def parse(data: bytes) -> object:
    if len(data) > MAX_JSON_BYTES:
        raise Refused(f"A request or scenario can have at most {MAX_JSON_BYTES:,} bytes.")
    if not data.strip():
        raise Refused("The file is empty.")
    try:
        value = json.loads(data)
    except ValueError as error:
        raise Refused(f"That isn't valid JSON: {error}.") from None
    except RecursionError:
        raise Refused(_TOO_DEEP) from None
    if data.count(b"[") + data.count(b"{") > MAX_JSON_DEPTH and _depth(value) > MAX_JSON_DEPTH:
        raise Refused(_TOO_DEEP)
    return value


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while holders := [each for each in level if isinstance(each, list | dict)]:
        depth, level = (
            depth + 1,
            [part for each in holders for part in (each.values() if isinstance(each, dict) else each)],
        )
    return depth


def plain(value: object) -> Any:
    """Records as objects and tuples as lists, all the way down."""
    if isinstance(value, tuple | list):
        names = getattr(value, "_fields", None)
        return dict(zip(names, map(plain, value), strict=True)) if names else [plain(item) for item in value]
    if not isinstance(value, str) and is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return value


def _source(source: Source) -> Json:
    reply: Json = {"edition": source.summary.edition, "starter": source.summary.starter}
    return reply | {"warning": source.problem} if source.problem else reply


def names(answer: CardAnswer) -> Json:
    return {"status": answer.status, "names": [match.card.name for match in answer.matches], **_source(answer.source)}


def card(answer: CardAnswer) -> Json:
    if answer.status != "found":
        return names(answer)
    match = answer.matches[0]
    return names(answer) | {
        "card": plain(match.card) | {"legalities": dict(match.card.legalities), "prices": dict(match.card.prices)},
        "face": match.face,
        "prices_date": answer.source.summary.cards_date,
        "rulings": plain(answer.rulings),
        "rules": [{"number": rule.number, "text": rule.text} for rule in answer.rules],
    }


def rule(answer: RuleAnswer) -> Json:
    return {**plain(answer.lookup), **_source(answer.source)}


def history(answer: HistoryAnswer) -> Json:
    status = "found" if answer.revisions else "none"
    return {"status": status, "revisions": plain(answer.revisions), **_source(answer.source), "edition": answer.edition}


def search(answer: SearchAnswer) -> Json:
    return {"status": "found" if answer.hits else "none", "hits": plain(answer.hits), **_source(answer.source)}


def reading(answer: Reading) -> Json:
    abilities = [{"text": text, "meaning": meaning} for text, meaning in answer.abilities]
    return {"name": answer.card.name, "abilities": abilities, "unread": answer.unread}


def board(answer: Answer, details: bool = True) -> Json:
    """`details` adds every step, and the board before and after."""
    judgement = answer.judgement
    parts = ["status", "outcomes", "reason", "verdicts", "steps", "rules", "assumptions"]
    parts += ["understood", "trace", "branches", "before", "after"] if details else []
    reply = {part: plain(getattr(judgement, part)) for part in parts}
    if not details:
        reply["branches"] = [{"choices": b.choices, "verdicts": plain(b.verdicts)} for b in judgement.branches]
    return reply | _source(answer.source)


def question(answer: Answer, details: bool = True) -> Json:
    verdicts = answer.judgement.verdicts if answer.status == "computed" else ()
    values = [verdict.value for verdict in verdicts]
    unanimous = set(values) in ({"yes"}, {"no"})
    return board(answer, details) | {
        "status": answer.status,
        "verdict": values[0] if unanimous else ", ".join(filter(None, values)) or None,
        "cards": [card.name for card in answer.cards],
        "rules": [rule.number for rule in answer.rules],
        "rulings": plain(answer.rulings),
    }
