"""A recorded game as a list of turns, one for each piece that locked."""

from collections.abc import Iterator
from typing import NamedTuple

from prism_stack.coach.reasons import stack_height
from prism_stack.coach.tally import Tally
from prism_stack.engine.events import Cleared, Event, Locked, Spin
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import Cells
from prism_stack.engine.placement import Placement
from prism_stack.replay.playback import Playback
from prism_stack.replay.replay import Replay


class Turn(NamedTuple):
    number: int  # from 1
    before: Game  # as the turn began, before any hold; copy it before playing on
    kind: str
    cells: Cells
    height: int  # of the stack afterwards
    spin: Spin = "none"
    loses: bool = False

    @property
    def lock(self) -> Placement:
        return Placement(self.kind, self.cells, self.spin)


def read_turns(replay: Replay, turns: list[Turn], tally: Tally) -> Iterator[float]:
    """Fill `turns` and `tally` from one play-through, yielding the share done."""
    before = replay.start.game()
    shared: dict[Cells, Cells] = {}  # a long game locks in the same places again and again

    def witness(events: tuple[Event, ...], game: Game) -> None:
        nonlocal before
        tally.saw(events)
        for lock in events:
            if isinstance(lock, Locked):
                after = game.at_next_turn()
                spin: Spin = next((e.spin for e in events if isinstance(e, Cleared)), "none")
                view, cells = after.view(), shared.setdefault(lock.cells, lock.cells)
                loses = view.phase == "over" and not view.finished
                number = len(turns) + 1
                turns.append(Turn(number, before, lock.kind, cells, _height(after), spin, loses))
                before = after

    return Playback(replay).prepare(tally.pressed, witness)


def _height(game: Game) -> int:
    outlook = game.search_state()
    return stack_height(outlook.grid, outlook.solid)
