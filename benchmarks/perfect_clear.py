"""Times the perfect-clear solver beside a plain search, and measures its slices."""

import sys
from pathlib import Path
from time import process_time

from bench import percentile, report

from prism_stack import MARATHON, Game, perfect_clears
from prism_stack.bot.perfect_clear import perfect_clears_in_slices

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.plain_solver import PUBLISHED_SUCCESSES, plain_search, published_games

RUNS = 5
# The usual opening for a perfect clear leaves four pieces to place. With fewer pieces on the
# board, six or all seven of those that are visible are needed.
OPENINGS = {
    4: ("LLL.....SS", "LOO....SST", "JOO...ZZTT", "JJJ....ZZT"),
    6: ("LLL.......", "LOO.......", "JOO......X", "JJJ....XXX"),
    7: ("LLL.......", "LOO.......", "JOO.......", "JJJ......."),
}


def time_orders(search) -> float:
    """Return the milliseconds that it takes to tell which of the 840 orders succeed."""
    games = published_games()
    start = process_time()
    successes = sum(next(search(game), None) is not None for game in games)
    elapsed = process_time() - start
    if successes != PUBLISHED_SUCCESSES:
        raise SystemExit(f"{successes} orders succeed, and {PUBLISHED_SUCCESSES} should.")
    return 1000 * elapsed


def compare_with_plain_search() -> bool:
    ours, plain = [], []
    for _ in range(RUNS):
        ours.append(time_orders(perfect_clears))
        plain.append(time_orders(lambda game: plain_search(game, rows=4, pieces=3)))
    baseline = percentile(plain, 50)
    return report("the 840 orders", percentile(ours, 50), baseline, baseline / 3, "ms")


def time_whole_searches(pieces: int, board: tuple[str, ...]) -> None:
    totals, slices = [], []
    for seed in range(10):
        game = Game(MARATHON, seed=seed, board=board, hold="I")
        start = last = process_time()
        for _ in perfect_clears_in_slices(game):
            now = process_time()
            slices.append(1000 * (now - last))
            last = now
        totals.append(last - start)
    print(
        f"every way with {pieces} pieces: median {percentile(totals, 50):.2f} s, "
        f"worst {max(totals):.2f} s; a slice: median {percentile(slices, 50):.1f} ms, "
        f"99th percentile {percentile(slices, 99):.1f} ms, worst {max(slices):.1f} ms",
        flush=True,
    )


if __name__ == "__main__":
    met = compare_with_plain_search()
    for pieces, board in OPENINGS.items():
        time_whole_searches(pieces, board)
    sys.exit(not met)
