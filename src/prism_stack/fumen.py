"""Import and export of fumen, the text format in which players share boards."""

import re
from collections.abc import Iterable
from contextlib import suppress
from reprlib import repr as brief
from typing import NamedTuple

from py_fumen_py import Field, FieldConstants, Mino, Operation, Page, Rotation, encode

from prism_stack.engine.events import Locked
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import EMPTY, KINDS, Cells
from prism_stack.engine.placement import Placement
from prism_stack.engine.position import Position
from prism_stack.engine.rulesets import MODERN
from prism_stack.fumen_decoding import DecodedPage, read_pages

MAX_PAGES = 10_000
_TOO_HIGH = f"fumen holds only {FieldConstants.HEIGHT} rows, and this stack is higher"
_EMPTY_CELL = Mino.EMPTY.name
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
    page = next(read_pages(text))
    hold, queue = _hold_and_queue(page)
    return Game(MODERN, board=page.rows, queue=queue, hold=hold or None)


def fumen_pages(text: str) -> list[FumenPage]:
    """Return the pages up to the first that cannot be read, which may be words after the fumen."""
    decoded = read_pages(text)
    pages = [_fumen_page(next(decoded))]
    with suppress(ValueError):
        for page in decoded:
            pages.append(_fumen_page(page))
    return pages


def _fumen_page(page: DecodedPage) -> FumenPage:
    hold, queue = _hold_and_queue(page)
    well = MODERN.well
    cells = ((x, well.height - 1 - y) for x, y in page.piece_cells)
    shown = tuple((x, y) for x, y in cells if 0 <= x < well.width and 0 <= y < well.height)
    comment = "" if page.comment.startswith(_QUIZ_START) else page.comment
    return FumenPage(Position(tuple(page.rows), hold or None, queue), shown, comment)


def _hold_and_queue(page: DecodedPage) -> tuple[str, str]:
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
