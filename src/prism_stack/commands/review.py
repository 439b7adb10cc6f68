"""`prism-stack review`: print what the coach finds in a replay."""

import json
from pathlib import Path

from prism_stack.coach.review import Review
from prism_stack.replay.replay import read_unplayed


def run(path: Path, as_json: bool) -> int:
    """Return the exit status. A bad file raises `ReplayError`."""
    review = Review(read_unplayed(path))
    for _ in review.work():
        pass
    if as_json:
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
        print(json.dumps({"accuracy": review.accuracy, "mistakes": mistakes}))
        return 0
    print(f"accuracy: {review.accuracy}")
    for finding in review.findings:
        print(f"piece {finding.piece}, {finding.grade}: {finding.reason}")
        print("  played:", *finding.played)
        print("  better:", *finding.better.cells)
    if not review.findings:
        print("No mistakes found.")
    return 0
