"""Positions as fumen, the text in which players pass boards around."""

import re
from reprlib import repr as brief
from urllib.parse import unquote

from py_fumen_py import Field, FieldConstants, Mino, Page, decode, encode

from prism_stack.engine.game import Game, put_in_hold
from prism_stack.engine.pieces import EMPTY, KINDS
from prism_stack.engine.rulesets import MODERN

MAX_TEXT = 10_000
_EMPTY_CELL = Mino.EMPTY.name
# Any viewer's prefix carries the same data, and `?` and line breaks in it are filler.
_DATA = re.compile(r"[vmdVMD](11[05]@[A-Za-z0-9+/?\s]*)")
_QUIZ_START = "#Q="
_QUIZ = re.compile(rf"\[([{KINDS}]?)\]\(([{KINDS}]?)\)([{KINDS}]*)")


def to_fumen(game: Game) -> str:
    """Return the stack, the held piece, the active piece and the previews as fumen text.

    A board that is not 10 wide, or a stack over 23 high, raises `ValueError`.
    """
    if not isinstance(game, Game):
        raise ValueError(f"game must be a Game, not {brief(game)}")
    view = game.view()
    rows = view.hidden_rows + view.rows
    if view.phase == "clearing":
        rows = tuple(row for row in rows if EMPTY in row)
    width, height = FieldConstants.WIDTH, FieldConstants.HEIGHT
    if game.rules.well.width != width:
        raise ValueError(
            f"fumen holds only boards {width} wide, and this one is {game.rules.well.width}; "
            "use str(game) to share it"
        )
    if "".join(rows[:-height]).strip(EMPTY):
        raise ValueError(
            f"fumen holds only {height} rows, and this stack is higher; use str(game) to share it"
        )
    field = Field([row.replace(EMPTY, _EMPTY_CELL) for row in rows[-height:]])
    queue = (view.piece.kind if view.piece else "") + "".join(view.next)
    quiz = f"{_QUIZ_START}[{view.hold or ''}]({queue[:1]}){queue[1:]}"
    text: str = encode([Page(field=field, comment=quiz)])
    return text


def from_fumen(text: str) -> Game:
    """Return the first page of a fumen, bare or in a link, as a game under `MODERN`.

    Text that is damaged, unsupported or over 10,000 characters long raises `ValueError`.
    """
    return dealt_from(text, seed=None)


def dealt_from(text: str, seed: int | None) -> Game:
    """Like `from_fumen`, with a seed for the pieces that follow the fumen's own."""
    page = _first_page(text)
    hold, queue = _hold_and_queue(page)
    board = page.field.string(with_garbage=False).replace(_EMPTY_CELL, EMPTY)
    game = Game(MODERN, seed=seed, board=board.splitlines(), queue=queue)
    if hold:
        put_in_hold(game, hold)
    return game


def _first_page(text: object) -> Page:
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
        return decode("v" + "".join(found[1].split()))[0]
    except NameError:  # how the library fails on the `rise` flag
        raise ValueError(
            "a fumen with a rising garbage row is not supported; turn 'rise' off on every page"
        ) from None
    except (ValueError, IndexError):
        raise ValueError(
            "fumen is damaged or cut short; copy all of it again, with nothing after it"
        ) from None


def _hold_and_queue(page: Page) -> tuple[str, str]:
    """Read the quiz comment. Without one, the piece drawn on the page is all that is known."""
    comment = "".join(page.comment.partition(";")[0].split()).upper()
    if not comment.startswith(_QUIZ_START):
        return "", page.operation.mino.name if page.operation else ""
    quiz = _QUIZ.fullmatch(comment.removeprefix(_QUIZ_START))
    if not quiz:
        raise ValueError(
            f"fumen has the quiz {brief(page.comment)}, which cannot be read; "
            "write it as #Q=[hold](current)next, such as #Q=[S](T)IOL"
        )
    return quiz[1], quiz[2] + quiz[3]
