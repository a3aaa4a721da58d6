"""Hold the real bot under load from a Discord on loopback. Run as `python -m benchmarks.load`. Linux only.

By default: 200 interactions a second for two minutes, a tenth of them board questions. A sync rebuilds the library
from ../shared/corpus a third of the way in.
With --expensive, one more user keeps asking the most expensive question allowed.
With --requests, it instead sends that many as fast as they are answered, to show whether memory stays flat.
"""

import argparse
import asyncio
import os
import random
import sys
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.harness import EXPENSIVE_QUESTION, board_question, creatures, misspelt, percentile, scratch_home
from rules_core.citations import GISTS
from tests.support.discord_server import ROOT, DiscordServer, command
from tests.support.sources import SHARED

DEADLINE_SECONDS = 3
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

    async def send(self, kind, data, due=None):
        """Timed from when it was due, so that a late sender hides no delay."""
        number = self.discord.next_number()
        self.sent_at[number] = due or time.perf_counter()
        try:
            reply = await self.discord.interact(data, by=1000 + number, number=number)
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

    async def hog(self):
        while True:
            await self.send("most expensive", command("ask", question=EXPENSIVE_QUESTION))
            await asyncio.sleep(1)  # the pace that the rate limit allows one user

    def report(self):
        mixed = [each for kind in SHARES for each in self.seconds[kind]]
        print(f"{'':16}{'count':>8}{'median':>10}{'99th':>10}{'slowest':>10}  (ms)")
        for kind, times in {**dict(sorted(self.seconds.items())), "all of the mix": mixed}.items():
            print(f"{kind:16}{len(times):8}", *(f"{percentile(times, share) * 1000:9.1f}" for share in (0.5, 0.99, 1)))
        late = sum(each > DEADLINE_SECONDS for each in self.acknowledged)
        print(f"lost or failed: {len(self.failures)}; past the deadline: {late}", *self.failures[:5], sep="\n")
        return bool(late or self.failures)


def family(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [pid, *(int(child) for task in tasks for child in (task / "children").read_text().split())]


def usage(pid):
    """The proportional memory and the processor time of the bot and of each of its child processes."""
    parts = []
    for each in family(pid):
        memory = Path(f"/proc/{each}/smaps_rollup").read_text().partition("Pss:")[2].split()[0]
        ticks = Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split()[11:13]
        parts.append((int(memory) / 1024, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")))
    each = ", ".join(f"{memory:.0f} MB and {seconds:.0f} s" for memory, seconds in parts)
    return f"{sum(memory for memory, _ in parts):.0f} MB in all (bot and children: {each})"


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
        async with DiscordServer() as discord, discord.running_bot(home, workers=options.workers) as bot:
            await discord.until_connected(bot)
            await Load(discord, cards).flat_out(320)
            load = Load(discord, cards)
            print("at the start:", usage(bot.pid))
            if options.requests:
                for fifth in range(1, 6):
                    await load.flat_out(options.requests // 5)
                    print(f"after {fifth * options.requests // 5:,}:", usage(bot.pid), flush=True)
            else:
                hogs = [asyncio.create_task(load.hog())] if options.expensive else []
                await asyncio.gather(load.paced(options.rate, options.seconds), sync_after(options.seconds / 3, home))
                for hog in hogs:
                    hog.cancel()
                print("at the end:", usage(bot.pid))
            bot.terminate()
            await bot.wait()
        print(*[line for line in (home / "log").read_text().splitlines() if "Error" in line][:10], sep="\n")
    return load.report()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=200, help="interactions a second")
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--expensive", action="store_true", help="add a user who asks the most expensive question")
    parser.add_argument("--workers", type=int, default=1, help="the bot's TABLEJUDGE_WORKERS")
    parser.add_argument("--requests", type=int, help="send this many, unpaced and with no sync")
    sys.exit(asyncio.run(main(parser.parse_args())))
