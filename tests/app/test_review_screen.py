"""Tests of the screen that shows the coach's review of a game."""

import pytest

from prism_stack import from_fumen
from prism_stack.app.inputs.events import CORNER, Click, Slide, System
from prism_stack.app.outputs.frame import Copy
from prism_stack.app.outputs.page import Card, Chart
from support.player import Player
from support.stacker import stack


def finished_reviewing(player):
    for _ in range(3000):
        if player.page.items[0].figures[0].label == "Accuracy":
            return player
        player.wait(0.02)
    raise AssertionError("the review never ends")


def moments(player):
    return [item for item in player.page.items if isinstance(item, Card)]


@pytest.fixture
def lost(playing):
    """A game that starts tidily and is then thrown away, at its result."""
    stack(playing, until=lambda view: view.pieces >= 14)
    playing.lose()
    playing.wait(1)
    return playing


@pytest.fixture
def reviewing(lost):
    lost.tap("v")
    return finished_reviewing(lost)


def test_one_key_opens_it_and_it_shows_progress_while_the_screen_stays_live(lost):
    lost.tap("v")
    assert (lost.screen, lost.figure("Reviewing").value) == ("Review", "0%")
    lost.wait(0.02)
    assert lost.figure("Reviewing").value != "100%"
    lost.tap("escape")
    assert lost.screen == "New record"


@pytest.mark.parametrize("way", [("Title", "History"), ("Replay",)])
def test_it_is_one_key_from_the_history_and_from_a_replay(lost, way):
    lost.wait(1)
    lost.choose(*way)
    lost.wait(0.2)
    lost.tap("v")
    assert lost.screen == "Review"


@pytest.mark.parametrize("mode", ["sprint", "ultra", "dig", "classic", "pocket"])
def test_it_works_in_every_mode(mode):
    player = Player(mode=mode)
    player.wait(1.6)
    pieces = player.lose()
    player.tap("v")
    finished_reviewing(player)
    assert player.display.field.caption.endswith(f"of {pieces}")
    assert player.targets


def test_it_opens_on_the_worst_moment_with_what_was_played_and_what_was_better(reviewing):
    worst, field = moments(reviewing)[0], reviewing.display.field
    assert reviewing.selected == worst
    assert worst.label.startswith(field.caption.partition(" of ")[0] + " ·")
    played, better = field.marks
    assert (played.role, better.role) == ("played", "better")
    assert set(played.cells) != set(better.cells)
    rows = field.view.hidden_rows + field.view.rows
    assert {rows[y + 4][x] for x, y in played.cells + better.cells} == {"."}


def test_the_player_can_step_or_slide_to_any_piece(reviewing):
    chart = next(n for n, item in enumerate(reviewing.page.items) if isinstance(item, Chart))
    last = len(reviewing.page.items[chart].values)
    reviewing.tap("home", "left", "right", "right")
    assert (reviewing.view.pieces, reviewing.page.items[chart].marked) == (2, 2)
    reviewing.send(Slide(chart, 1.5))
    assert reviewing.display.field.caption == f"Piece {last} of {last}"
    reviewing.tap("down")
    assert reviewing.selected == moments(reviewing)[0]


def test_play_from_here_hands_over_that_position_and_queue_and_comes_back(reviewing):
    shown, stored = reviewing.view, dict(reviewing.store.blobs)
    reviewing.tap("enter")
    view = reviewing.view
    assert (reviewing.display.caption.startswith("Practice"), view.phase) == (True, "falling")
    assert (view.rows, view.next, view.hold) == (shown.rows, shown.next, shown.hold)
    reviewing.tap("space")
    assert reviewing.store.blobs == stored


def test_watch_starts_at_that_piece(reviewing):
    shown = reviewing.view
    reviewing.tap("space")
    while reviewing.page:
        reviewing.step(0)
    assert (reviewing.view.pieces, reviewing.view.rows) == (shown.pieces, shown.rows)


def test_a_position_is_copied_as_fumen(reviewing):
    reviewing.tap("f")
    [copy] = reviewing.frame.requests
    assert isinstance(copy, Copy)
    assert from_fumen(copy.text).view().rows == reviewing.view.rows


@pytest.mark.parametrize("by_touch", [False, True])
def test_the_viewer_hands_over_at_any_moment(lost, by_touch):
    lost.wait(1)
    lost.choose("Replay")
    lost.wait(0.5)
    shown = lost.view
    if by_touch:
        lost.send(System.TOUCH_SCREEN, Click(CORNER))
        lost.click("Play from here")
    else:
        lost.tap("t")
    assert lost.display.caption.startswith("Practice")
    assert (lost.view.rows, lost.view.piece) == (shown.rows, shown.piece)


def lost_marathon():
    player = Player(mode="marathon")
    player.lose()
    player.wait(2)
    return player


def test_a_new_game_from_a_review_first_offers_the_one_that_is_waiting():
    player = lost_marathon()
    player.tap("r", "space", "space", "escape")
    player.choose("Title", "History")
    player.tap("v", "r")
    player.choose("Continue")
    assert player.view.pieces == 2


def test_a_replay_leads_back_to_the_review_that_opened_it():
    player = lost_marathon()
    player.tap(*["v", "space"] * 3, "v", "escape")
    assert player.screen == "New record"


def test_a_mouse_can_leave_a_replay():
    player = lost_marathon()
    player.choose("Replay")
    [corner] = [target.area for target in player.targets if target.item == CORNER]
    for phase in ("press", "release"):
        player.point(phase, corner.center_x, corner.center_y)
    player.wait(1)
    player.click("Leave")
    assert player.screen == "New record"
