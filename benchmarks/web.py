"""Measures the browser game's size, and a first visit beside a bare Pyodide start."""

import gzip
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from threading import Thread

from bench import DESIGN, report
from platformdirs import user_cache_path
from playwright.sync_api import Browser, Page, sync_playwright

from prism_stack.frontends.web.runtime import Files, cached_runtime
from prism_stack.frontends.web.server import SiteServer
from prism_stack.frontends.web.site import build

VISITS = 3
BARE_PAGE = b"""<!doctype html><body><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
document.body.dataset.state = "playing";
</script>"""
STOPWATCH = """new MutationObserver(() => {
  if (document.body.dataset.state === "playing") window.startedAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });"""


@contextmanager
def visit(browser: Browser, site: Files) -> Iterator[Page]:
    """A first visit, with nothing cached, to a page that has started."""
    viewport = {"width": DESIGN[0], "height": DESIGN[1]}
    with SiteServer(site, 0) as server, browser.new_context(viewport=viewport) as context:
        Thread(target=server.serve_forever).start()
        try:
            page = context.new_page()
            page.add_init_script(STOPWATCH)
            page.goto(server.address)
            page.wait_for_function("window.startedAt", polling=200, timeout=60_000)
            yield page
        finally:
            server.shutdown()


def start_ms(browser: Browser, site: Files) -> float:
    with visit(browser, site) as page:
        return page.evaluate("window.startedAt")


def start_up(browser: Browser, site: Files, runtime: Files) -> bool:
    bare_site = runtime | {"index.html": BARE_PAGE}
    pairs = [(start_ms(browser, site), start_ms(browser, bare_site)) for _ in range(VISITS)]
    ours, bare = map(median, zip(*pairs, strict=True))
    return report("browser: playable", ours, bare, 1.5 * bare, "ms")


def compressed_megabytes(files: Files) -> float:
    return sum(len(gzip.compress(content, 6)) for content in files.values()) / 1e6


def main() -> bool:
    chromium = shutil.which("chromium")
    if not chromium:
        raise SystemExit("This benchmark needs Chromium. On Debian: apt install chromium")
    cache = user_cache_path("prism-stack", appauthor=False)
    runtime = cached_runtime(cache)
    site = build(runtime, cache)
    ours, bare = compressed_megabytes(site), compressed_megabytes(runtime)
    met = [report("browser: compressed size", ours, bare, 8, "MB")]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking", "--disable-quic"]
        )
        met.append(start_up(browser, site, runtime))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
