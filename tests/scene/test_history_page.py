"""Charts, listings and dialogs with no game behind them, in the window and the terminal."""

import pygame
import pytest
from prism_stack.scene.looks import draw_display

from prism_stack.app.outputs.page import (
    Button,
    Chart,
    Choice,
    Figure,
    Figures,
    Listing,
    Page,
    Paragraph,
)
from prism_stack.frontends.terminal.cells import TerminalInfo
from prism_stack.frontends.terminal.screen import draw
from prism_stack.frontends.window.painter import WindowPainter
from prism_stack.scene.draw import Box, Stamp, Text
from support.player import Player, text_area

HEADING = ("Date", "Score", "Lines", "Level", "Time", "Ending")
ROWS = tuple((f"2026-03-0{n} 12:40", "1,128,450", "140", "15", "1:12:03", "Left") for n in range(8))
VALUES = [(), (5,), (7, 7, 7), (-9, -3), tuple(range(120))]


def showing(page, look="prism"):
    return Player().display._replace(page=page, field=None, hints=(), look=look)


def history(values, marked=0):
    items = (
        Choice("Mode", "Marathon", print),
        Figures((Figure("Games", "12"),) * 4),
        Chart("Progress", values, marked if values else None, "least", "most"),
        Listing(HEADING, ROWS if values else (), 8, 2 if values else None, "No games yet"),
        *(Button(name, print, inline=True) for name in ("Watch", "Delete", "Unfinished", "Back")),
    )
    return showing(Page("sheet", "History", items))


def lines(display, ascii_only=False):
    return list(draw(display, TerminalInfo(80, 24, 0, ascii_only)).lines())


@pytest.mark.parametrize("values", VALUES)
def test_the_page_fits_the_window_above_the_hints(values):
    painter = WindowPainter((1280, 800))
    scene = draw_display(painter.canvas, history(values))
    painter.paint(pygame.Surface(painter.size, depth=32), scene)
    texts = [shape for shape in scene.shapes if isinstance(shape, Text) and shape.text]
    assert all(text_area(painter.canvas, text).y > 60 for text in texts)
    assert all(target.area.bottom < 745 for target in scene.targets)
    assert ("No games yet" in [text.text for text in texts]) == (not values)


def test_a_row_is_found_by_its_number():
    scene = draw_display(WindowPainter((1280, 800)).canvas, history((1, 2)))
    for number, row in enumerate(ROWS, 1):
        date = next(s for s in scene.shapes if isinstance(s, Text) and s.text == row[0])
        found = [(t.item, t.step) for t in scene.targets if t.area.holds(date.x, date.y)]
        assert found == [(3, number)]


def test_moving_the_mark_moves_it_up_a_rising_line_and_keeps_the_line():
    canvas = WindowPainter((1280, 800)).canvas
    first, last = (set(draw_display(canvas, history((1, 2, 9), n)).shapes) for n in (0, 2))
    assert any(isinstance(shape, Stamp) and shape.sprite.width > 700 for shape in first)
    assert all(isinstance(shape, Box) for shape in first ^ last)
    before, after = (max(only, key=lambda box: box.width) for only in (first - last, last - first))
    assert after.x > before.x
    assert after.y < before.y


@pytest.mark.parametrize("values", VALUES)
def test_the_page_fits_the_smallest_terminal(values):
    screen = lines(history(values))
    assert "Back" in screen[22]
    chosen = [line.split() for line in screen if "▶" in line]
    assert chosen == ([["▶", *" ".join(ROWS[2]).split()]] if values else [])
    assert "".join(screen).count("▼") == bool(values)
    assert "?" not in "".join(lines(history(values), ascii_only=True))


@pytest.mark.parametrize("look", ["prism", "classic", "pocket"])
def test_a_dialog_stands_in_the_middle_without_a_game(look):
    items = (Paragraph("Its replay goes too."), Button("Keep", print))
    display = showing(Page("dialog", "Delete this game?", items, 1), look)
    scene = draw_display(WindowPainter((1280, 800)).canvas, display)
    (keep,) = scene.targets
    assert keep.area.center_x == pytest.approx(scene.backdrop.width / 2, abs=1)
    assert "Its replay goes too." in "".join(lines(display))
