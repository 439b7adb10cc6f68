"""A simple player that keeps its stack flat, for app tests that need a game to be won."""

from itertools import pairwise

from prism_stack import Action, Game

KEYS = {
    Action.LEFT: "left",
    Action.RIGHT: "right",
    Action.ROTATE_CW: "x",
    Action.HARD_DROP: "space",
}
_SHIFTS = [[side] * n for side in (Action.LEFT, Action.RIGHT) for n in range(6)]
_PRESS_SEQUENCES = [
    [Action.ROTATE_CW] * n + shift + [Action.HARD_DROP] for n in range(4) for shift in _SHIFTS
]


def presses_for(rules, view):
    """Return the presses that drop the active piece where it leaves the flattest stack."""
    start = Game(rules, seed=0, board=view.rows, queue=view.piece.kind)

    def cost(presses):
        game = start.copy()
        game.tap(*presses)
        after = game.view()
        rows = [row for row in after.hidden_rows + after.rows if "." in row]
        columns = ["".join(column).lstrip(".") for column in zip(*rows, strict=True)]
        heights = [len(column) for column in columns]
        bumps = sum(abs(a - b) for a, b in pairwise(heights))
        holes = sum(column.count(".") for column in columns)
        return 5 * sum(heights) - 8 * after.lines + 12 * holes + 2 * bumps

    return min(_PRESS_SEQUENCES, key=cost)


def stack(player, until, seconds_a_piece=0.2):
    """Play by keys until `until(view)` holds or the game ends."""
    while player.view.phase != "over" and not until(player.view):
        player.wait(seconds_a_piece, frame_us=100_000)
        if player.view.piece and not player.display.field.countdown:
            player.tap(*map(KEYS.get, presses_for(player.display.field.rules, player.view)))
