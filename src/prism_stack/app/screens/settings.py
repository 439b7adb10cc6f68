"""The settings screen. A well beside it shows each change at once."""

from prism_stack.app.context import Context
from prism_stack.app.demo import Demo
from prism_stack.app.frame import Field
from prism_stack.app.keys import Command
from prism_stack.app.menu import Menu
from prism_stack.app.page import Button, Hint, Page, Slider, Toggle

_VOLUME_STEPS = 20


class SettingsMenu(Menu):
    caption = "Settings"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._demo = Demo()

    def compose(self) -> Page:
        return Page(
            "sheet",
            "Settings",
            (
                self._volume("master_volume", "Volume"),
                self._toggle("muted", "Mute", "Silence every sound"),
                self._toggle("reduced_motion", "Reduced motion", "No drift, nudges or streaks"),
                self._toggle("high_contrast", "High contrast", "Letters and bold edges on blocks"),
                Button("Back", self.back),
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

    def hints(self) -> tuple[Hint, ...]:
        choose, *rest = super().hints()
        return (choose, self.context.hint("Adjust", Command.LEFT, Command.RIGHT), *rest)
