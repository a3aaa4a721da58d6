"""Checks that a reply is within Discord's limits, and that Discord would show exactly the words that were meant."""

import re

from bot.pictures.symbols import SYMBOLS
from bot.views import addresses, markdown, routes
from bot.views.screen import SKIMMABLE_PAGE_SIZE
from rulings.house import Handbook

EMOJIS = {f"{{{symbol}}}": f"<:mana_{number:03}:{10**18}>" for number, symbol in enumerate(SYMBOLS)}
_SYMBOL_OF = {emoji: symbol for symbol, emoji in EMOJIS.items()}
_LITERAL = re.compile(r"\\([^\w\s]|_)|<:\w+:\d+>|https?://[\w./?=&%#:+@-]+")
_STYLED = re.compile(r"\*\*(\S(?:.*?\S)??)\*\*|\*([^\s*](?:[^*]*[^\s*])?)\*|~~(.+?)~~")
_ACCIDENT = re.compile(r"[*_~`|\\\[<]|^\s*(#|>|-|\+ |\d+[.)] )")


def displayed(page):
    """The text that Discord shows for some markdown. Fails on any markup that the bot didn't mean."""
    lines = []
    for line in page.split("\n"):
        literals = [_SYMBOL_OF.get(found[0], found[1] or found[0]) for found in _LITERAL.finditer(line)]
        line = re.sub(r"^> ", "", _LITERAL.sub("\0", line))
        line = _STYLED.sub(lambda found: "\1" + found[found.lastindex], line)
        assert not _ACCIDENT.search(line), line
        pieces = line.replace("\1", "").split("\0")
        lines.append("".join(piece + literal for piece, literal in zip(pieces, [*literals, ""], strict=True)))
    return "\n".join(lines)


def check_words(paragraphs, size=SKIMMABLE_PAGE_SIZE):
    pages = markdown.pages(paragraphs, EMOJIS, size)
    assert max(map(len, pages)) <= size
    meant = "".join(span.text for paragraph in paragraphs for span in paragraph.spans)
    assert "".join("".join(map(displayed, pages)).split()) == "".join(meant.split())


def check_limits(screen):
    assert 0 < len(screen.embeds) <= 10
    assert sum(map(len, screen.embeds)) <= 6000
    for embed in screen.embeds:
        assert embed.title or embed.description or embed.image.url
        for text, most in ((embed.title, 256), (embed.description, 4096), (embed.footer.text, 2048)):
            assert len(text or "") <= most
    assert len(screen.rows) + len(screen.menus) <= 5
    buttons = [button for row in screen.rows for button in row]
    groups = [(buttons, 25, 80), *((options, 25, 100) for options in screen.menus.values())]
    for group, most, longest_label in groups:
        assert len({control.address for control in group}) == len(group) <= most
        assert all(0 < len(control.label) <= longest_label and 0 < len(control.address) <= 100 for control in group)


def check_view(assistant, request, house=None):
    """Check a view's words and every one of its pages. Returns the requests that its first page leads to."""
    context = routes.Context(assistant, house or Handbook(), EMOJIS, True, "")
    check_words(routes.make_document(context, request).paragraphs)
    first = screen = routes.render(context, request)
    footer = first.embeds[0].footer.text or ""
    while True:
        check_limits(screen)
        onward = [button for row in screen.rows for button in row if button.label == "Next" and not button.disabled]
        if not onward:
            break
        screen = routes.render(context, addresses.request_at(onward[0].address, footer))
    controls = [control for group in (*first.rows, *first.menus.values()) for control in group if not control.disabled]
    return [addresses.request_at(control.address, footer) for control in controls]
