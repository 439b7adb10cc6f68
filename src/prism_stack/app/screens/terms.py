"""The part of Help that explains each term of the game with a small board."""

from functools import partial
from typing import NamedTuple

from prism_stack.app.framework.menu import Menu
from prism_stack.app.outputs.page import Button, Diagram, Note, Page

_ROWS = 7


class _Term(NamedTuple):
    name: str
    meaning: str
    picture: str  # rows as for a `Diagram`, from the top of the stack down


_TERMS = (
    _Term("Line", "A row with no gap clears, and the rows above it move down.",
          "JJ........ JOOiiiiLLL"),
    _Term("Ghost", "The outline under the falling piece shows where it will land.",
          "....T..... ...TTT.... .......... XX..t..XXX XX.ttt.XXX"),
    _Term("Drops", "A soft drop lowers the piece while you hold it. A hard drop lands it at once.",
          "....OO.... ....OO.... .......... XXXXoo.XXX XXXXoo.XXX"),
    _Term("Hold", "Put the falling piece aside for later, such as an I for this gap. "
          "You can swap once for each piece.", "XXXXXXXXX. XXXXXXXXX. XXXXXXXXX."),
    _Term("Hole", "An empty cell with a block above it. Its row cannot clear until it is "
          "dug out or filled from the side.", "...SS..... XXSS!XXXXX XXXXXXXXX."),
    _Term("Well", "The shaft that the pieces fall down. "
          "To keep a well is to leave one column open while you fill the rest.",
          "XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. XXXXXXXXX."),
    _Term("Quad", "Four lines cleared at once, which only an I can do.",
          "XXXXXXXXXi XXXXXXXXXi XXXXXXXXXi XXXXXXXXXi"),
    _Term("Tuck", "Soft drop a piece, and then slide it sideways under part of the stack.",
          "XXXX...... XXoo..XXXX XXoo..XXXX"),
    _Term("T-spin", "Turn a T into a gap with three of its corners blocked, as its last move. "
          "It is worth far more than a plain clear.", "XXXX...... XXXtttXXXX XXXXtXXXXX"),
    _Term("Mini", "A lesser T-spin, in which one corner beside the T's point stays open.",
          "t......... tt........ tXXXXXXXXX"),
    _Term("Combo", "Clearing a line with each of several pieces in a row. "
          "Every step adds a bonus. Here the O clears, and then the I.",
          "iiiiXXXXoo XXXXXXXXoo XXXXXX.XXX"),
    _Term("Back-to-back", "A quad or a T-spin clear that follows another, with no smaller clear "
          "between them. Here a quad is ready to follow the T-spin.",
          "XXXX...... XXXtttXXXX XXXXtXXXXX XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. XXXXXXXXX."),
    _Term("Skim", "A small clear that lowers the stack, and keeps the well open.",
          "XXXXXXXXjj XXXXXXXXj. XXXXXXXXj. XXXXXXXXX."),
    _Term("Perfect clear", "A clear that leaves nothing at all on the board.",
          "JJJOOLLLoo XXJOOLXXoo"),
    _Term("Garbage", "Grey rows with one gap, which rise from the floor. An opponent sends them "
          "in Versus. In Dig they are called rubble.", "XXX.XXXXXX XXX.XXXXXX XXXXXXX.XX"),
    _Term("Finesse", "Placing a piece with the fewest presses: for this one, hold left until the "
          "wall, and tap right once.", "....OO.... ....OO.... .......... .oo....... .oo......."),
    _Term("Opener", "A known way to stack the first pieces of a game, such as TKI, which leads "
          "to a quick T-spin.", "...JJJ.... L..ZZJS... LtttZZSSOO LLtIIIISOO"),
)  # fmt: skip


class TermsScreen(Menu):
    """A button for each term. The one that is selected is explained."""

    caption = "Help"

    def compose(self) -> Page:
        term = _TERMS[min(self._chosen, len(_TERMS) - 1)]
        rows = ["." * 10] * _ROWS + term.picture.split()
        note = Note("", term.name, term.meaning, Diagram(tuple(rows[-_ROWS:])), lines=3)
        buttons = (
            Button(each.name, partial(self._choose, number), inline=True)
            for number, each in enumerate(_TERMS)
        )
        return Page("sheet", "Terms", (note, *buttons, Button("Back", self.back)))
