"""Commands for whoever runs the bot."""

import json as json_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.as_json import plain
from bot.cli.output import AsJson, console
from bot.home import home

if TYPE_CHECKING:
    from rich.progress import TaskID

app = typer.Typer()
PANEL = "Operate"


@app.command(rich_help_panel=PANEL)
def sync(
    folder: Annotated[
        Path | None, typer.Option("--from", exists=True, file_okay=False, help="Take the files from this folder.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Fetch everything, and accept a source that shrank.")] = False,
    json: AsJson = False,
) -> None:
    """Download the cards, rulings, rules and policy."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    from bot.documents.about import holdings
    from bot.settings import Settings
    from rulings.sync import sync

    source, errors = folder or Settings.load().sync_source, console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    tasks: dict[str, TaskID] = {}
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bars:

        def advance(what: str, done: int, total: int | None) -> None:
            if what not in tasks:
                tasks[what] = bars.add_task(what, total=total)
            bars.update(tasks[what], completed=done, total=total)

        report = sync(home(), source, advance, force=force)
    if json:
        print(json_module.dumps(plain(report)))
        return
    for warning in report.warnings:
        errors.print(warning, style="yellow")
    console().print(f"{'Synced' if report.changed else 'Already up to date'}: {holdings(report.summary)}")


@app.command(rich_help_panel=PANEL)
def run() -> None:
    """Start the Discord bot, with the token in DISCORD_TOKEN."""
    from bot.service.launch import launch

    launch()
