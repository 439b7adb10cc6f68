"""Tests of Practice's editor, of stepping through a fumen's pages, and of links."""

import pytest

from prism_stack import MODERN, Game, from_fumen, to_fumen
from prism_stack.app.inputs.events import CANVAS, OpenedLink, Pasted, System
from prism_stack.shell.touch import Touch
from support.player import Player


@pytest.fixture
def editing():
    player = Player(mode="practice")
    player.tap("e")
    player.wait(1)
    return player


def middle_of(player, x, y):
    [cells] = [target.track for target in player.targets if target.item == CANVAS]
    return cells.x + (x + 0.5) * cells.width / 10, cells.y + (y + 0.5) * cells.height / 20


def test_keys_paint_cells_and_set_the_hold_and_the_queue(editing):
    editing.choose("Paint with keys")
    editing.press("space")
    editing.tap("right", "right", "up")
    editing.release("space")
    editing.tap("down", "left", "space", "escape")
    editing.choose("Hold", "Clear queue")
    editing.tap("t", "s", "z", "backspace")
    editing.choose("J", "Play")
    view = editing.view
    assert view.rows[-2:] == ("..X.......", "X.X.......")
    assert (view.hold, view.piece.kind, view.next[:2]) == ("I", "T", ("S", "J"))
    editing.tap("space", "u")
    assert editing.view.rows == view.rows


def test_a_quick_stroke_of_the_mouse_paints_every_cell_and_a_second_rubs_out(editing):
    for start, end, row in ((1, 8, ".XXXXXXXX."), (3, 4, ".XX..XXXX.")):
        editing.point("press", *middle_of(editing, start, 19))
        editing.point("release", *middle_of(editing, end, 19))
        assert editing.view.rows[-1] == row


def test_a_finger_paints_downward_without_scrolling(editing):
    editing.send(System.TOUCH_SCREEN)
    editing.resize((390, 844))
    for phase, y in (("press", 15), ("move", 17), ("release", 19)):
        editing.send(Touch(phase, *middle_of(editing, 9, y)))
    assert [row[9] for row in editing.view.rows[-6:]] == [".", *"XXXXX"]


def test_a_full_row_is_refused_and_cancel_changes_nothing(editing):
    editing.point("press", *middle_of(editing, 0, 19))
    editing.point("release", *middle_of(editing, 9, 19))
    editing.choose("Play")
    assert "row is full" in editing.warnings[0]
    editing.choose("Cancel")
    assert editing.view.rows[-1] == "." * 10


def test_a_fumen_of_many_pages_can_be_stepped_through():
    game, moves, boards = Game(MODERN, seed=1, queue="IOTL"), [], []
    text_of = game.copy()
    for _ in range(3):
        boards.append(game.view().rows)
        moves.append(game.placements()[0])
        game.play(moves[-1])
    player = Player(mode="practice")
    player.send(Pasted(to_fumen(text_of, moves)))
    for key, page in (
        (None, 0),
        ("page down", 1),
        ("page down", 2),
        ("page down", 2),
        ("page up", 1),
    ):
        player.tap(*[key] if key else [])
        assert (player.view.rows, player.view.piece.kind) == (boards[page], "IOT"[page])
        assert set(player.display.field.marks[0].cells) == set(moves[page].cells)


def test_in_a_browser_a_position_is_shared_as_a_link():
    sender = Player(mode="practice", in_browser=True, address="https://example.org/stack/")
    sender.tap("space", "c", "escape")
    sender.choose("Copy link")
    [copy] = sender.frame.requests
    address, _, fragment = copy.text.partition("#")
    assert (address, from_fumen(fragment).view().rows) == (
        "https://example.org/stack/",
        sender.view.rows,
    )
    receiver = Player(in_browser=True)
    receiver.send(OpenedLink(fragment))
    assert receiver.display.caption == "Practice"
    assert (receiver.view.rows, receiver.view.hold) == (sender.view.rows, sender.view.hold)


def test_a_long_queue_survives_the_editor_and_a_link():
    player = Player(mode="practice", in_browser=True, address="https://example.org/")
    player.tap("e")
    player.choose("Clear queue", *"TTTTTTTIIIIIII", "Play")
    player.tap("e")
    assert "T T T T T T T I I I I I I I" in str(player.page)
    player.tap("escape", "escape")
    player.choose("Copy link")
    assert from_fumen(player.frame.requests[0].text).whole_queue == "TTTTTTIIIIIII"
