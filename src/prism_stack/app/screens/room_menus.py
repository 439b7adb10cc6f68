"""The small screens that open from a room's lobby."""

from functools import partial
from urllib.parse import urlsplit

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.network_access import NetworkAccess
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.online_play import OnlinePlay
from prism_stack.app.outputs.frame import Copy
from prism_stack.app.outputs.page import Button, Figure, Figures, Page, Paragraph, QrCode
from prism_stack.app.screens.text_entry import NAME_CHARACTERS, Question, TextEntry
from prism_stack.bot.ladder import LADDER
from prism_stack.network import protocol
from prism_stack.network.links import RoomLink
from prism_stack.replay.recorded_match import MAX_NAME_LENGTH
from prism_stack.schema.constraints import Printable

_ONLY_HERE = "This link works only on this computer. For friends, host from one on a network."


def ask_for_name(context: Context, play: OnlinePlay) -> None:
    def accept(name: str) -> None:
        if not Printable(MAX_NAME_LENGTH).allows(name):
            raise ValueError(f"a name is {Printable(MAX_NAME_LENGTH)}.")
        context.services.profile.change(name=name)
        play.client.connection.send(protocol.Rename(name))
        context.navigation.close()

    advice = "Everyone in the room sees it. It is kept for next time."
    question = Question(
        "Choose a name", "Name", advice, NAME_CHARACTERS, MAX_NAME_LENGTH, str.title, accept
    )
    name = context.services.profile.settings.name or ""
    context.navigation.open(TextEntry(context, question, name))


class InviteScreen(Menu):
    """The room's code and link, and on a desktop a QR code of the link."""

    caption = "Invite"

    def __init__(self, context: Context, link: RoomLink, access: NetworkAccess) -> None:
        super().__init__(context)
        self._link = link
        self._qr_code = (QrCode(access.qr_code(str(link))),) if access.qr_code else ()

    def compose(self) -> Page:
        copy = partial(self.services.request, Copy(str(self._link), "Link copied"))
        way = "scan the square or open this link" if self._qr_code else "open this link"
        items = (
            Figures((Figure("Room code", self._link.code),)),
            Paragraph(_ONLY_HERE, "warning")
            if urlsplit(self._link.server).hostname in ("127.0.0.1", "::1", "localhost")
            else Paragraph(f"To join, friends {way}:"),
            Paragraph(str(self._link), "plain"),
            Paragraph("In the desktop game, they choose Versus and then Join."),
            Button("To the lobby", self.back, inline=True, tone="accent"),
            Button("Copy link", copy, inline=True),
        )
        return Page("sheet", "Invite friends", items, aside=self._qr_code)


class _OwnersMenu(Menu):
    """A choice that sends one message, and goes back to the lobby."""

    def __init__(self, context: Context, play: OnlinePlay) -> None:
        super().__init__(context)
        self.play = play

    def button(self, label: str, message: protocol.ClientMessage) -> Button:
        send = partial(self.play.client.connection.send, message)
        return Button(label, partial(self.back_and_then, send), inline=True)


class AddBotMenu(_OwnersMenu):
    caption = "Add a bot"

    def compose(self) -> Page:
        bots = (
            self.button(f"{rung.hardness} {rung.name}", protocol.AddBot(key))
            for key, rung in LADDER.items()
        )
        advice = Paragraph("Talc is the gentlest, and Diamond the hardest.")
        return Page("sheet", self.caption, (advice, *bots, Button("Back", self.back, inline=True)))


class RemoveMenu(_OwnersMenu):
    caption = "Remove"

    def compose(self) -> Page:
        lobby = self.play.client.lobby
        others = [
            self.button(member.name, protocol.Remove(member.id))
            for member in (lobby.members if lobby else ())
            if member != self.play.client.own_member
        ]
        advice = Paragraph("Choose who must leave the room." if others else "Nobody else is here.")
        return Page(
            "sheet", self.caption, (advice, Button("Back", self.back, inline=True), *others)
        )


class StopHostingMenu(Menu):
    caption = "Stop hosting"

    def compose(self) -> Page:
        items = (
            Paragraph("The server is on this computer, so the room closes for everyone.", "plain"),
            Button("Stay", self.back, inline=True),
            Button("Close the room", self.navigation.go_to_title, inline=True, tone="bad"),
        )
        return Page("sheet", "Stop hosting?", items)
