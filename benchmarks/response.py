"""Checks that each key press shows after one step, by reading the X server's own pixels."""

import mmap
import struct
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import DESIGN, own_screen, report
from window_harness import playing, tap

PRESSES = 200
_WELL_X, _WELL_Y, _CELL = 480, 80, 32


def shows_blocks(screen: mmap.mmap, cells: set[tuple[int, int]]) -> bool:
    """`screen` is an XWD file: a header, a colour table, then four bytes a pixel."""
    header = struct.unpack_from(">20I", screen)
    start, stride = header[0] + 12 * header[19], header[12]
    middles = [(_WELL_X + x * _CELL + 16, _WELL_Y + y * _CELL + 16) for x, y in cells]
    places = [start + y * stride + x * 4 for x, y in middles]
    return all(max(screen[place : place + 3]) > 160 for place in places)


def measure() -> bool:
    late = absent_before = 0
    with (
        TemporaryDirectory() as folder,
        own_screen(DESIGN, "-fbdir", folder),
        playing(DESIGN) as harness,
        Path(folder, "Xvfb_screen0").open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as screen,
    ):
        for number in range(PRESSES):
            for _ in range(1 + number % 3):  # presses meet painting and resting passes alike
                harness.step()
            piece = harness.app.view.piece
            assert piece
            key, shift = ("right", 1) if number % 2 else ("left", -1)
            reached = {(x + shift, y) for x, y in piece.cells}
            absent_before += not shows_blocks(screen, reached)
            tap(key)
            harness.step()
            # Gravity may take the piece down a row in the same pass.
            fallen = {(x, y + 1) for x, y in reached}
            late += not (shows_blocks(screen, reached) or shows_blocks(screen, fallen))
    met = report(f"presses of {PRESSES} not yet shown", late, absent_before, 0, "")
    return met and absent_before == PRESSES


if __name__ == "__main__":
    sys.exit(not measure())
