"""The answer to a question or a scenario, and the views behind its buttons."""

from collections.abc import Sequence

from bot.answers import Answer, Refused
from bot.documents.model import Document, Link, Request, Span, bold, clipped, provenance, rule_link
from rules_core.judgement import Branch, Line, Verdict

_OPENINGS = {"yes": "Yes. ", "no": "No. "}
_LONGEST_TITLE = 200
_BRANCHES_SHOWN, _REFERENCES_SHOWN, _LONGEST_REFERENCE = 6, 3, 450


def verdict(answer: Answer) -> Document:
    judgement = answer.judgement
    document = Document("", answer.status, footer=provenance(answer.source))
    if answer.status == "computed":
        _headline(document, "⚖️", _said(judgement.verdicts) or "The scenario plays out.")
        _add_steps(document, judgement.steps)
    elif answer.status == "depends":
        _headline(document, "🔀", judgement.reason or "It depends.")
        for branch in judgement.branches[:_BRANCHES_SHOWN]:
            document.add(bold(_said(branch.verdicts)))
            document.add(_condition(branch), form="quote", joined=True)
        if len(judgement.branches) > _BRANCHES_SHOWN:
            document.add(f"And {len(judgement.branches) - _BRANCHES_SHOWN} more results.", form="small")
        branches = [(f"{_said(branch.verdicts)} {_condition(branch)}") for branch in judgement.branches]
        document.offer("See how a result comes about", _numbered(branches, "branch", answer))
    else:
        _add_references(document, answer)
    for ruling in answer.rulings[: 2 if answer.status == "references" else 1]:
        document.add_ruling(ruling, named=True)
    document.add_house(answer.house)
    if answer.status != "references" and judgement.assumptions:
        document.add("Assumed: " + "; ".join(part.rstrip(".") for part in judgement.assumptions) + ".", form="small")
    document.links = _links(answer, ())
    return document


def branch(answer: Answer, number: int) -> Document:
    chosen = _branch(answer, number)
    document = Document("", "depends", footer=provenance(answer.source), links=_links(answer, (str(number),)))
    _headline(document, "🔀", _said(chosen.verdicts))
    document.add(Span(_condition(chosen), "italic"))
    _add_steps(document, chosen.steps)
    return document


def all_steps(answer: Answer, number: int | None = None) -> Document:
    """Every step of the play, or of one branch of it."""
    judgement = answer.judgement
    document = Document("All steps", answer.status, footer=provenance(answer.source))
    document.add("Understood as" if judgement.understood else "", form="heading")
    for line in judgement.understood:
        document.add(f"• {line}", joined=True)
    if number is None and judgement.branches:
        number = 0
    if number is not None:
        document.add(Span(_condition(_branch(answer, number)), "italic"))
    _add_steps(document, judgement.trace if number is None else _branch(answer, number).trace, moments=True)
    document.add(judgement.reason if answer.status == "references" else "")
    return document


def rules_cited(answer: Answer) -> Document:
    title = "Rules and rulings that may help" if answer.status == "references" else "Rules cited"
    document = Document(title, answer.status, footer=provenance(answer.source))
    for rule in answer.rules:
        document.add_rule(rule, examples=False)
    document.add("Rulings" if answer.rulings else "", form="heading")
    for ruling in answer.rulings:
        document.add_ruling(ruling, named=True)
    document.offer("Read a rule in full", map(rule_link, answer.rules))
    return document


def board(answer: Answer) -> Document:
    from bot.pictures.board import draw_board  # Pillow is slow to load

    picture = draw_board(answer.judgement)
    return Document("The board, as understood", answer.status, footer=provenance(answer.source, ""), picture=picture)


def _add_references(document: Document, answer: Answer) -> None:
    illegal = answer.judgement.status == "illegal"
    document.title = "📚 No verdict" + (": that can't be played as described" if illegal else "")
    cited = f" ({', '.join(answer.judgement.rules[:2])})" if illegal and answer.judgement.rules else ""
    document.add(answer.judgement.reason + cited)
    document.add("These may help" if answer.rules or answer.rulings else "", form="heading")
    for rule in answer.rules[:_REFERENCES_SHOWN]:
        document.add(bold(rule.number), " ", clipped(rule.text, _LONGEST_REFERENCE))
    if answer.unclear:
        names = [match.face_name for match in answer.unclear.matches]
        document.offer("Which card did you mean?", _numbered(names, "meant", answer))


def _headline(document: Document, sign: str, text: str) -> None:
    """A verdict is never cut: one too long for a title leads the text instead."""
    document.title = f"{sign} {text if len(text) <= _LONGEST_TITLE else 'The result'}"
    document.add(bold(text if len(text) > _LONGEST_TITLE else ""))


def _said(verdicts: Sequence[Verdict]) -> str:
    """A yes or a no comes first, and then the sentence that says it in full."""
    return " ".join(_OPENINGS.get(verdict.value, "") + verdict.sentence for verdict in verdicts)


def _condition(branch: Branch) -> str:
    return " ".join(branch.choices)


def _branch(answer: Answer, number: int) -> Branch:
    if number >= len(answer.judgement.branches):
        raise Refused("The answer has changed since this message was sent. Ask the question again.")
    return answer.judgement.branches[number]


def _add_steps(document: Document, steps: Sequence[Line], moments: bool = False) -> None:
    moment = ""
    for number, step in enumerate(steps, 1):
        if moments and step.moment != moment:
            document.add(moment := step.moment, form="heading")
        cited = f" ({', '.join(step.rules if moments else step.rules[:2])})" if step.rules else ""
        document.add(bold(f"{number}."), f" {step.text}{cited}", joined=number > 1)


def _numbered(labels: Sequence[str], view: str, answer: Answer) -> list[Link]:
    return [Link(label, Request(view, answer.question, (str(number),))) for number, label in enumerate(labels)]


def _links(answer: Answer, options: tuple[str, ...]) -> list[Link]:
    judgement = answer.judgement
    offered = (
        ("All steps", "steps", judgement.trace or judgement.branches),
        ("More references" if answer.status == "references" else "Rules cited", "cited", answer.rules),
        ("Board", "board", judgement.before),
    )
    return [Link(label, Request(view, answer.question, options)) for label, view, available in offered if available]
