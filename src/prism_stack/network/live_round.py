"""A round as a client has it: its own game by the clock, and the others from their logs."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.network.log_feed import LogFeed, LoggedGame
from prism_stack.network.protocol import CATCH_UP_MS, Attack, Log, Played, RoundStarted
from prism_stack.replay.input_log import Arrival
from prism_stack.replay.recorded_match import MatchOptions, Round
from prism_stack.replay.recorder import Recorder

_SEND_EVERY_TICKS = TICKS_PER_SECOND // 20
_MOST_TICKS_MISSED = (CATCH_UP_MS // 1000 + 2) * TICKS_PER_SECOND  # by then the seat is out
# Another well is shown this far behind its log, so that it moves evenly between packets.
_USUAL_LAG_TICKS, _MOST_LAG_TICKS = 12, 30
_MOST_TICKS_A_FRAME = 600  # for a latecomer, who must play each log from its start

GameType = TypeVar("GameType", bound=LoggedGame)
NewGame = Callable[[Game, Recorder, bool], GameType]  # the flag is set for the client's own


class LiveRound(Generic[GameType]):
    """The client's own game never waits for the network. A watcher has no `seat`."""

    def __init__(
        self,
        options: MatchOptions,
        seat: int | None,
        started: RoundStarted,
        new_game: NewGame[GameType],
    ) -> None:
        self.number, self.starts_at, self.seat = started.round, started.starts_at, seat
        starts = [options.start(self.number, each) for each in range(len(options.players))]
        self._recorders = [Recorder(start, "", "") for start in starts]
        self.games = [
            new_game(start.game(), self._recorders[each], each == seat)
            for each, start in enumerate(starts)
        ]
        self._feeds = [LogFeed(game) for game in self.games]
        self._lengths = [0] * len(starts)  # of each log, as far as the server has it
        self._attacks: list[Attack] = []
        self._attacks_seen: set[tuple[int, int]] = set()
        self._sent_tick = self._sent_rows = self._clock_tick = 0
        self.out: set[int] = set()  # the seats that the server has put out
        self.has_ended = False
        if seat is not None and (started.logs[seat].tick or started.logs[seat].text):
            self._take_over(started.logs[seat])
        self.catch_up(started)

    @property
    def own_game(self) -> GameType | None:
        """The client's game, while it is being played."""
        if self.seat is None or self.seat in self.out or self.has_ended:
            return None
        return None if self.games[self.seat].game.is_over else self.games[self.seat]

    def _take_over(self, played: Played) -> None:
        """After a reload, only the server has the game so far."""
        feed = self._feeds[played.seat]
        feed.add(feed.read(played.text, played.tick), played.tick)
        feed.play_until(played.tick)
        for action in Action:
            self.games[played.seat].release(action)

    def catch_up(self, started: RoundStarted) -> None:
        """Take in the server's logs. Whatever it lacks of our own will be sent again."""
        for played in started.logs:
            if played.seat == self.seat:
                self._lengths[played.seat], self._sent_tick = len(played.text), played.tick
            self.receive(played._replace(text=played.text[self._lengths[played.seat] :]))

    def receive(self, played: Played) -> None:
        if played.is_out:
            self.out.add(played.seat)
        if played.seat != self.seat:
            feed = self._feeds[played.seat]
            feed.add(feed.read(played.text, played.tick), played.tick)
            self._lengths[played.seat] += len(played.text)

    def receive_attack(self, attack: Attack) -> None:
        """The server repeats an attack after a cut, if it has not yet seen it in our log."""
        if (attack.sender, attack.number) not in self._attacks_seen:
            self._attacks_seen.add((attack.sender, attack.number))
            self._attacks.append(attack)

    def end(self, logs: Round) -> None:
        self.has_ended = True
        self.out |= {seat for seat, each in enumerate(logs) if each.exit}

    def play(self, server_time: float, before_tick: Callable[[], None]) -> None:
        """Run every game up to now, however many ticks were missed."""
        tick = max(int((server_time - self.starts_at) * TICKS_PER_SECOND // 1000), 0)
        elapsed, self._clock_tick = max(tick - self._clock_tick, 0), tick
        while (own := self.own_game) and 0 < tick - own.ticks <= _MOST_TICKS_MISSED:
            for attack in [each for each in self._attacks if each.tick <= own.ticks]:
                self._attacks.remove(attack)
                own.receive(Arrival(attack.sender, attack.number, attack.rows))
            before_tick()
            own.tick()
        for seat, (game, feed) in enumerate(zip(self.games, self._feeds, strict=True)):
            if seat != self.seat:
                until = game.ticks + elapsed
                if feed.known_tick - until > _MOST_LAG_TICKS:
                    until = feed.known_tick - _USUAL_LAG_TICKS
                feed.play_until(min(until, game.ticks + _MOST_TICKS_A_FRAME))

    def logs_to_send(self) -> Iterator[Log]:
        """Yield the new entries twenty times a second, and at once after an attack or a loss."""
        if self.seat is None or self.seat in self.out or self.has_ended:
            return
        own, recorder = self.games[self.seat], self._recorders[self.seat]
        has_news = own.ticks > self._sent_tick or recorder.length > self._lengths[self.seat]
        is_urgent = own.game.is_over or own.game.rows_sent != self._sent_rows
        if has_news and (is_urgent or own.ticks >= self._sent_tick + _SEND_EVERY_TICKS):
            text = recorder.text_since(self._lengths[self.seat])
            self._lengths[self.seat] = recorder.length
            self._sent_tick, self._sent_rows = own.ticks, own.game.rows_sent
            yield Log(self.number, text, own.ticks)
