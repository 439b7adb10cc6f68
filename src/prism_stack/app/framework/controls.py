"""Whose keys and handling a screen uses: the usual ones, or those of one of two players."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from prism_stack.app.inputs.keymap import KEYBOARD_HALVES, REBINDABLE, Keymap, Meaning
from prism_stack.engine.actions import Action
from prism_stack.storage.profile import Profile
from prism_stack.storage.settings import PLAYER_SETTINGS, PlayerControls, Settings


class Controls:
    """The keys and handling of whoever plays alone."""

    owner = ""  # the name of the player, if two share the machine
    rebindable: Mapping[Meaning, str] = REBINDABLE

    def __init__(self, profile: Profile, keys: Keymap) -> None:
        self._profile = profile
        self.keys = keys

    @property
    def stored(self) -> Settings | PlayerControls:
        return self._profile.settings

    def change(self, **values: Any) -> None:
        """Save some of the handling's times, or the `keys`."""
        self._store(values)
        self.keys.bind(self.stored.keys)

    def _store(self, values: dict[str, Any]) -> None:
        self._profile.change(**values)

    def other_owner_of(self, key: str) -> str:
        """Return the name of another player who uses a key, or "" if none does."""
        return ""


class SharedControls(Controls):
    """The keys and handling of one of two players, who start with half of the keyboard each."""

    rebindable = {action: REBINDABLE[action] for action in Action}  # noqa: RUF012 (never changed)

    def __init__(self, profile: Profile, usual_keys: Keymap, seat: int) -> None:
        self.owner = f"Player {seat + 1}"
        self._seat, self._usual_keys = seat, usual_keys
        stored = getattr(profile.settings, PLAYER_SETTINGS[seat])
        super().__init__(profile, Keymap(stored.keys, KEYBOARD_HALVES[seat]))
        self.keys.printed, self.keys.limits = usual_keys.printed, usual_keys.limits

    @property
    def stored(self) -> PlayerControls:
        stored: PlayerControls = getattr(self._profile.settings, PLAYER_SETTINGS[self._seat])
        return stored

    def _store(self, values: dict[str, Any]) -> None:
        self._profile.change(**{PLAYER_SETTINGS[self._seat]: replace(self.stored, **values)})

    def other_owner_of(self, key: str) -> str:
        other = SharedControls(self._profile, self._usual_keys, 1 - self._seat)
        return other.owner if other.keys.action(key) else ""
