"""Times the engine beside two from PyPI, and checks its move generator on a published count."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from bench import percentile, report

from prism_stack import MARATHON, Game

RUNS = 5
TRIALS = Path(__file__).with_name("engine_trials.py")
PEERS = ("tetris==1.0.0a0", "botris-interface==0.1.21")
BOTRIS_CPP_CORE = ("--only-binary", "botris-interface", "botris-interface==0.3.1rc0")
QUEUE, PUBLISHED_SEQUENCES = "IOLJS", 3_497_187


def install(venv: Path, *packages: str) -> Path | None:
    """Return the Python of a new environment, or None if the packages cannot be had."""
    for step in (
        ["venv", "--no-project", "--python", sys.executable, venv],
        ["pip", "install", "--python", venv, *packages],
    ):
        if subprocess.run(["uv", "--quiet", *step], cwd=venv.parent).returncode:
            return None
    return venv / "bin" / "python"


def compare_with_peers(folder: Path) -> list[bool]:
    """Run every trial in turn, print the times, and return whether each target is met."""
    peers = install(folder / "peers", *PEERS)
    if not peers:
        raise SystemExit(f"uv could not install {' and '.join(PEERS)}.")
    pythons = {
        "our_play": sys.executable,
        "tetris_play": peers,
        "botris_play": peers,
        "our_placements": sys.executable,
        "botris_placements": peers,
    }
    if core := install(folder / "core", *BOTRIS_CPP_CORE):
        pythons["core_placements"] = core
    else:
        print("botris-interface's C++ core does not install here, so it is left out.")
    times: dict[str, list[float]] = {trial: [] for trial in pythons}
    for _ in range(RUNS):
        for trial, python in pythons.items():
            times[trial].append(float(subprocess.check_output([python, TRIALS, trial])))
    median = {trial: percentile(samples, 50) for trial, samples in times.items()}
    for trial, samples in times.items():
        print(
            f"{trial:<20}{median[trial]:8.1f} µs a piece ({min(samples):.1f} to {max(samples):.1f})"
            f", {1e6 / median[trial]:,.0f} a second"
        )
    return [
        report(name, median[ours], median[peer], median[peer] / factor, "µs")
        for name, ours, peer, factor in (
            ("play, 10 times tetris", "our_play", "tetris_play", 10),
            ("play, ahead of botris", "our_play", "botris_play", 1),
            ("placements, 50 times botris", "our_placements", "botris_placements", 50),
        )
    ]


def count_move_sequences(game: Game, depth: int) -> int:
    """Count the ways to play `depth` pieces, as perft does in chess."""
    distinct = {placement.cells: placement for placement in game.placements()}
    if depth == 1:
        return len(distinct)
    total = 0
    for placement in distinct.values():
        after = game.copy()
        after.play(placement)
        total += count_move_sequences(after, depth - 1)
    return total


def check_published_count() -> bool:
    start = process_time()
    found = count_move_sequences(Game(MARATHON, seed=1, queue=QUEUE), len(QUEUE))
    seconds, met = process_time() - start, found == PUBLISHED_SEQUENCES
    verdict = "met" if met else "MISSED"
    print(
        f"{QUEUE}: {found:,} sequences in {seconds:.1f} s   "
        f"published {PUBLISHED_SEQUENCES:,}   {verdict}"
    )
    return met


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(not all([*compare_with_peers(Path(scratch)), check_published_count()]))
