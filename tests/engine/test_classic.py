"""Tests of Classic, which has a solid ceiling, no kicks, and gravity that also locks pieces."""

from functools import partial

import pytest

from prism_stack import CLASSIC, Action, Game
from support.boards import EMPTY_ROW, cells, left, shifted, stack, start, tap, top

classic = partial(start, rules=CLASSIC)

# Orientations 0 to 3, side by side. Each picture spans x -2 to 1 and ends at y 2.
PICTURES = {
    "J": [".#.. ..#. .... ..##", ".### ..#. .### ..#.", ".... .##. ...# ..#."],
    "L": ["...# .##. .... ..#.", ".### ..#. .### ..#.", ".... ..#. .#.. ..##"],
    "T": ["..#. ..#. .... ..#.", ".### .##. .### ..##", ".... ..#. ..#. ..#."],
    "S": ["..## .#.. ..## .#..", ".##. .##. .##. .##.", ".... ..#. .... ..#."],
    "Z": [".##. ..#. .##. ..#.", "..## .##. ..## .##.", ".... .#.. .... .#.."],
    "O": [".##. .##. .##. .##.", ".##. .##. .##. .##.", ".... .... .... ...."],
    "I": [
        ".... ..#. .... ..#.",
        ".... ..#. .... ..#.",
        "#### ..#. #### ..#.",
        ".... ..#. .... ..#.",
        ".... .... .... ....",
    ],
}


def shape(kind, orientation, origin_x, origin_y):
    rows = [row.split()[orientation] for row in PICTURES[kind]]
    return {
        (origin_x + x, origin_y + y)
        for y, row in enumerate(rows, start=3 - len(rows))
        for x, mark in enumerate(row, start=-2)
        if mark == "#"
    }


def lock(game, keys=""):
    """Steer, drop, and wait for the gravity step that locks."""
    before = game.view().pieces
    tap(game, keys + "!")
    for _ in range(30):
        game.tick()
        if game.view().pieces > before:
            return
    pytest.fail("the piece did not lock within one step of gravity")


def test_a_new_game_has_no_hidden_rows_no_ghost_and_one_piece_ahead():
    view = classic("TIO").view()

    assert CLASSIC.id == "classic/1"
    assert (view.rows, view.hidden_rows) == ((EMPTY_ROW,) * 20, ())
    assert (list(view.next), view.hold, len(view.ghost)) == (["I"], None, 0)
    assert (view.score, view.lines, view.level) == (0, 0, 0)


@pytest.mark.parametrize(
    ("seed", "promised"),
    [(424242, "JJOZZZJSOJOTTO"), (0, "LSILITOJOLTJSS"), (2**64 - 1, "LLOTZJLOJIIJIL")],
)
def test_a_seed_deals_the_same_pieces_in_every_release(seed, promised):
    """This is a promise to players: if it fails, mend the engine and keep these letters."""
    game, dealt = Game(CLASSIC.resized(10, 60), seed=seed, level=15), ""
    for _ in promised:
        dealt += game.view().piece.kind
        lock(game)

    assert dealt == promised


def test_a_given_queue_comes_before_the_first_draw():
    view = Game(CLASSIC, seed=0, queue="T").view()

    assert (view.piece.kind, list(view.next)) == ("T", ["L"])


@pytest.mark.parametrize("kind", PICTURES)
@pytest.mark.parametrize(
    ("width", "height", "middle"), [(10, 20, 5), (4, 3, 2), (7, 9, 3), (40, 60, 20)]
)
def test_a_piece_appears_at_the_middle_of_the_top_row(kind, width, height, middle):
    game = start(kind, rules=CLASSIC.resized(width, height))

    assert (cells(game), game.view().piece.orientation) == (shape(kind, 0, middle, 0), 0)
    assert (game.view().rows, game.view().hidden_rows) == (("." * width,) * height, ())


@pytest.mark.parametrize("kind", PICTURES)
@pytest.mark.parametrize(("key", "orientations"), [("a", (1, 2, 3, 0)), ("c", (3, 2, 1, 0))])
def test_counter_clockwise_turns_count_up_and_clockwise_turns_down(kind, key, orientations):
    game = classic(kind)
    tap(game, "vv")

    for orientation in orientations:
        tap(game, key)
        assert cells(game) == shape(kind, orientation, 5, 2)
        assert game.view().piece.orientation == orientation


@pytest.mark.parametrize("turn", "ac")
@pytest.mark.parametrize(
    ("kind", "keys", "board"),
    [
        pytest.param("I", "", [], id="ceiling"),
        pytest.param("I", "v", [], id="ceiling-one-row-down"),
        pytest.param("I", "vva<<<<<", [], id="left-wall"),
        pytest.param("T", "a>>>>", [], id="right-wall"),
        pytest.param("T", "!", [], id="floor"),
        pytest.param("T", "!", [".....X...."], id="block"),
    ],
)
def test_a_turn_that_does_not_fit_fails_without_a_kick(kind, keys, board, turn):
    game = classic(kind, *board)
    tap(game, keys)
    before = game.view()

    tap(game, turn)

    assert game.view() == before


@pytest.mark.parametrize("action", [Action.HOLD, Action.ROTATE_180])
def test_hold_and_the_half_turn_do_nothing(action):
    game = classic("TI")

    assert not game.tap(action)
    assert game.view() == classic("TI").view()


@pytest.mark.parametrize(
    ("level", "ticks"), list(enumerate([30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 2]))
)
def test_gravity_steps_at_the_interval_of_the_level(level, ticks):
    game = classic("T", level=level)

    for row in range(3):
        game.tick(ticks - 1)
        assert top(game) == row
        game.tick()
        assert top(game) == row + 1


@pytest.mark.parametrize("keys", ["<", ">", "a", "c", "v", "vv<a"])
def test_moves_do_not_delay_gravity(keys):
    game = classic("T")
    game.tick(20)
    tap(game, keys)
    moved = cells(game)

    game.tick(9)
    assert cells(game) == moved
    game.tick()
    assert cells(game) == shifted(moved, 0, 1)


def test_a_piece_that_lands_on_one_step_locks_on_the_next():
    game = classic("OT")

    game.tick(19 * 30 - 1)
    assert (top(game), game.view().pieces) == (18, 0)
    game.tick()
    assert (stack(game), cells(game)) == (["....OO...."] * 2, shape("T", 0, 5, 0))


def test_a_hard_dropped_piece_slides_until_the_next_step_and_no_longer():
    game = classic("IT", "XX........", "X.........")
    game.tick(10)
    tap(game, "!!v")
    game.tick(19)
    assert (top(game), game.view().pieces) == (19, 0)

    tap(game, "<<")
    game.tick()

    assert stack(game) == ["XX........", "XIIII....."]


def test_a_piece_slid_off_a_ledge_falls_on():
    game = classic("O", "....X.....")
    tap(game, "!>")

    game.tick(30)

    assert (top(game), game.view().pieces) == (18, 0)


@pytest.mark.parametrize(("action", "step"), [(Action.LEFT, -1), (Action.RIGHT, 1)])
def test_sideways_repeats_after_18_ticks_then_every_4(action, step):
    game = classic("O")
    game.press(action)

    for wait, columns in [(0, 1), (17, 1), (1, 2), (3, 2), (1, 3), (4, 4)]:
        game.tick(wait)
        assert left(game) == 4 + step * columns


def test_a_held_soft_drop_repeats_every_4_ticks_and_gravity_keeps_its_interval():
    game = classic("O")
    game.press(Action.SOFT_DROP)

    for wait, row in [(0, 1), (3, 1), (1, 2), (25, 8), (1, 9), (2, 10)]:
        game.tick(wait)
        assert top(game) == row


def test_a_held_soft_drop_neither_hastens_nor_delays_the_lock():
    game = classic("O")
    tap(game, "!")
    game.press(Action.SOFT_DROP)

    game.tick(29)
    assert game.view().pieces == 0
    game.tick()
    assert game.view().pieces == 1


def test_rows_vanish_and_the_next_piece_appears_in_the_tick_of_the_lock_for_no_points():
    game = classic(
        "IT",
        "JJ........",
        "XXXXX.XXXX",
        ".SSSS.SSSS",
        "XXXXX.XXXX",
    )
    tap(game, "vva!")

    game.tick(30)

    view = game.view()
    assert (view.phase, view.lines, view.score) == ("falling", 2, 0)
    assert cells(game) == shape("T", 0, 5, 0)
    assert stack(game) == [
        "JJ...I....",
        ".SSSSISSSS",
    ]


@pytest.mark.parametrize("first", [0, 1, 14, 15])
def test_a_start_level_credits_lines_and_every_third_line_adds_a_level_up_to_15(first):
    game = start("I" * 7, level=first, rules=CLASSIC.resized(4, 3))

    for lines in range(3 * first, 3 * first + 7):
        assert (game.view().lines, game.view().level) == (lines, min(lines // 3, 15))
        lock(game)


def test_gravity_quickens_with_the_level():
    game = classic("IT", *["XXXXX.XXXX"] * 3)
    lock(game, "vva")

    game.tick(27)
    assert top(game) == 0
    game.tick()
    assert top(game) == 1


def test_the_game_ends_when_a_new_piece_does_not_fit():
    game = classic("OT", *["....X....."] * 18)

    game.tick(30)

    view = game.view()
    assert (view.phase, view.piece, view.finished, view.pieces) == ("over", None, False, 1)


def test_a_stack_at_the_ceiling_ends_nothing_while_new_pieces_fit():
    game = classic("OT", *["X........."] * 18)

    lock(game, "<<<<")

    assert (game.view().rows[0], game.view().phase) == ("OO........", "falling")


def test_the_smallest_board_plays_to_its_end():
    game = start("IOT", rules=CLASSIC.resized(4, 3))

    game.tick(90)
    assert (game.view().lines, stack(game)) == (1, [])
    game.tick(60)
    assert (game.view().rows, game.view().phase) == (("....", ".OO.", ".OO."), "over")


def test_the_largest_board_clears_from_wall_to_wall():
    game = start("OO", *[".." + "X" * 36 + ".."] * 2, rules=CLASSIC.resized(40, 60))

    lock(game, "<" * 25)
    assert game.view().rows[58:] == ("OO" + "X" * 36 + "..",) * 2
    lock(game, ">" * 25)
    assert (game.view().lines, stack(game)) == (2, [])


@pytest.mark.parametrize("width", [3, 41, 0, -10, 10.0, "10", None])
def test_a_bad_width_is_refused_with_the_range(width):
    with pytest.raises(ValueError, match=r"width.*\b4\b.*\b40\b"):
        CLASSIC.resized(width, 20)


@pytest.mark.parametrize("height", [2, 61, 0, -20, 20.0, "20", None])
def test_a_bad_height_is_refused_with_the_range(height):
    with pytest.raises(ValueError, match=r"height.*\b3\b.*\b60\b"):
        CLASSIC.resized(10, height)


@pytest.mark.parametrize("level", [-1, 16])
def test_a_bad_level_is_refused_with_the_range(level):
    with pytest.raises(ValueError, match=r"level.*\b0\b.*\b15\b"):
        classic("T", level=level)


@pytest.mark.parametrize("board", [["X..."] * 4, ["X........."]])
def test_a_board_must_fit_the_chosen_size(board):
    with pytest.raises(ValueError, match="board"):
        start("T", *board, rules=CLASSIC.resized(4, 3))


def test_resizing_there_and_back_gives_the_usual_rules():
    assert CLASSIC.resized(4, 3).resized(10, 20) == CLASSIC != CLASSIC.resized(4, 3)
