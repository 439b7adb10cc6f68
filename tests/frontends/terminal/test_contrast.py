"""Text has a contrast of 4.5 to 1 by WCAG 2, in the colours that the terminal is sent."""

import re
from dataclasses import replace
from functools import cache
from typing import get_args

import pytest

from prism_stack.app.outputs.frame import Look
from prism_stack.app.outputs.page import Tone
from prism_stack.frontends.terminal.cells import CellGrid, Style, TerminalInfo
from prism_stack.frontends.terminal.painter import TerminalPainter
from prism_stack.frontends.terminal.theme.skins import skin_for
from prism_stack.scene.palette import PIECES
from support.contrast import ratio
from support.gallery import gallery
from support.terminal_text import draw

DEPTHS = (256, 2**24)
# Walls, the grid, the shading of blocks and Pocket's cover. Large figures count as text.
ORNAMENT = " ─│╭╮╰╯·▁▒/"


def rgb_of(code):
    """Read `2;R;G;B`, or `5;N` by xterm's table."""
    kind, number, *rest = map(int, code.split(";"))
    if kind == 2:
        return number, *rest
    if number >= 232:
        return (8 + 10 * (number - 232),) * 3
    steps = ((number - 16) // 36, (number - 16) // 6 % 6, (number - 16) % 6)
    return tuple(step and 55 + 40 * step for step in steps)


@cache
def contrast_of(style, colors):
    grid = CellGrid(TerminalInfo(1, 1, colors, False), Style())
    grid.write(0, 0, "x", style)
    foreground, background = re.search(
        r"38;([\d;]+);48;([\d;]+)m", TerminalPainter().paint(grid)
    ).groups()
    return ratio(rgb_of(foreground), rgb_of(background))


@pytest.mark.parametrize("high_contrast", [False, True])
def test_all_text_on_every_screen_can_be_read(high_contrast):
    misses = {}
    for name, display in gallery().items():
        settings = replace(display.settings, high_contrast=high_contrast)
        grid = draw(display._replace(settings=settings), TerminalInfo(80, 24, 256, False))
        for letter, style in {cell for row in grid.rows for cell in row}:
            if letter not in ORNAMENT and min(contrast_of(style, n) for n in DEPTHS) < 4.5:
                misses[style] = name, letter
    assert not misses


@pytest.mark.parametrize("colors", DEPTHS)
@pytest.mark.parametrize("look", get_args(Look))
def test_text_that_a_new_screen_may_use_can_be_read(look, colors):
    skin = skin_for(look, True, False, False)
    papers = ((skin, skin.ground), (skin, skin.panel), (skin.chosen, skin.chosen.panel))
    styles = [
        on.text(tone)._replace(background=under.background)
        for on, under in papers
        for tone in get_args(Tone)
    ]
    styles += [
        skin.colored(PIECES[kind], kind)._replace(background=skin.ground.background)
        for kind in "TI"
    ]
    styles.append(skin.faint._replace(background=skin.empty.style.background))
    assert [style for style in styles if contrast_of(style, colors) < 4.5] == []


@pytest.mark.parametrize("look", get_args(Look))
def test_what_is_chosen_stands_out_even_in_sixteen_colours(look):
    skin = skin_for(look, True, False, False)
    assert skin.chosen.panel.background.ansi not in (
        skin.ground.background.ansi,
        skin.panel.background.ansi,
    )
