"""The sockets and processes of network play: the server, its bots, and the desktop's way in."""
