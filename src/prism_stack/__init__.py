"""Prism Stack's engine as a library. Importing it loads no window, terminal or sound."""

from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.rulesets import CLASSIC, MARATHON, POCKET
from prism_stack.engine.view import View

__all__ = ["CLASSIC", "MARATHON", "POCKET", "Action", "Game", "View"]
