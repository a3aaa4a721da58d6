"""Mana symbols as the application's own emojis."""

import asyncio
import logging

import aiohttp
import discord

from bot.pictures.symbols import SYMBOLS, draw_symbol

log = logging.getLogger(__name__)


def _name(symbol: str) -> str:
    return f"mana_{symbol.replace('/', '').lower()}"


async def provide_emojis(client: discord.Client, emojis: dict[str, str]) -> None:
    """Fill `emojis` with each symbol's markup, uploading those that are missing. Any left out stay as plain text."""
    try:
        uploaded = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
        emojis.update({f"{{{symbol}}}": uploaded[_name(symbol)] for symbol in SYMBOLS if _name(symbol) in uploaded})
        for symbol in SYMBOLS:
            if _name(symbol) not in uploaded:
                image = await asyncio.to_thread(draw_symbol, symbol)
                emojis[f"{{{symbol}}}"] = str(await client.create_application_emoji(name=_name(symbol), image=image))
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.warning("Some mana symbols will show as plain text until the next start: %s", error)
