"""The help screen: keys and scoring."""

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.inputs import gestures
from prism_stack.app.inputs.keymap import DESCRIPTIONS, Command, has_action
from prism_stack.app.outputs.formatting import CLEAR_NAMES
from prism_stack.app.outputs.page import Button, Hint, Page, Paragraph, Table
from prism_stack.engine.actions import Action
from prism_stack.engine.rules import Rules, Scoring
from prism_stack.engine.rulesets import MARATHON

_ROW_LETTERS = 36  # half of a terminal


class HelpScreen(Menu):
    """Lists the keys of the rules in play. From the title, those are Marathon's."""

    caption = "Help"

    def __init__(self, context: Context, rules: Rules = MARATHON) -> None:
        super().__init__(context)
        self._rules = rules

    def compose(self) -> Page:
        labels = self.keys.labels
        rows = (
            _row(does, labels(*meanings))
            for does, meanings in DESCRIPTIONS
            if not isinstance(meanings[0], Action) or has_action(self._rules, meanings[0])
        )
        keys = tuple(row for row in rows if len(row) > 1)
        note = self.keys.limits.note
        return Page(
            "sheet",
            "How to play",
            (
                Table(("Gestures",), gestures.descriptions(self._rules), keycaps=True)
                if self.services.by_touch
                else Table(
                    ("Buttons" if self.keys.labels_gamepad else "Keys",), keys, keycaps=True
                ),
                _points(MARATHON.scoring),
                Paragraph(
                    "Fill a row to clear it. A T-spin turns a T into a spot with three corners "
                    "walled in. In Classic a dropped piece can slide until the next beat. In "
                    "Pocket left and right do not repeat, and a clear scores its rows squared."
                ),
                *([Paragraph(note)] if note else []),
                Button("Back", self.back, inline=True),
            ),
        )

    def hints(self) -> tuple[Hint, ...]:
        return (self.keys.hint("Back", Command.BACK),)


def _row(does: str, labels: tuple[str, ...]) -> tuple[str, ...]:
    """As many of the keys as fit; the Keys screen has them all."""
    row = (does, *labels)
    return row if len(" ".join(row)) <= _ROW_LETTERS else _row(does, labels[:-1])


def _points(scoring: Scoring) -> Table:
    tables = (scoring.plain, scoring.mini_spin, scoring.full_spin)
    clears = tuple(
        (name or "No lines", *(f"{t[rows]:,}" if rows < len(t) and t[rows] else "" for t in tables))
        for rows, name in enumerate(CLEAR_NAMES)
    )
    return Table(
        ("Marathon points", "Plain", "Mini", "T-spin"),
        (
            *clears,
            ("Every clear", "× level"),
            ("Back-to-back", f"× {scoring.back_to_back_percent / 100:g}"),
            ("Each step of a combo", f"+ {scoring.combo}"),
            ("Soft drop", f"{scoring.soft_drop} a row"),
            ("Hard drop", f"{scoring.hard_drop} a row"),
        ),
    )
