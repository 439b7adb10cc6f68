"""Tests of Pocket, which has a tall board, no auto-repeat and unlimited lock resets."""

from functools import cache, partial

import pytest

from prism_stack import POCKET, Action, Game
from support.boards import EMPTY_ROW, SPAWN_CELLS, cells, left, shifted, stack, start, tap, top

pocket = partial(start, rules=POCKET)

FRAMES_PER_ROW = [53, 49, 45, 41, 37, 33, 28, 22, 17, 11, 10, 9, 8, 7, 7, 5, 5, 4, 4]
FRAMES_PER_ROW += [3] * 3 + [2] * 3 + [1] * 5


def spawn_cells(kind):
    return shifted(SPAWN_CELLS[kind], 0, -2)


def clear_ten_rows(game):
    """Lay 25 O pieces side by side, which leaves an empty board and a fresh piece."""
    for _ in range(5):
        tap(game, "<<<<!<<!>>>>!>>!!")
        game.tick(6)


@cache
def _cached_game_at_level(level):
    if level <= 20:
        return pocket("O" * 300, level=level)
    game = _cached_game_at_level(level - 1).copy()
    clear_ten_rows(game)
    return game


def at_level(level):
    """Return a game with an O on an empty board. Levels past 20 have to be played for."""
    return _cached_game_at_level(level).copy()


def assert_locks_after(game, ticks):
    before = game.view().pieces
    game.tick(ticks - 1)
    assert game.view().pieces == before
    game.tick()
    assert game.view().pieces == before + 1


def test_a_new_game_has_twenty_hidden_rows_and_starts_at_level_0():
    view = Game(POCKET).view()

    assert POCKET.id == "pocket/1"
    assert view.rows == view.hidden_rows == (EMPTY_ROW,) * 20
    assert (view.score, view.lines, view.level) == (0, 0, 0)


def test_a_board_may_fill_forty_rows_and_no_more():
    assert stack(pocket("T", *["X........."] * 40)) == ["X........."] * 40
    with pytest.raises(ValueError, match=r"board.*\b40\b"):
        pocket("T", *["X........."] * 41)


@pytest.mark.parametrize("level", [-1, 21, 30])
def test_a_bad_level_is_refused_with_the_range(level):
    with pytest.raises(ValueError, match=r"level.*\b0\b.*\b20\b"):
        pocket("T", level=level)


@pytest.mark.parametrize("kind", SPAWN_CELLS)
def test_a_piece_appears_two_rows_higher_than_in_marathon_with_a_ghost(kind):
    game = pocket(kind)

    assert (cells(game), game.view().piece.orientation) == (spawn_cells(kind), 0)
    assert set(game.view().ghost) == shifted(spawn_cells(kind), 0, 21)


@pytest.mark.parametrize("kind", "ITSZJL")
@pytest.mark.parametrize("keys", ["cccc", "aaaa", "c<<<<<cc", "a>>>>>aa", "_cc", "_aa"])
def test_turns_and_kicks_are_those_of_marathon(kind, keys):
    game, marathon = pocket(kind), start(kind)
    tap(game, "vv")

    for key in keys:
        tap(game, key)
        tap(marathon, key)
        assert game.view().piece == marathon.view().piece


def test_bags_are_dealt_as_in_marathon_with_five_ahead():
    game = Game(POCKET, seed=424242)
    assert game.view().piece.kind + "".join(game.view().next) == "ISLTOZ"

    tap(game, "!" * 6)
    assert game.view().piece.kind + "".join(game.view().next) == "JZLISO"


def test_hold_works_once_a_piece():
    game = pocket("TIO")

    tap(game, "c<vhh")
    assert (game.view().hold, cells(game)) == ("T", spawn_cells("I"))
    tap(game, "!h")
    assert (game.view().hold, cells(game)) == ("O", spawn_cells("T"))


@pytest.mark.parametrize(("action", "column"), [(Action.LEFT, 3), (Action.RIGHT, 5)])
def test_sideways_moves_once_a_press(action, column):
    game = pocket("O")

    game.press(action)
    game.tick(200)

    assert left(game) == column


def test_letting_go_of_one_direction_does_not_wake_the_other():
    game = pocket("O")
    game.press(Action.LEFT)
    tap(game, ">")

    game.tick(200)

    assert left(game) == 4


def test_soft_drop_moves_at_the_press_then_every_2_ticks_for_no_points():
    game = pocket("O")
    game.press(Action.SOFT_DROP)

    for wait, row in [(0, -2), (1, -2), (1, -1), (1, -1), (1, 0), (20, 10)]:
        game.tick(wait)
        assert (top(game), game.view().score) == (row, 0)


def test_hard_drop_locks_at_once_for_no_points():
    game = pocket("TI")

    tap(game, "!")

    assert stack(game) == ["....T.....", "...TTT...."]
    assert (cells(game), game.view().score) == (spawn_cells("I"), 0)


def test_a_grounded_piece_locks_after_64_ticks():
    game = pocket("T")
    tap(game, "_")

    assert_locks_after(game, 64)


@pytest.mark.parametrize("keys", ["<>", "ca"])
def test_moves_and_turns_restart_the_lock_timer_without_limit(keys):
    game = pocket("T", level=20)
    tap(game, "_")

    for key in keys * 20:
        game.tick(63)
        tap(game, key + "_")

    assert game.view().pieces == 0
    assert_locks_after(game, 64)


def test_a_piece_that_leaves_a_ledge_lands_with_its_whole_lock_delay():
    game = pocket("O", "XXXXX.....", "XXXXX.....")
    tap(game, "_")
    game.tick(63)

    tap(game, ">_")

    assert_locks_after(game, 64)


@pytest.mark.parametrize("key", "ca<v")
def test_turning_the_o_fails_and_like_any_failed_move_buys_no_time(key):
    game = pocket("O")
    tap(game, "<<<<_")
    game.tick(60)

    tap(game, key)

    assert game.view().piece.orientation == 0
    assert_locks_after(game, 4)


@pytest.mark.parametrize("level", [0, 9])
@pytest.mark.parametrize(
    ("lines", "ticks", "points"), [(1, 4, 1), (2, 6, 4), (3, 8, 9), (4, 10, 16)]
)
def test_a_larger_clear_lasts_longer_and_pays_its_square(level, lines, ticks, points):
    game = pocket("IT", *["XXXXX.XXXX"] * lines, level=level)
    tap(game, "c!")
    assert (game.view().score, game.view().lines) == (points, lines)

    game.tick(ticks - 1)
    assert (game.view().phase, stack(game)[-lines:]) == ("clearing", ["XXXXXIXXXX"] * lines)
    game.tick()
    assert (cells(game), stack(game)) == (spawn_cells("T"), [".....I...."] * (4 - lines))


def test_there_are_no_chains_or_combos():
    game = pocket("II", *["XXXXX.XXXX"] * 8)

    for _ in range(2):
        tap(game, "c!")
        game.tick(10)

    assert (game.view().lines, game.view().score) == (8, 32)


def test_a_t_spin_pays_as_a_plain_clear():
    game = pocket(
        "T",
        "XXXX......",
        "XXX...XXXX",
        "XXXX.XXXXX",
    )

    tap(game, "c_c!")

    assert (game.view().lines, game.view().score) == (2, 4)


@pytest.mark.parametrize(("before", "after"), [(0, 1), (20, 21), (29, 30), (30, 30)])
def test_ten_lines_add_a_level_up_to_30(before, after):
    game = at_level(before)

    clear_ten_rows(game)

    assert (game.view().level, stack(game)) == (after, [])


@pytest.mark.parametrize(("level", "frames"), list(enumerate(FRAMES_PER_ROW)))
def test_gravity_takes_two_ticks_a_frame(level, frames):
    game = at_level(level)

    for row in (-3, -2, -1):
        game.tick(2 * frames - 1)
        assert top(game) == row
        game.tick()
        assert top(game) == row + 1


def test_at_level_30_a_piece_is_on_the_stack_at_once_and_keeps_its_lock_delay():
    game = at_level(30)

    assert top(game) == 18
    assert_locks_after(game, 64)


def test_at_level_30_a_piece_from_hold_or_off_a_ledge_is_on_the_stack_at_once():
    game = at_level(30)

    tap(game, "!h")
    assert top(game) == 16
    tap(game, ">>")
    assert top(game) == 18


def test_a_lock_wholly_in_hidden_rows_ends_nothing():
    game = pocket("OT", *["X........."] * 20)

    tap(game, "<<<<!")

    assert (game.view().hidden_rows[-2:], cells(game)) == (("OO........",) * 2, spawn_cells("T"))


@pytest.mark.parametrize(
    ("queue", "board", "key"),
    [("OT", ["....X....."] * 20, "!"), ("OT", ["...X......"] * 22, "h")],
)
def test_the_game_ends_when_a_new_piece_does_not_fit(queue, board, key):
    game = pocket(queue, *board)
    assert game.view().phase == "falling"

    tap(game, key)

    assert (game.view().phase, game.view().piece, game.view().finished) == ("over", None, False)
