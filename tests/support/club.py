"""A small library, and a simulated Discord server with the real bot in it."""

from contextlib import asynccontextmanager, closing
from dataclasses import dataclass

import discord
import simcord

from bot.assistant import Assistant
from bot.service.client import TableJudge
from bot.service.desk import Desk
from bot.service.servers import Servers
from bot.service.syncing import Syncer
from rulings.house.store import HouseStore
from rulings.sync import sync
from tests.support.sources import RULES, card, rules_text, ruling, write_folder

BOLT = "I cast Lightning Bolt on their Grizzly Bears. Does it die?"
OPEN_CHOICE = (
    "I control Grizzly Bears and Llanowar Elves. My opponent casts Cruel Edict targeting me. Does Grizzly Bears die?"
)
LONG_NAME = "The " + "Very " * 25 + "Long Name"
_SIZE = {"power": "2", "toughness": "2", "mana_cost": "{1}{G}"}
_FACES = [
    {"name": name, "type_line": "Creature — Human", "power": "1", "toughness": "1", "image_uris": {"normal": image}}
    for name, image in (("Shy Scholar", "https://img.test/front.jpg"), ("Bold Moth", "https://img.test/back.jpg"))
]
CARDS = [
    card("Grizzly Bears", **_SIZE, image_uris={"normal": "https://img.test/bears.jpg"}),
    card("Llanowar Elves", "Creature — Elf Druid", "{T}: Add {G}.", mana_cost="{G}", power="1", toughness="1"),
    card(
        "Lightning Bolt",
        "Instant",
        "Lightning Bolt deals 3 damage to any target.",
        mana_cost="{R}",
        legalities={"modern": "legal", "vintage": "restricted", "historic": "banned", "standard": "not_legal"},
        prices={"usd": "1.25", "eur": "0.90", "tix": None},
    ),
    card("Cruel Edict", "Sorcery", "Target opponent sacrifices a creature of their choice.", mana_cost="{1}{B}"),
    card("Orla, Guardian of Geese", "Legendary Creature — Human", **_SIZE),
    card("Orla, Heretic Baker", "Legendary Creature — Human", **_SIZE),
    card("Shy Scholar // Bold Moth", layout="transform", card_faces=_FACES, scryfall_uri="https://cards.test/scholar"),
    card("Starry Goyf", "Creature — Lhurgoyf", "Stomping\n_____ is blank.", power="*", toughness="1+*"),
    card("Jötun Grunt", **_SIZE),
    card("Mountain", "Basic Land — Mountain"),
    card(LONG_NAME, **_SIZE),
]
RULINGS = [
    ruling("Grizzly Bears", "It has no abilities at all."),
    ruling("Grizzly Bears", "Lightning Bolt deals enough damage to destroy it.", source="scryfall"),
    *(ruling("Starry Goyf", f"Count number {number}. " + "Count again, and carefully. " * 8) for number in range(60)),
]


def build_library(folder):
    """Returns its home. It has two editions of the rules, between which stomping moved and was reworded."""
    older = RULES.replace("702.2", "702.7").replace("flattens whatever", "flattens anything that")
    write_folder(folder, CARDS, RULINGS)
    (folder / "MagicCompRules 20240101.txt").write_text(rules_text(older, "January 1, 2024"), encoding="utf-8")
    sync(folder / "home", folder)
    return folder / "home"


def text_of(shown):
    """Everything written in a message, or in the reply to an interaction."""
    if isinstance(shown, simcord.InteractionResult):
        return "\n".join(map(text_of, [*filter(None, [shown.response]), *shown.followups]))
    parts = [part for embed in shown.embeds for part in (embed.title, embed.description, embed.footer.text)]
    return "\n".join(filter(None, [shown.content, *parts]))


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


async def choose(person, message, label):
    """Pick the first option, of any of the message's menus, whose label holds `label`."""
    options = [(menu, option) for menu in controls(message) for option in menu.get("options", ())]
    menu, option = next(pair for pair in options if label in pair[1]["label"])
    return await person.select(message, [option["value"]], custom_id=menu["custom_id"])


@dataclass
class Club:
    """`ann` and `bo` are players, `judge` has the judge role, and `owner` may manage the server."""

    env: simcord.Env
    new_bot: object

    def __post_init__(self):
        self.guild = self.env.create_guild("The Club")
        self.table, self.desk = (self.guild.create_text_channel(name) for name in ("table", "judges"))
        self.judge_role = self.guild.create_role("Judge")
        self.ann, self.bo = (self.guild.add_member(self.env.create_user(name)) for name in ("ann", "bo"))
        self.judge = self.guild.add_member(self.env.create_user("jo"), roles=[self.judge_role])
        self.owner = self.manager_of(self.guild, "olga")

    def manager_of(self, guild, name):
        role = guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        return guild.add_member(self.env.create_user(name), roles=[role])

    async def appoint_judges(self):
        await self.owner.slash(self.table, "settings judge-role", role=self.judge_role)
        await self.owner.slash(self.table, "settings judge-channel", channel=self.desk)

    async def restart(self):
        await self.env.restart_bot(self.new_bot())

    async def reply_to(self, person, content, channel=None):
        """The bot's reply to an ordinary message, or None."""
        channel = channel or self.table
        sent = await person.send(channel, content)
        return channel.last_message if channel.last_message.id != sent.id else None


@asynccontextmanager
async def open_club(home, database, reads_messages=True):
    with closing(Desk(Assistant.open(home))) as desk, closing(Servers(HouseStore(database))) as servers:

        def new_bot():
            return TableJudge(desk, servers, Syncer(desk, home, home.parent, 24), reads_messages, shard_count=1)

        # The simulator counts a refusal as an error. An unforeseen one shows in the log instead.
        env = simcord.Env(new_bot(), settle_timeout=60, check_errors=False)
        await env.start()
        try:
            club = Club(env, new_bot)
            await env.settle()
            yield club
        finally:
            await env.shutdown()
