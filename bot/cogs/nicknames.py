"""/nickname: a server's own names for cards."""

from discord import app_commands
from discord.ext import commands

from bot.cogs import entries
from bot.cogs.options import Filter, Query, complete_card, in_servers_only, may_be_private, option
from bot.documents.model import Request
from bot.service.client import Interaction, TableJudge
from rulings.house import Entry
from rulings.house.records import MAX_NICKNAME

_picks_a_nickname = option("nickname", "One of this server's nicknames", entries.completer("nickname"))
_picks_a_card = option("card", "The card that it means", complete_card)


@in_servers_only
class Nicknames(commands.GroupCog, name="nickname", description="This server's own names for cards"):
    @app_commands.command(description="Give a card a nickname in this server (moderators)")
    @app_commands.describe(nickname="What people here call the card")
    @_picks_a_card
    async def add(
        self, interaction: Interaction, nickname: app_commands.Range[str, 1, MAX_NICKNAME], card: Query
    ) -> None:
        await entries.save(interaction, Entry("nickname", nickname), card)

    @app_commands.command(description="Point a nickname at another card (moderators)")
    @_picks_a_nickname
    @_picks_a_card
    async def edit(self, interaction: Interaction, nickname: Filter, card: Query) -> None:
        await entries.save(interaction, await entries.chosen(interaction, "nickname", nickname), card)

    @app_commands.command(description="Remove a nickname (moderators)")
    @_picks_a_nickname
    async def remove(self, interaction: Interaction, nickname: Filter) -> None:
        await entries.remove(interaction, "nickname", nickname)

    @app_commands.command(name="list", description="This server's nicknames")
    @app_commands.describe(words="Only those with these words in the nickname or the card's name")
    @may_be_private
    async def listing(self, interaction: Interaction, words: Filter | None = None, private: bool | None = None) -> None:
        await interaction.client.show(interaction, Request("nicknames", words or ""), private)

    @app_commands.command(description="Who changed a nickname, when and how (moderators)")
    @_picks_a_nickname
    async def history(self, interaction: Interaction, nickname: Filter | None = None) -> None:
        await entries.show_history(interaction, "nickname", nickname)


async def setup(bot: TableJudge) -> None:
    await bot.add_cog(Nicknames())
