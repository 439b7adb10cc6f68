"""Checks on what a caller hands to `Game`. Each error names the argument and the remedy."""

from collections.abc import Iterable
from os import urandom
from reprlib import repr as brief

from prism_stack.engine.pieces import EMPTY, KINDS, RUBBLE
from prism_stack.engine.rng import MAX_SEED

MAX_QUEUE = 10_000
MAX_BOARD_LINES = 1_000
_BYTE_ORDER_MARK = "\ufeff"


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    """Return `value` if it is an integer in this range, ends included. A bool is refused."""
    if isinstance(value, bool) or not isinstance(value, int) or not lowest <= value <= highest:
        allowed = lowest if lowest == highest else f"a whole number from {lowest} to {highest}"
        raise ValueError(f"{name} must be {allowed}")
    return value


def read_seed(seed: object) -> int:
    """Return a caller's seed or, for None, a random one."""
    return int.from_bytes(urandom(8)) if seed is None else whole_number("seed", seed, 0, MAX_SEED)


def read_queue(queue: object) -> str:
    """Return the letters of a queue, whatever their case and spacing."""
    if not isinstance(queue, str):
        raise ValueError(f"queue must be text such as 'IOT', not {brief(queue)}")
    if len(queue) > MAX_QUEUE:
        raise ValueError(f"queue is too long: give at most {MAX_QUEUE} letters")
    return _checked_letters(KINDS, "".join(queue.removeprefix(_BYTE_ORDER_MARK).split()), "queue")


def read_hold(hold: object, has_hold: bool) -> str | None:
    """Return the letter that a game starts with in hold, or None."""
    if hold is None:
        return None
    if not has_hold:
        raise ValueError("hold must be None, because these rules have no hold")
    if not isinstance(hold, str) or len(hold.strip()) != 1:
        raise ValueError(f"hold must be one letter such as 'T', or None, not {brief(hold)}")
    return _checked_letters(KINDS, hold.strip(), "hold")


def read_board(board: object, width: int, total_rows: int) -> tuple[str, ...]:
    """Return every row of the well, hidden ones first, with `board` resting on the floor."""
    lines = board.splitlines() if isinstance(board, str) else board
    if not isinstance(lines, Iterable):
        raise ValueError(f"board must be rows of text, not {brief(board)}")
    rows: list[str] = []
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise ValueError(f"board row {number} must be text, not {brief(line)}")
        if row := line.removeprefix(_BYTE_ORDER_MARK).strip():
            if len(row) != width:
                raise ValueError(
                    f"board row {number} has {len(row)} cells, but the well is {width} wide; "
                    f"write {EMPTY!r} for an empty cell"
                )
            rows.append(_checked_letters(EMPTY + KINDS + RUBBLE, row, f"board row {number}"))
        if len(rows) > total_rows or number > MAX_BOARD_LINES:
            raise ValueError(f"board has too many rows: the well holds {total_rows}")
    return (EMPTY * width,) * (total_rows - len(rows)) + tuple(rows)


def _checked_letters(allowed: str, text: str, name: str) -> str:
    """Return `text` in upper case, if it has only allowed letters."""
    for letter in text:
        if letter not in allowed and letter not in allowed.lower():
            raise ValueError(f"{name} holds {letter!r}; use only {' '.join(allowed)}")
    return text.upper()
