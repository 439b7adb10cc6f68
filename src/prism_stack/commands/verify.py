"""`prism-stack verify`: play a replay unseen and print what it gives."""

import json
from pathlib import Path

from prism_stack.commands.output import show, tell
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
    if replay.is_cut:
        tell(
            "the game went on after its replay was full. These figures are those at the end of "
            f"the replay; the final score, {replay.result.score}, cannot be checked."
        )
    if as_json:
        return show(json.dumps({**facts, "rows": view.rows}))
    lines = [f"{name}: {value}" for name, value in facts.items()]
    return show("\n".join([*lines, "rows:", *view.rows]))
