"""The addresses at which friends can reach this computer, and a QR code to take them there."""

from ipaddress import IPv4Address

import ifaddr

_QUIET_ZONE = 2  # light modules around a code, without which a camera cannot find it


def lan_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, with the likeliest of a home network first."""
    found = (
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    )
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    # Containers and virtual machines usually have addresses that start with 172.
    return sorted(
        usable, key=lambda each: (not each.startswith("192.168."), each.startswith("172."))
    )


def qr_code(text: str) -> tuple[tuple[bool, ...], ...]:
    """Return the rows of a QR code with its margin. A dark module is true."""
    import segno  # Only a host needs it, and it is slow to load.

    code = segno.make_qr(text, error="l")
    return tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=_QUIET_ZONE))
