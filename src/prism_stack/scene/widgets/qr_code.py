"""A QR code, which a theme paints in black and white whatever its own colours."""

from collections.abc import Iterable
from typing import Any

from prism_stack.app.outputs.page import QrCode
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.theme import Mark, Theme
from prism_stack.scene.widgets.renderer import Renderer, State


class QrCodeRenderer(Renderer[QrCode]):
    def outline(self, widget: QrCode) -> int:
        return len(widget.rows)

    def size(self, outline: int, theme: Theme[Any], room: Size) -> Size:
        return theme.qr_code_size(outline)

    def paint(self, widget: QrCode, theme: Theme[Mark], area: Area, state: State) -> Iterable[Mark]:
        return theme.qr_code(area, widget)
