"""A room on the server: its lobby, and the matches that start from there."""

from collections import deque
from collections.abc import Callable
from hmac import compare_digest
from itertools import count
from os import urandom

from prism_stack.bot.ladder import LADDER
from prism_stack.engine.match import MAX_PLAYERS, MIN_PLAYERS, USUAL_MATCH_LENGTH
from prism_stack.network import protocol
from prism_stack.network.hosted_match import HostedMatch
from prism_stack.network.member import Channel, Member, refuse, tell_all
from prism_stack.network.protocol import CATCH_UP_MS, MAX_WATCHERS, ClientMessage, Hello, Told
from prism_stack.players.player import OUTSIDE_BOT
from prism_stack.replay.recorded_match import MAX_NAME_LENGTH

SEAT_KEPT_MS = 5 * 60_000
MOST_IDLE_MS = 60 * 60_000
_DELAYS_SHOWN_EVERY_MS = 2_000
_REMOVALS_REMEMBERED = 100

FULL = "This room is full. Ask its owner to make space, or host a room of your own."
REMOVED = "The room's owner has removed you. Ask them before you join again."
REPLACED = "Your seat was taken over in another tab. Play there, or join again here."
IDLE = "The room has closed after an hour with no match. Host a new one to play on."

# It is given a secret and a rung. If there is no space for another bot, it raises `RefusalError`.
StartBot = Callable[[str, str], None]


class RefusalError(Exception):
    """Somebody may not enter, or a bot may not start. The message tells them what to do."""


class Room:
    """The first six who wish to play are seated, and the rest watch."""

    def __init__(self, new_seed: Callable[[], int], start_bot: StartBot, now: float) -> None:
        self._new_seed, self._start_bot = new_seed, start_bot
        self.members: list[Member] = []  # in the order in which they came
        self._ids = count(1)
        self._owner: Member | None = None
        self._first_to = USUAL_MATCH_LENGTH
        self._match: HostedMatch | None = None  # the last one stays, for a player who was cut off
        self._removed: deque[str] = deque(maxlen=_REMOVALS_REMEMBERED)
        self._shown: protocol.Lobby | None = None
        self._delays: dict[Member, int] = {}
        self._active_at = self._delays_shown_at = now

    @property
    def _is_playing(self) -> bool:
        return self._match is not None and not self._match.is_over

    @property
    def _seated(self) -> list[Member]:
        return [member for member in self.members if member.is_seated]

    @property
    def is_empty(self) -> bool:
        return all(member.is_room_bot for member in self.members)

    @property
    def bot_count(self) -> int:
        return sum(member.is_room_bot for member in self.members)

    def member_with(self, secret: str) -> Member | None:
        return next((each for each in self.members if compare_digest(each.secret, secret)), None)

    def enter(self, channel: Channel, hello: Hello, now: float) -> Member:
        member = self.member_with(hello.secret)
        is_returning = member is not None
        member = member or self._new_member(hello)
        if member.channel:
            refuse(member.channel, REPLACED)
        member.channel, member.is_ready = channel, member.is_room_bot
        member.tell(protocol.Welcome(member.id, round(now)))
        self._shown = None
        if not member.is_room_bot:  # which may arrive just after the last person has left
            self._owner = self._chosen_owner(now)
        if self._match and (is_returning or self._is_playing):
            self._match.bring_up_to_date(member)
        return member

    def _new_member(self, hello: Hello) -> Member:
        if hello.secret in self._removed:
            raise RefusalError(REMOVED)
        seated = len(self._seated)
        can_sit = seated < MAX_PLAYERS and not self._is_playing
        if not can_sit and len(self.members) - seated >= MAX_WATCHERS:
            raise RefusalError(FULL)
        number = next(self._ids)
        name = self._unused_name(hello.name or f"Player {number}")
        member = Member(number, name, hello.secret, OUTSIDE_BOT if hello.is_bot else None)
        member.is_seated = can_sit
        self.members.append(member)
        return member

    def _unused_name(self, wanted: str, member: Member | None = None) -> str:
        taken = {each.name.casefold() for each in self.members if each is not member}
        wanted = " ".join(wanted.split())
        numbered = (f"{wanted[: MAX_NAME_LENGTH - 3]} {number}" for number in count(2))
        if wanted.casefold() not in taken:
            return wanted
        return next(name for name in numbered if name.casefold() not in taken)

    def lose_connection(self, member: Member, now: float) -> None:
        member.channel, member.away_since, member.is_ready = None, now, False
        if member.is_room_bot:  # its process has died, so it will not be back
            self._remove(member)

    def receive(self, member: Member, message: ClientMessage, now: float) -> None:
        match message:
            case protocol.Log() if self._match:
                self._match.receive(member, message, now)
            case protocol.Ping(sent_at, delay_ms):
                member.tell(protocol.Pong(sent_at, round(now)))
                self._delays[member] = delay_ms
            case protocol.Leave():
                self._remove(member)
            case protocol.Remove(number) if member is self._owner and number != member.id:
                for other in [each for each in self.members if each.id == number]:
                    self._removed.append(other.secret)
                    self._remove(other, REMOVED)
            case _ if not self._is_playing:
                self._change_lobby(member, message, now)

    def _change_lobby(self, member: Member, message: ClientMessage, now: float) -> None:
        match message:
            case protocol.Ready(is_ready):
                member.is_ready = is_ready and member.is_seated
            case protocol.Rename(name):
                member.name = self._unused_name(name, member)
            case protocol.Watch(only_watches):
                watchers = len(self.members) - len(self._seated)
                if only_watches and member.is_seated and watchers >= MAX_WATCHERS:
                    member.tell(Told(f"The room has {MAX_WATCHERS} watchers already."))
                else:
                    member.only_watches, member.is_ready = only_watches, False
                    member.is_seated &= not only_watches
            case protocol.SetLength(first_to) if member is self._owner:
                self._first_to = first_to
            case protocol.AddBot(rung) if member is self._owner:
                self._add_bot(member, rung, now)

    def _add_bot(self, owner: Member, rung: str, now: float) -> None:
        if len(self._seated) == MAX_PLAYERS:
            owner.tell(Told("Every seat is taken. Remove somebody first."))
            return
        secret = urandom(16).hex()
        try:
            self._start_bot(secret, rung)
        except RefusalError as refusal:
            owner.tell(Told(str(refusal)))
            return
        name = self._unused_name(LADDER[rung].name)
        bot = Member(next(self._ids), name, secret, rung, is_room_bot=True)
        bot.is_seated, bot.away_since = True, now
        self.members.append(bot)

    def _remove(self, member: Member, reason: str = "") -> None:
        if member.channel and reason:
            refuse(member.channel, reason)
        elif member.channel:
            member.channel.close()
        member.channel, member.has_left = None, True
        self.members.remove(member)
        self._delays.pop(member, None)

    def close(self, reason: str) -> None:
        for member in list(self.members):
            self._remove(member, reason)

    def advance(self, now: float) -> None:
        """Call this several times a second. Only this sends the lobby, to bound its traffic."""
        for member in [each for each in self.members if each.away_for(now) > SEAT_KEPT_MS]:
            self._remove(member)
        if now - self._active_at > MOST_IDLE_MS:
            self.close(IDLE)
        if self.is_empty:
            return
        if self._match and self._is_playing:
            self._match.advance(now)
            self._active_at = now
        else:
            self._seat_watchers()
            self._start_if_ready(now)
            self._show_delays(now)
        self._show_lobby(self._chosen_owner(now))

    def _seat_watchers(self) -> None:
        present = (each for each in self.members if each.channel)
        waiting = [each for each in present if not (each.is_seated or each.only_watches)]
        for member in waiting[: MAX_PLAYERS - len(self._seated)]:
            member.is_seated = True

    def _start_if_ready(self, now: float) -> None:
        seated = self._seated
        has_a_person = not all(member.is_room_bot for member in seated)
        if len(seated) >= MIN_PLAYERS and has_a_person and all(each.is_ready for each in seated):
            self._match = HostedMatch(seated, self.members, self._first_to, self._new_seed(), now)
            for member in seated:
                member.is_ready = member.is_room_bot

    def _show_delays(self, now: float) -> None:
        if now - self._delays_shown_at >= _DELAYS_SHOWN_EVERY_MS:
            self._delays_shown_at = now
            for member, delay_ms in self._delays.items():
                member.delay_ms = delay_ms

    def _chosen_owner(self, now: float) -> Member:
        """An owner keeps the room through a reload. People come before bots that have joined."""

        def unfitness(member: Member) -> tuple[bool, bool, bool]:
            return member.away_for(now) > CATCH_UP_MS, bool(member.bot), member is not self._owner

        self._owner = min((each for each in self.members if not each.is_room_bot), key=unfitness)
        return self._owner

    def _show_lobby(self, owner: Member) -> None:
        members = tuple(member.in_lobby() for member in self.members)
        lobby = protocol.Lobby(members, owner.id, self._first_to, self._is_playing)
        if lobby != self._shown:
            self._shown = lobby
            tell_all(self.members, lobby)
