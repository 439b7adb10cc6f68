"""Times the engine beside two from PyPI, and checks its move generator on a published count."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from bench import report
from peers import install, median_times

from prism_stack import MARATHON, Game

TRIALS = Path(__file__).with_name("engine_trials.py")
PEERS = ("tetris==1.0.0a0", "botris-interface==0.1.21")
BOTRIS_CPP_CORE = ("--only-binary", "botris-interface", "botris-interface==0.3.1rc0")
QUEUE, PUBLISHED_SEQUENCES = "IOLJS", 3_497_187


def compare_with_peers(folder: Path) -> list[bool]:
    """Run every trial in turn, print the times, and return whether each target is met."""
    peers_python = install(folder / "peers", *PEERS)
    if not peers_python:
        raise SystemExit(f"uv could not install {' and '.join(PEERS)}.")
    pythons = {
        "our_play": sys.executable,
        "tetris_play": peers_python,
        "botris_play": peers_python,
        "our_placements": sys.executable,
        "botris_placements": peers_python,
    }
    if core := install(folder / "core", *BOTRIS_CPP_CORE):
        pythons["core_placements"] = core
    else:
        print("botris-interface's C++ core does not install here, so it is left out.")
    median = median_times(TRIALS, pythons, "piece")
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
