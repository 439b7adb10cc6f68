"""The daily challenge, which is worked out from the date alone.

Everyone must get the same game for a date in every release, so nothing here may change. A new kind
of challenge can begin only on a date that is still to come.
"""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from prism_stack.engine.goals import Dig, Goal, Sprint, Ultra
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.rng import next_random
from prism_stack.engine.rules import Rules
from prism_stack.engine.rulesets import CLASSIC, MARATHON, MODERN

MODE = "daily"
_SEED_SALT = 0xDA11_7000_0000


class Challenge(NamedTuple):
    """The kind of challenge for one day of the week."""

    name: str
    task: str
    rules: Rules
    level: int
    goal: Goal
    medals: tuple[int, int, int, int]  # a time in ticks, or for a goal that counts time a score


def _seconds(bronze: int, silver: int, gold: int, prism: int) -> tuple[int, int, int, int]:
    second = TICKS_PER_SECOND
    return bronze * second, silver * second, gold * second, prism * second


# From Monday to Sunday. No two goals have the same size, which is how History tells them apart.
WEEK = (
    Challenge("Sprint", "Clear 40 lines as fast as you can.",
              MODERN, 1, Sprint(40), _seconds(180, 120, 75, 45)),
    Challenge("Dig", "Dig through 18 rows of rubble as fast as you can.",
              MODERN, 1, Dig(18), _seconds(150, 90, 55, 30)),
    Challenge("Ultra", "Score as much as you can in two minutes.",
              MODERN, 1, Ultra(120), (5_000, 12_000, 25_000, 50_000)),
    Challenge("Fast fall", "Clear 30 lines, with pieces that fall at level 9.",
              MARATHON, 9, Sprint(30), _seconds(150, 100, 65, 40)),
    Challenge("Deep dig", "Dig through 32 rows of rubble as fast as you can.",
              MODERN, 1, Dig(32), _seconds(270, 160, 100, 55)),
    Challenge("Classic", "Clear 20 lines with no hold, no ghost and one preview.",
              CLASSIC, 2, Sprint(20), _seconds(180, 110, 70, 45)),
    Challenge("Long run", "Clear 70 lines as fast as you can.",
              MODERN, 1, Sprint(70), _seconds(315, 210, 130, 80)),
)  # fmt: skip


def challenge_on(day: date) -> Challenge:
    return WEEK[day.weekday()]


def seed_on(day: date) -> int:
    seed, _ = next_random(_SEED_SALT + day.toordinal())
    return seed


def run_of_days(played: Collection[str], today: date) -> int:
    """Count the days in a row that end today or, while today is still to be played, yesterday."""
    days = _ordinals(played)
    last = today.toordinal()
    if last not in days:
        last -= 1
    length = 0
    while last - length in days:
        length += 1
    return length


def longest_run(played: Collection[str]) -> int:
    runs: dict[int, int] = {}
    for day in sorted(_ordinals(played)):
        runs[day] = runs.get(day - 1, 0) + 1
    return max(runs.values(), default=0)


def _ordinals(days: Collection[str]) -> set[int]:
    return {date.fromisoformat(day).toordinal() for day in days}
