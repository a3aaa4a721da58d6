"""Modals. Like buttons, they carry their request in their id, so one that is open during a restart still submits."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import discord

from bot.documents.model import Request
from bot.views import addresses


class Field(NamedTuple):
    name: str
    label: str
    longest: int
    value: str = ""
    required: bool = True
    multiline: bool = False


async def show_form(interaction: discord.Interaction, title: str, request: Request, *fields: Field) -> None:
    """Any query in `request` must be the one in the footer of the message whose button was clicked."""
    modal = discord.ui.Modal(title=title, custom_id=addresses.address(request, request.query))
    for field in fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.paragraph if field.multiline else discord.TextStyle.short,
            default=field.value[: field.longest] or None,
            required=field.required,
            max_length=field.longest,
        )
        modal.add_item(discord.ui.Label(text=field.label, component=box))
    modal.stop()  # discord.py would otherwise keep it in memory; the controls cog handles the submission
    await interaction.response.send_modal(modal)


def filled_in(interaction: discord.Interaction, name: str) -> str:
    """What was typed in one field of a submitted modal."""
    return next((box.get("value") or "" for box in _nested(interaction.data) if box.get("custom_id") == name), "")


def _nested(component: Any) -> Iterator[dict[str, Any]]:
    for child in [*component.get("components", ()), *filter(None, [component.get("component")])]:
        yield child
        yield from _nested(child)
