"""The situation as it was understood, before and after, as a picture."""

import math
import textwrap
from collections import Counter
from collections.abc import Iterable

from PIL import Image, ImageDraw

from bot.answers import Refused
from bot.pictures.canvas import COLOURLESS, INK, MANA_COLOURS, drawable, font, png
from rules_core.judgement import Judgement, PermanentView, PlayerView

_TILE_WIDTH, _TILE_HEIGHT, _GAP, _MARGIN = 176, 124, 10, 20
_BANNER, _NAME_ROW, _NOTE_ROW = 48, 44, 26
MOST_TILES, _MOST_ROWS_FOR_A_ZONE = 24, 3
_BACKGROUND, _BAND, _LIGHT, _DIM = "#22252B", "#383D47", "#F2F3F5", "#AEB4BF"
_GOLD, _LAND, _CHANGED, _DAMAGE = "#E8D083", "#D9BFA0", "#FFB020", "#A31515"


class _Side:
    """One player's part of a panel. Permanents that look alike share a tile."""

    def __init__(self, player: PlayerView, earlier: PlayerView, columns: int) -> None:
        self._player, self._earlier, self._columns = player, earlier, columns
        alike = Counter(sorted(player.battlefield, key=lambda each: ("Land" in each.types, not each.power_toughness)))
        self._tiles = list(alike.items())[:MOST_TILES]
        notes = [] if self._tiles else ["No permanents"]
        if hidden := len(player.battlefield) - sum(count for _, count in self._tiles):
            notes.append(f"and {hidden} more permanents")
        notes += [f"Counters: {number} {kind}" for kind, number in player.counters if number]
        notes += [f"{zone.capitalize()}: {_tally(names)}" for zone, names in player.zones.items() if names]
        if change := player.library_size - earlier.library_size:
            notes.append(f"Library: {abs(change)} {'more' if change > 0 else 'fewer'}")
        wrapper = textwrap.TextWrapper(19 * columns, max_lines=_MOST_ROWS_FOR_A_ZONE, placeholder=" ...")
        self._notes = [row for note in notes for row in wrapper.wrap(drawable(note))]
        self._notes_top = _NAME_ROW + math.ceil(len(self._tiles) / columns) * (_TILE_HEIGHT + _GAP)
        self.height = self._notes_top + len(self._notes) * _NOTE_ROW + _GAP

    def draw(self, draw: ImageDraw.ImageDraw, left: int, top: int) -> None:
        player, middle = self._player, top + _NAME_ROW // 2
        name = drawable(player.name[:1].upper() + player.name[1:16]) + (" (lost)" if player.lost else "")
        draw.text((left, middle), name, _LIGHT, font(24), "lm")
        life_colour = _LIGHT if player.life == self._earlier.life else _CHANGED
        draw.text((left + _width(self._columns), middle), f"{player.life} life", life_colour, font(24), "rm")
        before = Counter(self._earlier.battlefield)
        for at, (permanent, count) in enumerate(self._tiles):
            row, column = divmod(at, self._columns)
            corner = left + column * (_TILE_WIDTH + _GAP), top + _NAME_ROW + row * (_TILE_HEIGHT + _GAP)
            _draw_tile(draw, corner, permanent, count, changed=before[permanent] != count)
        for row, note in enumerate(self._notes):
            draw.text((left, top + self._notes_top + row * _NOTE_ROW), note, _DIM, font(19))


def draw_board(judgement: Judgement) -> bytes:
    """A PNG, with a row for each player. Whatever changed is marked in the second panel."""
    if not judgement.before:
        raise Refused("There is no board to draw: the question wasn't read as one.")
    panels = {"Before": judgement.before}
    if judgement.after:
        panels["After (the first result)" if judgement.branches else "After"] = judgement.after
    most_tiles = max(len(set(player.battlefield)) for players in panels.values() for player in players)
    columns = 2 if most_tiles <= 4 else 3 if most_tiles <= 9 else 4
    rows = [[_Side(player, views[0], columns) for player in views] for views in zip(*panels.values(), strict=True)]
    heights = [max(side.height for side in row) for row in rows]
    panel_width = _width(columns) + 2 * _MARGIN
    image = Image.new("RGB", (panel_width * len(panels), _BANNER + sum(heights)), _BACKGROUND)
    draw = ImageDraw.Draw(image)
    for panel, title in enumerate(panels):
        left, top = panel * panel_width, _BANNER
        draw.rectangle((left, 0, left + panel_width, _BANNER), _BAND)
        draw.text((left + panel_width // 2, _BANNER // 2), title, _LIGHT, font(26), "mm")
        for row, height in zip(rows, heights, strict=True):
            draw.rectangle((left, top, left + panel_width, top + height), outline=_BAND, width=2)
            row[panel].draw(draw, left + _MARGIN, top)
            top += height
    return png(image)


def _width(columns: int) -> int:
    return columns * (_TILE_WIDTH + _GAP) - _GAP


def _draw_tile(
    draw: ImageDraw.ImageDraw, corner: tuple[int, int], permanent: PermanentView, count: int, changed: bool
) -> None:
    left, top = corner
    right, bottom = left + _TILE_WIDTH, top + _TILE_HEIGHT
    draw.rounded_rectangle((left, top, right, bottom), 10, _colour(permanent), _CHANGED if changed else None, 5)
    name = drawable(f"{count} x {permanent.name}" if count > 1 else permanent.name)
    lines = textwrap.wrap(name, 16, max_lines=2, placeholder="...")
    for row, line in enumerate(lines):
        draw.text((left + 10, top + 8 + 21 * row), line, INK, font(19))
    notes = [f"{number} x {kind}" for kind, number in permanent.counters if number]
    notes += [f"on {permanent.attached_to}"] if permanent.attached_to else []
    notes += [f"{permanent.damage} damage"] if permanent.damage else []
    details = drawable(", ".join(notes) or " ".join(permanent.types))
    for row, line in enumerate(textwrap.wrap(details, 21, max_lines=4 - len(lines), placeholder="...")):
        place = left + 10, top + 10 + 21 * len(lines) + 17 * row
        draw.text(place, line, _DAMAGE if permanent.damage else INK, font(15))
    if permanent.tapped:
        draw.rounded_rectangle((left + 8, bottom - 32, left + 82, bottom - 9), 6, INK)
        draw.text((left + 45, bottom - 20), "TAPPED", _LIGHT, font(15), "mm")
    size = font(26 if len(permanent.power_toughness) <= 5 else 15)
    draw.text((right - 10, bottom - 10), permanent.power_toughness, INK, size, "rs", stroke_width=0.5)


def _colour(permanent: PermanentView) -> str:
    if len(permanent.colors) > 1:
        return _GOLD
    return MANA_COLOURS.get(permanent.colors, _LAND if "Land" in permanent.types else COLOURLESS)


def _tally(names: Iterable[str]) -> str:
    counts = Counter(name or "unknown card" for name in names)
    return "; ".join(f"{count} x {name}" if count > 1 else name for name, count in counts.items())
