"""A room's lobby. It stays under every other screen of the room, and keeps the match running."""

from collections.abc import Callable, Iterator
from functools import partial

from prism_stack.app.framework.menu import Menu, step_through
from prism_stack.app.framework.network_access import LocalServer, NetworkAccess
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.online_play import OnlinePlay
from prism_stack.app.gameplay.session import Session
from prism_stack.app.inputs.events import Invitation
from prism_stack.app.outputs.page import Button, Choice, Item, Page, Paragraph, Table, Tone
from prism_stack.app.screens.online_match import OnlineMatchScreen
from prism_stack.app.screens.online_result import OnlineResultScreen
from prism_stack.app.screens.room_menus import (
    AddBotMenu,
    InviteScreen,
    RemoveMenu,
    StopHostingMenu,
    ask_for_name,
)
from prism_stack.app.screens.settings import SettingsMenu
from prism_stack.coach.sentences import counted
from prism_stack.engine.match import MATCH_LENGTHS, MIN_PLAYERS
from prism_stack.network import protocol
from prism_stack.network.client import LiveMatch
from prism_stack.network.protocol import Lobby, LobbyMember
from prism_stack.network.rooms import NO_SUCH_ROOM

_WATCHERS_NAMED = 2


class RoomScreen(Menu):
    """`server` is the one that this game has started, if it is the host."""

    tint = "S"

    def __init__(
        self,
        context: Context,
        access: NetworkAccess,
        invitation: Invitation,
        server: LocalServer | None,
        ask_for_code: Callable[[], None],
    ) -> None:
        super().__init__(context)
        self.caption = "Online"
        self._access, self._server = access, server
        self._ask_for_code, self._was_typed = ask_for_code, not invitation.may_create
        self.play = OnlinePlay(self.services, access, invitation)
        self._shown_match: LiveMatch[Session] | None = None
        self._shown_failure = ""
        self._offers_invitation = server is not None
        self.services.room = invitation.link

    def keep_up(self, now_us: int) -> None:
        self.play.advance(now_us)
        client = self.play.client
        for news in client.take_news():
            self.notices.warn(news)
        match, failure = client.match, client.connection.failure
        if failure != self._shown_failure:
            self._shown_failure = failure
            if not (match and match.is_over):  # A result may still be read when the host has gone.
                self._come_to_top()
        elif match and match is not self._shown_match and match.round:
            self._shown_match = match
            self._come_to_top()
            self.navigation.open(OnlineMatchScreen(self.context, self.play, match, self.leave))
        elif match and match is not self._shown_match and match.is_over:  # it ended during a reload
            self._shown_match = match
            self.navigation.open(OnlineResultScreen(self.context, self.play, match))
        elif self._offers_invitation and client.lobby:
            self._offers_invitation = False
            self._invite()

    def _come_to_top(self) -> None:
        self._chosen = 0
        self.navigation.close_above(self)

    def on_leave(self) -> None:
        self.play.leave()
        self.services.room = None
        if self._server:
            self._server.stop()

    def leave(self) -> None:
        lobby = self.play.client.lobby
        people = sum(not member.is_room_bot for member in lobby.members) if lobby else 0
        if self._server and people > 1 and not self._shown_failure:
            self.navigation.open(StopHostingMenu(self.context))
        else:
            self.navigation.go_to_title()

    def back(self) -> None:
        self.leave()

    def _change_code(self) -> None:
        self.navigation.go_to_title()
        self._ask_for_code()

    def _invite(self) -> None:
        self.navigation.open(InviteScreen(self.context, self.play.link, self._access))

    def compose(self) -> Page:
        client, title = self.play.client, f"Room {self.play.link.code}"
        leave = Button("Leave", self.leave, inline=True)
        if failure := client.connection.failure:
            match = client.match
            has_kept = match and match.seat is not None and match.ended.rounds
            kept = [Paragraph("The rounds that were finished are in History.")] if has_kept else []
            if self._server and self._server.failure:
                return Page(
                    "sheet", title, (Paragraph(self._server.failure, "warning"), *kept, leave)
                )
            again = Button("Try again", self.play.try_again, inline=True)
            if self._was_typed and failure == NO_SUCH_ROOM:
                again = Button("Change the code", self._change_code, inline=True)
            return Page("sheet", title, (Paragraph(failure, "warning"), *kept, again, leave))
        if not (client.lobby and client.own_member):
            return Page("sheet", title, (Paragraph("Connecting to the server", "plain"), leave))
        lobby, own = client.lobby, client.own_member
        status = _status(lobby, own) if client.connection.is_live else "Reconnecting to the server"
        items = _table(lobby, own), Paragraph(status, "plain", 3), *self._controls(lobby, own)
        return Page("sheet", title, (*items, leave))

    def _controls(self, lobby: Lobby, own: LobbyMember) -> Iterator[Item]:
        context, play, send = self.context, self.play, self.play.client.connection.send

        def button(label: str, action: partial[None], widest: str = "") -> Button:
            return Button(label, action, inline=True, widest=widest)

        def set_length(step: int) -> None:
            send(protocol.SetLength(step_through(MATCH_LENGTHS, lobby.first_to, step)))

        if own.is_seated:
            label = "Cancel ready" if own.is_ready else "Ready"
            yield Button(label, partial(send, protocol.Ready(not own.is_ready)), tone="good")
        else:
            yield Button("Take a seat", partial(send, protocol.Watch(False)), tone="good")
        if lobby.owner == own.id:
            yield Choice("Match", f"First to {lobby.first_to}", set_length, widest="First to 5")
        yield Button("Invite", self._invite, inline=True)
        if lobby.owner == own.id:
            yield button("Add bot", partial(self.navigation.open, AddBotMenu(context, play)))
            yield button("Remove", partial(self.navigation.open, RemoveMenu(context, play)))
        yield button("Name", partial(ask_for_name, context, play))
        if own.is_seated:
            yield button("Watch", partial(send, protocol.Watch(True)))
        yield Button("Settings", lambda: self.navigation.open(SettingsMenu(context)), inline=True)


def _table(lobby: Lobby, own: LobbyMember) -> Table:
    def row(member: LobbyMember) -> tuple[str, ...]:
        name = f"{member.name} (you)" if member == own else member.name
        state = "Away" if member.is_away else "Ready" if member.is_ready else "Not ready"
        return name, state, "Bot" if member.is_room_bot else f"{member.delay_ms:,} ms"

    def tone(member: LobbyMember) -> Tone:
        return "warning" if member.is_away else "good" if member.is_ready else "plain"

    seated = [member for member in lobby.members if member.is_seated]
    heading = f"First to {lobby.first_to}", "State", "Delay"
    return Table(heading, tuple(map(row, seated)), row_tones=tuple(map(tone, seated)))


def _status(lobby: Lobby, own: LobbyMember) -> str:
    seated = [member for member in lobby.members if member.is_seated]
    watchers = [member.name for member in lobby.members if not member.is_seated]
    if len(seated) < MIN_PLAYERS:
        status = (
            "Invite a friend, or add a bot." if lobby.owner == own.id else "Nobody to play yet."
        )
    elif not own.is_seated:
        status = "You are watching, until you take a free seat."
    else:
        status = "The match starts when everyone is ready."
        if away := next((member for member in seated if member.is_away), None):
            status = f"Waiting for {away.name}, who is away. The owner can remove them."
    owners = (member.name for member in lobby.members if member.id == lobby.owner != own.id)
    status += "".join(f" {name} owns the room." for name in owners)
    if len(watchers) > _WATCHERS_NAMED:
        return f"{status} {counted(len(watchers), 'watcher')}."
    return f"{status} Watching: {', '.join(watchers)}." if watchers else status
