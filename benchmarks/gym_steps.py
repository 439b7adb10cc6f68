"""Times steps of the placement environment beside tetris-gymnasium's grouped actions."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import report
from peers import install, median_times

TRIALS = Path(__file__).with_name("gym_trials.py")
PEER = "tetris-gymnasium==0.3.1"


def compare_with_peer(folder: Path) -> list[bool]:
    peer = install(folder / "peer", PEER)
    if not peer:
        raise SystemExit(f"uv could not install {PEER}.")
    pythons = {
        "ours": sys.executable,
        "peer": peer,
        "ours_features": sys.executable,
        "peer_features": peer,
    }
    median = median_times(TRIALS, pythons, "step")
    return [
        report(name, median[ours], median[theirs], median[theirs] / factor, "µs")
        for name, ours, theirs, factor in (
            ("steps, 30 times", "ours", "peer", 30),
            ("with features, 10 times", "ours_features", "peer_features", 10),
        )
    ]


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(not all(compare_with_peer(Path(scratch))))
