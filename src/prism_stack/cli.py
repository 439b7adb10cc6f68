"""The `prism-stack` command: it runs a subcommand or a front end, and gives the exit status.

A front end is imported only once it is chosen, because each needs things that a system may lack.
So are the screens and the code for other processes, which would slow the other commands.
"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path, user_downloads_path

from prism_stack.app.framework.network_access import NetworkAccess
from prism_stack.app.framework.options import Options
from prism_stack.app.inputs.events import Invitation, Pasted
from prism_stack.bot.ladder import LADDER
from prism_stack.cli_arguments import parse_arguments
from prism_stack.commands import backup, error_log, review, stats, verify
from prism_stack.commands.output import ignoring_closed_streams, print_error, print_output
from prism_stack.frontends import DeviceError, NoDisplayError
from prism_stack.frontends.window.key_list import greeting
from prism_stack.players.player import Forfeit
from prism_stack.replay.errors import ReplayError
from prism_stack.replay.recorded_match import MODE as VERSUS_MODE
from prism_stack.replay.replay import Replay
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.profile import Profile

if TYPE_CHECKING:
    from prism_stack.app.app import App
    from prism_stack.server.desktop_socket import DesktopSocket

VERSION = "0.2.0"

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_BATCH_COMMANDS = ("verify", "review", "stats", "export", "import", "arena", "lessons")
_INTERRUPTED_STATUS = 130  # Shells use this status for a program that Ctrl+C has stopped.


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    with ignoring_closed_streams():
        return _parse_and_run(arguments)


def _parse_and_run(arguments: Sequence[str] | None) -> int:
    args = parse_arguments(arguments, VERSION)
    try:
        return _run(args)
    except (DeviceError, Forfeit, ReplayError) as error:
        print_error(str(error))
        return 1
    except KeyboardInterrupt:
        # Ctrl+C is a normal way to leave a game or a server, but it leaves other work undone.
        was_cut_short = args.command in _BATCH_COMMANDS or args.export
        return _INTERRUPTED_STATUS if was_cut_short else 0
    except Exception as error:  # By now the screen is restored and the last saves are made.
        log = Path(FileStore(args.data_dir).locate(error_log.FILE_NAME))
        error_log.report(error, log, VERSION)
        return 1


def _run(args: argparse.Namespace) -> int:
    if args.command == "arena":
        from prism_stack.commands import arena

        bots = args.first, args.second
        return arena.run(bots, args.rounds, args.seed, args.jobs, args.save, args.json)
    if args.command == "tbp":
        from prism_stack.commands import tbp

        return tbp.run(args.first, VERSION)
    if args.command == "lessons":
        from prism_stack.commands import lessons

        return lessons.run(args.json)
    if args.command == "verify":
        return verify.run(args.file, args.json)
    if args.command == "review":
        return review.run(args.file, args.json, args.round, args.seat)
    if args.command == "web":
        _serve_or_export(args)
        return 0
    if args.command == "serve":
        return _serve_rooms(args)
    with closing(FileStore(args.data_dir)) as store:
        if args.command == "join" and args.bot:
            from prism_stack.commands import join_as_bot

            return join_as_bot.run(args.link, args.name, args.bot, store)
        if args.command == "stats":
            return stats.run(store, args.output_format)
        if args.command == "export":
            return backup.run_export(store, args.file)
        if args.command == "import":
            return backup.run_import(store, args.file)
        options = Options(args.mode, args.seed, args.level, args.size, lesson=args.lesson)
        if args.command == "replay":
            options = options._replace(replay=Replay.load(args.file))
        if args.command == "join":
            options = options._replace(invitation=Invitation(args.link, args.name))
        _play(args, options, store)
    return 0


def _play(args: argparse.Namespace, options: Options, store: FileStore) -> None:
    from prism_stack.app.app import App

    with ExitStack() as cleanup:
        if args.bot or args.command == "watch":
            options = _with_bots(args, options, cleanup)
        options = options._replace(backup_folder=user_downloads_path(), network=_network_access())
        app = App(Profile(store), options)
        # These run in reverse order, and each runs even if an earlier one fails.
        cleanup.callback(_print_warnings, app)
        cleanup.callback(store.close)
        cleanup.callback(app.close)
        if args.fumen:
            app.frame(0, [Pasted(args.fumen)])
        if args.terminal or args.ascii:
            _play_in_terminal(app, args.ascii)
        else:
            _play_in_window_or_terminal(app)


def _network_access() -> NetworkAccess:
    from prism_stack.server.addresses import qr_code
    from prism_stack.server.child_server import ChildServer

    return NetworkAccess(_connect, start_server=ChildServer, qr_code=qr_code)


def _connect(address: str) -> DesktopSocket:
    from prism_stack.server.desktop_socket import DesktopSocket  # asyncio is slow to import

    return DesktopSocket(address)


def _with_bots(args: argparse.Namespace, options: Options, cleanup: ExitStack) -> Options:
    from prism_stack.commands.bots_on_screen import started_bots

    is_match = args.mode == VERSUS_MODE
    if args.bot:
        named = [args.bot]
    else:
        named = [args.first, args.second or next(iter(LADDER))] if is_match else [args.first]
    uses_terminal = args.terminal or args.ascii or _has_no_display()
    bots = cleanup.enter_context(started_bots(named, is_match, uses_terminal))
    return options._replace(bot=bots[0]) if args.bot else options._replace(watched=bots)


def _print_warnings(app: App) -> None:
    for warning in app.take_warnings():
        print_error(warning)


def _build_site(runtime_folder: Path | None, rooms_server: str) -> dict[str, bytes]:
    from prism_stack.frontends.web import runtime, site

    cache = user_cache_path("prism-stack", appauthor=False)
    if runtime_folder:
        return site.build(runtime.read_runtime(runtime_folder), cache, rooms_server)
    return site.build(runtime.cached_runtime(cache), cache, rooms_server)


def _serve_rooms(args: argparse.Namespace) -> int:
    from prism_stack.commands import serve
    from prism_stack.frontends.web.server import content_type_of
    from prism_stack.server.visitors import Trust

    def build_site() -> dict[str, tuple[bytes, str]]:
        try:
            files = _build_site(args.runtime, rooms_server="./")
        except (DeviceError, OSError) as error:
            print_error(f"rooms are open, but browsers cannot play: {error}")
            return {}
        return {name: (content, content_type_of(name)) for name, content in files.items()}

    trust = Trust(args.proxy, args.allow_origin)
    options = serve.ServeOptions(
        args.host, args.port, args.lan, trust, args.seed, args.stop_with_input
    )
    return serve.run(options, build_site)


def _serve_or_export(args: argparse.Namespace) -> None:
    from prism_stack.frontends.web import server, site

    try:
        files = _build_site(args.runtime, args.server or "")
        if args.export:
            site.export(files, args.export)
            print_output(f"The site is in {args.export}. Any static file host can serve it.")
        else:
            server.serve(files, args.port, args.open)
    except OSError as error:
        raise DeviceError(
            f"{error.filename or 'the site'}: {error.strerror}. Check the path and the disk."
        ) from error


def _play_in_window_or_terminal(app: App) -> None:
    try:
        _play_in_window(app)
    except NoDisplayError as no_display:
        try:
            _play_in_terminal(app, ascii_only=False)
        except DeviceError as error:
            raise DeviceError(f"{no_display}, and {error}") from error


def _has_no_display() -> bool:
    return sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES))


def _play_in_window(app: App) -> None:
    if _has_no_display():
        raise NoDisplayError("there is no display")  # This spares the wait for pygame to load.
    from prism_stack.frontends.window.loop import run

    run(app, on_open=lambda: print_output(greeting(app.bindings)))


def _play_in_terminal(app: App, ascii_only: bool) -> None:
    if sys.platform == "win32":
        raise DeviceError("the terminal game needs a Unix terminal. Use WSL, or the window.")
    from prism_stack.frontends.terminal.loop import run

    run(app, ascii_only)
