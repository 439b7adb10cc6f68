"""The environment in which an action is a whole placement."""

from reprlib import repr as brief
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from prism_stack.engine.bitboard import grid_for
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.placement import Placement
from prism_stack.engine.view import View
from prism_stack.gym.action_table import ActionTable, Choices
from prism_stack.gym.features import FEATURES, FeatureMeter
from prism_stack.gym.game_env import RENDER_MODES, GameEnv, Info, Observation, Step, action_number

_PIECES_PER_SECOND = 2  # the arena's pace


class PlacementsEnv(GameEnv):
    """`PrismStack/Placements-v0`. A step locks one piece, and a masked-out action ends the game."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": _PIECES_PER_SECOND}  # noqa: RUF012

    def __init__(
        self, mode: str = "marathon", render_mode: str | None = None, features: bool = False
    ) -> None:
        super().__init__(mode, render_mode)
        if not isinstance(features, bool):
            raise ValueError(f"features must be True or False, not {brief(features)}")
        grid = grid_for(self._rules.well, self._rules.shapes)
        self._table = ActionTable(grid)
        self._meter = FeatureMeter(grid) if features else None
        self._choices: Choices = []
        self._took_illegal_action = False
        self.action_space = spaces.Discrete(self._table.size)
        parts = self._common_spaces()
        if self._meter:
            shape = self._table.size, len(FEATURES)
            parts["features"] = spaces.Box(0, self._meter.highest_value, shape, np.float32)
        self.observation_space = spaces.Dict(parts)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        self._took_illegal_action = False
        return super().reset(seed=seed, options=options)

    def step(self, action: int | np.integer[Any]) -> Step:
        game = self._started_game()
        if placement := self.placement_for(action):
            game.play(placement)
            if self._goal and self._goal.counts_time:
                # Time has to pass for the game to end, but the next piece must stay at the top.
                game.set_gravity(False)
                game.tick(TICKS_PER_SECOND // _PIECES_PER_SECOND)
        elif not game.is_over:
            self._took_illegal_action = True
        return self._step_result(game.is_over or self._took_illegal_action)

    def action_masks(self) -> NDArray[np.bool_]:
        """Tell for each action whether it is legal now."""
        self._started_game()
        return self._table.mask(self._choices).view(np.bool_)

    def placement_for(self, action: int | np.integer[Any]) -> Placement | None:
        """Return what an action would play now, or `None` if it is masked out."""
        self._started_game()
        return self._table.placement(self._choices, action_number(action, self._table.size))

    def _observe(self, view: View) -> tuple[Observation, Info]:
        game = self._started_game()
        self._choices = [] if self._took_illegal_action else game.resting_places_by_piece()
        observation, info = super()._observe(view)
        info["action_mask"] = self._table.mask(self._choices)
        info["illegal_action"] = self._took_illegal_action
        if self._meter:
            board = game.search_state().board
            pieces = self._table.cells_by_action(self._choices)
            features = np.zeros((self._table.size, len(FEATURES)), np.float32)
            if pieces:
                features[list(pieces)] = [
                    self._meter.measure(board, cells) for cells in pieces.values()
                ]
            observation["features"] = features
        return observation, info
