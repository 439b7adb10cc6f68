"""Which medal a result earns, and what the next one takes.

Medals are never stored. They are worked out from a record, so an old record earns them too.
"""

from fractions import Fraction
from typing import NamedTuple

from prism_stack.app.gameplay.setup import Record, Setup
from prism_stack.app.outputs.formatting import clock_time
from prism_stack.app.outputs.medal import Medal
from prism_stack.app.outputs.page import Medals
from prism_stack.coach.sentences import counted
from prism_stack.engine.handling import TICKS_PER_SECOND

_MINUTE_TICKS = 60 * TICKS_PER_SECOND


class MedalTarget(NamedTuple):
    """A medal that has yet to be earned, and how near a result is to it."""

    medal: Medal
    value: int
    text: str  # such as "Gold at 300,000"
    progress: float  # from 0 to 1: the result over the target, or for a time the inverse


def medal_targets(setup: Setup) -> dict[Medal, int]:
    """Return what each medal takes, bronze first, in the units of the setup's first record.

    A goal of another size than the mode's usual one has targets in proportion. The board's size
    changes nothing: Classic speeds up with the lines cleared, whatever the board.
    """
    targets = dict(zip(Medal, setup.mode.medals, strict=False))
    usual = setup.mode.goals[0]
    if not (usual and setup.goal) or setup.goal.size == usual.size:
        return targets
    scale = Fraction(setup.goal.size, usual.size)
    rounded = _rounded_time if setup.main_record.is_time else _rounded_count
    return {medal: rounded(target * scale) for medal, target in targets.items()}


def medal_for(setup: Setup, value: int) -> Medal | None:
    """Return the best medal that a result earns. A value of 0 means that there is no record."""
    record, targets = setup.main_record, medal_targets(setup)
    return max((medal for medal in targets if _meets(record, value, targets[medal])), default=None)


def next_target(setup: Setup, value: int) -> MedalTarget | None:
    """Return the lowest medal that a result does not earn, if there is one."""
    record = setup.main_record
    for medal, target in medal_targets(setup).items():
        if not _meets(record, value, target):
            progress = target / value if record.is_time and value else value / target
            return MedalTarget(
                medal, target, f"{medal.label} at {_format(record, target)}", progress
            )
    return None


def medal_progress(setup: Setup, best: int) -> tuple[Medals, ...]:
    """Return the item that shows a record's medals and its next target, if the mode has medals."""
    if not medal_targets(setup):
        return ()
    target = next_target(setup, best)
    text, progress = (target.text, target.progress) if target else ("Every medal won", 1)
    return (Medals(medal_for(setup, best), text, progress),)


def _meets(record: Record, value: int, target: int) -> bool:
    return 0 < value <= target if record.is_time else value >= target


def _format(record: Record, target: int) -> str:
    if record.is_time:
        return clock_time(target)
    return counted(target, record.unit) if record.unit else record.format(target)


def _rounded_time(ticks: Fraction) -> int:
    """Round to a whole second, or from a minute up to five seconds."""
    return _nearest_multiple(ticks, TICKS_PER_SECOND * (1 if ticks < _MINUTE_TICKS else 5))


def _rounded_count(count: Fraction) -> int:
    """Round to two significant digits."""
    digits = len(str(int(count)))
    return _nearest_multiple(count, 10 ** max(digits - 2, 0))


def _nearest_multiple(value: Fraction, step: int) -> int:
    """Round a half upward, and never to 0."""
    return max(int(value / step + Fraction(1, 2)), 1) * step
