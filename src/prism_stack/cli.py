"""The `prism-stack` command: it parses the arguments, and runs a subcommand or a front end.

A front end is imported only once it is chosen, because each needs things that a system may lack.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from platformdirs import user_cache_path, user_downloads_path

from prism_stack.app.app import App
from prism_stack.app.framework.options import Options
from prism_stack.app.gameplay.modes import MODES
from prism_stack.app.inputs.events import Pasted
from prism_stack.app.screens.title import PRACTICE
from prism_stack.bot.ladder import LADDER
from prism_stack.commands import backup, error_log, review, stats, verify
from prism_stack.commands.output import ignoring_closed_streams, print_error, print_output
from prism_stack.engine.rng import MAX_SEED
from prism_stack.engine.rulesets import CLASSIC, MODERN, VERSUS
from prism_stack.frontends import DeviceError, NoDisplayError
from prism_stack.frontends.window.key_list import greeting, key_list
from prism_stack.fumen import from_fumen
from prism_stack.replay.errors import ReplayError
from prism_stack.replay.recorded_match import MODE as VERSUS_MODE
from prism_stack.replay.replay import Replay
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.profile import Profile

VERSION = "0.1.0"

_DEFAULT_PORT = 8417  # The port is fixed, because a browser keeps its records by address.
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_BATCH_COMMANDS = ("verify", "review", "stats", "export", "import")
_INTERRUPTED_STATUS = 130  # Shells use this status for a program that Ctrl+C has stopped.


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    with ignoring_closed_streams():
        return _parse_and_run(arguments)


def _parse_and_run(arguments: Sequence[str] | None) -> int:
    parser = _build_parser()
    args = parser.parse_args(arguments)
    try:
        return _run(args, _app_options(parser, args))
    except (DeviceError, ReplayError) as error:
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


def _run(args: argparse.Namespace, options: Options) -> int:
    if args.command == "verify":
        return verify.run(args.file, args.json)
    if args.command == "review":
        return review.run(args.file, args.json, args.round, args.seat)
    if args.command == "web":
        _serve_or_export(args)
        return 0
    with closing(FileStore(args.data_dir)) as store:
        if args.command == "stats":
            return stats.run(store, args.output_format)
        if args.command == "export":
            return backup.run_export(store, args.file)
        if args.command == "import":
            return backup.run_import(store, args.file)
        if args.command == "replay":
            options = options._replace(replay=Replay.load(args.file))
        _play(args, options, store)
    return 0


def _play(args: argparse.Namespace, options: Options, store: FileStore) -> None:
    app = App(Profile(store), options._replace(backup_folder=user_downloads_path()))
    with ExitStack() as cleanup:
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


def _print_warnings(app: App) -> None:
    for warning in app.take_warnings():
        print_error(warning)


def _serve_or_export(args: argparse.Namespace) -> None:
    from prism_stack.frontends.web import runtime, server, site

    cache = user_cache_path("prism-stack", appauthor=False)
    try:
        pyodide = (
            runtime.read_runtime(args.runtime) if args.runtime else runtime.cached_runtime(cache)
        )
        files = site.build(pyodide, cache)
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


def _play_in_window(app: App) -> None:
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise NoDisplayError("there is no display")  # This spares the wait for pygame to load.
    from prism_stack.frontends.window.loop import run

    run(app, on_open=lambda: print_output(greeting(app.bindings)))


def _play_in_terminal(app: App, ascii_only: bool) -> None:
    if sys.platform == "win32":
        raise DeviceError("the terminal game needs a Unix terminal. Use WSL, or the window.")
    from prism_stack.frontends.terminal.loop import run

    run(app, ascii_only)


def _app_options(parser: argparse.ArgumentParser, args: argparse.Namespace) -> Options:
    if args.command and (args.mode or args.size or args.level is not None):
        parser.error(
            f"--mode, --level and --size set up a new game, and do not go with {args.command}"
        )
    if args.fumen and (args.command or args.mode not in (None, PRACTICE)):
        parser.error(f"--fumen starts Practice, and does not go with {args.command or args.mode}")
    if args.bot and (args.command or args.fumen or args.mode not in (None, VERSUS_MODE)):
        parser.error("--bot chooses the opponent, and goes only with --mode versus")
    chosen_mode = PRACTICE if args.fumen else VERSUS_MODE if args.bot else args.mode
    key = chosen_mode or ("classic" if args.size else "marathon")
    if key == PRACTICE:
        name, rules = "Practice", MODERN
    elif key == VERSUS_MODE:
        name, rules = "Versus", VERSUS
    else:
        name, rules = MODES[key].name, MODES[key].rules
    levels = rules.levels.starts
    if args.level is not None and args.level not in levels:
        if len(levels) == 1:
            parser.error(f"argument --level: {name} starts at level {levels[0]}")
        parser.error(f"argument --level: {name} starts at a level from {levels[0]} to {levels[-1]}")
    if args.size and not rules.well.widths:
        parser.error(f"argument --size: {name} has one size; use --mode classic")
    return Options(chosen_mode, args.seed, args.level, args.size, bot=args.bot)


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="prism-stack",
        description="Prism Stack, a falling-block game.",
        epilog=key_list(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # A new flag could break an abbreviation that someone relies on.
    )
    add = parser.add_argument
    add(
        "--mode",
        type=str.lower,
        choices=[*MODES, VERSUS_MODE, PRACTICE],
        help="go straight into a new game",
    )
    add(
        "--bot",
        type=str.lower,
        choices=LADDER,
        metavar="BOT",
        help=f"the opponent in Versus: {', '.join(LADDER)}",
    )
    add("--fumen", type=_parse_fumen, metavar="TEXT", help="practise from this position")
    add("--level", type=int, metavar="N", help=f"the start level: {_level_ranges()}")
    add("--size", type=_parse_size, metavar="WxH", help="Classic's board, from 4x3 to 40x60")
    add("--seed", type=_parse_seed, metavar="N", help="deal every game of this run from N")
    _add_screen_flags(parser)
    _add_data_dir(parser)
    add("--version", action="version", version=f"%(prog)s {VERSION}")
    _add_subcommands(parser)
    return parser


def _add_subcommands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def add_command(name: str, description: str) -> argparse.ArgumentParser:
        # With no defaults of its own, a command keeps the flags that were given before it.
        subparser = commands.add_parser(
            name,
            help=description,
            description=description,
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
        )
        _add_data_dir(subparser)
        return subparser

    replay_parser = add_command("replay", "watch a recorded game")
    _add_screen_flags(replay_parser)
    verify_parser = add_command(
        "verify", "play a recorded game through unseen, and check its result"
    )
    review_parser = add_command("review", "print the coach's findings on a recorded game")
    for subparser in (verify_parser, review_parser):
        subparser.add_argument("--json", action="store_true", default=False, help="print JSON")
    for subparser in (replay_parser, verify_parser, review_parser):
        subparser.add_argument("file", type=Path, metavar="FILE", help="a .prism file")
    review_parser.add_argument(
        "--round", type=int, default=0, metavar="N", help="of a match: this round, from 0"
    )
    review_parser.add_argument(
        "--seat", type=int, default=None, metavar="N", help="of a match: this seat, from 0"
    )
    stats_parser = add_command("stats", "list every game in the history")
    stats_parser.set_defaults(output_format="table")
    formats = stats_parser.add_mutually_exclusive_group()
    for name in ("json", "csv"):
        formats.add_argument(
            f"--{name}",
            dest="output_format",
            action="store_const",
            const=name,
            help=f"print {name.upper()}",
        )
    export_parser = add_command(
        "export", "write your settings, records and games into one zip file"
    )
    export_parser.add_argument(
        "file", type=Path, metavar="FILE", help="a new file, or a folder for it"
    )
    import_parser = add_command("import", "add an exported file to your data, and delete nothing")
    import_parser.add_argument(
        "file", type=Path, metavar="FILE", help="a file that the game exported"
    )
    _add_web_flags(add_command("web", "serve the browser game, or write it as a static site"))
    parser.set_defaults(export=None)


def _level_ranges() -> str:
    """Describe the start levels of each mode that has a choice of them."""
    ranges = []
    for mode in MODES.values():
        levels = mode.rules.levels.starts
        if len(levels) > 1:
            ranges.append(f"{mode.name} {levels[0]}-{levels[-1]}")
    return "; ".join(ranges)


def _add_web_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--port",
        type=_parse_port,
        metavar="N",
        help=f"serve here, not on {_DEFAULT_PORT}; 0 is any free port",
    )
    add("--no-open", dest="open", action="store_false", help="do not open a browser")
    add(
        "--export",
        type=_parse_folder,
        metavar="DIR",
        help="write the site here instead of serving it",
    )
    add("--runtime", type=_parse_folder, metavar="DIR", help="use this copy of Pyodide, not npm's")
    parser.set_defaults(port=_DEFAULT_PORT, open=True, runtime=None)


def _add_screen_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--terminal", action="store_true", help="use the terminal, not a window")
    add("--ascii", action="store_true", help="use the terminal, with 7-bit characters only")


def _add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir", type=_parse_folder, metavar="PATH", help="keep settings and games here"
    )


def _parse_seed(text: str) -> int:
    try:
        if 0 <= (seed := int(text)) <= MAX_SEED:
            return seed
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"choose a whole number from 0 to {MAX_SEED}")


def _parse_fumen(text: str) -> str:
    try:
        from_fumen(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def _parse_port(text: str) -> int:
    if text.strip().isdecimal() and int(text) <= 65535:
        return int(text)
    raise argparse.ArgumentTypeError("choose a whole number from 0 to 65535")


def _parse_size(text: str) -> tuple[int, int]:
    try:
        width, height = map(int, text.lower().replace("×", "x").split("x"))
        CLASSIC.resized(width, height)
    except ValueError:
        raise argparse.ArgumentTypeError(
            "give width x height, from 4x3 to 40x60, such as 10x20"
        ) from None
    return width, height


def _parse_folder(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("name a folder")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises for an unknown user
