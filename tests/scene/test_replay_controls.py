"""A replay's controls, in each look and in the terminal."""

from itertools import combinations

import pygame
import pytest
from prism_stack.scene.looks import draw_display

from prism_stack.app.outputs.frame import Notice, ReplayControl, ReplayControls
from prism_stack.app.outputs.page import Hint
from prism_stack.engine.actions import Action
from prism_stack.frontends.terminal.cells import TerminalInfo
from prism_stack.frontends.terminal.screen import draw
from prism_stack.frontends.window.painter import WindowPainter
from prism_stack.scene.draw import Text
from prism_stack.scene.pocket.glyphs import GLYPHS
from support.player import Player, text_area

LONG = ReplayControls(0.5, "1:02:03 / 5:40:00", "1,200 / 14,000", "¼×", False, frozenset())
HINTS = tuple(Hint("Space", f"Hint {number}") for number in range(7))
GAMES = [("marathon", None), ("pocket", None)]
GAMES += [("classic", size) for size in ((10, 20), (4, 3), (40, 3), (4, 60), (40, 60))]
SMALL_TERMINAL = TerminalInfo(80, 24, 0, False)


def viewing(mode, board=None, *, over=False, **changes):
    player = Player(mode=mode, board=board)
    if over:
        player.lose()
        player.wait(2)
    field = player.display.field._replace(replay_controls=LONG._replace(**changes))
    return player.display._replace(page=None, field=field, hints=HINTS)


def pictures(display):
    """Return the pixels of each control."""
    painter, surface = WindowPainter((1280, 768)), pygame.Surface((1280, 768), depth=32)
    scene = draw_display(painter.canvas, display)
    painter.paint(surface, scene)
    (left, top), (right, _) = painter.to_design(0, 0), painter.to_design(1, 0)
    scale = 1 / (right - left)
    areas = (target.area for target in scene.targets)
    rects = ([scale * n for n in (x - left, y - top, w, h)] for x, y, w, h in areas)
    return [pygame.image.tobytes(surface.subsurface(rect), "RGB") for rect in rects]


@pytest.mark.parametrize(("mode", "board"), GAMES)
def test_the_pointer_finds_each_control(mode, board):
    scene = draw_display(WindowPainter((1280, 800)).canvas, viewing(mode, board))
    assert {(target.item, target.step, bool(target.track)) for target in scene.targets} == {
        (ReplayControl.TIMELINE, 0, True),
        (ReplayControl.PLAY, 0, False),
        *(
            (handle, step, False)
            for handle in (ReplayControl.PIECE, ReplayControl.SPEED)
            for step in (-1, 1)
        ),
    }
    for target in scene.targets:
        x, y = target.area.center_x, target.area.center_y
        assert 0 < x < scene.backdrop.width
        assert 0 < y < scene.backdrop.height
        assert [other for other in scene.targets if other.area.holds(x, y)] == [target]


@pytest.mark.parametrize(("mode", "board"), [game for game in GAMES if game[0] != "pocket"])
def test_no_text_runs_into_another(mode, board):
    canvas = WindowPainter((1280, 800)).canvas
    shapes = draw_display(canvas, viewing(mode, board)).shapes
    texts = {shape: text_area(canvas, shape) for shape in shapes if isinstance(shape, Text)}
    assert {LONG.time, LONG.piece, LONG.speed} <= {text.text for text in texts}
    for a, b in combinations(texts.values(), 2):
        assert not (a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom)


@pytest.mark.parametrize("mode", ["marathon", "classic", "pocket"])
def test_neither_the_ending_nor_a_notice_covers_a_control(mode):
    ended = viewing(mode, over=True)._replace(notices=(Notice("It stops here. " * 6, True),))
    assert pictures(ended) == pictures(viewing(mode))


@pytest.mark.parametrize("mode", ["marathon", "classic", "pocket"])
def test_the_buttons_of_the_rules_show_a_press_and_no_others_do(mode):
    display, canvas = viewing(mode), WindowPainter((1280, 800)).canvas
    rules, at_rest = display.field.rules, draw_display(canvas, display).shapes
    offered = {Action.HOLD: rules.has_hold, Action.ROTATE_180: rules.has_half_turns}
    for action in Action:
        field = display.field._replace(replay_controls=LONG._replace(pressed=frozenset({action})))
        pressed = display._replace(field=field)
        assert (draw_display(canvas, pressed).shapes != at_rest) == offered.get(action, True)
        in_letters = [list(draw(each, SMALL_TERMINAL).lines()) for each in (display, pressed)]
        assert (in_letters[0] != in_letters[1]) == offered.get(action, True)


@pytest.mark.parametrize(("ascii_only", "speed"), [(False, "‹ ¼× ›"), (True, "< 1/4x >")])
@pytest.mark.parametrize("mode", ["marathon", "classic", "pocket"])
def test_the_smallest_terminal_shows_everything(mode, ascii_only, speed):
    grid = draw(viewing(mode, over=True), SMALL_TERMINAL._replace(ascii_only=ascii_only))
    screen = "\n".join(grid.lines())
    for words in (LONG.time, LONG.piece, speed, "Playing", "CCW", "Hint 6"):
        assert words in screen


def test_pocket_has_letters_for_every_speed():
    assert set("¼½1248×") <= set(GLYPHS)
