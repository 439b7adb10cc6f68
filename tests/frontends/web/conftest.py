"""One export of the site, on a sub-path of a plain file host, and a Chromium to visit it."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

from support.browser import QUIET_FLAGS, Visitor, plain_host
from support.programs import require


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    return tmp_path_factory.mktemp("host")


@pytest.fixture(scope="module")
def visit(host):
    require("chromium", "npm")
    export = [sys.executable, "-m", "prism_stack", "web", "--export", host / "games" / "stack"]
    subprocess.run(export, check=True, timeout=300)
    with plain_host(host) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_FLAGS
        )
        yield lambda *script, **device: Visitor(
            browser, f"{address}games/stack/", *script, **device
        )
        browser.close()


@pytest.fixture
def newcomer(visit):
    """Makes profiles that have never seen the site."""
    visitors = []
    yield lambda *script, **device: visitors.append(visit(*script, **device)) or visitors[-1]
    for visitor in visitors:
        visitor.context.close()
        assert visitor.faults == []
