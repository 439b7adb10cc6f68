"""The layout pass and the presenter, on small trees. The unit is one cell of a terminal."""

from unittest.mock import patch

import pytest

from prism_stack.app.arrangements.game_parts import well_with_headroom
from prism_stack.app.outputs.page import Button
from prism_stack.app.outputs.tree import (
    Align,
    Flow,
    Responsive,
    Slot,
    column,
    for_pointer,
    grow,
    optional,
    row,
    scroll,
    shrink,
)
from prism_stack.app.outputs.widgets import WellView
from prism_stack.frontends.terminal.cells import TerminalInfo
from prism_stack.frontends.terminal.theme.skins import skin_for
from prism_stack.frontends.terminal.theme.theme import TerminalTheme
from prism_stack.scene.geometry import Area
from prism_stack.scene.layout import Layout
from prism_stack.scene.theme import shortened, wrap
from support.gallery import gallery
from support.layout_faults import TOUCH_SCREENS, WINDOWS, pixel_faults, slots, staged
from support.terminal_text import terminal_text

THEME = TerminalTheme(TerminalInfo(80, 24, 0, False), skin_for("prism", False, False, False))


def button(width):
    """A button is its label and two cells at either side, in one row."""
    return Slot(Button("x" * (width - 4), print))


def areas(tree, width, height):
    return [box.area for box in Layout(THEME, tree, Area(0, 0, width, height)).boxes]


def test_a_row_puts_its_children_side_by_side_with_a_gap():
    assert areas(row(button(6), button(8), gap=2), 40, 1) == [(0, 0, 6, 1), (8, 0, 8, 1)]


def test_children_that_grow_end_equally_wide():
    tree = row(grow(button(6)), button(10), grow(button(12)), gap=0)
    assert [area.width for area in areas(tree, 40, 1)] == [15, 10, 15]


@pytest.mark.parametrize(("width", "kept"), [(21, [6, 7, 8]), (20, [6, 7]), (12, [7])])
def test_optional_children_drop_out_last_first(width, kept):
    tree = row(optional(button(6)), button(7), optional(button(8)), gap=0)
    assert [area.width for area in areas(tree, width, 1)] == kept


@pytest.mark.parametrize(("width", "rows"), [(43, [0, 0, 0, 0]), (42, [0, 0, 1, 1])])
def test_a_flow_wraps_into_even_lines(width, rows):
    assert [area.y for area in areas(Flow((button(10),) * 4), width, 9)] == rows


@pytest.mark.parametrize(("across", "x"), [("start", 0), ("center", 15), ("end", 30)])
def test_an_aligned_node_keeps_its_size(across, x):
    assert areas(Align(button(10), across), 40, 5) == [(x, 2, 10, 1)]


@pytest.mark.parametrize(("count", "scroller"), [(5, None), (9, ((0, 0, 20, 5), 9))])
def test_a_list_scrolls_only_if_it_is_too_long(count, scroller):
    tree = scroll(column(*[button(10)] * count, gap=0))
    assert Layout(THEME, tree, Area(0, 0, 20, 5)).scroller == scroller


def test_the_viewport_picks_one_arrangement_and_a_terminal_has_no_pointer():
    low = row(button(7), grow(for_pointer(button(9))))
    assert areas(Responsive(button(5), button(6), low), 40, 1) == [(0, 0, 7, 1)]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one two three four", ["one two", "three four"]),
        ("In /home/player/games now", ["In", "/home/", "player/", "games now"]),
        (r"C:\Users\player\games", ["C:\\Users\\", "player\\", "games"]),
        ("See abcdefghijklmno", ["See", "abcdefghij", "klmno"]),
    ],
)
def test_lines_break_at_spaces_then_after_slashes_then_anywhere(text, lines):
    assert wrap(THEME, text, "body", 10) == lines


def test_dots_tell_that_a_text_was_cut():
    assert [shortened(THEME, "second", "body", width) for width in (6, 5)] == ["second", "se..."]


def with_two_wells(display):
    wells = (shrink(well_with_headroom(display.field, tint)) for tint in "IZ")
    return display._replace(tree=Align(row(*wells, gap=2)), corner="")


@pytest.mark.parametrize("name", ["marathon play", "classic play", "pocket play"])
@pytest.mark.parametrize("device", ["design", "small phone on its side"])
def test_two_wells_stand_in_one_tree(name, device):
    display = with_two_wells(gallery(device in TOUCH_SCREENS)[name])
    stage = staged(display, (WINDOWS | TOUCH_SCREENS)[device])
    left, right = (box.area for box in slots(stage.presenter, WellView))
    assert left.right <= right.x and left[2:] == right[2:]
    _, first, second, _ = filter(None, [True, *stage.presenter.present(display), True])
    assert len(first) == len(second) > 1
    assert not set(pixel_faults(stage, display))


def test_two_wells_stand_in_a_terminal():
    assert terminal_text(with_two_wells(gallery()["marathon play"])).count("╰") == 2


def test_the_tree_is_laid_out_again_only_when_its_shape_or_the_viewport_changes(playing):
    playing.scene()
    with patch("prism_stack.scene.presenter.Layout", wraps=Layout) as layout:
        for key in ("left", "x", "c", "right", "z"):
            playing.tap(key)
            playing.wait(0.5)
            playing.scene()
        assert layout.call_count == 0
        playing.tap("escape")
        playing.scene()
        playing.tap("down")
        playing.scene()
        assert layout.call_count == 1
        playing.resize((900, 700))
        playing.scene()
        assert layout.call_count > 1


def test_a_move_of_the_piece_repaints_only_the_well(playing):
    before = playing.scene()
    playing.tap("left")
    after = playing.scene()
    assert after.backdrop is before.backdrop
    assert sum(a != b for a, b in zip(before.layers, after.layers, strict=True)) == 1
