"""The log of inputs: one string of entries, each the ticks since the last and then a mark."""

import json
import re
from dataclasses import astuple, dataclass
from functools import cached_property
from string import digits

from prism_stack.engine.actions import Action
from prism_stack.engine.handling import TICKS_PER_SECOND, Handling

# A recorder is told to stop a little short of what a file may hold, as it looks only now and then.
STOP_TICKS = 6 * 60 * 60 * TICKS_PER_SECOND
MAX_TICKS = STOP_TICKS + TICKS_PER_SECOND
MAX_CHARACTERS = 2_000_000
STOP_CHARACTERS = MAX_CHARACTERS - 10_000

PRESSES = {
    "L": Action.LEFT,
    "R": Action.RIGHT,
    "S": Action.SOFT_DROP,
    "D": Action.HARD_DROP,
    "C": Action.ROTATE_CW,
    "A": Action.ROTATE_CCW,
    "F": Action.ROTATE_180,
    "H": Action.HOLD,
}
RELEASES = {letter.lower(): action for letter, action in PRESSES.items()}
LETTERS = {action: letter for letter, action in PRESSES.items()}
WAIT = "."

_PRESS, _RELEASE = "".join(PRESSES), "".join(RELEASES)
_HANDLING = r"\[[-+.,0-9elnu]{9,130}\]"
_MARK = rf"[{_RELEASE}.]|[{_PRESS}](?:\([0-9]{{1,9}}\))?|{_HANDLING}"
ENTRY = re.compile(rf"([0-9]*)({_MARK})")
_ENTRIES = rf"(?:[0-9]{{0,7}}(?:{_MARK})){{1,1000}}"  # in runs, so that matching needs no memory


@dataclass(frozen=True, eq=False)
class InputLog:
    """Kept in chunks until it is read, so that taking it from a long game costs nothing."""

    chunks: tuple[str, ...]

    @cached_property
    def text(self) -> str:
        return "".join(self.chunks)

    def continues(self, earlier: "InputLog") -> bool:
        """Whether this begins with all the inputs of another, however long that then waited."""
        return self.text.startswith(earlier.text.rstrip(digits + WAIT))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InputLog) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


def checked_log(text: object) -> InputLog:
    """Return a log whose every entry can be played, or raise `ValueError`."""
    if not isinstance(text, str) or len(text) > MAX_CHARACTERS:
        raise ValueError(f"log must be text of at most {MAX_CHARACTERS:,} characters")
    entries, offset = re.compile(_ENTRIES), 0
    while run := entries.match(text, offset):
        offset = run.end()
    if offset < len(text):
        raise ValueError(f"log holds no input at character {offset + 1:,}")
    for mark in dict.fromkeys(re.findall(_HANDLING, text)):
        handling_in(mark)
    return InputLog((text,))


def handling_mark(handling: Handling) -> str:
    return json.dumps(astuple(handling), separators=(",", ":"))


def handling_in(mark: str) -> Handling:
    try:
        delay, interval, cut, soft_drop, guard = json.loads(mark)
    except ValueError:
        raise ValueError("a change of handling in the log must be five times") from None
    return Handling(delay, interval, cut, soft_drop, guard)


def charge_in(mark: str) -> tuple[Action, int]:
    return PRESSES[mark[0]], int(mark[2:-1])
