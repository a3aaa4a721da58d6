"""What the benchmarks of the front ends share: a library of their own, inputs, and how timings are shown."""

import asyncio
import compileall
import random
import shutil
import tempfile
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from string import ascii_lowercase

from bot.assistant import Assistant
from bot.documents.about import EXAMPLE_QUESTION
from bot.home import home
from bot.pictures.symbols import SYMBOLS
from rulings.house import Entry
from rulings.house.store import HouseStore
from tests.support.discord_server import GUILD, ROOT, DiscordServer, command

HOUSE_RULINGS = 10_000


def synced_assistant():
    assistant = Assistant.open(home())
    if assistant.source.summary.starter:
        raise SystemExit("This needs a synced library: run `tablejudge sync` first.")
    return assistant


@contextmanager
def scratch_home():
    """A copy of the synced library, with one server that has 10,000 house rulings. Yields it and its legal cards."""
    cards, rng = list(synced_assistant().library.legal_cards()), random.Random(0)
    for package in ("bot", "rules_core", "rulings"):
        compileall.compile_dir(ROOT / package, quiet=1)  # as installing does
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(home(), Path(folder) / "home", ignore=shutil.ignore_patterns("servers.*")))
        store = HouseStore(f"sqlite:///{copy / 'servers.sqlite3'}")
        chosen = rng.sample(cards, min(HOUSE_RULINGS, len(cards)))
        store.add(int(GUILD), [Entry("ruling", f"Here it reads: {card.text[:300]}", (card.name,)) for card in chosen])
        store.close()
        yield copy, cards


@asynccontextmanager
async def settled_bot(home, **settings):
    """A Discord on loopback, and the process of a bot that has connected to it and finished starting."""
    async with DiscordServer() as discord, discord.running_bot(home, **settings) as bot:
        await discord.until_connected(bot)
        await discord.interact(command("ask", question=EXAMPLE_QUESTION))
        while len(discord.emojis) < len(SYMBOLS):
            await asyncio.sleep(0.1)
        yield discord, bot


def misspelt(name, rng):
    at = rng.randrange(len(name))
    return (name[:at] + name[at + 1 :]).lower() or name


def board_question(cards, rng):
    """A fight or a burn spell, among creatures drawn at random."""
    one, other = (card.name for card in rng.sample(cards, 2))
    return rng.choice(
        [
            f"I attack with {one} and my opponent blocks with {other}. Does {other} die?",
            f"I control {one}. My opponent controls {other}. I cast Lightning Bolt on {other}. Does it die?",
            f"I control {one} and Glorious Anthem. What are the power and toughness of {one}?",
        ]
    )


def creatures(cards):
    return [card for card in cards if len(card.faces) == 1 and "Creature" in card.faces[0].type_line]


# The slowest that benchmarks.expensive has found: to play out, and to find the names in.
EXPENSIVE_QUESTION = (
    "I sacrifice a creature. I sacrifice a creature. They block Colossal Dreadmaw with Polyraptor, Force of Nature and "
    "a creature. I cast Progenitus. I attack with everything. I control Opalescence, City of Brass and Humility. "
    "How big is Blood Artist?"
)
EXPENSIVE_NAMES = " ".join(f"[[the of lord dragon {letter}]]" for letter in (ascii_lowercase * 3)[:70])


def family(pid):
    """The process and its children."""
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [pid, *(int(child) for task in tasks for child in (task / "children").read_text().split())]


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
