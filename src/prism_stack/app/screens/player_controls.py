"""The menu that leads to the keys and the handling of one of two players."""

from prism_stack.app.framework.controls import Controls
from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.outputs.page import Button, Page
from prism_stack.app.screens.bindings import BindingsMenu
from prism_stack.app.screens.handling import HandlingMenu


class PlayerControlsMenu(Menu):
    """What is set here leaves the other player, and solo play, as they were."""

    caption = "Two players"

    def __init__(self, context: Context, controls: Controls) -> None:
        super().__init__(context)
        self._controls = controls

    def compose(self) -> Page:
        context, controls = self.context, self._controls
        return Page(
            "dialog",
            controls.owner,
            (
                Button("Keys", lambda: self.navigation.open(BindingsMenu(context, controls))),
                Button("Handling", lambda: self.navigation.open(HandlingMenu(context, controls))),
                Button("Back", self.back),
            ),
        )
