"""How a bot of the ladder chooses a move: a search within its style's limits, and its errors."""

from collections.abc import Generator

from prism_stack.bot.ladder import Style
from prism_stack.bot.search import (
    BY_VALUE,
    BeamSearch,
    Move,
    Node,
    SearchLimits,
    deepen,
    first_moves_of,
    has_lost,
)
from prism_stack.bot.versus_search import VersusSearch
from prism_stack.bot.weights import (
    MOST_PRESSURE,
    Tactics,
    aim_of,
    expert_weights,
    tactics_for,
    weights_under,
)
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import EMPTY, RUBBLE
from prism_stack.engine.placement import Placement
from prism_stack.engine.rng import random_below
from prism_stack.engine.search_state import SearchState

# Pressure starts above this height of stack and incoming rows, and grows with every few more.
_CALM_HEIGHT = 6
_ROWS_PER_PRESSURE = 3


class Decision:
    """The choice of one move. `work` does it in slices, and may be left once `has_moves` is true.

    It keeps only what a player can see of the game. `seed` decides its errors. With
    `locks_soon`, it counts on locking the piece before any more of the incoming rows are ready.
    `tactics` replaces the style's own, for tuning.
    """

    def __init__(
        self,
        game: Game,
        style: Style,
        seed: int,
        locks_soon: bool = True,
        tactics: Tactics | None = None,
    ) -> None:
        state = game.search_state()
        if not style.sees_incoming:
            state = state._replace(incoming=(), incoming_ready=0)
        elif not locks_soon:
            state = state._replace(incoming_ready=sum(state.incoming))
        self._plays_versus = state.rules.garbage is not None and state.goal is None
        if self._plays_versus:
            state = state._replace(rubble_rows=_garbage_rows(game.view().rows))
        self._state, self._style, self._rng_state = state, style, seed
        self._tactics, self._pressure = tactics or tactics_for(style.tactics), pressure_of(state)
        self._ranked: list[Node] = []

    @property
    def has_moves(self) -> bool:
        return bool(self._ranked)

    def work(self) -> Generator[None, None, None]:
        """Rank the moves of this turn, and then improve the ranking by looking ahead."""
        style, search = self._style, self._new_search()
        yield
        nodes = yield from search.first_moves_in_slices()
        yield
        if not style.may_tuck:
            drops = [node for node in nodes if self._is_safe_drop(node)]
            nodes = drops or nodes
        for node in nodes:
            error = self._misjudgement()
            node.reward += error
            node.value += error
        self._ranked = sorted(nodes, key=BY_VALUE, reverse=True)
        yield
        limits = SearchLimits(style.beam_width, style.depth, shortlist=style.shortlist)
        yield from deepen(search, self._ranked, limits)

    def moves(self) -> list[Move]:
        """Return the moves in the order in which to try them. A misdrop may come first."""
        moves = first_moves_of(self._ranked)
        if self._random_below(1000) < self._raised_by_pressure(self._style.misdrops):
            slips = [
                node.first_move
                for node in self._ranked
                if node.first_move
                and _is_one_column_off(node.first_move.placement, moves[0].placement)
                and self._is_safe_drop(node)
            ]
            if slips:
                moves.insert(0, slips[self._random_below(len(slips))])
        return moves

    def _new_search(self) -> BeamSearch:
        state, style = self._state, self._style
        weights = weights_under(self._pressure, self._tactics)
        if self._plays_versus:
            return VersusSearch(state, weights, style.may_hold)
        if style.is_expert:
            return BeamSearch(state, expert_weights(state.rules, state.goal), style.may_hold)
        # The solo weights for score build T-slots, which a bot that cannot tuck would never fill.
        uses_versus_weights = not style.may_tuck and aim_of(state.rules, state.goal) == "score"
        return BeamSearch(state, weights if uses_versus_weights else None, style.may_hold)

    def _misjudgement(self) -> int:
        """Return an error in a move's value. Small ones are more common than large ones."""
        span = self._raised_by_pressure(self._style.misjudgement) + 1
        first, second = divmod(self._random_below(span * span), span)
        return first - second

    def _raised_by_pressure(self, errors: int) -> int:
        """Raise a measure of errors by up to a half, as the stack nears the top."""
        return errors + errors * self._pressure // (2 * MOST_PRESSURE)

    def _random_below(self, bound: int) -> int:
        number, self._rng_state = random_below(bound, self._rng_state)
        return number

    def _is_safe_drop(self, node: Node) -> bool:
        """Tell whether a node's first move is a straight drop that does not top out."""
        placement = node.first_placement
        if placement.spin != "none" or has_lost(node.value):
            return False
        return not self._state.grid.is_under_cover(self._state.board, placement.cells)


def stack_height(state: SearchState) -> int:
    return state.grid.stack_height(state.board)


def pressure_of(state: SearchState) -> int:
    """Return how hard the stack and the incoming rows press, from 0 to `MOST_PRESSURE`."""
    excess = stack_height(state) + sum(state.incoming) - _CALM_HEIGHT
    return min(max(excess // _ROWS_PER_PRESSURE, 0), MOST_PRESSURE)


def _garbage_rows(rows: tuple[str, ...]) -> int:
    """Count the rows of garbage that rest on the floor."""
    for count, row in enumerate(reversed(rows)):
        if row.count(RUBBLE) != len(row) - 1 or EMPTY not in row:
            return count
    return len(rows)


def _is_one_column_off(placement: Placement, meant: Placement) -> bool:
    """Tell whether a placement is the one that was meant, dropped a column to either side."""
    (x, y), (meant_x, meant_y) = placement.cells[0], meant.cells[0]
    if abs(x - meant_x) != 1:
        return False
    return placement.cells == tuple([(a + x - meant_x, b + y - meant_y) for a, b in meant.cells])
