"""Helpers that the benchmarks share: a private screen, percentiles and the report line."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import ceil

Size = tuple[int, int]
DESIGN = (1280, 800)


@contextmanager
def own_screen(size: Size, *options: str) -> Iterator[None]:
    """Start an Xvfb, and point this process and its children at it and at a silent speaker."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size[0]}x{size[1]}x24"]
    try:
        server = subprocess.Popen(
            [*command, *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
    except FileNotFoundError:
        raise SystemExit("The benchmarks need Xvfb. On Debian: apt install xvfb") from None
    with server:
        try:
            assert server.stdout
            os.environ.update(
                DISPLAY=f":{int(server.stdout.readline())}",
                SDL_VIDEODRIVER="x11",
                SDL_AUDIODRIVER="dummy",
                SDL_FRAMEBUFFER_ACCELERATION="0",  # Xvfb's OpenGL is a slow imitation
            )
            yield
        finally:
            server.terminate()


def percentile(samples: Iterable[float], percent: float) -> float:
    """By nearest rank, so the answer is always a sample that was measured."""
    ordered = sorted(samples)
    return ordered[ceil(len(ordered) * percent / 100) - 1]


def report(name: str, figure: float, baseline: float, limit: float, unit: str) -> bool:
    """Print a figure beside its baseline and target, and return whether it met the target."""
    met = figure <= limit
    print(
        f"{name:<30}{figure:7.1f} {unit:<3} baseline {baseline:6.1f}   target <= {limit:6.1f}"
        f"   {'met' if met else 'MISSED'}",
        flush=True,
    )
    return met
