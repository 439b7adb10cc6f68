"""Tests of the Tetris Bot Protocol, from the game's side and from the bot's."""

import json
import shlex
import subprocess
import sys

import pytest

from prism_stack import MARATHON, VERSUS, Bot, Game, Placement, arena
from prism_stack.players import tbp_client
from prism_stack.players.player import Forfeit
from prism_stack.players.tbp_client import TbpPlayer
from prism_stack.players.tbp_moves import Location
from prism_stack.players.tbp_server import TbpServer
from support.sample_players import FILE, highest

OUR_BOT = [sys.executable, "-m", "prism_stack", "tbp"]
T_SLOT = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX")
SCRIPTED_BOT = """
import json, sys
print("starting up")
print(json.dumps({"type": "info", "name": "Scripted", "features": None}), flush=True)
for line in sys.stdin:
    with open(sys.argv[1], "a") as log:
        log.write(line)
    kind = json.loads(line)["type"]
    if kind in ANSWERS:
        print(json.dumps({"type": "news"}))
        print(json.dumps(ANSWERS[kind]), flush=True)
"""


def move(kind, orientation, x, y, spin="none"):
    return {"location": {"type": kind, "orientation": orientation, "x": x, "y": y}, "spin": spin}


def start(queue, *rows, **fields):
    rows = [*reversed(rows), *["." * 10] * 40][:40]
    board = [[None if cell == "." else "G" for cell in row] for row in rows]
    usual = {"hold": None, "combo": 0, "back_to_back": False}
    return {"type": "start", "queue": list(queue), "board": board, **usual, **fields}


def scripted(tmp_path, *moves, **answers):
    answers = {
        "rules": {"type": "ready"},
        "suggest": {"type": "suggestion", "moves": moves},
    } | answers
    (tmp_path / "a bot.py").write_text(f"ANSWERS = {answers!r}{SCRIPTED_BOT}")
    return TbpPlayer(
        shlex.join([sys.executable, str(tmp_path / "a bot.py"), str(tmp_path / "log")])
    )


@pytest.mark.parametrize(
    ("kind", "orientation", "columns", "rows"),
    [
        ("I", "north", (3, 6), (5, 5)),
        ("I", "east", (4, 4), (3, 6)),
        ("I", "south", (2, 5), (5, 5)),
        ("I", "west", (4, 4), (4, 7)),
        ("O", "north", (4, 5), (5, 6)),
        ("O", "east", (4, 5), (4, 5)),
        ("O", "south", (3, 4), (4, 5)),
        ("O", "west", (3, 4), (5, 6)),
    ],
)
def test_the_centres_of_i_and_o_shift_as_the_protocol_says(kind, orientation, columns, rows):
    xs, ys = zip(*Location(kind, orientation, 4, 5).cells(20), strict=True)
    assert ((min(xs), max(xs)), (19 - max(ys), 19 - min(ys))) == (columns, rows)


def test_the_game_describes_its_position_and_plays_the_first_legal_move(tmp_path):
    moves = move("T", "north", 4, 9), "nonsense", move("T", "south", 4, 1), move("O", "north", 7, 2)
    player = scripted(tmp_path, *moves)
    with player.open() as choose:
        placement = choose(Game(MARATHON, board=T_SLOT, queue="OISZJL", hold="T"))
    assert placement == Placement("T", ((3, 18), (4, 18), (5, 18), (4, 19)), "full")
    assert player.name == "Scripted"
    assert list(map(json.loads, (tmp_path / "log").read_text().splitlines())) == [
        {"type": "rules"},
        start("OISZJL", *T_SLOT, hold="T"),
        *({"type": kind} for kind in ("suggest", "stop", "quit")),
    ]


@pytest.mark.parametrize(
    ("moves", "answers", "cause"),
    [
        ([move("T", "north", 4, 9)], {}, "only illegal moves"),
        ([], {}, "no move"),
        ([], {"suggest": {}}, 'no "suggestion" within 1 seconds'),
        ([], {"suggest": "x" * 1_000_000}, "line of over"),
        ([], {"rules": {"type": "error", "reason": "unsupported_rules"}}, "unsupported_rules"),
    ],
    ids=range(5),
)
def test_a_program_that_fails_forfeits(moves, answers, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(tbp_client, "MOVE_SECONDS", 1 if "within" in cause else 10)
    player = scripted(tmp_path, *moves, **answers)
    with pytest.raises(Forfeit, match=cause), player.open() as choose:
        choose(Game(VERSUS, queue="T"))


def test_a_program_that_is_not_there_is_named():
    with pytest.raises(Forfeit, match="tbp:no-such-bot cannot be started"):
        TbpPlayer("no-such-bot").open().__enter__()


@pytest.mark.parametrize("path", [r"C:\bots\a.exe", r'"C:\my bots\a.exe"', r"'C:\my bots\a.exe'"])
def test_a_windows_path_keeps_its_backslashes_and_loses_its_quotes(path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        player = TbpPlayer(f"{path} --fast")
    with pytest.raises(Forfeit, match=r"^tbp:'C:\\(my )?bots\\a.exe' --fast cannot be started"):
        player.open().__enter__()


def suggestions(server):
    return server.answer({"type": "suggest"})["moves"]


def test_our_bot_suggests_a_t_spin_in_the_protocols_terms():
    server = TbpServer(Bot("diamond"))
    server.answer(start("T", *T_SLOT))
    assert suggestions(server) == suggestions(server) == [move("T", "south", 4, 1, "full")]


def test_our_bot_follows_moves_holds_and_new_pieces():
    seen = []

    def spy(game):
        seen.append(game.view())
        return game.placements()[0]

    server = TbpServer(spy)
    server.answer(start("", "XXXX......", *T_SLOT[1:], combo=2))
    assert suggestions(server) == []
    for piece in "OTIL":
        server.answer({"type": "new_piece", "piece": piece})
    server.answer({"type": "play", "move": move("T", "south", 4, 1, "full")})
    suggestions(server)
    server.answer({"type": "play", "move": move("O", "south", 9, 1)})
    suggestions(server)
    assert [
        (view.piece.kind, view.next, view.hold, view.combo, view.back_to_back, view.rows[-1])
        for view in seen
    ] == [("I", ("L",), "O", 3, 1, "XXXX......"), ("L", (), "I", 0, 1, "XXXX....OO")]


def test_the_command_answers_skips_what_it_cannot_read_and_ends_with_its_input():
    messages = [
        {"type": "rules", "randomizer": "seven_bag"},
        {"type": "greeting"},
        start("Q"),
        {"type": "suggest"},
        start("I", "XXXXXX....") | {"randomizer": {"type": "uniform"}},
        {"type": "play", "move": move("Z", "north", 1, 1)},
        {"type": "suggest"},
    ]
    text = "\ufeff" + "\r\n\r\n".join(map(json.dumps, messages)) + "\n{broken\n"
    done = subprocess.run(OUR_BOT, input=text.encode(), capture_output=True, timeout=60)
    info, ready, nothing, suggestion = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, info["type"], info["name"], ready) == (
        0,
        "info",
        "Diamond",
        {"type": "ready"},
    )
    assert (nothing["moves"], suggestion["moves"]) == ([], [move("I", "north", 7, 0)])
    assert done.stderr.count(b"was skipped") == 3


def test_both_sides_together_play_as_the_player_does_alone():
    relayed = TbpPlayer(shlex.join([*OUR_BOT, f"{FILE}:lowest"]))
    assert arena(relayed, highest, rounds=1, seed=1).wins == (1, 0)
