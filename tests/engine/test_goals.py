"""Tests of the goal protocol, and of Sprint, Ultra and Dig."""

from dataclasses import dataclass
from itertools import pairwise

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, Dig, Game, Sprint, Ultra
from prism_stack.engine.events import Ended
from prism_stack.engine.goals import GOAL_CLASSES
from support.boards import left, of_type, stack, tap

SHAFT = "XXXXX.XXXX"
# Seed 424242, top row first, from a separate implementation of the recipe in docs/rules.md.
HOLES = [6, 3, 5, 1, 7, 2, 9, 8, 0, 6, 5, 4]
ANY_RULES = pytest.mark.parametrize("rules", [MODERN, MARATHON, CLASSIC], ids=lambda each: each.id)


def game_with_goal(goal, *board, rules=MODERN, queue="IIIIII"):
    return Game(rules, seed=424242, board=board, queue=queue, goal=goal)


def rubble(holes):
    return ["X" * hole + "." + "X" * (9 - hole) for hole in holes]


def lock(game):
    """Hard drop, and wait for as long as the rules need to bring the next piece."""
    pieces = game.view().pieces
    events = tap(game, "!")
    while game.view().pieces == pieces or game.view().phase == "clearing":
        events += game.tick()
    return events


def drop_upright_i(game, column):
    """Stand an I in this column."""
    tap(game, "vvc")
    tap(game, "<" * (left(game) - column) + ">" * (column - left(game)))
    return lock(game)


def test_the_defaults():
    assert (Sprint(), Ultra(), Dig()) == (Sprint(lines=40), Ultra(seconds=120), Dig(rows=18))
    goals = [None, Sprint(), Ultra(), Dig()]
    assert [game_with_goal(goal).view().remaining for goal in goals] == [None, 40, 14400, 18]


@pytest.mark.parametrize("value", [0, -1, 10**12, 1.5, "40", True, None])
@pytest.mark.parametrize(("goal", "name"), [(Sprint, "lines"), (Ultra, "seconds"), (Dig, "rows")])
def test_a_bad_size_of_goal_is_refused_by_name(goal, name, value):
    with pytest.raises(ValueError, match=name):
        goal(value)


@pytest.mark.parametrize("goal", ["sprint", 40, Sprint])
def test_a_game_refuses_what_is_no_goal(goal):
    with pytest.raises(ValueError, match="goal"):
        game_with_goal(goal)


@pytest.mark.parametrize("goal", [Sprint(), Ultra(), Dig()])
def test_a_loss_is_not_a_finish(goal):
    game = game_with_goal(goal)

    assert of_type(Ended, tap(game, "!" * 30)) == [Ended(finished=False)]
    assert not game.view().finished


@ANY_RULES
@pytest.mark.parametrize("lines", [5, 8])
def test_a_sprint_ends_at_the_lock_that_reaches_or_passes_its_lines(rules, lines):
    game = game_with_goal(Sprint(lines), *[SHAFT] * 9, rules=rules)
    drop_upright_i(game, 5)
    assert (game.view().remaining, game.view().finished) == (lines - 4, False)

    assert drop_upright_i(game, 5)[-1] == Ended(finished=True)

    view = game.view()
    assert (view.phase, view.finished, view.piece) == ("over", True, None)
    assert (view.lines, view.remaining, stack(game)) == (8, 0, [SHAFT])
    assert (tap(game, "<!"), game.tick(200), game.view()) == ([], (), view)


def test_a_finish_does_not_wait_for_the_clear_phase():
    game = game_with_goal(Sprint(4), *[SHAFT] * 4, rules=MARATHON)

    assert tap(game, "c!")[-1] == Ended(finished=True)
    assert (stack(game), game.view().ticks) == ([], 0)


def test_lines_credited_for_a_start_level_do_not_shorten_a_sprint():
    assert Game(CLASSIC, level=15, goal=Sprint()).view().remaining == 40


@ANY_RULES
def test_ultra_ends_on_its_last_tick(rules):
    game = game_with_goal(Ultra(2), rules=rules)
    game.tick(239)
    assert (game.view().remaining, game.view().phase) == (1, "falling")

    assert of_type(Ended, game.tick(100)) == [Ended(finished=True)]

    view = game.view()
    assert (view.ticks, view.remaining, view.phase, view.finished) == (240, 0, "over", True)


def test_ultra_ends_on_time_in_a_clear_phase_and_keeps_its_points():
    game = game_with_goal(Ultra(1), SHAFT, rules=MARATHON)
    game.tick(115)
    tap(game, "c!")

    assert of_type(Ended, game.tick(100)) == [Ended(finished=True)]
    assert (game.view().ticks, game.view().score) == (120, 2 * 17 + 100)


@pytest.mark.parametrize(("rows", "shown"), [(1, 1), (9, 9), (10, 9), (100, 9)])
def test_dig_shows_at_most_nine_rows_from_the_seed(rows, shown):
    assert stack(game_with_goal(Dig(rows))) == rubble(HOLES[:shown])


def test_rubble_takes_at_most_half_of_a_low_board():
    assert stack(game_with_goal(Dig(), rules=CLASSIC.resized(10, 7))) == rubble(HOLES[:3])


def test_rubble_lies_under_a_given_board():
    assert stack(game_with_goal(Dig(2), "TT........")) == ["TT........", *rubble(HOLES[:2])]


def test_a_board_that_leaves_no_room_for_the_rubble_is_refused():
    with pytest.raises(ValueError, match="board"):
        game_with_goal(Dig(), *["X........."] * 16)


@pytest.mark.parametrize("width", [4, 10, 40])
def test_each_row_has_one_hole_and_never_that_of_the_row_before(width):
    seen = set()
    for seed in [*range(60), 2**64 - 1]:
        rows = stack(Game(CLASSIC.resized(width, 20), seed=seed, goal=Dig()))
        holes = [row.index(".") for row in rows]
        assert [row.count("X") for row in rows] == [width - 1] * 9
        assert all(upper != lower for upper, lower in pairwise(holes))
        seen.update(holes)
    assert seen == set(range(width))


def test_dig_deals_the_pieces_of_its_seed():
    game = game_with_goal(Dig(), queue="")
    view = game.view()
    tap(game, "!!!")

    assert view.piece.kind + "".join(view.next) == "ISLTOZ"
    assert "".join(game.view().next) == "OZJZL"


@ANY_RULES
@pytest.mark.parametrize(("rows", "last"), [(9, 9), (10, 10), (100, 11)])
def test_rubble_rises_only_after_a_lock_that_clears_nothing(rules, rows, last):
    game = game_with_goal(Dig(rows), rules=rules)
    drop_upright_i(game, HOLES[0])
    drop_upright_i(game, HOLES[1])
    assert [row for row in stack(game) if "X" in row] == rubble(HOLES[2:9])

    lock(game)

    assert [row for row in stack(game) if "X" in row] == rubble(HOLES[2:last])
    assert game.view().remaining == rows - 2


def test_only_rubble_counts_towards_a_dig():
    game = game_with_goal(Dig(1), "XXX....XXX")

    lock(game)
    assert (game.view().lines, game.view().remaining) == (1, 1)

    assert drop_upright_i(game, HOLES[0])[-1] == Ended(finished=True)
    assert (game.view().lines, game.view().remaining, game.view().finished) == (2, 0, True)


@pytest.mark.parametrize(("tower", "ended"), [(10, []), (11, [Ended(finished=False)])])
def test_rubble_that_pushes_cells_out_of_the_top_loses_the_game(tower, ended):
    game = game_with_goal(Dig(), *["X........."] * tower, rules=CLASSIC, queue="IIO")
    drop_upright_i(game, HOLES[0])
    tap(game, "<<<")

    assert of_type(Ended, lock(game)) == ended


@pytest.mark.parametrize("kind", GOAL_CLASSES)
def test_a_goal_can_be_remade_from_its_kind_and_size(kind):
    goal = GOAL_CLASSES[kind](7)

    assert (goal.kind, goal.size) == (kind, 7)


@dataclass(frozen=True)
class QuickSprint(Sprint):
    """A Sprint that fails when a piece locks after the first second."""

    def status(self, progress):
        return "failed" if progress.ticks > 120 else super().status(progress)


def test_a_goal_that_reports_failure_loses_the_game():
    game = game_with_goal(QuickSprint(1))
    assert not of_type(Ended, lock(game))

    game.tick(121)

    assert of_type(Ended, lock(game)) == [Ended(finished=False)]
    assert (game.view().phase, game.view().remaining) == ("over", 1)
