"""Time every command through Discord (on loopback), batch and the terminal, on small and large inputs.

Run as `python -m benchmarks.commands`, with a synced library. Each figure is a median, in milliseconds, from sending
a request to having its whole reply. The terminal's runs from the start of its process to the end.
"""

import asyncio
import json
import os
import subprocess
import sys
import time
from typing import NamedTuple

from benchmarks.harness import EXPENSIVE_NAMES, EXPENSIVE_QUESTION, percentile, scratch_home, settled_bot
from bot.assistant import Assistant
from bot.documents.about import EXAMPLE_QUESTION
from tests.support.discord_server import ROOT, command

REPEATS, TERMINAL_REPEATS = 9, 3


class Case(NamedTuple):
    label: str
    discord: dict | None = None
    batch: dict | None = None
    terminal: tuple[str, ...] | None = None
    click: str = ""  # time this button of the reply instead


def everywhere(name, label, option, value):
    batch = {"card": value, "details": True} if name in ("card", "legality", "price") else {name: value}
    return Case(f"{name}: {label}", command(name, **{option: value}), batch, (name, value))


def board(permanents, home):
    """Each side's creatures all die to one spell, under an anthem."""
    names = ["Glorious Anthem", *["Grizzly Bears", "Serra Angel", "Llanowar Elves"] * permanents]
    side = [{"card": name} for name in names[: permanents // 2]]
    mine = {"battlefield": [*side, {"card": "Plains", "count": 4}], "hand": [{"card": "Wrath of God"}]}
    scenario = {
        "players": {"A": mine, "B": {"battlefield": side}},
        "script": [{"turn": 1, "step": "main1", "player": "A", "do": "cast", "card": "Wrath of God"}],
        "stop": {"turn": 1, "step": "end"},
        "ask": [{"get": "count", "zone": "graveyard", "player": "B"}],
    }
    file = home / f"board-{permanents}.json"
    file.write_text(json.dumps(scenario))
    return Case(f"board: {permanents} permanents and 4 lands", None, {"board": scenario}, ("board", str(file)))


def cases(home, cards):
    library = Assistant.open(home).library
    most_rulings = max(cards, key=lambda card: len(library.rulings(card)))
    passage = " ".join(ruling.text for ruling in library.rulings(most_rulings))
    long_name = library.complete_card("our market research")[0]
    return [
        Case("autocomplete: one letter", command("card", "name", name="s")),
        Case("autocomplete: 100 characters", command("card", "name", name=long_name[:100])),
        everywhere("card", "one letter", "name", "x"),
        everywhere("card", "misspelt", "name", "gleeful sabatoge"),
        everywhere("card", f"{len(long_name)} characters", "name", long_name),
        everywhere("rulings", "the card with most", "name", most_rulings.name),
        everywhere("legality", "one card", "name", "brainstorm"),
        everywhere("price", "one card", "name", "brainstorm"),
        everywhere("rule", "a subrule", "query", "702.19b"),
        everywhere("rule", "misspelt term", "query", "deaftouch"),
        everywhere("rule", "the longest, 702", "query", "702"),
        everywhere("policy", "by name", "query", "missed trigger"),
        everywhere("history", "one rule", "query", "605.1a"),
        everywhere("changes", "the current edition", "edition", library.summary.edition),
        everywhere("search", "one common word", "words", "creature"),
        everywhere("search", "300 characters", "words", passage[:300]),
        everywhere("ask", "two cards", "question", EXAMPLE_QUESTION),
        everywhere("ask", "1,800 characters, no verdict", "question", passage[:1800]),
        everywhere("ask", "70 unclear names", "question", EXPENSIVE_NAMES),
        everywhere("ask", "the most expensive", "question", EXPENSIVE_QUESTION),
        Case("button: All steps", command("ask", question=EXAMPLE_QUESTION), click="All steps"),
        Case("button: Board", command("ask", question=EXAMPLE_QUESTION), click="Board"),
        *(board(permanents, home) for permanents in (2, 20, 200, 800)),
        Case("house list: 10,000 rulings", command("house list")),
        Case("house list: filtered", command("house list", words="flying haste")),
        Case("house autocomplete", command("house remove", "ruling", ruling="zzz")),
        Case("house add: among 10,000", command("house add", text="Allowed.", topic="proxy {}")),
        Case("house export", command("house export"), None, ("house", "export", str(1 << 40))),
        Case("help", command("help"), None, ("--help",)),
    ]


async def median(attempt, repeats):
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        await attempt()
        times.append(time.perf_counter() - started)
    return f"{percentile(times, 0.5) * 1000:.1f}"


async def measure(case, discord, batch, environment):
    message = await discord.interact(case.discord, by=discord.next_number()) if case.click else None

    async def in_discord():
        user = discord.next_number()
        if message:
            await discord.click(message, case.click, by=user)
            return
        data = json.loads(json.dumps(case.discord).replace("proxy {}", f"proxy {user}"))
        reply = await discord.interact(data, by=user)
        assert all("title" in embed for embed in reply.get("embeds", ())), reply

    async def in_batch():
        print(json.dumps(case.batch), file=batch.stdin, flush=True)
        assert not (reply := batch.stdout.readline()).startswith('{"status": "error"'), reply

    async def in_terminal():
        arguments = [sys.executable, "-m", "bot", *case.terminal]
        assert subprocess.run(arguments, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL).returncode < 2

    ways = (
        (case.discord, in_discord, REPEATS),
        (case.batch, in_batch, REPEATS),
        (case.terminal, in_terminal, TERMINAL_REPEATS),
    )
    return [await median(attempt, repeats) if offered else "" for offered, attempt, repeats in ways]


async def main():
    with scratch_home() as (home, cards):
        environment, every = os.environ | {"TABLEJUDGE_HOME": str(home)}, cases(home, cards)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-m", "bot", "batch"], cwd=ROOT, env=environment, **pipes) as batch:
            async with settled_bot(home) as (discord, _):
                print("| Command | Discord | Batch | Terminal |\n|---|--:|--:|--:|")
                for case in every:
                    print(
                        "|",
                        " | ".join([case.label, *await measure(case, discord, batch, environment)]),
                        "|",
                        flush=True,
                    )


if __name__ == "__main__":
    asyncio.run(main())
