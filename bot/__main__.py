"""The `tablejudge` command."""

import sys


def main() -> None:
    # Each worker process imports this module again, and needs none of these.
    from bot.answers import Refused
    from bot.cli import app
    from bot.cli.output import complain
    from rulings import LibraryError, SyncError
    from rulings.house import HouseError

    try:
        app(prog_name="tablejudge")
    except (Refused, HouseError, LibraryError, SyncError, OSError) as error:
        complain(str(error))
        sys.exit(2)


if __name__ == "__main__":
    main()
