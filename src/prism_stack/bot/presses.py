"""Which buttons take a piece to a placement, worked out from the board alone.

Unlike `route`, this ignores time and needs no copy of the game. It suits a player that looks at
the piece before each press, and asks again if gravity has spoiled the way.
"""

from collections import deque
from collections.abc import Generator, Iterable

from prism_stack.engine.actions import DIRECTIONS, QUARTERS, Action
from prism_stack.engine.bitboard import FULL_SPIN_KICK
from prism_stack.engine.events import Spin
from prism_stack.engine.movegen import Pose
from prism_stack.engine.placement import Placement
from prism_stack.engine.search_state import SearchState

Presses = tuple[Action, ...]  # a soft drop among them is held until the piece lands

_TAPS = (*QUARTERS, *DIRECTIONS)
_POSES_PER_SLICE = 8


class PressFinder:
    """A breadth-first search for the fewest presses that move one piece from where it is."""

    def __init__(self, state: SearchState, start: Pose) -> None:
        self._state = state
        self._seen = {start}
        self._frontier: deque[tuple[Pose, Presses]] = deque([(start, ())])
        self._found: dict[tuple[int, Spin], Presses] = {}

    def presses_to(self, target: Placement) -> Generator[None, None, Presses | None]:
        """Return the presses that lock the piece there, the hard drop included, or else `None`."""
        state, wanted = self._state, (self._state.grid.bits_of(target.cells), target.spin)
        explored = 0
        while self._frontier and wanted not in self._found:
            pose, presses = self._frontier.popleft()
            for action in (*_TAPS, Action.SOFT_DROP):
                after = pose_after(state, pose, action)
                if after not in self._seen:
                    self._seen.add(after)
                    self._frontier.append((after, (*presses, action)))
            self._found.setdefault(_lock_of(state, pose), (*presses, Action.HARD_DROP))
            explored += 1
            if not explored % _POSES_PER_SLICE:
                yield
        return self._found.get(wanted)


def pose_after(state: SearchState, pose: Pose, action: Action) -> Pose:
    """Return where a move, a rotation or a drop leaves a piece."""
    grid, board = state.grid, state.board
    kind, orientation, origin, _ = pose
    if action in QUARTERS:
        kicks = grid.kicks.get((kind, orientation, QUARTERS[action]))
        if kicks is None:
            return pose
        mask = grid.masks[kind][kicks.end]
        for number, offset in enumerate(kicks.offsets):
            if not (board >> (origin + offset)) & mask:
                spin: Spin = "none"
                if kind == "T" and state.rules.scoring.full_spin:
                    full_spin_kick = number == FULL_SPIN_KICK and action != Action.ROTATE_180
                    spin = grid.t_spin(board, kicks.end, origin + offset, full_spin_kick)
                return Pose(kind, kicks.end, origin + offset, spin)
        return pose
    mask = grid.masks[kind][orientation]
    if action in DIRECTIONS:
        moved = origin + DIRECTIONS[action]
        return pose if (board >> moved) & mask else Pose(kind, orientation, moved)
    landing = grid.landing(board, mask, origin)
    return pose if landing == origin else Pose(kind, orientation, landing)


def leads_to(state: SearchState, pose: Pose, presses: Iterable[Action], target: Placement) -> bool:
    """Tell whether these presses lock the piece at the target. A spin for free is no fault."""
    for action in presses:
        if action == Action.HOLD:
            pose = Pose(target.kind, 0, state.grid.spawn)
        else:
            pose = pose_after(state, pose, action)
    cells, spin = _lock_of(state, pose)
    return cells == state.grid.bits_of(target.cells) and target.spin in (spin, "none")


def there_and_back(state: SearchState, may_fall: bool) -> Presses:
    """Return two presses that move a resting piece and put it back, or none if there are none.

    With `may_fall`, they must also work if the piece falls between them.
    """
    for first in _TAPS:
        away = pose_after(state, state.pose, first)
        if away == state.pose:
            continue
        fallen = pose_after(state, away, Action.SOFT_DROP) if may_fall else away
        for second in _TAPS:
            ends = {_lock_of(state, pose_after(state, pose, second)) for pose in {away, fallen}}
            if ends == {_lock_of(state, state.pose)}:
                return first, second
    return ()


def _lock_of(state: SearchState, pose: Pose) -> tuple[int, Spin]:
    """Return the cells, as bits, and the spin with which a hard drop would lock the piece."""
    kind, orientation, origin, spin = pose_after(state, pose, Action.HARD_DROP)
    return state.grid.masks[kind][orientation] << origin, spin
