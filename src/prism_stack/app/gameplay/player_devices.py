"""Which of two players at one machine has joined, and with which pad."""

from prism_stack.app.inputs.gamepad import Gamepads

PLAYERS = (0, 1)


class PlayerDevices:
    """A player who has joined without a pad, or whose pad is gone, has half of the keyboard."""

    def __init__(self, gamepads: Gamepads) -> None:
        self._gamepads = gamepads
        self._pads: dict[int, int | None] = {}  # for each player who has joined

    def has_joined(self, player: int) -> bool:
        return player in self._pads

    def has_pad(self, player: int) -> bool:
        pad = self._pads.get(player)
        return pad is not None and self._gamepads.is_plugged_in(pad)

    def join_by_keyboard(self, player: int) -> bool:
        """Seat a player at their half of the keyboard, and tell whether that changed anything.

        A pad that had taken this place moves to the other, if that is free.
        """
        other = 1 - player
        if self.has_pad(player) and not self.has_joined(other):
            self._pads[other] = self._pads[player]
        elif self.has_joined(player):
            return False
        self._pads[player] = None
        return True

    def join_by_pad(self, pad: int) -> bool:
        """Give a new pad the first free place, and tell whether that changed anything."""
        free = [player for player in PLAYERS if not self.has_joined(player)]
        if self.player_with(pad) is not None or not free:
            return False
        self._pads[free[0]] = pad
        return True

    def player_with(self, pad: int) -> int | None:
        """Return who holds a pad. A new one replaces a pad that has been unplugged."""
        for player, own_pad in self._pads.items():
            if own_pad == pad:
                return player
        for player, own_pad in self._pads.items():
            if own_pad is not None and not self.has_pad(player):
                self._pads[player] = pad
                return player
        return None

    def clear(self) -> None:
        self._pads.clear()
