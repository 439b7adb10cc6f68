"""The messages between a client and the server. Each is one JSON object, with its `type`."""

import json
from typing import Annotated, Any, NamedTuple, get_args

from prism_stack.bot.ladder import LADDER
from prism_stack.engine.garbage import MAX_ATTACK
from prism_stack.engine.match import MATCH_LENGTHS, MAX_PLAYERS, MIN_PLAYERS
from prism_stack.replay.input_log import MAX_TICKS, InputLog
from prism_stack.replay.recorded_game import Count
from prism_stack.replay.recorded_match import MAX_NAME_LENGTH, MatchPlayer, PlayerName, SeatLog
from prism_stack.replay.stored_fields import StoredDate, StoredId
from prism_stack.schema.constraints import Between, ListLength, Matches, OneOf, OrNull, Printable
from prism_stack.schema.reader import read_as

VERSION = 1
MAX_WATCHERS = 20
MAX_CLIENT_MESSAGE_BYTES = 32_000
MAX_SERVER_MESSAGE_BYTES = 8_000_000
CATCH_UP_MS = 15_000  # how far a log may fall behind, and how long an attack may be left out of it

_Seat = Annotated[int, Between(0, MAX_PLAYERS - 1)]
_Tick = Annotated[int, Between(0, MAX_TICKS)]
_Time = Annotated[int, Between(-(2**52), 2**52)]  # in milliseconds, by the clock of whoever set it
_Delay = Annotated[int, Between(0, 9_999)]
_FirstTo = Annotated[int, OneOf(MATCH_LENGTHS)]
_ONE_FOR_EACH_SEAT = ListLength(MIN_PLAYERS, MAX_PLAYERS, "a list with an entry for each seat")


class ProtocolError(ValueError):
    """The other side sent something that the protocol does not allow."""


class VersionError(ProtocolError):
    """The other side speaks another version of the protocol."""


# From a client.


class Hello(NamedTuple):
    """The first message. A secret that the room knows takes its seat back."""

    secret: Annotated[str, Matches("[0-9a-f]{32}", "32 hexadecimal digits")]
    name: Annotated[str | None, OrNull(Printable(MAX_NAME_LENGTH))] = None
    may_create: bool = False
    is_bot: bool = False
    version: int = VERSION


class Ping(NamedTuple):
    sent_at: _Time
    delay_ms: _Delay  # the round trip so far, for the lobby


class Ready(NamedTuple):
    is_ready: bool


class Watch(NamedTuple):
    only_watches: bool


class Rename(NamedTuple):
    name: PlayerName


class SetLength(NamedTuple):
    first_to: _FirstTo


class AddBot(NamedTuple):
    rung: Annotated[str, OneOf(tuple(LADDER))]


class Remove(NamedTuple):
    member: Count


class Leave(NamedTuple):
    pass


class Log(NamedTuple):
    """The sender's new log entries, and the tick that its game has reached."""

    round: Count
    text: str
    tick: _Tick


# From the server.


class Welcome(NamedTuple):
    member: Count
    time: _Time


class Refused(NamedTuple):
    """The last message of a connection. Its shape is the same in every version."""

    reason: Annotated[str, Printable(300)]


class Told(NamedTuple):
    """Something that only this member needs to know, such as why they are out."""

    text: Annotated[str, Printable(300)]


class Pong(NamedTuple):
    sent_at: _Time
    time: _Time


class LobbyMember(NamedTuple):
    id: Count
    name: PlayerName
    is_seated: bool
    is_ready: bool
    is_away: bool
    is_room_bot: bool
    delay_ms: _Delay


class Lobby(NamedTuple):
    members: Annotated[
        tuple[LobbyMember, ...], ListLength(1, MAX_PLAYERS + MAX_WATCHERS, "a room's members")
    ]
    owner: Count
    first_to: _FirstTo
    is_playing: bool


class MatchStarted(NamedTuple):
    id: StoredId  # for this member's replay
    date: StoredDate
    seed: Annotated[str, Matches("[0-9]{1,20}", "a whole number in text")]
    first_to: _FirstTo
    players: Annotated[tuple[MatchPlayer, ...], _ONE_FOR_EACH_SEAT]
    seat: Annotated[int | None, OrNull(Between(0, MAX_PLAYERS - 1))]  # a watcher has none
    is_old: bool  # whether its end has been sent to this member before


class Played(NamedTuple):
    """Log entries of one seat, and the tick that its game has reached."""

    seat: _Seat
    text: str
    tick: _Tick
    is_out: bool


class RoundStarted(NamedTuple):
    """`logs` has all that the server has accepted, which is where a returning client goes on."""

    round: Count
    starts_at: _Time
    logs: Annotated[tuple[Played, ...], _ONE_FOR_EACH_SEAT]


class Attack(NamedTuple):
    """An attack on the receiver, who must log it at this tick or soon after."""

    sender: _Seat
    number: Count
    rows: Annotated[int, Between(1, MAX_ATTACK)]
    tick: _Tick


class RoundEnded(NamedTuple):
    round: Count
    logs: Annotated[tuple[SeatLog, ...], _ONE_FOR_EACH_SEAT]
    is_last: bool


ClientMessage = Hello | Ping | Ready | Watch | Rename | SetLength | AddBot | Remove | Leave | Log
ServerMessage = (
    Welcome
    | Refused
    | Told
    | Pong
    | Lobby
    | MatchStarted
    | Played
    | RoundStarted
    | Attack
    | RoundEnded
)
_CLIENT_TYPES = {each.__name__: each for each in get_args(ClientMessage)}
_SERVER_TYPES = {each.__name__: each for each in get_args(ServerMessage)}


def encode(message: ClientMessage | ServerMessage) -> str:
    return json.dumps({"type": type(message).__name__} | _as_json(message), separators=(",", ":"))


def _as_json(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value.text if isinstance(value, InputLog) else value
    items = list(map(_as_json, value))
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items


def decode_from_client(text: str) -> ClientMessage:
    message: ClientMessage = _decode(text, _CLIENT_TYPES)
    return message


def decode_from_server(text: str) -> ServerMessage:
    message: ServerMessage = _decode(text, _SERVER_TYPES)
    return message


def _decode(text: str, types: dict[str, type]) -> Any:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        raise ProtocolError("a message is not JSON") from None
    if not isinstance(content, dict):
        raise ProtocolError("a message is not a JSON object")
    if content.get("version", VERSION) != VERSION:  # The rest may mean anything in another version.
        raise VersionError("a message is of another version")
    name = content.get("type")
    if not isinstance(name, str) or name not in types:
        raise ProtocolError("a message has an unknown type")
    try:
        return read_as(types[name], content, name)
    except ValueError as error:
        raise ProtocolError(str(error)) from None
