"""Try each limit on size, nesting and rate, at it and far past it, through each way in. Linux only.

Run as `python -m benchmarks.limits`, with a synced library. Every process has a cap on its memory and its processor
time. It prints the seconds to each reply, and the exit status is 1 if any reply is the wrong one or a cap is reached.
"""

import argparse
import asyncio
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from benchmarks.harness import family, scratch_home, settled_bot
from bot.documents.about import EXAMPLE_QUESTION
from bot.service.client import APOLOGY
from bot.service.desk import MOST_QUESTIONS_WAITING
from bot.service.limits import KEYSTROKES, REQUESTS
from tests.support.discord_server import ROOT, command
from tests.support.limits import LIMITS, as_arguments, as_interaction
from tests.support.sources import SourceServer

MOST_BYTES, MOST_SECONDS = 400 << 20, 10
CRASHES = ("Traceback", "MemoryError", "went wrong", APOLOGY)


def cap(pid=0, seconds=MOST_SECONDS):
    resource.prlimit(pid, resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    resource.prlimit(pid, resource.RLIMIT_CPU, (seconds, seconds))


def run(home, arguments, given=b""):
    """All that the command prints."""
    done = subprocess.run(
        [sys.executable, "-m", "bot", *arguments],
        input=given,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=ROOT,
        env=os.environ | {"TABLEJUDGE_HOME": str(home), "COLUMNS": "1000"},
        preexec_fn=cap,
    )
    return done.stdout.decode() if 0 <= done.returncode <= 2 else f"Traceback: ended by {done.returncode}"


async def try_sizes(limits, home, discord, web):
    async def in_discord(given):
        data, user = as_interaction(given, web), discord.next_number()
        return json.dumps(await discord.interact(data, by=user, guild=str(user)), ensure_ascii=False)

    async def in_batch(line):
        return await asyncio.to_thread(run, home, ["batch"], line)

    async def in_terminal(given):
        with tempfile.TemporaryDirectory() as folder:
            own_home = Path(folder) / "home" if given[0] == "sync" else home
            return await asyncio.to_thread(run, own_home, list(as_arguments(given, Path(folder))))

    faults = 0
    print("| Limit | At it; far past | Discord | Batch | Terminal |\n|---|---|--:|--:|--:|")
    for limit in limits:
        cells = {"discord": [], "batch": [], "terminal": []}
        for size in (limit.most, limit.far_over):
            made = limit.make(size)
            for way, attempt in zip(cells, (in_discord, in_batch, in_terminal), strict=True):
                if given := getattr(made, way):
                    started, reply = time.perf_counter(), await attempt(given)
                    cells[way].append(f"{time.perf_counter() - started:.2f}")
                    if (limit.refusal in reply) != (size > limit.most) or any(sign in reply for sign in CRASHES):
                        faults += 1
                        cells[way][-1] += f" FAULT {reply[-300:]!r}"
        row = [limit.name, f"{limit.most:,}; {limit.far_over:.2g}", *map("; ".join, cells.values())]
        print("|", " | ".join(row), "|", flush=True)
    return faults


async def try_rates(discord):
    """Each flood is sent at once. What refills while it is answered is allowed for."""
    faults = 0
    for name, most, refill, data, one_user in (
        ("commands by one user", REQUESTS.uses, REQUESTS.uses / REQUESTS.seconds, command("about"), True),
        ("keystrokes by one user", KEYSTROKES.uses, KEYSTROKES.uses / KEYSTROKES.seconds, _TYPING, True),
        ("questions by many users", MOST_QUESTIONS_WAITING, 200, command("ask", question=EXAMPLE_QUESTION), False),
    ):
        for size in (most, 1000):
            user, started = discord.next_number(), time.perf_counter()
            flood = [discord.interact(data, by=user if one_user else discord.next_number()) for _ in range(size)]
            served = Counter(map(_is_answer, await asyncio.gather(*flood)))
            seconds = time.perf_counter() - started
            sound = most <= served[True] <= most + refill * seconds and (size == most or served[False])
            faults += not sound
            print(f"{size} {name}: {served[True]} answered and {served[False]} refused in {seconds:.2f} s", end="")
            print("" if sound else " FAULT")
    return faults


_TYPING = command("card", "name", name="light")


def _is_answer(reply):
    return bool(reply.get("choices") or "title" in reply.get("embeds", [{}])[0])


async def main(words):
    with scratch_home() as (home, _), closing(SourceServer()) as web:
        async with settled_bot(home) as (discord, bot):
            for pid in family(bot.pid):
                cap(pid, seconds=60)
            faults = await try_sizes([limit for limit in LIMITS if words in limit.name], home, discord, web)
            faults += 0 if words else await try_rates(discord)
    print(f"{faults} faults")
    return bool(faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", default="", help="only the limits with these words in their name")
    sys.exit(asyncio.run(main(parser.parse_args().words)))
