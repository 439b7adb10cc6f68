"""`prism-stack review`: print what the coach finds in a replay."""

import json
from pathlib import Path

from prism_stack.coach.review import Review
from prism_stack.commands.output import show
from prism_stack.replay.replay import load_unverified


def run(path: Path, as_json: bool) -> int:
    """Return the exit status. A bad file raises `ReplayError`."""
    review = Review(load_unverified(path))
    for _ in review.work():
        pass
    return show(_json(review) if as_json else _text(review))


def _json(review: Review) -> str:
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


def _text(review: Review) -> str:
    lines = []
    for finding in review.findings:
        lines += [
            f"piece {finding.piece}, {finding.grade}: {finding.reason}",
            f"  played: {' '.join(map(str, finding.played))}",
            f"  better: {' '.join(map(str, finding.better.cells))}",
        ]
    return "\n".join([f"accuracy: {review.accuracy}", *(lines or ["No mistakes found."])])
