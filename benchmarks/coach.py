"""Measures whether the coach is right, on games of players that share nothing with it or the bot.

    uv run python benchmarks/coach.py [TRIAL ...] [--keep DIR] [--release PATH]

clean     200 clean games of sound styles should have few findings, and their openers named.
planted   One planted hole, left covered for five pieces or more, should be the top moment.
falling   Accuracy should fall as 0, 2, 5 and 10 holes are planted.
speed     `prism-stack review` should take no more processor time than the release's.

A game is clean if all of these hold. They are read from its replay, without the coach.

- It was not lost, and its stack was never more than 16 rows high.
- No piece, once its lines had cleared, left a cell newly covered, except during an opener.
- An opener made its T-spins or its perfect clear. What it covered was open within seven more
  pieces, unless the recording stopped before then.
"""

import argparse
import os
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from prism_stack import Replay, record, review

CHECKOUT = Path(__file__).resolve().parents[1]

sys.path.insert(0, str(CHECKOUT / "tests"))
from support.planted_holes import (  # noqa: E402
    HolePlanter,
    Lock,
    Player,
    covering_pieces,
    locks_of,
    pieces_covered,
)
from support.sound_openers import DT_CANNON, OPENERS, TKI, find_opener  # noqa: E402
from support.sound_players import (  # noqa: E402
    HEIGHT,
    WIDTH,
    ComboPlayer,
    FlatStacker,
    QuadStacker,
)

MODES = ("marathon", "sprint", "ultra")
PIECES = 100
PIECES_WITH_OPENER = 60
HIGHEST_CLEAN_STACK = 16
PIECES_TO_TIDY_AN_OPENER = 7

PLANTED_GAMES = 50
PIECES_WITH_ONE_HOLE = 60
PIECES_LEFT_COVERED = 5

HOLE_COUNTS = (0, 2, 5, 10)
GAMES_FOR_EACH_COUNT = 20

SPEED_TURNS = 3


@dataclass(frozen=True)
class Style:
    name: str
    games: int
    new_player: Callable[[], Player] | None = None
    opener: str | None = None
    mirrored: bool = False


STACKERS = (
    *(Style(f"quads, well {x}", 7, partial(QuadStacker, x)) for x in range(WIDTH)),
    Style("flat", 22, FlatStacker),
    *(
        Style(f"combo, {width} wide, {side}", 6, partial(ComboPlayer, width, on_left=on_left))
        for width in (2, 3, 4)
        for side, on_left in (("left", True), ("right", False))
    ),
)
STYLES = (
    *STACKERS,
    *(Style(name, 12, opener=name) for name in OPENERS),
    *(Style(f"{name}, mirrored", 12, opener=name, mirrored=True) for name in OPENERS),
)


@dataclass(frozen=True)
class Sample:
    style: Style
    mode: str
    seed: int
    replay: Replay

    def __str__(self) -> str:
        return f"{self.style.name}; {self.mode}; seed {self.seed}"


class Shelf:
    """A folder of recorded games, each of which is recorded only if it is not there yet."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def path(self, label: str, player: Player, mode: str, seed: int, pieces: int) -> Path:
        words = f"{label} {mode} seed {seed} pieces {pieces}".replace(",", "").split()
        path = self._folder / f"{'-'.join(words).lower()}.prism"
        if not path.exists():
            record(player, mode, seed=seed, pieces=pieces).save(path)
        return path

    def sample(
        self, style: Style, mode: str, seed: int, pieces: int, holes: tuple[int, ...] = ()
    ) -> Sample:
        """A stacker's game, with a hole planted at each piece of `holes`."""
        label = " ".join([style.name, "holes", *map(str, holes)]) if holes else style.name
        player = HolePlanter(style.new_player(), holes, seed)
        return Sample(style, mode, seed, Replay.load(self.path(label, player, mode, seed, pieces)))


def report(name: str, figure: str, target: str, met: bool) -> bool:
    print(f"{name:<34}{figure:<28}target {target:<22}{'met' if met else 'MISSED'}", flush=True)
    return met


def print_skipped(skipped: Counter) -> None:
    print(f"  skipped: {skipped.total()}")
    for reason, games in skipped.most_common():
        print(f"  {games:5} {reason}")


def opener_length(opener: str, locks: list[Lock]) -> int | None:
    """How many pieces the opener took, or None if it was not completed."""
    spins = []
    for piece, lock in enumerate(locks, start=1):
        if lock.full_rows and lock.placement.spin == "full":
            spins.append(len(lock.full_rows))
        if {TKI: spins == [2], DT_CANNON: spins == [2, 3]}.get(opener, not lock.after):
            return piece
    return None


def went_too_high(locks: list[Lock]) -> bool:
    """True of every lost game, too."""
    return any(HEIGHT - y > HIGHEST_CLEAN_STACK for lock in locks for _, y in lock.after)


def why_not_clean(sample: Sample) -> str | None:
    locks = locks_of(sample.replay)
    if went_too_high(locks):
        return f"went above {HIGHEST_CLEAN_STACK} rows"
    if sample.style.opener:
        length = opener_length(sample.style.opener, locks)
        if length is None:
            return "did not complete the opener"
        locks = locks[length:]
        tidying = locks[:PIECES_TO_TIDY_AN_OPENER]
        if len(tidying) == PIECES_TO_TIDY_AN_OPENER and tidying[-1].covered:
            return "left a cell covered after the opener"
    return "covered a cell" if any(lock.newly_covered for lock in locks) else None


def opener_sample(shelf: Shelf, style: Style, mode: str, seed: int, goes_on: bool) -> Sample | None:
    player = find_opener(style.opener, seed, mirrored=style.mirrored)
    if player is None:
        return None
    pieces = PIECES_WITH_OPENER if goes_on else len(player.plan)
    path = shelf.path(style.name, player, mode, seed, pieces)
    return Sample(style, mode, seed, Replay.load(path))


def clean_games(shelf: Shelf, skipped: Counter) -> Iterator[Sample]:
    """Each style's games take the modes in turn. Every other opener goes on as a quad stacker."""
    for number, style in enumerate(STYLES):
        seeds, found = count(1000 * number), 0
        while found < style.games:
            mode, seed = MODES[(number + found) % len(MODES)], next(seeds)
            if style.opener:
                sample = opener_sample(shelf, style, mode, seed, goes_on=found % 2 == 0)
            else:
                sample = shelf.sample(style, mode, seed, PIECES)
            if sample is None:
                skipped["had pieces that allow no such opener, and were not played"] += 1
            elif reason := why_not_clean(sample):
                skipped[reason] += 1
            else:
                found += 1
                yield sample


def openers_named(result) -> set[str]:
    praise = " ".join(highlight.reason for highlight in result.highlights).lower()
    return {name for name in OPENERS if name.lower() in praise}


def tally(results: list) -> tuple[int, int, float | None]:
    """The games with no blunder, those with no finding, and the lowest accuracy."""
    no_blunder = sum(all(m.grade != "blunder" for m in result.mistakes) for result in results)
    no_finding = sum(not result.mistakes for result in results)
    rated = [result.accuracy for result in results if result.accuracy is not None]
    return no_blunder, no_finding, min(rated, default=None)


def clean(shelf: Shelf) -> bool:
    skipped = Counter()
    samples = list(clean_games(shelf, skipped))
    reviewed = [(sample, review(sample.replay)) for sample in samples]
    print(f"clean: {len(samples)} games")
    print_skipped(skipped)
    print(f"  {'style':<32}games  no blunder  no finding  lowest accuracy")
    for style in STYLES:
        no_blunder, no_finding, lowest = tally([r for s, r in reviewed if s.style is style])
        shown = "-" if lowest is None else lowest
        print(f"  {style.name:<32}{style.games:5}{no_blunder:12}{no_finding:12}{shown:>17}")
    for sample, result in reviewed:
        if result.mistakes:
            worst = result.mistakes[0]
            print(
                f"  {sample}: {len(result.mistakes)} found, the worst a {worst.grade} "
                f"at piece {worst.piece}: {worst.reason}"
            )
    unrated = sum(result.accuracy is None for _, result in reviewed)
    print(f"  too short to have an accuracy: {unrated}")

    no_blunder, no_finding, lowest = tally([result for _, result in reviewed])
    blunder_free, finding_free = no_blunder / len(samples), no_finding / len(samples)
    is_high = lowest is not None and lowest >= 85
    met = [
        report("clean games with no blunder", f"{blunder_free:.1%}", "98%", blunder_free >= 0.98),
        report("clean games with no finding", f"{finding_free:.1%}", "90%", finding_free >= 0.9),
        report("lowest accuracy of a clean game", str(lowest), "85", is_high),
        report_openers(reviewed),
    ]
    return all(met)


def report_openers(reviewed: list) -> bool:
    rightly = 0
    for sample, result in reviewed:
        named = openers_named(result)
        if named != {sample.style.opener} - {None}:
            print(f"  {sample}: named {' and '.join(sorted(named)) or 'no opener'}")
        elif named:
            rightly += 1
    openers = sum(sample.style.opener is not None for sample, _ in reviewed)
    return report("openers named rightly", f"{rightly} of {openers}", "all", rightly == openers)


def games_with_one_hole(shelf: Shelf, skipped: Counter) -> Iterator[tuple[Sample, int]]:
    """Games in which only the planted piece covers a cell, each with that piece's number."""
    seeds, found = count(100_000), 0
    while found < PLANTED_GAMES:
        style, mode, seed = STACKERS[found % len(STACKERS)], MODES[found % len(MODES)], next(seeds)
        piece = random.Random(seed).randint(5, PIECES_WITH_ONE_HOLE - 15)
        sample = shelf.sample(style, mode, seed, PIECES_WITH_ONE_HOLE, (piece,))
        if covering_pieces(sample.replay) != [piece]:
            skipped["covered a cell at another piece than the planned one"] += 1
        elif went_too_high(locks_of(sample.replay)):
            skipped[f"went above {HIGHEST_CLEAN_STACK} rows"] += 1
        elif pieces_covered(sample.replay, piece) < PIECES_LEFT_COVERED:
            skipped[f"opened the hole within {PIECES_LEFT_COVERED} pieces"] += 1
        else:
            found += 1
            yield sample, piece


def planted(shelf: Shelf) -> bool:
    skipped = Counter()
    games = list(games_with_one_hole(shelf, skipped))
    print(f"planted: {len(games)} games")
    print_skipped(skipped)
    on_top = 0
    for sample, piece in games:
        found = [mistake.piece for mistake in review(sample.replay).mistakes]
        if found[:1] == [piece]:
            on_top += 1
        else:
            print(
                f"  {sample}: piece {piece} stayed covered for "
                f"{pieces_covered(sample.replay, piece)} pieces, but the findings are {found}"
            )
    return report("planted hole is the top moment", f"{on_top} of {len(games)}", "48", on_top >= 48)


def spread_over_game(holes: int, seed: int) -> tuple[int, ...]:
    """A piece for each hole, one in each equal stretch, with ten pieces at the end left alone."""
    chance = random.Random(seed)
    edges = [1 + (PIECES - 10) * part // max(holes, 1) for part in range(holes + 1)]
    return tuple(chance.randrange(start, end) for start, end in pairwise(edges))


def games_by_hole_count(shelf: Shelf, skipped: Counter) -> dict[int, list[Sample]]:
    """The same styles, modes and seeds for every count. Each is clean when no hole is planted."""
    games = {holes: [] for holes in HOLE_COUNTS}
    seeds = count(200_000)
    while (found := len(games[0])) < GAMES_FOR_EACH_COUNT:
        style, mode, seed = STACKERS[found % len(STACKERS)], MODES[found % len(MODES)], next(seeds)
        if reason := why_not_clean(shelf.sample(style, mode, seed, PIECES)):
            skipped[f"{reason} with no hole planted"] += 1
            continue
        for holes, samples in games.items():
            samples.append(shelf.sample(style, mode, seed, PIECES, spread_over_game(holes, seed)))
    return games


def falling(shelf: Shelf) -> bool:
    skipped = Counter()
    games = games_by_hole_count(shelf, skipped)
    print(f"falling: {GAMES_FOR_EACH_COUNT} games for each number of holes")
    print_skipped(skipped)
    accuracies = {}
    for holes, samples in games.items():
        rated = [review(sample.replay).accuracy for sample in samples]
        accuracies[holes] = sorted(accuracy for accuracy in rated if accuracy is not None)
        # A game that is lost early lacks its later holes.
        cut_short = sum(len(locks_of(sample.replay)) < PIECES for sample in samples)
        print(f"  {holes:2} holes:", *accuracies[holes], f"({cut_short} lost early)")
    means = [mean(accuracies[holes]) for holes in HOLE_COUNTS]
    falls = all(more_holes < fewer for fewer, more_holes in pairwise(means))
    lowest, highest = min(accuracies[0]), max(accuracies[5])
    met = [
        report("mean accuracy", ", ".join(f"{each:.1f}" for each in means), "falling", falls),
        report(
            "lowest of 0 holes, highest of 5", f"{lowest}, {highest}", "apart", lowest > highest
        ),
    ]
    return all(met)


def games_to_time(shelf: Shelf) -> dict[str, Path]:
    sloppy = HolePlanter(FlatStacker(), range(5, 150, 10), seed=1)
    return {
        "30 pieces": shelf.path("timed", QuadStacker(), "sprint", 1, 30),
        "300 pieces": shelf.path("timed", QuadStacker(), "marathon", 1, 300),
        "150 sloppy pieces": shelf.path("timed sloppy", sloppy, "marathon", 1, 150),
        "3,000 pieces": shelf.path("timed", FlatStacker(), "marathon", 1, 3000),
    }


def review_seconds(checkout: Path, game: Path, bytecode: str) -> float:
    """Processor time, which other programs on the machine disturb less than the clock's."""
    environment = os.environ | {
        "PYTHONPATH": str(checkout / "src"),
        # An installed game has its bytecode, so compiling must not be timed.
        "PYTHONPYCACHEPREFIX": bytecode,
        "PYTHONDONTWRITEBYTECODE": "",
    }
    # A new data folder each time, so that no cached review can answer.
    with TemporaryDirectory() as data:
        before = os.times()
        subprocess.run(
            [sys.executable, "-m", "prism_stack", "review", "--data-dir", data, str(game)],
            env=environment,
            stdout=subprocess.DEVNULL,
            check=True,
        )
        after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def speed(shelf: Shelf, release: Path | None) -> bool:
    checkouts = [CHECKOUT, release] if release else [CHECKOUT]
    met = []
    for name, game in games_to_time(shelf).items():
        with TemporaryDirectory() as bytecode:
            _compiling, *turns = (
                [review_seconds(checkout, game, bytecode) for checkout in checkouts]
                for _ in range(1 + SPEED_TURNS)
            )
        ours, *theirs = map(median, zip(*turns, strict=True))
        if release:
            target = f"<= {theirs[0]:.2f} s"
            met.append(report(f"review of {name}", f"{ours:.2f} s", target, ours <= theirs[0]))
        else:
            print(f"review of {name}: {ours:.2f} s; give --release for a target")
    return all(met)


def main() -> bool:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help="by default, all of them")
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="DIR",
        help="store the games here and reuse them; empty it when a player changes",
    )
    parser.add_argument("--release", type=Path, metavar="PATH", help="the release's checkout")
    options = parser.parse_intermixed_args()
    release = options.release and options.release.resolve()
    if release and not (release / "src" / "prism_stack").is_dir():
        parser.error(f"{release} is not a checkout of Prism Stack")
    trials = {
        "clean": clean,
        "planted": planted,
        "falling": falling,
        "speed": partial(speed, release=release),
    }
    if unknown := [name for name in options.trials if name not in trials]:
        parser.error(f"no trial is named {unknown[0]}; choose from {', '.join(trials)}")
    with TemporaryDirectory() as scratch:
        shelf = Shelf(options.keep or Path(scratch))
        met = [trials[name](shelf) for name in options.trials or trials]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
