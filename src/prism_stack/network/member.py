"""One of the people or bots in a room on the server."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from prism_stack.network.protocol import LobbyMember, Refused, ServerMessage, encode


class Channel(Protocol):
    """The server's end of a connection. Neither call may wait, or call back into the rooms."""

    def send(self, text: str) -> None: ...

    def close(self) -> None:
        """Close once all that was sent has gone."""


def refuse(channel: Channel, reason: str) -> None:
    channel.send(encode(Refused(reason)))
    channel.close()


@dataclass(eq=False, slots=True)
class Member:
    """A member outlives its connection, so that a reload or a dropped line keeps its place."""

    id: int
    name: str
    secret: str
    bot: str | None = None  # as a replay names it
    is_room_bot: bool = False
    channel: Channel | None = None
    away_since: float = 0
    is_seated: bool = False
    only_watches: bool = False
    is_ready: bool = False
    delay_ms: int = 0
    has_left: bool = False

    def tell(self, message: ServerMessage) -> None:
        if self.channel:
            self.channel.send(encode(message))

    def away_for(self, now: float) -> float:
        return 0 if self.channel else now - self.away_since

    def in_lobby(self) -> LobbyMember:
        is_away = self.channel is None
        return LobbyMember(
            self.id,
            self.name,
            self.is_seated,
            self.is_ready,
            is_away,
            self.is_room_bot,
            self.delay_ms,
        )


def tell_all(members: Iterable[Member], message: ServerMessage) -> None:
    text = encode(message)
    for member in members:
        if member.channel:
            member.channel.send(text)
