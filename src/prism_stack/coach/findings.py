"""Findings: the harms that a better move would have avoided, graded and ranked."""

from collections.abc import Generator, Iterable, Sequence
from typing import Literal, NamedTuple

from prism_stack.coach import sentences
from prism_stack.coach.better_move import better_move, ends_the_game
from prism_stack.coach.boards import effect_of
from prism_stack.coach.harms import Harm
from prism_stack.coach.sentences import Habit
from prism_stack.engine.placement import Placement

Grade = Literal["blunder", "mistake"]

# A cost is counted in pieces: those for which the harm lasted.
_BLUNDER_COST = 12
_COST_OF_A_WASTED_CHANCE = 4
_SHARE_FOR_EACH_EXTRA_CELL, _MOST_EXTRA_CELLS = 0.2, 4
# Accuracy sets the pieces played against this many lost ones for each finding.
PIECES_LOST: dict[Grade, int] = {"mistake": 4, "blunder": 10}


class Finding(NamedTuple):
    """An error that the coach reports, with the move that would have been better."""

    piece: int  # the number of the turn, from 1
    grade: Grade
    cost: float
    habit: Habit
    better: Placement
    summary: str  # a few words for a list
    reason: str  # the cause, and then the cost
    advice: str  # what the better move does


def judge(harm: Harm) -> Generator[None, None, Finding | None]:
    """Return a finding if the better move, which the player could see and reach, avoids a harm."""
    better = yield from better_move(harm.turn.before)
    if better is None or not _avoids(better, harm):
        return None
    cost = _cost(harm)
    habit, cause = sentences.cause(harm)
    return Finding(
        piece=harm.turn.number,
        grade="blunder" if cost >= _BLUNDER_COST else "mistake",
        cost=cost,
        habit=habit,
        better=better,
        summary=sentences.summary(harm, habit),
        reason=f"{cause} {sentences.cost(harm)}",
        advice=sentences.advice(harm, better),
    )


def _avoids(better: Placement, harm: Harm) -> bool:
    game, state = harm.turn.before, harm.turn.before.search_state()
    played, other = harm.turn.effect, effect_of(state.grid, state.board, better)
    if ends_the_game(game, better):
        return False
    extra_covered = played.covered.bit_count() - other.covered.bit_count()
    rows = len(other.cleared_rows)
    match harm.kind:
        case "cover":
            # Near the top, a hole can be the fair price of staying low.
            is_in_danger = (
                other.stack_height + sum(state.incoming) > state.grid.well.height * 3 // 4
            )
            is_riskier = is_in_danger and other.stack_height > played.stack_height + 1
            return extra_covered > 0 and not is_riskier
        case "chain":
            return rows in (0, 4) or better.spin != "none"
        case "t_spin":
            return rows >= 2 and better.spin == "full"
        case "slide":
            clears_more = rows > len(played.cleared_rows)
            rows_deeper = better.cells[0][1] - harm.turn.lock.cells[0][1]
            is_lower = other.stack_height < played.stack_height
            return extra_covered >= 0 and is_lower and (clears_more or rows_deeper >= 2)
        case "top_out":
            return True


def _cost(harm: Harm) -> float:
    if harm.kind == "cover":
        cells = harm.turn.effect.covered.bit_count()
        cost = harm.pieces * (1 + _SHARE_FOR_EACH_EXTRA_CELL * min(cells - 1, _MOST_EXTRA_CELLS))
        if harm.cover and harm.cover.opened_by and not harm.cover.was_dug_out:
            return min(cost, _BLUNDER_COST - 1)  # a tuck mended it, and no row was spent
        return max(cost, _BLUNDER_COST) if harm.until.loses else cost
    if harm.kind in ("slide", "top_out"):
        return max(harm.pieces, _BLUNDER_COST)
    return _COST_OF_A_WASTED_CHANCE


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    """Put the costliest first, and keep only one for each piece."""
    by_piece: dict[int, Finding] = {}
    for finding in sorted(findings, key=lambda each: (-each.cost, each.piece)):
        by_piece.setdefault(finding.piece, finding)
    return list(by_piece.values())


def accuracy_of(pieces: int, findings: Sequence[Finding]) -> int:
    """Return 100 for a game without findings, and less than that for any other."""
    if not findings:
        return 100
    lost = sum(PIECES_LOST[finding.grade] for finding in findings)
    return min(round(100 * pieces / (pieces + lost)), 99)
