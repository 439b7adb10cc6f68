"""Measuring and rendering of text in the game's font, DejaVu Sans."""

from functools import cache, lru_cache
from pathlib import Path

import pygame

import prism_stack

_FOLDER = Path(prism_stack.__file__).parent / "assets"
# Below this many pixels, hinting bends letters and their widths, so text is drawn large and shrunk.
_SMALLEST_HINTED = 11
_OVERSAMPLED_SIZE = 48


@lru_cache(maxsize=48)
def _font(pixels: int, bold: bool) -> pygame.Font:
    return pygame.Font(_FOLDER / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"), pixels)


@cache
def _init_fonts() -> None:
    pygame.font.init()


class Fonts:
    """The regular and bold fonts at one scale. Sizes are given in design units."""

    def __init__(self, scale: float) -> None:
        _init_fonts()
        self._scale = scale

    def _font_for(self, size: float, bold: bool) -> tuple[pygame.Font, float]:
        """Return a font, and by how much to shrink what it draws."""
        pixels = size * self._scale
        if pixels < _SMALLEST_HINTED:
            return _font(_OVERSAMPLED_SIZE, bold), pixels / _OVERSAMPLED_SIZE
        return _font(round(pixels), bold), 1

    def measure(self, text: str, size: float, bold: bool) -> float:
        """Return the width of a text in design units."""
        font, shrink = self._font_for(size, bold)
        return font.size(text)[0] * shrink / self._scale

    def render(
        self, text: str, size: float, bold: bool, spacing: float, color: str
    ) -> tuple[pygame.Surface, int]:
        """Return a line of text, and how far its baseline lies below its top, in pixels."""
        font, shrink = self._font_for(size, bold)
        if spacing:
            line = _render_spaced(font, text, spacing * self._scale / shrink, color)
        else:
            line = font.render(text, True, color)
        if shrink != 1:
            small = [max(round(side * shrink), 1) for side in line.size]
            line = pygame.transform.smoothscale(line, small)
        return line, round(font.get_ascent() * shrink)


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
