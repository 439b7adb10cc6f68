"""What a display looks like in a terminal."""

from prism_stack.frontends.terminal.cells import TerminalInfo
from prism_stack.frontends.terminal.screen import TerminalScreen

PLAIN = TerminalInfo(80, 24, 0, False)


def draw(display, terminal=PLAIN):
    """Return the grid of characters that a fresh terminal shows."""
    return TerminalScreen().draw(display, terminal)


def terminal_text(display, terminal=PLAIN):
    return "\n".join(draw(display, terminal).lines())
