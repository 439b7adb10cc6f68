"""A study and the practice tools, drawn wide, upright and in a terminal."""

from dataclasses import replace
from itertools import combinations

import pytest
from prism_stack.scene.looks import draw_display

from prism_stack import CLASSIC, MODERN, POCKET, Game
from prism_stack.app.outputs.frame import Field, Mark, Tool
from prism_stack.app.outputs.page import Button, Chart, Figure, Figures, Hint, Page
from prism_stack.frontends.terminal.cells import TerminalInfo
from prism_stack.frontends.terminal.screen import draw
from prism_stack.scene.draw import UPRIGHT, WIDE, Area, Box, Text
from prism_stack.scene.palette import GOOD
from support.player import Player, text_area

REASON = "Covered four cells. The well would have cleared two whole lines."
DEEDS = ("Play from here", "Watch", "Copy", "New game", "Back")
RULES = [MODERN, POCKET, CLASSIC.resized(4, 3), CLASSIC.resized(40, 60)]
TERMINAL = TerminalInfo(80, 24, 0, True)
each_shape = pytest.mark.parametrize("size", [WIDE, UPRIGHT])


def study(player, rules):
    floor = rules.well.height - 1
    marks = (
        Mark(tuple((x, floor) for x in range(4)), "played", "You played"),
        Mark(tuple((x, y) for y in (floor - 1, floor) for x in (2, 3)), "better", "Better: hold"),
    )
    figures = {"Reviewing": "87%", "Score": "1,228,450", "Pieces/s": "1.08", "Finesse": "92%"}
    heights = tuple(n % 17 for n in range(120))
    items = (
        Figures(tuple(Figure(*pair) for pair in figures.items())),
        Chart("Stack height", heights, 30, "0", "16", ((30, "bad"), (90, "warning")), True),
        *(
            Button(f"Piece {n} · Blunder", print, icon="I", detail=REASON, tone="bad")
            for n in "123"
        ),
        *(Button(deed, print, inline=True) for deed in DEEDS),
    )
    field = Field(rules, Game(rules, seed=1).view(), (), caption="Piece 59 of 300", marks=marks)
    return player.display._replace(page=Page("study", "Review", items, 2), field=field)


def assert_tidy(player, display):
    canvas = player.painter.canvas
    scene = draw_display(canvas, display)
    texts = [text_area(canvas, s) for s in scene.shapes if isinstance(s, Text) and s.text]
    for areas in (texts, [target.area for target in scene.targets]):
        assert not [pair for pair in combinations(areas, 2) if Area.overlaps(*pair)]
        for area in areas:
            assert 0 <= area.x < area.right <= canvas.width
            assert 0 <= area.y < area.bottom <= canvas.height
    assert all(min(target.area[2:]) >= 44 for target in scene.targets)
    return scene


@each_shape
@pytest.mark.parametrize("rules", RULES)
def test_a_study_fits_and_all_but_its_figures_can_be_touched(size, rules):
    player = Player(size=size)
    scene = assert_tidy(player, study(player, rules))
    assert {target.item for target in scene.targets} >= set(range(1, 10))
    assert [target.item for target in scene.targets if target.track] == [1]


@each_shape
def test_the_label_of_a_piece_locked_above_the_well_stays_on_screen(size):
    player = Player(size=size)
    display = study(player, MODERN)
    mark = Mark(((4, -2), (5, -2), (4, -1), (5, -1)), "played", "You played")
    assert_tidy(player, display._replace(field=display.field._replace(marks=(mark,))))


@each_shape
def test_a_study_shows_the_held_piece_and_those_to_come(size):
    player = Player(size=size)
    display = study(player, MODERN)

    def shapes(**changes):
        field = display.field._replace(view=replace(display.field.view, **changes))
        return set(draw_display(player.painter.canvas, display._replace(field=field)).shapes)

    assert len(shapes(hold="T") - shapes(hold=None)) == 1
    assert len(shapes(next=tuple("IOTSZ")) - shapes(next=tuple("OTSZI"))) == 5


def test_a_crowded_hint_line_keeps_its_gaps_and_the_way_out():
    hints = (*(Hint(key, "Download") for key in "ABCDEFGH"), Hint("Esc", "Back"))
    *_, line = draw(study(Player(), MODERN)._replace(hints=hints), TERMINAL).lines()
    assert line.split()[:3] == ["A", "Download", "B"]
    assert line.split()[-2:] == ["Esc", "Back"]


@each_shape
def test_tools_and_many_hints_fit_beside_a_game(size):
    player = Player(size=size, mode="marathon")
    field = player.display.field._replace(tools=(Tool("Undo"), Tool("Redo", False), Tool("Hint")))
    hints = (Hint("Backspace", "Take it back"),) * 11
    scene = assert_tidy(player, player.display._replace(field=field, hints=hints, corner=""))
    assert [target.item for target in scene.targets] == [0, 1, 2]


def test_a_terminal_without_colour_tells_the_marks_apart_and_gives_the_whole_reason():
    lines = list(draw(study(Player(), MODERN), TERMINAL).lines())
    assert "|xxxx(x(x" in lines[21]
    assert "()()" in lines[20]
    words = " ".join(" ".join(line[24:] for line in lines).split())
    for expected in (REASON, "Piece 59 of 300", "xx You played", "() Better: hold", *DEEDS):
        assert expected in words


def test_a_terminal_too_small_for_the_board_shows_the_page_and_the_size_that_is_needed():
    display = study(Player(), CLASSIC.resized(40, 60))
    text = "\n".join(draw(display, TERMINAL).lines())
    assert REASON in text
    columns, rows = map(int, text.split("terminal of ")[1].split(".")[0].split("x"))
    assert "xxxx(x(x" in "".join(draw(display, TerminalInfo(columns, rows, 0, True)).lines())


@each_shape
def test_a_label_goes_beside_the_blocks_that_roof_its_cells(size):
    player = Player(size=size)
    display = study(player, MODERN)
    view = Game(MODERN, seed=1, board=["XXXXX....."] * 3 + ["X....XXXX."]).view()
    mark = Mark(tuple((x, 19) for x in range(1, 5)), "better", "Better")
    scene = assert_tidy(player, display._replace(field=Field(MODERN, view, (), marks=(mark,))))
    [label] = [s for s in scene.shapes if isinstance(s, Text) and s.text == "Better"]
    rings = [s for s in scene.shapes if isinstance(s, Box) and s.edge == GOOD]
    area, cell = text_area(player.painter.canvas, label), rings[1].x - rings[0].x
    is_right_of_the_roof = area.x > rings[3].x + rings[3].width
    is_above_it = area.bottom < rings[0].y - 3 * cell
    assert is_right_of_the_roof or is_above_it
