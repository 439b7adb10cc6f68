"""The ladder: a card for each of the ten bots, with the player's record against it."""

from functools import partial

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.ladder_records import mineral_of, suggested_rung, tally_against
from prism_stack.app.gameplay.match_choices import first_to, first_to_choice
from prism_stack.app.outputs.page import Button, Page, RungCard
from prism_stack.app.screens.help import HelpScreen
from prism_stack.app.screens.match import play_against
from prism_stack.bot.ladder import LADDER, Rung
from prism_stack.engine.rulesets import VERSUS


class LadderScreen(Menu):
    """Opens on the bot that is suggested next. Any other can be chosen too."""

    caption = "Ladder"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._suggested = suggested_rung(self.services.profile)
        self._chosen = self._suggested.hardness - 1

    def on_resume(self) -> None:
        """After a win that has moved the suggestion up, the selection follows it."""
        suggested = suggested_rung(self.services.profile)
        if suggested != self._suggested:
            self._suggested, self._chosen = suggested, suggested.hardness - 1

    def compose(self) -> Page:
        rules = partial(HelpScreen, self.context, VERSUS)
        return Page(
            "sheet",
            "Ladder",
            (
                *map(self._card, LADDER.values()),
                first_to_choice(self.services.profile),
                Button("Help", lambda: self.navigation.open(rules()), inline=True),
                Button("Back", self.back, inline=True),
            ),
        )

    def _card(self, rung: Rung) -> RungCard:
        tally = tally_against(self.services.profile, rung)
        return RungCard(
            rung.name,
            partial(self.play, rung),
            detail=rung.description,
            value=str(tally),
            tone="good" if tally.wins else "quiet",
            mineral=mineral_of(rung),
            pace=f"{rung.pieces_per_second:.2f} pieces/s",
            is_suggested=rung is self._suggested,
        )

    def play(self, rung: Rung) -> None:
        self._chosen = rung.hardness - 1
        play_against(self.context, rung.key, first_to(self.services.profile))
