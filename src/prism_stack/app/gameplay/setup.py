"""Modes, their records, and the setup of one game."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import NamedTuple, Protocol

from prism_stack.app.outputs.formatting import clock_time, race_time
from prism_stack.app.outputs.frame import SPECTRUM, Look
from prism_stack.app.outputs.page import Figure, Quantity
from prism_stack.coach.sentences import counted
from prism_stack.engine.goals import Goal
from prism_stack.engine.handling import Handling
from prism_stack.engine.rules import Rules
from prism_stack.engine.view import View
from prism_stack.storage.profile import Profile
from prism_stack.storage.settings import PlayerControls, Settings
from prism_stack.storage.settings_file import MAX_SPLITS

HANDLING_SETTINGS = tuple(field.name for field in fields(Handling))


class Outcome(Protocol):
    """The figures that a game in play, a replay and a line of the history all have."""

    @property
    def score(self) -> int: ...
    @property
    def lines(self) -> int: ...
    @property
    def ticks(self) -> int: ...


class Record(NamedTuple):
    """A figure of a game whose best is stored under `name`: the highest, or the shortest time."""

    name: str
    label: str
    quantity: Quantity
    value_of: Callable[[Outcome], int]
    unit: str = ""

    @property
    def is_time(self) -> bool:
        return self.quantity == "time"

    def figure(self, outcome: Outcome) -> Figure:
        return Figure(self.label, self.format(self.value_of(outcome)), quantity=self.quantity)

    def format(self, value: int) -> str:
        return race_time(value) if self.is_time else f"{value:,}"

    def best(self, profile: Profile) -> int:
        """Return the stored best, or 0 if there is none."""
        if not self.is_time:
            return profile.record(self.name)
        splits = profile.best_time(self.name)  # the last split is the finishing time
        return splits[-1] if splits else 0

    def best_note(self, profile: Profile) -> str:
        best = self.best(profile)
        return f"Best {self.with_unit(best)}" if best else ""

    def with_unit(self, value: int) -> str:
        return counted(value, self.unit) if self.unit else self.format(value)

    def offer(self, profile: Profile, view: View, splits: Sequence[int]) -> bool:
        """Keep a result if it is the best, and tell whether it was."""
        if not self.is_time:
            return bool(profile.offer_records({self.name: self.value_of(view)}))
        earlier = [ticks for ticks in splits[: MAX_SPLITS - 1] if ticks < view.ticks]
        return view.finished and profile.offer_time(self.name, (*earlier, view.ticks))


class Mode(NamedTuple):
    """A way to play, such as Marathon: its rules, goals and records, and how it is presented."""

    key: str  # lower-case letters only; replays and records are stored under it
    name: str
    tagline: str
    icon: str  # a piece's letter
    rules: Rules
    records: Callable[["Setup"], tuple[Record, ...]]  # the first is the mode's own figure
    goals: tuple[Goal | None, ...] = (None,)  # the first is the usual one
    # What bronze, silver, gold and prism take at the usual goal, in the first record's units.
    medals: tuple[int, int, int, int] | tuple[()] = ()
    look: Look = "prism"
    has_menu: bool = False
    has_title_card: bool = False

    @property
    def is_race(self) -> bool:
        """A race has a countdown, restarts at a key, and sets no record from a chosen seed."""
        return self.goals[0] is not None

    @property
    def goals_by_size(self) -> dict[int, Goal | None]:
        """The goals on offer, smallest first. No goal at all has the size 0."""
        by_size = {goal.size if goal else 0: goal for goal in self.goals}
        return {size: by_size[size] for size in sorted(by_size)}


class Setup(NamedTuple):
    """A mode with the player's choices made: everything that is needed to start a game."""

    mode: Mode
    rules: Rules
    level: int
    goal: Goal | None

    @staticmethod
    def from_choices(mode: Mode, level: int | None, size: tuple[int, int] | None) -> "Setup":
        """Make a setup from the level and size that were asked for, where the mode offers them."""
        rules, starts = mode.rules, mode.rules.levels.starts
        if size and rules.well.widths:
            rules = rules.resized(*size)
        level = level if level is not None and level in starts else starts[0]
        return Setup(mode, rules, level, mode.goals[0])

    @property
    def goal_size(self) -> int:
        """The size of the goal, or 0 for a game without one."""
        return self.goal.size if self.goal else 0

    @property
    def records(self) -> tuple[Record, ...]:
        return self.mode.records(self)

    @property
    def main_record(self) -> Record:
        """The record of the figure that the mode is played for."""
        return self.records[0]

    def tint(self, level: int) -> str:
        """Return the piece whose colour a game has, which changes with each level."""
        start = SPECTRUM.index(self.mode.icon)
        return SPECTRUM[(start - (level - self.level)) % len(SPECTRUM)]

    def time(self, ticks: int) -> str:
        return race_time(ticks) if self.goal else clock_time(ticks)


def handling_for(rules: Rules, settings: Settings | PlayerControls) -> Handling:
    """Return a rule set's own handling, with whatever the player has set in its place."""
    own = {name: ms for name in HANDLING_SETTINGS if (ms := getattr(settings, name)) is not None}
    if "repeat_interval_ms" in own and rules.handling.repeat_delay_ms is None:
        own.setdefault("repeat_delay_ms", Handling().repeat_delay_ms)
    return replace(rules.handling, **own)
