"""Styled text that belongs to no front end. It holds no markup, so nothing in it needs escaping until it is shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.answers import Source
from rulings.house import Entry
from rulings.records import Rule, Ruling

Tone = Literal["plain", "computed", "depends", "references", "house", "problem"]
Form = Literal["text", "heading", "quote", "small"]
Style = Literal["", "bold", "italic", "struck", "marked"]
_RULING_LABELS = {"wotc": "Official ruling", "scryfall": "Scryfall's note", "note": "Note (not an official ruling)"}
HOUSE_RULINGS_SHOWN = 3


class Span(NamedTuple):
    text: str
    style: Style = ""


class Paragraph(NamedTuple):
    """`joined` puts it directly under the paragraph before, with no gap."""

    spans: tuple[Span, ...]
    form: Form = "text"
    joined: bool = False


class Request(NamedTuple):
    """Everything needed to make a document again: which view, of what."""

    view: str
    query: str = ""
    options: tuple[str, ...] = ()
    page: int = 0  # from 1 when turning to a page; 0 opens the view afresh


class Link(NamedTuple):
    label: str
    request: Request


@dataclass(slots=True)
class Document:
    """`links` are the few ways on from here. `menu` may be long, and `prompt` says what it is a choice of."""

    title: str
    tone: Tone = "plain"
    paragraphs: list[Paragraph] = field(default_factory=list)
    footer: str = ""
    url: str | None = None
    thumbnail: str | None = None
    images: tuple[str, ...] = ()
    picture: bytes | None = None  # a PNG
    links: list[Link] = field(default_factory=list)
    menu: list[Link] = field(default_factory=list)
    prompt: str = ""

    def add(self, *parts: str | Span, form: Form = "text", joined: bool = False) -> None:
        spans = tuple(span for part in parts if (span := Span(part) if isinstance(part, str) else part).text)
        if spans:
            under_heading = bool(self.paragraphs) and self.paragraphs[-1].form == "heading"
            self.paragraphs.append(Paragraph(spans, form, joined or under_heading))

    def add_rule(self, rule: Rule, examples: bool = True) -> None:
        self.add(bold(rule.number), " ", rule.text)
        for example in rule.examples if examples else ():
            self.add(Span("Example:", "italic"), " ", example, form="quote", joined=True)

    def add_ruling(self, ruling: Ruling, named: bool = False) -> None:
        self.add(ruling.text, form="quote")
        self.add(ruling_label(ruling, named), form="small", joined=True)

    def add_entry(self, entry: Entry) -> None:
        subject = ", ".join(filter(None, [*entry.cards, entry.topic]))
        if entry.kind == "nickname":
            self.add(bold(entry.text), f" means {subject}")
        else:
            self.add(entry.text, form="quote")
        title = f"House ruling #{entry.number} on {subject}" if entry.kind == "ruling" else f"Nickname #{entry.number}"
        self.add(dotted(title, entry.author, entry.date), form="small", joined=True)

    def announce_house(self, entries: tuple[Entry, ...]) -> None:
        """For a document whose house rulings may be pages away."""
        if entries:
            self.add("🏠 This server also has rulings of its own, after the official text.", form="small")

    def add_house(self, entries: tuple[Entry, ...]) -> None:
        """A server's own rulings, always under a heading that says they aren't official."""
        if entries:
            self.add("🏠 This server's own rulings (not official)", form="heading")
        for entry in entries[:HOUSE_RULINGS_SHOWN]:
            self.add_entry(entry)
        if len(entries) > HOUSE_RULINGS_SHOWN:
            self.add(f"And {len(entries) - HOUSE_RULINGS_SHOWN:,} more: see /house list.", form="small")

    def offer(self, prompt: str, links: Iterable[Link]) -> None:
        self.prompt, self.menu = prompt, list(dict.fromkeys(links))


def bold(text: str) -> Span:
    return Span(text, "bold")


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clipped(text: str, most: int) -> str:
    """Cut short if need be, after a word where one ends near the limit."""
    return text if len(text) <= most else text[: max(text.rfind(" ", 0, most), most - 16)].rstrip() + "…"


def ruling_label(ruling: Ruling, named: bool) -> str:
    return dotted(_RULING_LABELS[ruling.source] + (f" on {ruling.card}" if named else ""), ruling.date)


def rule_link(rule: Rule) -> Link:
    return Link(f"{rule.number} {rule.text}", Request("rule", rule.number))


def provenance(source: Source, synced: str | None = None) -> str:
    """A footer: by default the rules' edition, but always a warning when only the starter set is there."""
    if source.summary.starter:
        notice = f"Starter set: {source.summary.cards} cards, and rules in our own words. "
        return f"{source.problem} {notice}Run “tablejudge sync” to get everything.".strip()
    return f"Comprehensive Rules of {source.summary.edition}" if synced is None else synced


def problem(message: str) -> Document:
    document = Document("", "problem")
    document.add(message)
    return document
