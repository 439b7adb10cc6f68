"""The changes that CONTRIBUTING.md shows are made to a copy of the source, and played."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SECTIONS = {
    section.partition("\n")[0]: re.findall(r"^```diff\n--- (\S+)\n(.*?)\n```", section, re.S | re.M)
    for section in (ROOT / "CONTRIBUTING.md").read_text("utf-8").split("\n## ")[1:]
}

START = """
from prism_stack.app.gameplay import autosaver
from prism_stack.frontends.terminal.cells import TerminalInfo
from support.terminal_text import draw
from support.player import Player

def is_shown(words):
    in_a_terminal = draw(player.display, TerminalInfo(80, 24, 0, False)).lines()
    return player.area_of(words) and any(words.upper() in line.upper() for line in in_a_terminal)

autosaver.urandom = bytes  # a known seed, without the flag that forbids records
player = Player(seed=None)
"""

PLAYS = {
    "Add a lesson": """
from support.learning import brief, solve_lesson

player = Player(lesson="two-at-once")
assert brief(player).title == "Two at once" and "then press Space" in brief(player).text
solve_lesson(player)
assert b"two-at-once" in player.store.blobs["learn.json"]
""",
    "Add a mode": """
from support.stacker import stack

assert is_shown("Dash")
player.choose("Dash")
stack(player, until=lambda view: False)
player.wait(2)
assert player.screen == "New record" and list(player.saved["times"]) == ["dash/5"]
player.tap("escape")
player.choose("History")
assert player.item("Mode").value == "Dash 5"
player.tap("enter")
player.wait(0.5)
assert player.display.caption == "Replay · Dash"
player.tap("escape", "escape")
player.select("Dash")
player.tap("right", "enter")
assert player.view.remaining == 100
""",
    "Add a goal": """
from prism_stack import MODERN, Action, Game
from prism_stack.engine.goals import GOAL_CLASSES

game = Game(MODERN, seed=1, goal=GOAL_CLASSES["rush"](40))
game.set_gravity(False)
game.tick(61 * 120)
game.tap(Action.HARD_DROP)
assert (game.view().phase, game.view().finished, game.view().pieces) == ("over", False, 1)
""",
    "Add a screen": """
player.choose("About")
assert is_shown("Free and open.")
player.tap("escape")
assert player.screen == "Prism Stack"
""",
    "Add a setting": """
player.choose("Settings")
assert is_shown("Key hints") and is_shown("Adjust")
player.choose("Key hints")
assert player.saved["settings"]["key_hints"] is False
assert not Player(player.store, mode="marathon").display.hints
""",
    "Add a tune": """
from prism_stack.sound.music_stream import MusicStream

player.choose("Marathon")
player.tap("f4")
assert player.frame.music.tune == player.saved["settings"]["tune"] == "D"
stream = MusicStream()
stream.choose(player.frame.music, 1.0, 0)
assert any(stream.samples(0, 2000))
""",
}


def side(diff, marks):
    return "\n".join(line[1:] for line in diff.splitlines() if line[0] in marks)


@pytest.mark.parametrize("change", PLAYS)
def test_a_change_touches_two_files_at_most_and_works(change, tmp_path):
    assert 1 <= len({name for name, _ in SECTIONS[change]}) <= 2
    shutil.copytree(ROOT / "src", tmp_path / "src")
    for name, diff in SECTIONS[change]:
        assert "frontends" not in name
        (tmp_path / name).touch()  # a new file is an addition to an empty one
        source = (tmp_path / name).read_text("utf-8")
        assert source.count(side(diff, " -")) == 1
        (tmp_path / name).write_text(source.replace(side(diff, " -"), side(diff, " +")), "utf-8")
    paths = os.pathsep.join(map(str, (tmp_path / "src", ROOT / "tests")))
    played = subprocess.run(
        [sys.executable, "-c", START + PLAYS[change]],
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert played.returncode == 0, played.stderr
