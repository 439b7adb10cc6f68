"""Past games that can be compared: those of one mode, at one size or depth."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from prism_stack.app.gameplay.match_series import MatchKind, MatchSeries, kind_of
from prism_stack.app.gameplay.modes import MODES, daily_setup
from prism_stack.app.gameplay.series import Series, local_time, mean
from prism_stack.app.gameplay.setup import Mode, Record, Setup
from prism_stack.app.outputs.formatting import clock_time, pieces_a_second
from prism_stack.app.outputs.page import Chart, Figure, chart_points
from prism_stack.learn.daily import WEEK
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.profile import Profile


class _ChartedGame(NamedTuple):
    """A game's place in its series, counted from the oldest, and its result."""

    number: int
    value: int


class GameSeries(Series):
    """The past games of one setup."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.setup = setup
        self.can_be_continued = not setup.mode.is_race
        self.record = setup.main_record
        self._record_at = cache(self._record_from_level)

    @property
    def name(self) -> str:
        mode, well = self.setup.mode, self.setup.rules.well
        if well.widths and not self.setup.goal:
            return f"{mode.name} {well.width}×{well.height}"
        return f"{mode.name} {self.setup.goal_size}" if len(mode.goals) > 1 else mode.name

    def _record_from_level(self, level: int) -> Record:
        return self.setup._replace(level=level).main_record

    def _value(self, game: GameSummary) -> int:
        return self._record_at(game.start_level).value_of(game)

    @cached_property
    def _results(self) -> dict[str, _ChartedGame]:
        """The games that have a result, oldest first and by name. A lost race has none."""
        games = [game for game in reversed(self.ended) if game.finished or not self.record.is_time]
        return {
            game.name: _ChartedGame(number, self._value(game)) for number, game in enumerate(games)
        }

    @cached_property
    def _points(self) -> tuple[int, ...]:
        return chart_points([result.value for result in self._results.values()], mean)

    @cached_property
    def _ticks_played(self) -> int:
        return sum(game.ticks for game in self.ended)

    def figures(self, profile: Profile) -> tuple[Figure, ...]:
        best = self.record.best(profile)
        last_ten = [
            self._results[game.name].value for game in self.ended[:10] if game.name in self._results
        ]
        return (
            Figure(
                "Record",
                self.record.format(best) if best else "-",
                tone="good" if best else "plain",
            ),
            Figure("Last ten", self.record.format(mean(last_ten)) if last_ten else "-"),
            Figure("Games", f"{len(self.ended):,}"),
            Figure("Played", clock_time(self._ticks_played)),
        )

    def chart(self, chosen: GameSummary | None) -> Chart:
        points, marked = self._points, None
        if chosen and chosen.name in self._results:
            marked = self._results[chosen.name].number * len(points) // len(self._results)
        low, high = (self.record.format(pick(points)) if points else "" for pick in (min, max))
        return Chart(f"{self.record.label}, oldest to newest", points, marked, low, high)

    @property
    def heading(self) -> tuple[str, ...]:
        other = "Score" if self.record.is_time else "Time"
        return "Date", self.record.label, other, "Pieces", "Pieces/s"

    def row(self, game: GameSummary) -> tuple[str, ...]:
        played = local_time(game.date)
        if not game.over:
            played += " unfinished"
        elif game.name not in self._results:
            played += " lost"
        return (
            played,
            self.record.format(self._value(game)),
            f"{game.score:,}" if self.record.is_time else clock_time(game.ticks),
            f"{game.pieces:,}",
            pieces_a_second(game.pieces, game.ticks),
        )


def series_in(history: Sequence[GameSummary]) -> list[Series]:
    """Group the history: every mode at its usual size, and at any other size that was played.

    A daily challenge is listed once it has been played. Matches come last,
    and those between people only once there are any.
    """
    found: dict[tuple[str, int, int, int], GameSeries] = {}

    def add(setup: Setup) -> None:
        well = setup.rules.well
        found[setup.mode.key, well.width, well.height, setup.goal_size] = GameSeries(setup)

    for mode in MODES.values():
        for size in _sizes(mode, history):
            for goal in mode.goals_by_size.values():
                add(Setup.from_choices(mode, None, size)._replace(goal=goal))
    for challenge in WEEK:
        add(daily_setup(challenge))
    matches = {kind: MatchSeries(kind) for kind in MatchKind}
    for game in history:
        if game.match:
            matches[kind_of(game.match)].games.append(game)
        elif series := found.get((game.mode, game.width, game.height, game.goal)):
            series.games.append(game)
    solo = [each for each in found.values() if each.games or each.setup.mode.key in MODES]
    played = [each for kind, each in matches.items() if each.games or kind is MatchKind.BOTS]
    return [*solo, *played]


def _sizes(mode: Mode, history: Iterable[GameSummary]) -> list[tuple[int, int]]:
    well = mode.rules.well
    sizes = {(well.width, well.height)}
    if well.widths:
        sizes |= {(game.width, game.height) for game in history if game.rules == mode.rules.id}
    return sorted(sizes)
