"""What both kinds of picture need. The font is the one inside Pillow, so nothing has to be installed."""

import unicodedata
from functools import cache
from io import BytesIO

from PIL import Image, ImageFont

MANA_COLOURS = {"W": "#F8F3D0", "U": "#A9D7F5", "B": "#B4A9AC", "R": "#F7A58B", "G": "#9AD3AE"}
COLOURLESS, INK = "#CFC9C4", "#15130F"


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def drawable(text: str) -> str:
    """Without the accents, which the font lacks."""
    return unicodedata.normalize("NFKD", text.replace("’", "'")).encode("ascii", "ignore").decode()


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
