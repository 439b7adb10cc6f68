"""The player's preferences. One line declares a setting: its name, values and default."""

from dataclasses import dataclass
from typing import Annotated, get_type_hints

from prism_stack.storage.bindings import Bindings
from prism_stack.storage.values import Allowed, Between, OneOf, OrUnset, check

TUNES = ("off", "A", "B", "C")

Flag = Annotated[bool, OneOf((True, False))]
Milliseconds = Annotated[int | None, OrUnset(Between(0, 1000))]  # unset: each rule set's own


@dataclass(frozen=True, slots=True)
class Settings:
    """Always valid: a value that is not allowed raises a ValueError that names it."""

    master_volume: Annotated[float, Between(0.0, 1.0)] = 0.7
    muted: Flag = False
    reduced_motion: Flag = False
    high_contrast: Flag = False
    tune: Annotated[str, OneOf(TUNES)] = "A"
    music_volume: Annotated[float, Between(0.0, 1.0)] = 0.6
    ghost: Flag = True
    repeat_delay_ms: Milliseconds = None
    repeat_interval_ms: Milliseconds = None
    repeat_cut_ms: Milliseconds = None
    soft_drop_interval_ms: Milliseconds = None
    drop_guard_ms: Milliseconds = None
    keys: Bindings = ()  # checked as the file is read

    def __post_init__(self) -> None:
        for name, allowed in ALLOWED_SETTINGS.items():
            check(name, getattr(self, name), allowed)


ALLOWED_SETTINGS: dict[str, Allowed] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Settings, include_extras=True).items()
    if name != "keys"
}
