"""Keyboard input for the terminal.

A terminal with the kitty keyboard protocol reports presses and releases, as a window does. Any
other terminal sends only characters, so each one becomes a press and an immediate release.
"""

from collections.abc import Callable, Iterator
from math import inf
from string import ascii_lowercase, digits

from prism_stack.app.inputs.events import Input, Key, KeyboardLimits, Pasted, System
from prism_stack.frontends.shortcuts import CANNOT_BIND, is_shortcut, no_game_keys
from prism_stack.frontends.terminal.sequences import (
    PRESS,
    RELEASE,
    TOKEN,
    ControlCode,
    KeyEvent,
    KittyFlags,
    parse_token,
)

_SIDES = ("left", "right")
_MODIFIER_KEYS = {f"{side} {key}" for side in _SIDES for key in ("shift", "ctrl", "alt")}
_KEYPAD_KEYS = {f"keypad {key}" for key in (*digits, *"/*-+.", "enter")}

WITHOUT_RELEASES = KeyboardLimits(
    frozenset({"f11", *_MODIFIER_KEYS, *_KEYPAD_KEYS}),
    "This terminal reports no key releases: a held key repeats at its own rate.",
    only_taps=True,
    fits_two_players=False,
)
WITH_RELEASES = KeyboardLimits(
    frozenset({"f11"}),
    "This terminal reports key releases: held keys work as in the window.",
    fits_two_players=False,
)
MAX_KEYS_AT_ONCE = 64  # nobody types more than this in one frame, so such a flood is ignored
MAX_PASTE_LENGTH = 10_001  # one more than a fumen may have, so that the app can refuse it

_REPORTS_RELEASES, _REPORTS_MODIFIER_KEYS = 2, 8  # flags of the kitty protocol
_LAST_LATIN = "\u024f"
_ESCAPE_SECONDS = 0.01
_SEQUENCE_SECONDS = 0.5  # for the rest of a sequence, or of a paste, to cross a slow link
# A held key repeats ten times a second or more, and a player taps eight times at most.
_REPEAT_SECONDS = 0.115
_UNEVEN_REPEAT_SECONDS = 0.25
_REPEATS_THAT_PROVE_HOLDING = 3


class TerminalKeyboard:
    """A translator from the text that a terminal sends to the app's inputs."""

    def __init__(
        self,
        is_hard_drop: Callable[[str], bool],
        is_game_key: Callable[[str], bool] = no_game_keys,
    ) -> None:
        self.supports_kitty = False
        self.is_binding_key = False
        # The label printed on each key, by the key's name. It is learnt when the key is pressed.
        self.labels: dict[str, str] = {}
        self._is_hard_drop = is_hard_drop
        self._is_game_key = is_game_key
        self._has_releases = False
        self._has_modifier_keys = False
        self._modifiers_down: set[str] = set()
        self._unfinished = ""
        self._paste: str | None = None
        self._last_input_at = -inf
        self._last_tap_key = ""
        self._last_tap_at = -inf
        self._repeats = 0

    @property
    def timeout_seconds(self) -> float:
        """How soon `read` must be called again, even if no text arrives."""
        return _ESCAPE_SECONDS if self._unfinished else inf

    def read(self, text: str, now: float) -> list[Input | ControlCode]:
        """Translate the text that has arrived by `now`, a time in seconds.

        The only control code that is returned is SUSPEND, which the loop must carry out.
        """
        idle_seconds = now - self._last_input_at
        if text:
            self._last_input_at = now
        elif idle_seconds >= _SEQUENCE_SECONDS:
            self._paste = None
        tokens = self._tokenize(text, idle_seconds)
        tokens_per_key = 3 if self._has_releases else 1  # press, repeat and release
        is_flood = len(tokens) > MAX_KEYS_AT_ONCE * tokens_per_key
        return [each for token in tokens for each in self._translate(token, now, is_flood)]

    def _tokenize(self, text: str, idle_seconds: float) -> list[str]:
        """Split text into tokens, and hold back an unfinished one until its timeout has passed."""
        if self._unfinished and not text:
            is_escape = self._unfinished == "\x1b" and not self._has_releases
            if idle_seconds < (_ESCAPE_SECONDS if is_escape else _SEQUENCE_SECONDS):
                return []
            token, self._unfinished = self._unfinished, ""
            return [token]
        matches = list(TOKEN.finditer(self._unfinished + text))
        self._unfinished = ""
        if matches and matches[-1]["unfinished"]:
            self._unfinished = matches.pop().group()
        return [match.group() for match in matches]

    def _translate(self, token: str, now: float, is_flood: bool) -> Iterator[Input | ControlCode]:
        match parse_token(token):
            case KittyFlags(flags):
                self.supports_kitty = True
                self._has_releases = bool(flags & _REPORTS_RELEASES)
                self._has_modifier_keys = bool(flags & _REPORTS_MODIFIER_KEYS)
                self._modifiers_down.clear()
                yield WITH_RELEASES if self._has_releases else WITHOUT_RELEASES
            case ControlCode.PASTE_BEGINS:
                self._paste = ""
            case ControlCode.PASTE_ENDS if self._paste is not None:
                text, self._paste = self._paste, None
                yield Pasted(text)
            case ControlCode.FOCUS_LOST:
                self._modifiers_down.clear()
                yield System.INTERRUPTED
            case ControlCode.CANCEL:
                yield System.QUIT
            case ControlCode.SUSPEND:
                yield ControlCode.SUSPEND
            case KeyEvent(name, event) if event == RELEASE:
                if name:
                    self._modifiers_down.discard(name)
                    yield Key(name, False)
            case KeyEvent() as key_event if command := self._command(key_event):
                yield command
            case _ if self._paste is not None:
                self._paste += token[: MAX_PASTE_LENGTH - len(self._paste)]
            case KeyEvent() as key_event if not is_flood:
                yield from self._press(key_event, now)

    def _command(self, key_event: KeyEvent) -> System | ControlCode | None:
        """Return the meaning of Ctrl+C or Ctrl+Z, or None for any other key.

        They are recognised by their letter, as in a shell, or by their position on a non-Latin
        layout.
        """
        if (
            key_event.event != PRESS
            or "ctrl" not in key_event.modifiers
            or not self._is_shortcut(key_event)
        ):
            return None
        is_latin = key_event.character in tuple(ascii_lowercase)
        letter = key_event.character if is_latin else key_event.name
        if letter == "c":
            return System.QUIT
        return ControlCode.SUSPEND if letter == "z" else None

    def _press(self, key_event: KeyEvent, now: float) -> Iterator[Input]:
        name = key_event.name
        will_be_released = key_event.event is not None and self._has_releases
        if will_be_released and key_event.event != PRESS:
            return
        if name in _MODIFIER_KEYS:
            self._modifiers_down.add(name)
        if not name or self._is_shortcut(key_event):
            if self.is_binding_key:
                yield CANNOT_BIND
            return
        self._learn_label(name, key_event.character)
        if will_be_released:
            yield Key(name, True)
        elif not (self._is_repeat(name, now) and self._is_hard_drop(name)):
            yield from (Key(name, True), Key(name, False))

    def _is_shortcut(self, key_event: KeyEvent) -> bool:
        if not (self.supports_kitty or key_event.character):
            return False  # an older terminal's Ctrl+Left, say, which is still a move
        held = [
            key for modifier in key_event.modifiers for key in self._keys_for_modifier(modifier)
        ]
        return is_shortcut(key_event.name, held, self._is_game_key)

    def _keys_for_modifier(self, modifier: str) -> list[str]:
        """Return the keys that may be holding a modifier, such as "left ctrl" for "ctrl".

        A key event does not say which side is held, but the earlier presses usually do.
        """
        if not self._has_modifier_keys:
            return [modifier]
        both_sides = [f"{side} {modifier}" for side in _SIDES]
        down = [key for key in both_sides if key in self._modifiers_down]
        bound = [key for key in both_sides if self._is_game_key(key)]
        return down or bound or [modifier]  # it may have gone down in another window

    def _learn_label(self, name: str, character: str) -> None:
        """Record the character on a key if it differs from the US layout.

        Non-Latin characters are left out, since such keyboards also have the US letters printed on
        them.
        """
        if len(name) != 1 or not character:
            return
        if character == name or character > _LAST_LATIN or not character.isprintable():
            self.labels.pop(name, None)
        else:
            capital = character.upper()
            self.labels[name] = capital if len(capital) == 1 else character

    def _is_repeat(self, name: str, now: float) -> bool:
        """Guess from its timing whether a key is the auto-repeat of a held key.

        The first repeat comes after a long delay, so it is mistaken for a new press.
        """
        is_held = self._repeats >= _REPEATS_THAT_PROVE_HOLDING
        longest_gap = _UNEVEN_REPEAT_SECONDS if is_held else _REPEAT_SECONDS
        is_repeat = name == self._last_tap_key and now - self._last_tap_at < longest_gap
        self._last_tap_key, self._last_tap_at = name, now
        self._repeats = self._repeats + 1 if is_repeat else 0
        return is_repeat
