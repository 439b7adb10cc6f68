"""The result of a match in a room, with every player's figures."""

from collections.abc import Iterator
from functools import partial

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.online_play import OnlinePlay
from prism_stack.app.gameplay.session import Session
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.formatting import attack_a_minute, pieces_a_second
from prism_stack.app.outputs.medal import Medal
from prism_stack.app.outputs.page import (
    Award,
    Button,
    Figure,
    Figures,
    Hint,
    Item,
    Page,
    Paragraph,
    Table,
)
from prism_stack.app.screens.match_result import rounds_in_words
from prism_stack.app.screens.replay import open_replay
from prism_stack.app.screens.replay_actions import download_replay, open_review
from prism_stack.network import protocol
from prism_stack.network.client import LiveMatch
from prism_stack.replay.recorded_match import RecordedMatch


class OnlineResultScreen(Menu):
    """A rematch readies the player, and waits in the lobby for the others."""

    caption = "Online"

    def __init__(self, context: Context, play: OnlinePlay, match: LiveMatch[Session]) -> None:
        super().__init__(context)
        self._play, self._match = play, match

    def _rematch(self) -> None:
        self._play.client.connection.send(protocol.Ready(True))
        self.back()

    def key_down(self, key: str) -> None:
        if self.keys.means(key, Command.RESTART):
            self._rematch()
        elif self.keys.means(key, Command.REVIEW) and self._match.seat is not None:
            open_review(self.context, self._match.replay)
        else:
            super().key_down(key)

    def compose(self) -> Page:
        ended, seat = self._match.ended, self._match.seat
        winner, caption = ended.winner, "No winner"
        if winner is not None:
            caption = "You win" if winner == seat else f"{ended.options.players[winner].name} wins"
        score = Figure("Rounds", "-".join(map(str, sorted(ended.wins, reverse=True)[:2])))
        gem = None if winner is None else Medal.PRISM
        items: tuple[Item, ...] = (
            _standings(ended),
            Paragraph(rounds_in_words(ended)),
            *self._buttons(),
        )
        return Page("result", caption, items, aside=(Award(gem, caption), Figures((score,))))

    def _buttons(self) -> Iterator[Button]:
        context, replay = self.context, self._match.replay
        yield Button("Ready" if self._match.seat is None else "Rematch", self._rematch, inline=True)
        yield Button("Replay", partial(open_replay, context, replay), inline=True)
        if self._match.seat is not None:
            yield Button("Review", partial(open_review, context, replay), inline=True)
        if self.services.options.in_browser:
            yield Button("Download", partial(download_replay, context, replay), inline=True)
        yield Button("Lobby", self.back, inline=True)

    def hints(self) -> tuple[Hint, ...]:
        *choosing, _back = super().hints()
        hint = self.keys.hint
        review = [] if self._match.seat is None else [hint("Review", Command.REVIEW)]
        return *choosing, hint("Rematch", Command.RESTART), *review, hint("Lobby", Command.BACK)


def _standings(match: RecordedMatch) -> Table:
    def row(seat: int) -> tuple[str, ...]:
        totals = match.totals(seat)
        return (
            match.options.players[seat].name,
            str(match.wins[seat]),
            pieces_a_second(totals.pieces, totals.ticks),
            f"{attack_a_minute(totals.attack, totals.ticks):.0f}",
        )

    seats = sorted(range(len(match.wins)), key=lambda seat: -match.wins[seat])
    return Table(("Player", "Won", "Pieces/s", "Atk/min"), tuple(map(row, seats)))
