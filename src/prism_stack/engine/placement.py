"""A way for a piece to come to rest, as a value."""

from dataclasses import dataclass
from functools import lru_cache

from prism_stack.engine.events import Spin
from prism_stack.engine.grid import Grid
from prism_stack.engine.pieces import Cells, in_reading_order
from prism_stack.engine.reach import Rests


@dataclass(frozen=True, slots=True)
class Placement:
    """`cells` are four `(x, y)` pairs; `spin` is `"none"`, `"mini"` or `"full"`."""

    kind: str
    cells: Cells
    spin: Spin = "none"


@lru_cache(maxsize=1 << 15)
def placement_at(grid: Grid, kind: str, orientation: int, place: int, spin: Spin) -> Placement:
    return Placement(kind, grid.cells(kind, orientation, place), spin)


def placements_in(grid: Grid, kind: str, rests: Rests) -> tuple[Placement, ...]:
    found = []
    for orientation, spin, places in rests:
        while places:
            place = places.bit_length() - 1
            places ^= 1 << place
            found.append(placement_at(grid, kind, orientation, place, spin))
    return tuple(found)


def locate(grid: Grid, kind: str, rests: Rests, wanted: Placement) -> tuple[int, int]:
    """Return the orientation and place of a placement, which must be among `rests`."""
    if not isinstance(wanted, Placement):
        raise ValueError("placement must be a Placement; take one from placements()")
    try:
        cells = in_reading_order(tuple((x, y) for x, y in wanted.cells))
        first = grid.place(*cells[0])
        for orientation, spin, places in rests if wanted.kind == kind else ():
            place = first - grid.offsets[kind][orientation][0]
            is_offered = spin == wanted.spin and place >= 0 and places >> place & 1
            if is_offered and grid.cells(kind, orientation, place) == cells:
                return orientation, place
    except (TypeError, ValueError, IndexError):
        pass  # such cells are no placement either
    raise ValueError("placement is not legal here; take one from placements()")
