"""The screen on which keys and pad buttons are bound."""

from functools import partial
from math import ceil

from prism_stack.app.framework.clock import SECOND_US
from prism_stack.app.framework.controls import Controls
from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context, Interruption
from prism_stack.app.inputs.events import Click, Pointing
from prism_stack.app.inputs.keymap import REBINDABLE, Meaning, stored_name
from prism_stack.app.outputs.page import Button, Hint, Page, Paragraph
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.storage.bindings import (
    ALWAYS_PAUSES,
    KNOWN_KEYS,
    MAX_KEYS,
    Bindings,
    exceeds_key_limit,
    is_pad_button,
)

_WAIT_FOR_KEY_US = 5 * SECOND_US  # a pad has no Esc to cancel with


class BindingsMenu(Menu):
    """Lists the keys of each action. Choosing a row waits for a key to add or remove."""

    caption = "Keys"

    def __init__(self, context: Context, controls: Controls | None = None) -> None:
        super().__init__(context)
        self._controls = controls or context.services.controls
        self._being_bound: Meaning | None = None
        self._time_left_us = 0

    def compose(self) -> Page:
        return Page(
            "sheet",
            f"{self._controls.owner} keys".strip().capitalize(),
            (
                *map(self._row, self._controls.rebindable),
                self._advice()._replace(lines=2),
                Button("Reset", self._reset, inline=True),
                Button("Back", self.back, inline=True),
            ),
        )

    def _row(self, meaning: Meaning) -> Button:
        if meaning is self._being_bound:
            status = f"Press a key within {ceil(self._time_left_us / SECOND_US)} s"
        else:
            status = "Clash" if self._clash(meaning) else ""
        names = self._names(meaning)
        return Button(
            REBINDABLE[meaning],
            partial(self._wait_for_key, meaning),
            detail=status if names else status or "Unbound",
            value=names or "None",
        )

    def _names(self, meaning: Meaning) -> str:
        keymap = self._controls.keys
        keys = keymap.listed(meaning)
        keyboard_keys = ", ".join(keymap.full_label(key) for key in keys if not is_pad_button(key))
        buttons = ", ".join(keymap.label(key) for key in keys if is_pad_button(key))
        groups = [keyboard_keys] if keyboard_keys else []
        if buttons:
            groups.append(f"pad {buttons}")
        return " or ".join(groups)

    def _clash(self, meaning: Meaning) -> str:
        """Say what comes of the first key that this shares with another action, if any."""
        keymap = self._controls.keys
        for key in keymap.bound[meaning]:
            winner, *losers = keymap.meanings_by_key[key]
            if losers:
                loser = losers[0] if winner is meaning else meaning
                does, does_not = REBINDABLE[winner], REBINDABLE[loser]
                return f"Clash: {keymap.full_label(key)} does {does}, not {does_not}."
        return ""

    def _advice(self) -> Paragraph:
        if self._being_bound:
            text = "Press a key or button to add it, or a listed one to remove it."
            return Paragraph(text, "accent")
        if self._chosen >= len(self._controls.rebindable):
            return Paragraph("Esc always pauses, and the keys of the menus never change.")
        meaning = list(self._controls.rebindable)[self._chosen]
        if clash := self._clash(meaning):
            return Paragraph(clash, "warning")
        # In full, since a narrow row may have to cut the list short.
        return Paragraph(f"{REBINDABLE[meaning]}: {self._names(meaning) or 'no key does this'}")

    def _wait_for_key(self, meaning: Meaning | None) -> None:
        self._being_bound, self._time_left_us = meaning, _WAIT_FOR_KEY_US
        self.takes_any_key = meaning is not None

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        self._time_left_us -= elapsed_us
        if self._time_left_us <= 0:
            self._wait_for_key(None)

    def interrupt(self, reason: Interruption) -> None:
        super().interrupt(reason)
        self._wait_for_key(None)

    def point(self, pointing: Pointing) -> None:
        if isinstance(pointing, Click):
            self._wait_for_key(None)
        if not self._being_bound:
            super().point(pointing)

    def key_down(self, key: str) -> None:
        if not (meaning := self._being_bound):
            super().key_down(key)
        elif key == ALWAYS_PAUSES:
            self._wait_for_key(None)
        elif key in KNOWN_KEYS:
            self._wait_for_key(None)
            self._add_or_remove(meaning, key)
        else:
            self.notices.inform("That key cannot be bound")

    def _add_or_remove(self, meaning: Meaning, key: str) -> None:
        keymap = self._controls.keys
        old_keys = keymap.bound[meaning]
        keys = (
            tuple(each for each in old_keys if each != key) if key in old_keys else (key, *old_keys)
        )
        owner = self._controls.other_owner_of(key)
        if owner and key in keys and not is_pad_button(key):  # each has a pad of their own
            self.notices.inform(f"{owner} uses that key")
            return
        if exceeds_key_limit(keys):
            if is_pad_button(key):
                self.notices.inform(f"{MAX_KEYS} buttons at most: remove one first")
            else:
                self.notices.inform(f"{MAX_KEYS} keys at most: remove one first")
            return
        bound = {**keymap.bound, meaning: keys}
        self._save(
            tuple(
                (stored_name(each), bound[each])
                for each in self._controls.rebindable
                if set(bound[each]) != set(keymap.defaults[each])
            )
        )
        self.services.emit(UiEvent.MENU_CONFIRM)

    def _reset(self) -> None:
        self._save(())
        self.notices.inform("Keys reset")

    def _save(self, bindings: Bindings) -> None:
        self._controls.change(keys=bindings)

    def hints(self) -> tuple[Hint, ...]:
        if self._being_bound:
            return (Hint(self.keys.label(ALWAYS_PAUSES), "Cancel"),)
        return super().hints()
