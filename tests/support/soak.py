"""Long stretches of bot play for the soak tests. Each starts from the title screen."""

from functools import partial
from itertools import cycle

from prism_stack.app.gameplay.modes import MODES
from prism_stack.app.outputs.page import Button
from prism_stack.app.screens.ladder import LadderScreen
from prism_stack.app.screens.lesson import open_lesson
from prism_stack.app.screens.online_result import OnlineResultScreen
from prism_stack.bot.autopilot import Autopilot
from prism_stack.bot.ladder import LADDER
from prism_stack.bot.pilot import Pilot
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.learn.course import all_lessons
from prism_stack.network.client import RoomClient
from support.invariants import assert_title_is_reachable, go_back_by_keyboard, screens
from support.learning import brief, solve_board
from support.network import host_a_room

FRAME_US = 100_000
STRENGTH = "steady"  # the strong bot runs the same code, and takes far longer over it
_RUNG = "fluorite"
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


def matches(player, seconds):
    """Have a bot sit in the player's seat against its twin, and review each match that ends."""
    frames_left = seconds * 1_000_000 // FRAME_US
    while frames_left > 0:
        player.app._navigation.open(LadderScreen(player.app._context))
        player.send()
        player.choose(LADDER[_RUNG].name)
        match, session = screens(player)[-1].match, None
        while frames_left > 0 and not player.page:
            if session is not match.sessions[0]:
                session = match.sessions[0]
                pilot = Pilot(session, LADDER[_RUNG], frames_left)
                match.seats[0].before_tick = partial(_think_and_press, pilot)
            player.step(FRAME_US)
            player.events.clear()
            frames_left -= 1
        if player.page:
            player.wait(2, FRAME_US)
            player.choose("Review")
            player.wait(5, FRAME_US)
        assert_title_is_reachable(player, go_back_by_keyboard)


def room(player, seconds):
    """Stay in one room, from call to call, where a bot in the player's seat plays its twin."""
    if len(screens(player)) == 1:
        host_a_room(player)
        player.choose("Add bot", f"{LADDER[_RUNG].hardness} {LADDER[_RUNG].name}")
        player.wait(0.2)
        player.choose("Ready")
    client, session = screens(player)[1].play.client, None
    for frame in range(seconds * 1_000_000 // FRAME_US):
        own = client.match and client.match.round and client.match.round.own_game
        if own and own is not session:
            session, pilot = own, Pilot(own, LADDER[_RUNG], frame)
            client.play = partial(RoomClient.play, client, partial(_think_and_press, pilot))
        if isinstance(screens(player)[-1], OnlineResultScreen):
            player.choose("Rematch")
        player.step(FRAME_US)
        player.events.clear()


def _think_and_press(pilot):
    pilot.think()
    pilot.step()


def lessons(player, seconds):
    """Go through the course from its start. On each board, watch the answer and then play it."""
    end_us = player._now_us + seconds * 1_000_000
    for lesson in cycle(all_lessons().values()):
        open_lesson(player.app._context, lesson)
        player.send()
        while not player.page:
            player.tap("w")
            while brief(player).status.startswith(("Now: ", "In all: ")):
                player.step(FRAME_US)
            solve_board(player)
            player.events.clear()
        assert_title_is_reachable(player, go_back_by_keyboard)
        if player._now_us >= end_us:
            return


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
