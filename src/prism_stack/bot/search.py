"""A beam search over placements and hold, which sees only what a player sees."""

from collections.abc import Generator
from heapq import nlargest
from operator import itemgetter
from sys import maxsize
from typing import NamedTuple

from prism_stack.bot.judge import judge_for
from prism_stack.bot.weights import Weights, aim_of, weights_for
from prism_stack.engine.events import Spin
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement, placement_at
from prism_stack.engine.reach import Pose, Rests, rests
from prism_stack.engine.search_state import SearchState


class Effort(NamedTuple):
    beam: int  # the positions that are followed further at each step
    depth: int  # in pieces
    holds: bool = True


STRENGTHS = {"strong": Effort(20, 6), "steady": Effort(6, 3), "novice": Effort(1, 1, holds=False)}
_LOST, _WON = -1_000_000, 100_000_000


class Choice(NamedTuple):
    holds: bool
    placement: Placement


# Its value; the board; the piece in hold; what its locks earned; whether a chain is going; the
# rubble rows on the board; the move with which it began; and the rows that the goal still needs.
# A plain tuple, since a search makes thousands.
Node = tuple[int, int, str | None, int, bool, int, Choice | None, int]
_VALUE = itemgetter(0)


def think(
    game: Game,
    strength: str | Effort = "strong",
    previews: int | None = None,
    weights: Weights | None = None,
) -> Generator[None, None, list[Choice]]:
    """Return every first move, best first. It yields after each position, to let a frame end."""
    effort = STRENGTHS[strength] if isinstance(strength, str) else strength
    search = Search(game.search_state(), weights, effort.holds, previews)
    ranked = search.first_moves()
    yield

    beam = ranked[: effort.beam]
    for kind in search.queue[: effort.depth - 1]:
        if has_won(beam[0][0]):
            break  # the first win that is found is the soonest
        beam = yield from search.deeper(beam, kind, effort.beam)
        if not beam:
            break
        ranked[:0] = beam
        if all(node[6] is beam[0][6] for node in beam):
            break  # no deeper look can change the choice
    return list(dict.fromkeys(node[6] for node in ranked if node[6]))


def has_won(value: int) -> bool:
    return value > _WON // 2


class Search:
    """The positions that can follow from an outlook, with all of its previews or only some.

    `spare` is the piece that hold would bring in, and `queue` those that are dealt after it.
    """

    def __init__(
        self,
        outlook: SearchState,
        weights: Weights | None = None,
        holds: bool = True,
        previews: int | None = None,
    ) -> None:
        self._outlook = outlook
        self.spare, self.queue = None, outlook.next[:previews]
        if holds and outlook.rules.has_hold:
            self.spare = outlook.hold
            if not self.spare and self.queue:  # either way, one of these two pieces is played
                self.spare, self.queue = self.queue[0], self.queue[1:]
        self._grid = grid = outlook.grid
        goal = outlook.goal
        needed = (outlook.remaining or 0) if goal and not goal.counts_time else maxsize
        chain, rubble_rows = outlook.in_a_chain, outlook.rubble_rows
        self.root: Node = (0, outlook.solid, None, 0, chain, rubble_rows, None, needed)
        self._weights = w = weights or weights_for(aim_of(outlook.rules, outlook.goal))
        self._digs = goal is not None and goal.rubble_rows > 0
        self._sinks = outlook.sinks
        self._has_spins = bool(outlook.rules.scoring.full_spin)
        self._judge = judge_for(grid, w, self._has_spins)
        self._pay: dict[Spin, tuple[int, ...]] = {
            "none": (0, w.single, w.double, w.triple, w.quad),
            "mini": (0, w.mini, w.mini, w.mini, w.mini),
            "full": (w.spin_0, w.spin_1, w.spin_2, w.spin_3, w.spin_3),
        }
        # A cell where pieces appear, or out of sight, is as good as the end.
        self._fatal = grid.inside & (1 << grid.place(0, 0)) - 1
        for masks in grid.masks.values():
            self._fatal |= masks[0] << grid.spawn

    def first_moves(self) -> list[Node]:
        """Return the position after each way to play the active or the spare piece, best first."""
        pose, spare, found = self._outlook.pose, self.spare, dict[object, Node]()
        self._expand(self.root, pose, spare, found)
        if spare and self._outlook.can_hold and spare != pose.kind:
            self._expand(self.root, self._spawned(spare), pose.kind, found, holds=True)
        return sorted(found.values(), key=_VALUE, reverse=True)

    def deeper(self, beam: list[Node], kind: str, width: int) -> Generator[None, None, list[Node]]:
        """Return the best positions once this piece has been dealt, with hold and without."""
        found: dict[object, Node] = {}
        for node in beam:
            spare = node[2]
            self._expand(node, self._spawned(kind), spare, found)
            if spare and spare != kind:
                self._expand(node, self._spawned(spare), kind, found)
            yield
        return nlargest(width, found.values(), key=_VALUE)

    def follow(self, node: Node, lock: Placement, spare: str | None) -> Node:
        """Return the position after a lock that really happened, however the piece got there."""
        grid, found = self._grid, dict[object, Node]()
        places = sorted(grid.place(x, y) for x, y in lock.cells)
        for orientation, offsets in enumerate(grid.offsets[lock.kind]):
            origin = places[0] - offsets[0]
            if [origin + offset for offset in offsets] == places:
                only = [(orientation, lock.spin, 1 << origin)]
                self._expand(node, Pose(lock.kind, orientation, origin), spare, found, only=only)
        return next(iter(found.values()))

    def _spawned(self, kind: str) -> Pose:
        return Pose(kind, 0, self._grid.spawn)

    def _expand(
        self,
        node: Node,
        pose: Pose,
        spare: str | None,
        found: dict[object, Node],
        holds: bool = False,
        only: Rests | None = None,
    ) -> None:
        """Add each position that this piece leads to, unless a better way there is known."""
        _, solid, _, earned, chain, rubble_rows, first, needed = node
        grid, w, judge, kind = self._grid, self._weights, self._judge, pose.kind
        masks, fatal = grid.masks[kind], self._fatal
        inside, starts, walls = grid.inside, grid.row_starts, grid.walls
        if solid >> pose.place & masks[pose.orientation]:
            return
        if self._sinks:
            pose = pose._replace(place=grid.landing(solid, masks[pose.orientation], pose.place))
        is_spinner = self._has_spins and kind == "T"
        held = w.held_t if spare == "T" and self._has_spins else 0
        ways = only or rests(grid, solid, pose, self._has_spins, self._sinks)
        for orientation, spin, places in ways:
            mask, pay = masks[orientation], self._pay[spin]
            base = earned + (w.wasted_t if is_spinner and spin != "full" else 0)
            while places:
                place = places.bit_length() - 1
                places ^= 1 << place
                after, gain, chained, rubble = solid | mask << place, base, chain, rubble_rows
                left = needed
                if (after & inside) + starts & walls:
                    full = grid.full_rows(after)
                    after = grid.without_rows(after, full)
                    dug = sum(y >= grid.well.height - rubble for y in full) if rubble else 0
                    gain += pay[min(len(full), 4)] + w.rubble_row * dug
                    chained, rubble = len(full) >= 4 or spin != "none", rubble - dug
                    left -= dug if self._digs else len(full)
                    gain += _WON if left <= 0 else 0
                else:
                    gain += pay[0]
                if after & fatal:
                    gain += _LOST
                choice = first or Choice(holds, placement_at(grid, kind, orientation, place, spin))
                key = (after, spare) if first else choice
                known = found.get(key)
                if known is None or known[3] < gain:
                    value = gain + held + judge(after, rubble) + (w.chain if chained else 0)
                    found[key] = value, after, spare, gain, chained, rubble, choice, left
