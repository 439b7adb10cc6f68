"""Tests of play on a phone: gestures, the upright layout and the browser-only items."""

import pytest

from prism_stack.app.inputs.events import CORNER, System
from prism_stack.app.outputs.frame import Download, Request
from prism_stack.app.outputs.page import Listing
from prism_stack.app.outputs.widgets import WellView
from prism_stack.replay.replay import Replay
from prism_stack.shell.touch import Touch
from support.pictures import to_pixel
from support.player import Player, tour

UPRIGHT = (390, 844)
COLUMN = 31


def phone(**options):
    player = Player(size=UPRIGHT, in_browser=True, **options)
    player.send(System.TOUCH_SCREEN)
    return player


def swipe(player, start, end, seconds, steps=10):
    player.scene()
    player.send(Touch("press", *start))
    for step in range(1, steps + 1):
        place = [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)]
        player.step(round(seconds * 1e6 / steps), Touch("move", *place))
    player.send(Touch("release", *end))


def touch(player, x, y):
    swipe(player, (x, y), (x + 2, y + 2), 0.08, steps=1)


@pytest.fixture
def in_a_game():
    player = phone(mode="marathon")
    player.tap("space")  # the second piece has four orientations that differ
    player.send(System.TOUCH_SCREEN)
    return player


@pytest.mark.parametrize("columns", [-3, -1, 2])
@pytest.mark.parametrize("seconds", [0.1, 0.8])
def test_a_drag_moves_column_by_column_whatever_its_speed_or_slant(in_a_game, columns, seconds):
    start = in_a_game.column
    swipe(in_a_game, (200, 400), (200 + columns * (COLUMN + 3), 425), seconds)
    view = in_a_game.view
    assert (in_a_game.column, view.pieces, view.piece.orientation) == (start + columns, 1, 0)


@pytest.mark.parametrize(("x", "orientation"), [(60, 3), (300, 1)])
def test_a_tap_on_either_half_turns(in_a_game, x, orientation):
    touch(in_a_game, x, 600)
    assert in_a_game.view.piece.orientation == orientation


def test_a_slow_drag_down_soft_drops_and_slips_no_column(in_a_game):
    start, score = in_a_game.column, in_a_game.view.score
    swipe(in_a_game, (150, 300), (200, 300 + 5 * COLUMN + 5), 0.8, steps=40)
    assert (in_a_game.column, in_a_game.view.pieces, in_a_game.view.score) == (start, 1, score + 5)


def test_a_flick_down_hard_drops_and_a_flick_up_holds(in_a_game):
    swipe(in_a_game, (150, 300), (165, 420), 0.08)
    kind = in_a_game.view.piece.kind
    swipe(in_a_game, (150, 500), (140, 400), 0.08)
    assert (in_a_game.view.pieces, in_a_game.view.hold) == (2, kind)


def test_a_quick_drag_that_comes_to_rest_is_no_flick(in_a_game):
    in_a_game.scene()
    in_a_game.send(Touch("press", 150, 300))
    in_a_game.step(50_000, Touch("move", 150, 420))
    in_a_game.wait(0.3)
    in_a_game.send(Touch("release", 150, 420))
    assert in_a_game.view.pieces == 1


@pytest.mark.parametrize("mode", ["marathon", "classic"])
def test_the_corner_button_pauses_and_a_touch_resumes(mode):
    player = phone(mode=mode)
    [button] = [target.area for target in player.targets if target.item == CORNER]
    touch(player, button.center_x, button.center_y)
    assert player.screen == "Paused"
    player.wait(0.5)
    touch(player, *player.place_of("Resume"))
    assert (player.screen, player.view.piece.orientation) == ("play", 0)


def test_no_screen_is_a_dead_end_for_a_finger():
    player = phone()
    for _ in tour(player):
        player.send(System.TOUCH_SCREEN)
        assert player.targets or player.view.phase == "over"


def test_a_drag_is_measured_in_the_columns_on_show(in_a_game):
    assert in_a_game.box_of(WellView).width // 10 == COLUMN


def test_help_shows_gestures_to_a_finger_and_keys_to_a_keyboard():
    player = phone()
    touch(player, *player.place_of("Help"))
    assert player.area_of("Flick down")
    player.tap("down")
    assert player.area_of("Space")


def test_a_drag_scrolls_the_history_and_opens_nothing():
    player = phone(mode="marathon")
    for _ in range(6):
        player.lose()
        player.tap("r")
    player.tap("escape", "q")
    player.choose("History")
    player.wait(0.5)
    swipe(player, (200, 550), (200, 370), 0.4)
    listing = next(item for item in player.page.items if isinstance(item, Listing))
    assert (player.screen, listing.chosen, len(listing.rows)) == ("History", 3, 4)


def test_a_page_has_no_quit_and_trades_files_by_request():
    player = Player(mode="marathon", in_browser=True)
    player.lose()
    player.wait(2)
    player.choose("Download")
    [download] = player.frame.requests
    assert isinstance(download, Download) and download.name.endswith(".prism")
    assert Replay.from_bytes(download.content, download.name).result.score == player.view.score
    player.tap("q")
    assert (player.app.running, player.screen) == (True, "Prism Stack")
    assert "Quit" not in [item.label for item in player.page.items]
    player.choose("History")
    player.click("Open a file")
    assert player.frame.requests == (Request.PICK_FILE,)


def test_a_flick_counts_after_the_finger_has_rested(in_a_game):
    in_a_game.scene()
    in_a_game.send(Touch("press", 200, 300))
    in_a_game.wait(0.5)
    for y in (340, 380, 420):
        in_a_game.step(16_000, Touch("move", 200, y))
    in_a_game.step(12_000, Touch("release", 200, 420))
    assert in_a_game.view.pieces == 2


def test_a_second_finger_turns_while_the_first_drags(in_a_game):
    in_a_game.scene()
    start = in_a_game.column
    in_a_game.send(Touch("press", 150, 500), Touch("press", 300, 500, 1))
    in_a_game.step(60_000, Touch("release", 310, 512, 1))
    assert in_a_game.view.piece.orientation == 1
    in_a_game.step(60_000, Touch("move", 150 - 3 * COLUMN - 2, 500))
    assert in_a_game.column == start + 1 - 3


def test_a_stroke_ends_with_its_piece(in_a_game):
    in_a_game.scene()
    in_a_game.send(Touch("press", 150, 100), Touch("move", 150, 800))
    in_a_game.wait(0.75)
    fresh = in_a_game.view
    in_a_game.send(Touch("move", 300, 800), Touch("release", 300, 800))
    assert (fresh.pieces, in_a_game.view) == (2, fresh)


def test_a_flick_is_a_hard_drop_and_nothing_more(in_a_game):
    reference = Player(mode="marathon")
    reference.tap("space", "space")
    swipe(in_a_game, (150, 300), (150, 550), 0.06)
    assert (in_a_game.view.rows, in_a_game.view.score) == (
        reference.view.rows,
        reference.view.score,
    )


def test_the_piece_catches_up_with_a_quick_finger_that_stops(in_a_game):
    score = in_a_game.view.score
    in_a_game.scene()
    in_a_game.send(Touch("press", 150, 300))
    in_a_game.step(50_000, Touch("move", 150, 300 + 4 * COLUMN + 5))
    in_a_game.wait(0.2)
    assert in_a_game.view.score == score + 4


def test_a_button_that_shifts_as_it_is_touched_is_still_pressed():
    player = phone()
    player.choose("Settings", "Keys")  # a key brings back the desktop's layout, until a touch
    player.wait(0.5)
    place = player.place_of("Back")
    pixel = to_pixel(player, *place)  # by touch, a unit of the scene is a pixel
    player.send(Touch("press", *place))
    assert player.place_of("Back") != pixel
    player.step(100_000, Touch("release", *pixel))
    assert player.screen == "Settings"


def test_only_the_first_game_by_touch_tells_the_gestures():
    player = phone(mode="practice")
    player.tap("escape")
    player.choose("Leave practice")
    player.wait(0.5)
    touch(player, *player.place_of("Sprint"))
    [tip] = player.display.notices
    assert all(word in tip.text for word in ("Drag", "Tap", "Flick", "HOLD", "half turn"))
    player.wait(9)
    player.tap("escape")
    player.wait(0.5)
    player.send(System.TOUCH_SCREEN)
    touch(player, *player.place_of("Restart"))
    assert (player.screen, player.display.notices) == ("play", ())


@pytest.mark.parametrize("gap", [0.13, 0.3, 0.45])
def test_a_double_tap_on_continue_does_not_land_on_the_next_screen(gap):
    first = phone(mode="marathon")
    first.tap("space", "space")
    first.send(System.QUIT)
    player = phone(store=first.store)
    player.tap("enter")
    player.wait(0.6)
    x, y = player.place_of("Continue")
    touch(player, x, y)
    player.wait(gap)
    touch(player, *player.place_of("Restart"))
    assert (player.screen, player.view.pieces) == ("Paused", 2)


def test_a_double_tap_on_resume_does_not_turn_the_piece(in_a_game):
    in_a_game.tap("escape")
    in_a_game.wait(0.6)
    in_a_game.send(System.TOUCH_SCREEN)
    x, y = in_a_game.place_of("Resume")
    touch(in_a_game, x, y)
    in_a_game.wait(0.2)
    touch(in_a_game, x + 5, y)
    assert (in_a_game.screen, in_a_game.view.piece.orientation) == ("play", 0)


@pytest.mark.parametrize("tremor", [0, 1])
def test_a_flick_still_drops_after_a_short_rest(in_a_game, tremor):
    in_a_game.scene()
    in_a_game.send(Touch("press", 150, 300))
    for y in (350, 400, 450):
        in_a_game.step(20_000, Touch("move", 150, y))
    in_a_game.wait(0.1)
    in_a_game.send(Touch("release", 150 + tremor, 450))
    assert in_a_game.view.pieces == 2


def test_a_short_sideways_drag_moves_and_never_turns(in_a_game):
    start = in_a_game.column
    swipe(in_a_game, (200, 400), (222, 400), 0.1)
    assert (in_a_game.column, in_a_game.view.piece.orientation) == (start + 1, 0)


def test_a_tap_on_the_hold_box_holds(in_a_game):
    kind = in_a_game.view.piece.kind
    touch(in_a_game, *in_a_game.place_of("HOLD"))
    assert in_a_game.view.hold == kind


def test_two_fingers_make_a_half_turn():
    player = phone(mode="practice")
    player.tap("space")
    player.send(System.TOUCH_SCREEN)
    player.scene()
    player.send(Touch("press", 100, 500), Touch("press", 250, 500, 1))
    player.step(60_000, Touch("release", 250, 500, 1), Touch("release", 100, 500))
    assert player.view.piece.orientation == 2


def test_turning_the_phone_ends_the_stroke_and_pauses(in_a_game):
    before = in_a_game.view
    in_a_game.scene()
    in_a_game.send(Touch("press", 150, 100))
    in_a_game.send(System.SCREEN_ROTATED, Touch("move", 150, 500))
    assert (in_a_game.screen, in_a_game.view) == ("Paused", before)
