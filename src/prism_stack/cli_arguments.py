"""The flags and subcommands of `prism-stack`, and which of them go together."""

import argparse
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path

from prism_stack.app.gameplay.modes import MODES, PRACTICE
from prism_stack.bot.ladder import LADDER
from prism_stack.cli_values import (
    checked_by,
    number_from,
    parse_bot,
    parse_folder,
    parse_fumen,
    parse_lesson,
    parse_name,
    parse_size,
)
from prism_stack.engine.rng import MAX_SEED
from prism_stack.engine.rulesets import MODERN, VERSUS
from prism_stack.frontends.window.key_list import key_list
from prism_stack.learn import daily
from prism_stack.network.links import DEFAULT_PORT, parse_link, parse_origin, parse_server
from prism_stack.players.player import MAX_ARENA_ROUNDS
from prism_stack.replay.recorded_match import MODE as VERSUS_MODE

_MAX_JOBS = 61  # the most worker processes that Windows allows
_BOT_HELP = (
    "a built-in name such as quartz, a player as FILE.py:FUNCTION, or a program as tbp:COMMAND"
)


def parse_arguments(arguments: Sequence[str] | None, version: str) -> argparse.Namespace:
    """Return the checked arguments, with the `mode` that they imply. A fault ends the program."""
    parser = _build_parser(version)
    args = parser.parse_args(arguments)
    if args.command not in (None, "watch") and (args.mode or args.size or args.level is not None):
        parser.error(
            f"--mode, --level and --size set up a new game, and do not go with {args.command}"
        )
    if args.fumen and (args.command or args.mode not in (None, PRACTICE)):
        parser.error(f"--fumen starts Practice, and does not go with {args.command or args.mode}")
    if args.command == "join":
        return args
    if args.bot and (args.command or args.fumen or args.mode not in (None, VERSUS_MODE)):
        parser.error("--bot chooses the opponent, and goes only with --mode versus")
    if args.lesson and (args.command or args.mode or args.fumen or args.bot):
        parser.error("--lesson opens a lesson, and goes with no mode, bot, fumen or command")
    is_fixed = args.lesson or args.mode == daily.MODE
    if is_fixed and (args.size or args.level is not None):
        parser.error("--level and --size do not go with a lesson or the daily challenge")
    args.mode = PRACTICE if args.fumen else VERSUS_MODE if args.bot else args.mode
    usual_mode = "classic" if args.size else "marathon"
    if args.command == "watch":
        args.mode = args.mode or (VERSUS_MODE if args.second else usual_mode)
        if args.mode in (PRACTICE, daily.MODE):
            parser.error(f"a bot cannot play {args.mode}; choose another mode")
        if args.second and args.mode != VERSUS_MODE:
            parser.error(f"two bots play Versus; name only one to watch {args.mode}")
    if not is_fixed:
        _check_level_and_size(parser, args, args.mode or usual_mode)
    return args


def _check_level_and_size(
    parser: argparse.ArgumentParser, args: argparse.Namespace, key: str
) -> None:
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


def _build_parser(version: str) -> argparse.ArgumentParser:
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
        choices=[*MODES, VERSUS_MODE, daily.MODE, PRACTICE],
        help="go straight into a new game",
    )
    add(
        "--bot",
        type=parse_bot,
        metavar="BOT",
        help=f"the opponent in Versus: {', '.join(LADDER)}, FILE.py:FUNCTION or tbp:COMMAND",
    )
    add(
        "--lesson",
        type=parse_lesson,
        metavar="ID",
        help="open one lesson; see the command lessons",
    )
    add("--fumen", type=parse_fumen, metavar="TEXT", help="practise from this position")
    _add_game_flags(parser)
    _add_screen_flags(parser)
    _add_data_dir(parser)
    add("--version", action="version", version=f"%(prog)s {version}")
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
    lessons_parser = add_command("lessons", "list the lessons of the course")
    for subparser in (verify_parser, review_parser, lessons_parser):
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
    _add_serve_flags(add_command("serve", "serve the browser game and rooms to play in"))
    _add_join_flags(add_command("join", "enter a room"))
    _add_watch_flags(add_command("watch", "watch one bot play, or two fight"))
    _add_arena_flags(add_command("arena", "play rounds between two bots unseen"))
    tbp_parser = add_command("tbp", "speak the Tetris Bot Protocol on standard input and output")
    tbp_parser.add_argument(
        "first", type=parse_bot, nargs="?", default="diamond", metavar="BOT", help=_BOT_HELP
    )
    parser.set_defaults(export=None)


def _add_game_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--level", type=int, metavar="N", help=f"the start level: {_level_ranges()}")
    add("--size", type=parse_size, metavar="WxH", help="Classic's board, from 4x3 to 40x60")
    _add_seed(parser)


def _add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed",
        type=number_from(0, MAX_SEED),
        metavar="N",
        help="deal every game of this run from N",
    )


def _add_watch_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("first", type=parse_bot, metavar="BOT", help=_BOT_HELP)
    add("second", type=parse_bot, nargs="?", default=None, metavar="BOT", help="its opponent")
    add("--mode", type=str.lower, choices=[*MODES, VERSUS_MODE], help="Marathon by default")
    _add_game_flags(parser)
    _add_screen_flags(parser)


def _add_arena_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("first", type=parse_bot, metavar="BOT", help=_BOT_HELP)
    add("second", type=parse_bot, metavar="BOT", help="its opponent")
    add(
        "--rounds",
        type=number_from(1, MAX_ARENA_ROUNDS),
        default=20,
        metavar="N",
        help="20 by default",
    )
    _add_seed(parser)
    add(
        "--jobs",
        type=number_from(1, _MAX_JOBS),
        default=1,
        metavar="N",
        help="play N rounds at once",
    )
    add(
        "--save",
        type=parse_folder,
        default=None,
        metavar="DIR",
        help="write each round's replay here",
    )
    add("--json", action="store_true", default=False, help="print JSON")


def _level_ranges() -> str:
    """Describe the start levels of each mode that has a choice of them."""
    ranges = []
    for mode in MODES.values():
        levels = mode.rules.levels.starts
        if len(levels) > 1:
            ranges.append(f"{mode.name} {levels[0]}-{levels[-1]}")
    return "; ".join(ranges)


def _add_site_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--port",
        type=number_from(0, 65535),
        metavar="N",
        help=f"serve here, not on {DEFAULT_PORT}; 0 is any free port",
    )
    add("--runtime", type=parse_folder, metavar="DIR", help="use this copy of Pyodide, not npm's")
    parser.set_defaults(port=DEFAULT_PORT, runtime=None)


def _add_serve_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--lan", action="store_true", help="let your network in, and print a link and a QR code")
    add("--host", type=str.strip, metavar="ADDRESS", help="listen here, not on 127.0.0.1")
    _add_site_flags(parser)
    add(
        "--proxy",
        type=checked_by(ip_address),
        action="append",
        metavar="ADDRESS",
        help="believe this proxy's X-Forwarded-For; may be repeated",
    )
    add(
        "--allow-origin",
        type=checked_by(parse_origin),
        action="append",
        metavar="SITE",
        help="let pages of this site, such as https://example.org, open rooms; may be repeated",
    )
    _add_seed(parser)
    add("--stop-with-input", action="store_true", help=argparse.SUPPRESS)  # for Host
    parser.set_defaults(lan=False, host=None, proxy=[], allow_origin=[], stop_with_input=False)


def _add_join_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("link", type=checked_by(parse_link), metavar="LINK", help="a server's address and #CODE")
    add("--name", type=parse_name, default=None, metavar="TEXT", help="what the others see")
    add("--bot", type=parse_bot, metavar="BOT", help=f"play one match unseen with {_BOT_HELP}")
    _add_screen_flags(parser)


def _add_web_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    _add_site_flags(parser)
    add("--no-open", dest="open", action="store_false", help="do not open a browser")
    add(
        "--export",
        type=parse_folder,
        metavar="DIR",
        help="write the site here instead of serving it",
    )
    add("--server", type=checked_by(parse_server), metavar="URL", help="offer this server's rooms")
    parser.set_defaults(open=True, server=None)


def _add_screen_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--terminal", action="store_true", help="use the terminal, not a window")
    add("--ascii", action="store_true", help="use the terminal, with 7-bit characters only")


def _add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir", type=parse_folder, metavar="PATH", help="keep settings and games here"
    )
