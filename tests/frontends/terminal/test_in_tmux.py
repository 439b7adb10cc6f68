"""The real command in a real terminal program, which reports no key releases."""

import json
import re

import pytest

from prism_stack import Replay
from support.player import SEED
from support.pseudo_terminal import GAME, PROMPT, stack_of
from support.tmux import Tmux

AS_FOUND = {"alternate_on": False, "cursor_flag": True, "wrap_flag": True}


@pytest.fixture
def tmux():
    with Tmux() as tmux:
        yield tmux


def test_a_whole_game_leaves_its_result_and_its_record(tmux, tmp_path, playing):
    tmux.start(*GAME, "--seed", SEED, "--data-dir", tmp_path, NO_COLOR=1)
    tmux.wait_for("MARATHON")
    tmux.choose("Marathon")
    tmux.wait_for("SCORE")
    for keys in (("c", "left", "left", "left"), ("up", "right", "right", "right"), ("z",)):
        tmux.tap(*keys, "space")
        playing.tap(*keys, "space")
        tmux.wait_until(lambda: tmux.shows(stack_of(playing.view)), "the same stack")
    tmux.lose()
    tmux.tap("q")
    assert tmux.finish() == 0
    score = json.loads((tmp_path / "settings.json").read_text())["high_score"]
    result, _status = tmux.text.strip().splitlines()
    assert re.search(rf"Marathon.*\b{score:,}\b", result)
    assert tmux.flags(*AS_FOUND) == AS_FOUND


def test_resizing_suspending_and_interrupting(tmux, tmp_path):
    tmux.start(*GAME, "--mode", "marathon", "--data-dir", tmp_path)
    tmux.wait_for("SCORE")
    tmux.resize((70, 24))
    tmux.wait_for("needs 80[×x]24")
    tmux.resize((100, 30))
    tmux.wait_for("PAUSED")
    tmux.tap("ctrl+z")
    tmux.wait_for(re.escape(PROMPT))
    assert tmux.flags(*AS_FOUND) == AS_FOUND
    tmux.tap("enter")
    tmux.wait_for("PAUSED")
    tmux.tap("ctrl+c")
    assert tmux.finish() == 0
    assert tmux.flags(*AS_FOUND) == AS_FOUND


def test_a_match_is_lost_recorded_and_played_again_on_one_key(tmux, tmp_path):
    tmux.start(*GAME, "--mode", "versus", "--data-dir", tmp_path)
    tmux.wait_for("(?i)talc")

    def drop_until(words):
        tmux.wait_until(
            lambda: words in tmux.text.lower() or tmux.tap("left", "right", "space"), words
        )

    for words in ("round won", "round 2", "match won"):
        drop_until(words)
    tmux.wait_for("ROWS SENT")
    tmux.wait_until(lambda: "ROWS SENT" not in tmux.text or tmux.tap("r"), "a rematch")
    tmux.tap("ctrl+c")
    assert tmux.finish() == 0
    assert (0, 2) in [Replay.load(path).match.wins for path in tmp_path.rglob("*.prism")]
