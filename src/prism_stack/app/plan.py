"""The choices that a player makes before a game."""

from collections.abc import Iterator

from prism_stack.app.context import Options
from prism_stack.app.menu import step_through
from prism_stack.app.modes import MODES
from prism_stack.app.page import Choice
from prism_stack.app.setup import Setup
from prism_stack.app.wording import counted, unit_of
from prism_stack.engine.goals import size_of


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

        if goal and len(mode.goals) > 1:
            unit = unit_of(goal)
            return Choice(f"{unit.title()}s", counted(size_of(goal), unit), step_goal)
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


def plans_for(options: Options) -> dict[str, Plan]:
    """A plan for each mode, starting from what the command line asked for."""
    return {
        key: Plan(Setup.asked(mode, options.level, options.size)) for key, mode in MODES.items()
    }
