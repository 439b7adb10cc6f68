"""A beam search over placements and hold, which sees only what a player sees.

The search plays the known pieces one after another. After each piece it keeps only the best few
positions, the beam, and it chooses the first move that leads to the best of the last beam.

Long functions here are generators that yield after each slice of work, so that a screen can
spread a search over its frames. `run_to_end` runs one without pausing.
"""

from collections.abc import Generator
from dataclasses import dataclass
from heapq import nlargest
from operator import attrgetter
from sys import maxsize
from typing import NamedTuple, TypeVar

from prism_stack.bot.evaluator import evaluator_for
from prism_stack.bot.weights import Weights, aim_of, weights_for
from prism_stack.engine.bitboard import bit_indices
from prism_stack.engine.events import Spin
from prism_stack.engine.game import Game
from prism_stack.engine.movegen import Pose, RestingPlaces, resting_places
from prism_stack.engine.placement import Placement, placement_at
from prism_stack.engine.search_state import SearchState

LOSS_REWARD = -1_000_000
_WIN_REWARD = 100_000_000
BY_VALUE = attrgetter("value")
_PLACEMENTS_PER_SLICE = 16
_Result = TypeVar("_Result")


class SearchLimits(NamedTuple):
    """How wide and how deep a search goes, and whether it considers hold."""

    beam_width: int  # the positions that are kept after each piece
    depth: int  # in pieces
    may_hold: bool = True


STRENGTHS = {
    "strong": SearchLimits(beam_width=20, depth=6),
    "steady": SearchLimits(beam_width=6, depth=3),
    "novice": SearchLimits(beam_width=1, depth=1, may_hold=False),
}


class Move(NamedTuple):
    """What to do with one turn: whether to hold first, and where to lock the piece."""

    uses_hold: bool
    placement: Placement


@dataclass(slots=True)
class Node:
    """A position in the search tree. It is never changed, but a frozen class is slow to make."""

    value: int  # `reward`, plus the evaluation of the position
    board: int
    hold: str | None
    reward: int  # the sum of the rewards for the locks that led here
    back_to_back: bool
    rubble_rows: int  # how many are on the board
    rows_to_win: int
    first_move: Move | None  # the move from the root that led here; None for the root itself
    # Only the search for Versus follows these.
    combo: int = 0
    incoming: int = 0  # the rows of garbage that wait
    risen: int = 0  # those that have risen since the root, which `board` leaves out


# The nodes of one depth. See `BeamSearch._expand` for the keys.
Children = dict[Move | tuple[int, str | None], Node]


def rank_moves(
    game: Game,
    strength: str | SearchLimits = "strong",
    previews: int | None = None,
    weights: Weights | None = None,
) -> Generator[None, None, list[Move]]:
    """Return every move for this turn, best first. `previews` limits how many it may look at."""
    limits = STRENGTHS[strength] if isinstance(strength, str) else strength
    search = BeamSearch(game.search_state(), weights, limits.may_hold, previews)
    ranked = search.first_moves()
    yield
    yield from deepen(search, ranked, limits)
    return first_moves_of(ranked)


def deepen(
    search: "BeamSearch", ranked: list[Node], limits: SearchLimits
) -> Generator[None, None, None]:
    """Search on from the ranked first moves, and put each depth's beam at the front of `ranked`.

    A move that lasts deeper into the search thus ranks higher, and the work may stop at any slice.
    """
    beam = ranked[: limits.beam_width]
    for kind in search.queue[: limits.depth - 1]:
        if has_won(beam[0].value):
            break  # the first win that is found is the soonest
        beam = yield from search.next_beam(beam, kind, limits.beam_width)
        if not beam:
            break
        ranked[:0] = beam
        if all(node.first_move is beam[0].first_move for node in beam):
            break  # no deeper search can change the choice


def first_moves_of(ranked: list[Node]) -> list[Move]:
    """Return the moves that lead to these positions, in order and without repeats."""
    return list(dict.fromkeys([node.first_move for node in ranked if node.first_move]))


def has_won(value: int) -> bool:
    """Tell whether a node's value includes the reward for meeting the goal."""
    return value > _WIN_REWARD // 2


def has_lost(value: int) -> bool:
    """Tell whether a node's value includes the penalty for topping out."""
    return value < LOSS_REWARD // 2


def run_to_end(work: Generator[None, None, _Result]) -> _Result:
    """Run a generator that works in slices without pausing, and return its result."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: _Result = end.value
            return result


class BeamSearch:
    """Generates and scores the positions that can follow from one state.

    `hold` is the piece that pressing hold would bring in, and `queue` has the pieces after it.
    """

    def __init__(
        self,
        state: SearchState,
        weights: Weights | None = None,
        may_hold: bool = True,
        previews: int | None = None,
    ) -> None:
        grid, goal = state.grid, state.goal
        weights = weights or weights_for(aim_of(state.rules, goal))
        self._state, self._grid, self._weights = state, grid, weights
        self._has_spins = bool(state.rules.scoring.full_spin)
        self._evaluator = evaluator_for(grid, weights, self._has_spins)
        self._only_rubble_counts = goal is not None and goal.rubble_rows > 0
        self._clear_rewards = _clear_rewards(weights)

        self.hold: str | None = None
        self.queue = state.previews[:previews]
        if may_hold and state.rules.has_hold:
            self.hold = state.hold
            if not self.hold and self.queue:
                # With an empty slot, hold brings in the next piece, just as if that were held.
                self.hold, self.queue = self.queue[0], self.queue[1:]

        self.root = Node(
            value=0,
            board=state.board,
            hold=None,
            reward=0,
            back_to_back=state.back_to_back,
            rubble_rows=state.rubble_rows,
            rows_to_win=(state.remaining or 0) if goal and not goal.counts_time else maxsize,
            first_move=None,
        )

        # The search counts any cell in a hidden row, or where pieces appear, as a loss.
        self._losing_cells = grid.cells_above(0)
        for masks in grid.masks.values():
            self._losing_cells |= masks[0] << grid.spawn

    def first_moves(self) -> list[Node]:
        """Return the position after each way to play the active or the held piece, best first."""
        return run_to_end(self.first_moves_in_slices())

    def first_moves_in_slices(self) -> Generator[None, None, list[Node]]:
        """Return `first_moves`, a few placements at a time."""
        active, hold = self._state.pose, self.hold
        children: Children = {}
        yield from self._expand_in_slices(self.root, active, hold, children)
        if hold and self._state.can_hold and hold != active.kind:
            held = self._spawned(hold)
            yield from self._expand_in_slices(
                self.root, held, active.kind, children, uses_hold=True
            )
        return sorted(children.values(), key=BY_VALUE, reverse=True)

    def next_beam(
        self, beam: list[Node], kind: str, width: int
    ) -> Generator[None, None, list[Node]]:
        """Return the best positions after a piece of this kind is dealt, with hold and without."""
        children: Children = {}
        for node in beam:
            self._expand(node, self._spawned(kind), node.hold, children)
            if node.hold and node.hold != kind:
                self._expand(node, self._spawned(node.hold), kind, children)
            yield
        return nlargest(width, children.values(), key=BY_VALUE)

    def after_lock(self, node: Node, lock: Placement, hold: str | None) -> Node:
        """Return the position after a lock that really happened, however the piece got there."""
        children: Children = {}
        cells = sorted(self._grid.index(x, y) for x, y in lock.cells)
        for orientation, offsets in enumerate(self._grid.cell_offsets[lock.kind]):
            origin = cells[0] - offsets[0]
            if [origin + offset for offset in offsets] == cells:
                pose = Pose(lock.kind, orientation, origin)
                only = RestingPlaces(orientation, lock.spin, 1 << origin)
                self._expand(node, pose, hold, children, only=only)
        return next(iter(children.values()))

    def _spawned(self, kind: str) -> Pose:
        return Pose(kind, 0, self._grid.spawn)

    def _resting_places(self, board: int, pose: Pose) -> list[RestingPlaces]:
        grid, instant_gravity = self._grid, self._state.instant_gravity
        mask = grid.masks[pose.kind][pose.orientation]
        if (board >> pose.origin) & mask:
            return []  # the piece has no room to appear
        if instant_gravity:
            pose = pose._replace(origin=grid.landing(board, mask, pose.origin))
        return resting_places(grid, board, pose, self._has_spins, instant_gravity)

    def _expand_in_slices(
        self,
        parent: Node,
        pose: Pose,
        hold: str | None,
        children: Children,
        uses_hold: bool = False,
    ) -> Generator[None, None, None]:
        """Do as `_expand` does, but pause after every few placements."""
        placements = _PLACEMENTS_PER_SLICE // 2  # finding them takes as long as scoring this many
        for places in self._resting_places(parent.board, pose):
            if placements >= _PLACEMENTS_PER_SLICE:
                placements = 0
                yield
            self._expand(parent, pose, hold, children, uses_hold, only=places)
            placements += places.origins.bit_count()
        yield

    def _expand(
        self,
        parent: Node,
        pose: Pose,
        hold: str | None,
        children: Children,
        uses_hold: bool = False,
        only: RestingPlaces | None = None,
    ) -> None:
        """Add to `children` the position after each lock of this piece, with `hold` in hold.

        Children of the root are keyed by their move, since every move is to be ranked. Deeper ones
        are keyed by board and hold, and of two ways to one position the better rewarded is kept.
        This is the bot's innermost loop.
        """
        grid, weights, kind = self._grid, self._weights, pose.kind
        evaluate = self._evaluator.evaluate
        hold_bonus = weights.held_t if hold == "T" and self._has_spins else 0
        # Most locks clear nothing. Adding the piece to this sum finds those that do, by the carry
        # that `Grid.full_rows` explains.
        row_sums = (parent.board & grid.inside) + grid.left_column
        for places in [only] if only else self._resting_places(parent.board, pose):
            orientation, spin = places.orientation, places.spin
            mask, clear_rewards = grid.masks[kind][orientation], self._clear_rewards[spin]
            wastes_t = self._has_spins and kind == "T" and spin != "full"
            base_reward = parent.reward + (weights.wasted_t if wastes_t else 0)

            for origin in bit_indices(places.origins):
                piece = mask << origin
                board = parent.board | piece
                reward, back_to_back = base_reward, parent.back_to_back
                rubble_rows, rows_to_win = parent.rubble_rows, parent.rows_to_win
                if (row_sums + piece) & grid.walls:
                    full_rows = grid.full_rows(board)
                    board = grid.without_rows(board, full_rows)
                    dug = sum(y >= grid.well.height - rubble_rows for y in full_rows)
                    rubble_rows -= dug
                    rows_to_win -= dug if self._only_rubble_counts else len(full_rows)
                    back_to_back = len(full_rows) >= 4 or spin != "none"
                    reward += clear_rewards[min(len(full_rows), 4)] + weights.rubble_row * dug
                    if rows_to_win <= 0:
                        reward += _WIN_REWARD
                else:
                    reward += clear_rewards[0]
                if board & self._losing_cells:
                    reward += LOSS_REWARD

                move = parent.first_move or Move(
                    uses_hold, placement_at(grid, kind, orientation, origin, spin)
                )
                key = (board, hold) if parent.first_move else move
                known = children.get(key)
                if known is None or known.reward < reward:
                    value = reward + hold_bonus + evaluate(board, rubble_rows)
                    if back_to_back:
                        value += weights.back_to_back
                    children[key] = Node(
                        value, board, hold, reward, back_to_back, rubble_rows, rows_to_win, move
                    )


def _clear_rewards(weights: Weights) -> dict[Spin, tuple[int, ...]]:
    """Return the reward for a lock by its spin, and then by the rows that it clears, 0 to 4."""
    mini, triple = weights.mini_t_spin, weights.t_spin_3
    return {
        "none": (0, weights.single, weights.double, weights.triple, weights.quad),
        "mini": (0, mini, mini, mini, mini),
        "full": (weights.t_spin_0, weights.t_spin_1, weights.t_spin_2, triple, triple),
    }
