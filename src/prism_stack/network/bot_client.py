"""A bot that plays in a room, as any other member does."""

from collections.abc import Callable

from prism_stack.bot.ladder import LADDER
from prism_stack.bot.pilot import Pilot
from prism_stack.engine.match import round_seed
from prism_stack.network.client import RoomClient
from prism_stack.network.connection import Connect
from prism_stack.network.links import RoomLink
from prism_stack.network.live_round import LiveRound
from prism_stack.network.log_feed import UnseenGame
from prism_stack.network.protocol import Hello
from prism_stack.players.player_pilot import AskedPlayer, PlayerPilot


class BotClient(RoomClient[UnseenGame]):
    """The bot is a rung of the ladder, by its key, or an outside player."""

    def __init__(
        self, link: RoomLink, hello: Hello, connect: Connect, bot: str | AskedPlayer
    ) -> None:
        super().__init__(link, hello, connect, lambda game, recorder, _: UnseenGame(game, recorder))
        self._bot = bot
        self._round: LiveRound[UnseenGame] | None = None
        self._pilot: Pilot | PlayerPilot | None = None

    def advance(self, now: float) -> None:
        """An outside player may raise `Forfeit`."""
        self.receive(now)
        if self.match and (live_round := self.match.round) and live_round is not self._round:
            self._round, self._pilot = live_round, None
            if own := live_round.own_game:
                seat = self.match.ended.options.seat
                start = self.match.ended.options.start(live_round.number, seat)
                self._pilot = self._new_pilot(own, round_seed(start.seed, seat))
        self.play(self._pilot.step if self._pilot else lambda: None)

    def think(self, deadline: float, clock: Callable[[], float]) -> None:
        while isinstance(self._pilot, Pilot) and self._pilot.think() and clock() < deadline:
            pass

    def _new_pilot(self, own: UnseenGame, seed: int) -> Pilot | PlayerPilot:
        if not isinstance(self._bot, str):
            return PlayerPilot(own, self._bot)
        rung = LADDER[self._bot]
        if rung.handling:
            own.set_handling(rung.handling)
        return Pilot(own, rung, seed)
