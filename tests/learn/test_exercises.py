"""Tests of finite queues, of objectives and their failures, and of hints."""

import pytest

from prism_stack import MODERN, Action
from prism_stack.bot.search import run_to_end
from prism_stack.engine.position import Position
from prism_stack.learn.exercise import Exercise
from prism_stack.learn.hints import way_to_finish
from prism_stack.learn.objectives import move_played, parse_objective

T_SLOT = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX")
WELL = ("XXXXXXXXX.",) * 4


def dealt(game):
    kinds = ""
    while piece := game.view().piece:
        kinds += piece.kind
        game.tap(Action.HARD_DROP)
    return kinds


def test_a_finite_queue_ends_with_the_held_piece():
    game = Position((), "I", "TO", is_finite=True).game(MODERN)
    assert (game.view().next, dealt(game), game.view().phase) == (("O",), "TOI", "over")
    game = Position((), None, "TO", is_finite=True).game(MODERN)
    game.tap(Action.HOLD)
    assert dealt(game) == "OT"


def test_the_last_piece_cannot_be_held_for_nothing():
    game = Position((), None, "T", is_finite=True).game(MODERN)
    assert game.tap(Action.HOLD) == ()
    assert game.placements(hold=True) == game.placements()


def exercise(board, queue, *goal):
    position = Position(board, None, queue, is_finite=True)
    return Exercise(MODERN, position, tuple(map(parse_objective, goal)), len(queue), ())


def at(game, left, width):
    """The lowest placement that starts in this column, and spins if it can."""

    def span(placement):
        columns = [x for x, _ in placement.cells]
        return min(columns), max(columns) - min(columns) + 1

    fitting = [each for each in game.placements() if span(each) == (left, width)]
    return max(fitting, key=lambda each: (sum(y for _, y in each.cells), each.spin == "full"))


def verdict(board, queue, goal, *places):
    task, moves = exercise(board, queue, goal), []
    for left, width in places:
        game = moves[-1].after if moves else task.game()
        moves.append(move_played(game, at(game, left, width)))
    return task.judge(moves)


@pytest.mark.parametrize(
    ("board", "queue", "goal", "right", "wrong", "reason"),
    [
        (WELL, "I", "Clear 4  lines", [(9, 1)], [(0, 4)], "No line was cleared"),
        (WELL[:3], "I", "clear 4 lines", None, [(9, 1)], "You cleared 3 lines of 4"),
        (WELL[:2], "J", "quad", None, [(8, 2)], "before the quad"),
        (T_SLOT, "T", "t-spin double", [(3, 3)], [(7, 3)], "The T did not spin"),
        (T_SLOT[1:], "T", "t-spin double", None, [(3, 3)], "a double, not a T-spin double"),
        (("XXXXXX....",), "I", "perfect clear", [(6, 4)], [(0, 4)], "still has 10 cells"),
        (WELL, "I", "clear grey rows", [(9, 1)], [(0, 1)], "4 grey rows left"),
        (WELL * 2, "II", "combo of 2", [(9, 1)] * 2, [(9, 1), (0, 1)], "longest run was 1"),
        (WELL * 2, "II", "back-to-back", [(9, 1)] * 2, [(9, 1), (0, 1)], "two quads"),
        (WELL, "O", "cover nothing", [(0, 2)], [(8, 2)], "covered 4 empty cells"),
        (T_SLOT, "T", "no holes", [(3, 3)], [(7, 3)], "ended with 1 hole"),
        (WELL[:3], "I", "keep column 10 open", [(0, 4)], [(9, 1)], "went into column 10"),
        (WELL, "I", "stay within 5 rows", [(0, 4)], [(0, 1)], "to 8 rows"),
        (WELL, "O", "stay within 5 rows", None, [(0, 2)], "to 6 rows"),
    ],
)
def test_an_objective_is_met_or_says_what_went_wrong(board, queue, goal, right, wrong, reason):
    assert not right or verdict(board, queue, goal, *right).status == "won"
    failure = verdict(board, queue, goal, *wrong)
    assert failure.status == "failed"
    assert reason in failure.reason


@pytest.mark.parametrize(
    ("goal", "status"), [("quad then double", "won"), ("double then quad", "failed")]
)
def test_named_clears_count_only_in_their_order(goal, status):
    assert verdict((*WELL, *WELL[:2]), "II", goal, (9, 1), (9, 1)).status == status


@pytest.mark.parametrize(("extra_presses", "status"), [(0, "won"), (1, "failed")])
def test_one_press_too_many_fails_an_exercise_in_finesse(extra_presses, status):
    task = exercise((), "O", "fewest presses")
    move = move_played(task.game(), at(task.game(), 0, 2))
    assert task.judge([move._replace(extra_presses=extra_presses)]).status == status


def test_a_restriction_is_met_only_once_every_piece_has_kept_it():
    assert verdict((), "OO", "cover nothing", (0, 2)).status == "playing"


def test_a_hint_finds_another_way_after_a_move_that_is_not_in_the_answer():
    task = exercise(("XXXXXX....",) * 2, "OO", "perfect clear")
    first = at(task.game(), 6, 2)
    task = task._replace(answer=(first, at(move_played(task.game(), first).after, 8, 2)))
    for left, other in ((8, 6), (7, None)):
        move = move_played(task.game(), at(task.game(), left, 2))
        way = run_to_end(way_to_finish(task, move.after, [move]))
        assert way == (other and (at(move.after, other, 2),))
