"""Measures what a long history costs in Chromium: saving a game, opening History, and memory."""

import random
import sys
from dataclasses import replace
from zlib import crc32

from bench import report
from playwright.sync_api import Page
from web_frame import game_page

from prism_stack import MARATHON, Action, Game
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder
from prism_stack.replay.replay import Replay
from prism_stack.storage import history_index

FEW, MANY = 1_000, 10_000
TEN_MINUTES = 10 * 60 * 120
TICKS_A_PRESS = 24
BATCH = 250
FRAME_MS = 1000 / 60

STORE_TEXTS = """(texts) => new Promise((done) => {
  const opening = indexedDB.open("prism-stack", 1);
  opening.onsuccess = () => {
    const transaction = opening.result.transaction("blobs", "readwrite");
    const table = transaction.objectStore("blobs");
    for (const [name, text] of Object.entries(texts)) {
      table.put(text, name);
      table.put(text.slice(0, 8), `stamp:${name}`);
    }
    transaction.oncomplete = () => done(opening.result.close());
  };
})"""
TIME_FRAMES = """{
  const request = requestAnimationFrame;
  window.frameTimes = [];
  window.requestAnimationFrame = (callback) => request((now) => {
    const start = performance.now();
    callback(now);
    frameTimes.push(performance.now() - start);
  });
}"""
HELPERS = """
from prism_stack.frontends.web.bridge import current
from prism_stack.replay.replay import Replay
archive = current.app._services.archive

def file_game(text):
    archive.add_to_history(Replay.from_bytes(text.encode("latin-1"), "a new game"))

def games_listed():
    return len(archive.history or ())
"""


def ten_minute_game() -> Replay:
    """Storage never plays a replay through, so these inputs need not make a real game."""
    rng, actions = random.Random(1), list(Action)
    start = StartConfig("marathon", MARATHON, 1, 1, None, None)
    recorder = Recorder(start, "0" * 16, "2026-03-01T10:20:30Z")
    for tick in range(0, TEN_MINUTES, TICKS_A_PRESS):
        action = rng.choice(actions)
        recorder.press(tick + rng.randrange(10), action)
        recorder.release(tick + 10 + rng.randrange(10), action)
    view = Game(MARATHON, seed=1).view()
    return recorder.replay(replace(view, ticks=TEN_MINUTES, pieces=1000))


def as_stored(data: bytes) -> str:
    return f"{crc32(data):08x}{data.decode('latin-1')}"


def store_games(page: Page, count: int) -> None:
    """Put games and their index in the browser, as a long-time player would have them."""
    game, index_lines = ten_minute_game(), []
    for first in range(0, count, BATCH):
        texts = {}
        for number in range(first, first + BATCH):
            name, replay = f"replays/{number}.prism", replace(game, id=f"{number:016x}")
            texts[name] = as_stored(replay.to_bytes())
            entry = history_index.IndexEntry(texts[name][:8], history_index.summarize(name, replay))
            index_lines.append(history_index.encode_line(entry))
        page.evaluate(STORE_TEXTS, texts)
    page.evaluate(
        STORE_TEXTS, {history_index.FILE_NAME: as_stored(history_index.encode(index_lines))}
    )


def run_python(page: Page, code: str) -> object:
    return page.evaluate("code => pyodide.runPython(code)", code)


def worst_frame_since_last_asked(page: Page) -> float:
    page.wait_for_timeout(500)
    return page.evaluate("Math.max(...frameTimes.splice(0))")


def memory_megabytes(page: Page) -> float:
    """JavaScript's heap and Python's, after a collection."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    javascript = devtools.send("Runtime.getHeapUsage")["usedSize"]
    return (javascript + page.evaluate("pyodide._module.HEAPU8.length")) / 1e6


def measure(count: int) -> dict[str, float]:
    with game_page() as page:
        store_games(page, count)
        page.add_init_script(TIME_FRAMES)
        page.reload()
        page.wait_for_selector("body[data-state=playing]", state="attached")
        run_python(page, HELPERS)
        page.wait_for_timeout(8000)  # the sounds are computed in the first seconds
        figures = {"memory": memory_megabytes(page)}

        new_game = replace(ten_minute_game(), id="f" * 16).to_bytes().decode("latin-1")
        page.evaluate("frameTimes.length = 0")
        run_python(page, f"file_game({new_game!r})")
        figures["filing"] = worst_frame_since_last_asked(page)

        run_python(page, "archive.refresh_history()")
        start = page.evaluate("performance.now()")
        page.wait_for_function(f"pyodide.runPython('games_listed()') > {count}", polling=50)
        figures["listed"] = page.evaluate("performance.now()") - start
        figures["opening"] = worst_frame_since_last_asked(page)
    return figures


def main() -> bool:
    few, many = measure(FEW), measure(MANY)
    print(f"{MANY:,} games; the baseline is {FEW:,}")
    print(f"History is listed after {many['listed']:.0f} ms (baseline {few['listed']:.0f})")
    results = [
        report("worst frame while filing", many["filing"], few["filing"], 2 * few["filing"], "ms"),
        report("worst frame opening History", many["opening"], few["opening"], FRAME_MS, "ms"),
        report("memory", many["memory"], few["memory"], few["memory"] + 10, "MB"),
    ]
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
