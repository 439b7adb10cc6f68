"""Room codes, and the links that join them to a server's address."""

import re
from random import SystemRandom
from typing import NamedTuple
from urllib.parse import urlsplit

from prism_stack.schema.quoting import printable

DEFAULT_PORT = 8417  # The port is fixed, because a browser keeps its records by address.
CODE_LENGTH = 6
MAX_ADDRESS_LENGTH = 200
SOCKET_FOLDER = "rooms"
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # With no vowels, a code never spells a word.
_EXAMPLE = f"http://192.168.1.20:{DEFAULT_PORT}/"


class RoomLink(NamedTuple):
    """Where a room is."""

    server: str  # an http or https address that ends with a slash
    code: str

    def __str__(self) -> str:
        return f"{self.server}#{self.code}"

    @property
    def socket_address(self) -> str:
        return f"ws{self.server.removeprefix('http')}{SOCKET_FOLDER}/{self.code}"


def new_code() -> str:
    return "".join(SystemRandom().choices(_CODE_LETTERS, k=CODE_LENGTH))


def is_code(text: str) -> bool:
    return re.fullmatch(f"[A-Za-z]{{{CODE_LENGTH}}}", text) is not None


def parse_server(text: str) -> str:
    """Return a server's address in full, or raise `ValueError`. A bare host has the usual port."""
    text = text.strip()
    fault = ValueError(f"'{printable(text, 60)}' is not a server. Give one such as {_EXAMPLE}")
    if len(text) > MAX_ADDRESS_LENGTH or not re.fullmatch(r"[\w.:/\[\]%~-]+", text):
        raise fault
    is_bare = "://" not in text
    try:
        parts = urlsplit(f"http://{text}" if is_bare else text)
        port = f":{DEFAULT_PORT}" if parts.port is None and is_bare else ""
    except ValueError:
        raise fault from None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise fault
    folder = parts.path.removesuffix("index.html").rstrip("/")
    return f"{parts.scheme}://{parts.netloc.lower()}{port}{folder}/"


def parse_link(text: str) -> RoomLink:
    """Return the room that a link names, or raise `ValueError`."""
    server, _, code = text.strip().partition("#")
    if not is_code(code := code.strip()):
        raise ValueError(f"a room's link ends with # and six letters, such as {_EXAMPLE}#BCDFGH")
    return RoomLink(parse_server(server), code.upper())


def parse_origin(text: str) -> str:
    """Return a site as a browser names it, such as "https://example.org", or raise `ValueError`."""
    if "://" not in text:
        raise ValueError("name the site in full, such as https://example.org")
    parts = urlsplit(parse_server(text))
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"
