"""A server's house rulings and nicknames, for the operator: backing up, restoring and erasing."""

import sys
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.assistant import Assistant
from bot.documents.house import imported
from bot.home import home

if TYPE_CHECKING:
    from rulings.house.store import HouseStore

app = typer.Typer(no_args_is_help=True, help="Export, import or erase a server's own data.")
Server = Annotated[int, typer.Argument(min=1, max=2**63 - 1, metavar="SERVER", help="The Discord server's id.")]


def _store() -> "closing[HouseStore]":
    from bot.settings import Settings
    from rulings.house.store import HouseStore

    return closing(HouseStore(Settings.load().database))


@app.command()
def export(server: Server, form: Annotated[Literal["csv", "json"], typer.Option("--format")] = "csv") -> None:
    """Write its rulings and nicknames to standard output."""
    from rulings.house.exchange import WRITERS

    with _store() as store:
        sys.stdout.buffer.write(WRITERS[form](store.entries(server)))


@app.command("import")
def import_file(server: Server, file: typer.FileBinaryRead) -> None:
    """Add the rulings and nicknames in a CSV or JSON file: all of them, or none."""
    from rulings.house.exchange import MAX_FILE_BYTES, read_entries

    entries = read_entries(file.read(MAX_FILE_BYTES + 1), Assistant.open(home()).library)
    with _store() as store:
        print(imported(len(entries), len(store.add(server, entries))))


@app.command()
def erase(
    server: Server, yes: Annotated[bool, typer.Option("--yes", help="Don't ask for confirmation.")] = False
) -> None:
    """Delete its rulings, nicknames, their history and its settings."""
    if not yes:
        typer.confirm(f"Erase all of server {server}'s data? This can't be undone.", abort=True)
    with _store() as store:
        store.erase(server)
    print("Erased.")
