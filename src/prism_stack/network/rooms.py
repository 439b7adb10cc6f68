"""All the rooms of a server, and the limits that keep one client from spoiling them for others."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from prism_stack.network.allowance import Allowance
from prism_stack.network.member import Channel, Member, refuse
from prism_stack.network.protocol import (
    ClientMessage,
    Hello,
    ProtocolError,
    VersionError,
    decode_from_client,
)
from prism_stack.network.room import RefusalError, Room

_HELLO_WITHIN_MS = 10_000
_MESSAGES_A_SECOND, _MESSAGES_AT_ONCE = 60, 500  # a client sends about 25 a second

OTHER_VERSION = "The server runs another version of Prism Stack. Update both, or use its own page."
NO_SUCH_ROOM = "No room has this code. Check the six letters, or ask the host for a new link."
TOO_MANY_TRIES = "There have been too many tries from your address. Wait a minute, and try again."
TOO_MANY_CONNECTIONS = "Your address has too many connections here. Close some, and try again."
TOO_MANY_ROOMS = "Your address has too many rooms open. Leave one, or wait five minutes."
TOO_MANY_BOTS = "The rooms made from your address have all the bots that they may. Remove one."
NO_MORE_BOTS = "The server runs as many bots as it can. Try again later."
SERVER_FULL = "The server is full. Try again later, or host a room of your own."
TOO_MANY_MESSAGES = "Your game sent messages too fast. Restart it, and join again."
SILENT = "Your game did not introduce itself in time. Join again."
STOPPED = "The host has stopped the server. Ask them for a new link, or host a room yourself."


class Limits(NamedTuple):
    """How much a server takes on, in all and from one address."""

    rooms: int = 400
    connections: int = 900  # Many systems let a program have only 1,024 files open.
    rooms_each: int = 20
    bots_each: int = 5  # enough to fill one room
    connections_each: int = 100
    entries_each: int = 200  # at once, and then two a second
    unknown_codes_each: int = 30  # at once, and then one every ten seconds


class _Address:
    """What one address has used up."""

    def __init__(self, limits: Limits, now: float) -> None:
        self.connections = self.rooms = 0
        self.entries = Allowance(2, limits.entries_each, now)
        self.unknown_codes = Allowance(0.1, limits.unknown_codes_each, now)

    def can_be_forgotten(self, now: float) -> bool:
        is_unused = not (self.connections or self.rooms)
        return is_unused and self.entries.is_full(now) and self.unknown_codes.is_full(now)


@dataclass(eq=False, slots=True)
class Visit:
    """One connection, to the room whose code was in its path."""

    channel: Channel
    code: str
    address: _Address
    began_at: float
    messages: Allowance
    room: Room | None = None
    member: Member | None = None
    is_refused: bool = False


class Rooms:
    """`start_bot` is given a room's code, a secret and a rung, and tells whether it had space."""

    def __init__(
        self,
        new_seed: Callable[[], int],
        start_bot: Callable[[str, str, str], bool],
        limits: Limits = Limits(),  # noqa: B008 - it is immutable
    ) -> None:
        self._new_seed, self._start_bot, self._limits = new_seed, start_bot, limits
        self._rooms: dict[str, tuple[Room, _Address]] = {}  # each with the address that made it
        self._addresses: dict[str, _Address] = {}
        self._yet_to_say_hello: set[Visit] = set()
        self._connections = 0

    def __len__(self) -> int:
        return len(self._rooms)

    def connect(self, channel: Channel, code: str, address: str, now: float) -> Visit:
        """Every visit must end with `disconnect`, even one that is refused."""
        if address not in self._addresses:
            self._addresses[address] = _Address(self._limits, now)
        used = self._addresses[address]
        messages = Allowance(_MESSAGES_A_SECOND, _MESSAGES_AT_ONCE, now)
        visit = Visit(channel, code, used, now, messages)
        self._yet_to_say_hello.add(visit)
        self._connections += 1
        used.connections += 1
        if used.connections > self._limits.connections_each:
            self._refuse(visit, TOO_MANY_CONNECTIONS, now)
        elif not used.entries.spend(now):
            self._refuse(visit, TOO_MANY_TRIES, now)
        elif self._connections > self._limits.connections:
            self._refuse(visit, SERVER_FULL, now)
        return visit

    def disconnect(self, visit: Visit, now: float) -> None:
        self._part(visit, now)
        self._connections -= 1
        visit.address.connections -= 1

    def receive(self, visit: Visit, text: str, now: float) -> None:
        if visit.is_refused:
            return
        try:
            if not visit.messages.spend(now):
                raise RefusalError(TOO_MANY_MESSAGES)
            self._handle(visit, decode_from_client(text), now)
        except RefusalError as refusal:
            self._refuse(visit, str(refusal), now)
        except VersionError:
            self._refuse(visit, OTHER_VERSION, now)
        except ProtocolError as error:
            cause = str(error)[:200]
            self._refuse(visit, f"The server cannot read your game: {cause}. Update it.", now)

    def _handle(self, visit: Visit, message: ClientMessage, now: float) -> None:
        if isinstance(message, Hello):
            if visit.member:
                raise ProtocolError("Hello must come only once")
            visit.room = self._room_for(visit, message, now)
            visit.member = visit.room.enter(visit.channel, message, now)
            self._yet_to_say_hello.discard(visit)
        elif not (visit.room and visit.member):
            raise ProtocolError("Hello must come first")
        elif visit.member.channel is visit.channel:
            visit.room.receive(visit.member, message, now)

    def _room_for(self, visit: Visit, hello: Hello, now: float) -> Room:
        """Making a room counts as a wrong code, or else links could be used to look for rooms."""
        room, _ = self._rooms.get(visit.code, (None, None))
        used = visit.address
        if room and room.member_with(hello.secret):
            return room
        if used.unknown_codes.left(now) < 1:  # A right guess must look like a wrong one now.
            raise RefusalError(TOO_MANY_TRIES)
        if room:
            return room
        used.unknown_codes.spend(now)
        if not hello.may_create:
            raise RefusalError(NO_SUCH_ROOM)
        if used.rooms >= self._limits.rooms_each:
            raise RefusalError(TOO_MANY_ROOMS)
        if len(self._rooms) >= self._limits.rooms:
            raise RefusalError(SERVER_FULL)
        room = Room(self._new_seed, partial(self._start_bot_in, visit.code, used), now)
        self._rooms[visit.code] = room, used
        used.rooms += 1
        return room

    def _start_bot_in(self, code: str, maker: _Address, secret: str, rung: str) -> None:
        """A bot counts against the address that made its room, whoever owns the room now."""
        bots = sum(room.bot_count for room, address in self._rooms.values() if address is maker)
        if bots >= self._limits.bots_each:
            raise RefusalError(TOO_MANY_BOTS)
        if not self._start_bot(code, secret, rung):
            raise RefusalError(NO_MORE_BOTS)

    def _refuse(self, visit: Visit, reason: str, now: float) -> None:
        visit.is_refused = True
        refuse(visit.channel, reason)
        self._part(visit, now)

    def _part(self, visit: Visit, now: float) -> None:
        self._yet_to_say_hello.discard(visit)
        if visit.room and visit.member and visit.member.channel is visit.channel:
            visit.room.lose_connection(visit.member, now)

    def advance(self, now: float) -> None:
        """Call this about ten times a second."""
        for visit in list(self._yet_to_say_hello):
            if now - visit.began_at > _HELLO_WITHIN_MS:
                self._refuse(visit, SILENT, now)
        for code, (room, maker) in list(self._rooms.items()):
            room.advance(now)
            if room.is_empty:
                room.close("")
                del self._rooms[code]
                maker.rooms -= 1
        self._addresses = {
            address: used
            for address, used in self._addresses.items()
            if not used.can_be_forgotten(now)
        }

    def close(self) -> None:
        for room, _ in self._rooms.values():
            room.close(STOPPED)
