"""Tests of Sprint, Ultra and Dig: the countdown, splits, records and results."""

import json

import pytest

from prism_stack.app.outputs.formatting import clears_by_kind, lead_or_lag, race_time
from prism_stack.app.outputs.page import Paragraph
from prism_stack.storage.profile import Profile
from support.player import SEED, Player, store_with
from support.stacker import stack
from support.stores import MemoryStore

RACES = ("sprint", "ultra", "dig")


@pytest.fixture(autouse=True)
def fresh_seeds_are_known(monkeypatch):
    monkeypatch.setattr(
        "prism_stack.app.gameplay.autosaver.urandom", lambda size: SEED.to_bytes(size)
    )


def store_of(**members):
    return MemoryStore({"settings.json": json.dumps({"schema_version": 1, **members}).encode()})


def run_sprint(store, seed=None):
    player = Player(store, mode="sprint", seed=seed)
    stack(player, until=lambda view: False)
    assert player.view.finished
    player.wait(1)
    return player


@pytest.mark.parametrize("mode", RACES)
def test_the_countdown_is_under_two_seconds_and_nothing_moves_in_it(mode):
    player = Player(mode=mode)
    start, shown = player.view, []
    for _ in range(3):
        shown.append(player.display.field.countdown)
        player.tap("left", "x", "c", "space")
        assert player.view == start
        player.wait(0.5)
    player.wait(0.25)
    assert shown == ["3", "2", "1"]
    assert (player.display.field.countdown, player.view.ticks) == ("", 30)


@pytest.mark.parametrize(("held_from", "column"), [(0.5, 0), (1.45, 2)])
def test_a_direction_charges_for_as_long_as_it_was_held_in_the_countdown(held_from, column):
    player = Player(mode="sprint")
    player.wait(held_from)
    player.press("left")
    player.wait(1.59 - held_from)  # ten ticks: the first move, and repeats only if charged
    assert player.column == column


def test_r_restarts_a_race_at_once_and_a_held_direction_stays_held():
    player = Player(store_with(repeat_interval_ms=0), mode="sprint")
    player.wait(2)
    player.tap("space")
    player.press("left")
    player.tap("r")
    assert (player.screen, player.view.pieces, player.display.field.countdown) == ("play", 0, "3")
    player.wait(1.51)
    assert player.column == 0


def test_r_does_nothing_in_a_running_marathon(playing):
    playing.tap("space", "r")
    assert playing.view.pieces == 1


def test_a_sprint_keeps_its_splits_and_a_slower_one_does_not_replace_them():
    player = run_sprint(MemoryStore())
    splits = player.saved["times"]["sprint/40"]
    assert (player.screen, len(splits), splits[-1]) == ("New record", 4, player.view.ticks)
    assert splits == sorted(splits)
    assert player.figure("Time").value == race_time(splits[-1])

    player = run_sprint(store_of(times={"sprint/40": [1, 2, 3, 150]}))
    assert (player.screen, player.figure("Time").note) == ("Finished", "Best 0:01.25")
    assert player.saved["times"] == {"sprint/40": [1, 2, 3, 150]}


@pytest.mark.parametrize(("best", "sign", "tone"), [(120, "+", "bad"), (6_000, "−", "good")])
def test_a_sprint_shows_the_lead_or_lag_every_ten_lines(best, sign, tone):
    player = Player(store_of(times={"sprint/40": [best] * 4}), mode="sprint")
    stack(player, until=lambda view: view.lines >= 10)
    readout = player.display.field.readout
    assert readout.headline.note == f"{sign}{abs(player.view.ticks - best) / 120:.2f} at 10 lines"
    assert (readout.headline.tone, readout.large) == (tone, str(40 - player.view.lines))


@pytest.mark.parametrize("lines", [20, 100])
def test_another_length_of_sprint_has_its_own_record_with_a_split_every_ten_lines(lines):
    store = store_of(settings={"choices": {"sprint/goal": lines}}, times={"sprint/40": [150]})
    player = Player(store, seed=None)
    player.choose("Sprint")
    stack(player, until=lambda view: False)
    player.wait(1)
    times = player.saved["times"]
    splits = times.pop(f"sprint/{lines}")
    assert (len(splits), splits[-1]) == (lines // 10, player.view.ticks)
    assert times == {"sprint/40": [150]}


def test_a_seeded_race_sets_no_record():
    player = run_sprint(MemoryStore(), seed=SEED)
    assert player.screen == "Finished"
    assert "times" not in player.saved


def test_a_lost_race_sets_no_time_and_says_what_was_left():
    player = Player(seed=None)
    player.select("Dig")
    player.tap("left", "enter")
    player.wait(2)
    player.lose()
    player.wait(1)
    assert (player.screen, player.figure("Left to clear").value) == ("Game over", "10")
    assert "times" not in player.saved


def test_ultra_ends_after_two_minutes_with_a_record_of_its_own():
    player = Player(mode="ultra", seed=None)
    stack(player, until=lambda view: False, seconds_a_piece=2)
    assert (player.view.ticks, player.view.finished) == (14_400, True)
    assert (player.saved["records"], player.saved["high_score"]) == (
        {"ultra": player.view.score},
        0,
    )


@pytest.mark.parametrize(("mode", "finesse"), [("marathon", True), ("classic", False)])
def test_the_result_adds_figures_of_style(mode, finesse):
    player = Player(mode=mode)
    player.tap("left", "right")  # one piece with two needless presses
    pieces = player.lose()
    player.wait(2)
    assert player.figure("Keys/piece").value == f"{(pieces + 2) / pieces:.2f}"
    assert Paragraph("No clears") in player.page.items
    if finesse:
        assert player.figure("Finesse").value == f"{(pieces - 1) / pieces:.0%}"
    else:
        assert "Finesse" not in str(player.page)


def test_times_and_clears_in_words():
    assert [race_time(t) for t in (1, 119, 7719)] == ["0:00.00", "0:00.99", "1:04.32"]
    clears = {("full", 2): 2, ("none", 4): 1, ("none", 1): 3, ("mini", 0): 1}
    assert clears_by_kind(clears) == "3 singles, 1 quad, 1 mini T-spin, 2 T-spin doubles"


def test_two_copies_keep_the_faster_time():
    store = MemoryStore()
    one, other = Profile(store), Profile(store)
    one.offer_time("dig/10", (900,))
    other.offer_time("dig/10", (950,))
    assert Profile(store).best_time("dig/10") == (900,)


@pytest.mark.parametrize(
    ("members", "named"),
    [
        ({"times": {"sprint/40": []}}, "sprint/40"),
        ({"times": {"sprint/40": ["1:04"]}}, "sprint/40"),
        ({"settings": {"repeat_delay_ms": -5}}, "repeat_delay_ms"),
        ({"settings": {"drop_guard_ms": True}}, "drop_guard_ms"),
    ],
)
def test_a_value_that_makes_no_sense_is_named(members, named):
    [warning] = Player(store_of(**members)).warnings
    assert named in warning


def test_the_large_figure_makes_way_for_a_high_stack():
    player = Player(mode="dig")
    player.wait(2)
    assert player.display.field.readout.large == "18"
    player.tap(*["space"] * 4)  # nine rows of rubble, and at least four more on top
    assert player.display.field.readout.large == ""


@pytest.mark.parametrize(
    ("ticks", "text"), [(7_199, "+59.99"), (7_200, "+1:00.00"), (-12_468, "−1:43.90")]
)
def test_a_lead_or_lag_of_a_minute_or_more_shows_minutes(ticks, text):
    assert lead_or_lag(ticks) == text
