"""Matches over a network: the protocol, the server's rooms, and a client.

Nothing here has a socket or a clock. The server, the desktop and the browser each bring their own,
and pass in the time in milliseconds. docs/network.md describes the protocol and its limits.
"""
