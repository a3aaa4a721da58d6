"""Every limit on size and nesting, with an input of any size for each way in. The tests and a benchmark try them."""

import gzip
import json
import os
from collections.abc import Callable
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from rulings import Library
from tests.support.club import BOLT, CARDS
from tests.support.discord_server import command
from tests.support.sources import RULES, bulk, card, rules_text, write_folder

SERVER = "7"


class File(NamedTuple):
    """An argument or option that is a file. With `as_folder`, it replaces its namesake in a folder to sync from."""

    name: str
    data: bytes
    as_folder: bool = False


class Input(NamedTuple):
    batch: bytes | None = None
    terminal: tuple[str | File, ...] | None = None
    discord: tuple[str, dict[str, str | File]] | None = None


class Limit(NamedTuple):
    """`most` is allowed, and the reply to more has `refusal` in it. `make` gives the input of a size."""

    name: str
    most: int
    refusal: str
    make: Callable[[int], Input]
    far_over: int


def as_arguments(terminal, folder):
    """The command line, with its files written."""
    for argument in terminal:
        if isinstance(argument, File):
            if argument.as_folder:
                write_folder(folder)
            (folder / argument.name).write_bytes(argument.data)
            argument = folder if argument.as_folder else folder / argument.name
        yield str(argument)


def as_interaction(discord, web):
    """The interaction's data, with any attachment served by `web`."""
    name, options = discord
    data = command(name, **{option: "1" if isinstance(value, File) else value for option, value in options.items()})
    if file := options.get("file"):
        web.files["/upload"], url = file.data, f"{web.url}/upload"
        attachment = {"id": "1", "filename": file.name, "size": len(file.data), "url": url, "proxy_url": url}
        data["options"][0]["options"][0]["type"], data["resolved"] = 11, {"attachments": {"1": attachment}}
    return data


def _line(request):
    return json.dumps(request).encode()


def _filled(words, size):
    return (words * (size // len(words) + 1))[: size - 1] + "x"


def _everywhere(name, option, text):
    return Input(_line({name: text}), (name, text), (name, {option: text}))


def _text(name, option, most):
    def make(size):
        return _everywhere(name, option, _filled("grizly baers ", size))

    return Limit(f"characters of {name}", most, f"at most {most:,} characters", make, 100_000)


def _question(text):
    return _everywhere("ask", "question", text)


def _different_cards(size):
    starter_set = Library(Path(os.devnull))
    names = sorted({name for letter in ascii_lowercase for name in starter_set.complete_card(letter)})
    return _question(f"I control {', '.join(names[:size])}. What happens?")


def _sentence(size):
    return _question("a " * size)


def _searched_cards(size):
    return Input(_line({"search": "", "cards": ["Mountain"] * size}), ("search", "", *["--card", "Mountain"] * size))


def _hits(size):
    return Input(_line({"search": "the", "limit": size}), ("search", "the", "--limit", str(size)))


def _scenario(padding=0, **parts):
    whole = _line({"players": {"A": {}, "B": {}}, "stop": {"turn": 1, "step": "upkeep"}} | parts)
    return Input((b'{"board": %s}' % whole).ljust(padding), ("board", File("board.json", whole.ljust(padding))))


def _nested(depth):
    return Input(b"[" * depth + b"]" * depth, ("board", File("board.json", b"[" * depth + b"]" * depth)))


def _side(**fields):
    return _scenario(players={"A": fields, "B": {}})


def _many_cards(size):
    piles = [{"card": "Mountain", "count": min(size - laid, 500)} for laid in range(0, size, 500)]
    return _side(battlefield=piles)


def _import(data, name="rulings.csv"):
    file = File(name, data)
    return Input(None, ("house", "import", SERVER, file), ("house import", {"file": file}))


def _ruling(**fields):
    """Typed in Discord, and imported in the terminal."""
    return _import(_line([fields]))._replace(discord=("house add", fields))


def _nickname(size):
    file = _line([{"kind": "nickname", "text": "z" * size, "cards": "Mountain"}])
    return _import(file)._replace(discord=("nickname add", {"nickname": "z" * size, "card": "Mountain"}))


def _rows(size):
    return _import(b"topic,text\n" + b"proxies,Allowed.\n" * size)


def _sync(name, data):
    return Input(terminal=("sync", "--from", File(name, data, as_folder=True)))


def _bulk_line(size):
    return _sync("oracle-cards.jsonl.gz", bulk(CARDS) + gzip.compress(_line(card("Long")).ljust(size), 1))


_PASS = {"turn": 1, "step": "upkeep", "player": "A", "do": "pass"}
_LIFE = {"get": "life", "player": "A"}
LIMITS = (
    *(_text(name, "name", 300) for name in ("card", "rulings")),
    *(_text(name, "query", 300) for name in ("rule", "policy", "history")),
    _text("changes", "edition", 300),
    _text("search", "words", 1800),
    _text("ask", "question", 1800),
    Limit("characters played out", 1200, "too long to play", lambda n: _question(_filled("I draw. ", n)), 1800),
    Limit("different cards", 16, "too many cards", _different_cards, 60),
    Limit("words in a sentence", 220, "too long a sentence", _sentence, 600),
    Limit("cards and tokens", 120, "more than 120", lambda n: _question(f"I control {n - 2} Mountains. {BOLT}"), 999),
    Limit("cards searched", 2, "at most 2 cards", _searched_cards, 5000),
    Limit("hits", 100, "1 to 100 hits", _hits, 10**12),
    Limit("bytes of JSON", 1_000_000, "at most 1,000,000 bytes", _scenario, 200_000_000),
    Limit("levels of JSON", 32, "at most 32 levels", _nested, 400_000),
    Limit("players", 6, "at most 6", lambda n: _scenario(players={f"P{at}": {} for at in range(n)}), 50_000),
    Limit("cards in a scenario", 1500, "at most 1500", _many_cards, 10_000_000),
    Limit("script entries", 500, "at most 500", lambda n: _scenario(script=[_PASS] * n), 15_000),
    Limit("asks", 200, "at most 200", lambda n: _scenario(ask=[_LIFE] * n), 25_000),
    Limit("turns", 100, "equal to 100", lambda n: _scenario(stop={"turn": n, "step": "end"}), 10**12),
    Limit("decisions", 500, "at most 500", lambda n: _side(decisions={"numbers": [1] * n}), 300_000),
    Limit("targets", 200, "at most 200", lambda n: _scenario(script=[_PASS | {"targets": ["A"] * n}]), 190_000),
    Limit("characters of a name", 200, "at most 200", lambda n: _side(hand=[{"card": "z" * n}]), 900_000),
    Limit("life", 1_000_000, "equal to 1000000", lambda n: _side(life=n), 10**300),
    Limit("characters of a ruling", 1500, "at most 1500", lambda n: _ruling(text="y" * n, topic="a"), 1_000_000),
    Limit("cards of a ruling", 10, "at most 10", lambda n: _ruling(text="y", cards="Mountain|" * n), 100_000),
    Limit("characters of a topic", 80, "at most 80", lambda n: _ruling(text="y", topic="a" * n), 1_000_000),
    Limit("characters of a nickname", 40, "at most 40", _nickname, 1_000_000),
    Limit("rows of an import", 20_000, "at most 20,000", _rows, 450_000),
    Limit("bytes of an import", 8_000_000, "over 8 MB", lambda n: _import(b"[]".ljust(n), "a.json"), 200_000_000),
    Limit("bytes in a line of cards", 999_999, "is over 1,000,000 bytes", _bulk_line, 500_000_000),
    Limit(
        "bytes of the rules",
        20_000_000,
        "over 20 MB",
        lambda n: _sync("MagicCompRules 20250301.txt", rules_text(RULES).encode().ljust(n)),
        200_000_000,
    ),
)
