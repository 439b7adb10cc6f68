"""The modes on the title screen: what each plays and keeps as a record."""

from dataclasses import astuple

from prism_stack.app.setup import Mode, Record, Setup
from prism_stack.engine.goals import Dig, Sprint, Ultra
from prism_stack.engine.rulesets import CLASSIC, MARATHON, MODERN, POCKET


def _score(setup: Setup) -> tuple[Record]:
    return (Record(setup.mode.key, "Score", lambda view: view.score),)


def _score_and_lines(setup: Setup) -> tuple[Record, Record]:
    return (
        Record("high_score", "Score", lambda view: view.score),
        Record("best_lines", "Lines", lambda view: view.lines),
    )


def _lines_cleared(setup: Setup) -> tuple[Record]:
    well, credit = setup.rules.well, setup.rules.levels.credit(setup.level)
    name = f"{setup.mode.key}/{well.width}x{well.height}"
    return (Record(name, "Lines cleared", lambda view: view.lines - credit, unit="line"),)


def _time(setup: Setup) -> tuple[Record]:
    name = "/".join(map(str, (setup.mode.key, *(astuple(setup.goal) if setup.goal else ()))))
    return (Record(name, "Time", lambda view: view.ticks, is_time=True),)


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
