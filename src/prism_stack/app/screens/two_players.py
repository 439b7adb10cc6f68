"""The screen on which two players at one machine join, and set up their match."""

from functools import partial

from prism_stack.app.framework.controls import Controls, SharedControls
from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.match_choices import (
    first_to,
    first_to_choice,
    handicap,
    handicap_choice,
)
from prism_stack.app.gameplay.player_devices import PLAYERS, PlayerDevices
from prism_stack.app.gameplay.seats import SharedSeat
from prism_stack.app.inputs.events import PadButton
from prism_stack.app.outputs.page import Button, Page, Paragraph, Table
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.app.screens.match import MatchScreen
from prism_stack.app.screens.player_controls import PlayerControlsMenu
from prism_stack.engine.actions import Action
from prism_stack.storage.bindings import is_pad_button

_HOW_TO_JOIN = "To join, press one of your keys above, or any button on a gamepad."
_READY = "A handicap starts the stronger player on some rows of garbage."
_ROWS = (
    ("Move", (Action.LEFT, Action.RIGHT)),
    ("Soft drop", (Action.SOFT_DROP,)),
    ("Hard drop", (Action.HARD_DROP,)),
    ("Turn", (Action.ROTATE_CCW, Action.ROTATE_CW)),
    ("Half turn", (Action.ROTATE_180,)),
    ("Hold", (Action.HOLD,)),
)


class TwoPlayersScreen(Menu):
    """A key or a pad's button joins if it can, and otherwise works the menu."""

    caption = "Two players"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        profile = self.services.profile
        self._controls = [SharedControls(profile, self.keys, player) for player in PLAYERS]
        self._devices = PlayerDevices(self.services.gamepads)
        self.default_action = self._start

    @property
    def _is_ready(self) -> bool:
        return all(map(self._devices.has_joined, PLAYERS))

    def _player_with_key(self, key: str) -> int | None:
        owners = (player for player in PLAYERS if self._controls[player].keys.action(key))
        return None if is_pad_button(key) else next(owners, None)

    def is_player_key(self, key: str) -> bool:
        return self._player_with_key(key) is not None

    def key_down(self, key: str) -> None:
        player = self._player_with_key(key)
        if player is not None and self._devices.join_by_keyboard(player):
            self.services.emit(UiEvent.MENU_CONFIRM)
        else:
            super().key_down(key)

    def pad_button(self, button: PadButton) -> bool:
        has_joined = button.down and self._devices.join_by_pad(button.pad)
        if has_joined:
            self.services.emit(UiEvent.MENU_CONFIRM)
        return has_joined

    def compose(self) -> Page:
        profile = self.services.profile
        advice = _READY if self._is_ready else _HOW_TO_JOIN
        controls = (
            Button(f"{each.owner} controls", partial(self._open_controls, each), inline=True)
            for each in self._controls
        )
        return Page(
            "sheet",
            "Two players",
            (
                *map(self._table, PLAYERS),
                Paragraph(advice, "quiet" if self._is_ready else "warning", lines=2),
                Button("Start", self._start),
                first_to_choice(profile),
                *(handicap_choice(profile, player) for player in PLAYERS),
                *controls,
                Button("Join again", self._devices.clear, inline=True),
                Button("Back", self.back, inline=True),
            ),
        )

    def _table(self, player: int) -> Table:
        controls, has_pad = self._controls[player], self._devices.has_pad(player)
        controls.keys.labels_gamepad = has_pad
        state = "ready, on a gamepad" if has_pad else "ready, on the keyboard"
        rows = ((does, *controls.keys.first_labels(*actions).split()) for does, actions in _ROWS)
        has_joined = self._devices.has_joined(player)
        heading = f"{controls.owner}: {state if has_joined else 'press a button to join'}"
        return Table(
            (heading,), tuple(rows), keycaps=True, tone="good" if has_joined else "warning"
        )

    def _open_controls(self, controls: Controls) -> None:
        controls.keys.labels_gamepad = False
        self.navigation.open(PlayerControlsMenu(self.context, controls))

    def _start(self) -> None:
        if not self._is_ready:
            self.notices.inform("Both players must join first")
            return
        profile = self.services.profile
        seats = [
            SharedSeat(self._controls[player], handicap(profile, player), self._devices, player)
            for player in PLAYERS
        ]
        self.navigation.open(MatchScreen(self.context, seats, first_to(profile), self._controls))
