"""The real command on a pseudo-terminal, judged by what the screen shows."""

import json
import re
import sys
from base64 import b64decode
from contextlib import ExitStack
from datetime import date
from pathlib import Path

import pytest

from support.desktop import COMMAND
from support.player import SEED, Player, store_with
from support.pseudo_terminal import GAME, KITTY, ORDINARY, SILENT, PseudoTerminal, stack_of

MARATHON = ("--mode", "marathon")
LETTERS = {"NO_COLOR": "1"}
SMALL_CLASSIC = ("--mode", "classic", "--size", "10x6", "--level", 10)
SILENCE = {"SSH_TTY": "/dev/pts/0"}
SLOW_TO_BEGIN = """
import sys, time
from prism_stack.app.gameplay.autosaver import Autosaver
from prism_stack.cli import main

begin = Autosaver.begin
Autosaver.begin = lambda *given: time.sleep(0.4) or begin(*given)
main(["--terminal", *sys.argv[1:]])
"""


@pytest.fixture
def launch(tmp_path):
    def launch(kind, *arguments, command=GAME, **env):
        console = consoles.enter_context(PseudoTerminal(kind))
        console.start(*command, "--seed", SEED, "--data-dir", tmp_path, *arguments, **env)
        console.wait_for("SCORE|LINES" if "--mode" in arguments else "MARATHON")
        if kind == KITTY:  # the first screen does not wait for the terminal's answer
            console.wait_until(lambda: console.keyboard_flags[-1], "releases to be asked for")
        return console

    with ExitStack() as consoles:
        yield launch


def wait_for_stack(console, reference):
    console.wait_until(lambda: console.shows(stack_of(reference.view)), "the same stack")


def drop_one(console, reference):
    """Leave a landmark, against which the columns of later pieces show."""
    console.tap("space")
    reference.tap("space")
    wait_for_stack(console, reference)


def shows_piece(console, reference):
    """Whether the piece is in the reference's columns, at any height."""
    piece, stack = reference.view.piece, stack_of(reference.view)
    places = ({(x, y + fall): piece.kind for x, y in piece.cells} for fall in range(20))
    return any(console.shows(stack | place) for place in places)


def style_codes(console):
    return {code.decode() for code in re.findall(rb"\x1b\[([\d;:]+)m", console.output)}


def quit_from_result(console):
    console.tap("q")
    assert console.finish() == 0
    (line,) = console.text.strip().splitlines()
    return line


def test_a_whole_game_leaves_its_result_and_a_record_that_the_window_shows(
    launch, desktop, tmp_path, playing
):
    console = launch(KITTY, **LETTERS)
    console.choose("Marathon")
    console.wait_for("(?s)(?=.*HOLD)(?=.*NEXT)(?=.*SCORE)")
    keys = ("c", *["left"] * 3, "space", "up", *["right"] * 3, "space", "z", "space")
    console.tap(*keys)
    playing.tap(*keys)
    wait_for_stack(console, playing)
    console.lose()
    saved = tmp_path / "settings.json"
    console.wait_until(saved.exists, "the record, which another thread saves")
    score = json.loads(saved.read_text())["high_score"]
    assert score > 0
    console.wait_for(rf"(?s)\b{score:,}\b.*NEW RECORD")
    assert re.search(rf"Marathon.*\b{score:,}\b", quit_from_result(console))

    window = desktop.launch("--data-dir", tmp_path)
    window.wait_to_show(Player(store_with(high_score=score), today=date.today), f"{score:,}")


@pytest.mark.parametrize(
    ("kind", "arguments", "name"),
    [(SILENT, SMALL_CLASSIC, "Classic"), (KITTY, ("--mode", "pocket"), "Pocket")],
)
def test_the_other_modes_play_to_the_end(launch, kind, arguments, name):
    console = launch(kind, *arguments)
    console.lose()
    assert name in quit_from_result(console)


def test_a_held_direction_slides_to_the_wall_until_it_is_released(launch, playing):
    console = launch(KITTY, *MARATHON, **LETTERS)
    drop_one(console, playing)
    console.press("left")
    playing.tap(*["left"] * 9)
    console.wait_until(lambda: shows_piece(console, playing), "the piece at the wall")
    console.release("left")
    drop_one(console, playing)
    console.wait(0.3)  # long enough for a stuck key to move the next piece
    drop_one(console, playing)


def test_without_releases_each_key_that_arrives_is_one_step(launch, playing):
    console = launch(ORDINARY, *MARATHON, **LETTERS)
    drop_one(console, playing)
    console.press("left")
    console.repeat("left")
    playing.tap("left", "left")
    console.wait(0.3)  # long enough for the game's own repeat to begin
    drop_one(console, playing)


@pytest.mark.parametrize(("kind", "extra"), [(ORDINARY, 1), (KITTY, 0)])
def test_a_held_space_does_not_throw_piece_after_piece(launch, playing, kind, extra):
    console = launch(kind, *MARATHON, **LETTERS)
    console.press("space")
    console.wait(0.3)  # a keyboard waits, and then repeats 30 times a second
    for _ in range(15):
        console.repeat("space")
        console.wait(1 / 30)
    playing.tap("space")
    wait_for_stack(console, playing)
    playing.tap(*["space"] * (extra + 1))
    assert not console.shows(stack_of(playing.view))


@pytest.mark.parametrize(
    ("kind", "words"), [(ORDINARY, "reports no key releases"), (KITTY, "reports key releases")]
)
def test_help_names_the_kind_of_keys(launch, kind, words):
    console = launch(kind)
    console.choose("Help")
    console.wait_for("HOW TO PLAY")
    console.wait_for(words)


def test_losing_focus_pauses_and_a_pause_writes_nothing(launch):
    console = launch(KITTY, *MARATHON)
    console.lose_focus()
    console.wait_for("PAUSED")
    console.wait(0.2)
    written = console.output
    console.wait(0.3)
    assert console.output == written


def test_it_follows_the_size_and_pauses_when_too_small(launch):
    console = launch(KITTY, *MARATHON)
    console.resize((160, 50))
    console.wait_until(lambda: "".join(console.lines()[30:]).strip(), "the new rows to be used")
    console.resize((60, 20))
    console.wait_for("needs 80[×x]24")
    console.resize((80, 24))
    console.wait_until_gone("needs")
    console.wait_for("PAUSED")


def test_ascii_writes_only_seven_bits(launch):
    console = launch(ORDINARY, "--ascii")
    console.choose("Help")
    console.wait_for("HOW TO PLAY")
    console.tap("escape")
    console.wait_until_gone("HOW TO PLAY")
    console.choose("Marathon")
    console.wait_for("SCORE")
    console.tap("space", "p")
    console.wait_for("PAUSED")
    assert console.output.isascii()


TRUE, INDEXED, BASIC = r"\b[34]8[;:]2[;:]", r"\b[34]8[;:]5[;:]", r"(^|;)([349]|10)[0-7](;|$)"


@pytest.mark.parametrize(
    ("env", "best"),
    [
        ({"COLORTERM": "truecolor"}, TRUE),
        ({"TERM": "xterm-256color"}, INDEXED),
        ({"TERM": "xterm"}, BASIC),
        ({"COLORTERM": "truecolor", "NO_COLOR": "1"}, None),
    ],
    ids=["true", "256", "16", "none"],
)
def test_colours_are_the_best_that_the_terminal_has(launch, env, best):
    codes = style_codes(launch(ORDINARY, *MARATHON, **env))
    used = (kind for kind in (TRUE, INDEXED, BASIC) if any(re.search(kind, c) for c in codes))
    assert next(used, None) == best


def test_with_no_display_the_plain_command_comes_here_and_reads_the_record(launch, tmp_path):
    (tmp_path / "settings.json").write_bytes(store_with(high_score=48200).blobs["settings.json"])
    console = launch(ORDINARY, command=COMMAND, SDL_AUDIODRIVER=None)
    console.wait_for("MARATHON.*48,200")


def test_sound_plays_here_but_not_over_ssh_and_never_writes_on_the_screen(launch, tmp_path):
    def record(tape, **env):
        return launch(KITTY, *MARATHON, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=tape, **env)

    far, near = tmp_path / "far.raw", tmp_path / "near.raw"
    remote = record(far, SSH_CONNECTION="192.0.2.1 50000 192.0.2.2 22", SSH_TTY="/dev/pts/0")
    local = record(near)
    remote.tap("space")
    local.tap("space")
    local.wait_until(lambda: near.exists() and any(near.read_bytes()), "a sound")
    remote.tap("p")
    remote.wait_for("PAUSED")
    assert not far.exists()
    assert not re.search(rb"SDL|pygame|WARNING", local.output)


def test_a_copied_position_is_sent_to_the_terminal_and_printed_on_leaving(tmp_path):
    replay = Path(__file__).parents[2] / "replay" / "samples" / "marathon-v1.prism"
    with PseudoTerminal() as console:
        console.start(*GAME, "--data-dir", tmp_path, "replay", replay)
        console.wait_for("SCORE")
        console.tap("f")
        console.wait_for("Asked the terminal")
        (sent,) = re.findall(rb"\x1b\]52;c;(.*?)\x07", console.output)
        console.type("\x03")
        console.finish()
        assert console.text.strip() == b64decode(sent).decode()
        assert console.text.strip().startswith("v115@")


def test_a_game_that_is_slow_to_load_does_not_start_paused(launch):
    console = launch(ORDINARY, command=(sys.executable, "-c", SLOW_TO_BEGIN), **SILENCE)
    console.choose("Marathon")
    console.wait_for("SCORE")
    assert console.wait_for("PAUSED|0:01")[0] == "0:01"
