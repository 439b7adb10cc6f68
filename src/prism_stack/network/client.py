"""A room as one of its members has it: the lobby, and the match that is being played."""

from collections.abc import Callable
from dataclasses import dataclass
from os import urandom
from typing import Generic

from prism_stack.network import protocol
from prism_stack.network.connection import Connect, Connection
from prism_stack.network.links import RoomLink
from prism_stack.network.live_round import GameType, LiveRound, NewGame
from prism_stack.network.protocol import Hello, Lobby, LobbyMember, ServerMessage
from prism_stack.replay.recorded_match import MatchOptions, RecordedMatch
from prism_stack.replay.replay import Replay


def new_secret() -> str:
    return urandom(16).hex()


@dataclass(eq=False)
class LiveMatch(Generic[GameType]):
    """The rounds that have `ended` are the server's, so everyone has the same result."""

    id: str
    date: str
    seat: int | None  # a watcher has none
    ended: RecordedMatch
    round: LiveRound[GameType] | None = None
    is_over: bool = False

    def replay(self) -> Replay:
        """Some round must have ended."""
        return Replay.of_match(self.ended, self.id, self.date)


class RoomClient(Generic[GameType]):
    """In every frame, call `receive` and then `play`."""

    def __init__(
        self, link: RoomLink, hello: Hello, connect: Connect, new_game: NewGame[GameType]
    ) -> None:
        self.connection = Connection(link, hello, connect)
        self.lobby: Lobby | None = None
        self.match: LiveMatch[GameType] | None = None
        self._new_game = new_game
        self._followed: LiveMatch[GameType] | None = None  # the one that the server is telling of
        self._is_up_to_date = False
        self._news: list[str] = []

    @property
    def own_member(self) -> LobbyMember | None:
        members = self.lobby.members if self.lobby else ()
        return next((each for each in members if each.id == self.connection.member), None)

    def take_news(self) -> list[str]:
        """Return what the server has had to say to this member alone."""
        news, self._news = self._news, []
        return news

    def receive(self, now: float) -> None:
        for message in self.connection.messages(now):
            try:
                self._handle(message)
            except (ValueError, IndexError):  # such as a seat that the match does not have
                self.connection.fail_to_understand()

    def play(self, before_tick: Callable[[], None] = lambda: None) -> None:
        live_round = self.match and self.match.round
        if not live_round or self.connection.failure:
            return
        live_round.play(self.connection.server_time, before_tick)
        if self.connection.is_live and self._is_up_to_date:
            for log in live_round.logs_to_send():
                self.connection.send(log)

    def _handle(self, message: ServerMessage) -> None:
        match, live_round = self._followed, self._followed and self._followed.round
        match message:
            case protocol.Played() if live_round:
                live_round.receive(message)
            case protocol.Attack() if live_round:
                live_round.receive_attack(message)
            case protocol.Welcome():
                self._is_up_to_date = False  # until the server has said how much of our log it has
            case protocol.Told(text):
                self._news.append(text)
            case protocol.Lobby():
                self.lobby = message
            case protocol.MatchStarted():
                self._followed = self._start_match(message)
            case protocol.RoundStarted() if match:
                self._start_round(match, message)
            case protocol.RoundEnded() if match:
                _end_round(match, message)

    def _start_match(self, started: protocol.MatchStarted) -> LiveMatch[GameType] | None:
        if self.match and self.match.id == started.id:
            return self.match
        if started.is_old:
            return None
        seat = started.seat or 0
        if seat >= len(started.players):
            raise ValueError("no such seat")
        seed = int(started.seed)
        options = MatchOptions(seed, started.first_to, started.players, seat, is_online=True)
        self.match = LiveMatch(started.id, started.date, started.seat, RecordedMatch(options, ()))
        return self.match

    def _start_round(self, match: LiveMatch[GameType], started: protocol.RoundStarted) -> None:
        if match.round and match.round.number == started.round:
            match.round.catch_up(started)
        else:
            match.round = LiveRound(match.ended.options, match.seat, started, self._new_game)
        self._is_up_to_date = True


def _end_round(match: LiveMatch[GameType], ended: protocol.RoundEnded) -> None:
    options, rounds = match.ended
    if len(ended.logs) != len(options.players) or ended.round > len(rounds):
        raise ValueError("a round of another match")
    if ended.round == len(rounds):
        match.ended = RecordedMatch(options, (*rounds, ended.logs))
    if match.round and match.round.number <= ended.round:
        match.round.end(ended.logs)
    match.is_over |= ended.is_last
