"""The `review` subcommand, which prints the mistakes that the coach finds in a replay."""

import json
from pathlib import Path

from prism_stack.coach.review import Review
from prism_stack.commands.output import print_output
from prism_stack.replay.errors import replay_error
from prism_stack.replay.replay import load_unverified


def run(path: Path, as_json: bool, round_number: int = 0, seat: int | None = None) -> int:
    """Return the exit status. A bad file raises `ReplayError`."""
    replay = load_unverified(path)
    try:
        side = replay.side(round_number, seat)
    except ValueError as error:
        raise replay_error(str(path), f"--{error}", "Rounds and seats count from 0") from None
    if replay.match:
        replay.game_at(0)  # The review plays only one log, and this checks that all agree.
    review = Review(side)
    for _ in review.work():
        pass
    return print_output(_format_json(review) if as_json else _format_text(review))


def _format_json(review: Review) -> str:
    mistakes = [
        {
            "piece": finding.piece,
            "grade": finding.grade,
            "played": finding.played,
            "better": finding.better.cells,
            "reason": finding.reason,
        }
        for finding in review.findings
    ]
    return json.dumps({"accuracy": review.accuracy, "mistakes": mistakes})


def _format_text(review: Review) -> str:
    lines = []
    for finding in review.findings:
        lines += [
            f"piece {finding.piece}, {finding.grade}: {finding.reason}",
            f"  played: {' '.join(map(str, finding.played))}",
            f"  better: {' '.join(map(str, finding.better.cells))}",
        ]
    return "\n".join([f"accuracy: {review.accuracy}", *(lines or ["No mistakes found."])])
