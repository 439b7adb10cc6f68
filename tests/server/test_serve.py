"""The real server and `join --bot`, over real sockets on loopback."""

import asyncio
import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from ipaddress import ip_address

import aiohttp
import pytest

from prism_stack import Replay
from prism_stack.cli import main
from prism_stack.network import protocol
from prism_stack.network.rooms import STOPPED, TOO_MANY_TRIES
from prism_stack.server.room_bots import MAX_BOTS
from prism_stack.server.socket_channel import SocketChannel
from prism_stack.server.visitors import Trust
from support.programs import require
from support.server import COMMAND, PIPES, Relay, running, serving

CARELESS = """
def choose(game):
    return min(game.placements(), key=lambda each: min(y for _, y in each.cells))
"""


@pytest.fixture(scope="module")
def server():
    with serving("--proxy", "127.0.0.1", "--allow-origin", "https://Friend.example/") as process:
        yield process
        process.terminate()
        assert "Traceback" not in process.communicate(timeout=10)[1]


def talk(server, script):
    """Run a coroutine that is given a function to enter a room."""

    async def run():
        async with aiohttp.ClientSession() as session, asyncio.timeout(30):

            async def enter(code, headers=None, **hello):
                link = await session.ws_connect(f"{server.address}rooms/{code}", headers=headers)
                await send(link, protocol.Hello(**{"secret": "0" * 32, "may_create": True} | hello))
                return link

            return await script(enter)

    return asyncio.run(run())


async def send(link, *messages):
    for message in messages:
        await link.send_str(protocol.encode(message))


async def next_message(link, kind):
    async for message in link:
        if isinstance(decoded := protocol.decode_from_server(message.data), kind):
            return decoded
    return None


@pytest.fixture
def careless(tmp_path):
    (tmp_path / "careless.py").write_text(CARELESS)
    return f"{tmp_path / 'careless.py'}:choose"


def kept_match(folder):
    [path] = (folder / "replays").iterdir()
    return Replay.load(path).match


def test_two_clients_agree_through_delay_jitter_and_a_cut(server, careless, tmp_path):
    with ExitStack() as stack:
        relay = stack.enter_context(closing(Relay(server.port, 0.2, 0.05)))
        link = f"{relay.address}#relays"
        clients = [
            stack.enter_context(
                running("join", link, "--bot", bot, "--data-dir", tmp_path / name, "--name", name)
            )
            for name, bot in (("Good", "feldspar"), ("Careless", careless))
        ]
        while relay.connections < 2:
            assert all(client.poll() is None for client in clients), "a client gave up"
            time.sleep(0.05)
        time.sleep(5)
        relay.cut(3)
        [(output, errors)] = {client.communicate(timeout=90) for client in clients}
    assert output.startswith("Good wins.") and not errors and relay.connections == 4
    assert kept_match(tmp_path / "Good").rounds == kept_match(tmp_path / "Careless").rounds


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a Unix signal")
def test_a_stopped_server_says_so_and_a_missing_one_too(tmp_path):
    with serving() as process:

        async def stop_it(enter):
            link = await enter("STOPIT")
            await next_message(link, protocol.Lobby)
            process.send_signal(signal.SIGINT)
            return await next_message(link, protocol.Refused)

        assert talk(process, stop_it).reason == STOPPED
        assert process.wait(10) == 0 and "Traceback" not in process.stderr.read()
    with running(
        "join", f"{process.address}#STOPIT", "--bot", "talc", "--data-dir", tmp_path
    ) as bot:
        assert bot.wait(30) == 1 and "No game server answers at" in bot.stderr.read()


def test_a_rooms_bots_play_in_a_worker_up_to_a_cap(server):
    async def script(enter):
        first = await enter("BOTONE")
        second = await enter("BOTTWO", {"X-Forwarded-For": "192.0.2.77"})
        await send(first, *[protocol.AddBot("topaz")] * 5)
        while (
            sum(each.is_ready for each in (await next_message(first, protocol.Lobby)).members) < 5
        ):
            pass
        await send(second, *[protocol.AddBot("talc")] * (MAX_BOTS - 4))
        told = await next_message(second, protocol.Told)
        await send(first, protocol.Ready(True))
        while "D" not in (await next_message(first, protocol.Played)).text:
            pass
        for link in (first, second):
            await send(link, protocol.Leave())
        return told.text

    assert "as many bots as it can" in talk(server, script)


@pytest.mark.parametrize(
    ("origin", "status"), [("https://friend.example", 101), ("https://evil.example", 403)]
)
def test_other_sites_pages_need_the_hosts_leave(server, origin, status):
    async def script(enter):
        try:
            await enter("ORIGIN", {"Origin": origin})
        except aiohttp.WSServerHandshakeError as error:
            return error.status
        return 101

    assert talk(server, script) == status


@pytest.mark.parametrize(
    ("host", "peer", "is_allowed"),
    [
        ("192.168.1.20:8417", "192.168.1.7", True),
        ("localhost:8417", "127.0.0.1", True),
        ("desk.local:8417", "192.168.1.7", True),
        ("rebound.example:8417", "192.168.1.7", False),
        ("play.example", "10.0.0.1", True),
    ],
)
def test_the_servers_own_page_needs_a_name_that_no_other_site_can_take(host, peer, is_allowed):
    trust = Trust([ip_address("10.0.0.1")])
    assert trust.allows_page(f"http://{host}", host, peer) == is_allowed
    assert not trust.allows_page("null", host, peer)


def test_only_a_named_proxy_is_believed_and_ipv6_counts_by_network():
    trust = Trust([ip_address("10.0.0.1")])
    assert trust.address_of("10.0.0.1", "1.1.1.1, 203.0.113.9") == "203.0.113.9"
    assert trust.address_of("10.0.0.2", "203.0.113.9") == "10.0.0.2"
    assert trust.address_of("2001:db8::1", "") == trust.address_of("2001:db8::2", "")


def test_wrong_codes_count_against_the_forwarded_address(server):
    async def script(enter):
        reasons = []
        for address in ["203.0.113.1"] * 31 + ["203.0.113.2"]:
            link = await enter("NOROOM", {"X-Forwarded-For": address}, may_create=False)
            reasons.append((await next_message(link, protocol.Refused)).reason)
        return [reason == TOO_MANY_TRIES for reason in reasons[-3:]]

    assert talk(server, script) == [False, True, False]


@pytest.mark.parametrize("message", ["x" * 40_000, b"\x00binary", "{"])
def test_a_message_that_is_too_large_or_not_json_ends_only_that_connection(server, message):
    async def script(enter):
        bad, good = await enter("DAMAGE"), await enter("DAMAGE", secret="1" * 32)
        await (bad.send_str if isinstance(message, str) else bad.send_bytes)(message)
        await next_message(bad, protocol.Told)
        await send(good, protocol.Ping(5, 0))
        return bad.closed, (await next_message(good, protocol.Pong)).sent_at

    assert talk(server, script) == (True, 5)


def test_a_malformed_request_is_refused_quietly(server):
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(b"GET /\x1b[2J HTTP/9\r\n\r\n")
        assert b" 400 " in line.recv(100)


class Transport:
    is_aborted = False

    def abort(self):
        self.is_aborted = True


def test_a_reader_that_is_stuck_or_far_behind_is_cut_off():
    stuck, flooded = (
        SocketChannel(None, slow := Transport()),
        SocketChannel(None, full := Transport()),
    )
    stuck.send("{}")
    for seconds in (1, 15):
        stuck.cut_off_if_stuck(1000 * seconds)
    for _ in range(8):
        flooded.send("x" * 1_000_000)
    assert not (slow.is_aborted or full.is_aborted)
    stuck.cut_off_if_stuck(17_000)
    flooded.send("x")
    assert slow.is_aborted and full.is_aborted


def test_a_port_in_use_and_bad_arguments_are_explained(server, capsys):
    assert main(["serve", "--port", str(server.port)]) == 1
    assert "the port is in use. Choose another" in capsys.readouterr().err
    for arguments, cause in [
        (["join", "BCDFGH"], "# and six letters"),
        (["join", "a#BCDFGH", "--name", "x" * 17], "1 to 16 printable"),
        (["serve", "--proxy", "nginx"], "IPv4 or IPv6"),
    ]:
        with pytest.raises(SystemExit, match="2"):
            main(arguments)
        assert cause in capsys.readouterr().err


IN_A_NAMESPACE = """
import json, time
from prism_stack.network.client import RoomClient, new_secret
from prism_stack.network.links import RoomLink
from prism_stack.network.protocol import Hello
from prism_stack.server.child_server import ChildServer
from prism_stack.server.desktop_socket import DesktopSocket

def wait_for(condition):
    while not condition():
        time.sleep(0.02)

server = ChildServer()
wait_for(lambda: server.address or server.failure)
hello = Hello(new_secret(), may_create=True)
client = RoomClient(RoomLink(server.address, "BCDFGH"), hello, DesktopSocket, None)
wait_for(lambda: client.receive(time.monotonic() * 1000) or client.lobby)
server.stop()
wait_for(lambda: client.receive(time.monotonic() * 1000) or client.connection.failure)
print(json.dumps([server.address, client.connection.failure]))
"""


def on_a_network_of_its_own(*command):
    """Run a command where the only other address is 192.168.77.5, and nothing can get out."""
    require("unshare", "ip")
    if subprocess.run(["unshare", "-rn", "true"], capture_output=True).returncode:
        pytest.skip("this system allows no network namespace")
    setup = 'ip link set lo up && ip addr add 192.168.77.5/24 dev lo && exec "$@"'
    return ["unshare", "-rn", "sh", "-c", setup, "sh", *command]


def test_lan_prints_a_link_and_a_qr_code_of_it(tmp_path):
    require("zbarimg")
    flags = "--lan", "--stop-with-input", "--runtime", "no such folder"
    command = on_a_network_of_its_own(*COMMAND, "serve", *flags)
    first, second, *code = subprocess.run(
        command, input="", timeout=30, **PIPES
    ).stdout.splitlines()
    assert "http://192.168.77.5:8417/" in first
    rows = [[each in dark for each in line] for line in code for dark in ("▀█", "▄█")]
    pixels = [
        " ".join("01"[dark] for dark in row for _ in range(4)) for row in rows for _ in range(4)
    ]
    (tmp_path / "code.pbm").write_text(f"P1 {4 * len(rows[0])} {len(pixels)}\n" + "\n".join(pixels))
    read = subprocess.run(
        ["zbarimg", "--raw", "--nodbus", tmp_path / "code.pbm"], **PIPES
    ).stdout.strip()
    assert read == second.split()[-1] and read.startswith("http://192.168.77.5:8417/#")


def test_the_desktops_own_server_lets_its_network_in_until_it_is_stopped():
    command = on_a_network_of_its_own(sys.executable, "-c", IN_A_NAMESPACE)
    done = subprocess.run(command, timeout=60, **PIPES)
    assert json.loads(done.stdout) == ["http://192.168.77.5:8417/", STOPPED], done.stderr
