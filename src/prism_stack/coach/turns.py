"""A recorded game as a list of turns, one for each piece that locked."""

from collections.abc import Iterator
from typing import NamedTuple

from prism_stack.coach.boards import LockEffect, effect_of
from prism_stack.coach.stats import GameStats
from prism_stack.engine.events import Cleared, Event, Spin
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement
from prism_stack.replay.playback import Playback
from prism_stack.replay.positions import placement_locked
from prism_stack.replay.replay import Replay

_ROWS_NAMES = {1: "single", 2: "double", 3: "triple", 4: "quad"}
_SPIN_PREFIXES = {"none": "", "mini": "mini T-spin ", "full": "T-spin "}


class Turn(NamedTuple):
    """One piece of a recorded game. Copy either of its games before playing on."""

    number: int  # from 1
    before: Game  # as the piece appeared, before any hold
    after: Game  # as the next one appeared
    lock: Placement
    clear: Cleared | None  # if it cleared rows
    height: int  # of the stack afterwards
    ticks: int  # from when it appeared until it locked
    extra_presses: int  # beyond the fewest that would have steered it there
    loses: bool  # whether this lock lost the game

    @property
    def effect(self) -> LockEffect:
        state = self.before.search_state()
        return effect_of(state.grid, state.board, self.lock)

    @property
    def rows_cleared(self) -> int:
        return len(self.clear.rows) if self.clear else 0

    @property
    def is_t_spin_clear(self) -> bool:
        return self.clear is not None and self.lock.spin != "none"

    @property
    def is_perfect_clear(self) -> bool:
        return self.clear is not None and self.clear.perfect


def name_of_clear(rows: int, spin: Spin) -> str:
    """Return a name such as "quad" or "T-spin double" for a clear of one row or more."""
    return _SPIN_PREFIXES[spin] + _ROWS_NAMES[rows]


def read_turns(replay: Replay, turns: list[Turn], stats: GameStats) -> Iterator[float]:
    """Fill `turns` and `stats` from one play-through, yielding the share done."""
    before, appeared_at = replay.start.game(), 0
    # A long game locks in the same cells again and again, so equal locks are stored only once.
    known_locks: dict[Placement, Placement] = {}

    def handle_events(events: tuple[Event, ...], game: Game) -> None:
        nonlocal before, appeared_at
        faults = stats.faults
        stats.count_events(events)
        if not (lock := placement_locked(events)):
            return
        after = game.at_next_turn()
        view, state = after.view(), after.search_state()
        turns.append(
            Turn(
                number=len(turns) + 1,
                before=before,
                after=after,
                lock=known_locks.setdefault(lock, lock),
                clear=next((e for e in events if isinstance(e, Cleared) and e.rows), None),
                height=state.grid.stack_height(state.board),
                ticks=game.view().ticks - appeared_at,
                extra_presses=stats.faults - faults,
                loses=view.phase == "over" and not view.finished,
            )
        )
        before, appeared_at = after, view.ticks

    return Playback(replay).prepare(stats.count_press, handle_events)
