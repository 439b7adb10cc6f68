"""The player's preferences.

To add a setting, add a field to `Settings`. Its declaration gives its name in settings.json, the
values that it allows, its label on the Settings screen and its default.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, get_type_hints

from prism_stack.replay.recorded_match import MAX_NAME_LENGTH
from prism_stack.schema.constraints import Between, Constraint, OneOf, OrNull, Printable
from prism_stack.schema.reader import StoredAs, check
from prism_stack.storage.bindings import Bindings, parse_bindings

TUNE_NAMES = ("A", "B", "C")  # The tunes themselves are in sound/tunes.py.
MAX_WHOLE_NUMBER = 2**53 - 1  # This is the last integer that every JSON reader holds exactly.


class SettingLabel(NamedTuple):
    """A setting's text on screen. Labelled settings get a row each, in the order declared."""

    label: str
    detail: str = ""


Flag = Annotated[bool, OneOf((True, False))]
Share = Annotated[float, Between(0.0, 1.0)]
Milliseconds = Annotated[int | None, OrNull(Between(0, 1000))]  # None means the rule set's own.
WholeNumber = Annotated[int, Between(0, MAX_WHOLE_NUMBER)]
# The options that the player chose before a game, each as a pair such as ("dig/goal", 10).
Choices = Annotated[
    tuple[tuple[str, int], ...],
    StoredAs(dict[str, WholeNumber], lambda choices: tuple(choices.items())),
]
Keys = Annotated[Bindings, StoredAs(dict[str, list[str]], parse_bindings)]


@dataclass(frozen=True, slots=True)
class PlayerControls:
    """The handling and the keys of one of two players at one machine."""

    repeat_delay_ms: Milliseconds = None
    repeat_interval_ms: Milliseconds = None
    repeat_cut_ms: Milliseconds = None
    soft_drop_interval_ms: Milliseconds = None
    drop_guard_ms: Milliseconds = None
    keys: Keys = ()


PLAYER_SETTINGS = ("player_1", "player_2")


@dataclass(frozen=True, slots=True)
class Settings:
    """The player's preferences. A value that breaks its constraint raises a `ValueError`."""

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
    keys: Keys = ()
    player_1: PlayerControls = field(default_factory=PlayerControls)
    player_2: PlayerControls = field(default_factory=PlayerControls)
    name: Annotated[str | None, OrNull(Printable(MAX_NAME_LENGTH))] = None  # in a room
    last_server: Annotated[str | None, OrNull(Printable(300))] = None
    last_mode: str = "marathon"
    choices: Choices = ()
    games_finished: WholeNumber = 0

    def __post_init__(self) -> None:
        for name, constraint in SETTING_CONSTRAINTS.items():
            check(name, getattr(self, name), constraint)


def _annotations_of_kind(kind: type) -> dict[str, Any]:
    """Return each setting's annotation of one class, for the settings that have one."""
    return {
        name: annotation
        for name, hint in get_type_hints(Settings, include_extras=True).items()
        for annotation in getattr(hint, "__metadata__", ())
        if isinstance(annotation, kind)
    }


SETTING_CONSTRAINTS: dict[str, Constraint] = _annotations_of_kind(Constraint)
SETTING_LABELS: dict[str, SettingLabel] = _annotations_of_kind(SettingLabel)
