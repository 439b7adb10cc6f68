"""A recorded game as a list of turns, one for each piece that locked."""

from collections.abc import Iterator
from typing import NamedTuple

from prism_stack.coach.reasons import stack_height
from prism_stack.coach.stats import GameStats
from prism_stack.engine.events import Cleared, Event, Locked, Spin
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import Cells
from prism_stack.engine.placement import Placement
from prism_stack.replay.playback import Playback
from prism_stack.replay.replay import Replay


class Turn(NamedTuple):
    """One piece of a recorded game: the position before it, and how it locked."""

    number: int  # from 1
    before: Game  # as the turn began, before any hold; copy it before playing on
    kind: str
    cells: Cells
    height: int  # of the stack afterwards
    spin: Spin = "none"
    loses: bool = False  # whether this lock lost the game

    @property
    def lock(self) -> Placement:
        return Placement(self.kind, self.cells, self.spin)


def read_turns(replay: Replay, turns: list[Turn], stats: GameStats) -> Iterator[float]:
    """Fill `turns` and `stats` from one play-through, yielding the share done."""
    before = replay.start.game()
    # A long game locks in the same cells again and again, so equal tuples are stored only once.
    known_cells: dict[Cells, Cells] = {}

    def handle_events(events: tuple[Event, ...], game: Game) -> None:
        nonlocal before
        stats.count_events(events)
        for event in events:
            if isinstance(event, Locked):
                after = game.at_next_turn()
                view, state = after.view(), after.search_state()
                turn = Turn(
                    number=len(turns) + 1,
                    before=before,
                    kind=event.kind,
                    cells=known_cells.setdefault(event.cells, event.cells),
                    height=stack_height(state.grid, state.board),
                    spin=_spin_in(events),
                    loses=view.phase == "over" and not view.finished,
                )
                turns.append(turn)
                before = after

    return Playback(replay).prepare(stats.count_press, handle_events)


def _spin_in(events: tuple[Event, ...]) -> Spin:
    for event in events:
        if isinstance(event, Cleared):
            return event.spin
    return "none"
