"""Measures whether the coach is right, and how fast it is.

Name the trials to run, from `planted`, `tidy`, `order` and `speed`, or name none to run them all.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import process_time

from prism_stack import MARATHON, MODERN, Sprint
from prism_stack.coach.review import Review

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.simulated_players import (
    BlunderPlanter,
    bot,
    flat_stacker,
    lock_outcome,
    random_mover,
    record,
)

GAMES = 50


def finished_review(replay):
    review = Review(replay)
    for _ in review.work():
        pass
    return review


def review_planted_game(seed):
    """Return whether the planted blunder ranks first, and how many others were reported."""
    planter = BlunderPlanter(bot("strong"), random.Random(seed).randint(1, 55), seed)
    findings = finished_review(record(MARATHON, seed, planter, 60)).findings
    others = sum(f.grade == "blunder" and f.piece != planter.planted for f in findings)
    is_found = bool(findings) and findings[0].piece == planter.planted
    return is_found and findings[0].grade == "blunder", others


def planted(seeds=range(3000, 3000 + GAMES)):
    """Plant one blunder in each of the strong bot's games, and see if the coach ranks it first."""
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(review_planted_game, seeds))
    found = sum(is_found for is_found, _ in results)
    others = sum(other_blunders for _, other_blunders in results)
    print(f"planted: the top finding, and a blunder, in {found} of {len(seeds)} games")
    print(f"  other pieces of those games that were called blunders: {others}")


def tidy(seeds=range(GAMES)):
    """Count the pieces of a flat stacker that cover nothing, and yet are called blunders."""
    clean = blamed = 0
    for seed in seeds:
        review = finished_review(record(MODERN, seed, flat_stacker, 200, Sprint()))
        pieces = {t.number for t in review.turns if not lock_outcome(t.before, t.cells).covered}
        clean += len(pieces)
        blamed += sum(f.piece in pieces and f.grade == "blunder" for f in review.findings)
    print(f"tidy: {blamed} of {clean} pieces that cover no cell are called blunders")


def order(seeds=range(5)):
    """Print the accuracy of three players, which should rise with their skill."""
    for name in ("random", "novice", "strong"):
        players = [random_mover(seed) if name == "random" else bot(name) for seed in seeds]
        games = [record(MARATHON, seed, p, 80) for seed, p in zip(seeds, players, strict=True)]
        print(f"accuracy, {name}:", *sorted(finished_review(game).accuracy for game in games))


def speed():
    """Time the review of a game of 300 pieces."""
    for strength in ("novice", "steady"):
        review = Review(record(MARATHON, 1, bot(strength), 300))
        start, first_findings, slices = process_time(), None, 0
        for _ in review.work():
            slices += 1
            if first_findings is None and len(review.findings) >= 3:
                first_findings = f"{process_time() - start:.2f} s"
        whole = process_time() - start
        print(
            f"speed, {strength}, {len(review.turns)} pieces: three findings in {first_findings}, "
            f"whole in {whole:.2f} s, {1000 * whole / slices:.2f} ms a slice"
        )


if __name__ == "__main__":
    for trial in (planted, tidy, order, speed):
        if trial.__name__ in sys.argv or not sys.argv[1:]:
            trial()
