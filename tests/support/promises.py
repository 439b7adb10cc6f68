"""What must hold whatever the player has done, as checks for the monkey."""

from importlib import import_module
from pkgutil import walk_packages

import prism_stack.app
from prism_stack.app.framework.screen import Screen
from prism_stack.app.gameplay.autosaver import Autosaver
from prism_stack.app.gameplay.controller import GameController
from prism_stack.app.inputs.events import CORNER
from prism_stack.app.inputs.key_repeat import KeyRepeat
from prism_stack.app.outputs.page import Button
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.engine.events import HardDropped, Held, Moved, SoftDropped, Turned
from prism_stack.replay.errors import ReplayError
from prism_stack.replay.replay import Replay
from prism_stack.shell import Touch
from support.stores import SlowStore

_WAYS_OUT = ("Title", "Leave practice", "Leave", "Back", "Keep")
_TRIES_A_SCREEN = 8
_STEP_US = 250_000


def screens(player):
    return player.app._navigation.screens


def unvisited(visited):
    """Name each kind of screen in the source that is not among these classes."""
    for module in walk_packages(prism_stack.app.__path__, "prism_stack.app."):
        import_module(module.name)
    kinds = [Screen]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return [kind.__name__ for kind in kinds if not any(issubclass(v, kind) for v in visited)]


def _parts(player, kind):
    """Each part of this kind in any open screen, and the name of that screen."""
    return [
        (part, type(screen).__name__)
        for screen in screens(player)
        for part in vars(screen).values()
        if isinstance(part, kind)
    ]


def no_key_is_stuck(player):
    """With no key held, nothing is down on any screen and nothing moves of itself."""
    assert not player.app._keys_down, (
        f"stuck key: {player.app._keys_down} would be taken for a repeat"
    )
    for key_repeat, screen in _parts(player, KeyRepeat):
        assert not key_repeat.key, f"stuck key: {key_repeat.key} repeats on {screen}"
    player.events.clear()
    was_playing = player.frame.playing
    player.wait(0.5, _STEP_US)
    for controller, screen in _parts(player, GameController):
        assert not controller.session.game._buttons_down, f"stuck key: a button is down on {screen}"
    for event in player.events:
        if was_playing:
            moves = isinstance(event, Moved | Turned | Held | SoftDropped | HardDropped)
        else:
            moves = event is UiEvent.MENU_MOVE
        assert not moves, f"stuck key: {event} with no key down"


def _played_through(data, name):
    """A replay that does not give the result that it states raises ReplayError."""
    replay = Replay.from_bytes(data, name)
    return replay.game_at(replay.result.ticks)


def open_games_verify(player):
    """The record of each open game gives the very board on show. Return how many there are."""
    autosavers = _parts(player, Autosaver)
    for autosaver, _ in autosavers:
        played = _played_through(autosaver.replay().to_bytes(), "the game in play")
        assert played.view() == autosaver.session.game.view(), "the record gives another game"
    return len(autosavers)


class CheckedStore(SlowStore):
    """Plays through every replay and saved game as it is written."""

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


def _by_buttons(player, back, down, confirm):
    if screens(player)[-1].is_pause:  # where going back resumes
        for _ in player.page.items:
            if player.selected.label not in _WAYS_OUT:
                player.tap(down)
        player.tap(confirm)
    else:
        player.tap(back)


def by_keyboard(player):
    _by_buttons(player, "escape", "down", "enter")


def by_pad(player):
    """A player who has rebound anything may have left the pad no button to pause with."""
    if player.app.bindings:
        by_keyboard(player)
    else:
        _by_buttons(player, "pad start" if player.frame.playing else "pad b", "pad down", "pad a")


def by_finger(player):
    player.send(Touch("press", -1, -1), Touch("cancel", -1, -1))
    items = dict(enumerate(player.page.items if player.page else ()))
    ways = [n for n, item in items.items() if isinstance(item, Button) and item.label in _WAYS_OUT]
    targets = {target.item: target.area for target in player.scene().targets}
    if area := next((targets[item] for item in (*ways, CORNER) if item in targets), None):
        player.send(*(Touch(phase, area.center_x, area.center_y) for phase in ("press", "release")))


DEVICES = by_keyboard, by_pad, by_finger


def there_is_a_way_home(player, device):
    """Going back again and again, with one device alone, ends at the title."""
    for _ in range(_TRIES_A_SCREEN * len(screens(player))):
        if len(screens(player)) == 1:
            break
        device(player)
        player.wait(0.5, _STEP_US)
    names = [type(screen).__name__ for screen in screens(player)]
    assert names == ["TitleScreen"], f"dead end {device.__name__.replace('_', ' ')}: {names}"
