"""Where a tap of a button leaves a piece, and the fewest taps that bring it to a placement."""

from collections import deque

from prism_stack.engine.actions import DIRECTIONS, QUARTERS, Action
from prism_stack.engine.bitboard import FULL_SPIN_KICK
from prism_stack.engine.events import Spin
from prism_stack.engine.movegen import Pose
from prism_stack.engine.placement import Placement
from prism_stack.engine.search_state import SearchState

MOVES_AND_ROTATIONS = (*QUARTERS, *DIRECTIONS)


def fewest_keys(
    state: SearchState, start: Pose, target: Placement, hard_drop_locks: bool
) -> tuple[Action, ...]:
    """Search breadth first for a placement that the move generator has found from `start`.

    Where a hard drop does not lock, it is a move like any other, and the keys end with the piece
    at rest.
    """
    wanted = state.grid.bits_of(target.cells), target.spin
    actions = (*MOVES_AND_ROTATIONS, Action.SOFT_DROP)
    keys_by_pose: dict[Pose, tuple[Action, ...]] = {start: ()}
    frontier = deque([start])
    while True:
        pose = frontier.popleft()
        keys = keys_by_pose[pose]
        if hard_drop_locks:
            if lock_of(state, pose) == wanted:
                return (*keys, Action.HARD_DROP)
        elif _cells_and_spin(state, pose) == wanted:
            return keys
        for action in actions if hard_drop_locks else (*actions, Action.HARD_DROP):
            after = pose_after_tap(state, pose, action)
            if after not in keys_by_pose:
                keys_by_pose[after] = (*keys, action)
                frontier.append(after)


def pose_after_tap(state: SearchState, pose: Pose, action: Action) -> Pose:
    """Return where a move, a rotation or a drop leaves a piece. A soft drop is one row."""
    if action == Action.HARD_DROP:
        return _landed(state, pose)
    if action in QUARTERS:
        after = _rotated(state, pose, QUARTERS[action])
    else:
        kind, orientation, origin, _ = pose
        origin += DIRECTIONS.get(action, state.grid.stride)
        is_blocked = (state.board >> origin) & state.grid.masks[kind][orientation]
        after = pose if is_blocked else Pose(kind, orientation, origin)
    return _landed(state, after) if state.instant_gravity else after


def lock_of(state: SearchState, pose: Pose) -> tuple[int, Spin]:
    """Return the cells, as bits, and the spin with which a hard drop would lock the piece."""
    return _cells_and_spin(state, _landed(state, pose))


def _cells_and_spin(state: SearchState, pose: Pose) -> tuple[int, Spin]:
    return state.grid.masks[pose.kind][pose.orientation] << pose.origin, pose.spin


def _landed(state: SearchState, pose: Pose) -> Pose:
    kind, orientation, origin, _ = pose
    landing = state.grid.landing(state.board, state.grid.masks[kind][orientation], origin)
    return pose if landing == origin else Pose(kind, orientation, landing)


def _rotated(state: SearchState, pose: Pose, quarters: int) -> Pose:
    grid, board = state.grid, state.board
    kind, orientation, origin, _ = pose
    kicks = grid.kicks.get((kind, orientation, quarters))
    if kicks is None:
        return pose
    mask = grid.masks[kind][kicks.end]
    for number, offset in enumerate(kicks.offsets):
        if not (board >> (origin + offset)) & mask:
            spin: Spin = "none"
            if kind == "T" and state.rules.scoring.has_spins:
                full_spin_kick = number == FULL_SPIN_KICK and quarters != 2
                spin = grid.t_spin(board, kicks.end, origin + offset, full_spin_kick)
            return Pose(kind, kicks.end, origin + offset, spin)
    return pose
