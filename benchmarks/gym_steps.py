"""Times steps of the placement environment beside tetris-gymnasium's grouped actions."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import percentile, report

from engine import install

RUNS = 5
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
    times: dict[str, list[float]] = {trial: [] for trial in pythons}
    for _ in range(RUNS):
        for trial, python in pythons.items():
            times[trial].append(float(subprocess.check_output([python, TRIALS, trial])))
    median = {trial: percentile(samples, 50) for trial, samples in times.items()}
    for trial, samples in times.items():
        print(
            f"{trial:<16}{median[trial]:8.0f} µs a step ({min(samples):.0f} to {max(samples):.0f})"
            f", {1e6 / median[trial]:,.0f} a second"
        )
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
