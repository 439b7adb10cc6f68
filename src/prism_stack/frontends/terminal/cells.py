"""A grid of styled characters, on which the terminal's screens are drawn."""

from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import combining, east_asian_width


class Color(NamedTuple):
    """A true colour, and the one of the sixteen ANSI colours that stands in for it."""

    rgb: str
    ansi: int


class Style(NamedTuple):
    """The colours and weight of a character. `None` means the terminal's default colour."""

    foreground: Color | None = None
    background: Color | None = None
    bold: bool = False


class TerminalInfo(NamedTuple):
    """A terminal's size and capabilities. `colors` is 0, 16, 256 or 2 ** 24."""

    columns: int
    rows: int
    colors: int
    ascii_only: bool


Cell = tuple[str, Style]  # a plain tuple, since a frame builds thousands of them

_ASCII = str.maketrans(
    "←→↑↓‹›▶◀×·−…│─━┃╭╮╰╯┌┐└┘●○█▁▂▃▄▅▆▇▼⇓↻↺⇅◆",
    "<>^v<>><x--.|-=|++++++++Oo#___==##vV)(2*",
)
# These take more than one column, so they are spelt out before a text is measured.
_FRACTIONS = str.maketrans({"¼": "1/4", "½": "1/2"})


class CellGrid:
    """One screenful of characters with their styles.

    Every cell holds one printable character that is one column wide, so text from a file name or a
    paste can never act as an escape code.
    """

    def __init__(self, terminal: TerminalInfo, blank_style: Style) -> None:
        self.terminal = terminal
        self.rows: list[list[Cell]] = [
            [(" ", blank_style)] * terminal.columns for _ in range(terminal.rows)
        ]

    def write(self, x: int, y: int, text: str, style: Style) -> int:
        """Write as much of the text as fits, and return the column after it.

        A style with no background keeps the background that is already there.
        """
        if 0 <= y < self.terminal.rows:
            row = self.rows[y]
            for column, character in enumerate(self._sanitize(text), x):
                if 0 <= column < len(row):
                    _, old_style = row[column]
                    background = style.background or old_style.background
                    if character == " ":
                        # A space shows only its background, so such cells must compare equal.
                        row[column] = character, Style(background=background)
                    else:
                        row[column] = character, Style(style.foreground, background, style.bold)
        return x + len(text)

    def lines(self) -> Iterator[str]:
        return ("".join(character for character, _ in row) for row in self.rows)

    def _sanitize(self, text: str) -> str:
        """Replace each character that this terminal cannot show in exactly one column."""
        if text.isascii() and text.isprintable():
            return text
        if self.terminal.ascii_only:
            text = text.translate(_ASCII).encode("ascii", "replace").decode()
        return "".join(character if _is_one_column(character) else "?" for character in text)


def spelled(text: str, terminal: TerminalInfo) -> str:
    """Return a text with its fractions as this terminal can show them."""
    return text.translate(_FRACTIONS) if terminal.ascii_only else text


def _is_one_column(character: str) -> bool:
    return (
        character.isprintable()
        and not combining(character)
        and east_asian_width(character) not in "WF"
    )
