"""Opens the screens that are reached by a route, so that no two screens import each other."""

from functools import partial
from typing import assert_never

from prism_stack.app.framework.navigation import Route, ToNewGame, ToReview
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.modes import setup_of
from prism_stack.app.screens.ladder import LadderScreen
from prism_stack.app.screens.play import PlayScreen
from prism_stack.app.screens.review import ReviewScreen
from prism_stack.app.screens.saved_game import offer_to_continue
from prism_stack.app.screens.two_players import TwoPlayersScreen


def follow_route(context: Context, route: Route) -> None:
    match route:
        case ToReview(replay, round_number):
            context.navigation.open(ReviewScreen(context, replay, round_number))
        case ToNewGame(replay) if replay.match:
            has_bots = any(player.bot for player in replay.match.options.players)
            context.navigation.go_to_title()
            context.navigation.open((LadderScreen if has_bots else TwoPlayersScreen)(context))
        case ToNewGame(replay):
            setup = setup_of(replay.start)
            context.navigation.go_to_title()
            offer_to_continue(
                context, setup.mode, partial(PlayScreen.begin_new_game, context, setup)
            )
        case _:
            assert_never(route)
