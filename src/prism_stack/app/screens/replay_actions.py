"""What several screens offer to do with a replay or a position."""

from collections.abc import Callable

from prism_stack.app.framework.navigation import ToReview
from prism_stack.app.framework.screen import Context
from prism_stack.app.outputs.frame import Copy, Download
from prism_stack.engine.game import Game
from prism_stack.fumen import FumenExportError, to_fumen
from prism_stack.replay.errors import ReplayError
from prism_stack.replay.replay import Replay
from prism_stack.storage.replay_files import replay_name


def load_or_warn(context: Context, load: Callable[[], Replay]) -> Replay | None:
    """Read a replay, or tell the player why it cannot be read."""
    try:
        return load()
    except ReplayError as error:
        context.notices.warn(str(error))
        return None


def open_review(
    context: Context, load: Callable[[], Replay], round_number: int | None = None
) -> None:
    """Review a game, or a round of a match: the last, unless another is named."""
    if replay := load_or_warn(context, load):
        last = replay.round_count - 1
        context.navigation.go_to(ToReview(replay, last if round_number is None else round_number))


def download_replay(context: Context, load: Callable[[], Replay]) -> None:
    if replay := load_or_warn(context, load):
        _folder, _, file_name = replay_name(replay).rpartition("/")
        context.services.request(Download(file_name, replay.to_bytes()))


def copy_position(context: Context, game: Game, as_link: bool = False) -> None:
    try:
        text = to_fumen(game)
        link = f"{context.services.options.address}#{text.replace('?', '')}"  # "?" is only filler
        context.services.request(Copy(link, "Link copied") if as_link else Copy(text))
    except FumenExportError as error:
        context.notices.warn(
            f"Cannot copy this position: {error.cause}. Share the game's replay instead."
        )
