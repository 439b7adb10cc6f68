"""Tests of the terminal's painter, against the codes of ECMA-48 and xterm's colour table."""

import random
import re

import pytest

from prism_stack.frontends.terminal.cells import CellGrid, Color, Style, TerminalInfo
from prism_stack.frontends.terminal.painter import TerminalPainter

RED, BLUE = Color("#ff0000", 9), Color("#005fd7", 4)


def grid(*writings, colors=16, columns=12):
    made = CellGrid(TerminalInfo(columns, 4, colors, ascii_only=False), Style())
    for writing in writings:
        made.write(*writing)
    return made


def change(before, after):
    painter = TerminalPainter()
    painter.paint(before)
    return painter.paint(after).removeprefix("\x1b[?2026h").removesuffix("\x1b[?2026l")


def test_nothing_is_written_while_nothing_changes():
    assert change(grid((1, 1, "same", Style(RED))), grid((1, 1, "same", Style(RED)))) == ""


def test_only_changed_cells_are_written():
    before, after = grid((0, 1, "score 10 x", Style())), grid((0, 1, "score 20 y", Style()))
    assert change(before, after) == "\x1b[2;7H2\x1b[2Cy"


def test_each_picture_is_one_synchronized_update():
    assert re.fullmatch(r"\x1b\[\?2026h.+\x1b\[\?2026l", TerminalPainter().paint(grid()))


def test_a_new_size_clears_the_screen_and_paints_it_all():
    word = (0, 0, "kept", Style())
    assert change(grid(word), grid(word, columns=9)) == "\x1b[0m\x1b[2J\x1b[1;1Hkept"


@pytest.mark.parametrize(
    ("colors", "style", "code"),
    [
        (2**24, Style(RED, BLUE), "38;2;255;0;0;48;2;0;95;215"),
        (256, Style(RED, BLUE), "38;5;196;48;5;26"),
        (256, Style(Color("#121212", 0)), "38;5;233"),
        (16, Style(RED, BLUE), "91;44"),
        (16, Style(BLUE, RED, bold=True), "1;34;101"),
        (16, Style(Color("#000000", 0), bold=True), "30"),  # xterm shows bold black as grey
    ],
)
def test_colours_are_those_that_the_terminal_has(colors, style, code):
    after = grid((0, 0, "x", style), colors=colors)
    assert change(grid(colors=colors), after) == f"\x1b[{code}m\x1b[1;1Hx"


def test_any_run_of_pictures_leaves_the_last_on_screen():
    rng, painter = random.Random(7), TerminalPainter()
    shown, x, y, style = {}, 0, 0, Style()
    effects = {"1": {"bold": True}, "91": {"foreground": RED}, "34": {"foreground": BLUE}}
    effects |= {"101": {"background": RED}, "44": {"background": BLUE}}
    for _ in range(200):
        wanted = grid()
        for _ in range(8):
            look = Style(*rng.choices([None, RED, BLUE], k=2), bold=rng.random() < 0.5)
            wanted.write(rng.randrange(12), rng.randrange(4), "ab c", look)
        codes = re.findall(r"\x1b\[([\d;?]*)(\w)|(.)", painter.paint(wanted))
        for numbers, command, letter in codes:
            if letter:
                shown[x, y] = letter, style
                x = min(x + 1, 11)
            elif command == "H":
                y, x = (int(number) - 1 for number in numbers.split(";"))
            elif command == "C":
                x += int(numbers)
            elif command == "m":
                for number in numbers.split(";"):
                    style = Style() if number == "0" else style._replace(**effects[number])
        blank = (" ", Style())
        assert [[shown.get((i, j), blank) for i in range(12)] for j in range(4)] == wanted.rows
