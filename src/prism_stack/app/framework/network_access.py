"""What a front end offers for play over a network."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from prism_stack.network.connection import Connect


class LocalServer(Protocol):
    """A server on this computer. In time it has an `address`, or else a `failure`."""

    address: str
    failure: str

    def stop(self) -> None: ...


class NetworkAccess(NamedTuple):
    """A page has one `server`. A desktop can join any, and start its own."""

    connect: Connect
    server: str = ""
    secret: str = ""  # a page keeps this through a reload; a desktop has a new one for each room
    start_server: Callable[[], LocalServer] | None = None
    qr_code: Callable[[str], tuple[tuple[bool, ...], ...]] | None = None
