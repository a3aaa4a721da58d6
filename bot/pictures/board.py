"""The situation as it was understood, before and after, as a picture narrow enough for a phone."""

import textwrap
from collections import Counter
from collections.abc import Iterable

from PIL import Image, ImageDraw

from bot.answers import Refused
from bot.pictures.canvas import COLOURLESS, INK, MANA_COLOURS, drawable, font, png
from rules_core.judgement import Judgement, PermanentView, PlayerView

_COLUMNS, _TILE_WIDTH, _TILE_HEIGHT, _GAP, _MARGIN = 4, 176, 124, 10, 22
_WIDTH = 2 * _MARGIN + _COLUMNS * _TILE_WIDTH + (_COLUMNS - 1) * _GAP
_BANNER, _NAME_ROW, _ZONE_ROW = 52, 44, 26
MOST_TILES, _MOST_ZONE_ROWS = 24, 3
_BACKGROUND, _BAND, _LIGHT, _DIM = "#22252B", "#383D47", "#F2F3F5", "#AEB4BF"
_GOLD, _LAND, _CHANGED, _DAMAGE = "#E8D083", "#D9BFA0", "#FFB020", "#A31515"


class _Side:
    """One player's part of a panel. Permanents that look alike share a tile."""

    def __init__(self, player: PlayerView, earlier: PlayerView | None) -> None:
        self.player, self.earlier = player, earlier or player
        alike = Counter(sorted(player.battlefield, key=lambda each: ("Land" in each.types, not each.power_toughness)))
        self.tiles = list(alike.items())[:MOST_TILES]
        self.notes = [] if self.tiles else ["No permanents"]
        if hidden := len(player.battlefield) - sum(count for _, count in self.tiles):
            self.notes.append(f"and {hidden} more permanents")
        for zone, names in player.zones.items():
            if names:
                note = drawable(f"{zone.capitalize()}: {_tally(name or 'unknown card' for name in names)}")
                self.notes += textwrap.wrap(note, 76, max_lines=_MOST_ZONE_ROWS, placeholder=" ...")
        self._tiles_height = -(-len(self.tiles) // _COLUMNS) * (_TILE_HEIGHT + _GAP)
        self.height = _NAME_ROW + self._tiles_height + len(self.notes) * _ZONE_ROW + 2 * _GAP

    def draw(self, draw: ImageDraw.ImageDraw, top: int) -> None:
        player = self.player
        name = drawable(player.name[:1].upper() + player.name[1:30]) + (" (lost)" if player.lost else "")
        draw.text((_MARGIN, top + _NAME_ROW // 2), name, _LIGHT, font(25), "lm")
        facts = [f"{number} {kind}" for kind, number in player.counters if number]
        facts += [f"library {player.library_size}", f"{player.life} life"]
        changed = (player.life, player.counters) != (self.earlier.life, self.earlier.counters)
        place = (_WIDTH - _MARGIN, top + _NAME_ROW // 2)
        draw.text(place, drawable("    ".join(facts)), _CHANGED if changed else _LIGHT, font(21), "rm")
        before = Counter(self.earlier.battlefield)
        for at, (permanent, count) in enumerate(self.tiles):
            row, column = divmod(at, _COLUMNS)
            corner = _MARGIN + column * (_TILE_WIDTH + _GAP), top + _NAME_ROW + row * (_TILE_HEIGHT + _GAP)
            _draw_tile(draw, corner, permanent, count, changed=before[permanent] != count)
        for row, note in enumerate(self.notes):
            draw.text((_MARGIN, top + _NAME_ROW + self._tiles_height + row * _ZONE_ROW), note, _DIM, font(19))


def draw_board(judgement: Judgement) -> bytes:
    """A PNG. Whatever changed is marked in the second panel."""
    if not judgement.before:
        raise Refused("There is no board to draw: the question wasn't read as one.")
    panels = {"Before": [_Side(player, None) for player in judgement.before]}
    if judgement.after:
        title = "After (the first of the possible results)" if judgement.branches else "After"
        panels[title] = [_Side(*pair) for pair in zip(judgement.after, judgement.before, strict=True)]
    height = sum(_BANNER + sum(side.height for side in sides) for sides in panels.values())
    image = Image.new("RGB", (_WIDTH, height), _BACKGROUND)
    draw, top = ImageDraw.Draw(image), 0
    for title, sides in panels.items():
        draw.rectangle((0, top, _WIDTH, top + _BANNER - 6), _BAND)
        draw.text((_WIDTH // 2, top + _BANNER // 2 - 3), title, _LIGHT, font(26), "mm")
        top += _BANNER
        for side in sides:
            side.draw(draw, top)
            top += side.height
            if side is not sides[-1]:
                draw.line((_MARGIN, top - _GAP // 2, _WIDTH - _MARGIN, top - _GAP // 2), _BAND, 2)
    return png(image)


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
    return "; ".join(f"{count} x {name}" if count > 1 else name for name, count in Counter(names).items())
