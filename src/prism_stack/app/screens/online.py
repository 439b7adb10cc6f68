"""The ways into a room: hosting one, and joining by a code or a link."""

from functools import partial

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.network_access import LocalServer, NetworkAccess
from prism_stack.app.framework.screen import Context
from prism_stack.app.inputs.events import Invitation
from prism_stack.app.outputs.page import Button, Page, Paragraph
from prism_stack.app.screens.room import RoomScreen
from prism_stack.app.screens.text_entry import ADDRESS_CHARACTERS, LETTERS, Question, TextEntry
from prism_stack.network.links import (
    CODE_LENGTH,
    MAX_ADDRESS_LENGTH,
    RoomLink,
    is_code,
    new_code,
    parse_link,
    parse_server,
)

_WARNING = (
    "Hosting starts a server on this computer. Until you leave the room, anyone on your network "
    "will be able to connect to it. Friends join with a link or a QR code, and need no account."
)


def enter_room(context: Context, invitation: Invitation, server: LocalServer | None = None) -> None:
    """Enter from the title, leaving whatever is open, since a match may start at any moment."""
    if not (access := context.services.options.network):
        context.notices.warn("This site has no rooms. Ask for a link to a server that has.")
    elif invitation.link != context.services.room:
        context.navigation.go_to_title()
        retype = partial(_ask_for_code, context, *invitation.link)
        context.navigation.open(RoomScreen(context, access, invitation, server, retype))


def host(context: Context, access: NetworkAccess) -> None:
    if access.start_server:
        context.navigation.open(HostScreen(context, access))
    else:
        enter_room(context, Invitation(RoomLink(access.server, new_code())))


def join(context: Context, access: NetworkAccess) -> None:
    """A page knows its server. A desktop asks for it first, unless a whole link is pasted."""
    if access.server:
        _ask_for_code(context, access.server)
        return
    advice = "Paste the room's link, or type it up to the #. At home, 192.168.1.20 will do."
    accept = partial(_accept_server, context)
    question = Question(
        "Join a room", "Server", advice, ADDRESS_CHARACTERS, MAX_ADDRESS_LENGTH, str.lower, accept
    )
    last = context.services.profile.settings.last_server or ""
    context.navigation.open(TextEntry(context, question, last))


def _accept_server(context: Context, text: str) -> None:
    if "#" in text:
        enter_room(context, Invitation(parse_link(text)))
    else:
        _ask_for_code(context, parse_server(text))
        context.services.profile.change(last_server=text)


def _ask_for_code(context: Context, server: str, code: str = "") -> None:
    def accept(text: str) -> None:
        if "#" in text:
            link = parse_link(text)
            is_page = context.services.options.in_browser  # which can reach only its own server
            enter_room(context, Invitation(link._replace(server=server) if is_page else link))
        elif is_code(text):
            enter_room(context, Invitation(RoomLink(server, text.upper()), may_create=False))
        else:
            raise ValueError("a code is six letters. Ask the host for it.")

    advice = "Type the six letters that the host's screen shows."
    question = Question("Join a room", "Room code", advice, LETTERS, CODE_LENGTH, str.upper, accept)
    context.navigation.open(TextEntry(context, question, code))


class HostScreen(Menu):
    """Says what hosting means, and then waits for the server."""

    caption = "Host"

    def __init__(self, context: Context, access: NetworkAccess) -> None:
        super().__init__(context)
        self._access = access
        self._server: LocalServer | None = None
        self._failure = ""

    def _start(self) -> None:
        if self._access.start_server and not self._server:
            self._server, self._failure = self._access.start_server(), ""

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        if (server := self._server) and (server.address or server.failure):
            self._server, self._failure = None, server.failure
            if not server.failure:
                enter_room(self.context, Invitation(RoomLink(server.address, new_code())), server)

    def on_leave(self) -> None:
        if self._server:
            self._server.stop()

    def back(self) -> None:
        self.on_leave()
        super().back()

    def compose(self) -> Page:
        label = "Starting" if self._server else "Start hosting"
        return Page(
            "sheet",
            "Host a room",
            (
                Paragraph(self._failure or _WARNING, "bad" if self._failure else "plain"),
                Button(label, self._start, inline=True, tone="accent", widest="Start hosting"),
                Button("Back", self.back, inline=True),
            ),
        )
