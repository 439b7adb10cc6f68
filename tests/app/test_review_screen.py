"""Tests of the screen that shows the coach's review of a game."""

import re

import pytest

from prism_stack import from_fumen
from prism_stack.app.inputs.events import CORNER, Click, Slide, System
from prism_stack.app.outputs.frame import Copy
from prism_stack.app.outputs.page import Chart, Listing, Note
from prism_stack.engine.events import Locked
from support.player import Player
from support.stacker import stack
from support.versus import at_one_keyboard, lose_round


def finished_reviewing(player):
    for _ in range(3000):
        if player.page.items[0].figures[0].label == "Accuracy":
            return player
        player.wait(0.02)
    raise AssertionError("the review never ends")


def greyed(rows):
    return tuple(re.sub("[A-Z]", "X", row) for row in rows)


def listing(player):
    return next(item for item in player.page.items if isinstance(item, Listing))


def note(player):
    return next(item for item in player.page.items if isinstance(item, Note))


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
    assert note(player).label.endswith(f"of {pieces}")
    assert player.targets


def test_it_opens_on_the_worst_moment_with_what_was_played_and_what_was_better(reviewing):
    played, better = reviewing.display.field, reviewing.display.field.beside
    assert listing(reviewing).chosen == 0
    assert (played.caption, better.caption) == ("You played", "Better")
    assert played.view.rows == better.view.rows
    assert set("".join(played.view.rows)) == {".", "X"}  # so that the piece stands out
    [covered], [covered_by_better] = (
        [mark.cells for mark in field.marks if mark.role == "covered"] for field in (played, better)
    )
    assert len(covered) > len(covered_by_better)
    for x, y in covered:
        assert any(x == column and y > row for column, row in played.view.piece.cells)


def test_every_marked_piece_has_its_reason_and_nothing_changes_while_it_is_read(reviewing):
    count = int(listing(reviewing).heading[1].split()[-1])
    assert count > 3
    notes = set()
    for _ in range(count):
        shown = reviewing.page
        reviewing.wait(0.1)
        assert reviewing.page == shown
        assert "Better: the" in note(reviewing).text
        notes.add(note(reviewing))
        reviewing.tap("down")
    assert len({each.text for each in notes}) == count


def test_the_better_move_is_played_out_with_its_keys(reviewing):
    better = reviewing.display.field.beside.view.piece
    reviewing.tap("w")
    assert note(reviewing).text.endswith("drop (Space).")
    captions = []
    for _ in range(100):
        reviewing.wait(0.1)
        captions.append(reviewing.display.field.beside.caption)
    assert "drop (Space)" in captions
    assert Locked(better.kind, better.cells) in reviewing.events
    assert captions[-1] == "Better"


def test_a_race_says_where_the_time_went():
    player = Player(mode="sprint")
    player.wait(1.6)
    player.tap("left", "right", "space")
    player.wait(3)
    player.lose()
    player.tap("v")
    finished_reviewing(player)
    player.tap("page down", "page down")
    assert listing(player).rows[0][1] == "3.0 s"
    assert note(player).label.startswith("Piece 2 of")
    player.tap("page down")
    assert listing(player).rows[0][1] == "2 extra"
    assert note(player).text.endswith("2 of them here. Shortest: drop.")


def test_a_game_that_is_too_short_shows_a_dash():
    player = Player(mode="classic", board=(10, 6))
    player.lose()
    player.wait(2)
    assert player.figure("Accuracy").value == "-"
    player.tap("v")
    assert finished_reviewing(player).figure("Accuracy").value == "-"


def test_the_result_shows_the_top_moment_by_itself(lost):
    lost.wait(3)
    card, accuracy = note(lost), lost.figure("Accuracy").value
    lost.tap("v")
    finished_reviewing(lost)
    piece = note(lost).label.split()[1]
    assert (card.title, lost.figure("Accuracy").value) == (f"Piece {piece} cost you most", accuracy)
    assert note(lost).text.startswith(card.text.removesuffix(" Kept as a puzzle."))
    assert "".join(card.diagram.rows).count(lost.view.piece.kind) == 4


def test_each_person_in_a_match_can_review_each_round():
    player = at_one_keyboard()
    for _ in range(2):
        lose_round(player, drop="w")
    captions = []
    for key in "vjjj":
        player.tap(key)
        captions.append(finished_reviewing(player).display.caption.removeprefix("Review · "))
    assert captions == [f"Round {n} · Player {seat}" for n in (2, 1) for seat in (1, 2)]


def test_the_player_can_step_or_slide_to_any_piece(reviewing):
    chart = next(n for n, item in enumerate(reviewing.page.items) if isinstance(item, Chart))
    last = len(reviewing.page.items[chart].values)
    reviewing.tap("home", "left", "right", "right")
    assert (reviewing.view.pieces, reviewing.page.items[chart].marked) == (2, 2)
    reviewing.send(Slide(chart, 1.5))
    assert note(reviewing).label == f"Piece {last} of {last}"
    reviewing.tap("down")
    assert listing(reviewing).chosen is not None


def test_play_from_here_hands_over_that_position_and_queue_and_comes_back(reviewing):
    shown, stored = reviewing.view, dict(reviewing.store.blobs)
    reviewing.tap("enter")
    view = reviewing.view
    assert (reviewing.display.caption.startswith("Practice"), view.phase) == (True, "falling")
    assert (greyed(view.rows), view.next, view.hold) == (shown.rows, shown.next, shown.hold)
    reviewing.tap("space")
    assert reviewing.store.blobs == stored


def test_watch_starts_at_that_piece(reviewing):
    shown = reviewing.view
    reviewing.tap("space")
    while reviewing.page:
        reviewing.step(0)
    assert (reviewing.view.pieces, greyed(reviewing.view.rows)) == (shown.pieces, shown.rows)


def test_a_position_is_copied_as_fumen(reviewing):
    reviewing.tap("f")
    [copy] = reviewing.frame.requests
    assert isinstance(copy, Copy)
    assert greyed(from_fumen(copy.text).view().rows) == reviewing.view.rows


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
