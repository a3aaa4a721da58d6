"""Commands that use the rules core."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot import as_json
from bot.answers import Answer
from bot.assistant import Assistant
from bot.cli.output import AsJson, console, finish, show
from bot.documents import readings, verdicts
from bot.home import home

app = typer.Typer()
PANEL = "Play out"

Steps = Annotated[bool, typer.Option("--steps", help="Also show every step.")]
Picture = Annotated[Path | None, typer.Option(dir_okay=False, help="Save the board, before and after, as a PNG.")]


def _answer(answer: Answer, reply: as_json.Json, steps: bool, picture: Path | None, json: bool) -> None:
    finish(verdicts.verdict(answer), reply, json)
    for number in [*range(len(answer.judgement.branches))] or [None] if steps and not json else []:
        print()
        show(verdicts.all_steps(answer, number))
    if picture:
        from bot.pictures.board import draw_board

        picture.write_bytes(draw_board(answer.judgement))


@app.command(rich_help_panel=PANEL)
def ask(
    question: Annotated[list[str], typer.Argument(help="What is on the table, what happens, and what you ask.")],
    steps: Steps = False,
    picture: Picture = None,
    json: AsJson = False,
) -> None:
    """Answer a rules question in English."""
    answer = Assistant.open(home()).ask(" ".join(question))
    _answer(answer, as_json.question(answer), steps, picture, json)


@app.command(rich_help_panel=PANEL)
def board(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="A scenario as JSON, or - for standard input.")],
    steps: Steps = False,
    picture: Picture = None,
    json: AsJson = False,
) -> None:
    """Play out a scenario file."""
    answer = Assistant.open(home()).board(as_json.parse(file.read(as_json.MAX_JSON_BYTES + 1)))
    _answer(answer, as_json.board(answer), steps, picture, json)


@app.command(rich_help_panel=PANEL)
def coverage(
    card: Annotated[list[str] | None, typer.Argument(help="Show how this one card is understood.")] = None,
    top: Annotated[int, typer.Option(min=0, help="How many of the phrases that block the most cards.")] = 20,
    json: AsJson = False,
) -> None:
    """How much card text the rules core can play."""
    from rich.progress import track

    assistant, errors = Assistant.open(home()), console(stderr=True)
    if card:
        reading = assistant.reading(" ".join(card))
        finish(readings.reading(reading), as_json.reading(reading), json)
        return
    bar = partial(track, description="Reading", console=errors, transient=True, disable=not errors.is_terminal)
    measured = assistant.coverage(bar)
    measured = replace(measured, blockers=measured.blockers[:top])
    finish(readings.coverage(measured, assistant.source), as_json.plain(measured), json)


@app.command(rich_help_panel=PANEL)
def batch() -> None:
    """Answer JSON requests from standard input, one a line."""
    from bot.batch import serve

    serve(Assistant.open(home()), sys.stdin.buffer, sys.stdout.buffer)
