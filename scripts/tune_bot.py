"""Tunes one set of the bot's weights: `uv run python scripts/tune_bot.py champion --steps 200`.

Each step nudges every weight at random, tries the nudge against its opposite, and moves toward the
better (SPSA). The ladder's tactics are tried by self-play in the arena, and the solo sets by
playing one seed with each. The result is written only if it then beats the old weights on fresh
seeds. Weights that are zero stay so. Seeds start at 1,000, clear of those that benchmarks play.
"""

import argparse
import json
import random
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from pathlib import Path
from statistics import fmean

from prism_stack import CLASSIC, MODERN, Dig, Game, Placement, arena
from prism_stack.bot import weights as weights_module
from prism_stack.bot.bot import play_move
from prism_stack.bot.decision import Decision, stack_height
from prism_stack.bot.ladder import LADDER, Style
from prism_stack.bot.search import SearchLimits, rank_moves, run_to_end
from prism_stack.bot.weights import Tactics, VersusWeights, Weights

Values = dict[str, float]  # weights by name; those of tactics have names such as `low.hole`
# A trial tells how much better the first weights are than the second, with 1 as a typical margin.
Trial = Callable[[Values, Values, int], float]

WEIGHTS_FILE = Path(weights_module.__file__).with_suffix(".json")
VERSUS_FILE = WEIGHTS_FILE.with_name("versus_weights.json")
NUDGE, STEP = 0.2, 0.01  # as shares of a weight
SMALLEST_SCALE = 20  # a weight nearer to zero is nudged as if it were this, so it can change sign

# These searches are several times as fast as the real ones, and prefer much the same moves.
PLAIN_SEARCH = SearchLimits(beam_width=6, depth=4)
EXPERT_SEARCH = SearchLimits(beam_width=12, depth=7, shortlist=160)
STYLES = {
    "quads": LADDER["apatite"].style,
    "spins": LADDER["quartz"].style,
    "champion": LADDER["diamond"].style._replace(
        beam_width=EXPERT_SEARCH.beam_width, shortlist=EXPERT_SEARCH.shortlist
    ),
}
TYPICAL_MARGINS = {"score": 50, "lines": 0.5, "dig": 25, "expert_score": 40, "expert_dig": 10}
SOLO_PIECES = 400
ATTACK_WORTH_A_WIN = 0.1  # in rows a piece; many rounds are drawn, and this still tells them apart


@dataclass(frozen=True)
class Sparrer:
    """A bot of the ladder with weights on trial, as a player that can be sent to a process."""

    style: Style
    tactics: Tactics

    def __call__(self, game: Game) -> Placement:
        decision = Decision(game, self.style, seed=game.view().pieces, tactics=self.tactics)
        run_to_end(decision.work())
        return decision.moves()[0].placement


def self_play(
    style: Style, games: int, executor: Executor, first: Values, second: Values, seed: int
) -> float:
    """Return the first weights' lead in wins and in attack, over some rounds in the arena."""
    players = [Sparrer(style, tactics_from(values)) for values in (first, second)]
    result = arena(*players, rounds=games, seed=seed, executor=executor)
    (wins, losses), (attack, their_attack) = result.wins, result.attack_per_piece
    return (wins - losses) / games + (attack - their_attack) / ATTACK_WORTH_A_WIN


def solo_play(
    name: str, games: int, executor: Executor, first: Values, second: Values, seed: int
) -> float:
    """Return the first weights' lead over the second, when both play the same seeds alone."""
    seeds = range(seed * games, (seed + 1) * games)
    runs = [executor.map(fitness, repeat(name), repeat(each), seeds) for each in (first, second)]
    return (fmean(runs[0]) - fmean(runs[1])) / TYPICAL_MARGINS[name]


def fitness(name: str, values: Values, seed: int) -> float:
    """Play one game, and return how well it went. Higher is better.

    For score this is the points per line. For dig it is minus the pieces used, and for lines it is
    minus the mean height of the stack.
    """
    aim = name.removeprefix("expert_")
    limits = PLAIN_SEARCH if aim == name else EXPERT_SEARCH
    game = Game(
        CLASSIC if aim == "lines" else MODERN, seed=seed, goal=Dig(100) if aim == "dig" else None
    )
    weights, heights = Weights(**rounded(values)), []
    while (view := game.view()).phase != "over" and view.pieces < SOLO_PIECES:
        heights.append(stack_height(game.search_state()))
        play_move(game, run_to_end(rank_moves(game, limits, weights=weights))[0])
    is_lost = view.phase == "over" and not view.finished
    if aim == "dig":
        return -view.pieces if view.finished else -SOLO_PIECES
    if aim == "lines":
        return -game.rules.well.height if is_lost else -fmean(heights)
    return 0 if is_lost else view.score / view.lines


def rounded(values: Values) -> dict[str, int]:
    return {name: round(value) for name, value in values.items()}


def flattened(sets: dict[str, dict[str, int]]) -> Values:
    """Return the two sets of some tactics as one."""
    return {f"{part}.{name}": value for part in sets for name, value in sets[part].items()}


def nested(values: Values) -> dict[str, dict[str, int]]:
    """Undo `flattened`."""
    sets: dict[str, dict[str, int]] = {}
    for full_name, value in rounded(values).items():
        part, name = full_name.split(".")
        sets.setdefault(part, {})[name] = value
    return sets


def tactics_from(values: Values) -> Tactics:
    sets = nested(values)
    return Tactics(VersusWeights(**sets["low"]), VersusWeights(**sets["high"]))


def moved(values: Values, nudges: Values, share: float) -> Values:
    """Return the weights with this share of its nudge added to each."""
    return {name: values[name] + share * nudges[name] for name in values}


def tune(trial: Trial, start: Values, seeds: range) -> Values:
    """Return the weights after one step of SPSA for each seed."""
    rng, values = random.Random(seeds[0]), dict(start)
    scales = {
        name: max(abs(value), SMALLEST_SCALE) if value else 0 for name, value in start.items()
    }
    for step, seed in enumerate(seeds, 1):
        nudges: Values = {name: rng.choice((-1, 1)) * scale for name, scale in scales.items()}
        lead = trial(moved(values, nudges, NUDGE), moved(values, nudges, -NUDGE), seed)
        values = moved(values, nudges, STEP * max(-2, min(lead, 2)))
        print(f"step {step} of {len(seeds)}: the nudge led by {lead:+.2f}", flush=True)
    return values


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=[*TYPICAL_MARGINS, *STYLES])
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--games", type=int, default=2, help="games or rounds in each step")
    parser.add_argument("--jobs", type=int, help="processes; one for each core by default")
    parser.add_argument("--first-seed", type=int, default=1000)
    arguments = parser.parse_args()
    if min(arguments.steps, arguments.games) < 1:
        parser.error("--steps and --games must be 1 or more")
    name, is_versus = arguments.name, arguments.name in STYLES
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.steps)
    fresh_seeds = range(seeds.stop, seeds.stop + max(arguments.steps // 5, 1))
    path = VERSUS_FILE if is_versus else WEIGHTS_FILE
    stored = json.loads(path.read_text())[name]
    old = flattened(stored) if is_versus else stored

    with ProcessPoolExecutor(arguments.jobs) as pool:
        trial: Trial = partial(solo_play, name, arguments.games, pool)
        if is_versus:
            trial = partial(self_play, STYLES[name], arguments.games, pool)
        new = tune(trial, old, seeds)
        lead = fmean(trial(new, old, seed) for seed in fresh_seeds)

    print(f"{name}: the new weights lead by {lead:+.2f} on {len(fresh_seeds)} fresh seeds")
    if lead > 0:
        sets = json.loads(path.read_text())  # afresh, in case another set was tuned meanwhile
        sets[name] = nested(new) if is_versus else rounded(new)
        path.write_text(json.dumps(sets, indent=2) + "\n")


if __name__ == "__main__":
    main()
