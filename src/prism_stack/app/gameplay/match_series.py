"""Past matches as History shows them: against bots, at one machine, and online."""

from enum import Enum
from functools import cached_property

from prism_stack.app.gameplay.series import Series, local_time, mean
from prism_stack.app.outputs.formatting import attack_a_minute, clock_time, pieces_a_second
from prism_stack.app.outputs.page import Chart, Figure, chart_points
from prism_stack.storage.history_index import GameSummary, MatchSummary
from prism_stack.storage.profile import Profile


class MatchKind(Enum):
    BOTS = "Versus"
    TWO_PLAYERS = "Two players"
    ONLINE = "Online"


def kind_of(match: MatchSummary) -> MatchKind:
    if match.is_online:
        return MatchKind.ONLINE
    return MatchKind.BOTS if match.has_bots else MatchKind.TWO_PLAYERS


class MatchSeries(Series):
    """The past matches of one kind."""

    def __init__(self, kind: MatchKind) -> None:
        super().__init__()
        self._kind = kind
        self._has_own_side = kind is not MatchKind.TWO_PLAYERS

    @property
    def name(self) -> str:
        return self._kind.value

    @cached_property
    def _places(self) -> dict[str, int]:
        """The place of each match that has ended, counted from the oldest."""
        return {game.name: number for number, game in enumerate(reversed(self.ended))}

    @cached_property
    def _points(self) -> tuple[int, ...]:
        matches = (_match_of(game) for game in reversed(self.ended))
        return chart_points([round(attack_a_minute(m.attack, m.ticks)) for m in matches], mean)

    @cached_property
    def _figures(self) -> tuple[Figure, ...]:
        wins = sum(game.finished for game in self.ended)
        won, lost = ("Won", "Lost") if self._has_own_side else ("Player 1", "Player 2")
        return (
            Figure(won, f"{wins:,}", tone="good" if wins and self._has_own_side else "plain"),
            Figure(lost, f"{len(self.ended) - wins:,}"),
            Figure("Matches", f"{len(self.ended):,}"),
            Figure("Played", clock_time(sum(_match_of(game).ticks for game in self.ended))),
        )

    def figures(self, profile: Profile) -> tuple[Figure, ...]:
        return self._figures

    def chart(self, chosen: GameSummary | None) -> Chart:
        points, marked = self._points, None
        if chosen and chosen.name in self._places:
            marked = self._places[chosen.name] * len(points) // len(self._places)
        low, high = (str(pick(points)) if points else "" for pick in (min, max))
        return Chart("Attack a minute, oldest to newest", points, marked, low, high)

    @property
    def heading(self) -> tuple[str, ...]:
        return "Date", "Result", "Against", "Pieces/s", "Atk/min"

    def row(self, game: GameSummary) -> tuple[str, ...]:
        match = _match_of(game)
        won, lost = ("Won ", "Lost ") if self._has_own_side else ("P1 ", "P2 ")
        outcome = (won if game.finished else lost) if game.over else ""
        return (
            local_time(game.date) + ("" if game.over else " unfinished"),
            f"{outcome}{match.own_wins}-{match.opponent_wins}",
            match.opponent,
            pieces_a_second(match.pieces, match.ticks),
            f"{attack_a_minute(match.attack, match.ticks):.1f}",
        )


def _match_of(game: GameSummary) -> MatchSummary:
    assert game.match, "only matches are put in this series"
    return game.match
