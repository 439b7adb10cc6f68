"""Who a request is from, and whether its page may open a room."""

from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

Address = IPv4Address | IPv6Address


class Trust(NamedTuple):
    """Whom the host has named on the command line."""

    proxies: Collection[Address] = ()
    origins: Collection[str] = ()  # such as "https://example.org"

    def is_proxy(self, peer: str) -> bool:
        return _parsed(peer) in self.proxies

    def address_of(self, peer: str, forwarded_for: str) -> str:
        """Return the address that limits apply to. For IPv6 that is the visitor's whole network."""
        if self.is_proxy(peer):  # Only the last entry is the proxy's own; a client wrote the rest.
            peer = forwarded_for.rpartition(",")[2].strip() or peer
        address = _parsed(peer)
        if isinstance(address, IPv6Address):
            return str(ip_network((int(address), 64), strict=False))
        return str(address)

    def allows_page(self, origin: str | None, host: str, peer: str) -> bool:
        """A browser names the page that opens a socket. Other programs name none."""
        if origin is None or origin.lower() in self.origins:
            return True
        if origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}"):
            return False
        # Another site can point its own name at this server, and so pass for our page.
        return self.is_proxy(peer) or _is_local_name(origin)


def _is_local_name(origin: str) -> bool:
    try:
        name = urlsplit(origin).hostname or ""
    except ValueError:
        return False
    return _parsed(name) is not None or "." not in name or name.endswith(".local")


def _parsed(text: str) -> Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
