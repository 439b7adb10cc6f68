"""The modes on the title screen, and the records that each of them keeps."""

from prism_stack.app.gameplay.setup import Mode, Record, Setup
from prism_stack.engine.goals import Dig, Sprint, Ultra
from prism_stack.engine.rulesets import CLASSIC, MARATHON, MODERN, POCKET
from prism_stack.replay.recorded_game import StartConfig


def _score(setup: Setup) -> tuple[Record]:
    mode = setup.mode
    name = mode.key if setup.goal == mode.goals[0] else f"{mode.key}/{setup.goal_size}"
    return (Record(name, "Score", "score", lambda view: view.score),)


def _score_and_lines(setup: Setup) -> tuple[Record, Record]:
    return (
        Record("high_score", "Score", "score", lambda view: view.score),
        Record("best_lines", "Lines", "lines", lambda view: view.lines),
    )


def _lines_cleared(setup: Setup) -> tuple[Record]:
    well, credit = setup.rules.well, setup.rules.levels.credit(setup.level)
    name = f"{setup.mode.key}/{well.width}x{well.height}"
    return (Record(name, "Lines cleared", "lines", lambda view: view.lines - credit, unit="line"),)


def _time(setup: Setup) -> tuple[Record]:
    name = f"{setup.mode.key}/{setup.goal_size}"
    return (Record(name, "Time", "time", lambda view: view.ticks),)


_MODES = (
    Mode("marathon", "Marathon", "Climb the levels for score", "T", MARATHON, _score_and_lines),
    Mode("sprint", "Sprint", "Forty lines against the clock", "I", MODERN, _time, (Sprint(),)),
    Mode("ultra", "Ultra", "Two minutes for score", "S", MODERN, _score, (Ultra(),)),
    Mode("dig", "Dig", "Clear the rubble", "L", MODERN, _time, (Dig(18), Dig(100), Dig(10))),
    Mode(
        "classic",
        "Classic",
        "No hold, no ghost, no mercy",
        "Z",
        CLASSIC,
        _lines_cleared,
        look="classic",
        has_menu=True,
    ),
    Mode(
        "pocket",
        "Pocket",
        "Four tones and a pad",
        "O",
        POCKET,
        _score,
        look="pocket",
        has_menu=True,
        has_title_card=True,
    ),
)
MODES = {mode.key: mode for mode in _MODES}


def setup_of(start: "StartConfig") -> Setup:
    """Return the setup of a recorded game.

    Its mode may be one that we lack. The nearest is then one with the same rules and goal.
    """
    same_rules = [mode for mode in _MODES if mode.rules.id == start.rules.id]
    same_key = [mode for mode in same_rules if mode.key == start.mode]
    same_goal = [mode for mode in same_rules if start.goal in mode.goals]
    mode = (same_key or same_goal or same_rules)[0]
    return Setup(mode, start.rules, start.level, start.goal)
