"""What the rules core reads: of one card, and of them all."""

from typing import TYPE_CHECKING

from bot.answers import Reading, Source
from bot.documents.model import Document, Tone, bold, counted, provenance

if TYPE_CHECKING:
    from rules_core.coverage import Coverage


def reading(answer: Reading) -> Document:
    state = f"{counted(len(answer.unread), 'line')} unread" if answer.unread else "read whole"
    tone: Tone = "depends" if answer.unread else "computed"
    document = Document(f"{answer.card.name}: {state}", tone, footer=provenance(answer.source, ""))
    for text, meaning in answer.abilities:
        document.add(bold(text))
        document.add(meaning, form="quote", joined=True)
    document.add("Unread" if answer.unread else "", form="heading")
    for line in answer.unread:
        document.add(line, joined=True)
    return document


def coverage(measured: "Coverage", source: Source) -> Document:
    document = Document(
        "What the rules core reads", footer=provenance(source, f"Card data of {source.summary.cards_date}")
    )
    for read, total, what in (
        (measured.cards_read, measured.cards, "legal cards are read whole"),
        (measured.lines_read, measured.lines, "lines of their text are read"),
    ):
        document.add(bold(f"{read / max(total, 1):.1%}"), f": {read:,} of {total:,} {what}.", joined=True)
    document.add("Phrases that alone block the most cards" if measured.blockers else "", form="heading")
    for phrase, cards, example in measured.blockers:
        document.add(f"{cards:>5}  ", bold(phrase), f"  ({example})", joined=True)
    return document
