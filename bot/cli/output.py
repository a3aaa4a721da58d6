"""Documents and JSON, printed."""

import json
import re
import sys
from typing import Annotated

import typer
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from bot.as_json import Json
from bot.documents.model import Document, Span

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead.")]

_WIDEST = 110
_TONES = {"computed": "green", "depends": "yellow", "references": "blue", "problem": "red"}
_FORMS = {"heading": "bold", "small": "dim"}
_STYLES = {"struck": "red strike", "marked": "bold underline"}
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def console(stderr: bool = False) -> Console:
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    made.soft_wrap = not made.is_terminal  # a pipe gets whole lines
    made.width = min(made.width, _WIDEST)
    return made


def show(document: Document) -> None:
    out = console()
    out.print(_text(document.title), style=f"bold {_TONES.get(document.tone, 'cyan')}")
    for place, paragraph in enumerate(document.paragraphs):
        if place and not paragraph.joined:
            out.print()
        text = Text(style=_FORMS.get(paragraph.form, ""))
        for span in paragraph.spans:
            text.append(_text(_wording(span, out.is_terminal)), _STYLES.get(span.style, span.style))
        if paragraph.form == "quote" and out.is_terminal:
            out.print(Padding.indent(text, 2), soft_wrap=False)
        else:
            out.print(text, soft_wrap=out.soft_wrap or " " not in text.plain)  # a web address must stay whole
    if document.footer:
        out.print("\n" + _text(document.footer), style="dim")


def finish(document: Document, reply: Json, as_json: bool) -> None:
    """Print one or the other. The exit status is 1 if a look-up found nothing, or no one thing."""
    if as_json:
        print(json.dumps(reply, indent=2))
    else:
        show(document)
    if reply.get("status") in ("none", "ambiguous"):
        sys.exit(1)


def complain(message: str) -> None:
    console(stderr=True).print(_text(message), style="red", soft_wrap=True)


def _wording(span: Span, styled: bool) -> str:
    """Without styles, struck-out words would read as part of the rule."""
    return f"[-{span.text}-]" if span.style == "struck" and not styled else span.text


def _text(text: str) -> str:
    """With nothing that the terminal would act on or can't show."""
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROL.sub(" ", text).encode(encoding, "replace").decode(encoding)
