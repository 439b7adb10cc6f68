"""Waits for an outside player on a thread, so that the screen never does."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack

from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement
from prism_stack.players.player import Forfeit, OutsidePlayer, Player, name_of
from prism_stack.players.program import kill_all_programs


class BackgroundPlayer:
    """An `AskedPlayer`. Its process starts at once, and again for the next move after a forfeit."""

    def __init__(self, player: OutsidePlayer, log: int | None) -> None:
        self._player, self._log = player, log
        self._process = ExitStack()
        self._choose: Player | None = self._start()
        self._thread = ThreadPoolExecutor(1)
        self._answer: Future[Placement] | None = None
        self.forfeits: list[str] = []  # the messages of those that a screen has been told of

    @property
    def name(self) -> str:
        return name_of(self._player)

    def ask(self, game: Game) -> None:
        self._answer = self._thread.submit(self._think, game)

    def answer(self) -> Placement | None:
        if not (self._answer and self._answer.done()):
            return None
        answer, self._answer = self._answer, None
        try:
            return answer.result()
        except Forfeit as forfeit:
            self.forfeits.append(str(forfeit))
            raise

    def close(self) -> None:
        if self._answer and not self._answer.done():
            kill_all_programs()  # nobody waits for a move on the way out
        self._thread.shutdown(cancel_futures=True)
        self._process.close()

    def _start(self) -> Player:
        return self._process.enter_context(self._player.open(self._log))

    def _think(self, game: Game) -> Placement:
        try:
            self._choose = self._choose or self._start()
            return self._choose(game)
        except Forfeit:
            self._choose = None
            self._process.close()
            raise
