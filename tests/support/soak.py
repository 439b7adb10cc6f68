"""Long stretches of bot play for the soak tests. Each starts from the title screen."""

from functools import partial

from prism_stack.app.gameplay.modes import MODES
from prism_stack.app.outputs.page import Button
from prism_stack.bot.autopilot import Autopilot
from prism_stack.engine.handling import TICKS_PER_SECOND
from support.invariants import assert_title_is_reachable, go_back_by_keyboard, screens

FRAME_US = 100_000
STRENGTH = "steady"  # the strong bot runs the same code, and takes far longer over it
_START_LABELS = ("New game", "Give up", "Play", "Start")


def watch(player, seconds):
    """Leave the Watch screen running, from call to call, and start again if the bot loses."""

    def begin():
        if len(screens(player)) == 1:
            player.choose("Watch")
            player.select("Strength")
            while player.selected.value != STRENGTH.title():
                player.tap("right")
            player.choose("Start")
        elif player.page:
            player.choose("Watch again")

    _play(player, seconds, begin)


def record(player, seconds):
    """Have the bot press the buttons of a player's game, in each mode for an equal time."""

    def begin(mode):
        assert_title_is_reachable(player, go_back_by_keyboard)
        player.choose(mode.name)
        while player.page:
            labels = [item.label for item in player.page.items if isinstance(item, Button)]
            player.choose(next(label for label in _START_LABELS if label in labels))
        session = screens(player)[-1].session
        session.advance = partial(session.advance, before_a_tick=Autopilot(session, STRENGTH).step)

    for mode in MODES.values():
        _play(player, seconds / len(MODES), partial(begin, mode))
    assert_title_is_reachable(player, go_back_by_keyboard)


def _play(player, seconds, begin):
    """Only the ticks of games count toward the time; menus and countdowns come on top."""
    ticks_left = seconds * TICKS_PER_SECOND
    while ticks_left > 0:
        begin()
        while ticks_left > 0 and not player.page:
            before = player.view.ticks
            player.step(FRAME_US)
            player.events.clear()
            ticks_left -= player.view.ticks - before
