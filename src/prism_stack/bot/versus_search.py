"""The beam search for Versus, which values attack and allows for the garbage that waits.

Nobody knows where the holes of waiting rows will be. So when rows rise in the search, the board
stays as it is, and the node counts them as a floor that has come up and cannot be cleared.
"""

from collections.abc import Generator
from functools import lru_cache
from heapq import nlargest
from sys import maxsize

from prism_stack.bot.search import BY_VALUE, LOSS_REWARD, BeamSearch, Children, Move, Node
from prism_stack.bot.weights import VersusWeights
from prism_stack.engine.bitboard import Grid, bit_indices
from prism_stack.engine.events import Spin
from prism_stack.engine.garbage import attack_rows
from prism_stack.engine.movegen import Pose, RestingPlaces
from prism_stack.engine.placement import placement_at
from prism_stack.engine.search_state import SearchState


class VersusSearch(BeamSearch):
    """Generates and scores the positions that can follow from one state of a game with garbage.

    The state's `incoming_ready` rows may rise at the first lock, and all others at any later one.
    """

    def __init__(self, state: SearchState, weights: VersusWeights, may_hold: bool = True) -> None:
        super().__init__(state, weights, may_hold)
        assert state.rules.garbage, "only rules with garbage have attacks"
        grid = state.grid
        self._garbage_rules, self._versus_weights = state.rules.garbage, weights
        self._floor = grid.index(0, grid.well.height)
        self._visible_cells = grid.inside ^ grid.cells_above(0)
        self._spawn_cells = self._losing_cells & self._visible_cells
        self._dangers = _dangers(grid, weights.danger)
        self._value_to_beat = -maxsize  # a position that is no better cannot enter the next beam
        self.root.combo, self.root.incoming = state.combo, sum(state.incoming)

    def next_beam(
        self, beam: list[Node], kind: str, width: int
    ) -> Generator[None, None, list[Node]]:
        """Return the best positions after a piece of this kind is dealt, with hold and without."""
        children: Children = {}
        self._value_to_beat = -maxsize
        for node in beam:
            turns = [(kind, node.hold)]
            if node.hold and node.hold != kind:
                turns.append((node.hold, kind))
            for played, held in turns:
                yield from self._expand_in_slices(node, self._spawned(played), held, children)
                # Dropping the worst as we go saves making most nodes, and a long sort at the end.
                if len(children) > 2 * width:
                    best = nlargest(width, children.values(), key=BY_VALUE)
                    children = {(child.board, child.hold): child for child in best}
                    self._value_to_beat = best[-1].value
        return nlargest(width, children.values(), key=BY_VALUE)

    def _expand(
        self,
        parent: Node,
        pose: Pose,
        hold: str | None,
        children: Children,
        uses_hold: bool = False,
        only: RestingPlaces | None = None,
    ) -> None:
        """Add to `children` the position after each lock of this piece, as `BeamSearch` does."""
        grid, weights, kind = self._grid, self._versus_weights, pose.kind
        evaluate, dangers = self._evaluator.evaluate, self._dangers
        stride, inside, walls, floor = grid.stride, grid.inside, grid.walls, self._floor
        hold_bonus = weights.held_t if hold == "T" else 0
        row_sums = (parent.board & inside) + grid.left_column
        ready = parent.incoming if parent.first_move else self._state.incoming_ready
        rising = min(ready, self._garbage_rules.most_per_lock)
        visible_cells = self._visible_cells << (parent.risen * stride)

        for places in [only] if only else self._resting_places(parent.board, pose):
            orientation, spin = places.orientation, places.spin
            mask = grid.masks[kind][orientation]
            wastes_t = kind == "T" and spin != "full"
            base_reward = parent.reward + (weights.wasted_t if wastes_t else 0)

            for origin in bit_indices(places.origins):
                piece = mask << origin
                board, reward, risen = parent.board | piece, base_reward, parent.risen
                back_to_back, rubble_rows = parent.back_to_back, parent.rubble_rows
                if (row_sums + piece) & walls:
                    board, dug, attack, rows = self._clear(parent, board, spin)
                    reward += self._clear_rewards[spin][rows]
                    reward += weights.attack * attack + weights.rubble_row * dug
                    back_to_back, rubble_rows = rows == 4 or spin != "none", rubble_rows - dug
                    combo, incoming = parent.combo + 1, max(parent.incoming - attack, 0)
                else:
                    combo, incoming, risen = 0, parent.incoming - rising, risen + rising
                    if not piece & visible_cells:
                        reward += LOSS_REWARD
                if (board >> (risen * stride)) & self._spawn_cells:
                    reward += LOSS_REWARD

                value = reward + hold_bonus + evaluate(board, rubble_rows) + weights.combo * combo
                if back_to_back:
                    value += weights.back_to_back
                height = garbage = incoming + risen
                if filled := board & inside:
                    height += (floor - (filled & -filled).bit_length()) // stride + 1
                value += weights.garbage_row * garbage
                value += dangers[height] if height < len(dangers) else dangers[-1]
                if value <= self._value_to_beat:
                    continue

                move = parent.first_move or Move(
                    uses_hold, placement_at(grid, kind, orientation, origin, spin)
                )
                key = (board, hold) if parent.first_move else move
                known = children.get(key)
                if known is None or known.value < value:
                    children[key] = Node(
                        value, board, hold, reward, back_to_back, rubble_rows, maxsize, move,
                        combo, incoming, risen,
                    )  # fmt: skip

    def _clear(self, parent: Node, board: int, spin: Spin) -> tuple[int, int, int, int]:
        """Return the board without its full rows, the garbage dug, the attack, and the rows."""
        grid = self._grid
        full_rows = grid.full_rows(board)
        board, rows = grid.without_rows(board, full_rows), min(len(full_rows), 4)
        dug = sum([y >= grid.well.height - parent.rubble_rows for y in full_rows])
        back_to_back = parent.back_to_back and (rows == 4 or spin != "none")
        perfect = board == grid.walls and not parent.risen
        attack = attack_rows(self._garbage_rules, rows, spin, back_to_back, parent.combo, perfect)
        return board, dug, attack, rows


@lru_cache(maxsize=16)
def _dangers(grid: Grid, weight: int) -> tuple[int, ...]:
    """Return the value of each height that the stack and the garbage may reach together."""
    well = grid.well
    heights = range(well.height + well.hidden)
    return tuple([weight * max(height - well.height // 2, 0) ** 2 for height in heights])
