"""Tests of the bot playing in real time, and of the routes that it finds for its moves."""

import pytest

from prism_stack.app.framework.clock import SECOND_US
from prism_stack.app.gameplay.session import Session
from prism_stack.bot.autopilot import Autopilot
from prism_stack.bot.route import Pace, Route, find_route
from prism_stack.bot.search import Move, run_to_end
from prism_stack.engine.game import Game
from prism_stack.engine.goals import Dig
from prism_stack.engine.rulesets import CLASSIC, MARATHON, MODERN, POCKET
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder
from prism_stack.replay.replay import Replay
from support.boards import CAVE, IN_THE_CAVE


def run_autopilot(game, seconds, frame_us=50_000, recorder=None):
    """Let the bot play for this many seconds, and return the last view."""
    session = Session(game, recorder=recorder)
    autopilot = Autopilot(session, "steady")
    for _ in range(seconds * SECOND_US // frame_us):
        session.advance(frame_us, autopilot.step)
    return game.view()


@pytest.mark.parametrize(
    ("rules", "level", "goal"),
    [(MARATHON, 20, None), (MODERN, 1, Dig(100)), (CLASSIC, 12, None), (POCKET, 20, None)],
)
def test_it_clears_lines_in_a_game_that_verifies(rules, level, goal):
    start = StartConfig("marathon", rules, 3, level, goal, None)
    recorder = Recorder(start, "0123456789abcdef", "2026-01-01T00:00:00Z")
    view = run_autopilot(start.game(), 20, recorder=recorder)
    assert view.phase != "over"
    assert view.lines - rules.levels.credit(level) >= 4
    replay = Replay.from_bytes(recorder.replay(view).to_bytes(), "bot")
    assert replay.game_at(view.ticks).view() == view


def test_the_pace_can_be_followed_and_is_the_same_at_any_frame_rate():
    slow, fast = (
        run_autopilot(Game(MARATHON, seed=5), 10, frame_us) for frame_us in (200_000, 4_000)
    )
    assert slow == fast
    assert 12 <= slow.pieces <= 20


def route_to(game, *placements, ticks_between_presses):
    moves = [Move(False, placement) for placement in placements]
    return run_to_end(find_route(Route(game, 0), moves, Pace(ticks_between_presses, 0), slices=200))


def test_a_route_spins_a_piece_under_a_roof():
    game = Game(MARATHON, seed=1, board=["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], queue="T")
    cells = ((3, 18), (4, 18), (5, 18), (4, 19))
    spin = next(p for p in game.placements() if (p.cells, p.spin) == (cells, "full"))
    route = route_to(game, spin, ticks_between_presses=8)
    assert (route.locked, route.game.view().lines) == (spin, 2)


@pytest.mark.parametrize(("rules", "level"), [(MARATHON, 1), (MARATHON, 12), (CLASSIC, 0)])
def test_a_route_stops_in_mid_air_to_tuck(rules, level):
    game = Game(rules, seed=1, level=level, board=CAVE, queue="O")
    assert route_to(game, IN_THE_CAVE, ticks_between_presses=4).locked == IN_THE_CAVE


@pytest.mark.parametrize(("ticks_between_presses", "column"), [(1, 0), (8, 6)])
def test_a_move_that_cannot_be_made_in_time_gives_way_to_the_next(ticks_between_presses, column):
    game = Game(CLASSIC, seed=1, level=14, board=["..X......."] * 16, queue="O")
    by_column = {min(x for x, _ in p.cells): p for p in game.placements()}
    route = route_to(game, by_column[0], by_column[6], ticks_between_presses=ticks_between_presses)
    assert route.locked == by_column[column]
