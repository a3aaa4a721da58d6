"""/house: a server's own rulings, and moving its data in and out."""

from io import BytesIO
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.cogs import entries
from bot.cogs.options import Filter, choices, complete_card, in_servers_only, manager, may_be_private, moderator, option
from bot.documents import house
from bot.documents.model import Document, Link, Request
from bot.service.client import Interaction, TableJudge
from bot.views.forms import Field, filled_in, show_form
from bot.views.screen import screen
from rulings.house import Entry, exchange
from rulings.house.drafts import CARD_SEPARATOR
from rulings.house.records import MAX_TEXT, MAX_TOPIC
from rulings.house.store import HouseStore

_LONGEST_CARD_LIST = 1500
_picks_a_ruling = option("ruling", "Its number, or some of its words to choose by", entries.completer("ruling"))


async def _complete_cards(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Completes the last name of a list."""
    *earlier, last = (name.strip() for name in typed.split("|"))
    lists = [CARD_SEPARATOR.join([*earlier, choice.value]) for choice in await complete_card(interaction, last)]
    return choices((names, names) for names in lists if len(names) <= 100)


async def show_ruling_form(interaction: Interaction, entry: Entry) -> None:
    """For a new ruling, if the entry has no number."""
    await show_form(
        interaction,
        f"House ruling #{entry.number}" if entry.number else "New house ruling",
        Request("saved", "", (str(entry.number),)),
        Field("text", "Ruling", MAX_TEXT, entry.text, multiline=True),
        Field("cards", "Cards, separated by |", _LONGEST_CARD_LIST, CARD_SEPARATOR.join(entry.cards), required=False),
        Field("topic", "Topic", MAX_TOPIC, entry.topic, required=False),
    )


async def _saved(interaction: Interaction, request: Request) -> None:
    text, cards, topic = (filled_in(interaction, name) for name in ("text", "cards", "topic"))
    await entries.save(interaction, Entry("ruling", text, topic=topic, number=int(request.options[0])), cards)


async def _erased(interaction: Interaction, _: Request) -> None:
    server = manager(interaction)

    def erase(store: HouseStore) -> Document:
        store.erase(server)
        return house.notice("Erased", "The bot now holds nothing about this server.")

    await entries.change(interaction, erase)


@in_servers_only
class House(commands.GroupCog, name="house", description="This server's own rulings"):
    @app_commands.command(description="Add a house ruling on some cards or a topic (moderators)")
    @app_commands.describe(
        text="The ruling",
        cards="The cards that it is about, separated by |",
        topic="A few words, such as mulligan: it shows whenever they are all in a question or look-up",
    )
    @app_commands.autocomplete(cards=_complete_cards)
    async def add(
        self,
        interaction: Interaction,
        text: Range[str, 1, MAX_TEXT],
        cards: Range[str, 1, _LONGEST_CARD_LIST] | None = None,
        topic: Range[str, 1, MAX_TOPIC] | None = None,
    ) -> None:
        await entries.save(interaction, Entry("ruling", text, topic=topic or ""), cards or "")

    @app_commands.command(description="Change a house ruling (moderators)")
    @_picks_a_ruling
    async def edit(self, interaction: Interaction, ruling: Filter) -> None:
        await show_ruling_form(interaction, await entries.chosen(interaction, "ruling", ruling))

    @app_commands.command(description="Remove a house ruling (moderators)")
    @_picks_a_ruling
    async def remove(self, interaction: Interaction, ruling: Filter) -> None:
        await entries.remove(interaction, "ruling", ruling)

    @app_commands.command(name="list", description="This server's house rulings")
    @app_commands.describe(words="Only those with these words, cards or topic")
    @may_be_private
    async def listing(self, interaction: Interaction, words: Filter | None = None, private: bool | None = None) -> None:
        await interaction.client.show(interaction, Request("house", words or ""), private)

    @app_commands.command(description="Who changed a house ruling, when and how (moderators)")
    @_picks_a_ruling
    async def history(self, interaction: Interaction, ruling: Filter | None = None) -> None:
        await entries.show_history(interaction, "ruling", ruling)

    @app_commands.command(description="Download the house rulings and nicknames (moderators)")
    @app_commands.rename(form="format")
    @app_commands.describe(form="CSV for a spreadsheet, or JSON")
    async def export(self, interaction: Interaction, form: Literal["csv", "json"] = "csv") -> None:
        server = await moderator(interaction)
        await interaction.response.defer(ephemeral=True)
        files = await interaction.client.servers.read(
            server, lambda store: exchange.in_parts(store.entries(server), exchange.WRITERS[form])
        )
        for part, data in enumerate(files, 1):
            name = f"house-rulings{f'-{part}' if len(files) > 1 else ''}.{form}"
            await interaction.followup.send(file=discord.File(BytesIO(data), name), ephemeral=True)

    @app_commands.command(
        name="import", description="Add the rulings and nicknames in a file: all or none (moderators)"
    )
    @app_commands.describe(file="A CSV or JSON file, laid out as /house export writes it")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        bot, server = interaction.client, await moderator(interaction)
        exchange.check_size(file.size)
        await interaction.response.defer(ephemeral=True)
        data = await file.read()

        def add(store: HouseStore) -> str:
            found = exchange.read_entries(data, bot.desk.assistant.library, interaction.user.name)
            return house.imported(len(found), len(store.add(server, found)))

        await interaction.followup.send(await bot.servers.change(server, add), ephemeral=True)

    @app_commands.command(description="Erase everything that the bot holds about this server (Manage Server)")
    async def erase(self, interaction: Interaction) -> None:
        manager(interaction)
        warning = house.notice(
            "Erase this server's data?",
            "Its rulings, nicknames, history and settings will go for good. /house export saves a copy.",
        )
        warning.links = [Link("Erase everything", Request("erased"))]
        await interaction.response.send_message(**screen(warning).arguments(), ephemeral=True)


async def setup(bot: TableJudge) -> None:
    await bot.add_cog(House())
    bot.actions |= {"saved": _saved, "erased": _erased, "log": entries.history_page}
