"""The pause menu."""

from prism_stack.app.frame import Music
from prism_stack.app.page import Button, Page
from prism_stack.app.screens.dialog import Dialog
from prism_stack.app.screens.settings import SettingsMenu


class Pause(Dialog):
    is_pause = True
    back_does = "Resume"

    def music(self) -> Music | None:
        return self.context.music(self.look, paused=True)

    def compose(self) -> Page:
        context = self.context
        return Page(
            "dialog",
            "Paused",
            (
                Button("Resume", self.back),
                Button("Restart", self.play.restart),
                Button("Settings", lambda: context.open(SettingsMenu(context))),
                Button("Title", context.go_home),
            ),
        )
