"""Placements: the library's form of a move, and its conversion to and from bitboard origins."""

from dataclasses import dataclass
from functools import lru_cache

from prism_stack.engine.bitboard import Grid, bit_indices
from prism_stack.engine.events import Spin
from prism_stack.engine.movegen import RestingPlaces
from prism_stack.engine.pieces import Cells, in_reading_order


@dataclass(frozen=True, slots=True)
class Placement:
    """One way for a piece to come to rest.

    `cells` are four `(x, y)` pairs, and `spin` is `"none"`, `"mini"` or `"full"`.
    """

    kind: str
    cells: Cells
    spin: Spin = "none"


@lru_cache(maxsize=1 << 15)
def placement_at(grid: Grid, kind: str, orientation: int, origin: int, spin: Spin) -> Placement:
    """Return the placement of a piece at an origin. The same few recur, so they are cached."""
    return Placement(kind, grid.cells(kind, orientation, origin), spin)


def placements_in(grid: Grid, kind: str, resting: list[RestingPlaces]) -> tuple[Placement, ...]:
    """Turn the move generator's results into placements."""
    found = [
        placement_at(grid, kind, places.orientation, origin, places.spin)
        for places in resting
        for origin in bit_indices(places.origins)
    ]
    return tuple(found)


def locate(grid: Grid, resting: list[RestingPlaces], wanted: Placement) -> tuple[int, int] | None:
    """Return a placement's orientation and origin, if it is among its piece's resting places."""
    kind = wanted.kind
    try:
        cells = in_reading_order(tuple((x, y) for x, y in wanted.cells))
        first_cell = grid.index(*cells[0])
        for places in resting:
            if wanted.spin != places.spin:
                continue
            origin = first_cell - grid.cell_offsets[kind][places.orientation][0]
            is_reachable = origin >= 0 and (places.origins >> origin) & 1
            if is_reachable and grid.cells(kind, places.orientation, origin) == cells:
                return places.orientation, origin
    except (TypeError, ValueError, IndexError):
        pass  # malformed cells are treated as illegal ones
    return None
