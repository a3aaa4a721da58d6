"""Every view that a command or a button can ask for, and how its document is made."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import cast

from bot.answers import Answer, Refused
from bot.assistant import MAX_QUESTION, Assistant, card_key, tidy
from bot.documents import about, cards, house, rules, verdicts
from bot.documents.model import Document, Link, Request
from bot.intents import is_rule, look_up_in
from bot.views.addresses import OUT_OF_DATE
from bot.views.screen import PAGE_SIZE, SKIMMABLE_PAGE_SIZE, Screen, combined, screen
from rulings.house import EntryKind, Handbook
from rulings.records import Kind, Match

SEARCH_RESULTS, MOST_LOOK_UPS = 12, 8


@dataclass(frozen=True, slots=True)
class Context:
    """Everything that a view may draw on, as it stood when the request came in."""

    assistant: Assistant
    house: Handbook
    emojis: Mapping[str, str]
    reads_messages: bool
    last_sync: str


def _card(view: cards.CardView, context: Context, request: Request) -> Document:
    answer = context.assistant.card(request.query, context.house)
    if answer.status != "found" and request.view in ("card", "text") and is_rule(request.query, context.assistant):
        return _rule(context, request)
    return view(answer)


def _rule(context: Context, request: Request) -> Document:
    answer = context.assistant.rule(request.query, context.house)
    if answer.lookup.status == "none" and context.assistant.is_card(request.query, context.house):
        return cards.brief(context.assistant.card(request.query, context.house))
    return rules.rule(answer)


def _search(context: Context, request: Request) -> Document:
    """The options are the kind ("" for any), and then any cards whose rulings to search."""
    kind, *named = request.options or ("",)
    limited = cast("Kind | None", kind or None)
    return rules.search(context.assistant.search(request.query, limited, named, SEARCH_RESULTS, context.house))


def _list(kind: EntryKind, context: Context, request: Request) -> Document:
    return house.listing(kind, context.house.search(request.query, kind), bool(request.query))


def _answer(context: Context, request: Request) -> Answer:
    return context.assistant.ask(request.query, context.house)


def _verdict(context: Context, request: Request) -> Document:
    document = verdicts.verdict(answer := _answer(context, request))
    if not document.menu:
        document.offer("Look up a card", (Link(c.name, Request("card", card_key(Match(c)))) for c in answer.cards))
    document.links.append(Link("Edit question", Request("edit", request.query)))
    if context.house.settings.judge_channel:
        document.links.append(Link("Ask a judge", Request("judge", request.query)))
    return document


def _referral(context: Context, request: Request) -> Document:
    """The verdict as the judges see it. The options say who asked, and where."""
    document = verdicts.verdict(_answer(context, request))
    document.links.insert(0, Link("Reply", Request("reply", request.query, request.options)))
    return document


def _steps(context: Context, request: Request) -> Document:
    return verdicts.all_steps(_answer(context, request), *map(int, request.options))


_LOOK_UPS: dict[str, Callable[[Context, Request], Document]] = {
    **{name: partial(_card, view) for name, view in cards.VIEWS.items()},
    "rule": _rule,
    "policy": lambda c, r: rules.rule(c.assistant.policy(r.query, c.house), "policy"),
    "history": lambda c, r: rules.history(c.assistant.history(r.query)),
    "changes": lambda c, r: rules.history(c.assistant.changes(r.query)),
    "search": _search,
    "house": partial(_list, "ruling"),
    "nicknames": partial(_list, "nickname"),
    "help": lambda c, r: about.help_page(c.assistant.source, c.reads_messages),
    "about": lambda c, r: about.about(c.assistant.source, datetime.now(UTC).date(), c.last_sync, c.reads_messages),
}
_QUESTIONS: dict[str, Callable[[Context, Request], Document]] = {
    "ask": _verdict,
    "referral": _referral,
    "steps": _steps,
    "branch": lambda c, r: verdicts.branch(_answer(c, r), int(r.options[0])),
    "cited": lambda c, r: verdicts.rules_cited(_answer(c, r)),
    "board": lambda c, r: verdicts.board(_answer(c, r)),
}


def is_question(request: Request) -> bool:
    """Whether it runs the rules core, and so may take long."""
    return request.view in (*_QUESTIONS, "meant", "example")


def render(context: Context, request: Request) -> Screen:
    request = _resolved(context, request)
    question = request.view in _QUESTIONS
    return screen(
        make_document(context, request),
        request,
        context.emojis,
        show_query=question or request.view == "search",
        size=PAGE_SIZE if question or request.view in ("card", "text") else SKIMMABLE_PAGE_SIZE,
    )


def render_several(context: Context, requests: Sequence[Request]) -> Screen:
    shown = [(make_document(context, request), request) for request in requests[:MOST_LOOK_UPS]]
    if len(requests) > MOST_LOOK_UPS:
        shown[-1][0].footer = f"Only the first {MOST_LOOK_UPS} look-ups in a message are answered."
    return combined(shown, context.emojis)


def _resolved(context: Context, request: Request) -> Request:
    """The request as its buttons will repeat it."""
    if request.view == "example":
        return Request("ask", about.EXAMPLE_QUESTION)
    if request.view == "meant":
        return Request("ask", _answer(context, request).question_meaning(int(request.options[0])))
    if request.view == "ask" and (look_up := look_up_in(request.query, context.assistant, context.house)):
        request = look_up
    if is_question(request) or request.view == "search":
        return request._replace(
            query=tidy(request.query, "question" if is_question(request) else "search", MAX_QUESTION)
        )
    return request._replace(query=tidy(request.query))


def make_document(context: Context, request: Request) -> Document:
    make = _LOOK_UPS.get(request.view) or _QUESTIONS.get(request.view)
    if make is None:
        raise Refused(OUT_OF_DATE)
    document = make(context, request)
    if context.house.missing:
        document.add("This server's own rulings and settings can't be read just now.", form="small")
    return document
