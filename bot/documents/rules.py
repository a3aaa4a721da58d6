"""Rules, glossary entries, policy, history and search results."""

from collections import Counter
from difflib import SequenceMatcher

from bot.answers import HistoryAnswer, RuleAnswer, SearchAnswer
from bot.documents.model import (
    Document,
    Link,
    Request,
    Span,
    bold,
    clipped,
    counted,
    dotted,
    provenance,
    ruling_label,
)
from rulings.records import Hit, Revision, Rule
from rulings.text import plain

_DOCUMENTS = {"MTR": "Tournament Rules", "IPG": "Infraction Procedure Guide", "JAR": "Judging at Regular"}
_EXCERPT, _LEAD_IN = 420, 120


def rule(answer: RuleAnswer, view: str = "rule") -> Document:
    lookup = answer.lookup
    document = Document("", footer=provenance(answer.source))
    document.add(Span(lookup.note, "italic"))
    document.announce_house(answer.house if lookup.status == "found" else ())
    onward = [*lookup.suggestions]
    if lookup.status != "found":
        document.title, document.tone = (
            ("Which one?", "depends") if lookup.status == "ambiguous" else ("Not found", "problem")
        )
        document.add("" if lookup.note else f"Nothing goes by “{clipped(answer.query, 80)}”. Try a search.")
        document.add(f"Try: {', '.join(onward)}" if onward else "")
        document.links = [Link("Search for it", Request("search", answer.query))] if answer.query else []
    if lookup.term:
        document.title = document.title or lookup.term.name
        document.add(lookup.term.text)
    for found in lookup.rules:
        document.title = document.title or dotted(found.number, found.heading)
        onward += _add_whole(document, found)
    for section in lookup.policy:
        title = dotted(f"{section.document} {section.number}".strip(), section.title)
        document.add(title if document.title else "", form="heading")
        document.title = document.title or title
        document.add(*((bold("Penalty:"), f" {section.penalty}") if section.penalty else ()))
        for paragraph in section.text.splitlines():
            document.add(paragraph)
    if lookup.policy:
        editions = (f"{_DOCUMENTS[section.document]} of {section.effective}" for section in lookup.policy)
        document.footer = dotted(document.footer if lookup.rules else "", *dict.fromkeys(editions))
    document.add_house(answer.house)
    document.offer("See also", (Link(query, Request(view, query)) for query in onward))
    if lookup.rules:
        document.links = _around(lookup.rules[0], len(answer.source.summary.editions) > 1)
    return document


def _add_whole(document: Document, top: Rule) -> list[str]:
    """Add a rule with all beneath it, and return the numbers that it leads to. A chapter lists its sections."""
    if len(top.number) == 1:
        for place, section in enumerate(top.subrules):
            document.add(bold(section.number), f" {section.text}", joined=place > 0)
        return [section.number for section in top.subrules]
    for part in top.flattened():
        if part is not top or part.text != top.heading or not top.subrules:
            document.add_rule(part)
    return top.references


def _around(shown: Rule, has_history: bool) -> list[Link]:
    number = shown.number
    parent = number.rstrip("abcdefghijklmnopqrstuvwxyz") if number[-1].isalpha() else number.rpartition(".")[0]
    links = [Link(f"All of {parent}", Request("rule", parent))] if parent else []
    return links + ([Link("History", Request("history", number))] if has_history else [])


def history(answer: HistoryAnswer) -> Document:
    editions = answer.source.summary.editions
    saved = f"{counted(len(editions), 'edition')} saved, from {min(editions)} to {max(editions)}" if editions else ""
    document = Document(f"History of {clipped(answer.query, 80)}", footer=provenance(answer.source, saved))
    if not answer.query:
        document.title = f"What changed on {answer.edition}" if answer.edition else "What changed"
        totals = Counter(revision.change for revision in answer.revisions)
        summary = ", ".join(f"{total:,} {change}" for change, total in totals.most_common())
        document.add(f"Rules: {summary}." if summary else "No earlier edition is saved to compare this one with.")
    elif not answer.revisions:
        document.tone = "problem"
        document.add("No saved edition has such a rule.")
    moves = [revision for revision in answer.revisions if revision.change == "renumbered" and not answer.query]
    for revision in answer.revisions:
        if answer.query or revision.change != "renumbered":
            _add_revision(document, revision, dated=bool(answer.query))
    document.add("Renumbered only" if moves else "", form="heading")
    document.add(", ".join(f"{move.previous_number} → {move.number}" for move in moves))
    return document


def _add_revision(document: Document, revision: Revision, dated: bool) -> None:
    moved = revision.previous_number not in ("", revision.number)
    number = f"{revision.previous_number} → {revision.number}" if moved else revision.number
    change = "in the earliest edition saved" if revision.change == "earliest" else revision.change
    document.add(dotted(revision.edition if dated else "", f"{number} {change}"), form="heading")
    if revision.change == "reworded":
        document.add(*_difference(revision.previous_text, revision.text))
    elif revision.change != "renumbered":
        document.add(Span(revision.text, "struck" if revision.change == "removed" else ""))


def _difference(old: str, new: str) -> list[Span]:
    """The new wording, with the words that went struck out and those that came marked."""
    before, after = old.split(), new.split()
    matcher = SequenceMatcher(None, [*map(plain, before)], [*map(plain, after)], autojunk=False)
    spans = []
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        if change != "equal":
            spans.append(Span(" ".join(before[start:end]), "struck"))
        spans.append(Span(" ".join(after[new_start:new_end]), "" if change == "equal" else "marked"))
    return [part for span in spans if span.text for part in (Span(" "), span)][1:]


def search(answer: SearchAnswer) -> Document:
    names = " and ".join(card.name for card in answer.cards)
    document = Document(f"Rulings on {names}" if names else "Search results", footer=provenance(answer.source))
    if not answer.hits:
        document.tone = "problem"
        document.add("Nothing official matches. Try fewer words, or take off any quotes.")
    links = []
    for hit in answer.hits:
        label = {"rule": f"Rule {hit.title}", "glossary": f"Glossary: {hit.title}"}.get(hit.kind, hit.title)
        if hit.ruling:
            others = f"also on {counted(hit.other_cards, 'other card')}" if hit.other_cards else ""
            label = dotted(ruling_label(hit.ruling, named=True), others)
        document.add(label, form="heading")
        document.add(*_excerpt(hit, whole=hit.kind == "ruling"))
        view = {"card": "card", "ruling": "rulings", "policy": "policy"}.get(hit.kind, "rule")
        links.append(Link(f"Rulings on {hit.title}" if hit.ruling else label, Request(view, hit.title)))
    document.add_house(answer.house)
    document.offer("Open a result", links)
    return document


def _excerpt(hit: Hit, whole: bool) -> list[Span]:
    """The hit's text with its matches marked. A long one is cut down to where they are thickest."""
    text, start, end = hit.text, 0, len(hit.text)
    if not whole and end > _EXCERPT:
        starts = [at for at, _ in hit.highlights[:200]]
        best = max(starts, key=lambda at: sum(at <= other < at + _EXCERPT - _LEAD_IN for other in starts), default=0)
        start = text.rfind(" ", 0, max(0, best - _LEAD_IN)) + 1
        end = space if (space := text.find(" ", start + _EXCERPT)) > 0 else end
    spans, at = [Span("… " if start else "")], start
    for left, right in hit.highlights:
        if at <= left and right <= end:
            spans += [Span(text[at:left]), Span(text[left:right], "marked")]
            at = right
    return [*spans, Span(text[at:end] + (" …" if end < len(text) else ""))]
