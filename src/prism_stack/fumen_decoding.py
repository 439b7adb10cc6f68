"""Decodes the pages of a fumen, one at a time.

The library's `decode` fails on moves that editors allow and on rising rows, and its `read_field`
makes blocks out of impossible values, which would hide damage. So only its small parts are used.
"""

import re
from collections.abc import Iterator
from reprlib import repr as brief
from typing import NamedTuple
from urllib.parse import unquote

from py_fumen_py import FieldConstants
from py_fumen_py.action import Action
from py_fumen_py.constant import FieldConstants110
from py_fumen_py.fumen_buffer import FumenBufferReader
from py_fumen_py.quiz import Quiz

from prism_stack.engine.pieces import EMPTY, Cells

MAX_TEXT = 10_000
# Any viewer's prefix carries the same data, and `?` and line breaks in it are filler.
_DATA = re.compile(r"[vmdVMD](?P<version>11[05])@(?P<data>[A-Za-z0-9+/?\s]*)")
_FILLER = re.compile(r"[?\s]")
_FIELD_SIZES = {"115": FieldConstants, "110": FieldConstants110}
_WIDTH: int = FieldConstants.WIDTH
# A cell is written as its change from the page before, plus 8. The first page starts empty.
_CELLS = EMPTY + "ILOZTJSX"
_NO_CHANGE = 8


class DecodedPage(NamedTuple):
    """What a page shows."""

    rows: list[str]  # from the top
    piece: str  # its letter, or ""
    piece_cells: Cells  # with y running up from the floor
    comment: str


def read_pages(text: object) -> Iterator[DecodedPage]:
    """Find the fumen in some text, and yield its pages. A damaged one raises `ValueError`."""
    if not isinstance(text, str):
        raise ValueError(f"fumen must be text that starts with 'v115@', not {brief(text)}")
    if len(text) > MAX_TEXT:
        raise ValueError(
            f"fumen is too long: give at most {MAX_TEXT:,} characters; export fewer pages"
        )
    found = _DATA.search(unquote(text))
    if not found:
        raise ValueError(
            "no fumen of a supported version was found; give text or a link with 'v115@' in it"
        )
    try:
        yield from _pages(found["version"], _FILLER.sub("", found["data"]))
    except (ValueError, IndexError):
        raise ValueError("fumen is damaged or cut short; copy all of it again") from None


def _pages(version: str, data: str) -> Iterator[DecodedPage]:
    size = _FIELD_SIZES[version]
    reader = FumenBufferReader(size, data)
    cells, unchanged_pages, comment = EMPTY * size.TOTAL_BLOCK_COUNT, 0, ""
    while True:
        if unchanged_pages:
            unchanged_pages -= 1
        else:
            cells, unchanged_pages = _read_cells(reader, cells)
        *rows, garbage_row = (cells[at : at + _WIDTH] for at in range(0, len(cells), _WIDTH))
        action = reader.read_action()
        if action.comment:
            comment = reader.read_comment()
        mino = action.operation.mino
        shape = tuple(map(tuple, action.operation.shape())) if mino.is_colored() else ()
        page = DecodedPage(rows, mino.name if shape else "", shape, comment)
        yield page
        if not reader:
            return
        if action.lock:
            cells = _cells_after_lock(page, garbage_row, action)
            quiz = Quiz(comment)
            quiz.step(mino)
            comment = str(quiz)


def _read_cells(reader: FumenBufferReader, before: str) -> tuple[str, int]:
    """Read a field, which is written as runs of equal changes from its top left corner.

    Also return how many of the following pages change nothing, and so are written without one.
    """
    changes: list[int] = []
    while len(changes) < len(before):
        code, extra_cells = divmod(reader.poll(2), len(before))
        changes += [code - _NO_CHANGE] * (extra_cells + 1)
    values = [_CELLS.index(cell) + change for cell, change in zip(before, changes, strict=True)]
    if not all(0 <= value < len(_CELLS) for value in values):
        raise ValueError("impossible cell")
    return "".join(_CELLS[value] for value in values), 0 if any(changes) else reader.poll(1)


def _cells_after_lock(page: DecodedPage, garbage_row: str, action: Action) -> str:
    """Lock the piece and clear full rows. Then raise the garbage row and mirror, if asked."""
    height = len(page.rows)
    rows = [
        "".join(
            page.piece if (x, height - 1 - index) in page.piece_cells else cell
            for x, cell in enumerate(row)
        )
        for index, row in enumerate(page.rows)
    ]
    rows = [row for row in rows if EMPTY in row]
    if action.rise:
        rows, garbage_row = [*rows, garbage_row], EMPTY * _WIDTH
    if action.mirror:
        rows = [row[::-1] for row in rows]
    return "".join(rows[-height:]).rjust(height * _WIDTH, EMPTY) + garbage_row
