"""Compares the window's busy frame with that of another checkout, such as a release.

    uv run python benchmarks/busy_frame_beside.py PATH

Each checkout runs its own `busy_frame.py`, in turns. The figures are processor time, so that other
programs on the machine disturb them less.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from bench import report

TURNS = 5
TARGET_RATIO = 0.8

_MEASURE = """
import time, busy_frame
busy_frame.perf_counter = time.thread_time
busy_frame.report = lambda name, figure, *_: print(figure)
busy_frame.measure(busy_frame.DESIGN)
"""


def busy_frame_ms(checkout: Path) -> float:
    done = subprocess.run(
        [sys.executable, "-c", _MEASURE],
        cwd=checkout / "benchmarks",
        env=os.environ | {"PYTHONPATH": str(checkout / "src")},
        capture_output=True,
        text=True,
        check=True,
    )
    return float(done.stdout.splitlines()[0])


def main(other: Path) -> bool:
    ours = Path(__file__).resolve().parents[1]
    pairs = [(busy_frame_ms(ours), busy_frame_ms(other)) for _ in range(TURNS)]
    print("turns:", ", ".join(f"{one:.2f} beside {two:.2f}" for one, two in pairs))
    figure, baseline = map(median, zip(*pairs, strict=True))
    return report("busy frame p99, 1280x800", figure, baseline, TARGET_RATIO * baseline, "ms")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit("Give the path of another checkout.")
    sys.exit(not main(Path(sys.argv[1]).resolve()))
