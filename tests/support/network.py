"""A server's rooms and their clients in one process, on a fake clock, with delays and cuts."""

from collections import deque
from random import Random

from prism_stack.app.framework.network_access import NetworkAccess
from prism_stack.app.inputs.events import Invitation
from prism_stack.app.screens.online import enter_room
from prism_stack.network import protocol
from prism_stack.network.bot_client import BotClient
from prism_stack.network.client import new_secret
from prism_stack.network.links import RoomLink
from prism_stack.network.rooms import Limits, Rooms
from prism_stack.server.addresses import qr_code
from support.player import Player

SERVER = "http://192.168.1.20:8417/"
LINK = RoomLink(SERVER, "BCDFGH")
STEP_MS = 20
_CLOSE = object()


class FakeSocket:
    """Both ends of a connection. While its line is cut, everything on it is lost."""

    def __init__(self, line, code):
        self.line, self.code, self.visit = line, code, None
        self.to_server, self.to_client, self.received = deque(), deque(), deque()
        self.is_closed = self.is_dead = False
        self.channel = _Channel(self)

    def send(self, text):
        self.post(self.to_server, text)

    def receive(self):
        return self.received.popleft() if self.received else None

    def close(self):
        self.send(_CLOSE)

    def post(self, queue, text):
        line = self.line
        queue.append((line.network.now + line.delay + line.rng.uniform(0, line.jitter), text))

    def carry(self, rooms, now):
        self.is_dead |= now < self.line.cut_until
        if self.is_dead:
            return
        self.visit = self.visit or rooms.connect(self.channel, self.code, self.line.address, now)
        while self.to_server and self.to_server[0][0] <= now and not self.is_closed:
            self._deliver(self.to_server, lambda text: rooms.receive(self.visit, text, now))
        while self.to_client and self.to_client[0][0] <= now and not self.is_closed:
            self._deliver(self.to_client, self.received.append)
        if self.is_closed:
            rooms.disconnect(self.visit, now)

    def _deliver(self, queue, take):
        _, text = queue.popleft()
        if text is _CLOSE:
            self.is_closed = True
        else:
            take(text)


class _Channel:
    def __init__(self, socket):
        self._socket = socket

    def send(self, text):
        self._socket.post(self._socket.to_client, text)

    def close(self):
        self.send(_CLOSE)


class Line:
    """One computer's way to the server. Its delay is in milliseconds, each way."""

    def __init__(self, network, address="10.0.0.1", delay=0, jitter=0):
        self.network, self.address, self.delay, self.jitter = network, address, delay, jitter
        self.rng, self.cut_until = Random(0), 0

    def connect(self, address):
        socket = FakeSocket(self, address.rpartition("/")[2])
        self.network.sockets.append(socket)
        return socket

    def cut(self, seconds):
        self.cut_until = self.network.now + 1000 * seconds


class FakeServerProcess:
    address, failure, is_stopped = SERVER, "", False

    def stop(self):
        self.is_stopped = True


class FakeNetwork:
    """Time passes in `wait`, for the server and for everything in `bots` and `players`."""

    def __init__(self, limits=Limits(), seed=1):  # noqa: B008 - it is immutable
        self.now, self.sockets, self.bots, self.players = 0, [], [], []
        self.rooms = Rooms(lambda: seed, self._start_bot, limits)
        self.server_process = FakeServerProcess()
        self.is_up = True

    def _start_bot(self, code, secret, rung):
        link, connect = LINK._replace(code=code), Line(self, "bots").connect
        self.bots.append(BotClient(link, protocol.Hello(secret), connect, rung))
        return True

    def access(self, line=None, **changes):
        """What a desktop offers the app."""
        connect = (line or Line(self)).connect
        start = lambda: self.server_process  # noqa: E731
        return NetworkAccess(connect, start_server=start, qr_code=qr_code)._replace(**changes)

    def bot(self, rung, line=None, name=None, secret=None):
        hello = protocol.Hello(secret or new_secret(), name, may_create=True)
        self.bots.append(BotClient(LINK, hello, (line or Line(self)).connect, rung))
        return self.bots[-1]

    def raw(self, line=None, link=LINK, **hello):
        return RawClient(self, line or Line(self), link, hello)

    def step(self, elapsed_ms=STEP_MS):
        self.now += elapsed_ms
        for socket in self.sockets:
            if self.is_up:
                socket.carry(self.rooms, self.now)
            socket.is_closed |= not self.is_up
        self.sockets = [socket for socket in self.sockets if not socket.is_closed]
        self.rooms.advance(self.now)
        for bot in list(self.bots):
            bot.advance(self.now)
            bot.think(1, lambda: 0)
        for player in self.players:
            player.step(elapsed_ms * 1000)

    def wait(self, seconds, step_ms=STEP_MS):
        for _ in range(round(seconds * 1000 / step_ms)):
            self.step(step_ms)

    def wait_until(self, condition, seconds=600):
        deadline = self.now + 1000 * seconds
        while not condition():
            assert self.now < deadline, "it did not happen in time"
            self.step()


class RawClient:
    """A client that sends whatever a test tells it to, and keeps what comes back."""

    def __init__(self, network, line, link, hello):
        self._network, self.socket, self._heard = network, line.connect(link.socket_address), []
        self.hello = protocol.Hello(**{"secret": new_secret(), "may_create": True} | hello)
        self.send(self.hello)

    def send(self, *messages):
        for message in messages:
            self.socket.send(message if isinstance(message, str) else protocol.encode(message))
        self._network.wait(0.04)

    def heard(self, kind):
        while (text := self.socket.receive()) is not None:
            self._heard.append(protocol.decode_from_server(text))
        return [message for message in self._heard if isinstance(message, kind)]

    @property
    def lobby(self):
        return self.heard(protocol.Lobby)[-1]

    @property
    def refusal(self):
        return "".join(message.reason for message in self.heard(protocol.Refused))


class PlayerWithServer(Player):
    """A player whose frames also run a server, which their Host and Join reach."""

    def __init__(self, *store, server_seed=1, **options):
        self.network = FakeNetwork(seed=server_seed)
        page = {"server": SERVER, "start_server": None, "qr_code": None}
        access = self.network.access(**(page if options.get("in_browser") else {}))
        super().__init__(*store, network=access, **options)

    def step(self, elapsed_us, *inputs):
        self.network.step(elapsed_us / 1000)
        super().step(elapsed_us, *inputs)


def host_a_room(player, guests=0):
    """Go from the title to a lobby, as on a desktop."""
    enter_room(player.app._context, Invitation(LINK), player.network.server_process)
    player.wait(0.2)
    player.choose("To the lobby")
    for number in range(guests):
        hello = protocol.Hello(new_secret(), f"Guest {number}")
        socket = Line(player.network).connect(LINK.socket_address)
        for message in (hello, protocol.Ready(True)):
            socket.send(protocol.encode(message))
    player.wait(0.2)


def start_against_talc(player):
    host_a_room(player)
    player.choose("Add bot", "1 Talc")
    player.wait(0.2)
    player.choose("Ready")
    player.wait(3)


def lose_online(player):
    while not player.page:
        player.tap("space")
        player.wait(0.1, 100_000)


def ready_up(network, *clients):
    network.wait_until(lambda: all(client.own_member for client in clients))
    for client in clients:
        client.connection.send(protocol.Ready(True))
    network.wait_until(lambda: all(client.match and client.match.round for client in clients))


def in_room(network, bots=1, **access):
    """Return a player who is in the lobby, with some bots of their own adding."""
    player = Player(network=network.access(**access), invitation=Invitation(LINK))
    network.players.append(player)
    network.wait(0.2)
    for _ in range(bots):
        player.choose("Add bot", "1 Talc")
        network.wait(0.2)
    return player
