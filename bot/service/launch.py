"""Starting the bot, and stopping it cleanly."""

import asyncio
import logging
import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot import memory
from bot.answers import Refused
from bot.assistant import Assistant
from bot.home import home
from bot.service.background import stop_background_work
from bot.service.client import PERMISSIONS, TableJudge
from bot.service.desk import Desk, warm
from bot.service.servers import Servers
from bot.service.syncing import Syncer
from bot.service.workers import Workers
from bot.settings import Settings
from rulings.house import StoreUnavailable
from rulings.house.store import HouseStore

log = logging.getLogger(__name__)
_DRAIN_SECONDS = 5
_NO_INTENT = (
    "The Message Content intent is off, so [[card]] works only in DMs and in messages that mention the bot. "
    "Everything else works. To turn it on, see Bot in Discord's developer portal, and restart."
)


class _Redacting(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return text


def launch() -> None:
    """Run until SIGTERM or Ctrl-C. Raises Refused if the bot can't start."""
    settings = Settings.load()
    token = settings.token.get_secret_value().strip()
    if not token or not token.isprintable():
        raise Refused("Set DISCORD_TOKEN to the bot's token, from Bot in Discord's developer portal.")
    _configure(settings, token)
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_serve(settings, token))
    except discord.LoginFailure:
        raise Refused(
            "Discord refused DISCORD_TOKEN. Reset the token in the developer portal, and set it anew."
        ) from None
    except (aiohttp.ClientError, TimeoutError, discord.HTTPException, discord.ConnectionClosed) as error:
        raise Refused(f"Couldn't connect to Discord: {error}") from None
    log.info("Stopped.")


def _configure(settings: Settings, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting([token, settings.database_url.get_secret_value()]))
    # At their lower levels, other libraries log what users write.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(settings.log_level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.http.Route.BASE = settings.discord_url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
    # By default a busy thread keeps the event loop waiting 5 ms at each of its many system calls.
    sys.setswitchinterval(0.001)
    memory.end_loading()


async def _serve(settings: Settings, token: str) -> None:
    if sys.platform != "win32" and (this := asyncio.current_task()):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, this.cancel)
    with ExitStack() as stack:
        servers = stack.enter_context(closing(Servers(HouseStore(settings.database))))
        reads_messages = await _introduce(token)
        stack.callback(stop_background_work)
        workers = stack.enter_context(closing(Workers(settings.workers)))
        desk = stack.enter_context(closing(Desk(Assistant.open(home(), workers.judge), settings.workers)))
        warm(desk.assistant)
        with suppress(StoreUnavailable):  # it is logged, and tried again on first use
            await servers.read(0, lambda store: store.handbook(0))
        syncer = Syncer(desk, home(), settings.sync_source, settings.sync_hours)
        stack.callback(asyncio.create_task(syncer.run()).cancel)
        sharding = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        try:
            await _connect(TableJudge(desk, servers, syncer, reads_messages, **sharding), token)
        except discord.PrivilegedIntentsRequired:
            await _connect(TableJudge(desk, servers, syncer, False, **sharding), token)


async def _introduce(token: str) -> bool:
    """Check the token and print the invite links. Returns whether the application may read messages."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        application, flags = client.application_id or 0, client.application_flags
    print(f"Add the bot to a server: {discord.utils.oauth_url(application, permissions=PERMISSIONS)}")
    for_one_user = discord.utils.oauth_url(application, scopes=["applications.commands"])
    print(f"Or to your own account: {for_one_user}&integration_type=1", flush=True)
    return flags.gateway_message_content or flags.gateway_message_content_limited


async def _connect(bot: TableJudge, token: str) -> None:
    if not bot.intents.message_content:
        log.warning(_NO_INTENT)
    async with bot:
        try:
            await bot.start(token)
        except asyncio.CancelledError:
            await bot.finish_replies(_DRAIN_SECONDS)
            raise
