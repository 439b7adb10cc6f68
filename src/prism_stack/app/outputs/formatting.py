"""Figures and events in the words that every front end shows."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from prism_stack.app.outputs.frame import RecentEvent
from prism_stack.app.outputs.page import Figure
from prism_stack.engine.events import Cleared, Levelled, Spin
from prism_stack.engine.handling import TICKS_PER_SECOND

CLEAR_NAMES = ("", "Single", "Double", "Triple", "Quad")
SPIN_NAMES: dict[Spin, str] = {"none": "", "mini": "Mini T-spin", "full": "T-spin"}
CALL_OUT_MS = 1800


class CallOutLine(NamedTuple):
    role: Literal["streak", "spin", "quad", "clear", "points", "level"]
    text: str


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def distinct(*figures: Figure) -> tuple[Figure, ...]:
    """Leave out a figure that only repeats another, as "Lines" may repeat "Lines cleared"."""
    kept: dict[tuple[str, str], Figure] = {}
    for figure in figures:
        kept.setdefault((figure.label.split()[0], figure.value), figure)
    return tuple(kept.values())


def clock_time(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def race_time(ticks: int) -> str:
    return f"{clock_time(ticks)}.{ticks * 100 // TICKS_PER_SECOND % 100:02}"


def lead_or_lag(ticks: int) -> str:
    return f"{'−' if ticks < 0 else '+'}{abs(ticks) / TICKS_PER_SECOND:.2f}"


def clears_by_kind(clears: Mapping[tuple[Spin, int], int]) -> str:
    names = [
        counted(
            number, " ".join(filter(None, (SPIN_NAMES[spin], CLEAR_NAMES[min(rows, 4)].lower())))
        )
        for spin in SPIN_NAMES
        for (kind, rows), number in sorted(clears.items())
        if kind == spin
    ]
    return ", ".join(names).replace("Mini", "mini") or "No clears"


def pieces_a_second(pieces: int, ticks: int) -> str:
    return f"{pieces * TICKS_PER_SECOND / max(ticks, TICKS_PER_SECOND):.2f}"


def call_out(recent: Sequence[RecentEvent]) -> tuple[tuple[CallOutLine, ...], int]:
    """Name the latest clear, if it is still fresh, and say how many milliseconds old it is."""
    level: tuple[CallOutLine, ...] = ()
    for what, age_ms in reversed(recent):
        if isinstance(what, Levelled):
            level = (CallOutLine("level", f"LEVEL {what.level}"),)
        elif isinstance(what, Cleared) and age_ms < CALL_OUT_MS:
            return _name(what) + level, age_ms
    return (), 0


def _name(clear: Cleared) -> tuple[CallOutLine, ...]:
    rows = min(len(clear.rows), 4)
    lines = (
        CallOutLine("streak", "BACK-TO-BACK" if clear.back_to_back else ""),
        CallOutLine("spin", SPIN_NAMES[clear.spin].upper()),
        CallOutLine("quad" if rows == 4 else "clear", CLEAR_NAMES[rows].upper()),
        CallOutLine("streak", f"COMBO {clear.combo}" if clear.combo else ""),
        CallOutLine("points", f"+{clear.points:,}"),
    )
    return tuple(line for line in lines if line.text)
