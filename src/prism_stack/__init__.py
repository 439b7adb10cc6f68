"""Prism Stack's engine as a library. Importing it loads no window, terminal or sound."""

from importlib import import_module
from typing import TYPE_CHECKING

from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.goals import Dig, Sprint, Ultra
from prism_stack.engine.handling import Handling
from prism_stack.engine.match import Match
from prism_stack.engine.placement import Placement
from prism_stack.engine.rulesets import CLASSIC, MARATHON, MODERN, POCKET, VERSUS
from prism_stack.engine.view import View

if TYPE_CHECKING:
    from prism_stack.app.gameplay.record_player import record
    from prism_stack.bot.bot import Bot
    from prism_stack.bot.perfect_clear import perfect_clears
    from prism_stack.coach.report import review
    from prism_stack.fumen import from_fumen, to_fumen
    from prism_stack.players.arena import arena
    from prism_stack.replay.errors import ReplayError
    from prism_stack.replay.replay import Replay
    from prism_stack.svg import to_svg

__all__ = [
    "CLASSIC",
    "MARATHON",
    "MODERN",
    "POCKET",
    "VERSUS",
    "Action",
    "Bot",
    "Dig",
    "Game",
    "Handling",
    "Match",
    "Placement",
    "Replay",
    "ReplayError",
    "Sprint",
    "Ultra",
    "View",
    "arena",
    "from_fumen",
    "perfect_clears",
    "record",
    "review",
    "to_fumen",
    "to_svg",
]

# Loaded on first use: what they import would slow every start.
_LAZY = {
    "Bot": "bot.bot",
    "Replay": "replay.replay",
    "ReplayError": "replay.errors",
    "arena": "players.arena",
    "from_fumen": "fumen",
    "perfect_clears": "bot.perfect_clear",
    "record": "app.gameplay.record_player",
    "review": "coach.report",
    "to_fumen": "fumen",
    "to_svg": "svg",
}

if not TYPE_CHECKING:  # or type checkers would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
