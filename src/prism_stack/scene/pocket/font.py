"""Setting lines of Pocket's lettering."""

from functools import lru_cache

from prism_stack.scene.draw import ALIGNMENTS, Align, Sprite, Stamp
from prism_stack.scene.pocket.glyphs import GLYPHS, MISSING
from prism_stack.scene.pocket.pixels import INK, picture

LINE = 10


def glyph_rows(letter: str) -> list[str]:
    return GLYPHS.get(letter, MISSING).split()


@lru_cache(maxsize=1024)
def width_of(text: str) -> int:
    return max(sum(len(glyph_rows(letter)[0]) + 1 for letter in text) - 1, 0)


@lru_cache(maxsize=512)
def _glyph(letter: str, tone: str, zoom: int) -> Sprite:
    """With a spare column and row, so that rounding in a tiny window cuts no stroke off."""
    return picture([*(f"{row}." for row in glyph_rows(letter)), "."], zoom, tone)


@lru_cache(maxsize=256)
def _line(text: str, tone: str, zoom: int) -> Sprite:
    stamps, x = [], 0.0
    for letter in text:
        stamps.append(Stamp(_glyph(letter, tone, zoom), x, 0))
        x += stamps[-1].sprite.width
    return Sprite(max(x, 1), LINE * zoom, stamps)


def write(
    x: float, y: float, text: str, tone: str = INK, align: Align = "left", zoom: int = 1
) -> Stamp:
    """`y` is the top of the capitals."""
    line = _line(text, tone, zoom)
    return Stamp(line, int(x - (line.width - zoom) * ALIGNMENTS[align]), y)
