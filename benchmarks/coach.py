"""Is the coach right, and quick? Name the trials to run, or none for all of them."""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import process_time

from prism_stack import MARATHON, MODERN, Sprint
from prism_stack.coach.review import Review

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.simulated_players import BlunderPlanter, at_random, bot, flat_stacker, outcome, record

GAMES = 50


def reviewed(replay):
    review = Review(replay)
    for _ in review.work():
        pass
    return review


def top_and_planted(seed):
    planter = BlunderPlanter(bot("strong"), random.Random(seed).randint(1, 55), seed)
    findings = reviewed(record(MARATHON, seed, planter, 60)).findings
    others = sum(f.grade == "blunder" and f.piece != planter.planted for f in findings)
    return [(f.piece, f.grade) for f in findings[:1]] == [(planter.planted, "blunder")], others


def planted(seeds=range(3000, 3000 + GAMES)):
    with ProcessPoolExecutor() as pool:
        found, others = map(sum, zip(*pool.map(top_and_planted, seeds), strict=True))
    print(f"planted: the top moment, and a blunder, in {found} of {len(seeds)} games")
    print(f"  other pieces of those games that were called blunders: {others}")


def tidy(seeds=range(GAMES)):
    clean = blamed = 0
    for seed in seeds:
        review = reviewed(record(MODERN, seed, flat_stacker, 200, Sprint()))
        pieces = {t.number for t in review.turns if not outcome(t.before, t.cells)[0]}
        clean += len(pieces)
        blamed += sum(f.piece in pieces and f.grade == "blunder" for f in review.findings)
    print(f"tidy: {blamed} of {clean} pieces that cover no cell are called blunders")


def order(seeds=range(5)):
    for name in ("random", "novice", "strong"):
        players = [at_random(seed) if name == "random" else bot(name) for seed in seeds]
        games = [record(MARATHON, seed, p, 80) for seed, p in zip(seeds, players, strict=True)]
        print(f"accuracy, {name}:", *sorted(reviewed(game).accuracy for game in games))


def speed():
    for strength in ("novice", "steady"):
        review = Review(record(MARATHON, 1, bot(strength), 300))
        start, three, slices = process_time(), None, 0
        for _ in review.work():
            slices += 1
            if three is None and len(review.findings) >= 3:
                three = f"{process_time() - start:.2f} s"
        whole = process_time() - start
        print(
            f"speed, {strength}, {len(review.turns)} pieces: three moments in {three}, "
            f"whole in {whole:.2f} s, {1000 * whole / slices:.2f} ms a slice"
        )


if __name__ == "__main__":
    for trial in (planted, tidy, order, speed):
        if trial.__name__ in sys.argv or not sys.argv[1:]:
            trial()
