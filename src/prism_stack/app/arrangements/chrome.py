"""What surrounds the content of every screen: its name, the corner button and the key bar."""

from typing import NamedTuple

from prism_stack.app.inputs.events import CORNER
from prism_stack.app.outputs.frame import Corner, Look
from prism_stack.app.outputs.page import Hint
from prism_stack.app.outputs.tree import (
    Align,
    Node,
    Slot,
    column,
    fill,
    for_pointer,
    grow,
    row,
)
from prism_stack.app.outputs.widgets import CornerButton, Heading, KeyBar, TextAlign

_MUTED = "Sound off"


class Chrome(NamedTuple):
    """What the app adds to a screen's own content."""

    look: Look
    caption: str
    tint: str
    corner: Corner
    hints: tuple[Hint, ...] | None  # None on a touch screen, which keeps no room for them
    is_muted: bool = False

    def sound_mark(self, align: TextAlign) -> Slot:
        return Slot(Heading(_MUTED if self.is_muted else "", "label", "warning", align))

    def corner_button(self) -> Node | None:
        if not self.corner:
            return None
        return for_pointer(Align(Slot(CornerButton(self.corner), CORNER), "end", "start"))

    def key_bar(self, as_list: bool = False) -> Node | None:
        return None if self.hints is None else Slot(KeyBar(self.hints, as_list))

    def around(self, body: Node) -> Node:
        """Put a header above the body, and the key bar below it."""
        caption = Slot(Heading(self.caption, "heading", align="left"))
        corner = for_pointer(Slot(CornerButton(self.corner), CORNER))
        header = row(grow(caption), grow(self.sound_mark("right")), corner, gap=2)
        return column(header, fill(body), self.key_bar(), gap=0)

    def beside(self, body: Node) -> Node:
        """Use no header, because the height is short. The corner button stands at the side."""
        marked = self
        if self.is_muted and self.hints is not None:
            marked = self._replace(hints=(Hint("", _MUTED), *self.hints))
        return column(fill(row(fill(body), self.corner_button())), marked.key_bar(), gap=0)
