"""The curve of a game's progress, and that of the best game."""

import json
from dataclasses import replace

import pytest

from prism_stack import Action, Dig, Game, Sprint
from prism_stack.app.gameplay.modes import MODES
from prism_stack.app.gameplay.progress import (
    ProgressCurve,
    best_curve,
    progress_curve,
    progress_label,
    store_best_curve,
)
from prism_stack.app.gameplay.progress_log import ProgressLog
from prism_stack.app.gameplay.session import Session
from prism_stack.app.gameplay.setup import Setup
from prism_stack.storage.profile import Profile
from support.player import Player
from support.stacker import stack
from support.stores import MemoryStore

SECOND_US = 1_000_000
GAP = "XXX....XXX"


def setup_for(mode, goal=None, level=None):
    setup = Setup.from_choices(MODES[mode], level, None)
    return setup._replace(goal=goal or setup.goal)


def profile_of(**members):
    content = json.dumps({"schema_version": 1, **members}).encode()
    return Profile(MemoryStore({"settings.json": content}))


def session_of(setup, board=(), queue=""):
    game = Game(setup.rules, seed=1, level=setup.level, goal=setup.goal, board=board, queue=queue)
    return Session(game)


def test_each_mode_names_what_it_is_about():
    labels = [progress_label(setup_for(mode)) for mode in MODES]

    assert labels == ["Score", "Lines", "Score", "Rows dug", "Lines", "Score"]


@pytest.mark.parametrize(
    ("mode", "halfway", "end"),
    # A single pays 100, and 50 more in a combo. An I falls two rows and is dropped 17.
    [("sprint", 1, 2), ("ultra", 100 + 2 * 17, 100 + 2 * 17 + 150 + 2 * 17)],
)
def test_a_curve_steps_up_when_the_game_did(mode, halfway, end):
    setup = setup_for(mode)
    session = session_of(setup, [GAP, GAP], "II")
    for _ in range(2):
        session.advance(2 * SECOND_US)
        session.press(Action.HARD_DROP)
        session.release(Action.HARD_DROP)

    assert progress_curve(setup, session) == (480, (0,) * 16 + (halfway,) * 16 + (end,))


def test_a_line_above_the_rubble_is_not_a_row_dug():
    setup = setup_for("dig", Dig(10))
    session = session_of(setup, [GAP], "I")
    session.press(Action.HARD_DROP)

    assert (session.game.view().lines, progress_curve(setup, session)) == (1, (0, (0,) * 33))


def test_classics_credited_lines_are_left_out():
    setup = setup_for("classic", level=5)

    assert progress_curve(setup, session_of(setup)).values == (0,) * 33


def test_a_long_game_keeps_its_early_progress():
    view = session_of(setup_for("marathon")).game.view()
    log = ProgressLog(view)
    for piece in range(1, 20_001):
        log.add(replace(view, ticks=60 * piece, score=piece))

    for piece in (625, 10_000, 19_375):
        assert log.at(60 * piece).score == pytest.approx(piece, abs=100)


def test_a_continued_game_has_the_curve_that_it_had_when_it_was_left(monkeypatch):
    sessions = []

    def remembered(*arguments):
        sessions.append(Session(*arguments))
        return sessions[-1]

    monkeypatch.setattr("prism_stack.app.gameplay.autosaver.Session", remembered)
    player = Player(mode="marathon")
    stack(player, until=lambda view: view.lines >= 3)
    player.tap("escape")
    again = Player(player.store)
    again.choose("Marathon", "Continue")
    again.wait(1)
    left, continued = (progress_curve(setup_for("marathon"), session) for session in sessions)

    assert continued == left
    assert 0 < left.values[16] < left.values[32] == player.view.score


def test_a_stored_curve_lasts_until_its_record_is_beaten():
    setup, curve = setup_for("marathon"), ProgressCurve(5000, tuple(range(33)))
    profile = profile_of(high_score=32)
    store_best_curve(setup, profile, curve)
    profile = Profile(profile.store)

    assert best_curve(setup, profile) == curve
    profile.offer_records({"high_score": 33})
    assert best_curve(setup, profile) is None


def test_a_lost_race_as_long_as_the_best_is_not_taken_for_it():
    setup, profile = setup_for("sprint"), profile_of(times={"sprint/40": [3200]})
    store_best_curve(setup, profile, ProgressCurve(3200, (0,) * 33))

    assert best_curve(setup, profile).values[-1] == 40


def test_an_older_sprint_is_drawn_through_its_splits():
    profile = profile_of(times={"sprint/40": [1600, 2000, 2400, 3200]})
    ticks, values = best_curve(setup_for("sprint"), profile)

    assert (ticks, len(values)) == (3200, 33)
    assert values[::4] == (0, 2, 5, 8, 10, 20, 30, 35, 40)


@pytest.mark.parametrize("splits", [[0, 0, 0, 9], [9, 9, 9, 9], [50, 3, 9], [*range(1, 99), 9]])
def test_odd_splits_still_give_a_rising_curve(splits):
    _, values = best_curve(setup_for("sprint", Sprint(20)), profile_of(times={"sprint/20": splits}))

    assert (len(values), values[-1], list(values)) == (33, 20, sorted(values))


@pytest.mark.parametrize(
    ("mode", "stored", "ticks", "end"),
    [
        ("dig", {"times": {"dig/18": [10, 20, 6400]}}, 6400, 18),
        ("ultra", {"records": {"ultra": 6400}}, 14_400, 6400),
    ],
)
def test_an_older_record_of_known_length_is_a_straight_line(mode, stored, ticks, end):
    curve = best_curve(setup_for(mode), profile_of(**stored))

    assert (curve.ticks, curve.values[::16]) == (ticks, (0, end // 2, end))


@pytest.mark.parametrize("mode", MODES)
def test_no_record_has_no_curve(mode):
    assert best_curve(setup_for(mode), profile_of()) is None
