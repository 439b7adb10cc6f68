"""The invariants that the monkey test checks, which must hold after any input."""

from importlib import import_module
from pkgutil import walk_packages

import prism_stack.app
from prism_stack.app.framework.screen import Screen
from prism_stack.app.gameplay.autosaver import Autosaver
from prism_stack.app.gameplay.controller import GameController
from prism_stack.app.gameplay.match_saver import MatchSaver
from prism_stack.app.gameplay.match_session import MatchSession
from prism_stack.app.gameplay.move_demo import MoveDemo
from prism_stack.app.gameplay.online_play import OnlinePlay
from prism_stack.app.inputs.events import CORNER, System
from prism_stack.app.inputs.key_repeat import KeyRepeat
from prism_stack.app.outputs.page import Button
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.app.screens.give_up import GiveUpQuestion
from prism_stack.app.screens.room_menus import StopHostingMenu
from prism_stack.engine.events import HardDropped, Held, Moved, SoftDropped, Turned
from prism_stack.replay.errors import ReplayError
from prism_stack.replay.replay import Replay
from prism_stack.shell.touch import Touch
from support.stores import SlowStore

_EXIT_LABELS = (
    "Title",
    "Leave practice",
    "Lobby",
    "To the lobby",
    "Leave",
    "Leave the room",
    "Close the room",
    "Give up",
    "Back",
    "Cancel",
    "Keep",
)
_TRIES_PER_SCREEN = 8
_STEP_US = 250_000


def screens(player):
    return player.app._navigation.screens


def unvisited_screens(visited):
    """Name each kind of screen in the source that is not among these classes."""
    for module in walk_packages(prism_stack.app.__path__, "prism_stack.app."):
        import_module(module.name)
    kinds = [Screen]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return [kind.__name__ for kind in kinds if not any(issubclass(v, kind) for v in visited)]


def _attributes_of_type(player, kind):
    """Return each attribute of this type on any open screen, with that screen's name."""
    return [
        (part, type(screen).__name__)
        for screen in screens(player)
        for part in vars(screen).values()
        if isinstance(part, kind)
    ]


def assert_no_key_is_stuck(player):
    """Check that, with no key held, no screen believes one is down and nothing moves."""
    assert not player.app._keys_down, (
        f"stuck key: {player.app._keys_down} would be taken for a repeat"
    )
    for key_repeat, screen in _attributes_of_type(player, KeyRepeat):
        assert not key_repeat.key, f"stuck key: {key_repeat.key} repeats on {screen}"
    player.events.clear()
    was_playing = player.frame.playing
    shows_a_move = bool(_attributes_of_type(player, MoveDemo))
    player.wait(0.5, _STEP_US)
    for controller, screen in _attributes_of_type(player, GameController):
        assert not controller.session.game._buttons_down, f"stuck key: a button is down on {screen}"
    for match, screen in _attributes_of_type(player, MatchSession):
        for seat, session in zip(match.seats, match.sessions, strict=True):
            is_stuck = seat.is_person and session.game._buttons_down and not match.is_round_over
            assert not is_stuck, f"stuck key: a button is down on {screen}"
    for online, screen in _attributes_of_type(player, OnlinePlay):
        # After a failure the game never runs again: trying again makes a new client.
        match = None if online.client.connection.failure else online.client.match
        own = match and match.round and match.round.own_game
        assert not (own and own.game._buttons_down), f"stuck key: a button is down on {screen}"
    was_counting = bool(
        _attributes_of_type(player, MatchSession | OnlinePlay)
    )  # a countdown ticks by itself
    for event in player.events:
        if was_playing:
            moves = isinstance(event, Moved | Turned | Held | SoftDropped | HardDropped)
            moves &= not shows_a_move
        else:
            moves = event is UiEvent.MENU_MOVE and not was_counting
        assert not moves, f"stuck key: {event} with no key down"


def _played_through(data, name):
    """Play a replay to its end. This raises ReplayError if its stated result is wrong."""
    replay = Replay.from_bytes(data, name)
    return replay.game_at(replay.result.ticks)


def verify_open_games(player):
    """Check that each open game's recording gives the board on show, and return their number."""
    autosavers = _attributes_of_type(player, Autosaver)
    for autosaver, _ in autosavers:
        played = _played_through(autosaver.replay().to_bytes(), "the game in play")
        assert played.view() == autosaver.session.game.view(), "the record gives another game"
    match_savers = _attributes_of_type(player, MatchSaver)
    for saver, _ in match_savers:
        _played_through(saver.replay().to_bytes(), "the match in play")
    return len(autosavers) + len(match_savers)


class CheckedStore(SlowStore):
    """A store that plays through every replay and saved game as it is written."""

    verified = 0

    def update(self, name, max_bytes, updater):
        super().update(name, max_bytes, updater)
        assert not name.startswith("damaged/"), f"the game could not read its own {name}"
        if name.endswith(".prism") and name in self.blobs:
            try:
                _played_through(self.blobs[name], name)
            except ReplayError as error:  # which the archive might take for a damaged file
                raise AssertionError(error) from error
            self.verified += 1


def _go_back_by_buttons(player, back, down, confirm):
    top = screens(player)[-1]
    # In these, going back means staying.
    if top.is_pause or isinstance(top, StopHostingMenu | GiveUpQuestion):
        for _ in player.page.items:
            if player.selected.label not in _EXIT_LABELS:
                player.tap(down)
        player.tap(confirm)
    else:
        player.tap(back)


def go_back_by_keyboard(player):
    _go_back_by_buttons(player, "escape", "down", "enter")


def go_back_by_pad(player):
    """Go back with the pad, or with the keyboard if rebinding may have left no pause button."""
    if player.app.bindings:
        go_back_by_keyboard(player)
    else:
        _go_back_by_buttons(
            player, "pad start" if player.frame.playing else "pad b", "pad down", "pad a"
        )


def go_back_by_touch(player):
    # After the clock has gone back, which no front end's does, a new screen would ignore fingers.
    locked_out_us = player._shell._touches._locked_out_until_us - player._now_us
    if locked_out_us > 2 * _STEP_US:
        player.step(locked_out_us, System.CLOCK_STOPPED)
    player.send(Touch("press", -1, -1), Touch("cancel", -1, -1))
    items = dict(enumerate(player.page.items if player.page else ()))
    exits = [
        n for n, item in items.items() if isinstance(item, Button) and item.label in _EXIT_LABELS
    ]
    for distance in (10**9, -(10**9)):  # the way out is at one end of a long page
        player.stage.presenter.scroll(distance)
        targets = {target.item: target.area for target in player.targets}
        if area := next((targets[item] for item in (*exits, CORNER) if item in targets), None):
            x, y = area.center_x, area.center_y
            player.send(Touch("press", x, y), Touch("release", x, y))
            return


WAYS_TO_GO_BACK = go_back_by_keyboard, go_back_by_pad, go_back_by_touch


def assert_title_is_reachable(player, go_back):
    """Check that going back repeatedly, with one device alone, ends at the title."""
    for _ in range(_TRIES_PER_SCREEN * len(screens(player))):
        if len(screens(player)) == 1:
            break
        go_back(player)
        player.wait(0.5, _STEP_US)
    names = [type(screen).__name__ for screen in screens(player)]
    assert names == ["TitleScreen"], f"dead end with {go_back.__name__}: {names}"
