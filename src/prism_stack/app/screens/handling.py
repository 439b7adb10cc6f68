"""The handling screen: how held keys behave, with a well to try them in."""

from typing import NamedTuple

from prism_stack.app.arrangements.chrome import Chrome
from prism_stack.app.arrangements.pages import standard_tree
from prism_stack.app.framework.controls import Controls
from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context, Interruption
from prism_stack.app.gameplay.controller import GameController, GameplayScreen
from prism_stack.app.gameplay.session import Session
from prism_stack.app.gameplay.setup import HANDLING_SETTINGS, handling_for
from prism_stack.app.inputs.events import Hover, Pointing
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Field
from prism_stack.app.outputs.page import Button, Hint, Page, Paragraph, Slider
from prism_stack.app.outputs.tree import Node, Responsive
from prism_stack.engine.game import Game
from prism_stack.engine.handling import milliseconds_in, ticks_in
from prism_stack.engine.rulesets import MODERN


class _SliderText(NamedTuple):
    """The range and the words of one handling slider."""

    label: str
    most_ticks: int
    at_zero: str
    explanation: str


# In the order of HANDLING_SETTINGS.
_SLIDERS = (
    _SliderText("Repeat delay", 40, "0 ms", "The wait before a held direction repeats (DAS)."),
    _SliderText("Repeat interval", 12, "Instant", "The time between repeats (ARR)."),
    _SliderText("Repeat cut", 20, "Off", "A pause in repeats after a turn or spawn (DCD)."),
    _SliderText("Soft drop", 12, "Instant", "The time that a soft drop takes for each row."),
    _SliderText("Drop guard", 30, "Off", "No hard drop this soon after a lock by timer."),
)
PRESETS = {
    "Standard": (150, 33, 0, 33, None),
    "Fast": (100, 17, 0, 8, None),
    "Instant": (83, 0, 17, 0, None),
}
_UNSET = (None,) * len(_SLIDERS)
_NO_RELEASES = "This terminal repeats keys at its own rate."


class HandlingMenu(Menu):
    """A slider for each handling setting, and presets that set them all."""

    caption = "Handling"

    def __init__(self, context: Context, controls: Controls | None = None) -> None:
        super().__init__(context)
        self._controls = controls or context.services.controls
        self._test_screen = HandlingTestScreen(context, self, self._controls)
        self.default_action = self._try

    def compose(self) -> Page:
        explanations = [slider.explanation for slider in _SLIDERS]
        return Page(
            "sheet",
            f"{self._controls.owner} handling".strip().capitalize(),
            (
                *map(self._slider, range(len(_SLIDERS))),
                *(self._preset(label, values) for label, values in PRESETS.items()),
                self._preset("Reset", _UNSET),
                Button("Try it", self._try),
                Button("Back", self.back),
                Paragraph(
                    explanations[self._chosen] if self._chosen < len(_SLIDERS) else self._state(),
                    lines=1,
                ),
                *([Paragraph(_NO_RELEASES, "warning")] if self.keys.limits.only_taps else []),
            ),
        )

    def _state(self) -> str:
        values = tuple(getattr(self._controls.stored, name) for name in HANDLING_SETTINGS)
        where = f"for {self._controls.owner}" if self._controls.owner else "in every mode"
        if values == _UNSET:
            return "Each mode is using its own timing."
        for name, preset in PRESETS.items():
            if preset == values:
                return f"{name} timing is in use {where}."
        return f"Your timing is in use {where}."

    def _slider(self, number: int) -> Slider:
        controls, name = self._controls, HANDLING_SETTINGS[number]
        label, most, at_zero, _ = _SLIDERS[number]
        ticks = ticks_in(getattr(handling_for(MODERN, controls.stored), name))
        value = f"{milliseconds_in(ticks)} ms" if ticks else at_zero
        if name == "drop_guard_ms" and controls.stored.drop_guard_ms is None:
            value = "By mode"  # races have one and the other modes do not
        return Slider(
            label,
            value,
            min(ticks, most),
            most,
            lambda ticks: controls.change(**{name: milliseconds_in(ticks)}),
        )

    def _preset(self, label: str, values: tuple[int | None, ...]) -> Button:
        changes = dict(zip(HANDLING_SETTINGS, values, strict=True))
        return Button(label, lambda: self._controls.change(**changes), inline=True)

    def _try(self) -> None:
        self._test_screen = HandlingTestScreen(self.context, self, self._controls)
        self.navigation.open(self._test_screen)

    def field(self) -> Field:
        return self._test_screen.field()._replace(caption="Your test well")


class HandlingTestScreen(GameplayScreen):
    """Lets the keys move a piece in the well beside the menu. Nothing is scored or saved."""

    caption = "Handling"
    corner = "back"

    def __init__(self, context: Context, menu: Menu, controls: Controls) -> None:
        super().__init__(context)
        self._menu, self._controls = menu, controls
        self.controller = self._new_game()

    def _new_game(self) -> GameController:
        game = Game(MODERN, handling=handling_for(MODERN, self._controls.stored))
        return GameController(self._controls.keys, Session(game, self.services.emit))

    def is_player_key(self, key: str) -> bool:
        return self._controls.keys.action(key) is not None

    def advance(self, elapsed_us: int) -> None:
        self.controller.advance(elapsed_us)
        if self.controller.session.is_over:
            self.controller = self._new_game()

    def key_down(self, key: str) -> None:
        if self.keys.means(key, Command.PAUSE) and not self.is_player_key(key):
            self.navigation.close()
        else:
            self.controller.key_down(key)

    def point(self, pointing: Pointing) -> None:
        if not isinstance(pointing, Hover):
            self.navigation.close()
            self._menu.point(pointing)

    def interrupt(self, reason: Interruption) -> None:
        self.navigation.close()

    def page(self) -> Page:
        return self._menu.compose()

    def tree(self, page: Page | None, field: Field | None, chrome: Chrome) -> Node:
        """An upright screen has no room for the menu beside the well."""
        with_menu = standard_tree(page, field, chrome)
        return Responsive(with_menu, standard_tree(None, field, chrome), with_menu)

    def field(self) -> Field:
        return self.controller.session.field()._replace(caption="Try it")

    def hints(self) -> tuple[Hint, ...]:
        return (*self.control_hints(), self.keys.hint("Done", Command.PAUSE))
