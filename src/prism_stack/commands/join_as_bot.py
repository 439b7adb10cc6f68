"""`join --bot`: a bot enters a room unseen, plays one match, prints the result and leaves."""

from time import monotonic, sleep

from prism_stack.commands.bots_on_screen import started_bots
from prism_stack.commands.output import print_error, print_output
from prism_stack.network.bot_client import BotClient
from prism_stack.network.client import new_secret
from prism_stack.network.links import RoomLink
from prism_stack.network.protocol import Hello, Ready
from prism_stack.players.player import OutsidePlayer, name_of
from prism_stack.replay.recorded_match import RecordedMatch
from prism_stack.server.desktop_socket import DesktopSocket
from prism_stack.storage.archive import Archive
from prism_stack.storage.file_store import FileStore

_FRAME_SECONDS = 1 / 60
_SECONDS_BETWEEN_READIES = 1


def run(link: RoomLink, name: str | None, bot: str | OutsidePlayer, store: FileStore) -> int:
    """The match goes into the history, as far as it got. A bot's fault raises `Forfeit`."""
    name = name or (bot.title() if isinstance(bot, str) else name_of(bot))
    hello = Hello(new_secret(), name, may_create=True, is_bot=True)
    with started_bots([bot], is_match=True, uses_terminal=False) as [started]:
        client = BotClient(link, hello, DesktopSocket, started)
        try:
            _play_one_match(client)
            failure = client.connection.failure
        finally:
            client.connection.leave()
            _keep_replay(client, store)
    if not (client.match and client.match.is_over and client.match.seat is not None):
        print_error(failure)
        return 1
    return print_output(_result(client.match.ended))


def _play_one_match(client: BotClient) -> None:
    next_ready_at = 0.0
    while not client.connection.failure:
        frame_end = monotonic() + _FRAME_SECONDS
        client.advance(monotonic() * 1000)
        for news in client.take_news():
            print_error(news)
        match, member = client.match, client.own_member
        if match and match.is_over and match.seat is not None:
            return
        is_in_lobby = client.lobby and not client.lobby.is_playing
        if is_in_lobby and member and not member.is_ready and monotonic() >= next_ready_at:
            client.connection.send(Ready(True))
            next_ready_at = monotonic() + _SECONDS_BETWEEN_READIES
        client.think(frame_end, monotonic)
        sleep(max(frame_end - monotonic(), 0))


def _keep_replay(client: BotClient, store: FileStore) -> None:
    if (match := client.match) and match.seat is not None and match.ended.rounds:
        archive = Archive(store)
        archive.add_to_history(match.replay())
        store.close()
        for warning in archive.take_warnings():
            print_error(warning)


def _result(match: RecordedMatch) -> str:
    names = [player.name for player in match.options.players]
    outcome = "Nobody wins." if match.winner is None else f"{names[match.winner]} wins."
    scores = ", ".join(f"{name} {wins}" for name, wins in zip(names, match.wins, strict=True))
    return f"{outcome} Rounds won: {scores}."
