"""The `prism-stack` command."""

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
from prism_stack.commands.output import ignoring_closed_streams, show, tell
from prism_stack.engine.rng import MAX_SEED
from prism_stack.engine.rulesets import CLASSIC, MODERN
from prism_stack.frontends import DeviceError, NoDisplayError
from prism_stack.frontends.window.key_list import greeting, key_list
from prism_stack.replay.errors import ReplayError
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.profile import Profile

VERSION = "0.1.0"

_PORT = 8417  # always the same, since a browser keeps records by address
_DISPLAY_SIGNS = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    with ignoring_closed_streams():
        return _parse_and_run(arguments)


def _parse_and_run(arguments: Sequence[str] | None) -> int:
    parser = _parser()
    given = parser.parse_args(arguments)
    try:
        return _run(given, _options(parser, given))
    except (DeviceError, ReplayError) as error:
        tell(str(error))
        return 1
    except KeyboardInterrupt:
        return (
            130
            if given.command in ("verify", "review", "stats", "export", "import") or given.export
            else 0
        )
    except Exception as error:  # by now the screen is restored and the last saves are made
        from prism_stack.commands import error_log

        log = Path(FileStore(given.data_dir).locate(error_log.FILE_NAME))
        error_log.report(error, log, VERSION)
        return 1


def _run(given: argparse.Namespace, options: Options) -> int:
    if given.command == "verify":
        from prism_stack.commands import verify

        return verify.run(given.file, given.json)
    if given.command == "review":
        from prism_stack.commands import review

        return review.run(given.file, given.json)
    if given.command == "web":
        _serve_or_export(given)
        return 0
    with closing(FileStore(given.data_dir)) as store:
        if given.command == "stats":
            from prism_stack.commands import stats

            return stats.run(store, given.form)
        if given.command in ("export", "import"):
            from prism_stack.commands import backup

            run = backup.run_export if given.command == "export" else backup.run_import
            return run(store, given.file)
        if given.command == "replay":
            from prism_stack.replay.replay import Replay

            options = options._replace(replay=Replay.load(given.file))
        _play(given, options, store)
    return 0


def _play(given: argparse.Namespace, options: Options, store: FileStore) -> None:
    app = App(Profile(store), options._replace(backup_folder=user_downloads_path()))
    with ExitStack() as at_the_end:  # each step is taken, last first, even if another fails
        at_the_end.callback(_tell_warnings, app)
        at_the_end.callback(store.close)
        at_the_end.callback(app.close)
        if given.fumen:
            app.frame(0, [Pasted(given.fumen)])
        if given.terminal or given.ascii:
            _play_in_terminal(app, given.ascii)
        else:
            _play_where_possible(app)


def _tell_warnings(app: App) -> None:
    for warning in app.take_warnings():
        tell(warning)


def _serve_or_export(given: argparse.Namespace) -> None:
    from prism_stack.frontends.web import runtime, server, site

    cache = user_cache_path("prism-stack", appauthor=False)
    try:
        pyodide = (
            runtime.read_runtime(given.runtime) if given.runtime else runtime.cached_runtime(cache)
        )
        files = site.build(pyodide, cache)
        if given.export:
            site.export(files, given.export)
            show(f"The site is in {given.export}. Any static file host can serve it.")
        else:
            server.serve(files, given.port, given.open)
    except OSError as error:
        raise DeviceError(
            f"{error.filename or 'the site'}: {error.strerror}. Check the path and the disk."
        ) from error


def _play_where_possible(app: App) -> None:
    try:
        _play_in_window(app)
    except NoDisplayError as no_display:
        try:
            _play_in_terminal(app, ascii_only=False)
        except DeviceError as error:
            raise DeviceError(f"{no_display}, and {error}") from error


def _play_in_window(app: App) -> None:
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_SIGNS)):
        raise NoDisplayError("there is no display")  # known without the wait for pygame
    from prism_stack.frontends.window.loop import run

    run(app, on_open=lambda: show(greeting(app.bindings)))


def _play_in_terminal(app: App, ascii_only: bool) -> None:
    if sys.platform == "win32":
        raise DeviceError("the terminal game needs a Unix terminal. Use WSL, or the window.")
    from prism_stack.frontends.terminal.loop import run

    run(app, ascii_only)


def _options(parser: argparse.ArgumentParser, given: argparse.Namespace) -> Options:
    if given.command and (given.mode or given.size or given.level is not None):
        parser.error(
            f"--mode, --level and --size set up a new game, and do not go with {given.command}"
        )
    if given.fumen and (given.command or given.mode not in (None, PRACTICE)):
        parser.error(f"--fumen starts Practice, and does not go with {given.command or given.mode}")
    asked = PRACTICE if given.fumen else given.mode
    key = asked or ("classic" if given.size else "marathon")
    name, rules = ("Practice", MODERN) if key == PRACTICE else (MODES[key].name, MODES[key].rules)
    starts = rules.levels.starts
    if given.level is not None and given.level not in starts:
        choice = f"a level from {starts[0]} to {starts[-1]}" if starts[1:] else f"level {starts[0]}"
        parser.error(f"argument --level: {name} starts at {choice}")
    if given.size and not rules.well.widths:
        parser.error(f"argument --size: {name} has one size; use --mode classic")
    return Options(asked, given.seed, given.level, given.size)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="prism-stack",
        description="Prism Stack, a falling-block game.",
        epilog=key_list(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # or each new flag could break a short form that someone relies on
    )
    add = parser.add_argument
    add("--mode", type=str.lower, choices=[*MODES, PRACTICE], help="go straight into a new game")
    add("--fumen", type=_fumen, metavar="TEXT", help="practise from this position")
    add("--level", type=int, metavar="N", help=f"the start level: {_level_ranges()}")
    add("--size", type=_size, metavar="WxH", help="Classic's board, from 4x3 to 40x60")
    add("--seed", type=_seed, metavar="N", help="deal every game of this run from N")
    _add_screen_flags(parser)
    _add_data_dir(parser)
    add("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, does: str) -> argparse.ArgumentParser:
        # With no defaults of its own, a command keeps the flags that were given before it.
        added = commands.add_parser(
            name,
            help=does,
            description=does,
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
        )
        _add_data_dir(added)
        return added

    replay = command("replay", "watch a recorded game")
    _add_screen_flags(replay)
    verify = command("verify", "play a recorded game through unseen, and check its result")
    review = command("review", "print the coach's findings on a recorded game")
    for printer in (verify, review):
        printer.add_argument("--json", action="store_true", default=False, help="print JSON")
    for reader in (replay, verify, review):
        reader.add_argument("file", type=Path, metavar="FILE", help="a .prism file")
    stats = command("stats", "list every game in the history")
    stats.set_defaults(form="table")
    forms = stats.add_mutually_exclusive_group()
    for form in ("json", "csv"):
        forms.add_argument(
            f"--{form}", dest="form", action="store_const", const=form, help=f"print {form.upper()}"
        )
    export = command("export", "write your settings, records and games into one zip file")
    export.add_argument("file", type=Path, metavar="FILE", help="a new file, or a folder for it")
    merge = command("import", "add an exported file to your data, and delete nothing")
    merge.add_argument("file", type=Path, metavar="FILE", help="a file that the game exported")
    _add_web_flags(command("web", "serve the browser game, or write it as a static site"))
    parser.set_defaults(export=None)
    return parser


def _level_ranges() -> str:
    starts = {mode.name: mode.rules.levels.starts for mode in MODES.values()}
    return "; ".join(f"{name} {each[0]}-{each[-1]}" for name, each in starts.items() if each[1:])


def _add_web_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=_port, metavar="N", help=f"serve here, not on {_PORT}; 0 is any free port")
    add("--no-open", dest="open", action="store_false", help="do not open a browser")
    add("--export", type=_folder, metavar="DIR", help="write the site here instead of serving it")
    add("--runtime", type=_folder, metavar="DIR", help="use this copy of Pyodide, not npm's")
    parser.set_defaults(port=_PORT, open=True, runtime=None)


def _add_screen_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--terminal", action="store_true", help="use the terminal, not a window")
    add("--ascii", action="store_true", help="use the terminal, with 7-bit characters only")


def _add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir", type=_folder, metavar="PATH", help="keep settings and games here"
    )


def _seed(text: str) -> int:
    try:
        if 0 <= (seed := int(text)) <= MAX_SEED:
            return seed
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"choose a whole number from 0 to {MAX_SEED}")


def _fumen(text: str) -> str:
    from prism_stack.fumen import from_fumen

    try:
        from_fumen(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def _port(text: str) -> int:
    if text.strip().isdecimal() and int(text) <= 65535:
        return int(text)
    raise argparse.ArgumentTypeError("choose a whole number from 0 to 65535")


def _size(text: str) -> tuple[int, int]:
    try:
        width, height = map(int, text.lower().replace("×", "x").split("x"))
        CLASSIC.resized(width, height)
    except ValueError:
        raise argparse.ArgumentTypeError(
            "give width x height, from 4x3 to 40x60, such as 10x20"
        ) from None
    return width, height


def _folder(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("name a folder")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises for an unknown user
