"""The player's preferences. One declaration gives a setting's name, values, words and default."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, get_type_hints

from prism_stack.schema.constraints import Allowed, Between, OneOf, OrUnset, check
from prism_stack.storage.bindings import Bindings

TUNE_NAMES = ("A", "B", "C")  # written out in sound/tunes.py


class SettingLabel(NamedTuple):
    """What a setting is called. One that has words gets a row in Settings, in declared order."""

    label: str
    detail: str = ""


Flag = Annotated[bool, OneOf((True, False))]
Share = Annotated[float, Between(0.0, 1.0)]
Milliseconds = Annotated[int | None, OrUnset(Between(0, 1000))]  # unset: each rule set's own
Choices = tuple[tuple[str, int], ...]  # what was chosen before a game, such as ("dig/goal", 10)


@dataclass(frozen=True, slots=True)
class Settings:
    """Always valid: a value that is not allowed raises a ValueError that names it."""

    master_volume: Annotated[Share, SettingLabel("Volume")] = 0.7
    muted: Annotated[Flag, SettingLabel("Mute", "Silence every sound")] = False
    tune: Annotated[str, OneOf(("off", *TUNE_NAMES)), SettingLabel("Tune")] = "A"
    music_volume: Annotated[Share, SettingLabel("Music volume")] = 0.6
    reduced_motion: Annotated[
        Flag, SettingLabel("Reduced motion", "No drift, nudges or streaks")
    ] = False
    high_contrast: Annotated[Flag, SettingLabel("High contrast", "Lettered, bold-edged blocks")] = (
        False
    )
    ghost: Annotated[Flag, SettingLabel("Ghost", "Show where the piece will land")] = True
    repeat_delay_ms: Milliseconds = None
    repeat_interval_ms: Milliseconds = None
    repeat_cut_ms: Milliseconds = None
    soft_drop_interval_ms: Milliseconds = None
    drop_guard_ms: Milliseconds = None
    keys: Bindings = ()  # checked as the file is read
    last_mode: str = "marathon"
    choices: Choices = ()

    def __post_init__(self) -> None:
        for name, allowed in SETTING_CONSTRAINTS.items():
            check(name, getattr(self, name), allowed)


_DECLARED = {
    name: hint.__metadata__
    for name, hint in get_type_hints(Settings, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}
SETTING_CONSTRAINTS: dict[str, Allowed] = {name: notes[0] for name, notes in _DECLARED.items()}
SETTING_LABELS: dict[str, SettingLabel] = {
    name: notes[1] for name, notes in _DECLARED.items() if notes[1:]
}
