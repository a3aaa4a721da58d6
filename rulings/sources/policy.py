"""The Tournament Rules, the Infraction Procedure Guide and Judging at Regular, from Wizards' PDFs."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pypdf import PdfReader

from rulings.errors import SyncError
from rulings.records import PolicySection
from rulings.sources.dates import effective_date

_FEWEST_SECTIONS = 3
_NUMBERED = re.compile(r"(\d\d?)\.(?:(\d\d?)\.?)? ([A-Z].{2,100})")
_APPENDIX = re.compile(r"appendix ([a-z]) ?[—–-] ?(.+)", re.IGNORECASE)
_PENALTY = re.compile(r"(.+) (No Penalty|None|Warning|Game Loss|Match Loss|Disqualification)")
_CONTENTS_LINE = re.compile(r".*\.{5,} ?\d+|contents", re.IGNORECASE)
_LIST_ITEM = re.compile(r"•|[A-Z]\. |\d\d?\. |(?:Up|Down)grade:")
_SUBHEADINGS = ("Definition", "Examples", "Philosophy", "Additional Remedy")

# pypdf logs every quirk of a file that it goes on to read correctly.
logging.getLogger("pypdf").setLevel(logging.ERROR)


@dataclass
class _Draft:
    number: str
    title: str
    lines: list[str] = field(default_factory=list)


def read_policy(document: str, path: Path) -> list[PolicySection]:
    try:
        pages = [page.extract_text() for page in PdfReader(path).pages]
    except Exception as error:  # pypdf raises all manner of errors on a damaged file
        raise SyncError(f"{path.name} is not a readable PDF ({error}).") from error
    sections = parse_policy(document, pages)
    if len(sections) < _FEWEST_SECTIONS:
        raise SyncError(f"{path.name} doesn't have the sections of the {document}.")
    return sections


def parse_policy(document: str, pages: Sequence[str]) -> list[PolicySection]:
    lines = list(_body(pages))
    effective = effective_date(" ".join(lines[:10]))
    start = next((at + 1 for at, line in enumerate(lines[:10]) if effective_date(line)), 0)
    drafts = _titled(lines[start:]) if document == "JAR" else _numbered(lines[start:])
    sections = []
    for draft in drafts:
        penalised = _PENALTY.fullmatch(draft.title) if document == "IPG" else None
        title, penalty = penalised.groups() if penalised else (draft.title, "")
        title = title.capitalize() if title.isupper() else title
        title, bracket, aside = title.partition(" (") if document == "JAR" else (title, "", "")
        text = f"{bracket}{aside}\n{_paragraphs(draft.lines)}".strip()
        if draft.number.isdigit() and not text:
            text = "\n".join(
                f"{part.number} {part.title}" for part in drafts if part.number.startswith(f"{draft.number}.")
            )
        if text:
            sections.append(PolicySection(document, draft.number, title, text, penalty, effective))
    return sections


def _body(pages: Sequence[str]) -> Iterator[str]:
    """The lines, without page numbers, the table of contents or the closing legal notice."""
    for page in pages:
        text = re.sub(r"\A\s*\d+[ \t]*\n|\n[ \t]*\d+\s*\Z", "", page.partition("All trademarks are property")[0])
        for line in text.strip().splitlines():
            if not _CONTENTS_LINE.fullmatch(line := " ".join(line.split())):
                yield line


def _numbered(lines: list[str]) -> list[_Draft]:
    """Headings count up one at a time, which tells them from the items of a numbered list."""
    drafts = [_Draft("", "Introduction")]
    chapter = section = 0
    for at, line in enumerate(lines):
        found, appendix = _NUMBERED.fullmatch(line), _APPENDIX.fullmatch(line)
        if appendix and chapter:
            drafts.append(_Draft(f"Appendix {appendix[1].upper()}", appendix[2]))
            chapter = -1
        elif found and found[2] and int(found[1]) == chapter and int(found[2]) > section and not line.endswith("."):
            section = int(found[2])
            drafts.append(_Draft(f"{chapter}.{section}", found[3]))
        elif (
            found
            and not found[2]
            and chapter >= 0
            and int(found[1]) == chapter + 1
            and _opens_chapter(lines, at, chapter + 1)
        ):
            chapter, section = chapter + 1, 0
            drafts.append(_Draft(str(chapter), found[3]))
        elif line.lower() != "introduction":
            drafts[-1].lines.append(line)
    return drafts


def _opens_chapter(lines: list[str], at: int, chapter: int) -> bool:
    return lines[at].isupper() or next(filter(None, lines[at + 1 : at + 4]), "").startswith(f"{chapter}.1")


def _titled(lines: list[str]) -> list[_Draft]:
    """Judging at Regular has no numbers: a heading is a few capitalised words, or an error that "A player" makes."""
    drafts = [_Draft("", "Introduction")]
    for line in filter(None, lines):
        draft = drafts[-1]
        common_issue = draft.title == "Common Issues" or draft.title.startswith("A player ")
        if draft.title.count("(") > draft.title.count(")"):
            draft.title += f" {line}"
        elif re.fullmatch(r"[A-Z][a-z]+(?: [A-Z][a-z]+){0,3}", line) or (
            common_issue and line.startswith("A player ") and "." not in line
        ):
            drafts.append(_Draft("", line))
        else:
            draft.lines.append(line)
    return drafts


def _paragraphs(lines: list[str]) -> str:
    """Rejoin the lines that the page's width broke."""
    width = max(map(len, lines), default=0)
    text, previous = "", ""
    for line in lines:
        if line:
            ended = len(previous) < (0.85 if previous.endswith((".", ":")) else 0.6) * max(width, 90)
            fresh = _LIST_ITEM.match(line) or line in _SUBHEADINGS or (ended and not line[0].islower())
            text += ("\n" if fresh else "" if re.search(r"\w-$", previous) else " ") + line
        previous = line
    return text.strip()
