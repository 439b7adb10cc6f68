"""What some modes show before a game: a title card, and a menu of the start level and more."""

from collections.abc import Iterator

from prism_stack.app.context import Context
from prism_stack.app.frame import Music
from prism_stack.app.keys import Command
from prism_stack.app.menu import Menu, step_through
from prism_stack.app.page import Button, Choice, Hint, Page, Paragraph
from prism_stack.app.screens.play import Play
from prism_stack.app.screens.settings import TUNE, tune_choice
from prism_stack.app.setup import Setup
from prism_stack.engine.goals import Dig


class Plan:
    """A mode's next game, as the player has set it so far. It lasts for the run."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def level_choice(self) -> Choice:
        def step_level(step: int) -> None:
            level = step_through(self.setup.rules.levels.starts, self.setup.level, step)
            self.setup = self.setup._replace(level=level)

        return Choice("Level", str(self.setup.level), step_level)

    def card_option(self) -> Choice | None:
        """The one choice of a mode that has no menu, for its card on the title screen."""
        mode, goal = self.setup.mode, self.setup.goal

        def step_goal(step: int) -> None:
            self.setup = self.setup._replace(goal=step_through(mode.goals, goal, step))

        if isinstance(goal, Dig):
            return Choice("Rows", f"{goal.rows} rows", step_goal)
        if mode.has_menu or len(mode.rules.levels.starts) == 1:
            return None
        return Choice("Start level", f"Level {self.setup.level}", self.level_choice().step)

    def size_choices(self) -> Iterator[Choice]:
        well = self.setup.rules.well
        widths, heights = well.widths, well.heights
        if widths and heights:
            yield Choice(
                "Width",
                str(well.width),
                lambda step: self._resize(step_through(widths, well.width, step), well.height),
            )
            yield Choice(
                "Height",
                str(well.height),
                lambda step: self._resize(well.width, step_through(heights, well.height, step)),
            )

    def _resize(self, width: int, height: int) -> None:
        self.setup = self.setup._replace(rules=self.setup.rules.resized(width, height))


class _BeforeAGame(Menu):
    def __init__(self, context: Context, plan: Plan) -> None:
        super().__init__(context)
        self._plan = plan
        self.look, self.caption = plan.setup.mode.look, plan.setup.mode.name


class TitleCard(_BeforeAGame):
    corner = "back"

    def compose(self) -> Page:
        start = Button("Start", lambda: self.context.open(ModeMenu(self.context, self._plan)))
        return Page("front", self.caption, (start,))

    def hints(self) -> tuple[Hint, ...]:
        return self.context.hint("Start", Command.CONFIRM), self.context.hint("Back", Command.BACK)


class ModeMenu(_BeforeAGame):
    def _play(self) -> None:
        Play.begin(self.context, self._plan.setup)

    def key_down(self, key: str) -> None:
        if self.context.keys.means(key, Command.CONFIRM) and isinstance(self.control(), Choice):
            self._play()
        else:
            super().key_down(key)

    def compose(self) -> Page:
        context, plan = self.context, self._plan
        return Page(
            "sheet",
            self.caption,
            (
                Button("Play", self._play),
                plan.level_choice(),
                *plan.size_choices(),
                tune_choice(context.profile),
                Button("Back", self.back),
                Paragraph(plan.setup.records[0].best_note(context.profile) or "No best yet"),
            ),
        )

    def music(self) -> Music | None:
        return self.context.music(self.look, paused=self.control().label != TUNE)
