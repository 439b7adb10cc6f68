"""Import and export of fumen, the text format in which players share boards."""

import re
from collections.abc import Iterable
from reprlib import repr as brief
from typing import NamedTuple
from urllib.parse import unquote

from py_fumen_py import Field, FieldConstants, Mino, Operation, Page, Rotation, decode, encode
from py_fumen_py.constant import FieldConstants110
from py_fumen_py.fumen_buffer import FumenBufferReader

from prism_stack.engine.events import Locked
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import EMPTY, KINDS, RUBBLE, Cells
from prism_stack.engine.placement import Placement
from prism_stack.engine.position import Position
from prism_stack.engine.rulesets import MODERN

MAX_TEXT = 10_000
MAX_PAGES = 10_000
_TOO_HIGH = f"fumen holds only {FieldConstants.HEIGHT} rows, and this stack is higher"
_EMPTY_CELL = Mino.EMPTY.name
# Any viewer's prefix carries the same data, and `?` and line breaks in it are filler.
_DATA = re.compile(r"[vmdVMD](?P<version>11[05])@(?P<data>[A-Za-z0-9+/?\s]*)")
_FILLER = re.compile(r"[?\s]")
_FIELD_SIZES = {"115": FieldConstants, "110": FieldConstants110}
# A cell is written as its change from the page before, plus 8. The first page starts empty.
_CELLS = dict(enumerate(EMPTY + "ILOZTJSX", 8))
# Hold and queue travel in a "quiz" comment, such as #Q=[S](T)IOL.
_QUIZ_START = "#Q="
_QUIZ = re.compile(rf"\[(?P<hold>[{KINDS}]?)\]\((?P<active>[{KINDS}]?)\)(?P<next>[{KINDS}]*)")


class FumenExportError(ValueError):
    """A position that fumen cannot hold.

    `cause` says what does not fit. The message adds a remedy for users of the library.
    """

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.cause}; use str(game) to share it"


class FumenPage(NamedTuple):
    """One page, for Practice to step through."""

    position: Position
    piece: Cells  # where the page shows its piece, if it has one
    comment: str


class _FirstPage(NamedTuple):
    """What a fumen's first page shows: rows from the top, a piece's letter or "", and a comment."""

    rows: list[str]
    piece: str
    comment: str


def to_fumen(game: Game, placements: Iterable[Placement] = ()) -> str:
    """Return the stack, the held piece, the active piece and the previews as fumen text.

    With up to 10,000 placements, there is a page for each, as `play` would play them in turn. An
    illegal one raises `ValueError`. The game is unchanged.

    A board that is not 10 wide, or a stack over 23 high, raises `FumenExportError`, which is a
    `ValueError`.
    """
    if not isinstance(game, Game):
        raise ValueError(f"game must be a Game, not {brief(game)}")
    if not isinstance(placements, Iterable):
        raise ValueError(f"placements must be a list of Placements, not {brief(placements)}")
    if game.rules.well.width != FieldConstants.WIDTH:
        raise FumenExportError(
            f"fumen holds only boards {FieldConstants.WIDTH} wide, "
            f"and this one is {game.rules.well.width}"
        )
    game, pages = game.copy(), []
    for number, placement in enumerate(placements, 1):
        if number > MAX_PAGES:
            raise ValueError(f"placements is too long: give at most {MAX_PAGES:,}")
        page = _page_of(game)
        try:
            events = game.play(placement)
        except ValueError:
            raise ValueError(
                f"placement {number} is not legal after those before it; "
                "take each from placements(hold=True), and play it before taking the next"
            ) from None
        locked = next(event for event in events if isinstance(event, Locked))
        page.operation = _operation_of(locked, game.rules.well.height)
        pages.append(page)
    text: str = encode(pages or [_page_of(game)])
    return text


def _page_of(game: Game) -> Page:
    """Return a page with the stack, and with hold and queue as its quiz."""
    view = game.view()
    rows = view.hidden_rows + view.rows
    if view.phase == "clearing":
        rows = tuple(row for row in rows if EMPTY in row)
    if "".join(rows[: -FieldConstants.HEIGHT]).strip(EMPTY):
        raise FumenExportError(_TOO_HIGH)
    field = Field([row.replace(EMPTY, _EMPTY_CELL) for row in rows[-FieldConstants.HEIGHT :]])
    queue = (view.piece.kind if view.piece else "") + "".join(view.next)
    return Page(field=field, comment=f"{_QUIZ_START}[{view.hold or ''}]({queue[:1]}){queue[1:]}")


def _operation_of(locked: Locked, well_height: int) -> Operation:
    """Find the rotation and centre at which fumen's piece covers these cells. Its y runs up."""
    cells = sorted([x, well_height - 1 - y] for x, y in locked.cells)
    if any(y >= FieldConstants.HEIGHT for _, y in cells):
        raise FumenExportError(_TOO_HIGH)
    rotations = Rotation.SPAWN, Rotation.RIGHT, Rotation.REVERSE, Rotation.LEFT
    candidates = (
        Operation(Mino[locked.kind], rotation, x, y) for rotation in rotations for x, y in cells
    )
    return next(operation for operation in candidates if sorted(operation.shape()) == cells)


def from_fumen(text: str) -> Game:
    """Return the first page of a fumen, bare, in a link or among words, as a game under `MODERN`.

    Text that is damaged, unsupported or over 10,000 characters long raises `ValueError`.
    """
    page = _first_page(text)
    hold, queue = _hold_and_queue(page)
    return Game(MODERN, board=page.rows, queue=queue, hold=hold or None)


def fumen_pages(text: str) -> list[FumenPage]:
    """Return every page. If a later one cannot be read, return the first alone."""
    first = _first_page(text)
    hold, queue = _hold_and_queue(first)
    found = _DATA.search(unquote(text))
    assert found, "the first page was read"
    try:
        decoded = decode(f"v{found['version']}@{_FILLER.sub('', found['data'])}")
        return list(map(_fumen_page, decoded))
    except (ValueError, IndexError, KeyError):
        return [FumenPage(Position(tuple(first.rows), hold or None, queue), (), "")]


def _fumen_page(page: Page) -> FumenPage:
    letters = [[cell.name for cell in page.field[y]] for y in reversed(range(page.field.height()))]
    rows = [
        "".join(name if name in tuple(KINDS + RUBBLE) else EMPTY for name in row) for row in letters
    ]
    piece = page.operation if page.operation and page.operation.mino.is_colored() else None
    comment = page.comment or ""
    hold, queue = _hold_and_queue(_FirstPage(rows, piece.mino.name if piece else "", comment))
    cells = [(x, MODERN.well.height - 1 - y) for x, y in piece.shape()] if piece else []
    shown = tuple(
        (x, y) for x, y in cells if 0 <= x < MODERN.well.width and 0 <= y < MODERN.well.height
    )
    position = Position(tuple(rows), hold or None, queue)
    return FumenPage(position, shown, "" if comment.startswith(_QUIZ_START) else comment)


def _first_page(text: object) -> _FirstPage:
    """Find the fumen in some text, and decode its first page."""
    if not isinstance(text, str):
        raise ValueError(f"fumen must be text that starts with 'v115@', not {brief(text)}")
    if len(text) > MAX_TEXT:
        raise ValueError(
            f"fumen is too long: give at most {MAX_TEXT:,} characters; only the first page is used"
        )
    found = _DATA.search(unquote(text))
    if not found:
        raise ValueError(
            "no fumen of a supported version was found; give text or a link with 'v115@' in it"
        )
    try:
        return _read_page(found["version"], _FILLER.sub("", found["data"]))
    except (ValueError, IndexError):
        raise ValueError("fumen is damaged or cut short; copy all of it again") from None


def _read_page(version: str, data: str) -> _FirstPage:
    """Read one page and stop, so that neither later pages nor words after the fumen matter.

    The library's `decode` also plays each page's move, and fails on many that editors allow.
    """
    size = _FIELD_SIZES[version]
    reader = FumenBufferReader(size, data)
    cells = _read_cells(reader, size.TOTAL_BLOCK_COUNT)
    # The garbage row, which lies under the floor, comes last and is left out.
    rows = [cells[start : start + size.WIDTH] for start in range(0, size.BLOCK_COUNT, size.WIDTH)]
    action = reader.read_action()
    mino = action.operation.mino
    comment = reader.read_comment() if action.comment else ""
    return _FirstPage(rows, mino.name if mino.is_colored() else "", comment)


def _read_cells(reader: FumenBufferReader, count: int) -> str:
    """Read a field, which is written as runs of equal cells from its top left corner.

    The library's `read_field` makes blocks out of impossible values, which would hide damage.
    """
    cells = ""
    while len(cells) < count:
        code, extra_cells = divmod(reader.poll(2), count)
        if code not in _CELLS or len(cells) + extra_cells >= count:
            raise ValueError("impossible run of cells")
        cells += _CELLS[code] * (extra_cells + 1)
    if cells == EMPTY * count:
        reader.poll(1)  # how many more pages have the same field
    return cells


def _hold_and_queue(page: _FirstPage) -> tuple[str, str]:
    """Read the quiz comment. Without one, the piece drawn on the page is all that is known."""
    comment = "".join(page.comment.split()).upper()
    if not comment.startswith(_QUIZ_START):
        return "", page.piece
    quiz = _QUIZ.match(comment.removeprefix(_QUIZ_START))
    if not quiz:
        raise ValueError(
            f"fumen has the quiz {brief(page.comment)}, which cannot be read; "
            "write it as #Q=[hold](current)next, such as #Q=[S](T)IOL"
        )
    return quiz["hold"], quiz["active"] + quiz["next"]
