"""Asking a question: by command, from a message's menu, or by editing an earlier one."""

import re

import discord
from discord import app_commands
from discord.ext import commands

from bot.assistant import MAX_QUESTION
from bot.cogs.options import may_be_private
from bot.documents.model import Request
from bot.service.client import Interaction, TableJudge
from bot.views.forms import Field, filled_in, show_form


def without_mention(message: discord.Message, bot: TableJudge) -> str:
    """The message's text, less any mention of the bot."""
    return re.sub(rf"<@!?{bot.user.id if bot.user else 0}>[,:]?", " ", message.content).strip()


class Asking(commands.Cog):
    @app_commands.command(description="Play out a rules question, with each step and its rule")
    @app_commands.describe(question="What is on the table, what happens, and what you want to know")
    @may_be_private
    async def ask(
        self, interaction: Interaction, question: app_commands.Range[str, 1, MAX_QUESTION], private: bool | None = None
    ) -> None:
        await interaction.client.show(interaction, Request("ask", question), private)


async def _ask_about(interaction: Interaction, message: discord.Message) -> None:
    await interaction.client.show(interaction, Request("ask", without_mention(message, interaction.client)))


async def _edit(interaction: Interaction, request: Request) -> None:
    box = Field("question", "Your question", MAX_QUESTION, request.query, multiline=True)
    await show_form(interaction, "Edit the question", Request("edited"), box)


async def _edited(interaction: Interaction, _: Request) -> None:
    """The new answer is a new message, and stays private if the old one was."""
    private = True if interaction.message and interaction.message.flags.ephemeral else None
    await interaction.client.show(interaction, Request("ask", filled_in(interaction, "question")), private)


async def setup(bot: TableJudge) -> None:
    await bot.add_cog(Asking())
    bot.tree.add_command(app_commands.ContextMenu(name="Ask the judge", callback=_ask_about))
    bot.actions |= {"edit": _edit, "edited": _edited}
