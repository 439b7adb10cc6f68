"""Helpers that play matches in the app: a person at the keys, and the screens of Versus."""

from prism_stack.app.inputs.events import Key
from support.player import Player

COUNTDOWN_SECONDS = 1.5
ROUND_END_SECONDS = 2.5


def against(bot, store=None, **options):
    """Return a player whose match against a bot has just finished its countdown."""
    player = Player(store, mode="versus", bot=bot, **options)
    player.wait(COUNTDOWN_SECONDS)
    return player


def two_players(store=None, **options):
    """Return a player at the screen on which two people join."""
    player = Player(store, **options)
    player.tap("tab")
    player.choose("Two players")
    return player


def at_one_keyboard(store=None, **options):
    player = two_players(store, **options)
    player.tap("a", "left", "enter")
    player.wait(COUNTDOWN_SECONDS)
    return player


def sides(player):
    return player.display.field.match.sides


def views(player):
    return [side.field.view for side in sides(player)]


def top_out(player, seat=0, drop="space"):
    """Drop a seat's pieces where they appear until it is out. No time passes."""
    for _ in range(100):
        if views(player)[seat].phase == "over":
            return
        player.send(Key(drop, True), Key(drop, False))
    raise AssertionError("the seat is still in")


def lose_round(player, seat=0, drop="space"):
    """Top out, and wait until the next round's countdown is over or the result is shown."""
    top_out(player, seat, drop)
    player.wait(ROUND_END_SECONDS + COUNTDOWN_SECONDS + 0.1)


def lose_match(player):
    """Lose every round against a bot, and wait for the result."""
    while not player.page:
        player.wait(COUNTDOWN_SECONDS, frame_us=100_000)
        top_out(player)
        player.wait(ROUND_END_SECONDS + 0.1, frame_us=100_000)
