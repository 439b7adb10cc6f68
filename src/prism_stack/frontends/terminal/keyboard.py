"""Presses and releases, from terminals that report releases and from those that do not."""

from collections.abc import Callable, Iterator
from math import inf
from string import ascii_lowercase, digits

from prism_stack.app.inputs.events import Input, Key, KeyboardLimits, Pasted, System
from prism_stack.frontends.shortcuts import CANNOT_BIND, is_shortcut, no_game_keys
from prism_stack.frontends.terminal.sequences import (
    PRESS,
    RELEASE,
    TOKEN,
    Protocol,
    Report,
    Stroke,
    meaning_of,
)

_SIDES = ("left", "right")
_MODIFIER_KEYS = {f"{side} {key}" for side in _SIDES for key in ("shift", "ctrl", "alt")}
_KEYPAD_KEYS = {f"keypad {key}" for key in (*digits, *"/*-+.", "enter")}

TAPS = KeyboardLimits(
    frozenset({"f11", *_MODIFIER_KEYS, *_KEYPAD_KEYS}),
    "This terminal reports no key releases: a held key repeats at its own rate.",
    only_taps=True,
)
HOLDS = KeyboardLimits(
    frozenset({"f11"}),
    "This terminal reports key releases: held keys work as in the window.",
)
MOST_KEYS_AT_ONCE = 64  # more than that is no player's typing
LONGEST_PASTE = 10_001  # one more than a fumen may have, so that the app can refuse it

_REPORTS_RELEASES, _REPORTS_MODIFIER_KEYS = 2, 8  # flags of the kitty protocol
_LAST_LATIN = "\u024f"
_ESCAPE_SECONDS = 0.01
_SEQUENCE_SECONDS = 0.5  # for the rest of a sequence, or of a paste, to cross a slow link
# Keyboards repeat ten times a second or more, and fingers drop pieces at eight or fewer.
_REPEAT_SECONDS = 0.115
_UNEVEN_REPEAT_SECONDS = 0.25
_REPEATS_THAT_PROVE_HOLDING = 3


class Keyboard:
    """Turns the text that a terminal sends into the app's inputs."""

    def __init__(
        self,
        is_hard_drop: Callable[[str], bool],
        is_game_key: Callable[[str], bool] = no_game_keys,
    ) -> None:
        self.speaks_kitty = False
        self.is_binding_key = False
        # What is printed on keys, by their names. A terminal tells that only as each is pressed.
        self.labels: dict[str, str] = {}
        self._is_hard_drop = is_hard_drop
        self._is_game_key = is_game_key
        self._has_releases = False
        self._has_modifier_keys = False
        self._modifiers_down: set[str] = set()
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
                self._has_modifier_keys = bool(flags & _REPORTS_MODIFIER_KEYS)
                self._modifiers_down.clear()
                yield HOLDS if self._has_releases else TAPS
            case Report.PASTE_BEGINS:
                self._paste = ""
            case Report.PASTE_ENDS if self._paste is not None:
                text, self._paste = self._paste, None
                yield Pasted(text)
            case Report.FOCUS_LOST:
                self._modifiers_down.clear()
                yield System.INTERRUPTED
            case Report.CANCEL:
                yield System.QUIT
            case Report.SUSPEND:
                yield Report.SUSPEND
            case Stroke(name, event) if event == RELEASE:
                if name:
                    self._modifiers_down.discard(name)
                    yield Key(name, False)
            case Stroke() as stroke if command := self._command(stroke):
                yield command
            case _ if self._paste is not None:
                self._paste += token[: LONGEST_PASTE - len(self._paste)]
            case Stroke() as stroke if not is_flood:
                yield from self._press(stroke, now)

    def _command(self, stroke: Stroke) -> System | Report | None:
        """Ctrl+C and Ctrl+Z go by letter, as in a shell, or by place on a non-Latin layout."""
        if stroke.event != PRESS or "ctrl" not in stroke.modifiers or not self._is_shortcut(stroke):
            return None
        is_latin = stroke.character in tuple(ascii_lowercase)
        letter = stroke.character if is_latin else stroke.name
        if letter == "c":
            return System.QUIT
        return Report.SUSPEND if letter == "z" else None

    def _press(self, stroke: Stroke, now: float) -> Iterator[Input]:
        name = stroke.name
        will_be_released = stroke.event is not None and self._has_releases
        if will_be_released and stroke.event != PRESS:
            return
        if name in _MODIFIER_KEYS:
            self._modifiers_down.add(name)
        if not name or self._is_shortcut(stroke):
            if self.is_binding_key:
                yield CANNOT_BIND
            return
        self._learn_label(name, stroke.character)
        if will_be_released:
            yield Key(name, True)
        elif not (self._is_repeat(name, now) and self._is_hard_drop(name)):
            yield from (Key(name, True), Key(name, False))

    def _is_shortcut(self, stroke: Stroke) -> bool:
        if not (self.speaks_kitty or stroke.character):
            return False  # an older terminal's Ctrl+Left, say, which is still a move
        held = [key for modifier in stroke.modifiers for key in self._keys_behind(modifier)]
        return is_shortcut(stroke.name, held, self._is_game_key)

    def _keys_behind(self, modifier: str) -> list[str]:
        """A stroke says only "ctrl". Which of the two it is shows in the presses before it."""
        if not self._has_modifier_keys:
            return [modifier]
        twins = [f"{side} {modifier}" for side in _SIDES]
        down = [key for key in twins if key in self._modifiers_down]
        bound = [key for key in twins if self._is_game_key(key)]
        return down or bound or [modifier]  # it may have gone down in another window

    def _learn_label(self, name: str, character: str) -> None:
        """Keyboards of other alphabets have the US letters printed on them too."""
        if len(name) != 1 or not character:
            return
        if character == name or character > _LAST_LATIN or not character.isprintable():
            self.labels.pop(name, None)
        else:
            capital = character.upper()
            self.labels[name] = capital if len(capital) == 1 else character

    def _is_repeat(self, name: str, now: float) -> bool:
        """Only the pace tells. A held key's first repeat comes late, and passes for a new press."""
        last_name, last_at = self._last_tap
        self._last_tap = name, now
        is_held = self._repeats >= _REPEATS_THAT_PROVE_HOLDING
        longest_gap = _UNEVEN_REPEAT_SECONDS if is_held else _REPEAT_SECONDS
        is_repeat = name == last_name and now - last_at < longest_gap
        self._repeats = self._repeats + 1 if is_repeat else 0
        return is_repeat
