"""Prism Stack's engine as a library. Importing it loads no window, terminal or sound."""

from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.goals import Dig, Sprint, Ultra
from prism_stack.engine.handling import Handling
from prism_stack.engine.rulesets import CLASSIC, MARATHON, MODERN, POCKET
from prism_stack.engine.view import View
from prism_stack.replay.replay import Replay, ReplayError

__all__ = [
    "CLASSIC",
    "MARATHON",
    "MODERN",
    "POCKET",
    "Action",
    "Dig",
    "Game",
    "Handling",
    "Replay",
    "ReplayError",
    "Sprint",
    "Ultra",
    "View",
]
