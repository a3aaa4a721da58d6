"""/settings: how the bot behaves in one server."""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from bot.answers import Refused
from bot.cogs import entries
from bot.cogs.options import in_servers_only, manager
from bot.documents.model import Document, bold
from bot.service.client import Interaction, TableJudge
from bot.views.screen import Screen, screen
from rulings.house import Settings

_CHANNELS_NAMED = 20


class _ChannelWithMessages(app_commands.Transformer[TableJudge]):
    """Spelt out, since discord.py's own list for forums has a type that Discord's published schema lacks."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType[name] for name in ("text", "news", "voice", "forum")]

    async def transform(self, interaction: Interaction, value: object, /) -> object:
        return value


def _summary(interaction: Interaction, settings: Settings) -> Document:
    guild = interaction.guild

    def channel(number: int) -> str:
        found = guild and guild.get_channel(number)
        return f"#{found.name}" if found else "a deleted channel"

    role = guild.get_role(settings.judge_role) if guild and settings.judge_role else None
    exceptions = [channel(number) for number in sorted(settings.inline_exceptions)]
    if len(exceptions) > _CHANNELS_NAMED:
        exceptions[_CHANNELS_NAMED:] = [f"{len(exceptions) - _CHANNELS_NAMED} more"]
    inline = ("on" if settings.inline else "off") + (f", except in {', '.join(exceptions)}" if exceptions else "")
    document = Document("Settings", "house")
    for name, value in (
        ("Judge role", role.name if role else "none, so only Manage Server moderates"),
        ("Judge channel", channel(settings.judge_channel) if settings.judge_channel else "none, so no Ask a judge"),
        ("Inline look-ups", inline),
        ("Replies", "private by default" if settings.private else "public by default"),
    ):
        document.add(bold(f"{name}:"), f" {value}", joined=True)
    if not interaction.client.intents.message_content:
        document.add("The bot can't read messages, so inline look-ups need to mention it.", form="small")
    return document


async def _configure(interaction: Interaction, change: Callable[[Settings], Settings]) -> None:
    server = manager(interaction)
    await entries.change(interaction, lambda store: _summary(interaction, store.configure(server, change)))


@in_servers_only
@app_commands.default_permissions(manage_guild=True)
class ServerSettings(commands.GroupCog, name="settings", description="How the bot behaves in this server"):
    @app_commands.command(description="The present settings")
    async def show(self, interaction: Interaction) -> None:
        bot, server = interaction.client, manager(interaction)

        async def summary() -> Screen:
            handbook = await bot.servers.read(server, lambda store: store.handbook(server))
            return screen(_summary(interaction, handbook.settings))

        await bot.respond(interaction, summary())

    @app_commands.command(name="judge-role", description="Who may keep house rulings and answer Ask a judge")
    @app_commands.describe(role="Leave it out for no role")
    async def judge_role(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        if role and role.is_default():
            raise Refused("Everyone has that role. Choose one that only your judges have.")
        await _configure(interaction, lambda settings: replace(settings, judge_role=role.id if role else None))

    @app_commands.command(name="judge-channel", description="Where Ask a judge sends questions")
    @app_commands.describe(channel="Leave it out to turn Ask a judge off")
    async def judge_channel(self, interaction: Interaction, channel: discord.TextChannel | None = None) -> None:
        manager(interaction)
        allowed = channel.permissions_for(channel.guild.me) if channel else discord.Permissions.all()
        if not (allowed.view_channel and allowed.send_messages and allowed.embed_links):
            raise Refused("I need View Channel, Send Messages and Embed Links in that channel first.")
        await _configure(interaction, lambda settings: replace(settings, judge_channel=channel.id if channel else None))

    @app_commands.command(description="Turn [[card]] look-ups on or off")
    @app_commands.describe(on="Whether they work", channel="Only here and in its threads; leave it out for everywhere")
    async def inline(
        self,
        interaction: Interaction,
        on: bool,
        channel: app_commands.Transform[app_commands.AppCommandChannel, _ChannelWithMessages] | None = None,
    ) -> None:
        await _configure(interaction, lambda settings: settings.with_inline(on, channel.id if channel else None))

    @app_commands.command(description="Whether commands reply privately unless told otherwise")
    @app_commands.describe(on="Private by default")
    async def private(self, interaction: Interaction, on: bool) -> None:
        await _configure(interaction, lambda settings: replace(settings, private=on))


async def setup(bot: TableJudge) -> None:
    await bot.add_cog(ServerSettings())
