"""The choices that a player makes before a game."""

from collections.abc import Iterator, Mapping, Sequence

from prism_stack.app.framework.menu import step_through
from prism_stack.app.framework.options import Options
from prism_stack.app.gameplay.setup import Mode, Setup
from prism_stack.app.outputs.page import Choice
from prism_stack.coach.sentences import counted
from prism_stack.storage.profile import Profile

_UNIT_LABELS = {"line": "Lines", "second": "Seconds", "row": "Rows"}


class ModeChoices:
    """The level, goal and size of a mode's next game.

    The command's flags come first, and then what was chosen last time. With a profile, each choice
    is remembered in it. The bot's games have no profile.
    """

    def __init__(self, mode: Mode, options: Options, profile: Profile | None = None) -> None:
        self._mode = mode
        self._profile = profile
        well = mode.rules.well
        self._offered: Mapping[str, Sequence[int]] = {
            "level": mode.rules.levels.starts,
            "goal": list(mode.goals_by_size),
            "width": well.widths or (),
            "height": well.heights or (),
        }
        width, height = options.size or (None, None)
        self._chosen: dict[str, int | None] = {
            "level": options.level,
            "width": width,
            "height": height,
        }

    @property
    def setup(self) -> Setup:
        mode, rules = self._mode, self._mode.rules
        if rules.well.widths:
            rules = rules.resized(self._value("width"), self._value("height"))
        goal = mode.goals_by_size[self._value("goal")]
        return Setup(mode, rules, self._value("level"), goal)

    def level_choice(self) -> Choice:
        return self._choice("level", "Level")

    def card_option(self) -> Choice | None:
        """The one choice of a mode that has no menu, for its card on the title screen."""
        mode, goal = self._mode, self.setup.goal
        if goal and len(mode.goals) > 1:
            return self._choice("goal", _UNIT_LABELS[goal.unit], counted(goal.size, goal.unit))
        if mode.has_menu or len(mode.rules.levels.starts) == 1:
            return None
        return self._choice("level", "Start level", f"Level {self._value('level')}")

    def size_choices(self) -> Iterator[Choice]:
        if self._mode.rules.well.widths:
            yield self._choice("width", "Width")
            yield self._choice("height", "Height")

    def _choice(self, name: str, label: str, shown: str = "") -> Choice:
        def step(by: int) -> None:
            value = self._chosen[name] = step_through(self._offered[name], self._value(name), by)
            if self._profile:
                self._profile.remember_choice(self._stored_name(name), value)

        return Choice(label, shown or str(self._value(name)), step, widest="100 rows")

    def _value(self, name: str) -> int:
        for value in (self._chosen.get(name), self._remembered().get(self._stored_name(name))):
            if value is not None and value in self._offered[name]:
                return value
        mode, well = self._mode, self._mode.rules.well
        usual = {
            "level": mode.rules.levels.starts[0],
            "goal": mode.goals[0].size if mode.goals[0] else 0,
            "width": well.width,
            "height": well.height,
        }
        return usual[name]

    def _remembered(self) -> dict[str, int]:
        return dict(self._profile.settings.choices) if self._profile else {}

    def _stored_name(self, name: str) -> str:
        return f"{self._mode.key}/{name}"
