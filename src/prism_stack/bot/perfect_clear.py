"""The perfect-clear solver, which finds the ways to empty the board with the visible pieces.

It searches depth first on bitboards, for one height at a time. A way of height `h` fills every gap
in the lowest `h` rows, so no piece may reach above them, and the gaps tell how many are needed.
"""

from collections.abc import Generator, Iterator
from reprlib import repr as brief
from typing import NamedTuple

from prism_stack.engine.arguments import whole_number
from prism_stack.engine.bitboard import bit_indices
from prism_stack.engine.game import Game
from prism_stack.engine.movegen import Pose, resting_places, spawned_pose
from prism_stack.engine.pieces import EMPTY
from prism_stack.engine.placement import Placement, placement_at
from prism_stack.engine.search_state import SearchState

MAX_ROWS = 20
_POSITIONS_IN_A_SLICE = 16
_UNSEEN = "?"  # the piece after the previews, which can be held but not placed

Way = tuple[Placement, ...]


class _Position(NamedTuple):
    """A position in the search."""

    board: int
    height: int  # the rows that are still to be cleared
    queue: str  # the active piece, and then those that follow
    hold: str  # a letter, or "" if hold is empty


class _Step(NamedTuple):
    """A placement, and the board and height that are left once its rows have cleared."""

    placement: Placement
    board: int
    height: int


def perfect_clears(game: Game, rows: int = 4) -> Iterator[Way]:
    """Yield each way to empty the board within 1 to 20 rows, with the visible pieces and hold.

    A way is a tuple of placements that `play` accepts in turn. Shorter ways come first. The search
    runs only as far as it is read, from the position at the time of the call.
    """
    return (way for way in perfect_clears_in_slices(game, rows) if way)


def perfect_clears_in_slices(game: Game, rows: int = 4) -> Iterator[Way | None]:
    """Do as `perfect_clears` does, but also yield `None` after about each millisecond of work."""
    if not isinstance(game, Game):
        raise ValueError(f"game must be a Game, not {brief(game)}")
    whole_number("rows", rows, 1, MAX_ROWS)
    return _playable_ways(game.copy(), rows)


def _playable_ways(game: Game, rows: int) -> Iterator[Way | None]:
    if game.view().phase != "falling":
        return
    search = _Search(game.search_state())
    for height in range(1, rows + 1):
        for way in search.ways_of_height(height):
            yield way if way and _empties_the_board(game, way) else None


def _empties_the_board(game: Game, way: Way) -> bool:
    """Try a way in the game itself, where a goal, rising rows or a new level may get in its way."""
    trial = game.copy()
    try:
        for placement in way:
            trial.play(placement)
    except ValueError:
        return False
    view = trial.view()
    return not "".join(view.hidden_rows + view.rows).strip(EMPTY)


class _Search:
    """One search, with what it has learnt so far."""

    def __init__(self, state: SearchState) -> None:
        self._state, self._grid = state, state.grid
        self._has_spins = state.rules.scoring.has_spins
        self._dead_ends: set[_Position] = set()
        self._known_steps: dict[tuple[int, int, Pose], list[_Step]] = {}
        self._positions_visited = 0
        # For each height up to the one being searched, every cell of that many rows from the floor.
        self._lowest_rows: dict[int, int] = {}

    def ways_of_height(self, height: int) -> Iterator[Way | None]:
        """Yield the ways that clear exactly this many rows, and `None` between slices."""
        state, grid = self._state, self._grid
        if height > grid.well.height:
            return
        above = grid.cells_above(grid.well.height - height)
        self._lowest_rows[height] = grid.inside ^ above
        gaps = self._lowest_rows[height] & ~state.board
        queue, hold = state.pose.kind + state.previews, state.hold or ""
        has_enough_pieces = gaps.bit_count() <= 4 * len(queue + hold)
        if has_enough_pieces and not state.board & above and self._may_be_filled(gaps):
            yield from self._ways(_Position(state.board, height, queue + _UNSEEN, hold), ())

    def _ways(self, position: _Position, played: Way) -> Generator[Way | None, None, bool]:
        """Yield the ways that begin with `played`, and return whether there were any."""
        self._positions_visited += 1
        if self._positions_visited % _POSITIONS_IN_A_SLICE == 0:
            yield None
        found = False
        for steps, queue, hold in self._choices(position, is_first=not played):
            for placement, board, height in steps:
                if not height:
                    found = True
                    yield (*played, placement)
                    continue
                after = _Position(board, height, queue, hold)
                if after in self._dead_ends:
                    continue
                if (yield from self._ways(after, (*played, placement))):
                    found = True
                else:
                    self._dead_ends.add(after)
        return found

    def _choices(
        self, position: _Position, is_first: bool
    ) -> Iterator[tuple[list[_Step], str, str]]:
        """Yield the steps without hold and then with it, and the queue and hold that they leave."""
        state = self._state
        board, height, queue, hold = position
        active, following = queue[:1], queue[1:]
        own = self._steps(board, height, state.pose if is_first else self._spawned(board, active))
        yield own, following, hold

        if not (state.can_hold if is_first else state.rules.has_hold):
            return
        if not hold:
            hold, following = following[:1], following[1:]
        swapped = self._steps(board, height, self._spawned(board, hold))
        if hold == active:  # `play` holds only for a placement that the active piece lacks
            swapped = [step for step in swapped if step not in own]
        yield swapped, following, active

    def _spawned(self, board: int, kind: str) -> Pose | None:
        """Return a new piece as it appears, or `None` if it is unseen or has no room."""
        if kind not in self._grid.masks:
            return None
        return spawned_pose(self._grid, board, kind, self._state.instant_gravity)

    def _steps(self, board: int, height: int, pose: Pose | None) -> list[_Step]:
        if pose is None:
            return []
        key = board, height, pose
        if key not in self._known_steps:
            self._known_steps[key] = self._find_steps(board, height, pose)
        return self._known_steps[key]

    def _find_steps(self, board: int, height: int, pose: Pose) -> list[_Step]:
        """List the placements that stay within the height and leave gaps that may be filled."""
        grid, kind = self._grid, pose.kind
        gaps = self._lowest_rows[height] & ~board
        # The move generator is the slow part, so first see where the piece would be of use.
        useful = [self._useful_origins(gaps, kind, orientation) for orientation in range(4)]
        if not any(useful):
            return []
        steps = []
        instant_gravity = self._state.instant_gravity
        for places in resting_places(grid, board, pose, self._has_spins, instant_gravity):
            orientation = places.orientation
            for origin in bit_indices(places.origins & useful[orientation]):
                after = board | grid.masks[kind][orientation] << origin
                if full_rows := grid.full_rows(after):
                    after = grid.without_rows(after, full_rows)
                height_left = height - len(full_rows)
                if after == grid.walls and height_left:
                    continue  # this is a way of a lesser height, which has been found already
                placement = placement_at(grid, kind, orientation, origin, places.spin)
                steps.append(_Step(placement, after, height_left))
        return steps

    def _useful_origins(self, gaps: int, kind: str, orientation: int) -> int:
        """Return the origins at which a piece would rest in the gaps, and leave them fillable."""
        grid = self._grid
        a, b, c, d = grid.cell_offsets[kind][orientation]
        fits = (gaps >> a) & (gaps >> b) & (gaps >> c) & (gaps >> d)
        resting = fits & ~(fits >> grid.stride)
        mask = grid.masks[kind][orientation]
        for origin in bit_indices(resting):
            if not self._may_be_filled(gaps ^ (mask << origin)):
                resting ^= 1 << origin
        return resting

    def _may_be_filled(self, gaps: int) -> bool:
        """Tell whether the gaps come in fours on each side of every barrier.

        No piece can lie across two columns unless some row has a gap in both. Clears do not change
        that, so in this picture the three gaps left of the barrier can never be filled:

            . X | . .
            . . | X .
        """
        grid = self._grid
        columns_so_far = 0
        bridges = gaps & (gaps >> 1)
        column = grid.left_column
        for _ in range(grid.well.width):
            columns_so_far |= column
            if not bridges & column and (gaps & columns_so_far).bit_count() % 4:
                return False
            column <<= 1
        return True
