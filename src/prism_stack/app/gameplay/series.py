"""The base class of a series: past games that History lists and compares with each other."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from prism_stack.app.outputs.page import Chart, Figure
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.profile import Profile


class Series(ABC):
    """Some past games, with the figures, chart and rows that History shows for them."""

    can_be_continued = False  # whether a game that was left waits on the title

    def __init__(self) -> None:
        self.games: list[GameSummary] = []  # newest first

    @cached_property
    def ended(self) -> list[GameSummary]:
        return [game for game in self.games if game.over]

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def figures(self, profile: Profile) -> tuple[Figure, ...]: ...

    @abstractmethod
    def chart(self, chosen: GameSummary | None) -> Chart: ...

    @property
    @abstractmethod
    def heading(self) -> tuple[str, ...]: ...

    @abstractmethod
    def row(self, game: GameSummary) -> tuple[str, ...]: ...


def local_time(date: str) -> str:
    try:
        return datetime.fromisoformat(date).astimezone().strftime("%Y-%m-%d %H:%M")
    except (OverflowError, OSError, ValueError):  # a year that this system's calendar lacks
        return date[:10]


def mean(values: Sequence[int]) -> int:
    return round(sum(values) / len(values))
