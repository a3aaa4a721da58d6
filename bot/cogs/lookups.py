"""Slash commands that read the library."""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.assistant import card_key
from bot.cogs.options import Query, choices, complete_card, may_be_private, option
from bot.documents.model import Request
from bot.service.client import Interaction, TableJudge
from rulings.records import Kind, Match

_names_a_card = option("name", "The card's name, however spelt", complete_card)


async def _complete_rule(interaction: Interaction, typed: str) -> list[Choice[str]]:
    desk = interaction.client.desk
    return choices(await desk.look_up(lambda: desk.assistant.complete_rule(typed)))


async def _complete_policy(interaction: Interaction, typed: str) -> list[Choice[str]]:
    desk = interaction.client.desk
    return choices(await desk.look_up(lambda: desk.assistant.complete_policy(typed)))


async def _complete_edition(interaction: Interaction, typed: str) -> list[Choice[str]]:
    editions = sorted(interaction.client.desk.assistant.source.summary.editions, reverse=True)
    return choices((edition, edition) for edition in editions if typed in edition)


class Lookups(commands.Cog):
    @app_commands.command(description="A card, with its rulings and the rules that bear on it")
    @_names_a_card
    @may_be_private
    async def card(self, interaction: Interaction, name: Query, private: bool | None = None) -> None:
        await interaction.client.show(interaction, Request("card", name), private)

    @app_commands.command(description="A card's rulings, or those that match some words or a second card")
    @app_commands.describe(words="Only the rulings that match", other="A second card, whose rulings are searched too")
    @app_commands.rename(other="with")
    @app_commands.autocomplete(other=complete_card)
    @_names_a_card
    @may_be_private
    async def rulings(
        self,
        interaction: Interaction,
        name: Query,
        words: Query | None = None,
        other: Query | None = None,
        private: bool | None = None,
    ) -> None:
        bot, request = interaction.client, Request("rulings", name)
        if words or other:
            house, names = await bot.servers.handbook(interaction.guild_id), filter(None, [name, other])
            cards = await bot.desk.look_up(lambda: [bot.desk.assistant.one_card(each, house) for each in names])
            request = Request("search", words or "", ("", *(card_key(Match(card)) for card in cards)))
        await bot.show(interaction, request, private)

    @app_commands.command(description="Where a card is legal, restricted or banned")
    @_names_a_card
    @may_be_private
    async def legality(self, interaction: Interaction, name: Query, private: bool | None = None) -> None:
        await interaction.client.show(interaction, Request("legality", name), private)

    @app_commands.command(description="A card's price at the last sync")
    @_names_a_card
    @may_be_private
    async def price(self, interaction: Interaction, name: Query, private: bool | None = None) -> None:
        await interaction.client.show(interaction, Request("price", name), private)

    @app_commands.command(description="A rule by its number, or what a keyword, term or piece of slang means")
    @app_commands.describe(query="Such as 702.19b, trample or legend rule")
    @app_commands.autocomplete(query=_complete_rule)
    @may_be_private
    async def rule(self, interaction: Interaction, query: Query, private: bool | None = None) -> None:
        await interaction.client.show(interaction, Request("rule", query), private)

    @app_commands.command(description="Tournament rules and penalties: the MTR, IPG and JAR")
    @app_commands.describe(query="Such as IPG 2.1, missed trigger or slow play")
    @app_commands.autocomplete(query=_complete_policy)
    @may_be_private
    async def policy(self, interaction: Interaction, query: Query, private: bool | None = None) -> None:
        await interaction.client.show(interaction, Request("policy", query), private)

    @app_commands.command(description="How a rule's wording and number have changed")
    @app_commands.describe(query="A rule's number, old or new, or a term")
    @app_commands.autocomplete(query=_complete_rule)
    @may_be_private
    async def history(self, interaction: Interaction, query: Query, private: bool | None = None) -> None:
        await interaction.client.show(interaction, Request("history", query), private)

    @app_commands.command(description="What is new in an edition of the rules")
    @app_commands.describe(edition="Its date; by default the current one")
    @app_commands.autocomplete(edition=_complete_edition)
    @may_be_private
    async def changes(
        self, interaction: Interaction, edition: Query | None = None, private: bool | None = None
    ) -> None:
        await interaction.client.show(interaction, Request("changes", edition or ""), private)

    @app_commands.command(description="Search the rules, glossary, rulings, card text and policy")
    @app_commands.describe(words='Words, mana symbols or "a phrase"', kind="Only this kind of text")
    @may_be_private
    async def search(
        self, interaction: Interaction, words: Query, kind: Kind | None = None, private: bool | None = None
    ) -> None:
        await interaction.client.show(interaction, Request("search", words, (kind,) if kind else ()), private)

    @app_commands.command(description="How to use the bot, with examples that run")
    async def help(self, interaction: Interaction) -> None:
        await interaction.client.show(interaction, Request("help"), private=True)

    @app_commands.command(description="The bot's version, and the age of its cards and rules")
    async def about(self, interaction: Interaction) -> None:
        await interaction.client.show(interaction, Request("about"), private=True)


async def setup(bot: TableJudge) -> None:
    await bot.add_cog(Lookups())
