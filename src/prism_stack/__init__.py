"""Prism Stack's engine as a library. Importing it loads no window, terminal or sound."""

from typing import TYPE_CHECKING

from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.goals import Dig, Sprint, Ultra
from prism_stack.engine.handling import Handling
from prism_stack.engine.placement import Placement
from prism_stack.engine.rulesets import CLASSIC, MARATHON, MODERN, POCKET
from prism_stack.engine.view import View

if TYPE_CHECKING:
    from prism_stack.fumen import from_fumen, to_fumen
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
    "Placement",
    "Replay",
    "ReplayError",
    "Sprint",
    "Ultra",
    "View",
    "from_fumen",
    "to_fumen",
]

if not TYPE_CHECKING:  # or type checkers would accept any misspelt name

    def __getattr__(name: str) -> object:
        """Load replays and fumen on first use: what they import would slow every start."""
        if name in ("from_fumen", "to_fumen"):
            from prism_stack import fumen

            return getattr(fumen, name)
        if name not in ("Replay", "ReplayError"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from prism_stack.replay import replay

        return getattr(replay, name)
