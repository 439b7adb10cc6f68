"""The library's `review`: the coach's findings as plain values, which `review --json` prints."""

from dataclasses import dataclass

from prism_stack.coach.review import Review
from prism_stack.engine.pieces import Cells
from prism_stack.replay.replay import Replay


@dataclass(frozen=True, slots=True, kw_only=True)
class Mistake:
    piece: int  # from 1
    grade: str
    played: Cells
    better: Cells
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Praise:
    piece: int  # from 1
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    accuracy: int
    mistakes: tuple[Mistake, ...]  # worst first
    highlights: tuple[Praise, ...]  # best first


def review(replay: Replay, round: int = 0, seat: int | None = None) -> Report:
    """Review a game or, in a match, one seat's part of a round: by default the recorder's."""
    if not isinstance(replay, Replay):
        raise ValueError("replay must be a Replay, such as Replay.load(path) gives")
    side = replay.side(round, seat)
    if replay.match:
        replay.game_at(0)  # The review plays only one log, and this checks that all agree.
    coach = Review(side)
    for _ in coach.work():
        pass
    mistakes = tuple(
        Mistake(
            piece=finding.piece,
            grade=finding.grade,
            played=coach.turns[finding.piece - 1].lock.cells,
            better=finding.better.cells,
            reason=f"{finding.reason} {finding.advice}",
        )
        for finding in coach.findings
    )
    highlights = tuple(Praise(piece=each.piece, reason=each.reason) for each in coach.highlights)
    return Report(accuracy=coach.accuracy, mistakes=mistakes, highlights=highlights)
