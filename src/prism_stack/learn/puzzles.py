"""Puzzles made from the coach's findings, and the days on which they return."""

from collections.abc import Mapping
from datetime import date, timedelta
from zlib import crc32

from prism_stack.coach.findings import Finding
from prism_stack.coach.review import Review
from prism_stack.coach.turns import Turn
from prism_stack.engine.position import Position
from prism_stack.engine.rulesets import RULE_SETS
from prism_stack.learn.drawn_answer import placement_drawn_at
from prism_stack.learn.exercise import Exercise
from prism_stack.learn.objectives import move_played, parse_objective
from prism_stack.storage.learn_file import LEARNT, StoredPuzzle

DAYS_UNTIL_RETURN = (1, 3, 7, 21)  # after it has been solved once, twice and so on
_MOST_FROM_A_GAME = 3


def puzzles_from(review: Review, today: date) -> dict[str, StoredPuzzle]:
    """Return puzzles for the costliest findings that have a plain goal, each under its key."""
    puzzles: dict[str, StoredPuzzle] = {}
    for finding in review.findings:
        if puzzle := _puzzle(finding, review.turns[finding.piece - 1], today):
            position = repr((puzzle.rules, puzzle.board, puzzle.hold, puzzle.queue))
            puzzles[f"{crc32(position.encode()):08x}"] = puzzle
            if len(puzzles) == _MOST_FROM_A_GAME:
                break
    return puzzles


def _puzzle(finding: Finding, turn: Turn, today: date) -> StoredPuzzle | None:
    """Return a puzzle only if the better move meets its goal, and the played one does not."""
    better, goal = move_played(turn.before, finding.better), []
    if finding.habit in ("chain", "t_spin"):
        goal = [better.clear_name] if better.clear else []
    elif finding.habit != "height":
        goal = [f"clear {better.rows_cleared} lines"] if better.clear else []
        goal.append("cover nothing")
    if not goal:
        return None
    rules, position = turn.before.rules, Position.of(turn.before)
    puzzle = StoredPuzzle(
        rules=rules.id,
        size=(rules.well.width, rules.well.height),
        board=position.board,
        hold=position.hold,
        queue=position.queue,
        goal=tuple(goal),
        answer=finding.better.cells,
        reason=finding.reason,
        cost=round(finding.cost),
        due=str(today),
    )
    exercise = exercise_of(puzzle)
    if exercise is None or turn.lock not in exercise.game().placements(hold=True):
        return None
    _, verdict = exercise.attempt([turn.lock])
    return puzzle if verdict.status == "failed" else None


def exercise_of(puzzle: StoredPuzzle) -> Exercise | None:
    """Return None for a puzzle that cannot be played here, such as one from a newer version."""
    try:
        rules = RULE_SETS[puzzle.rules]
        if puzzle.size != (rules.well.width, rules.well.height):
            rules = rules.resized(*puzzle.size)
        position = Position(puzzle.board, puzzle.hold, puzzle.queue, is_finite=True)
        exercise = Exercise(rules, position, tuple(map(parse_objective, puzzle.goal)), 1, ())
        answer = placement_drawn_at(exercise.game(), [], puzzle.answer)
    except (KeyError, ValueError):
        return None
    if answer is None:
        return None
    _, verdict = exercise.attempt([answer])
    return exercise._replace(answer=(answer,)) if verdict.status == "won" else None


def due_keys(puzzles: Mapping[str, StoredPuzzle], today: date) -> list[str]:
    """Return the puzzles for today, the longest overdue first.

    One that is due later than any interval allows was put off by a wrong clock, and is due too.
    """
    latest = str(_days_after(today, DAYS_UNTIL_RETURN[-1]))
    due = [
        key
        for key, puzzle in puzzles.items()
        if puzzle.solved < LEARNT and (puzzle.due <= str(today) or puzzle.due > latest)
    ]
    return sorted(due, key=lambda key: (puzzles[key].due, -puzzles[key].cost))


def after_solving(puzzle: StoredPuzzle, today: date) -> StoredPuzzle:
    days = DAYS_UNTIL_RETURN[min(puzzle.solved, len(DAYS_UNTIL_RETURN) - 1)]
    solved, due = min(puzzle.solved + 1, LEARNT), str(_days_after(today, days))
    return puzzle._replace(solved=solved, due=due, tries=puzzle.tries + 1)


def after_missing(puzzle: StoredPuzzle, today: date) -> StoredPuzzle:
    """It stays due, and its intervals start again."""
    return puzzle._replace(
        solved=0, due=str(today), tries=puzzle.tries + 1, misses=puzzle.misses + 1
    )


def _days_after(day: date, days: int) -> date:
    """A wrong clock can stand at the end of the calendar, so this stops there."""
    return min(day, date.max - timedelta(days)) + timedelta(days)
