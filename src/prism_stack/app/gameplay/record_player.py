"""The library's `record`, which has a player play one of the modes by buttons."""

from sys import maxsize

from prism_stack.app.gameplay.modes import MODES
from prism_stack.engine.actions import Action
from prism_stack.engine.arguments import read_seed, whole_number
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement
from prism_stack.players.player import Player, check_player, keys_for_answer, name_of, opened
from prism_stack.players.player_pilot import PlayerPilot
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder, new_id_and_date
from prism_stack.replay.replay import Replay


def record(
    player: Player, mode: str = "marathon", *, seed: int | None = None, pieces: int | None = None
) -> Replay:
    """Play a game at two pieces a second of game time, and return its replay.

    It stops at the end of the game, after `pieces` locks, or when a replay can hold no more.
    """
    check_player("player", player)
    chosen = MODES.get(mode.strip().lower()) if isinstance(mode, str) else None
    if chosen is None:
        raise ValueError(f"mode must be one of {', '.join(map(repr, MODES))}")
    last_piece = maxsize if pieces is None else whole_number("pieces", pieces, 0, maxsize)
    level = chosen.rules.levels.starts[0]
    start = StartConfig(chosen.key, chosen.rules, read_seed(seed), level, chosen.goals[0], None)
    with opened(player) as choose:
        return _Recording(start, choose, name_of(player), last_piece).play()


class _Recording:
    """Both sides of a `PlayerPilot`: the game's buttons, and a player that answers at once."""

    def __init__(self, start: StartConfig, choose: Player, name: str, last_piece: int) -> None:
        self.game, self.name = start.game(), name
        self._choose, self._last_piece = choose, last_piece
        self._recorder = Recorder(start, *new_id_and_date())
        self._answer: Placement | None = None

    def play(self) -> Replay:
        pilot = PlayerPilot(self, self)
        while not self._has_ended():
            pilot.step()
            if not self._has_ended():
                self.game.tick()
        return self._recorder.replay(self.game.view())

    def _has_ended(self) -> bool:
        view = self.game.view()
        has_enough = view.pieces >= self._last_piece and view.phase == "falling"
        return view.phase == "over" or has_enough or self._recorder.must_stop(view.ticks)

    def ask(self, game: Game) -> None:
        self._answer = None
        if not self._has_ended():
            self._answer = self._choose(game)
            keys_for_answer(self.game, self._answer, self.name)

    def answer(self) -> Placement | None:
        return self._answer

    def press(self, action: Action) -> None:
        self._recorder.press(self.game.view().ticks, action)
        self.game.press(action)

    def release(self, action: Action) -> None:
        self._recorder.release(self.game.view().ticks, action)
        self.game.release(action)
