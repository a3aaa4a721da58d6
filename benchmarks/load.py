"""Hold the real bot under load from a Discord on loopback. Run as `python -m benchmarks.load`. Linux only.

By default: 200 interactions a second for two minutes, a tenth of them board questions. A sync rebuilds the library
from ../shared/corpus a third of the way in.
With --hogs, that many more users keep asking the most expensive questions allowed.
With --requests, it instead sends that many as fast as they are answered, to show whether memory stays flat.
"""

import argparse
import asyncio
import os
import random
import sys
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path

from benchmarks.harness import (
    EXPENSIVE_NAMES,
    EXPENSIVE_QUESTION,
    board_question,
    creatures,
    family,
    misspelt,
    percentile,
    scratch_home,
    settled_bot,
)
from rules_core.citations import GISTS
from tests.support.discord_server import ROOT, command
from tests.support.sources import SHARED

DEADLINE_SECONDS, MOST_MEGABYTES = 3, 400
SHARES = {"autocomplete": 45, "card": 20, "rulings": 5, "rule": 10, "search": 7, "house list": 3, "ask": 10}


class Load:
    def __init__(self, discord, cards):
        self.discord, self.cards, self.creatures, self.rng = discord, cards, creatures(cards), random.Random(1)
        self.seconds, self.acknowledged, self.failures, self.sent_at = defaultdict(list), [], [], {}
        discord.on_first_response = lambda number: self.acknowledged.append(time.perf_counter() - self.sent_at[number])

    def draw(self):
        rng = self.rng
        [kind], card = rng.choices(list(SHARES), list(SHARES.values())), rng.choice(self.cards)
        match kind:
            case "autocomplete":
                return kind, command("card", "name", name=card.name[: rng.randint(1, 14)])
            case "card" | "rulings":
                return kind, command(kind, name=misspelt(card.name, rng))
            case "rule":
                return kind, command(kind, query=rng.choice(list(GISTS)))
            case "search":
                return kind, command(kind, words=" ".join(card.text.split()[:6]) or card.name)
            case "house list":
                return kind, command(kind, words=card.name[:60])
        return kind, command(kind, question=board_question(self.creatures, rng))

    async def send(self, kind, data, due=None, user=None):
        """Timed from when it was due, so that a late sender hides no delay."""
        number = self.discord.next_number()
        self.sent_at[number] = due or time.perf_counter()
        try:
            reply = await self.discord.interact(data, by=user or 1000 + number, number=number)
        except TimeoutError:
            self.failures.append(f"{kind}: lost")
            return
        self.seconds[kind].append(time.perf_counter() - self.sent_at.pop(number))
        if "embeds" in reply and "title" not in reply["embeds"][0]:
            self.failures.append(f"{data['options']}: {reply['embeds'][0]['description']}")

    async def paced(self, rate, seconds):
        start = time.perf_counter()
        async with asyncio.TaskGroup() as group:
            for count in range(rate * seconds):
                due = start + count / rate
                await asyncio.sleep(due - time.perf_counter())
                group.create_task(self.send(*self.draw(), due))

    async def flat_out(self, requests, senders=16):
        async def sender():
            for _ in range(requests // senders):
                await self.send(*self.draw())

        await asyncio.gather(*(sender() for _ in range(senders)))

    async def hog(self, user):
        """Ask the most expensive questions, as fast as one user may."""
        for question in cycle((EXPENSIVE_QUESTION, EXPENSIVE_NAMES)):
            await asyncio.gather(
                self.send("most expensive", command("ask", question=question), user=user), asyncio.sleep(1)
            )

    def report(self):
        mixed = [each for kind in SHARES for each in self.seconds[kind]]
        print(f"{'':16}{'count':>8}{'median':>10}{'99th':>10}{'slowest':>10}  (ms)")
        for kind, times in {**dict(sorted(self.seconds.items())), "all of the mix": mixed}.items():
            print(f"{kind:16}{len(times):8}", *(f"{percentile(times, share) * 1000:9.1f}" for share in (0.5, 0.99, 1)))
        late = sum(each > DEADLINE_SECONDS for each in self.acknowledged)
        print(f"lost or failed: {len(self.failures)}; past the deadline: {late}", *self.failures[:5], sep="\n")
        return bool(late or self.failures)


def megabytes(pid, kind):
    return int(Path(f"/proc/{pid}/smaps_rollup").read_text().partition(f"\n{kind}:")[2].split()[0]) / 1024


def print_memory(moment, pid):
    """Returns the total. It counts a share of the libraries, which varies with what else runs; heaps don't."""
    bot, *children = processes = family(pid)
    total = sum(megabytes(each, "Pss") for each in processes)
    heaps = megabytes(bot, "Anonymous"), sum(megabytes(child, "Anonymous") for child in children)
    print(f"{moment:>16}{total:8.0f}{heaps[0]:10.0f}{heaps[1]:10.0f}  {'#' * round(total / 10)}", flush=True)
    return total


async def memory_curve(load, requests, pid):
    totals = []
    for tenth in range(1, 11):
        await load.flat_out(requests // 10)
        totals.append(print_memory(f"after {tenth * requests // 10:,}", pid))
    print(f"growth over the second half: {totals[-1] - totals[4]:+.0f} MB")
    return max(totals)


async def steady_load(load, options, home, pid):
    hogs = [asyncio.create_task(load.hog(user)) for user in range(1, options.hogs + 1)]
    await asyncio.gather(load.paced(options.rate, options.seconds), sync_after(options.seconds / 3, home))
    for hog in hogs:
        hog.cancel()
    return print_memory("at the end", pid)


async def sync_after(seconds, home):
    """At the priority that the bot gives its own syncs."""
    await asyncio.sleep(seconds)
    started = time.perf_counter()
    arguments = ("nice", "-n", "15", sys.executable, "-m", "bot", "sync", "--force", "--from", SHARED / "corpus")
    process = await asyncio.create_subprocess_exec(
        *arguments, cwd=ROOT, env=os.environ | {"TABLEJUDGE_HOME": str(home)}
    )
    await process.wait()
    print(f"the sync ran from {seconds:.0f} s to {seconds + time.perf_counter() - started:.0f} s")


async def main(options):
    with scratch_home() as (home, cards):
        async with settled_bot(home, workers=options.workers) as (discord, bot):
            await Load(discord, cards).flat_out(320)
            load = Load(discord, cards)
            print(f"{'MB':>16}{'in all':>8}{'bot heap':>10}{'workers':>10}")
            print_memory("at the start", bot.pid)
            if options.requests:
                memory = await memory_curve(load, options.requests, bot.pid)
            else:
                memory = await steady_load(load, options, home, bot.pid)
            bot.terminate()
            await bot.wait()
        print(*[line for line in (home / "log").read_text().splitlines() if "Error" in line][:10], sep="\n")
    return load.report() or memory > MOST_MEGABYTES


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=200, help="interactions a second")
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--hogs", type=int, default=0, help="users who ask the most expensive questions")
    parser.add_argument("--workers", type=int, default=1, help="the bot's TABLEJUDGE_WORKERS")
    parser.add_argument("--requests", type=int, help="send this many, unpaced and with no sync")
    sys.exit(asyncio.run(main(parser.parse_args())))
