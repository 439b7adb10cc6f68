"""A gallery of every screen in every look, as displays that can be drawn at any size."""

from dataclasses import replace
from datetime import date
from functools import cache
from unittest.mock import patch

from prism_stack import record
from prism_stack.app.arrangements.chrome import Chrome
from prism_stack.app.arrangements.pages import standard_tree
from prism_stack.app.gameplay.match_view import match_field
from prism_stack.app.inputs.events import OpenedFile, System
from prism_stack.app.outputs.frame import Notice, RecentEvent
from prism_stack.engine.events import Attacked, Cleared, Levelled
from prism_stack.learn.course import all_lessons
from prism_stack.storage.learn_file import DailyTry, LearnState
from prism_stack.storage.profile import Profile
from support.learning import STARTED, open_puzzles, solve_lesson
from support.network import PlayerWithServer, host_a_room
from support.past_games import past_game
from support.player import Player, settled, store_with, tour
from support.sample_players import careless_at
from support.stacker import stack
from support.versus import lose_match, top_out, two_players

WARNING = Notice(
    "Cannot save /home/player/.local/share/prism-stack/settings.json: no space left on device. "
    "Free some space; the game plays on and will try again.",
    is_warning=True,
)
_RECORDS = {"high_score": 1_261_200, "best_lines": 1_204}
_SETTLED_MS = 700
_EVERY_BLOCK = ("IOTSZJLX..", "XLJZSTOI..") * 3
_LONGEST_CALL_OUT = Cleared((18, 19), ("I" * 10,) * 2, "mini", 17_200, True, 12)
_PLAIN_CALL_OUT = Cleared((17, 18, 19), ("I" * 10,) * 3, "none", 9, False, 0)


def gallery(by_touch=False):
    """Return displays by name, as a keyboard's player sees them or a phone's."""
    return _gallery(by_touch)


@cache
def _gallery(by_touch):
    displays = {}
    for name, player in _all_screens(in_browser=by_touch):
        if by_touch:
            player.send(System.TOUCH_SCREEN)
        displays[name] = _without_brief_effects(player.display)
    for mode in ("marathon", "sprint", "classic", "pocket"):
        clear = _PLAIN_CALL_OUT if mode == "pocket" else _LONGEST_CALL_OUT
        displays[f"{mode} clear"] = _with_busy_field(displays[f"{mode} play"], clear)
    displays["versus clear"] = _with_busy_sides(displays["versus play"])
    displays["review"] = _with_the_longest_note(displays["review"])
    for name, display in list(displays.items()):
        if name.endswith(
            ("title", "help", "card", "menu", "clear", "result", "record", "replay", "review")
        ):
            displays[f"{name}, warned"] = display._replace(notices=(WARNING,))
    return {name: rearranged(settled(display)) for name, display in displays.items()}


def rearranged(display):
    """Make a display's tree again, after a test has changed its page, its field or its look."""
    hints = None if display.by_touch else display.hints
    chrome = Chrome(
        display.look, display.caption, display.tint, display.corner, hints, display.settings.muted
    )
    return display._replace(tree=standard_tree(display.page, display.field, chrome))


def in_high_contrast(display):
    return display._replace(settings=replace(display.settings, high_contrast=True))


def _online_screens(**options):
    player = PlayerWithServer(**options)
    player.tap("tab")
    yield "online tab", player
    if not options["in_browser"]:
        player.choose("Host")
        yield "online host", player
        player.tap("escape")
    player.choose("Join")
    player.tap(*"wwwwww")
    yield "online join", player
    host_a_room(player, guests=7)
    yield "online lobby", player
    for label in ("Invite", "Add bot", "Remove", "Name", "Leave"):
        player.choose(label)
        yield f"online {label.lower()}", player
        player.tap("escape")
    player.choose("Ready")
    player.wait(4)
    player.tap("space")
    player.wait(1)
    yield "online play", player
    player.tap("escape")
    yield "online options", player
    player.tap("escape")
    player.wait(50, frame_us=200_000)
    yield "online result", player
    player.tap("escape")
    player.network.is_up = False
    player.wait(20, frame_us=200_000)
    yield "online failure", player


def _all_screens(**options):
    player, seen = Player(store_with(**_RECORDS), **options), set()
    for number, _ in enumerate(tour(player)):
        display, field = player.display, player.display.field
        kind = display.page, display.caption, display.notices, field and field.countdown
        if kind not in seen:
            seen.add(kind)
            yield f"tour {number}: {player.screen}", player
    yield from _menu_screens(Player(store_with(**_RECORDS), **options))
    for mode in ("marathon", "classic", "pocket"):
        yield from _game_screens(mode, Player(**options))
    for width, height in ((4, 3), (40, 3), (4, 60), (40, 60)):
        player = Player(mode="classic", board=(width, height), **options)
        yield f"classic {width}x{height} play", player
        if width == 4:
            player.lose()
            player.wait(4)
            yield f"classic {width}x{height} result", player
    for mode, seconds in (("sprint", 4), ("ultra", 5)):  # by then the piece is on the large figure
        player = Player(mode=mode, **options)
        player.wait(seconds)
        yield f"{mode} play", player
    yield from _online_screens(**options)
    yield "sprint medal", _with_a_medal(**options)
    player = Player(**options)
    player.send(OpenedFile("flawed.prism", _a_flawed_game().to_bytes))
    player.tap("v")
    while player.page.items[0].figures[0].label != "Accuracy":
        player.wait(0.1)
    yield "review", player
    player.tap("w")
    player.wait(0.7)
    yield "review, showing the better move", player
    yield from _versus_screens(**options)
    yield from _learn_screens(**options)


def _learn_screens(in_browser):
    player = Player(in_browser=in_browser, today=lambda: date(2026, 8, 31))
    yield "newcomer title", player
    tries = {f"2026-08-{day}": DailyTry("ab", STARTED, 9, 9000, day % 5) for day in range(10, 31)}
    done = tuple(lesson for lesson in all_lessons() if len(lesson) % 2)
    player.app._services.learning.add(LearnState(done, daily=tries))
    player.tap("tab", "tab", "down", "down", "down")
    yield "learn title", player
    player.choose("Your puzzles")
    yield "no puzzles", player
    player.tap("escape")
    player.choose("Daily")
    yield "daily", player
    player.choose("Play")
    player.wait(2)
    player.lose()
    player.wait(4)
    yield "daily result", player
    player.choose("Calendar")
    yield "daily, played", player
    player.tap("escape")
    open_puzzles(player)
    yield "puzzle", player
    player.tap("escape")
    player.choose("Leave", "Help", "Terms")
    for _ in range(9):
        player.tap("down")
    yield "terms", player
    player.tap("escape", "escape")
    player.send(System.TOUCH_SCREEN)
    player.click("T-spins")
    yield "chapter", player
    player = Player(in_browser=in_browser, lesson="t-spin-double")
    player.wait(0.1)
    yield "lesson", player
    player.tap("space")
    player.wait(0.1)
    yield "lesson, failed", player
    player.tap("escape")
    yield "lesson, paused", player
    player.tap("escape", "r")
    solve_lesson(player)
    yield "lesson result", player
    player = Player(in_browser=in_browser, mode="practice")
    player.tap("space", "c", "e")
    yield "editor", player


def _versus_screens(in_browser):
    records = {"versus/talc/wins": 12, "versus/talc/losses": 10}
    store = store_with()
    Profile(store).offer_records(records)
    player = Player(store, in_browser=in_browser)
    player.tap("tab")
    yield "versus title", player
    player.choose("Ladder")
    yield "ladder", player
    player.choose("Help")
    yield "versus help", player
    player.tap("escape")
    player.choose("Feldspar")
    yield "versus countdown", player
    player.wait(20, frame_us=100_000)
    player.tap("c")
    yield "versus play", player
    player.tap("escape")
    yield "versus paused", player
    player.tap("escape")
    player.wait(2)
    top_out(player)
    player.wait(1)
    yield "versus round over", player
    lose_match(player)
    yield "versus result", player
    player.choose("Replay")
    player.wait(2)
    yield "versus replay", player
    player.tap("v")
    player.wait(1)
    yield "versus, reviewed", player
    player.tap("escape", "escape", "escape", "escape")
    player.choose("History")
    player.wait(0.1)
    yield "history of matches", player
    player = two_players(in_browser=in_browser)
    player.tap("a")
    yield "two players joining", player
    player.tap("left")
    player.select("Player 1 handicap")
    player.tap("left", "enter")
    player.wait(2)
    yield "two players", player
    player.tap("escape")
    player.choose("Help")
    yield "two players' help", player


def _menu_screens(player):
    player.wait(1)
    yield "title", player
    player.choose("Help")
    yield "help", player
    player.tap("escape")
    player.choose("History")
    player.wait(0.1)
    yield "history, empty", player
    player.tap("escape")
    for number, pieces in enumerate((12, 30, 18, 200, 11, 25, 200, 14, 21, 16), 1):
        game = past_game(number, pieces, day=number)
        player.store.blobs[f"replays/{number}.prism"] = game.to_bytes()
    player.choose("History")
    player.wait(0.1)
    player.click("Unfinished")
    yield "history, full", player
    player.click("Progress")
    player.wait(3)
    yield "progress", player


def _game_screens(mode, player):
    player.choose(mode.title())
    if mode == "pocket":
        yield "pocket card", player
        player.tap("enter")
    if mode != "marathon":
        yield f"{mode} menu", player
        player.tap("enter")
    for _ in range(3):
        player.tap("c", "space")
        player.wait(0.3)
    yield f"{mode} play", player
    player.tap("escape")
    yield f"{mode} paused", player
    player.choose("Title", mode.title())
    yield f"{mode} continue", player
    player.choose("Continue")
    player.wait(0.1)
    player.tap("escape")
    stack(player, until=lambda view: view.pieces >= 10)
    player.send(System.SCREEN_ROTATED)
    yield f"{mode} interrupted", player
    player.tap("r")
    yield f"{mode} question", player
    player.tap("escape", "escape")
    player.lose()
    player.wait(5)
    yield f"{mode} {'record' if mode == 'marathon' else 'result'}", player
    player.choose("Replay")
    player.wait(0.5)
    yield f"{mode} replay", player


def _with_a_medal(**options):
    """Finish a Sprint, with an older and slower best to compare it with."""
    store = store_with()
    Profile(store).offer_time("sprint/40", (3000, 7000, 9000, 15_000))
    with patch(
        "prism_stack.app.gameplay.autosaver.urandom", bytes
    ):  # no --seed, which sets no record
        player = Player(store, seed=None, mode="sprint", **options)
    player.wait(1.6)
    stack(player, until=lambda view: False)
    player.wait(5)
    return player


@cache
def _a_flawed_game():
    return record(careless_at(5, 6), "sprint", seed=3, pieces=16)


def _with_the_longest_note(display):
    figures, note, *others = display.page.items
    text = (
        "The L covered the gap in a grey row, in column 10. It was never dug out, and you topped "
        "out 57 pieces later. Better: the L (hold the T first), in columns 8 to 10, covers "
        "nothing and clears 2 rows."
    )
    items = figures, note._replace(text=text), *others
    return display._replace(page=display.page._replace(items=items))


def _without_brief_effects(display):
    """Remove the streaks, flashes and sparks, which cover text for well under a second."""
    if not display.field:
        return display
    recent = tuple(moment for moment in display.field.recent if moment.age_ms >= _SETTLED_MS)
    return display._replace(field=display.field._replace(recent=recent))


def _with_busy_field(display, clear):
    """Add blocks of every kind, a piece about to lock, and a call-out at full strength."""
    field = display.field
    rows = field.view.rows[: -len(_EVERY_BLOCK)] + _EVERY_BLOCK
    grounded = field.rules.locking.delay_ticks if field.rules.locking else 0
    view = replace(
        field.view, rows=rows, ghost=(), grounded_ticks=grounded, combo=13, back_to_back=4
    )
    recent = RecentEvent(clear, _SETTLED_MS), RecentEvent(Levelled(15), _SETTLED_MS)
    return display._replace(field=field._replace(view=view, recent=recent, chain=5))


def _with_busy_sides(display):
    """Give both sides of a match a busy field, and an attack that is partly cancelled."""
    match, sides = display.field.match, []
    for side in match.sides:
        field = _with_busy_field(display._replace(field=side.field), _LONGEST_CALL_OUT).field
        view = replace(field.view, incoming=(4, 12), incoming_ready=4)
        recent = (*field.recent, RecentEvent(Attacked(17, 5), _SETTLED_MS))
        sides.append(side._replace(field=field._replace(view=view, recent=recent), in_danger=True))
    return display._replace(field=match_field(match._replace(sides=tuple(sides))))
