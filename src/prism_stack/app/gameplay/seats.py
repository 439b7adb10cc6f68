"""The seats of a match. Each is a source of inputs: a person's keys or pad, or a bot."""

from collections.abc import Callable

from prism_stack.app.framework.clock import SECOND_US
from prism_stack.app.framework.controls import Controls
from prism_stack.app.gameplay.controller import GameController, control_hints
from prism_stack.app.gameplay.player_devices import PlayerDevices
from prism_stack.app.gameplay.session import Session
from prism_stack.app.gameplay.setup import handling_for
from prism_stack.app.inputs.events import PadButton
from prism_stack.app.outputs.page import Hint
from prism_stack.bot.ladder import LADDER, Rung
from prism_stack.bot.pilot import Pilot
from prism_stack.engine.actions import Action
from prism_stack.engine.rulesets import VERSUS
from prism_stack.players.player import OUTSIDE_BOT, Forfeit
from prism_stack.players.player_pilot import AskedPlayer, PlayerPilot
from prism_stack.replay.recorded_match import MatchPlayer
from prism_stack.storage.bindings import is_pad_button

# The share of the time that bots may spend thinking, and the share when a move is overdue.
_THINKING_SHARE, _LATE_THINKING_SHARE = 1 / 6, 1 / 3
_FRAME_SECONDS = 1 / 60  # a slow frame earns no more thinking time than this one does


class Seat:
    """What a match tells whoever plays one of its games. By default a seat ignores it all."""

    is_person = False
    forfeit = ""  # why it has given up this round, if it has

    @property
    def player(self) -> MatchPlayer:
        raise NotImplementedError

    def begin_round(self, session: Session, seed: int) -> None:
        """Take over a new game. The seed is this seat's own."""

    def start_countdown(self, countdown_us: int) -> None:
        """Play starts, or goes on after a pause, when this time has passed."""

    def end_round(self) -> None:
        pass

    def advance(self, elapsed_us: int) -> None:
        pass

    def before_tick(self) -> None:
        pass

    def uses_key(self, key: str) -> bool:
        return False

    def key_down(self, key: str) -> None:
        pass

    def key_up(self, key: str) -> None:
        pass

    def pad_button(self, button: PadButton) -> None:
        pass

    def gesture(self, action: Action) -> None:
        pass

    def release_keys(self) -> None:
        pass

    def hints(self) -> tuple[Hint, ...]:
        return ()


class BotSeat(Seat):
    """A bot of the ladder. It thinks for a part of each frame, so a slow device slows only it.

    `clock` reads seconds, and `bots` is the number of bots that share the thinking time.
    """

    def __init__(self, rung: Rung, clock: Callable[[], float], bots: int = 1) -> None:
        self.rung = rung
        self._clock, self._bots = clock, bots
        self._pilot: Pilot | None = None
        self._seconds_left = 0.0

    @property
    def player(self) -> MatchPlayer:
        return MatchPlayer(self.rung.name, self.rung.key, handling=self.rung.handling)

    def begin_round(self, session: Session, seed: int) -> None:
        self._pilot = Pilot(session, self.rung, seed)

    def end_round(self) -> None:
        self._pilot = None

    def advance(self, elapsed_us: int) -> None:
        """Think. Time that is left over is not saved up, but a slice that overruns is paid back."""
        if not self._pilot:
            return
        share = (_LATE_THINKING_SHARE if self._pilot.is_late else _THINKING_SHARE) / self._bots
        earned = share * min(elapsed_us / SECOND_US, _FRAME_SECONDS)
        owed = min(-min(self._seconds_left, 0), _FRAME_SECONDS)
        deadline = self._clock() + earned - owed
        while (now := self._clock()) < deadline and self._pilot.think():
            pass
        self._seconds_left = deadline - now

    def before_tick(self) -> None:
        if self._pilot:
            self._pilot.step()


class OutsideSeat(Seat):
    """A player in another process, such as a bot that the user wrote."""

    def __init__(self, player: AskedPlayer) -> None:
        self._player = player
        self._pilot: PlayerPilot | None = None

    @property
    def player(self) -> MatchPlayer:
        return MatchPlayer(self._player.name, OUTSIDE_BOT)

    def begin_round(self, session: Session, seed: int) -> None:
        self._pilot, self.forfeit = PlayerPilot(session, self._player), ""

    def before_tick(self) -> None:
        try:
            if self._pilot:
                self._pilot.step()
        except Forfeit as forfeit:
            self.forfeit = str(forfeit)


def seat_for(bot: str | AskedPlayer, clock: Callable[[], float], bots: int = 1) -> Seat:
    """Return the seat for a rung of the ladder, by its key, or for an outside player."""
    return BotSeat(LADDER[bot], clock, bots) if isinstance(bot, str) else OutsideSeat(bot)


class PersonSeat(Seat):
    """The only person in a match, who plays with every key, pad and finger."""

    is_person = True

    def __init__(self, controls: Controls, handicap: int = 0) -> None:
        self._controls, self._handicap = controls, handicap
        self._controller: GameController | None = None
        self._keys_down: dict[str, None] = {}  # an ordered set

    @property
    def player(self) -> MatchPlayer:
        handling = handling_for(VERSUS, self._controls.stored)
        return MatchPlayer(self._controls.owner or "You", None, self._handicap, handling)

    def begin_round(self, session: Session, seed: int) -> None:
        self._controller = GameController(self._controls.keys, session)

    def start_countdown(self, countdown_us: int) -> None:
        """A direction that is still held from the last round starts the game charged."""
        if self._controller:
            session = self._controller.session
            session.set_handling(handling_for(VERSUS, self._controls.stored))
            self._controller = GameController(self._controls.keys, session, countdown_us)
            for key in self._keys_down:
                self._controller.key_down(key)

    def end_round(self) -> None:
        self._controller = None

    def advance(self, elapsed_us: int) -> None:
        if self._controller:
            self._controller.count_down(elapsed_us)

    def uses_key(self, key: str) -> bool:
        return self._controls.keys.action(key) is not None

    def key_down(self, key: str) -> None:
        self._keys_down[key] = None
        if self._controller:
            self._controller.key_down(key)

    def key_up(self, key: str) -> None:
        self._keys_down.pop(key, None)
        if self._controller:
            self._controller.key_up(key)

    def gesture(self, action: Action) -> None:
        if self._controller:
            self._controller.tap(action)

    def release_keys(self) -> None:
        self._keys_down.clear()
        if self._controller:
            self._controller.release_keys()

    def hints(self) -> tuple[Hint, ...]:
        return control_hints(self._controls.keys, VERSUS)


class SharedSeat(PersonSeat):
    """One of two people at one machine, who plays with one pad or else with half the keyboard."""

    def __init__(
        self, controls: Controls, handicap: int, devices: PlayerDevices, number: int
    ) -> None:
        super().__init__(controls, handicap)
        self._devices, self._number = devices, number

    def uses_key(self, key: str) -> bool:
        has_pad = self._devices.has_pad(self._number)
        return not (has_pad or is_pad_button(key)) and super().uses_key(key)

    def key_down(self, key: str) -> None:
        if self.uses_key(key):
            super().key_down(key)

    def key_up(self, key: str) -> None:
        if not is_pad_button(key):
            super().key_up(key)

    def pad_button(self, button: PadButton) -> None:
        if self._devices.player_with(button.pad) == self._number:
            (super().key_down if button.down else super().key_up)(button.name)

    def gesture(self, action: Action) -> None:
        """A finger does not say whose it is."""

    def hints(self) -> tuple[Hint, ...]:
        self._controls.keys.labels_gamepad = self._devices.has_pad(self._number)
        return super().hints()
