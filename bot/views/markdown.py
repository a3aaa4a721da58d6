"""Paragraphs as Discord's markdown, in pages. Whatever a paragraph holds is shown as written."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from bot.documents.model import Form, Paragraph, Span, Style

_MARK = re.compile(r"[\\*_~`|\[\]<]")
# Inside a web address, Discord would show the backslash.
_MARK_OR_ADDRESS = re.compile(rf"(https?://[\w./?=&%#:+@-]+)|{_MARK.pattern}")
_BLOCK_MARKUP = re.compile(r"\s*\d+(?=[.)](?:\s|$))|\s*(?=[-#>]|\+\s)")
_ESCAPE = re.compile(r"\\(.)")
_SYMBOL = re.compile(r"\{[^{}\s]{1,5}\}")
_MARKS = {"": "", "bold": "**", "italic": "*", "struck": "~~", "marked": "**"}
_FORM_STYLES: dict[Form, Style] = {"heading": "bold", "small": "italic"}


def escape(text: str) -> str:
    if not _MARK.search(text):  # a much quicker search, and most text has none
        return text
    return _MARK_OR_ADDRESS.sub(lambda found: found[1] or f"\\{found[0]}", text)


def unescape(markdown: str) -> str:
    """The text of unstyled paragraphs that were laid out with no emojis."""
    return _ESCAPE.sub(r"\1", markdown)


def pages(paragraphs: Sequence[Paragraph], emojis: Mapping[str, str], size: int) -> list[str]:
    """At least one page, each of at most `size` characters. Nothing is cut, and pages break between paragraphs."""
    done, page = [], ""
    for block, gap in _blocks(paragraphs, emojis, size):
        if page and len(page) + len(gap) + len(block) > size:
            done.append(page)
            page = ""
        page += gap + block if page else block
    return [*done, page]


def _blocks(paragraphs: Sequence[Paragraph], emojis: Mapping[str, str], size: int) -> Iterator[tuple[str, str]]:
    """Runs of lines that should stay on one page, each with the gap before it. A run too long for that is split."""
    runs: list[list[str]] = []
    for paragraph in paragraphs:
        if not (paragraph.joined and runs):
            runs.append([])
        for spans in _lines(paragraph):
            runs[-1] += _fitted(spans, "> " if paragraph.form == "quote" else "", emojis, size)
    for run in runs:
        lines = [whole] if len(whole := "\n".join(run)) <= size else run
        for place, line in enumerate(lines):
            yield line, "\n" if place else "\n\n"


def _lines(paragraph: Paragraph) -> list[list[Span]]:
    if paragraph.form not in _FORM_STYLES and not any("\n" in span.text for span in paragraph.spans):
        return [list(paragraph.spans)]
    lines: list[list[Span]] = [[]]
    for span in paragraph.spans:
        style = _FORM_STYLES.get(paragraph.form, span.style)
        first, *rest = (Span(text, style) for text in span.text.split("\n"))
        lines[-1].append(first)
        lines += ([part] for part in rest)
    return lines


def _fitted(spans: list[Span], prefix: str, emojis: Mapping[str, str], size: int) -> list[str]:
    """One line, halved until each part fits on a page. Lengths are only known once the emojis are in."""
    runs = groupby(spans, key=lambda span: _MARKS[span.style])
    line = "".join(_marked(escape("".join(span.text for span in run)), mark) for mark, run in runs)
    if block := _BLOCK_MARKUP.match(line):
        line = f"{block[0]}\\{line[block.end() :]}"
    line = prefix + line
    if emojis and "{" in line:
        line = _SYMBOL.sub(lambda symbol: emojis.get(symbol[0], symbol[0]), line)
    if len(line) <= size:
        return [line]
    return [part for half in _halves(spans) for part in _fitted(half, prefix, emojis, size)]


def _marked(text: str, mark: str) -> str:
    """Marks only work when they touch the words."""
    words = text.strip()
    return text.replace(words, f"{mark}{words}{mark}", 1) if mark and words else text


def _halves(spans: list[Span]) -> tuple[list[Span], list[Span]]:
    text = "".join(span.text for span in spans)
    cut = text.rfind(" ", len(text) // 4, len(text) // 2) + 1 or len(text) // 2
    before, after = [], []
    for span in spans:
        before.append(Span(span.text[:cut], span.style))
        after.append(Span(span.text[cut:], span.style))
        cut = max(0, cut - len(span.text))
    return before, after
