"""Options and checks that several commands share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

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


def option(name: str, description: str, complete: Any = None) -> Callable[[_Command], _Command]:
    """A decorator that several commands can share. Those of discord.py use up their arguments on the first."""

    def decorate(command: _Command) -> _Command:
        command = app_commands.describe(**{name: description})(command)
        return app_commands.autocomplete(**{name: complete})(command) if complete else command

    return decorate


may_be_private = option("private", "Show the reply only to you")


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
    group = app_commands.allowed_installs(guilds=True, users=False)(group)
    return app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(group)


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
