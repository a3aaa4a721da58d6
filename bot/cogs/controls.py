"""Every click on a button or menu, and every submitted modal."""

from typing import Any, cast

import discord
from discord.ext import commands

from bot.service.client import Interaction, TableJudge
from bot.views import addresses


def _address(data: dict[str, Any]) -> str:
    return str(data["values"][0] if data["custom_id"].startswith(addresses.MENU) else data["custom_id"])


class Controls(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        bot, message = interaction.client, interaction.message
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        if not await bot.admit(interaction):
            return
        try:
            footer = message.embeds[0].footer.text if message and message.embeds else ""
            request = addresses.request_at(_address(cast("dict[str, Any]", interaction.data)), footer or "")
            if action := bot.actions.get(request.view):
                await action(interaction, request)
            else:
                await bot.show(interaction, request, private=True)
        except Exception as error:
            await bot.report(interaction, error)


async def setup(bot: TableJudge) -> None:
    await bot.add_cog(Controls())
