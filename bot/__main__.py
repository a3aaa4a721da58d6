"""The `tablejudge` command."""

import sys

from bot import memory


def main() -> None:
    memory.begin_loading()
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
    finally:
        memory.end_loading()  # Python collects as it exits


if __name__ == "__main__":
    main()
