"""The beam search for Versus, which values attack and allows for the garbage that waits.

Nobody knows where the holes of waiting rows will be. So when rows rise in the search, the board
stays as it is, and the node counts them as a floor that has come up and cannot be cleared.
"""

from sys import maxsize

from prism_stack.bot.search import LOSS_REWARD, BeamSearch, Node
from prism_stack.bot.weights import VersusWeights
from prism_stack.engine.events import Spin
from prism_stack.engine.garbage import attack_rows
from prism_stack.engine.search_state import SearchState


class VersusSearch(BeamSearch):
    """Generates and scores the positions that can follow from one state of a game with garbage.

    The state's `incoming_ready` rows may rise at the first lock, and all others at any later one.
    """

    # A match shares each frame between two boards and perhaps two bots, so the slices are shorter.
    _LOCKS_PER_SLICE = 16
    _PARENTS_PER_SLICE = 1

    def __init__(self, state: SearchState, weights: VersusWeights, may_hold: bool = True) -> None:
        super().__init__(state, weights, may_hold)
        assert state.rules.garbage, "only rules with garbage have attacks"
        grid = state.grid
        self._garbage_rules, self._versus_weights = state.rules.garbage, weights
        self._floor = grid.index(0, grid.well.height)
        self._safe_height = grid.well.height // 2
        self._visible_cells = grid.inside ^ grid.cells_above(0)
        self._spawn_cells = self._losing_cells & self._visible_cells
        self.root.incoming = sum(state.incoming)

    def _child(self, parent: Node, kind: str, piece: int, spin: Spin, hold: str | None) -> Node:
        """Return the position after a lock, which either attacks or lets ready garbage rise."""
        grid, weights = self._grid, self._versus_weights
        board, reward, back_to_back = parent.board | piece, parent.reward, parent.back_to_back
        rubble_rows, incoming, risen = parent.rubble_rows, parent.incoming, parent.risen
        filled, combo = board & grid.inside, 0
        if kind == "T" and spin != "full":
            reward += weights.wasted_t

        if (filled + grid.left_column) & grid.walls:
            board, rows, dug, back_to_back, clear_reward = self._clear(parent, board, spin)
            filled, rubble_rows, combo = board & grid.inside, rubble_rows - dug, parent.combo + 1
            is_chained, is_perfect = back_to_back and parent.back_to_back, not (filled or risen)
            attack = attack_rows(
                self._garbage_rules, rows, spin, is_chained, parent.combo, is_perfect
            )
            cancelled = min(attack, incoming)
            incoming -= cancelled
            reward += clear_reward + weights.cancelled * cancelled
            reward += attack * self._reward_per_attack_row(parent)
        else:
            if not (piece >> (risen * grid.stride)) & self._visible_cells:
                reward += LOSS_REWARD
            if incoming:
                ready = incoming if parent.depth else self._state.incoming_ready
                rising = min(ready, self._garbage_rules.most_per_lock)
                incoming, risen = incoming - rising, risen + rising

        height = garbage = incoming + risen
        if filled:
            height += (self._floor - (filled & -filled).bit_length()) // grid.stride + 1
        value = weights.garbage_row * garbage + weights.combo * combo
        if height > self._safe_height:
            danger = (height - self._safe_height) ** 2
            value += weights.danger * danger
            reward += weights.exposure * danger // 10
            if (filled >> (risen * grid.stride)) & self._spawn_cells:
                reward += LOSS_REWARD
        if back_to_back:
            value += weights.back_to_back
        value += reward + self._hold_values[hold] + self._evaluate(board, rubble_rows)
        return Node(
            value, board, hold, reward, back_to_back, rubble_rows, maxsize, parent.first_move,
            combo, parent.depth + 1, incoming, risen,
        )  # fmt: skip

    def _reward_per_attack_row(self, parent: Node) -> int:
        weights = self._versus_weights
        reward = weights.attack + weights.delay * parent.depth
        return reward + weights.combo_attack if parent.combo else reward
