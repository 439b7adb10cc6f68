"""One trial for each kind of message. A trial damages some, and returns "opened" or "refused"."""

import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from tempfile import NamedTemporaryFile
from unittest.mock import patch

from prism_stack import VERSUS, Game
from prism_stack.app.inputs.events import Invitation, Pasted
from prism_stack.commands import tbp
from prism_stack.network import protocol
from prism_stack.network.protocol import Ready
from prism_stack.players.player import Forfeit
from prism_stack.players.tbp_client import TbpPlayer
from support.mutations import damaged_json, damaged_text, damaged_tree
from support.network import LINK, FakeNetwork, Line, PlayerWithServer, ready_up
from support.player import Player

_T_SLOT = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX")
_T_SPIN = {"location": {"type": "T", "orientation": "south", "x": 4, "y": 1}, "spin": "full"}
_TO_A_BOT = (
    {"type": "rules"},
    {
        "type": "start",
        "board": [[None if cell == "." else "G" for cell in row] for row in _T_SLOT[::-1]],
        "queue": ["T", "O"],
        "hold": "I",
        "combo": 0,
        "back_to_back": False,
    },
    {"type": "suggest"},
    {"type": "play", "move": _T_SPIN},
    {"type": "new_piece", "piece": "L"},
    {"type": "suggest"},
    {"type": "stop"},
)
_FROM_A_BOT = (
    {"type": "info", "name": "Scripted", "features": []},
    {"type": "ready"},
    {"type": "suggestion", "moves": [_T_SPIN]},
)
_TO_A_ROOM = (
    protocol.Hello("0" * 32, "Sam"),
    protocol.Ping(1, 2),
    Ready(True),
    protocol.Watch(True),
    protocol.Rename("Kim"),
    protocol.SetLength(3),
    protocol.AddBot("talc"),
    protocol.Remove(1),
    protocol.Leave(),
    protocol.Log(0, "3L(9)2lG(1,0,2)[1,2,3,4,5]Dd", 50),
)


def tbp_to_our_bot(rng):
    lines = io.TextIOWrapper(io.BytesIO(_damaged_lines(_TO_A_BOT, rng)))
    output, errors = io.StringIO(), io.StringIO()
    with patch("sys.stdin", lines), redirect_stdout(output), redirect_stderr(errors):
        assert tbp.run("talc", "1") == 0
    answers = {json.loads(line)["type"] for line in output.getvalue().splitlines()}
    assert answers <= {"info", "ready", "suggestion"}
    for line in errors.getvalue().splitlines():
        assert "was skipped" in line and line.isprintable() and len(line) < 500, line
    return "refused" if errors.getvalue() else "opened"


def tbp_from_a_bot(rng):
    """The outside bot is `cat`, which says all its lines at once."""
    game = Game(VERSUS, board=_T_SLOT, queue="T")
    with NamedTemporaryFile(buffering=0) as file:
        file.write(_damaged_lines(_FROM_A_BOT, rng))
        player = TbpPlayer(shlex.join(["cat", file.name]))
        try:
            with player.open() as choose:
                assert choose(game) in game.placements(hold=True)
        except Forfeit as forfeit:
            assert str(forfeit).isprintable() and len(str(forfeit)) < 500, forfeit
            return "refused"
    assert player.name.isprintable()
    return "opened"


def _damaged_lines(messages, rng):
    lines = [json.dumps(message).encode() for message in messages]
    at = rng.randrange(len(lines))
    lines[at] = damaged_json(messages[at], list(messages), rng)
    return b"\n".join(lines) + b"\n"


def room_from_a_client(rng):
    """Send damaged messages in a lobby or a match. Two other seats must play on."""
    network = FakeNetwork()
    bots = [network.bot("talc"), network.bot("talc")]
    network.wait(0.1)
    fuzzer, texts = network.raw(), list(map(protocol.encode, _TO_A_ROOM))
    is_playing = rng.random() < 0.7
    if is_playing:
        fuzzer.send(Ready(True))
        ready_up(network, *bots)
        network.wait(rng.choice((0, 3)), step_ms=100)
    Line(network).connect(LINK.socket_address).send(_damaged_message(texts[0], texts, rng))
    refusals = []
    for _ in range(rng.choice((1, 5, 20))):
        fuzzer.send(_damaged_message(rng.choice(texts), texts, rng))
        if fuzzer.socket.is_closed:
            refusals.append(fuzzer.refusal)
            fuzzer = network.raw(secret=fuzzer.hello.secret)
    assert all(each.isprintable() for each in refusals)
    assert all(bot.own_member and not bot.connection.failure for bot in bots)
    assert not is_playing or all(bot.match.round.own_game for bot in bots)
    return "refused" if any(refusals) else "opened"


def room_from_a_server(rng):
    """Tell a bot and the app of a whole match in damaged messages, and look at each screen."""
    network, texts = FakeNetwork(), _messages_of_a_match()
    bot = network.bot("talc")
    bot.advance(0)
    player = Player(network=network.access(), invitation=Invitation(LINK))
    for number, text in enumerate(texts):
        if rng.random() < 0.2:
            text = _damaged_message(rng.choice((text, text, rng.choice(texts))), texts, rng)
        for socket in network.sockets:
            socket.received.append(text)
        bot.advance(1000 * number)
        player.step(250_000)
        player.scene()
    if bot.match and bot.match.ended.rounds:
        bot.match.replay().to_bytes()
    player.wait(2.5, frame_us=250_000)
    player.scene()
    player.tap("v")
    player.wait(0.2, frame_us=100_000)
    player.scene()
    player.app.close()
    assert bot.connection.failure.isprintable()
    return "refused" if bot.connection.failure else "opened"


@cache
def _messages_of_a_match():
    """Return the last message of each type that a player hears while they stay silent and lose."""
    network = FakeNetwork()
    listener, bot = network.raw(), network.bot("quartz")
    listener.send(protocol.SetLength(1), Ready(True), protocol.Ping(0, 0))
    ready_up(network, bot)
    network.wait(19)
    return list({type(each): protocol.encode(each) for each in listener.heard(object)}.values())


def _damaged_message(text, valid_texts, rng):
    if rng.random() < 0.1:
        return rng.choice(("", "[" * 20_000, "1e999", '{"type":[]}', damaged_text(text, rng)))
    if rng.random() < 0.3:
        return text
    return json.dumps(damaged_tree(json.loads(text), list(map(json.loads, valid_texts)), rng))


def room_link(rng):
    """Paste a damaged link into Join. Whatever server it names, the fake network answers."""
    player = PlayerWithServer()
    player.tap("tab")
    player.choose("Join")
    player.send(Pasted(damaged_text(str(LINK), rng)))
    player.wait(0.2, frame_us=50_000)
    player.scene()
    faults = [item.text for item in player.page.items if getattr(item, "tone", "") == "bad"]
    assert all("such as" in each and each.isprintable() for each in faults), faults
    assert not player.warnings
    return "refused" if faults else "opened"


BOT_TRIALS = tbp_to_our_bot, tbp_from_a_bot
ROOM_TRIALS = room_from_a_client, room_from_a_server, room_link
