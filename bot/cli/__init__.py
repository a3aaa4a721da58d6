"""The terminal. Anything slow to load is imported by the command that needs it."""

from typing import Annotated

import typer

from bot import __version__
from bot.cli import house, lookups, operating, questions

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
for commands in (questions, lookups, operating):
    app.add_typer(commands.app)
app.add_typer(house.app, name="house", rich_help_panel=operating.PANEL)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"tablejudge {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A Magic: The Gathering rules assistant that plays the situation out and cites each step."""
