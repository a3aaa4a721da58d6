"""Mana symbols of the project's own design: a letter or number on a coloured disc."""

from itertools import combinations

from PIL import Image, ImageDraw

from bot.pictures.canvas import COLOURLESS, INK, MANA_COLOURS, font, png

_WHEEL = "WUBRG"
# A hybrid symbol's colours go the short way round the colour wheel.
_PAIRS = [f"{a}/{b}" if _WHEEL.index(b) - _WHEEL.index(a) <= 2 else f"{b}/{a}" for a, b in combinations(_WHEEL, 2)]
SYMBOLS = (
    *_WHEEL,
    *"TCXQSEYZ",
    *map(str, range(17)),
    "20",
    *_PAIRS,
    *(f"{generic}/{colour}" for generic in "2C" for colour in _WHEEL),
    *(f"{colours}/P" for colours in (*_WHEEL, "C", *_PAIRS)),
)
_SIZE, _FINAL_SIZE = 256, 128  # drawn large and shrunk, for smooth edges
_DISC = (4, 4, _SIZE - 5, _SIZE - 5)


def draw_symbol(symbol: str) -> bytes:
    """A PNG of one of SYMBOLS, which are written without braces."""
    image = Image.new("RGBA", (_SIZE, _SIZE))
    draw = ImageDraw.Draw(image)
    halves = symbol.removesuffix("/P").split("/")
    draw.ellipse(_DISC, INK if symbol == "Q" else MANA_COLOURS.get(halves[0], COLOURLESS))
    if len(halves) == 2:
        draw.pieslice(_DISC, -45, 135, MANA_COLOURS[halves[1]])
    if symbol in ("T", "Q"):
        draw.arc((52, 62, 204, 214), 130, 350, INK if symbol == "T" else "white", 34)
        draw.polygon([(138, 118), (236, 106), (196, 186)], INK if symbol == "T" else "white")
        image = image.rotate(180) if symbol == "Q" else image
    elif symbol.endswith("/P"):
        draw.ellipse((68, 68, 187, 187), outline=INK, width=22)
        draw.line((128, 28, 128, 228), INK, 22)
    elif len(halves) == 2:
        for half, centre in zip(halves, (88, 168), strict=True):
            draw.text((centre, centre), half, INK, font(96), "mm", stroke_width=3)
    else:
        draw.text((128, 128), symbol, INK, font(180 if len(symbol) == 1 else 140), "mm", stroke_width=5)
    return png(image.resize((_FINAL_SIZE, _FINAL_SIZE), Image.Resampling.LANCZOS))
