"""The settings screen. A well beside it shows each change at once."""

from functools import partial

from prism_stack.app.framework.menu import Menu, step_through
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.demo import ScriptedDemo
from prism_stack.app.outputs.frame import Field, Music, Request
from prism_stack.app.outputs.page import Button, Choice, Control, Page, Slider, Toggle
from prism_stack.app.screens.bindings import BindingsMenu
from prism_stack.app.screens.handling import HandlingMenu
from prism_stack.app.screens.your_data import YourDataScreen
from prism_stack.schema.constraints import OneOf
from prism_stack.storage.profile import Profile
from prism_stack.storage.settings import SETTING_CONSTRAINTS, SETTING_LABELS

_SHARE_STEPS = 20


def setting_row(profile: Profile, name: str) -> Control:
    """Return a setting's control: a switch, a choice among values, or a slider for a share."""
    label, detail = SETTING_LABELS[name]
    value, allowed = getattr(profile.settings, name), SETTING_CONSTRAINTS[name]

    def change(to: object) -> None:
        profile.change(**{name: to})

    if isinstance(value, bool):
        return Toggle(label, detail, value, change)
    if isinstance(allowed, OneOf):
        choices = allowed.choices
        return Choice(
            label, str(value).title(), lambda by: change(step_through(choices, value, by)), name
        )
    position = round(value * _SHARE_STEPS)
    return Slider(
        label, f"{value:.0%}", position, _SHARE_STEPS, lambda to: change(to / _SHARE_STEPS), name
    )


def adjusts_music(control: Control) -> bool:
    """Whether a control sets the tune or its volume. Menus play music only while one is chosen."""
    return isinstance(control, Choice | Slider) and control.id in ("tune", "music_volume")


class SettingsMenu(Menu):
    """A row for each setting, and buttons that lead to the other settings screens."""

    caption = "Settings"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._demo = ScriptedDemo()
        self._music_look = context.navigation.top.look

    def compose(self) -> Page:
        context = self.context
        ask = partial(context.services.request, Request.TOGGLE_FULL_SCREEN)
        full_screen = Button("Full screen", ask, inline=True)  # phones and Macs have no F11
        return Page(
            "sheet",
            "Settings",
            (
                *(setting_row(context.services.profile, name) for name in SETTING_LABELS),
                Button(
                    "Handling", lambda: context.navigation.open(HandlingMenu(context)), inline=True
                ),
                Button("Keys", lambda: context.navigation.open(BindingsMenu(context)), inline=True),
                Button(
                    "Your data",
                    lambda: context.navigation.open(YourDataScreen(context)),
                    inline=True,
                ),
                *([full_screen] if context.services.has_full_screen else []),
                Button("Back", self.back, inline=True),
            ),
        )

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        self._demo.advance(elapsed_us)

    def field(self) -> Field:
        return self._demo.field()._replace(caption="Preview")

    def music(self) -> Music | None:
        return self.services.music(self._music_look, paused=not adjusts_music(self.control()))
