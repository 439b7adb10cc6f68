"""Tests of Practice: undo, hints, the finesse trainer and pasted positions."""

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, Action, Game, Ultra, from_fumen, to_fumen
from prism_stack.app.inputs.events import Click, Gesture, Pasted
from prism_stack.app.outputs.frame import Copy, Request
from prism_stack.app.screens.practice import open_practice
from prism_stack.bot.search import run_to_end
from prism_stack.cli import main
from prism_stack.coach.better_move import better_move
from support.player import Player, store_with

WELL = ["XXXXXXXXX."] * 4


def practising(game=None, store=None):
    player = Player(store)
    open_practice(player.app._context, game)
    player.send()
    return player


def position(player):
    view = player.view
    return view.rows, view.piece, view.hold, view.next, view.score


def notice_texts(player):
    return [notice.text for notice in player.display.notices]


@pytest.mark.parametrize(
    "game",
    [Game(MODERN, seed=1), Game(CLASSIC, seed=1), Game(MODERN, seed=1, goal=Ultra(1))],
)
def test_without_gravity_only_a_hard_drop_locks(game):
    player = practising(game)
    piece = player.view.piece
    player.wait(2, 200_000)
    assert player.view.piece == piece
    player.press("down")
    player.wait(5, 200_000)
    assert player.view.pieces == 0
    player.tap("space")
    assert player.view.pieces == 1
    assert game.view().pieces == 0


def test_gravity_can_be_turned_on():
    player = practising(Game(MARATHON, seed=1, level=20))
    player.tap("g")
    player.wait(2)
    assert player.view.pieces > 0


def test_a_lost_game_is_undone_to_its_start_and_redone_and_nothing_is_kept():
    player = Player(mode="practice")
    start, files = position(player), dict(player.store.blobs)
    pieces = player.lose()
    end = position(player)
    player.tap(*"u" * (pieces + 1))
    assert position(player) == start
    player.tap(*"y" * (pieces + 1))
    assert position(player) == end
    player.app.close()
    assert player.store.blobs == files


def test_undo_takes_back_a_hold_and_a_new_piece_ends_redo():
    player = practising()
    start = position(player)
    player.tap("c", "u")
    assert position(player) == start
    player.tap("space", "space", "u", "u", "left", "space")
    assert [tool.on for tool in player.display.field.tools] == [True, False, True, True]


def test_undo_works_during_a_clear():
    player = practising(Game(MARATHON, board=["XXX....XXX"], queue="IO"))
    start = position(player)
    player.tap("space", "u")
    assert position(player) == start
    player.tap("y")
    assert (player.view.lines, player.view.piece.kind) == (1, "O")


def test_the_hint_says_when_to_hold_and_goes_with_its_piece():
    player = practising(Game(MODERN, seed=1, board=WELL * 4, queue="SI"))
    player.send(Click(2))
    player.wait(1)
    (mark,) = player.display.field.marks
    assert (mark.label, {x for x, _ in mark.cells}) == ("Hint: hold", {9})
    player.tap("space")
    assert not player.display.field.marks


def test_the_trainer_takes_back_only_a_wasteful_piece():
    player = practising(Game(MODERN, queue="OO"))
    player.tap("k", *["left"] * 4, "space")
    player.wait(4, 200_000)
    assert (player.view.pieces, notice_texts(player)) == (0, ["Shortest: left to wall, drop"])
    player.press("left")
    player.wait(0.5)
    player.tap("space")
    assert player.view.pieces == 1


def test_the_trainer_counts_a_drag_as_one_press():
    player = practising(Game(MODERN, queue="O"))
    player.tap("k")
    player.send(*[Gesture(Action.LEFT)] * 4, Gesture(Action.HARD_DROP))
    assert player.view.pieces == 1


def test_a_position_is_pasted_copied_and_kept_through_bad_text():
    player = practising()
    player.tap("i")
    assert player.frame.requests == (Request.PASTE,)
    player.send(Pasted(to_fumen(Game(MODERN, board=WELL, queue="I"))), Pasted("hello"))
    assert "v115@" in player.warnings[0]
    player.tap("r", "u", "f")
    (copied,) = player.frame.requests
    assert isinstance(copied, Copy)
    assert list(from_fumen(copied.text).view().rows[-4:]) == WELL


def test_a_binding_wins_over_a_practice_key():
    player = practising(store=store_with(keys={"hard_drop": ["u"]}))
    player.tap("u")
    assert player.view.pieces == 1


def test_the_menu_undoes_and_leaves():
    player = practising()
    player.tap("space", "escape")
    player.choose("Undo")
    assert (player.screen, player.view.pieces) == ("play", 0)
    player.tap("escape")
    player.choose("Leave practice")
    assert player.screen == "Prism Stack"


def test_the_command_starts_from_a_fumen(tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr(
        "prism_stack.cli._play_in_window_or_terminal",
        lambda app: shown.append(app.frame(10**9).display),
    )
    assert main(["--data-dir", str(tmp_path), "--fumen", to_fumen(Game(MODERN, board=WELL))]) == 0
    assert (shown[0].page, list(shown[0].field.view.rows[-4:])) == (None, WELL)


def test_the_command_refuses_bad_fumen(tmp_path, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["--data-dir", str(tmp_path), "--fumen", "hello"])
    assert stopped.value.code == 2
    assert "v115@" in capsys.readouterr().err


def test_the_trainer_gives_back_the_piece_that_came_from_hold():
    player = practising(Game(MODERN, queue="IT"))
    player.tap("k", "c", "left", "right", "space")
    assert (player.view.pieces, player.view.piece.kind, player.view.hold) == (0, "T", "I")


def test_the_seed_deals_the_pieces_that_follow_a_pasted_position():
    player = Player(mode="practice", seed=11)
    player.send(Pasted("v115@vhAAgH"))  # an empty board with no queue
    assert player.view.next == Game(MODERN, seed=11).view().next


def hinted(board, queue):
    player = Player(mode="practice")
    player.send(Pasted(to_fumen(game := Game(MODERN, board=board, queue=queue))))
    player.tap("h")
    while not player.display.field.marks:
        player.wait(0.1)
    [mark], [notice] = player.display.field.marks, player.display.notices
    return game, mark, notice.text


def test_the_hint_is_a_perfect_clear_where_the_visible_pieces_allow_one():
    _, mark, text = hinted(["XXXXXX....", "XXXXXX...."], "SOOZZZ")
    assert mark.label == "Perfect clear in 2: hold"
    assert text.startswith("Perfect clear in 2: hold. Keys: hold (C), right ×")


@pytest.mark.parametrize(
    ("board", "queue", "label"),
    [
        (["XXXX.....X", "XXX...XXXX", "XXXX.XXXXX"], "TOOOOO", "Hint: T-spin"),
        (["XXXX......", "XX....XXXX", "XX....XXXX", "XXXXXXX.XX"], "OOOOOO", "Hint: tuck"),
    ],
)
def test_otherwise_it_is_a_reviews_better_move_with_its_name_and_keys(board, queue, label):
    game, mark, text = hinted(board, queue)
    assert (mark.cells, mark.label) == (run_to_end(better_move(game)).cells, label)
    assert "soft drop (hold ↓)" in text
