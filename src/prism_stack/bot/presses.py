"""Which buttons take a piece to a placement, worked out from the board alone.

Unlike `route`, this ignores time and needs no copy of the game. It suits a player that looks at
the piece before each press, and asks again if gravity has spoiled the way. Unlike `keys_for`, it
holds soft drop down instead of tapping it, and works in slices.
"""

from collections import deque
from collections.abc import Generator, Iterable
from functools import cached_property
from sys import maxsize
from typing import NamedTuple

from prism_stack.engine.actions import Action
from prism_stack.engine.bitboard import first_bit
from prism_stack.engine.events import Spin
from prism_stack.engine.key_search import MOVES_AND_ROTATIONS, lock_of, pose_after_tap
from prism_stack.engine.movegen import Pose, RestingPlaces, resting_places
from prism_stack.engine.placement import Placement, locate
from prism_stack.engine.search_state import SearchState


class SoftDrop(NamedTuple):
    """Soft drop, held until the piece lands or its origin reaches this row of the bitboard."""

    until_row: int = maxsize

    def is_done(self, state: SearchState) -> bool:
        origin = state.pose.origin
        return origin == state.landing or origin // state.grid.stride >= self.until_row


Press = Action | SoftDrop
Presses = tuple[Press, ...]

TO_THE_STACK = SoftDrop()
_POSES_PER_SLICE = 8
_ROWS_IN_A_BOX = 4  # a piece whose origin is further above the stack cannot touch it


class PressFinder:
    """Finds the fewest presses that move one piece from where it is.

    A stop in mid-air needs exact timing, so it is used only for a placement that has no other way.
    """

    def __init__(self, state: SearchState, start: Pose) -> None:
        self._state, self._start = state, start
        self._searches = [_Search(state, start, may_stop) for may_stop in (False, True)]

    def presses_to(self, target: Placement) -> Generator[None, None, Presses | None]:
        """Return the presses that lock the piece there, the hard drop included, or else `None`."""
        if locate(self._state.grid, self._resting_places, target):
            for search in self._searches:
                if presses := (yield from search.presses_to(target)):
                    return presses
        return None

    @cached_property
    def _resting_places(self) -> list[RestingPlaces]:
        state = self._state
        has_spins = state.rules.scoring.has_spins
        return resting_places(
            state.grid, state.board, self._start, has_spins, state.instant_gravity
        )


class _Search:
    """A breadth-first search, which goes on from where it stopped for each new target."""

    def __init__(self, state: SearchState, start: Pose, may_stop_in_the_air: bool) -> None:
        self._state, self._may_stop_in_the_air = state, may_stop_in_the_air
        self._seen = {start}
        self._frontier: deque[tuple[Pose, Presses]] = deque([(start, ())])
        self._found: dict[tuple[int, Spin], Presses] = {}

    def presses_to(self, target: Placement) -> Generator[None, None, Presses | None]:
        state, wanted = self._state, (self._state.grid.bits_of(target.cells), target.spin)
        explored = 0
        while self._frontier and wanted not in self._found:
            pose, presses = self._frontier.popleft()
            choices: Presses = (*MOVES_AND_ROTATIONS, TO_THE_STACK, *self._stops_below(pose))
            for press in choices:
                after = pose_after(state, pose, press)
                if after not in self._seen:
                    self._seen.add(after)
                    self._frontier.append((after, (*presses, press)))
            self._found.setdefault(lock_of(state, pose), (*presses, Action.HARD_DROP))
            explored += 1
            if not explored % _POSES_PER_SLICE:
                yield
        return self._found.get(wanted)

    def _stops_below(self, pose: Pose) -> Iterable[SoftDrop]:
        if not self._may_stop_in_the_air:
            return ()
        state, stride = self._state, self._state.grid.stride
        top_of_stack = first_bit(state.board & state.grid.inside) // stride
        highest = max(pose.origin // stride + 1, top_of_stack - _ROWS_IN_A_BOX)
        landing = pose_after(state, pose, TO_THE_STACK).origin // stride
        return map(SoftDrop, range(highest, landing))


def stops_in_the_air(presses: Presses) -> bool:
    return any(isinstance(press, SoftDrop) and press != TO_THE_STACK for press in presses)


def pose_after(state: SearchState, pose: Pose, press: Press) -> Pose:
    """Return where a move, a rotation or a drop leaves a piece."""
    if isinstance(press, Action):
        return pose_after_tap(state, pose, press)
    landed = pose_after_tap(state, pose, Action.HARD_DROP)
    rows = press.until_row - pose.origin // state.grid.stride
    if rows <= 0:
        return pose
    origin = pose.origin + rows * state.grid.stride
    return Pose(pose.kind, pose.orientation, origin) if origin < landed.origin else landed


def leads_to(state: SearchState, pose: Pose, presses: Presses, target: Placement) -> bool:
    """Tell whether these presses lock the piece at the target. A spin for free is no fault."""
    for press in presses:
        if press == Action.HOLD:
            pose = Pose(target.kind, 0, state.grid.spawn)
        else:
            pose = pose_after(state, pose, press)
    cells, spin = lock_of(state, pose)
    return cells == state.grid.bits_of(target.cells) and target.spin in (spin, "none")


def there_and_back(state: SearchState, may_fall: bool) -> Presses:
    """Return two presses that move a resting piece and put it back, or none if there are none.

    With `may_fall`, they must also work if the piece falls between them.
    """
    for first in MOVES_AND_ROTATIONS:
        away = pose_after(state, state.pose, first)
        if away == state.pose:
            continue
        fallen = pose_after(state, away, TO_THE_STACK) if may_fall else away
        for second in MOVES_AND_ROTATIONS:
            ends = {lock_of(state, pose_after(state, pose, second)) for pose in {away, fallen}}
            if ends == {lock_of(state, state.pose)}:
                return first, second
    return ()
