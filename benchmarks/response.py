"""Checks that each key press shows after one step, by reading the X server's own pixels."""

import mmap
import struct
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import DESIGN, own_screen, report
from window_harness import WindowHarness, playing, tap

from prism_stack.app.outputs.tree import Slot
from prism_stack.app.outputs.widgets import WellView
from prism_stack.scene.geometry import Area
from prism_stack.scene.smooth_theme import RIM

PRESSES = 200


def inside_of_well(harness: WindowHarness) -> Area:
    """Return where the well's cells are. At the design size, a unit of the layout is a pixel."""
    assert harness.shell.stage
    return next(
        box.area.inset(RIM)
        for box in harness.shell.stage.presenter.boxes
        if isinstance(box.content, Slot) and isinstance(box.content.widget, WellView)
    )


def shows_blocks(screen: mmap.mmap, well: Area, cells: set[tuple[int, int]]) -> bool:
    """`screen` is an XWD file: a header, a colour table, then four bytes a pixel."""
    header = struct.unpack_from(">20I", screen)
    start, stride = header[0] + 12 * header[19], header[12]
    cell = well.width / 10
    middles = [(well.x + (x + 0.5) * cell, well.y + (y + 0.5) * cell) for x, y in cells]
    places = [start + round(y) * stride + round(x) * 4 for x, y in middles]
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
        well = inside_of_well(harness)
        for number in range(PRESSES):
            for _ in range(1 + number % 3):  # presses meet painting and resting passes alike
                harness.step()
            piece = harness.app.view.piece
            assert piece
            key, shift = ("right", 1) if number % 2 else ("left", -1)
            reached = {(x + shift, y) for x, y in piece.cells}
            absent_before += not shows_blocks(screen, well, reached)
            tap(key)
            harness.step()
            # Gravity may take the piece down a row in the same pass.
            fallen = {(x, y + 1) for x, y in reached}
            late += not (shows_blocks(screen, well, reached) or shows_blocks(screen, well, fallen))
    met = report(f"presses of {PRESSES} not yet shown", late, absent_before, 0, "")
    return met and absent_before == PRESSES


if __name__ == "__main__":
    sys.exit(not measure())
