"""The modes on the title screen, and the records that each of them keeps."""

from prism_stack.app.gameplay.setup import Mode, Record, Setup
from prism_stack.app.outputs.frame import Look
from prism_stack.engine.goals import Dig, Sprint, Ultra
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.rules import Rules
from prism_stack.engine.rulesets import CLASSIC, MARATHON, MODERN, POCKET
from prism_stack.learn import daily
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


def _ticks(minutes: int, seconds: int) -> int:
    return (60 * minutes + seconds) * TICKS_PER_SECOND


_MODES = (
    Mode(
        "marathon",
        "Marathon",
        "Climb the levels",
        "T",
        MARATHON,
        _score_and_lines,
        medals=(20_000, 100_000, 300_000, 1_000_000),
    ),
    Mode(
        "sprint",
        "Sprint",
        "Race the clock",
        "I",
        MODERN,
        _time,
        (Sprint(40), Sprint(100), Sprint(20)),
        medals=(_ticks(3, 0), _ticks(2, 0), _ticks(1, 15), _ticks(0, 45)),
    ),
    Mode(
        "ultra",
        "Ultra",
        "Two minutes for score",
        "S",
        MODERN,
        _score,
        (Ultra(),),
        medals=(5_000, 12_000, 25_000, 50_000),
    ),
    Mode(
        "dig",
        "Dig",
        "Clear the rubble",
        "L",
        MODERN,
        _time,
        (Dig(18), Dig(100), Dig(10)),
        medals=(_ticks(2, 30), _ticks(1, 30), _ticks(0, 55), _ticks(0, 30)),
    ),
    Mode(
        "classic",
        "Classic",
        "No hold, no ghost, no mercy",
        "Z",
        CLASSIC,
        _lines_cleared,
        medals=(10, 20, 30, 40),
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
        medals=(20, 75, 200, 500),
        look="pocket",
        has_menu=True,
        has_title_card=True,
    ),
)
MODES = {mode.key: mode for mode in _MODES}
PRACTICE = "practice"  # named like a mode, but with no records, history or replays


def daily_setup(challenge: daily.Challenge) -> Setup:
    """Each kind of daily challenge is a mode of its own, with a record of its own."""
    name, _, rules, level, goal, medals = challenge
    records, look = _score if goal.counts_time else _time, _look_of(rules)
    mode = Mode(daily.MODE, f"Daily · {name}", "", "O", rules, records, (goal,), medals, look)
    return Setup(mode, rules, level, goal)


def _look_of(rules: Rules) -> Look:
    return next(mode.look for mode in _MODES if mode.rules.id == rules.id)


def setup_of(start: "StartConfig") -> Setup:
    """Return the setup of a recorded game.

    Its mode may be one that we lack. The nearest is then one with the same rules and goal.
    """
    for challenge in daily.WEEK if start.mode == daily.MODE else ():
        if (challenge.rules, challenge.goal) == (start.rules, start.goal):
            return daily_setup(challenge)
    same_rules = [mode for mode in _MODES if mode.rules.id == start.rules.id]
    same_key = [mode for mode in same_rules if mode.key == start.mode]
    same_goal = [mode for mode in same_rules if start.goal in mode.goals]
    mode = (same_key or same_goal or same_rules)[0]
    return Setup(mode, start.rules, start.level, start.goal)
