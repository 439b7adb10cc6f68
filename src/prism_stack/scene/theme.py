"""What a theme must be able to measure and paint. A theme places nothing."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Generic, Literal, NamedTuple, TypeVar

from prism_stack.app.outputs.medal import Gem
from prism_stack.app.outputs.page import Chart, Diagram, QrCode, Tone
from prism_stack.app.outputs.tree import Arrangement, Node, Responsive, Width
from prism_stack.app.outputs.widgets import CallOut, IncomingMeter, TextAlign, WellView
from prism_stack.engine.rules import Well
from prism_stack.scene.geometry import Area, Size

TextStyle = Literal[
    "label", "note", "body", "button", "heading", "title", "figure", "large", "hero"
]
# What a widget stands on. A `chosen` row is lit from behind, and a `lit` button is bright.
Surface = Literal[
    "ground", "panel", "dialog", "button", "chosen", "lit", "disabled", "key", "notice", "scrim"
]

IncomingRow = Literal["ready", "waiting", "cancelled"]

# What a theme paints with: the shapes of a draw list, or runs of characters.
Mark = TypeVar("Mark")


class Metrics(NamedTuple):
    """A theme's standard lengths, in its own units."""

    space: Size  # one unit of a gap
    padding: Size  # inside a panel or a control
    control_height: float
    list_row: float
    target: float  # the least side of anything that is pointed at; 0 where nothing can point
    widths: Mapping[Width, float]
    headroom: float
    piece_box: Size  # the room for one piece in the hold box or the queue
    card_icon: float
    gem: float  # the side of a small one
    award: float  # the side of the large one
    chart_height: float
    key_bar_lines: int
    wall: float
    incoming_meter: float  # its width


class Theme(ABC, Generic[Mark]):
    """A theme at one size of viewport. Widgets are built from these few operations."""

    size: Size  # the whole viewport
    area: Area  # the part of it that the layout may use
    arrangement: Arrangement
    metrics: Metrics
    has_design_size = False  # whether the layout is 1280 by 800, scaled to the viewport

    def choose(self, node: Responsive) -> Node:
        """Return the arrangement that suits this viewport."""
        if self.arrangement == "wide":
            return node.low if node.needs_design_size and not self.has_design_size else node.wide
        return node.upright if self.arrangement == "upright" else node.low

    @abstractmethod
    def text_width(self, text: str, style: TextStyle) -> float: ...

    @abstractmethod
    def line_height(self, style: TextStyle) -> float: ...

    @abstractmethod
    def text(
        self,
        area: Area,
        text: str,
        style: TextStyle,
        tone: Tone = "plain",
        align: TextAlign = "left",
        on: Surface = "ground",
    ) -> Iterable[Mark]:
        """Paint one line in the middle of the area's height, made to fit its width."""

    @abstractmethod
    def surface(self, area: Area, kind: Surface, tint: str = "T") -> Iterable[Mark]: ...

    @abstractmethod
    def bar(
        self, area: Area, fraction: float, kind: Literal["meter", "slider", "tab"], on: Surface
    ) -> Iterable[Mark]:
        """Paint a thin horizontal bar that is filled to a fraction."""

    @abstractmethod
    def clipped(self, marks: Iterable[Mark], window: Area) -> Iterable[Mark]:
        """Show only what lies in a window. The marks are measured from its top left corner."""

    @abstractmethod
    def scroll_bar(self, track: Area, thumb: Area) -> Iterable[Mark]: ...

    @abstractmethod
    def piece(self, area: Area, letter: str, is_spent: bool = False) -> Iterable[Mark]: ...

    @abstractmethod
    def gem(self, area: Area, medal: Gem | None) -> Iterable[Mark]:
        """Paint a medal or a mineral, or the empty setting of one."""

    @abstractmethod
    def plot(self, area: Area, chart: Chart) -> Iterable[Mark]: ...

    @abstractmethod
    def logo_size(self, is_small: bool, room: Size) -> Size: ...

    @abstractmethod
    def logo(self, area: Area, is_small: bool) -> Iterable[Mark]: ...

    @abstractmethod
    def well_size(self, well: Well, room: Size) -> Size:
        """Return the size of the largest well, with its walls, that fits the room."""

    @abstractmethod
    def well(self, area: Area, view: WellView) -> Iterable[Mark]: ...

    @abstractmethod
    def diagram_size(self, columns: int, rows: int, room: Size) -> Size: ...

    @abstractmethod
    def diagram(self, area: Area, diagram: Diagram) -> Iterable[Mark]:
        """Paint a small board in an area of the size that `diagram_size` gave."""

    def cells_area(self, area: Area, well: Well) -> Area:
        """Return the inside of the well that stands in this box, for a pointer."""
        return area

    def incoming_meter(self, area: Area, meter: IncomingMeter) -> Iterable[Mark]:
        """Paint a mark for each row that waits. Those that are ready stand out."""
        height = area.height // meter.height
        for number, kind in enumerate(incoming_rows(meter), 1):
            mark = Area(area.x, area.y + (meter.height - number) * height, area.width, height)
            yield from self.surface(mark, "lit" if kind == "ready" else "key")

    def tinted_text(
        self, area: Area, text: str, style: TextStyle, tint: str, align: TextAlign
    ) -> Iterable[Mark]:
        """Paint a line in the colour of a piece, if this theme has colours."""
        return self.text(area, text, style, align=align)

    def wall(self, area: Area) -> Iterable[Mark]:
        return self.surface(area, "key")

    def award(self, area: Area, medal: Gem | None) -> Iterable[Mark]:
        return self.gem(area, medal)

    def gem_link(self, area: Area) -> Iterable[Mark]:
        """Paint a line across the gap between two gems, if this theme has thin lines."""
        return ()

    def switch(self, area: Area, is_on: bool, on: Surface) -> Iterable[Mark]:
        tone: Tone = "good" if is_on else "quiet"
        return self.text(area, "On" if is_on else "Off", "button", tone, "right", on)

    def qr_code_size(self, modules: int) -> Size:
        """A theme that cannot show black on white leaves a QR code out."""
        return Size(0, 0)

    def qr_code(self, area: Area, code: QrCode) -> Iterable[Mark]:
        return ()

    def mascot(self, area: Area, call_out: CallOut) -> Iterable[Mark] | None:
        """Paint a character that speaks a call-out. A theme without one returns None."""
        return None


def incoming_rows(meter: IncomingMeter) -> list[IncomingRow]:
    """Return what each row of a meter shows, from the floor up."""
    waiting = sum(meter.attacks) - meter.ready
    rows: list[IncomingRow] = ["ready"] * min(meter.ready, meter.height)
    rows += ["waiting"] * min(waiting, meter.height)
    rows += ["cancelled"] * meter.cancelled
    return rows[: meter.height]


def wrap(theme: Theme[Mark], text: str, style: TextStyle, width: float) -> list[str]:
    """Break a text into lines at spaces, and inside any word, such as a path, that is too long."""
    lines: list[str] = []
    for word in text.split():
        if lines and theme.text_width(f"{lines[-1]} {word}", style) <= width:
            lines[-1] += f" {word}"
            continue
        while len(word) > 1 and theme.text_width(word, style) > width:
            length = 1
            while theme.text_width(word[: length + 1], style) <= width:
                length += 1
            after_slash = max(word.rfind(slash, 1, length) for slash in "/\\") + 1
            lines.append(word[: after_slash or length])
            word = word[after_slash or length :]
        lines.append(word)
    return lines


def shortened(theme: Theme[Mark], text: str, style: TextStyle, width: float) -> str:
    """Return a text that fits the width, ending in dots if it had to be cut."""
    if theme.text_width(text, style) <= width:
        return text
    while text and theme.text_width(f"{text}...", style) > width:
        text = text[:-1]
    return f"{text.rstrip()}..."
