"""The result of a match: who won, and both players' figures."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.ladder_records import (
    mineral_of,
    opponent_rung,
    rung_above,
    tally_against,
)
from prism_stack.app.gameplay.match_saver import MatchSaver
from prism_stack.app.gameplay.match_session import MatchSession
from prism_stack.app.gameplay.result_coach import ResultCoach
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.formatting import attack_a_minute, clock_time
from prism_stack.app.outputs.medal import Gem, Medal
from prism_stack.app.outputs.page import (
    Award,
    Button,
    Comparison,
    Comparisons,
    Figure,
    Figures,
    Hint,
    Page,
    Paragraph,
)
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.app.screens.game_over_menu import GameOverMenu, RestartableScreen, dialog_hints
from prism_stack.app.screens.replay import open_replay
from prism_stack.app.screens.replay_actions import download_replay, open_review
from prism_stack.bot.ladder import LADDER, Rung
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.replay.recorded_match import (
    RecordedMatch,
    SeatTotals,
    is_decided,
    round_ticks,
    round_winner,
)

_ROUNDS_LISTED = 9
_TOO_LONG = "The match was stopped, because it is longer than a replay can hold."
# Each figure's label, its value, and the decimal places that are shown.
_FIGURES: tuple[tuple[str, Callable[[SeatTotals], float], int], ...] = (
    ("Pieces a second", lambda each: each.pieces * TICKS_PER_SECOND / max(each.ticks, 1), 2),
    ("Attack a minute", lambda each: attack_a_minute(each.attack, each.ticks), 1),
    ("Rows sent", lambda each: each.sent, 0),
    ("Rows cancelled", lambda each: each.attack - each.sent, 0),
    ("Lines", lambda each: each.lines, 0),
)


class EndedMatchScreen(RestartableScreen, Protocol):
    """What the result needs from the match below it."""

    match: MatchSession
    saver: MatchSaver

    def leave(self) -> None: ...

    def play_next(self, rung: Rung) -> None: ...


class MatchResultScreen(GameOverMenu[EndedMatchScreen]):
    """Offers a rematch, or after a win the next bot up."""

    def __init__(self, context: Context, play: EndedMatchScreen) -> None:
        super().__init__(context, play)
        self._match = play.match.ended
        self._rung = opponent_rung(self._match)
        self._has_person = any(seat.is_person for seat in play.match.seats)
        is_against_a_bot = self._has_person and not play.match.seats[1].is_person
        self._coach = ResultCoach(play.saver.replay(), self.services) if is_against_a_bot else None
        if play.saver.is_first_win:
            play.match.sessions[0].recent.add([UiEvent.RECORD])

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        for session in self.play.match.sessions:
            session.recent.advance(elapsed_us)
        if self._coach:
            self._coach.advance()

    def back(self) -> None:
        self.play.leave()

    def key_down(self, key: str) -> None:
        if self.keys.means(key, Command.REVIEW) and self._has_person:
            open_review(self.context, self.play.saver.replay)
        else:
            super().key_down(key)

    def compose(self) -> Page:
        match = self._match
        score = "-".join(map(str, match.wins))
        note = f"Matches: {tally_against(self.services.profile, self._rung)}" if self._rung else ""
        caption = self._caption()
        return Page(
            "result",
            caption,
            (
                Comparisons(tuple(_comparisons(match))),
                Paragraph(_TOO_LONG if match.winner is None else rounds_in_words(match)),
                *([self._coach.note] if self._coach else []),
                *self._buttons(),
            ),
            aside=(Award(self._gem(), caption), Figures((Figure("Rounds", score, note),))),
        )

    def _caption(self) -> str:
        winner = self._match.winner
        if winner is None:
            return "No winner"
        players = self._match.options.players
        if players[1].bot and not players[winner].bot:
            return f"You beat {players[1].name}"
        return f"{players[winner].name} wins"

    def _gem(self) -> Gem | None:
        """Show the gem of the bot that was played against, or of the one that won."""
        winner = self._match.winner
        if winner is None:
            return None
        rung = self._rung or LADDER.get(self._match.options.players[winner].bot or "")
        return mineral_of(rung) if rung else Medal.PRISM

    def _buttons(self) -> Iterator[Button]:
        context, replay = self.context, self.play.saver.replay
        if self._rung and self._match.winner == 0 and (above := rung_above(self._rung)):
            yield Button(f"Play {above.name}", partial(self.play.play_next, above), inline=True)
        yield Button("Rematch", self.play.restart, inline=True)
        yield Button("Replay", partial(open_replay, context, replay), inline=True)
        if self._has_person:
            yield Button("Review", partial(open_review, context, replay), inline=True)
        if self.services.options.in_browser:
            yield Button("Download", partial(download_replay, context, replay), inline=True)
        yield Button("Back", self.back, inline=True)

    def hints(self) -> tuple[Hint, ...]:
        *others, back = dialog_hints(self, restart_does="Rematch", back_does="Back")
        review = [self.keys.hint("Review", Command.REVIEW)] if self._has_person else []
        return *others, *review, back


def _comparisons(match: RecordedMatch) -> Iterator[Comparison]:
    one, other = match.options.players
    yield Comparison("", one.name, other.name)
    totals = match.totals(0), match.totals(1)
    for label, value_of, places in _FIGURES:
        left, right = (round(value_of(each), places) for each in totals)
        better = None if left == right else int(right > left)
        yield Comparison(label, f"{left:,.{places}f}", f"{right:,.{places}f}", better)


def rounds_in_words(match: RecordedMatch) -> str:
    """Say who took each of the last rounds, and how long it lasted."""
    names = [player.name for player in match.options.players]
    rounds = []
    for number, logs in enumerate(filter(is_decided, match.rounds), 1):
        winner = round_winner(logs)
        outcome = "drawn" if winner is None else names[winner]
        rounds.append(f"Round {number}: {outcome}, {clock_time(round_ticks(logs))}.")
    return " ".join(rounds[-_ROUNDS_LISTED:])
