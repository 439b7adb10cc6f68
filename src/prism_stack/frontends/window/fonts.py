"""Measuring and rendering of text in the game's fonts."""

from functools import cache, lru_cache
from pathlib import Path

import pygame

import prism_stack
from prism_stack.scene.draw import Font

_FOLDER = Path(prism_stack.__file__).parent / "assets"
# Below this many pixels, hinting bends letters and their widths, so text is drawn large and shrunk.
_SMALLEST_HINTED = 11
_OVERSAMPLED_SIZE = 48
_MEASURED_SIZE = 200
_FILES: dict[Font, str] = {
    "text": "DejaVuSans.ttf",
    "display": "Oxanium-SemiBold.ttf",
    "heavy": "Oxanium-ExtraBold.ttf",
}


@lru_cache(maxsize=48)
def _font(pixels: int, face: Font) -> pygame.Font:
    return pygame.Font(_FOLDER / _FILES[face], pixels)


@cache
def _init_fonts() -> None:
    pygame.font.init()


class Fonts:
    """The game's fonts at one scale. Sizes are given in design units."""

    def __init__(self, scale: float) -> None:
        _init_fonts()
        self._scale = scale

    def render(
        self, text: str, size: float, face: Font, spacing: float, color: str
    ) -> tuple[pygame.Surface, int]:
        """Return a line of text, and how far its baseline lies below its top, in pixels."""
        pixels = size * self._scale
        drawn_size = _OVERSAMPLED_SIZE if pixels < _SMALLEST_HINTED else round(pixels)
        font, shrink = _font(drawn_size, face), pixels / drawn_size
        if spacing:
            line = _render_spaced(font, text, spacing * self._scale / shrink, color)
        else:
            line = font.render(text, True, color)
        # Hinting changes the width, but a line must be as wide as the layout was told.
        width = (measure(text, size, face) + spacing * (len(text) - 1)) * self._scale
        if pixels < _SMALLEST_HINTED:
            small = max(round(width), 1), max(round(line.height * shrink), 1)
            return pygame.transform.smoothscale(line, small), round(font.get_ascent() * shrink)
        if line.width > width + 2:
            line = pygame.transform.smoothscale(line, (round(width) + 2, line.height))
        return line, font.get_ascent()


def _render_spaced(font: pygame.Font, text: str, spacing: float, color: str) -> pygame.Surface:
    """Render a line with extra pixels between its letters."""
    width, height = font.size(text)
    line = pygame.Surface((round(width + spacing * (len(text) - 1)), height), pygame.SRCALPHA)
    line.fill(f"{color}00")
    for number, letter in enumerate(text):
        glyph = font.render(letter, True, color)
        end = font.size(text[: number + 1])[0]  # measured from the start, so that kerning is kept
        line.blit(glyph, (round(end - glyph.width + spacing * number), 0))
    return line


@lru_cache(maxsize=4096)
def measure(text: str, size: float, face: Font) -> float:
    """Return the width of a text in design units, which is the same at every scale."""
    _init_fonts()
    width: int = _font(_MEASURED_SIZE, face).size(text)[0]
    return width * size / _MEASURED_SIZE
