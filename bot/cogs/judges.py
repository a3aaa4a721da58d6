"""Ask a judge: a question goes to the server's judges, and their reply comes back to whoever asked."""

import math
from contextlib import suppress

import discord
from discord.ext import commands

from bot.answers import Refused
from bot.cogs.house import show_ruling_form
from bot.cogs.options import moderator
from bot.documents import house
from bot.documents.model import Document, Link, Request, counted
from bot.service.client import Interaction, TableJudge
from bot.service.limits import REFERRALS_BY_SERVER, REFERRALS_BY_USER, RateLimit
from bot.views.forms import Field, filled_in, show_form
from bot.views.markdown import unescape
from bot.views.screen import Screen, screen
from rulings.house import Entry, StoreUnavailable
from rulings.house.records import MAX_CARDS, MAX_TEXT

_NOWHERE = "0"


class Judges(commands.Cog):
    def __init__(self) -> None:
        self._by_user, self._by_server = RateLimit(REFERRALS_BY_USER), RateLimit(REFERRALS_BY_SERVER)

    async def refer(self, interaction: Interaction, request: Request) -> None:
        bot, user, message = interaction.client, interaction.user, interaction.message
        handbook = await bot.servers.handbook(interaction.guild_id)
        if handbook.missing:
            raise StoreUnavailable
        channel = _channel(interaction, handbook.settings.judge_channel or 0)
        if channel is None:
            raise Refused("This server has no judge channel. Someone with Manage Server can set one in /settings.")
        if wait := self._by_user.wait(user.id) or self._by_server.wait(channel.guild.id):
            minutes = counted(math.ceil(wait / 60), "minute")
            raise Refused(f"The judges have had several questions lately. Try again in {minutes}.")
        # The reply to a private question must not appear in its channel.
        origin = _NOWHERE if message is None or message.flags.ephemeral else str(interaction.channel_id)
        heading = f"{user.mention} asks for a judge" + ("." if origin == _NOWHERE else f" in <#{origin}>.")

        async def sent() -> Screen:
            referral = await bot.render(user.id, handbook, Request("referral", request.query, (str(user.id), origin)))
            try:
                await channel.send(heading, **referral.arguments())
            except (discord.Forbidden, discord.NotFound):
                raise Refused("I'm not allowed to post in the judge channel. Please tell a moderator.") from None
            return screen(house.notice("Sent to the judges", "Their reply will come to you as a direct message."))

        await bot.respond(interaction, sent())


def _channel(
    interaction: Interaction, number: int
) -> discord.TextChannel | discord.Thread | discord.VoiceChannel | None:
    """Only ever one of the interaction's own server."""
    found = interaction.guild.get_channel_or_thread(number) if interaction.guild else None
    return found if isinstance(found, discord.TextChannel | discord.Thread | discord.VoiceChannel) else None


async def _reply(interaction: Interaction, request: Request) -> None:
    await moderator(interaction)
    box = Field("text", "Your ruling", MAX_TEXT, multiline=True)
    await show_form(interaction, "Reply to the player", request._replace(view="replied"), box)


async def _replied(interaction: Interaction, request: Request) -> None:
    """Deliver the reply, and leave a copy for the other judges that can become a house ruling."""
    await moderator(interaction)
    bot, text, (asker, origin) = interaction.client, filled_in(interaction, "text").strip(), request.options
    if not text:
        raise Refused("The reply is empty.")
    server = interaction.guild.name if interaction.guild else ""
    ruling = Document(f"📣 {interaction.user.display_name} answers", "house", footer=f"A judge of {server}")
    ruling.add(text)

    async def delivered() -> Screen:
        reply, reached = screen(ruling, request, bot.symbols, show_query=True).arguments(), []
        with suppress(discord.Forbidden, discord.NotFound):
            await (await bot.create_dm(discord.Object(asker))).send(**reply)
            reached.append("by direct message")
        if channel := _channel(interaction, int(origin)):
            with suppress(discord.Forbidden, discord.NotFound):
                await channel.send(f"For <@{asker}>:", **reply)
                reached.append(f"in #{channel.name}")
        unreachable = "Not delivered: the player doesn't take direct messages. Please pass it on yourself."
        ruling.footer = f"Delivered {' and '.join(reached)}." if reached else unreachable
        ruling.links = [Link("Save as a house ruling", Request("keep", request.query))]
        return screen(ruling, request, show_query=True)

    await bot.respond(interaction, delivered(), private=False)


async def _keep(interaction: Interaction, request: Request) -> None:
    bot, message = interaction.client, interaction.message
    handbook = await bot.servers.handbook(await moderator(interaction))
    cards = await bot.desk.look_up(lambda: bot.desk.assistant.cards_in(request.query, handbook))
    text = unescape(message.embeds[0].description or "") if message else ""
    await show_ruling_form(interaction, Entry("ruling", text, tuple(card.name for card in cards[:MAX_CARDS])))


async def setup(bot: TableJudge) -> None:
    await bot.add_cog(judges := Judges())
    bot.actions |= {"judge": judges.refer, "reply": _reply, "replied": _replied, "keep": _keep}
