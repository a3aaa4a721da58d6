"""The way in to the rules core. Loading it takes most of a second, so each function imports what it needs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from bot.answers import Refused
from rules_core.errors import Invalid
from rules_core.judgement import Judgement, Line
from rulings.records import Card, Face, Match, Mention

if TYPE_CHECKING:
    from rules_core.coverage import Coverage
    from rules_core.model.cards import PrintedCard

Judge = Callable[[str, Sequence[Mention]], Judgement]


@lru_cache(maxsize=512)
def printed(card: Card) -> "PrintedCard":
    from rules_core.model.cards import PrintedCard, PrintedFace

    facts = [field.name for field in fields(PrintedFace)]
    faces = tuple(PrintedFace(**{fact: getattr(face, fact) for fact in facts}) for face in card.faces)
    return PrintedCard(card.name, faces, card.layout, card.color_identity)


def judge_question(question: str, mentions: Sequence[Mention]) -> Judgement:
    """Each mention must have exactly one match."""
    from rules_core import english

    named = [english.Mention(m.start, m.end, printed(m.matches[0].card), m.matches[0].face) for m in mentions]
    return english.judge(question, named)


def judge_scenario(scenario: object, find: Callable[[str], Match | None]) -> Judgement:
    from rules_core.scenario import judge_board

    try:
        return judge_board(scenario, lambda name: printed(match.card) if (match := find(name)) else None)
    except Invalid as error:
        raise Refused(f"The scenario is malformed: {error}.") from None


def unread_lines(card: Card) -> list[str]:
    from rules_core.oracle.compiler import compile_card

    return list(compile_card(printed(card)).unread)


def reading(card: Card) -> tuple[tuple[tuple[str, str], ...], tuple[str, ...]]:
    """The text and meaning of each ability, and the lines that weren't read."""
    from rules_core.coverage import understand

    return tuple((each.text, each.meaning) for each in understand(printed(card))), tuple(unread_lines(card))


def coverage(cards: Iterable[Card]) -> "Coverage":
    from rules_core.coverage import measure

    return measure(map(printed, cards))


def warm() -> None:
    """Load the core and build its grammars, so that the first question doesn't wait for that."""
    for type_line in ("Creature — Bear", "Instant"):
        unread_lines(
            Card("", "Example", (Face("Example", type_line, "{1}", "Draw a card.", power="1", toughness="1"),))
        )
    judge_question("I attack with a 2/2 creature. Does it die?", ())


def renumbered(judgement: Judgement, current: Callable[[str], str]) -> Judgement:
    """The judgement with every citation put through `current`."""

    def lines(steps: tuple[Line, ...]) -> tuple[Line, ...]:
        return tuple(step._replace(rules=tuple(map(current, step.rules))) for step in steps)

    return replace(
        judgement,
        rules=tuple(map(current, judgement.rules)),
        steps=lines(judgement.steps),
        trace=lines(judgement.trace),
        branches=tuple(b._replace(steps=lines(b.steps), trace=lines(b.trace)) for b in judgement.branches),
    )
