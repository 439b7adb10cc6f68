"""Helpers that play lessons and puzzles in the app, by real keys."""

from prism_stack import Action
from prism_stack.app.inputs.keymap import DEFAULT_KEYS
from prism_stack.app.screens.exercise import ExerciseScreen
from prism_stack.coach.finesse import fewest_presses

STARTED = "2026-01-01T10:00:00Z"


def brief(player):
    return player.display.field.brief


def play_placement(player, placement):
    """Tap the default keys for a placement. Where finesse counts, go to a wall by holding."""
    session = player.app._screen.session
    if "fewest presses" in session.exercise.goal_words:
        presses = fewest_presses(session.game.rules, placement.kind, placement.cells)
        hold = placement.kind != session.game.view().piece.kind
        presses = [(Action.HOLD, False)] * hold + [*presses, (Action.HARD_DROP, False)]
    else:
        presses = [(action, False) for action in session.game.keys_for(placement)]
    for action, to_wall in presses:
        key = DEFAULT_KEYS[action][0]
        player.press(key)
        player.wait(0.5 * to_wall, frame_us=100_000)
        player.release(key)


def solve_board(player):
    """Play the known answer, and wait until the next board or page appears."""
    for placement in player.app._screen.session.exercise.answer:
        play_placement(player, placement)
    assert player.display.field.banner == "Well done"
    player.wait(1.6, frame_us=200_000)


def solve_lesson(player):
    while isinstance(player.app._screen, ExerciseScreen):
        solve_board(player)


def open_puzzles(player):
    """On the Learn tab, whose button also says how many are due."""
    labels = (getattr(item, "label", "") for item in player.page.items)
    player.choose(next(label for label in labels if label.startswith("Your puzzles")))
