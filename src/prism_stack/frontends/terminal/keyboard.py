"""Presses and releases, from terminals that report releases and from those that do not."""

from collections.abc import Callable, Iterator
from math import inf

from prism_stack.app.inputs import Input, Key, KeyboardLimits, Pasted, System
from prism_stack.frontends.terminal.sequences import (
    PRESS,
    RELEASE,
    TOKEN,
    Protocol,
    Report,
    Stroke,
    meaning_of,
)

TAPS = KeyboardLimits(
    frozenset({"f11", "left shift", "right shift"}),
    "This terminal reports no key releases: a held key repeats at its own rate.",
    only_taps=True,
)
HOLDS = KeyboardLimits(
    frozenset({"f11"}),
    "This terminal reports key releases: held keys work as in the window.",
)
MOST_KEYS_AT_ONCE = 64  # more than that is no player's typing
LONGEST_PASTE = 10_001  # one more than a fumen may have, so that the app can refuse it

_REPORTS_RELEASES = 2  # a flag of the kitty protocol
_ESCAPE_SECONDS = 0.01
_SEQUENCE_SECONDS = 0.5  # for the rest of a sequence, or of a paste, to cross a slow link
# Keyboards repeat ten times a second or more, and fingers drop pieces at eight or fewer.
_REPEAT_SECONDS = 0.115
_UNEVEN_REPEAT_SECONDS = 0.25
_REPEATS_THAT_PROVE_HOLDING = 3


class Keyboard:
    def __init__(self, is_hard_drop: Callable[[str], bool]) -> None:
        self.speaks_kitty = False
        self._is_hard_drop = is_hard_drop
        self._has_releases = False
        self._unfinished = ""
        self._paste: str | None = None
        self._heard_at = -inf
        self._last_tap = ("", -inf)
        self._repeats = 0

    @property
    def patience(self) -> float:
        """How many seconds may pass before `read` is called again, even with nothing."""
        return _ESCAPE_SECONDS if self._unfinished else inf

    def read(self, text: str, now: float) -> list[Input | Report]:
        """Translate what has arrived by `now`, in seconds. The one report passed on is SUSPEND."""
        silence = now - self._heard_at
        if text:
            self._heard_at = now
        elif silence >= _SEQUENCE_SECONDS:
            self._paste = None
        tokens = self._split(text, silence)
        is_flood = len(tokens) > MOST_KEYS_AT_ONCE * (3 if self._has_releases else 1)
        return [each for token in tokens for each in self._translate(token, now, is_flood)]

    def _split(self, text: str, silence: float) -> list[str]:
        if self._unfinished and not text:
            is_escape = self._unfinished == "\x1b" and not self._has_releases
            if silence < (_ESCAPE_SECONDS if is_escape else _SEQUENCE_SECONDS):
                return []
            token, self._unfinished = self._unfinished, ""
            return [token]
        found = list(TOKEN.finditer(self._unfinished + text))
        self._unfinished = found.pop()[0] if found and found[-1]["unfinished"] else ""
        return [each[0] for each in found]

    def _translate(self, token: str, now: float, is_flood: bool) -> Iterator[Input | Report]:
        match meaning_of(token):
            case Protocol(flags):
                self.speaks_kitty = True
                self._has_releases = bool(flags & _REPORTS_RELEASES)
                yield HOLDS if self._has_releases else TAPS
            case Report.PASTE_BEGINS:
                self._paste = ""
            case Report.PASTE_ENDS if self._paste is not None:
                text, self._paste = self._paste, None
                yield Pasted(text)
            case Report.FOCUS_LOST:
                yield System.INTERRUPTED
            case Report.CANCEL:
                yield System.QUIT
            case Report.SUSPEND:
                yield Report.SUSPEND
            case Stroke(name, event) if event == RELEASE:
                yield Key(name, False)
            case _ if self._paste is not None:
                self._paste += token[: LONGEST_PASTE - len(self._paste)]
            case Stroke(name, event) if not is_flood:
                if event is not None and self._has_releases:
                    if event == PRESS:
                        yield Key(name, True)
                elif not (self._is_repeat(name, now) and self._is_hard_drop(name)):
                    yield from (Key(name, True), Key(name, False))

    def _is_repeat(self, name: str, now: float) -> bool:
        """Only the pace tells. A held key's first repeat comes late, and passes for a new press."""
        last_name, last_at = self._last_tap
        self._last_tap = name, now
        is_held = self._repeats >= _REPEATS_THAT_PROVE_HOLDING
        longest_gap = _UNEVEN_REPEAT_SECONDS if is_held else _REPEAT_SECONDS
        is_repeat = name == last_name and now - last_at < longest_gap
        self._repeats = self._repeats + 1 if is_repeat else 0
        return is_repeat
