"""What some modes show before a game: a title card, and a menu of the start level and more."""

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.mode_choices import ModeChoices
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Music
from prism_stack.app.outputs.page import Button, Hint, Page, Paragraph
from prism_stack.app.screens.play import PlayScreen
from prism_stack.app.screens.settings import adjusts_music, setting_row


class _MenuInModeLook(Menu):
    """A menu in the look of the mode that it leads to."""

    def __init__(self, context: Context, choices: ModeChoices) -> None:
        super().__init__(context)
        self._choices = choices
        self.look, self.caption = choices.setup.mode.look, choices.setup.mode.name


class TitleCard(_MenuInModeLook):
    """A mode's own title screen, with only a Start button."""

    corner = "back"

    def compose(self) -> Page:
        start = Button("Start", lambda: self.navigation.open(ModeMenu(self.context, self._choices)))
        return Page("front", self.caption, (start,))

    def hints(self) -> tuple[Hint, ...]:
        return self.keys.hint("Start", Command.CONFIRM), self.keys.hint("Back", Command.BACK)


class ModeMenu(_MenuInModeLook):
    """The choice of level, size and tune before a game."""

    def __init__(self, context: Context, choices: ModeChoices) -> None:
        super().__init__(context, choices)
        self.default_action = self._play

    def _play(self) -> None:
        PlayScreen.begin_new_game(self.context, self._choices.setup)

    def compose(self) -> Page:
        context, choices = self.context, self._choices
        return Page(
            "sheet",
            self.caption,
            (
                Button("Play", self._play),
                choices.level_choice(),
                *choices.size_choices(),
                setting_row(context.services.profile, "tune"),
                Button("Back", self.back),
                Paragraph(
                    choices.setup.main_record.best_note(context.services.profile) or "No best yet"
                ),
            ),
        )

    def music(self) -> Music | None:
        return self.services.music(self.look, paused=not adjusts_music(self.control()))
