"""What the two environments share: modes, seeds, rewards, the common observations and rendering."""

from operator import index
from reprlib import repr as brief
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from prism_stack.app.gameplay.modes import MODES
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import EMPTY, KINDS
from prism_stack.engine.rng import MAX_SEED
from prism_stack.engine.view import View
from prism_stack.gym.picture import picture_of

RENDER_MODES = ("ansi", "rgb_array")
_PIECE_NUMBERS = {None: 0} | {kind: number for number, kind in enumerate(KINDS, 1)}

Observation = dict[str, Any]
Info = dict[str, Any]
Step = tuple[Observation, float, bool, bool, Info]


class GameEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """One mode's game as an environment. A subclass adds the actions, and what they need to see."""

    def __init__(self, mode: str, render_mode: str | None) -> None:
        if not isinstance(mode, str) or mode not in MODES:
            raise ValueError(f"mode must be one of {', '.join(MODES)}, not {brief(mode)}")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(
                f"render_mode must be {', '.join(RENDER_MODES)} or None, not {brief(render_mode)}"
            )
        self.render_mode = render_mode
        self._rules, self._goal = MODES[mode].rules, MODES[mode].goals[0]
        well = self._rules.well
        self._board_shape = well.hidden + well.height, well.width
        self._game: Game | None = None
        self._lines = 0

    @property
    def game(self) -> Game:
        """A copy of the game as it stands."""
        return self._started_game().copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start a game. A seed deals the same pieces as it does in `Game`."""
        if options:
            raise ValueError("reset takes no options; give the mode to gymnasium.make")
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(MAX_SEED, dtype=np.uint64, endpoint=True))
        self._game = Game(self._rules, seed=seed, goal=self._goal)
        view = self._game.view()
        self._lines = view.lines
        return self._observe(view)

    def render(self) -> Any:
        """Return the board as text, or a picture as an array of rows of RGB pixels."""
        if self.render_mode is None:
            return None
        game = self._started_game()
        return str(game) if self.render_mode == "ansi" else picture_of(game)

    def _started_game(self) -> Game:
        if self._game is None:
            raise ResetNeeded("there is no game yet; call reset() first")
        return self._game

    def _common_spaces(self) -> dict[str, spaces.Space[Any]]:
        return {
            "board": spaces.MultiBinary(self._board_shape),
            "piece": spaces.Discrete(len(_PIECE_NUMBERS)),
            "hold": spaces.Discrete(len(_PIECE_NUMBERS)),
            "next": spaces.MultiDiscrete([len(_PIECE_NUMBERS)] * self._rules.previews),
        }

    def _observe(self, view: View) -> tuple[Observation, Info]:
        """Return the observation and the info. Every array is new, since agents keep them."""
        letters = np.frombuffer("".join(view.hidden_rows + view.rows).encode(), np.uint8)
        board: NDArray[np.int8] = (letters != ord(EMPTY)).view(np.int8)
        observation = {
            "board": board.reshape(self._board_shape),
            "piece": np.int64(_PIECE_NUMBERS[view.piece.kind if view.piece else None]),
            "hold": np.int64(_PIECE_NUMBERS[view.hold]),
            "next": np.array([_PIECE_NUMBERS[kind] for kind in view.next], np.int64),
        }
        info = {
            "score": view.score,
            "lines": view.lines,
            "pieces": view.pieces,
            "finished": view.finished,
        }
        return observation, info

    def _step_result(self, is_over: bool) -> Step:
        view = self._started_game().view()
        cleared, self._lines = view.lines - self._lines, view.lines
        observation, info = self._observe(view)
        return observation, float(cleared), is_over, False, info


def action_number(action: Any, count: int) -> int:
    """Return an action as a plain integer, if it is in a space of `count` actions."""
    try:
        if 0 <= (number := index(action)) < count:
            return number
    except TypeError:
        pass
    raise ValueError(f"action must be a whole number from 0 to {count - 1}, not {brief(action)}")
