"""The environment in which an action is a button, and time passes as it does for a player."""

from typing import Any

import numpy as np
from gymnasium import spaces

from prism_stack.engine.actions import Action
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.view import View
from prism_stack.gym.game_env import RENDER_MODES, GameEnv, Info, Observation, Step, action_number

_BUTTONS = (None, *Action)
_STEPS_PER_SECOND = 60


class ButtonsEnv(GameEnv):
    """`PrismStack/Buttons-v0`. A step taps one button or none, and then one frame passes."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": _STEPS_PER_SECOND}  # noqa: RUF012

    def __init__(self, mode: str = "marathon", render_mode: str | None = None) -> None:
        super().__init__(mode, render_mode)
        self.action_space = spaces.Discrete(len(_BUTTONS))
        own_spaces: dict[str, spaces.Space[Any]] = {
            "piece_cells": spaces.MultiBinary(self._board_shape),
            "orientation": spaces.Discrete(4),
            "can_hold": spaces.Discrete(2),
        }
        self.observation_space = spaces.Dict(self._common_spaces() | own_spaces)

    def step(self, action: int | np.integer[Any]) -> Step:
        game = self._started_game()
        if button := _BUTTONS[action_number(action, len(_BUTTONS))]:
            game.tap(button)
        game.tick(TICKS_PER_SECOND // _STEPS_PER_SECOND)
        return self._step_result(game.is_over)

    def _observe(self, view: View) -> tuple[Observation, Info]:
        observation, info = super()._observe(view)
        cells = np.zeros(self._board_shape, np.int8)
        for x, y in view.piece.cells if view.piece else ():
            cells[y + len(view.hidden_rows), x] = 1
        observation["piece_cells"] = cells
        observation["orientation"] = np.int64(view.piece.orientation if view.piece else 0)
        observation["can_hold"] = np.int64(view.can_hold)
        return observation, info
