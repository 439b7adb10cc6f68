"""Opens a file that the player has dropped on the game or picked in it."""

from prism_stack.app.framework.screen import Context
from prism_stack.app.inputs.events import OpenedFile
from prism_stack.app.screens.replay import open_replay
from prism_stack.app.screens.your_data import YourDataScreen
from prism_stack.replay.errors import replay_error
from prism_stack.replay.replay import Replay
from prism_stack.storage.backup import is_zip


def open_file(context: Context, file: OpenedFile) -> None:
    """Watch a replay or import a backup, or say why the file cannot be opened."""
    try:
        content = file.read()
    except OSError as error:
        cause = f"it cannot be read ({str(error.strerror or error).lower()})"
        context.notices.warn(str(replay_error(file.name, cause, "Choose a replay or a backup")))
        return
    if not is_zip(content):
        open_replay(context, lambda: Replay.from_bytes(content, file.name))
        return
    screen = context.navigation.top
    if not isinstance(screen, YourDataScreen):
        screen = YourDataScreen(context)
        context.navigation.open(screen)
    screen.import_file(file.name, lambda: content)
