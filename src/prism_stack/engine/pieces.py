"""The shapes of the pieces, and the rotation systems with their wall kicks."""

from dataclasses import dataclass, replace

from prism_stack.engine.events import Cell

KINDS = "IOTSZJL"
RUBBLE = "X"
EMPTY = "."

Cells = tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Rotation:
    """A rotation from one orientation to another, by some clockwise quarters.

    `offsets` are its wall kicks. The piece is shifted by the first of them at which it fits.
    """

    start: int
    quarters: int
    end: int
    offsets: Cells


@dataclass(frozen=True, slots=True)
class Shape:
    """One kind of piece: its cells from its origin in each orientation, and its rotations.

    A rotation that is not listed always fails.
    """

    kind: str
    orientations: tuple[Cells, ...]
    rotations: tuple[Rotation, ...]


def in_reading_order(cells: Cells) -> Cells:
    """Sort cells from top to bottom, and from left to right within a row."""
    return tuple(sorted(cells, key=lambda cell: (cell[1], cell[0])))


def _quarter_turns(*clockwise: Cells) -> tuple[Rotation, ...]:
    """Make all eight quarter turns from the kicks of the clockwise ones from 0, 1, 2 and 3.

    A counter-clockwise turn has the kicks of the turn that it undoes, with their signs flipped.
    """
    rotations = []
    for start, offsets in enumerate(clockwise):
        end = (start + 1) % 4
        rotations.append(Rotation(start, 1, end, offsets))
        rotations.append(Rotation(end, 3, start, tuple((-dx, -dy) for dx, dy in offsets)))
    return tuple(rotations)


def _srs_shape(kind: str, box: int, cells: Cells, rotations: tuple[Rotation, ...]) -> Shape:
    """Make a shape by rotating its cells clockwise within a square box of this size."""
    orientations = [cells]
    while len(orientations) < 4:
        orientations.append(tuple((box - 1 - y, x) for x, y in orientations[-1]))
    return Shape(kind, tuple(map(in_reading_order, orientations)), rotations)


_O_KICKS = _quarter_turns(*[((0, 0),)] * 4)
_JLSTZ_KICKS = _quarter_turns(
    ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
    ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
)
_I_KICKS = _quarter_turns(
    ((0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)),
    ((0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)),
    ((0, 0), (2, 0), (-1, 0), (2, -1), (-1, 2)),
    ((0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)),
)

# The Super Rotation System. The origin is the top left of the box in which a piece turns.
SRS = (
    _srs_shape("I", 4, ((0, 1), (1, 1), (2, 1), (3, 1)), _I_KICKS),
    Shape("O", (((1, 0), (2, 0), (1, 1), (2, 1)),) * 4, _O_KICKS),
    _srs_shape("T", 3, ((1, 0), (0, 1), (1, 1), (2, 1)), _JLSTZ_KICKS),
    _srs_shape("S", 3, ((1, 0), (2, 0), (0, 1), (1, 1)), _JLSTZ_KICKS),
    _srs_shape("Z", 3, ((0, 0), (1, 0), (1, 1), (2, 1)), _JLSTZ_KICKS),
    _srs_shape("J", 3, ((0, 0), (0, 1), (1, 1), (2, 1)), _JLSTZ_KICKS),
    _srs_shape("L", 3, ((2, 0), (0, 1), (1, 1), (2, 1)), _JLSTZ_KICKS),
)

# The kicks of a half turn from orientations 0, 1, 2 and 3.
_HALF_TURN_KICKS = (
    ((0, 0), (0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0)),
    ((0, 0), (1, 0), (1, -2), (1, -1), (0, -2), (0, -1)),
    ((0, 0), (0, 1), (-1, 1), (1, 1), (-1, 0), (1, 0)),
    ((0, 0), (-1, 0), (-1, -2), (-1, -1), (0, -2), (0, -1)),
)


def with_half_turns(shape: Shape) -> Shape:
    """Return the shape with 180-degree rotations added. The O and the I try fewer kicks."""
    kick_count = {"O": 1, "I": 2}.get(shape.kind)  # None for all of them
    half_turns = (
        Rotation(start, 2, (start + 2) % 4, kicks[:kick_count])
        for start, kicks in enumerate(_HALF_TURN_KICKS)
    )
    return replace(shape, rotations=(*shape.rotations, *half_turns))


def _shape_from_picture(kind: str, picture: str) -> Shape:
    """Read a shape whose orientations are drawn side by side, in counter-clockwise order."""
    boxes = zip(*(line.split() for line in picture.strip().splitlines()), strict=True)
    orientations = tuple(
        tuple((x, y) for y, row in enumerate(box) for x, mark in enumerate(row) if mark == "#")
        for box in boxes
    )
    rotations = (
        Rotation(n, quarters, (n - quarters) % 4, ((0, 0),))
        for n in range(4)
        for quarters in (1, 3)
    )
    return Shape(kind, orientations * (4 // len(orientations)), tuple(rotations))


# Classic's pieces, which have no wall kicks. Each appears with its top in its box's third row.
CLASSIC_SHAPES = (
    _shape_from_picture("I", """
        .... ..#.
        .... ..#.
        #### ..#.
        .... ..#."""),
    _shape_from_picture("O", """
        ....
        ....
        .##.
        .##."""),
    _shape_from_picture("T", """
        .... .... .... ....
        .... .... .... ....
        ..#. ..#. .... ..#.
        .### .##. .### ..##
        .... ..#. ..#. ..#."""),
    _shape_from_picture("S", """
        .... ....
        .... ....
        ..## .#..
        .##. .##.
        .... ..#."""),
    _shape_from_picture("Z", """
        .... ....
        .... ....
        .##. ..#.
        ..## .##.
        .... .#.."""),
    _shape_from_picture("J", """
        .... .... .... ....
        .... .... .... ....
        .#.. ..#. .... ..##
        .### ..#. .### ..#.
        .... .##. ...# ..#."""),
    _shape_from_picture("L", """
        .... .... .... ....
        .... .... .... ....
        ...# .##. .... ..#.
        .### ..#. .### ..#.
        .... ..#. .#.. ..##"""),
)  # fmt: skip
