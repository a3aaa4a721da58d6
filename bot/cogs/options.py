"""Options and checks that several commands share."""

from collections.abc import Iterable
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.answers import Refused
from bot.assistant import MAX_QUERY
from bot.documents.model import clipped
from bot.service.client import Interaction
from rulings.house import StoreUnavailable

Query = app_commands.Range[str, 1, MAX_QUERY]
Filter = app_commands.Range[str, 1, 60]
MOST_CHOICES, _LONGEST_CHOICE = 25, 100
_Command = TypeVar("_Command")

may_be_private = app_commands.describe(private="Show the reply only to you")


def choices(offered: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    """From labels and values. The start of a name that is too long for a value still finds its card."""
    every = [Choice(name=clipped(label, _LONGEST_CHOICE), value=value[:_LONGEST_CHOICE]) for label, value in offered]
    return every[:MOST_CHOICES]


async def complete_card(interaction: Interaction, typed: str) -> list[Choice[str]]:
    bot = interaction.client
    house = await bot.servers.handbook(interaction.guild_id)
    return choices(
        (name, name) for name in await bot.desk.look_up(lambda: bot.desk.assistant.complete_card(typed, house))
    )


def in_servers_only(group: _Command) -> _Command:
    """For commands about a server's own data, which need the bot itself to be in that server."""
    return app_commands.guild_install(app_commands.guild_only(group))


def server_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise Refused("This only works in a server.")
    return interaction.guild_id


def manager(interaction: Interaction) -> int:
    """The server's id, if the user may manage it. Admins can offer a command to anyone, so every handler checks."""
    if not _manages(interaction):
        raise Refused("This needs the Manage Server permission.")
    return server_of(interaction)


async def moderator(interaction: Interaction) -> int:
    """The server's id, if the user may manage it or has its judge role."""
    server, user = server_of(interaction), interaction.user
    if not _manages(interaction):
        house = await interaction.client.servers.handbook(server)
        if house.missing:
            raise StoreUnavailable
        role = house.settings.judge_role
        if not (role and isinstance(user, discord.Member) and user.get_role(role)):
            raise Refused("This needs this server's judge role, or the Manage Server permission.")
    return server


def _manages(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator
