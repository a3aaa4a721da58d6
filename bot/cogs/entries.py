"""What house rulings and nicknames have in common: choosing, saving, removing and tracing one."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

from discord.app_commands import Choice

from bot.answers import Refused
from bot.cogs.options import MOST_CHOICES, choices, moderator, server_of
from bot.documents import house
from bot.documents.model import Document, Request, dotted
from bot.service.client import Interaction, turns_a_page
from bot.views.screen import SKIMMABLE_PAGE_SIZE, Screen, screen
from rulings.house import Entry, EntryKind, HouseError, StoreUnavailable
from rulings.house.drafts import drafted
from rulings.house.store import HouseStore
from rulings.text import words


def completer(kind: EntryKind) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        bot = interaction.client
        handbook = await bot.servers.handbook(interaction.guild_id)
        found = await bot.desk.look_up(lambda: handbook.search(typed, kind, MOST_CHOICES))
        numbered = handbook.entries.get(_number(typed))
        entries = dict.fromkeys([numbered, *found] if numbered and numbered.kind == kind else found)
        return choices((_label(entry), f"#{entry.number}") for entry in entries)

    return complete


async def chosen(interaction: Interaction, kind: EntryKind, typed: str) -> Entry:
    """The entry of this server that a moderator means by a number, by the nickname, or by words that only it has."""
    handbook = await interaction.client.servers.handbook(await moderator(interaction))
    if handbook.missing:
        raise StoreUnavailable
    named = handbook.nickname(typed) if kind == "nickname" and not typed.startswith("#") else None
    entry = named or handbook.entries.get(_number(typed))
    if entry is None and not _number(typed) and words(typed) and len(fitting := handbook.search(typed, kind, 2)) == 1:
        entry = fitting[0]
    if entry is None or entry.kind != kind:
        raise Refused(f"This server has no {kind} “{typed}”, or has several. Choose one from the list as you type.")
    return entry


async def save(interaction: Interaction, entry: Entry, cards: str) -> None:
    """Add the entry, or replace the one with its number, in the name of the moderator who asks."""
    bot, server = interaction.client, await moderator(interaction)

    def write(store: HouseStore) -> Document:
        draft = drafted(replace(entry, author=interaction.user.name, date=""), cards, bot.desk.assistant.library)
        if draft.number:
            return house.changed("Saved", store.edit(server, draft))
        if stored := store.add(server, [draft]):
            return house.changed("Saved", stored[0])
        raise Refused(f"This server already has that {entry.kind}.")

    try:
        await change(interaction, write)
    except HouseError as error:
        # Discord has closed the form by now, and the text would otherwise be lost with it.
        raise Refused(f"{error}\n\nNothing was saved. You wrote:\n{entry.text}") from None


async def remove(interaction: Interaction, kind: EntryKind, typed: str) -> None:
    number, server, author = (await chosen(interaction, kind, typed)).number, server_of(interaction), interaction.user
    await change(interaction, lambda store: house.changed("Removed", store.remove(server, kind, number, author.name)))


async def change(interaction: Interaction, write: Callable[[HouseStore], Document]) -> None:
    """Change the server's data, and only then confirm it. The caller has checked the user's permissions."""
    bot = interaction.client

    async def confirmation() -> Screen:
        return screen(await bot.servers.change(server_of(interaction), write), emojis=bot.symbols)

    await bot.respond(interaction, confirmation())


async def show_history(interaction: Interaction, kind: EntryKind, typed: str | None) -> None:
    """A removed entry is no longer offered, but its number still finds its history."""
    number = (_number(typed) or (await chosen(interaction, kind, typed)).number) if typed else 0
    await history_page(interaction, Request("log", "", (kind, str(number))))


async def history_page(interaction: Interaction, request: Request) -> None:
    bot, server = interaction.client, await moderator(interaction)
    kind: EntryKind = "nickname" if request.options[0] == "nickname" else "ruling"

    def read(store: HouseStore) -> Screen:
        document = house.history(kind, store.history(server, kind, int(request.options[1]) or None))
        return screen(document, request, bot.symbols, size=SKIMMABLE_PAGE_SIZE)

    await bot.respond(interaction, bot.servers.read(server, read), in_place=turns_a_page(interaction, request))


def _number(typed: str) -> int:
    digits = typed.strip().removeprefix("#")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else 0


def _label(entry: Entry) -> str:
    return dotted(f"#{entry.number}", *entry.cards, entry.topic, " ".join(entry.text.split()))
