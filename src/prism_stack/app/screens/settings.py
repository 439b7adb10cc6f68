"""The settings screen. A well beside it shows each change at once."""

from functools import partial

from prism_stack.app.context import Context
from prism_stack.app.demo import Demo
from prism_stack.app.frame import Field, Music, Request
from prism_stack.app.menu import Menu, step_through
from prism_stack.app.page import Button, Choice, Page, Slider, Toggle
from prism_stack.app.screens.bindings import BindingsMenu
from prism_stack.app.screens.handling import HandlingMenu
from prism_stack.storage.profile import Profile
from prism_stack.storage.settings import TUNES

_VOLUME_STEPS = 20
_MUSIC_VOLUME = "Music volume"
TUNE = "Tune"


def tune_choice(profile: Profile) -> Choice:
    tune = profile.settings.tune
    return Choice(
        TUNE, tune.title(), lambda step: profile.change(tune=step_through(TUNES, tune, step))
    )


class SettingsMenu(Menu):
    caption = "Settings"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._demo = Demo()
        self._voice = context.screens[-1].look

    def compose(self) -> Page:
        context = self.context
        ask = partial(context.requests.append, Request.TOGGLE_FULL_SCREEN)
        full_screen = Button("Full screen", ask, inline=True)  # a phone has no F11
        return Page(
            "sheet",
            "Settings",
            (
                self._volume("master_volume", "Volume"),
                self._toggle("muted", "Mute", "Silence every sound"),
                tune_choice(self.context.profile),
                self._volume("music_volume", _MUSIC_VOLUME),
                self._toggle("reduced_motion", "Reduced motion", "No drift, nudges or streaks"),
                self._toggle("high_contrast", "High contrast", "Letters and bold edges on blocks"),
                self._toggle("ghost", "Ghost", "Show where the piece will land"),
                Button("Handling", lambda: context.open(HandlingMenu(context)), inline=True),
                Button("Keys", lambda: context.open(BindingsMenu(context)), inline=True),
                *([full_screen] if context.options.in_a_page else []),
                Button("Back", self.back, inline=True),
            ),
        )

    def _toggle(self, name: str, label: str, detail: str) -> Toggle:
        profile = self.context.profile
        on = getattr(profile.settings, name)
        return Toggle(label, detail, on, lambda on: profile.change(**{name: on}))

    def _volume(self, name: str, label: str) -> Slider:
        profile = self.context.profile
        volume = getattr(profile.settings, name)
        return Slider(
            label,
            f"{volume:.0%}",
            round(volume * _VOLUME_STEPS),
            _VOLUME_STEPS,
            lambda position: profile.change(**{name: position / _VOLUME_STEPS}),
        )

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        self._demo.advance(elapsed_us)

    def field(self) -> Field:
        return self._demo.field()._replace(caption="Preview")

    def music(self) -> Music | None:
        return self.context.music(self._voice, self.control().label not in (TUNE, _MUSIC_VOLUME))
