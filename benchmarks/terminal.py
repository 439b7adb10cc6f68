"""Measures the terminal's first screen beside three games from PyPI, and the bytes written."""

import subprocess
import sys
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple

from bench import percentile, report

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.pseudo_terminal import GAME, KITTY, ORDINARY, SILENT, PseudoTerminal

RUNS = 5
ROOMY = (120, 50)  # the other games need more than 80x24


class OtherGame(NamedTuple):
    """How to install and start a game from PyPI."""

    version: str
    command: str
    python: str


OTHERS = {
    "terminal-tetris": OtherGame("0.0.14", "terminal-tetris", sys.executable),
    "textual-tetris": OtherGame("0.5.0", "textual-tetris", ">=3.12"),
    "tetris-tui": OtherGame("1.0.0", "terminal-tetris", sys.executable),
}
FIRST_SCREEN_OF_OTHERS = "(?i)score|start"
TO_BEAT = ("terminal-tetris", "textual-tetris")


def install(package: str, folder: Path) -> Path:
    """Each gets an environment of its own, as two of them have the same command."""
    version, command, python = OTHERS[package]
    venv = folder / package
    for step in (
        ["venv", "--no-project", "--python", python, venv],
        ["pip", "install", "--python", venv, f"{package}=={version}"],
    ):
        if subprocess.run(["uv", "--quiet", *step], cwd=folder).returncode:
            raise SystemExit(f"uv could not install {package} for Python {python}.")
    return venv / "bin" / command


def milliseconds_to_show(command: tuple, words: str, kind: str, home: Path) -> float:
    with PseudoTerminal(kind, ROOMY) as console:
        start = monotonic()
        console.start(*command, HOME=home, PYTHONPYCACHEPREFIX=home, PYTHONDONTWRITEBYTECODE=None)
        try:
            console.wait_for(words)
        except AssertionError:  # nothing came in the console's 8 seconds
            return inf
        return (console.last_output_at - start) * 1000


def first_screens(folder: Path) -> list[bool]:
    programs = {name: ((install(name, folder),), FIRST_SCREEN_OF_OTHERS) for name in OTHERS}
    programs["ours"] = ((*GAME, "--data-dir", folder), "MARATHON")
    met = []
    for kind in (ORDINARY, SILENT):
        times: dict[str, list[float]] = {name: [] for name in programs}
        for _ in range(1 + RUNS):  # the first round writes the bytecode
            for name, (command, words) in programs.items():
                stalls = times[name][:2] == [inf, inf]
                ms = inf if stalls else milliseconds_to_show(command, words, kind, folder)
                times[name].append(ms)
        medians = {name: percentile(samples[1:], 50) for name, samples in times.items()}
        ours = medians.pop("ours")
        print(f"{kind}:", ", ".join(f"{name} {ms:.0f} ms" for name, ms in medians.items()))
        baseline = min(medians[name] for name in TO_BEAT)
        limit = baseline if kind == ORDINARY else 1000
        met.append(report(f"first screen, {kind}", ours, baseline, limit, "ms"))
    return met


def bytes_after(console: PseudoTerminal, *keys: str, seconds: float) -> int:
    before = len(console.output)
    console.tap(*keys)
    console.wait(seconds)
    return len(console.output) - before


def bytes_written(folder: Path) -> list[bool]:
    """In true colour, whose codes are the longest. The baseline is the whole first screen."""
    with PseudoTerminal(KITTY) as console:
        arguments = ("--mode", "marathon", "--seed", 1, "--data-dir", folder)
        console.start(*GAME, *arguments, COLORTERM="truecolor")
        console.wait_for("SCORE")
        console.wait(0.1)
        whole = len(console.output)
        moves = []
        for _ in range(7):  # one of each piece
            # A fall or the clock may add to one move in a while, so each piece gives its median.
            keys = ("left", "right") * 3
            moves.append(percentile((bytes_after(console, k, seconds=0.06) for k in keys), 50))
            bytes_after(console, "space", seconds=0.6)
        if not all(moves) or "PAUSED" in console.text:
            raise SystemExit("The game paused or the piece did not move; try a quieter machine.")
        bytes_after(console, "p", seconds=1)
        console.wait_for("PAUSED")
        still = bytes_after(console, seconds=3)
    return [
        report("sideways move, worst piece", max(moves), whole, 399, "B"),
        report("3 seconds of pause", still, whole, 0, "B"),
    ]


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(not all([*bytes_written(Path(scratch)), *first_screens(Path(scratch))]))
