"""The ways out of the title screen, loaded on first use so that the title shows sooner."""

from prism_stack.app.framework.context import Context
from prism_stack.app.gameplay.mode_choices import ModeChoices
from prism_stack.app.screens.help import HelpScreen
from prism_stack.app.screens.history import HistoryScreen
from prism_stack.app.screens.mode_menu import ModeMenu, TitleCard
from prism_stack.app.screens.play import PlayScreen
from prism_stack.app.screens.saved_game import offer_to_continue
from prism_stack.app.screens.settings import SettingsMenu
from prism_stack.app.screens.watch import WatchMenu

SCREENS = {
    "Watch": WatchMenu,
    "History": HistoryScreen,
    "Settings": SettingsMenu,
    "Help": HelpScreen,
}


def enter(context: Context, plan: ModeChoices) -> None:
    """Offer a mode's saved game if there is one, or else go on toward a new one."""
    mode = plan.setup.mode

    def new_game() -> None:
        if mode.has_menu:
            context.open((TitleCard if mode.has_title_card else ModeMenu)(context, plan))
        else:
            PlayScreen.begin_afresh(context, plan.setup)

    offer_to_continue(context, mode, new_game)
