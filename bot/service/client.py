"""The Discord client, and the one way in which it replies to an interaction."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.answers import Refused
from bot.documents.model import Request, counted, problem
from bot.service.desk import Desk
from bot.service.emojis import provide_emojis
from bot.service.limits import KEYSTROKES, REQUESTS, RateLimit
from bot.service.servers import Servers
from bot.service.syncing import Syncer
from bot.views import routes
from bot.views.screen import Screen, screen
from rulings import LibraryError
from rulings.house import Handbook, HouseError

log = logging.getLogger(__name__)
COGS = ("lookups", "asking", "messages", "controls", "house", "nicknames", "settings", "judges")
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
_UNKNOWN_INTERACTION = 10062
APOLOGY = "Sorry, something went wrong on my side. It has been logged."
# Of Discord's 3 seconds, up to one may already have gone on reading the server's settings.
PATIENCE_SECONDS = 1.0

Interaction = discord.Interaction["TableJudge"]
Action = Callable[[Interaction, Request], Awaitable[None]]


def turns_a_page(interaction: Interaction, request: Request) -> bool:
    """Whether a click should change its own message. One that others can see never changes."""
    return request.page > 0 and interaction.message is not None and interaction.message.flags.ephemeral


class _Tree(app_commands.CommandTree["TableJudge"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            if too_soon := self.client.keystrokes.wait(interaction.user.id):
                await interaction.response.autocomplete([])  # or Discord would show an error after three seconds
            return not too_soon
        return await self.client.admit(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await self.client.report(interaction, error)


class TableJudge(commands.AutoShardedBot):
    def __init__(self, desk: Desk, servers: Servers, syncer: Syncer, reads_messages: bool, **sharding: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, messages=True, message_content=reads_messages),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            max_messages=None,
            **sharding,
        )
        self.desk, self.servers, self.syncer = desk, servers, syncer
        self.symbols: dict[str, str] = {}
        self.actions: dict[str, Action] = {}  # what controls do, other than show a view
        self._requests, self.keystrokes = RateLimit(REQUESTS), RateLimit(KEYSTROKES)
        self._under_way: set[asyncio.Task[Any]] = set()
        self._uploading: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.load_extension(f"bot.cogs.{cog}")
        if 0 in (self.shard_ids or [0]):
            await self.tree.sync()
        self._uploading = asyncio.create_task(provide_emojis(self, self.symbols))

    async def close(self) -> None:
        if self._uploading:
            self._uploading.cancel()
        await super().close()

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %s.", self.user, counted(len(self.guilds), "server"))

    async def finish_replies(self, seconds: float) -> None:
        """Wait for the requests that are under way."""
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=seconds)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to process."""

    def context(self, house: Handbook) -> routes.Context:
        reads_messages = self.intents.message_content
        return routes.Context(self.desk.assistant, house, self.symbols, reads_messages, self.syncer.status)

    async def render(self, user: int, house: Handbook, request: Request) -> Screen:
        work = partial(routes.render, self.context(house), request)
        return await (self.desk.question(user, work) if routes.is_question(request) else self.desk.look_up(work))

    async def show(self, interaction: Interaction, request: Request, private: bool | None = None) -> None:
        """Reply with a view. Unless told, it is private if the server prefers that, or if that can't be known."""
        house = await self.servers.handbook(interaction.guild_id)
        private = house.settings.private or house.missing if private is None else private
        making = self.render(interaction.user.id, house, request)
        await self.respond(interaction, making, private, turns_a_page(interaction, request))

    async def respond(
        self, interaction: Interaction, making: Awaitable[Screen], private: bool = True, in_place: bool = False
    ) -> None:
        """Send a screen, deferring first only if it is slow to make. A look-up that fails is shown privately."""
        work = asyncio.ensure_future(making)
        done, _ = await asyncio.wait([work], timeout=PATIENCE_SECONDS)
        if not done:
            await interaction.response.defer(ephemeral=private, thinking=not in_place)
            await interaction.edit_original_response(**(await work).arguments(editing=True))
        elif in_place:
            await interaction.response.edit_message(**work.result().arguments(editing=True))
        else:
            made = work.result()
            await interaction.response.send_message(**made.arguments(), ephemeral=private or made.problem)

    def begin(self, user: int) -> float:
        """Count the present task as a request by `user`. Returns how many seconds too soon it is, or 0."""
        if task := asyncio.current_task():
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
        return self._requests.wait(user)

    async def admit(self, interaction: Interaction) -> bool:
        if wait := self.begin(interaction.user.id):
            await self.report(
                interaction, Refused(f"That's too fast. Try again in {counted(math.ceil(wait), 'second')}.")
            )
        return not wait

    def explain(self, error: BaseException) -> Screen:
        """What to tell the user. An error that wasn't foreseen is logged, and only apologised for."""
        if isinstance(error, LibraryError):
            log.warning("%s", error)
            self.syncer.hasten()
            return screen(problem("My copy of the cards and rules is damaged. The next sync will rebuild it."))
        if isinstance(error, Refused | HouseError):
            return screen(problem(str(error)))
        log.error("A request failed", exc_info=error)
        return screen(problem(APOLOGY))

    async def report(self, interaction: Interaction, error: BaseException) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        if isinstance(cause, discord.NotFound) and cause.code == _UNKNOWN_INTERACTION:
            log.warning("A reply missed Discord's deadline.")
            return
        told = self.explain(cause)
        try:
            if interaction.response.is_done():
                await interaction.followup.send(**told.arguments(), ephemeral=True)
            else:
                await interaction.response.send_message(**told.arguments(), ephemeral=True)
        except discord.HTTPException as failure:
            log.warning("A user couldn't be told of an error: %s", failure)
