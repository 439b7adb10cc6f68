"""Past games that can be compared: those of one mode, at one size or depth."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache, cached_property

from prism_stack.app.gameplay.modes import MODES
from prism_stack.app.gameplay.setup import Mode, Record, Setup
from prism_stack.app.outputs.formatting import clock_time, pieces_a_second
from prism_stack.app.outputs.page import Chart, Figure, chart_points
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.profile import Profile


class GameSeries:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.games: list[GameSummary] = []  # newest first
        self.record = setup.records[0]
        self._record_at = cache(self._record_from_level)

    @property
    def name(self) -> str:
        mode, well = self.setup.mode, self.setup.rules.well
        if well.widths:
            return f"{mode.name} {well.width}×{well.height}"
        return f"{mode.name} {self.setup.goal_size}" if len(mode.goals) > 1 else mode.name

    def _record_from_level(self, level: int) -> Record:
        return self.setup._replace(level=level).records[0]

    def _value(self, game: GameSummary) -> int:
        return self._record_at(game.start_level).of(game)

    @cached_property
    def ended(self) -> list[GameSummary]:
        return [game for game in self.games if game.over]

    @cached_property
    def _counted(self) -> dict[str, tuple[int, int]]:
        """Each game's place, oldest first, and its figure. A lost race has none."""
        games = [game for game in reversed(self.ended) if game.finished or not self.record.is_time]
        return {game.name: (place, self._value(game)) for place, game in enumerate(games)}

    @cached_property
    def _points(self) -> tuple[int, ...]:
        return chart_points([value for _, value in self._counted.values()], _mean)

    @cached_property
    def _ticks_played(self) -> int:
        return sum(game.ticks for game in self.ended)

    def figures(self, profile: Profile) -> tuple[Figure, ...]:
        best = self.record.best(profile)
        lately = [
            self._counted[game.name][1] for game in self.ended[:10] if game.name in self._counted
        ]
        return (
            Figure(
                "Record", self.record.plain(best) if best else "-", tone="good" if best else "plain"
            ),
            Figure("Last ten", self.record.plain(_mean(lately)) if lately else "-"),
            Figure("Games", f"{len(self.ended):,}"),
            Figure("Played", clock_time(self._ticks_played)),
        )

    def chart(self, chosen: GameSummary | None) -> Chart:
        points, marked = self._points, None
        if chosen and chosen.name in self._counted:
            marked = self._counted[chosen.name][0] * len(points) // len(self._counted)
        low, high = (self.record.plain(pick(points)) if points else "" for pick in (min, max))
        return Chart(f"{self.record.label}, oldest to newest", points, marked, low, high)

    @property
    def heading(self) -> tuple[str, ...]:
        other = "Score" if self.record.is_time else "Time"
        return "Played", self.record.label, other, "Pieces", "Pieces/s"

    def row(self, game: GameSummary) -> tuple[str, ...]:
        mark = "" if game.name in self._counted else " lost" if game.over else " unfinished"
        return (
            _local(game.date) + mark,
            self.record.plain(self._value(game)),
            f"{game.score:,}" if self.record.is_time else clock_time(game.ticks),
            f"{game.pieces:,}",
            pieces_a_second(game.pieces, game.ticks),
        )


def _local(date: str) -> str:
    try:
        return datetime.fromisoformat(date).astimezone().strftime("%Y-%m-%d %H:%M")
    except (OverflowError, OSError, ValueError):  # a year that this system's calendar lacks
        return date[:10]


def series_in(history: Sequence[GameSummary]) -> list[GameSeries]:
    """Every mode at its usual settings, and at any other size that has been played."""
    found: dict[tuple[str, int, int, int], GameSeries] = {}

    def add(setup: Setup) -> None:
        well = setup.rules.well
        found[setup.mode.key, well.width, well.height, setup.goal_size] = GameSeries(setup)

    for mode in MODES.values():
        for size in _sizes(mode, history):
            for goal in mode.goals_by_size.values():
                add(Setup.asked(mode, None, size)._replace(goal=goal))
    for game in history:
        if series := found.get((game.mode, game.width, game.height, game.goal)):
            series.games.append(game)
    return list(found.values())


def _sizes(mode: Mode, history: Iterable[GameSummary]) -> list[tuple[int, int]]:
    well = mode.rules.well
    sizes = {(well.width, well.height)}
    if well.widths:
        sizes |= {(game.width, game.height) for game in history if game.rules == mode.rules.id}
    return sorted(sizes)


def _mean(values: Sequence[int]) -> int:
    return round(sum(values) / len(values))
