"""A screen on which a short text is typed, with keys on screen for a finger or a gamepad."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase, digits
from typing import NamedTuple

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.outputs.frame import Request
from prism_stack.app.outputs.page import Button, Figure, Figures, Hint, Page, Paragraph
from prism_stack.storage.bindings import is_pad_button

LETTERS = ascii_uppercase
NAME_CHARACTERS = LETTERS + digits + " "
ADDRESS_CHARACTERS = LETTERS + digits + ".:-/"
# The app is not told of Shift, so the key that has a colon above it stands for one.
_CHARACTERS_OF_KEYS = {"space": " ", ";": ":"}
_MOST_PASTED = 300


class Question(NamedTuple):
    """`accept` is given the answer, and may refuse it with a `ValueError` that says why."""

    title: str
    label: str
    advice: str
    characters: str
    longest: int
    tidy: Callable[[str], str]  # typed letters have no case of their own
    accept: Callable[[str], None]


class TextEntry(Menu):
    """Pasted text is taken as the whole answer."""

    def __init__(self, context: Context, question: Question, text: str = "") -> None:
        super().__init__(context)
        self.caption = question.title
        self._question, self._text, self._fault = question, text, ""

    def _character(self, key: str) -> str:
        label = "" if is_pad_button(key) else self.keys.label(key).upper()
        known = (label, _CHARACTERS_OF_KEYS.get(key, ""), key.removeprefix("keypad "))
        return next((each for each in known if each in tuple(self._question.characters)), "")

    def is_player_key(self, key: str) -> bool:
        return bool(self._character(key))

    def key_down(self, key: str) -> None:
        if character := self._character(key):
            self._type(character)
        elif key == "backspace":
            self.repeat(key, self._delete)
        else:
            super().key_down(key)

    def _type(self, character: str) -> None:
        if len(self._text) < self._question.longest:
            self._text, self._fault = self._question.tidy(self._text + character), ""

    def _delete(self) -> None:
        self._text, self._fault = self._text[:-1], ""

    def paste(self, text: str) -> None:
        self._submit(text[:_MOST_PASTED])

    def _submit(self, text: str) -> None:
        try:
            self._question.accept(text.strip())
        except ValueError as fault:
            self._fault = str(fault)[0].upper() + str(fault)[1:]

    def compose(self) -> Page:
        question = self._question
        needs_keys = self.services.by_touch or self.keys.labels_gamepad
        keys = (
            Button(each.strip() or "Space", partial(self._type, each), inline=True)
            for each in (question.characters if needs_keys else "")
        )
        return Page(
            "sheet",
            question.title,
            (
                Figures((Figure(question.label, f"{self._text[-24:]}_"),)),
                Button("Done", lambda: self._submit(self._text), inline=True, tone="accent"),
                Button("Delete", self._delete, inline=True),
                Button("Paste", partial(self.services.request, Request.PASTE), inline=True),
                Button("Back", self.back, inline=True),
                Paragraph(self._fault or question.advice, "bad" if self._fault else "quiet", 2),
                *keys,
            ),
        )

    def hints(self) -> tuple[Hint, ...]:
        """The letters that are shortcuts elsewhere are typed here."""
        if self.keys.labels_gamepad:
            return super().hints()
        return Hint("Backspace", "Delete"), Hint("Enter", "Select"), Hint("Esc", "Back")
