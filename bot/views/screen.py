"""One page of a document as a message: embeds, buttons and menus."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.documents.model import Document, Link, Request, clipped, dotted
from bot.views import addresses, markdown

# With the longest title and footer, a page still fits in a message's 6,000 characters.
PAGE_SIZE, SKIMMABLE_PAGE_SIZE = 3300, 1900
_MESSAGE_SIZE, _MOST_EMBEDS, _MOST_OPTIONS, _ROW = 6000, 10, 25, 5
_PICTURE = "board.png"
_COLOURS = {
    "plain": 0x8E7CC3,
    "computed": 0x2ECC71,
    "depends": 0xF1A208,
    "references": 0x7F8C9A,
    "house": 0xB9770E,
    "problem": 0xE74C3C,
}
_DECORATION = re.compile(r"^> |(?<!\\)\*|~~|<:\w+:\d+>")


class Control(NamedTuple):
    label: str
    address: str
    disabled: bool = False


@dataclass(slots=True)
class Screen:
    """Plain values, so that it can be made in any thread."""

    embeds: list[discord.Embed]
    rows: list[list[Control]] = field(default_factory=list)
    menus: dict[str, list[Control]] = field(default_factory=dict)  # by prompt
    picture: bytes | None = None
    problem: bool = False

    def arguments(self, editing: bool = False) -> dict[str, Any]:
        """For discord.py's methods that send a message, or else those that edit one."""
        files = [discord.File(BytesIO(self.picture), _PICTURE)] if self.picture else []
        arguments = {"embeds": self.embeds, "view": self._view(), "attachments" if editing else "files": files}
        return arguments if editing else {name: value for name, value in arguments.items() if value}

    def _view(self) -> discord.ui.View | None:
        if not self.rows and not self.menus:
            return None
        view = discord.ui.View(timeout=None)
        for row, controls in enumerate(self.rows):
            for label, custom_id, disabled in controls:
                view.add_item(discord.ui.Button(label=label, custom_id=custom_id, disabled=disabled, row=row))
        for row, (prompt, controls) in enumerate(self.menus.items(), len(self.rows)):
            options = [discord.SelectOption(label=control.label, value=control.address) for control in controls]
            view.add_item(
                discord.ui.Select(custom_id=f"{addresses.MENU}{row}", placeholder=prompt, options=options, row=row)
            )
        view.stop()  # discord.py would otherwise keep it in memory; the controls cog handles every click
        return view


def screen(
    document: Document,
    request: Request | None = None,
    emojis: Mapping[str, str] | None = None,
    *,
    show_query: bool = False,
    size: int = PAGE_SIZE,
) -> Screen:
    """The page that `request` asks for. Without a request to page by, the document must fit on one."""
    request = request or Request("none")
    shown = request.query if show_query or not addresses.fits(request) else ""
    pages = markdown.pages(document.paragraphs, emojis or {}, size)
    page = min(max(request.page, 1), len(pages))
    embeds = _embeds(document, pages[page - 1], addresses.footer_line(shown))
    made = Screen(embeds, picture=document.picture, problem=document.tone == "problem")

    def controls(links: Sequence[Link], longest: int = 100) -> list[Control]:
        labels = {addresses.address(link.request, shown): clipped(link.label, longest) for link in links}
        return [Control(label or "…", address) for address, label in labels.items()]

    if len(pages) > 1:
        back, onward = (addresses.address(request._replace(page=to), shown) for to in (page - 1, page + 1))
        place = Control(f"{page} / {len(pages)}", "page", disabled=True)
        made.rows.append([Control("Back", back, page == 1), place, Control("Next", onward, page == len(pages))])
    if len(pages) > _ROW:
        stops = range(0, len(pages), -(-len(pages) // _MOST_OPTIONS))
        made.menus["Go to page"] = controls(
            [Link(f"{stop + 1}: {_opening(pages[stop])}", request._replace(page=stop + 1)) for stop in stops]
        )
    buttons = controls(document.links, 38)
    made.rows += [buttons[at : at + _ROW] for at in range(0, len(buttons), _ROW)]
    if document.menu:
        # Of more choices than a menu holds, those that this page mentions come first.
        crowded = len(document.menu) > _MOST_OPTIONS
        menu = sorted(document.menu, key=lambda link: crowded and link.label not in pages[page - 1])
        made.menus[document.prompt] = controls(menu[:_MOST_OPTIONS])
    return made


def combined(shown: Sequence[tuple[Document, Request]], emojis: Mapping[str, str]) -> Screen:
    """The start of each of several documents in one message, with a menu that opens any of them whole."""
    embeds: dict[object, discord.Embed] = {}
    opened: dict[str, str] = {}
    for document, request in shown:
        room = _MESSAGE_SIZE // len(shown) - 2 * len(document.title) - len(document.footer) - 50
        pages = markdown.pages(document.paragraphs, emojis, max(100, min(room, SKIMMABLE_PAGE_SIZE)))
        more = "There is more: open it from the menu below." if len(pages) > 1 else ""
        for embed in _embeds(document, pages[0], more):
            if embed.url in [other.url for other in embeds.values()]:
                embed.url = None  # Discord shows only the first of the embeds that share an address
            embeds.setdefault((embed.title, embed.description, embed.image.url), embed)
        label = document.title if document.tone == "plain" else dotted(request.query, document.title)
        if document.tone != "problem":
            opened[addresses.address(request, "")] = clipped(label, 100)
    menu = [Control(label, address) for address, label in opened.items()]
    return Screen([*embeds.values()][:_MOST_EMBEDS], menus={"Open one, just for you": menu} if menu else {})


def _embeds(document: Document, page: str, above_footer: str) -> list[discord.Embed]:
    colour = _COLOURS[document.tone]
    title = clipped(markdown.escape(document.title), 256)
    first = discord.Embed(title=title or None, description=page or None, url=document.url, colour=colour)
    first.set_thumbnail(url=document.thumbnail)
    if footer := "\n".join(filter(None, [above_footer, document.footer])):
        first.set_footer(text=clipped(footer, 2048))
    images = [f"attachment://{_PICTURE}"] if document.picture else document.images
    embeds = [first, *(discord.Embed(colour=colour) for _ in images[1:])]
    for embed, image in zip(embeds, images, strict=False):
        embed.set_image(url=image)
    return embeds


def _opening(page: str) -> str:
    return markdown.unescape(_DECORATION.sub("", page.partition("\n")[0]))
