"""What some modes show before a game: a title card, and a menu of the start level and more."""

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.mode_choices import ModeChoices
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Music
from prism_stack.app.outputs.page import Button, Hint, Page, Paragraph
from prism_stack.app.screens.play import PlayScreen
from prism_stack.app.screens.settings import is_about_music, setting_row


class _BeforeAGame(Menu):
    def __init__(self, context: Context, plan: ModeChoices) -> None:
        super().__init__(context)
        self._plan = plan
        self.look, self.caption = plan.setup.mode.look, plan.setup.mode.name


class TitleCard(_BeforeAGame):
    corner = "back"

    def compose(self) -> Page:
        start = Button("Start", lambda: self.navigation.open(ModeMenu(self.context, self._plan)))
        return Page("front", self.caption, (start,))

    def hints(self) -> tuple[Hint, ...]:
        return self.keys.hint("Start", Command.CONFIRM), self.keys.hint("Back", Command.BACK)


class ModeMenu(_BeforeAGame):
    def __init__(self, context: Context, plan: ModeChoices) -> None:
        super().__init__(context, plan)
        self.default_action = self._play

    def _play(self) -> None:
        PlayScreen.begin_afresh(self.context, self._plan.setup)

    def compose(self) -> Page:
        context, plan = self.context, self._plan
        return Page(
            "sheet",
            self.caption,
            (
                Button("Play", self._play),
                plan.level_choice(),
                *plan.size_choices(),
                setting_row(context.services.profile, "tune"),
                Button("Back", self.back),
                Paragraph(
                    plan.setup.records[0].best_note(context.services.profile) or "No best yet"
                ),
            ),
        )

    def music(self) -> Music | None:
        return self.services.music(self.look, paused=not is_about_music(self.control()))
