"""A client's line to the server. It comes back after a cut, and keeps the server's time."""

from collections import deque
from collections.abc import Callable, Iterator
from statistics import median
from typing import NamedTuple, Protocol

from prism_stack.network import protocol
from prism_stack.network.links import RoomLink
from prism_stack.network.protocol import ClientMessage, Hello, ProtocolError, ServerMessage

_PING_EVERY_MS = 1_000
_PINGS_REMEMBERED = 8
_MOST_SILENCE_MS = 5_000  # after which the line is taken to be dead
_RETRY_AFTER_MS = 500
_GIVE_UP_AFTER_MS = 16_000
_STALL_MS = 1_000
# The clock is steered gently, so that play never jumps, unless it is far out.
_STEERING_SHARE, _FAR_OUT_MS = 0.05, 1_000


class Socket(Protocol):
    """A WebSocket that never waits. Text that is sent before it is open goes once it is."""

    @property
    def is_closed(self) -> bool:
        """Whether it has failed or ended. What came before that can still be received."""

    def send(self, text: str) -> None: ...
    def receive(self) -> str | None: ...
    def close(self) -> None: ...


Connect = Callable[[str], Socket]


class _Trip(NamedTuple):
    duration: float
    offset: float  # the server's clock, less ours


class Connection:
    """Once `failure` is set, it says what went wrong and what to do, and nothing more happens."""

    def __init__(self, link: RoomLink, hello: Hello, connect: Connect) -> None:
        self._link, self._hello, self._connect = link, hello, connect
        self._socket: Socket | None = None
        self._trips: deque[_Trip] = deque(maxlen=_PINGS_REMEMBERED)
        self._now: float | None = None
        self._offset = self._heard_at = self._next_ping_at = self._next_try_at = 0.0
        self._lost_at: float | None = None
        self.member: int | None = None  # our id in the room, once it has let us in
        self.is_live = False
        self.failure = ""

    @property
    def server_time(self) -> float:
        return (self._now or 0) + self._offset

    def send(self, message: ClientMessage) -> None:
        if self._socket and self.is_live:
            self._socket.send(protocol.encode(message))

    def leave(self) -> None:
        self.send(protocol.Leave())
        self.fail("You have left the room.")

    def fail(self, message: str) -> None:
        self.failure = self.failure or message
        self._hang_up()

    def fail_to_understand(self) -> None:
        self.fail("The server's messages make no sense to this game. Update both, and try again.")

    def messages(self, now: float) -> Iterator[ServerMessage]:
        """Keep the line up, and yield what has come. Call this in every frame."""
        self._move_clock(now)
        if not (self._socket or self.failure) and now >= self._next_try_at:
            self._socket, self._heard_at = self._connect(self._link.socket_address), now
            self._socket.send(protocol.encode(self._hello))
        was_closed = self._socket is not None and self._socket.is_closed
        while self._socket and (text := self._socket.receive()) is not None:
            self._heard_at = now
            try:
                message = protocol.decode_from_server(text)
            except ProtocolError:
                self.fail_to_understand()
            else:
                self._note(message, now)
                yield message
        # The first try is the only one, and a slow computer spends seconds on loading its socket.
        most_silence = _GIVE_UP_AFTER_MS if self.member is None else _MOST_SILENCE_MS
        if self._socket and (was_closed or now - self._heard_at > most_silence):
            self._lose_line(now)
        if self.is_live and now >= self._next_ping_at:
            self._next_ping_at = now + _PING_EVERY_MS
            delay = median(trip.duration for trip in self._trips) if self._trips else 0
            self.send(protocol.Ping(round(now), min(round(delay), 9_999)))

    def _move_clock(self, now: float) -> None:
        elapsed = 0 if self._now is None else now - self._now
        if self._now is None:
            self._next_try_at = now
        self._now = now
        if elapsed > _STALL_MS:  # We sent no pings, so the silence was not the server's fault.
            self._heard_at = now
        if self._trips:
            error, step = min(self._trips).offset - self._offset, _STEERING_SHARE * elapsed
            self._offset += error if abs(error) > _FAR_OUT_MS else max(min(error, step), -step)

    def _note(self, message: ServerMessage, now: float) -> None:
        match message:
            case protocol.Welcome(member, time):
                if abs(time - now - self._offset) > _FAR_OUT_MS or self.member is None:
                    self._offset = time - now
                    self._trips.clear()
                self.member, self.is_live, self._lost_at = member, True, None
                self._next_ping_at = now
                self._hello = self._hello._replace(may_create=False)
            case protocol.Pong(sent_at, time) if 0 <= now - sent_at + 1 < 2 * _FAR_OUT_MS:
                self._trips.append(_Trip(max(now - sent_at, 0), time - (sent_at + now) / 2))
            case protocol.Refused(reason):
                self.fail(reason)

    def _lose_line(self, now: float) -> None:
        self._hang_up()
        self._next_try_at = now + _RETRY_AFTER_MS
        self._lost_at = now if self._lost_at is None else self._lost_at
        if self.member is None:
            self.fail(
                f"No game server answers at {self._link.server} for this game. Check the address, "
                "that the host is still serving, and that you are on the same network."
            )
        elif now - self._lost_at > _GIVE_UP_AFTER_MS:
            self.fail(
                "The connection to the server is lost. Check your network, and that the host is "
                "still serving. Then try again."
            )

    def _hang_up(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket, self.is_live = None, False
