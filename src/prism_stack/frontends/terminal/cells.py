"""A screenful of characters, and the means of writing on it."""

from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import combining, east_asian_width


class Color(NamedTuple):
    """A true colour, and the one of the sixteen ANSI colours that stands in for it."""

    rgb: str
    ansi: int


class Style(NamedTuple):
    """`None` is the terminal's own colour."""

    ink: Color | None = None
    paper: Color | None = None
    bold: bool = False


class Medium(NamedTuple):
    """What the terminal offers. `colors` is 0, 16, 256 or 2 ** 24."""

    columns: int
    rows: int
    colors: int
    ascii_only: bool


Cell = tuple[str, Style]

_ASCII = str.maketrans(
    "←→↑↓‹›▶◀×·−…│─━┃╭╮╰╯┌┐└┘●○█▁▂▃▄▅▆▇▼",
    "<>^v<>><x--.|-=|++++++++Oo#___==##v",
)
# These take more than one column, so they are spelt out before a text is measured.
_FRACTIONS = str.maketrans({"¼": "1/4", "½": "1/2"})


class Sheet:
    """Every cell holds one character that is one column wide, so text can never act as a code."""

    def __init__(self, medium: Medium, ground: Style) -> None:
        self.medium = medium
        self.rows: list[list[Cell]] = [[(" ", ground)] * medium.columns for _ in range(medium.rows)]

    def write(self, x: int, y: int, text: str, style: Style) -> int:
        """Write what fits, and return the column after the text. No paper keeps what is there."""
        if 0 <= y < self.medium.rows:
            row = self.rows[y]
            for column, letter in enumerate(self._safe(text), x):
                if 0 <= column < len(row):
                    paper = style.paper or row[column][1].paper
                    # A blank shows no ink, so all blanks on one paper are the same cell.
                    shown = (
                        Style(paper=paper) if letter == " " else Style(style.ink, paper, style.bold)
                    )
                    row[column] = letter, shown
        return x + len(text)

    def write_right(self, right: int, y: int, text: str, style: Style) -> int:
        """Write up to a column, and return where the text starts."""
        self.write(right - len(text), y, text, style)
        return right - len(text)

    def write_centred(self, x: int, width: int, y: int, text: str, style: Style) -> None:
        self.write(x + (width - len(text)) // 2, y, text, style)

    def fill(
        self, x: int, y: int, width: int, height: int, style: Style, letter: str = " "
    ) -> None:
        for row in range(y, y + height):
            self.write(x, row, letter * width, style)

    def spelt(self, text: str) -> str:
        """Return a text with its fractions as this terminal can show them."""
        return text.translate(_FRACTIONS) if self.medium.ascii_only else text

    def lines(self) -> Iterator[str]:
        return ("".join(letter for letter, _ in row) for row in self.rows)

    def _safe(self, text: str) -> str:
        if text.isascii() and text.isprintable():
            return text
        if self.medium.ascii_only:
            text = text.translate(_ASCII).encode("ascii", "replace").decode()
        return "".join(letter if _is_one_column(letter) else "?" for letter in text)


def clipped(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 3] + "..."


def _is_one_column(letter: str) -> bool:
    return letter.isprintable() and not combining(letter) and east_asian_width(letter) not in "WF"
