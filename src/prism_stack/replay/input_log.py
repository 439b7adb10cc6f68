"""The input log of a replay, and its text format.

A log is one string of entries. Each entry is the number of ticks since the entry before (left out
if it is 0), followed by a mark that stands for an input. For example:

    30L    After 30 ticks, press left.
    8l     After 8 more ticks, release left.
    D      In the same tick, press hard drop.
    60.    Let 60 ticks pass.

docs/replays.md lists every mark.
"""

import json
import re
from dataclasses import astuple, dataclass
from functools import cached_property
from string import digits
from typing import NamedTuple

from prism_stack.engine.actions import Action
from prism_stack.engine.handling import TICKS_PER_SECOND, Handling

# A file may hold up to the MAX limits. A recorder checks its size only once a frame, so it stops
# a little earlier, at the STOP limits.
STOP_TICKS = 6 * 60 * 60 * TICKS_PER_SECOND
MAX_TICKS = STOP_TICKS + TICKS_PER_SECOND
MAX_CHARACTERS = 2_000_000
STOP_CHARACTERS = MAX_CHARACTERS - 10_000

PRESS_MARKS = {
    "L": Action.LEFT,
    "R": Action.RIGHT,
    "S": Action.SOFT_DROP,
    "D": Action.HARD_DROP,
    "C": Action.ROTATE_CW,
    "A": Action.ROTATE_CCW,
    "F": Action.ROTATE_180,
    "H": Action.HOLD,
}
RELEASE_MARKS = {letter.lower(): action for letter, action in PRESS_MARKS.items()}
ACTION_LETTERS = {action: letter for letter, action in PRESS_MARKS.items()}
WAIT_MARK = "."
ARRIVAL_LETTER = "G"

_PRESS_LETTERS = "".join(PRESS_MARKS)
_RELEASE_LETTERS = "".join(RELEASE_MARKS)
_PRESS_MARK = rf"[{_PRESS_LETTERS}](?:\([0-9]{{1,9}}\))?"  # "L", or "L(14)" for a charge
_HANDLING_MARK = r"\[[-+.,0-9elnu]{9,130}\]"  # a JSON list of numbers and nulls
_ARRIVAL_MARK = rf"{ARRIVAL_LETTER}\([0-9],[0-9]{{1,7}},(?:100|[1-9][0-9]?)\)"  # an `Arrival`
_ANY_MARK = rf"[{_RELEASE_LETTERS}{WAIT_MARK}]|{_PRESS_MARK}|{_HANDLING_MARK}|{_ARRIVAL_MARK}"
ENTRY_PATTERN = re.compile(rf"([0-9]*)({_ANY_MARK})")
# A log is matched a thousand entries at a time, because one match of it all takes much memory.
_RUN_OF_ENTRIES = re.compile(rf"(?:[0-9]{{0,7}}(?:{_ANY_MARK})){{1,1000}}")


class Arrival(NamedTuple):
    """An attack that reaches a seat of a match."""

    sender: int
    number: int  # its place among the attacks that this sender has sent in the round, from 0
    rows: int


@dataclass(frozen=True, eq=False)
class InputLog:
    """The text of a game's inputs.

    It stays in chunks until `text` is read, so that taking the log of a long game copies no text.
    """

    chunks: tuple[str, ...]

    @cached_property
    def text(self) -> str:
        return "".join(self.chunks)

    def continues(self, earlier: "InputLog") -> bool:
        """Tell whether this log starts with all the inputs of another, ignoring its last wait."""
        return self.text.startswith(earlier.text.rstrip(digits + WAIT_MARK))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InputLog) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


def parse_log(text: str) -> InputLog:
    """Return a solo game's log whose every entry can be played, or raise `ValueError`."""
    log = parse_match_log(text)
    if ARRIVAL_LETTER in text:
        raise ValueError(f"log holds no input at character {text.index(ARRIVAL_LETTER) + 1:,}")
    return log


def parse_match_log(text: str) -> InputLog:
    """Do the same for the log of a seat in a match, in which attacks may arrive."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"log must be text of at most {MAX_CHARACTERS:,} characters")
    offset = 0
    while run := _RUN_OF_ENTRIES.match(text, offset):
        offset = run.end()
    if offset < len(text):
        raise ValueError(f"log holds no input at character {offset + 1:,}")
    distinct_handling_marks = dict.fromkeys(re.findall(_HANDLING_MARK, text))
    for mark in distinct_handling_marks:
        parse_handling_mark(mark)  # This raises if the mark is not a valid handling.
    return InputLog((text,))


def format_handling_mark(handling: Handling) -> str:
    return json.dumps(astuple(handling), separators=(",", ":"))


def parse_handling_mark(mark: str) -> Handling:
    try:
        delay, interval, cut, soft_drop, guard = json.loads(mark)
    except ValueError:
        raise ValueError("a change of handling in the log must be five times") from None
    return Handling(delay, interval, cut, soft_drop, guard)


def parse_charge_mark(mark: str) -> tuple[Action, int]:
    """Return the action and the ticks for which it was held, from a mark such as "L(14)"."""
    letter, _, held_ticks = mark.removesuffix(")").partition("(")
    return PRESS_MARKS[letter], int(held_ticks)


def format_arrival_mark(arrival: Arrival) -> str:
    return f"{ARRIVAL_LETTER}({arrival.sender},{arrival.number},{arrival.rows})"


def parse_arrival_mark(mark: str) -> Arrival:
    _, _, numbers = mark.removesuffix(")").partition("(")
    return Arrival(*map(int, numbers.split(",")))
