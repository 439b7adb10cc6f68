"""The help screen: keys, and scoring or attacks."""

from collections.abc import Sequence

from prism_stack.app.framework.controls import Controls
from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.inputs import gestures
from prism_stack.app.inputs.keymap import DESCRIPTIONS, Keymap, Meaning, has_action
from prism_stack.app.outputs.formatting import CLEAR_NAMES
from prism_stack.app.outputs.page import Button, Page, Paragraph, Table
from prism_stack.app.screens.terms import TermsScreen
from prism_stack.engine.actions import Action
from prism_stack.engine.rules import GarbageRules, Rules, Scoring
from prism_stack.engine.rulesets import MARATHON

_ROW_LETTERS = 36  # half of a terminal
_ABOUT_SOLO = (
    "Fill a row to clear it. Terms shows a T-spin, a combo and the rest on small "
    "boards. In Classic a dropped piece can slide until the next beat. In "
    "Pocket left and right do not repeat, and a clear scores its rows squared."
)
_ABOUT_VERSUS = (
    "Big clears send garbage, and the last player standing wins. Rows sent to you wait "
    "beside your well, and your own attacks cancel them. Once they are red, they rise "
    "when you place a piece that clears nothing. Pieces fall faster every 30 seconds."
)


class HelpScreen(Menu):
    """Lists the keys of the rules in play. From the title, those are Marathon's.

    With `players`, it lists the keys of two people at one machine.
    """

    caption = "Help"

    def __init__(
        self, context: Context, rules: Rules = MARATHON, players: Sequence[Controls] = ()
    ) -> None:
        super().__init__(context)
        self._rules, self._players = rules, players

    def compose(self) -> Page:
        note, garbage = self.keys.limits.note, self._rules.garbage
        return Page(
            "sheet",
            "How to play",
            (
                *self._tables(),
                Paragraph(_ABOUT_VERSUS if garbage else _ABOUT_SOLO, "plain"),
                *([Paragraph(note)] if note else []),
                Button("Back", self.back, inline=True),
                Button("Terms", lambda: self.navigation.open(TermsScreen(self.context)), True),
            ),
        )

    def _tables(self) -> list[Table]:
        garbage = self._rules.garbage
        rewards = _attacks(garbage) if garbage else _points(MARATHON.scoring)
        if self._players:
            return [*(self._keys_table(each.owner, each.keys) for each in self._players), rewards]
        if self.services.by_touch:
            controls = Table(("Gestures",), gestures.descriptions(self._rules), keycaps=True)
        else:
            controls = self._keys_table(
                "Buttons" if self.keys.labels_gamepad else "Keys", self.keys
            )
        return [controls, rewards]

    def _keys_table(self, heading: str, keys: Keymap) -> Table:
        rows = (
            _row(does, keys.labels(*meanings))
            for does, meanings in DESCRIPTIONS
            if self._is_listed(meanings[0])
        )
        return Table((heading,), tuple(row for row in rows if len(row) > 1), keycaps=True)

    def _is_listed(self, meaning: Meaning) -> bool:
        if isinstance(meaning, Action):
            return has_action(self._rules, meaning)
        return not self._players  # the other keys are not one player's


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


def _attacks(rules: GarbageRules) -> Table:
    tables = (rules.plain, rules.mini_spin, rules.full_spin)
    clears = (
        (name, *(str(table[rows]) if rows < len(table) else "" for table in tables))
        for rows, name in enumerate(CLEAR_NAMES)
        if rows
    )
    return Table(
        ("Rows of attack", "Plain", "Mini", "T-spin"),
        (
            *clears,
            ("Back-to-back", f"+ {rules.back_to_back}"),
            ("Combo, from its third clear", f"+ 1 to {rules.combo[-1]}"),
            ("Perfect clear", f"+ {rules.perfect_clear}"),
        ),
    )
