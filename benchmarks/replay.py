"""Measures the size of a replay, and the time to verify it, seek in it and take it."""

import random
import sys
import time
from collections.abc import Callable
from functools import partial

from bench import percentile, report

from prism_stack import MODERN, Action, Game, Replay
from prism_stack.replay.playback import Playback
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder

MINUTE = 60 * 120
TICKS_A_PIECE = 40  # three pieces a second
SHIFTS = [[side] * n for side in (Action.LEFT, Action.RIGHT) for n in range(6)][1:]
KEY_SEQUENCES = [
    [Action.ROTATE_CW] * n + shift + [Action.HARD_DROP] for n in range(4) for shift in SHIFTS
]


def cost(game: Game, presses: list[Action]) -> int:
    trial = game.copy()
    trial.tap(*presses)
    view = trial.view()
    columns = ["".join(column).lstrip(".") for column in zip(*view.rows, strict=True)]
    holes = sum(column.count(".") for column in columns)
    heights = [len(column) for column in columns]
    bumps = sum(abs(heights[x] - heights[x + 1]) for x in range(9))
    return sum(h * h for h in heights) // 4 + 30 * holes + 3 * bumps + 10**6 * (not view.piece)


def play(game: Game, recorder: Recorder, until: int) -> Replay:
    while (tick := game.view().ticks) < until:
        if not game.view().piece:
            raise SystemExit(f"The stacker lost at tick {tick}; choose another seed.")
        plans = [
            (cost(game, plan), len(plan), plan)
            for sequence in KEY_SEQUENCES
            for plan in (sequence, [Action.HOLD, *sequence])
        ]
        _, _, presses = min(plans)
        for action in presses:
            recorder.press(tick, action)
            game.press(action)
            game.tick(2)
            recorder.release(tick + 2, action)
            game.release(action)
            game.tick(2)
            tick += 4
        game.tick(TICKS_A_PIECE - 4 * len(presses))
    return recorder.replay(game.view())


def cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def measure() -> bool:
    start = StartConfig("modern", MODERN, 1, 1, None, None)
    game, recorder = start.game(), Recorder(start, "ab", "2026-01-02T03:04:05Z")
    short = play(game, recorder, 10 * MINUTE)
    hour = play(game, recorder, 60 * MINUTE)
    data, rng = hour.to_bytes(), random.Random(1)
    verify_ms = cpu_ms(lambda: Replay.from_bytes(data, "hour").game_at(0))
    read_ms = cpu_ms(lambda: Replay.from_bytes(data, "hour"))
    playback = Playback(hour)
    steps = playback.prepare()
    slices: list[float] = []
    while not playback.end_game().view().ticks:
        slices.append(cpu_ms(partial(next, steps)))
    seeks = [partial(playback.seek, rng.randrange(60 * MINUTE)) for _ in range(200)]
    seeks += [partial(playback.seek_piece, rng.randrange(hour.result.pieces)) for _ in range(200)]
    take_ms = cpu_ms(partial(recorder.replay, game.view()))
    size_kb, log_kb = len(short.to_bytes()) / 1000, len(short.log.text) / 1000
    results = [
        report("verify one hour", verify_ms, read_ms, 3600, "ms"),
        report("seek in one hour, worst", max(map(cpu_ms, seeks)), verify_ms, 50, "ms"),
        report("size of ten fast minutes", size_kb, log_kb, 100, "kB"),
    ]
    print(
        "  baselines: reading without playing; playing from the start; the log alone\n"
        f"  {3_600_000 / verify_ms:.0f} times real time; median slice {percentile(slices, 50):.1f}"
        f" ms; taking the replay {take_ms * 1000:.0f} µs; reading it {read_ms:.0f} ms"
    )
    return all(results)


if __name__ == "__main__":
    sys.exit(not measure())
