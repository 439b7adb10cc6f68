"""Formats times, counts and clears as the text that every front end shows."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from prism_stack.app.outputs.frame import RecentEvent
from prism_stack.app.outputs.page import Figure
from prism_stack.coach.sentences import counted
from prism_stack.engine.events import Attacked, Cleared, Levelled, Spin
from prism_stack.engine.handling import TICKS_PER_SECOND

CLEAR_NAMES = ("", "Single", "Double", "Triple", "Quad")
SPIN_NAMES: dict[Spin, str] = {"none": "", "mini": "Mini T-spin", "full": "T-spin"}
CALL_OUT_MS = 1800

# By the spin, and then by the number of rows cleared. A T clears three rows at most.
_CLEAR_NOUNS: dict[Spin, tuple[str, ...]] = {
    "none": ("", "single", "double", "triple", "quad"),
    "mini": ("mini T-spin", "mini T-spin single", "mini T-spin double", "mini T-spin triple"),
    "full": ("T-spin", "T-spin single", "T-spin double", "T-spin triple"),
}


class CallOutLine(NamedTuple):
    """One line of the text that announces a clear. Its role decides its colour and size."""

    role: Literal[
        "perfect", "streak", "spin", "quad", "clear", "points", "level", "sent", "cancelled"
    ]
    text: str


def without_repeats(*figures: Figure) -> tuple[Figure, ...]:
    """Leave out any figure that has the same quantity and value as an earlier one."""
    kept: list[Figure] = []
    for figure in figures:
        earlier = [(other.quantity, other.value) for other in kept]
        if not figure.quantity or (figure.quantity, figure.value) not in earlier:
            kept.append(figure)
    return tuple(kept)


def clock_time(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def race_time(ticks: int) -> str:
    return f"{clock_time(ticks)}.{ticks * 100 // TICKS_PER_SECOND % 100:02}"


def lead_or_lag(ticks: int) -> str:
    """Format a difference from the best time with a sign, and with minutes if it has any."""
    minutes, rest = divmod(abs(ticks), 60 * TICKS_PER_SECOND)
    sign, seconds = "−" if ticks < 0 else "+", rest / TICKS_PER_SECOND
    return f"{sign}{minutes}:{seconds:05.2f}" if minutes else f"{sign}{seconds:.2f}"


def clears_by_kind(clears: Mapping[tuple[Spin, int], int], perfect_clears: int = 0) -> str:
    """List a game's clears, as in "3 singles, 1 quad, 2 T-spin doubles, 1 perfect clear"."""
    counts = [
        counted(number, _CLEAR_NOUNS[spin][min(rows, 4)])
        for spin in _CLEAR_NOUNS
        for (its_spin, rows), number in sorted(clears.items())
        if its_spin == spin
    ]
    if perfect_clears:
        counts.append(counted(perfect_clears, "perfect clear"))
    return ", ".join(counts) or "No clears"


def pieces_a_second(pieces: int, ticks: int) -> str:
    return f"{pieces * TICKS_PER_SECOND / max(ticks, TICKS_PER_SECOND):.2f}"


def attack_a_minute(rows: int, ticks: int) -> float:
    return rows * 60 * TICKS_PER_SECOND / max(ticks, TICKS_PER_SECOND)


def call_out(recent: Sequence[RecentEvent]) -> tuple[tuple[CallOutLine, ...], int]:
    """Name the latest clear, if it is still fresh, and say how many milliseconds old it is."""
    level: tuple[CallOutLine, ...] = ()
    attack: tuple[CallOutLine, ...] = ()
    for event, age_ms in reversed(recent):
        if isinstance(event, Levelled):
            level = (CallOutLine("level", f"LEVEL {event.level}"),)
        elif isinstance(event, Attacked):
            attack = _attack_lines(event)
        elif isinstance(event, Cleared) and age_ms < CALL_OUT_MS:
            return _call_out_lines(event) + attack + level, age_ms
    return (), 0


def _attack_lines(attack: Attacked) -> tuple[CallOutLine, ...]:
    cancelled = attack.rows - attack.sent
    return (
        *([CallOutLine("cancelled", f"CANCELLED {cancelled}")] if cancelled else []),
        *([CallOutLine("sent", f"SENT {attack.sent}")] if attack.sent else []),
    )


def _call_out_lines(clear: Cleared) -> tuple[CallOutLine, ...]:
    rows = min(len(clear.rows), 4)
    lines = (
        CallOutLine("perfect", "PERFECT CLEAR" if clear.perfect else ""),
        CallOutLine("streak", "BACK-TO-BACK" if clear.back_to_back else ""),
        CallOutLine("spin", SPIN_NAMES[clear.spin].upper()),
        CallOutLine("quad" if rows == 4 else "clear", CLEAR_NAMES[rows].upper()),
        CallOutLine("streak", f"COMBO {clear.combo}" if clear.combo else ""),
        CallOutLine("points", f"+{clear.points:,}"),
    )
    return tuple(line for line in lines if line.text)
