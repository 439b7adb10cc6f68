"""The `verify` subcommand, which plays a replay without showing it and prints the result."""

import json
from pathlib import Path

from prism_stack.commands.output import print_error, print_output
from prism_stack.replay.replay import Replay


def run(path: Path, as_json: bool) -> int:
    """Return the exit status. A bad file, or a result that differs, raises `ReplayError`."""
    replay = Replay.load(path)
    view = replay.game_at(replay.log_result.ticks, replay.round_count - 1).view()
    facts: dict[str, object] = {
        "mode": replay.start.mode,
        "rules": replay.start.rules.id,
        "seed": replay.start.seed,
        "score": view.score,
        "lines": view.lines,
        "level": view.level,
        "pieces": view.pieces,
        "ticks": view.ticks,
    }
    if replay.match:
        options = replay.match.options
        facts |= {
            "match_seed": options.seed,
            "players": [player.name for player in options.players],
            "rounds": replay.round_count,
            "wins": list(replay.match.wins),
        }
    if replay.is_cut:
        print_error(
            "the game went on after its replay was full. These figures are those at the end of "
            f"the replay; the final score, {replay.result.score}, cannot be checked."
        )
    if as_json:
        return print_output(json.dumps({**facts, "rows": view.rows}))
    lines = [f"{name}: {value}" for name, value in facts.items()]
    if replay.match:
        lines.insert(0, "This is a match. From seed to ticks, the figures are its last round's.")
    return print_output("\n".join([*lines, "rows:", *view.rows]))
