"""Ordinary messages: [[look-ups]] in any of them, and questions in those addressed to the bot."""

import logging
import re
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.cogs.asking import without_mention
from bot.documents.model import Request
from bot.service.client import TableJudge
from bot.views.routes import render_several
from bot.views.screen import Screen
from rulings.house import Handbook

log = logging.getLogger(__name__)
_CODE = re.compile(r"```.*?```|``.+?``|`[^`]+`", re.DOTALL)
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)
_LOOK_UP = re.compile(r"\[\[\s*([?!#$]?)([^\[\]\n]{1,200})\]\]")
_RULE_NUMBER = re.compile(
    r"(?:(?:cr|rule)\s*)?[1-9]\d\d(?:\.\d+\.?[a-z]{0,2})?\.?|(?:mtr|ipg)\s*\d[\d.]*", re.IGNORECASE
)
_VIEWS = {"": "text", "?": "rulings", "!": "image", "#": "legality", "$": "price"}
_NEEDS_EMBEDS = "I need the Embed Links permission to answer in this channel. Slash commands work without it."


def look_ups(text: str) -> list[Request]:
    """Those outside code, and outside spoilers, which a reply would give away. Each comes once."""
    found = []
    for sign, typed in _LOOK_UP.findall(_SPOILER.sub(" ", _CODE.sub(" ", text))):
        # Other bots take a set code after a bar, and people type it from habit.
        if query := " ".join(typed.partition("|")[0].split()):
            found.append(Request("rule" if _RULE_NUMBER.fullmatch(query) else _VIEWS[sign], query))
    return list(dict.fromkeys(found))


class Messages(commands.Cog):
    def __init__(self, bot: TableJudge) -> None:
        self._bot = bot

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        bot = self._bot
        if message.author.bot or message.is_system():
            return
        text = without_mention(message, bot)
        addressed = message.guild is None or text != message.content.strip()
        requests = look_ups(text)
        if not (addressed or requests):
            return
        house = await bot.servers.handbook(message.guild.id if message.guild else None)
        if not addressed and (house.missing or not house.settings.inline_in(_channel_id(message))):
            return
        allowed = message.channel.permissions_for(message.guild.me) if message.guild else discord.Permissions.all()
        in_thread = isinstance(message.channel, discord.Thread)
        if not (allowed.send_messages_in_threads if in_thread else allowed.send_messages) or bot.begin(
            message.author.id
        ):
            return
        if addressed and (not requests or re.search(r"\w", _LOOK_UP.sub("", text))):
            requests = [Request("ask", text) if text else Request("help")]
        try:
            reply: dict[str, Any] = {"content": _NEEDS_EMBEDS}
            if allowed.embed_links:
                reply = (await self._screen(message.author.id, house, requests)).arguments()
            if allowed.read_message_history:
                reply["reference"] = message.to_reference(fail_if_not_exists=False)
            await message.channel.send(**reply)
        except discord.HTTPException as error:
            log.warning("Couldn't reply in channel %d: %s", message.channel.id, error)

    async def _screen(self, user: int, house: Handbook, requests: list[Request]) -> Screen:
        bot = self._bot
        try:
            if len(requests) == 1:
                return await bot.render(user, house, requests[0])
            return await bot.desk.look_up(partial(render_several, bot.context(house), requests))
        except Exception as error:
            return bot.explain(error)


def _channel_id(message: discord.Message) -> int:
    """A thread follows its channel's setting."""
    return message.channel.parent_id if isinstance(message.channel, discord.Thread) else message.channel.id


async def setup(bot: TableJudge) -> None:
    await bot.add_cog(Messages(bot))
