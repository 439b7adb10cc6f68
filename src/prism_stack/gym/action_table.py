"""The fixed numbering of placements.

The actions are an array of the shape (hold, orientation, row, column), flattened. The row and
column are those of the piece's first cell in reading order, `#`, which is always on the board:

    . # .        # . .        . # X
    X X X        X X X        X X .

Each pair of hold and orientation is a *plane*, with one action for each cell of the board.
"""

import numpy as np
from numpy.typing import NDArray

from prism_stack.engine.bitboard import Grid, bit_indices
from prism_stack.engine.movegen import RestingPlaces
from prism_stack.engine.placement import Placement, placement_at

_ORIENTATIONS = 4
_PLANES = 2 * _ORIENTATIONS

# The letter and resting places of the active piece, and then of any that hold would bring in.
Choices = list[tuple[str, list[RestingPlaces]]]


class ActionTable:
    """Converts between actions and the move generator's bitboards, for one size of board."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._cell_bits = sorted(bit_indices(grid.inside))  # in reading order
        self._cell_numbers = {bit: number for number, bit in enumerate(self._cell_bits)}
        self.size = _PLANES * len(self._cell_bits)
        # The mask is made from one long integer, which holds a bitboard for each plane in turn.
        self._plane_bits = grid.inside.bit_length()
        self._action_bits = np.array(
            [plane * self._plane_bits + bit for plane in range(_PLANES) for bit in self._cell_bits]
        )

    def mask(self, choices: Choices) -> NDArray[np.int8]:
        """Return 1 for each legal action and 0 for the others."""
        planes = 0
        for hold, (kind, resting) in enumerate(choices):
            for places in resting:
                first_cells = places.origins << self._first_cell(kind, places.orientation)
                plane = hold * _ORIENTATIONS + places.orientation
                planes |= first_cells << (plane * self._plane_bits)
        packed = planes.to_bytes(_PLANES * self._plane_bits // 8, "little")
        bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
        return bits.take(self._action_bits).view(np.int8)

    def placement(self, choices: Choices, action: int) -> Placement | None:
        """Return an action's placement, with the best spin that it can have, if it is legal."""
        plane, cell = divmod(action, len(self._cell_bits))
        hold, orientation = divmod(plane, _ORIENTATIONS)
        if hold >= len(choices):
            return None
        kind, resting = choices[hold]
        origin = self._cell_bits[cell] - self._first_cell(kind, orientation)
        for places in reversed(resting):  # spins are listed from none to full
            if places.orientation == orientation and (places.origins >> origin) & 1:
                return placement_at(self._grid, kind, orientation, origin, places.spin)
        return None

    def cells_by_action(self, choices: Choices) -> dict[int, int]:
        """Return for each legal action a bitboard of the cells that it fills."""
        found = {}
        for hold, (kind, resting) in enumerate(choices):
            for places in resting:
                mask = self._grid.masks[kind][places.orientation]
                first_cell = self._first_cell(kind, places.orientation)
                first_action = (hold * _ORIENTATIONS + places.orientation) * len(self._cell_bits)
                for origin in bit_indices(places.origins):
                    found[first_action + self._cell_numbers[origin + first_cell]] = mask << origin
        return found

    def _first_cell(self, kind: str, orientation: int) -> int:
        return self._grid.cell_offsets[kind][orientation][0]
