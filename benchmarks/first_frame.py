"""From starting a process to its first flip: the game's command, beside a bare pygame window."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory
from time import perf_counter

from bench import own_screen, percentile, report

RUNS = 15
SCREEN = (1440, 900)  # on which the game opens at 1280x800

# Both programs say when their first flip is done, and stop there.
_WATCH = """
import os, pygame
class Watched(pygame.Window):
    def flip(self):
        super().flip()
        os.write(1, b"flipped\\n")
        os._exit(0)
pygame.Window = Watched
"""
_BARE = """
pygame.display.init()
window = pygame.Window("Bare", (1280, 800))
window.get_surface().fill("navy")
window.flip()
"""
_GAME = """
from prism_stack.cli import main
main()
"""


def milliseconds_to_flip(program: str, folder: str) -> float:
    environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", _WATCH + program, "--data-dir", folder]
    start = perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        if b"flipped\n" not in (process.stdout or ()):
            raise SystemExit("The program ended without showing a frame.")
        return (perf_counter() - start) * 1000


def measure() -> bool:
    with own_screen(SCREEN), TemporaryDirectory() as folder:
        pairs = [
            (milliseconds_to_flip(_GAME, folder), milliseconds_to_flip(_BARE, folder))
            for _ in range(1 + RUNS)
        ][1:]  # the first pair writes the bytecode
    ours, bare = (percentile(times, 50) for times in zip(*pairs, strict=True))
    return report("first frame, median", ours, bare, 3 * bare, "ms")


if __name__ == "__main__":
    sys.exit(not measure())
