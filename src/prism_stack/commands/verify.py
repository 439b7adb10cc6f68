"""`prism-stack verify`: play a replay unseen and print what it gives."""

import json
import sys
from pathlib import Path

from prism_stack.replay.replay import Replay


def run(path: Path, as_json: bool) -> int:
    """Return the exit status. A bad file, or a result that differs, raises `ReplayError`."""
    replay = Replay.load(path)
    view = replay.game_at(replay.log_result.ticks).view()
    facts = {
        "mode": replay.start.mode,
        "rules": replay.start.rules.id,
        "seed": replay.start.seed,
        "score": view.score,
        "lines": view.lines,
        "level": view.level,
        "pieces": view.pieces,
        "ticks": view.ticks,
    }
    if as_json:
        print(json.dumps({**facts, "rows": view.rows}))
    else:
        print(*(f"{name}: {value}" for name, value in facts.items()), "rows:", *view.rows, sep="\n")
    if replay.is_cut:
        print(
            "prism-stack: the game went on after its replay was full. These figures are those at "
            f"the end of the replay; the final score, {replay.result.score}, cannot be checked.",
            file=sys.stderr,
        )
    return 0
