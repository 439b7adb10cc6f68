"""Fixtures that export the site, serve it from a sub-path, and open it in Chromium."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

from support.browser import QUIET_FLAGS, BrowserProfile, static_host
from support.programs import require


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    return tmp_path_factory.mktemp("host")


@pytest.fixture(scope="module")
def visit(host):
    """A function that opens a browser profile. The caller must close it."""
    require("chromium", "npm")
    export = [sys.executable, "-m", "prism_stack", "web", "--export", host / "games" / "stack"]
    subprocess.run(export, check=True, timeout=300)
    with static_host(host) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_FLAGS
        )
        yield lambda *script, **device: BrowserProfile(
            browser, f"{address}games/stack/", *script, **device
        )
        browser.close()


@pytest.fixture
def new_profile(visit):
    """A function that opens a fresh profile, which is closed and checked after the test."""
    profiles = []

    def make_profile(*script, **device):
        profile = visit(*script, **device)
        profiles.append(profile)
        return profile

    yield make_profile
    for profile in profiles:
        profile.context.close()
        assert profile.faults == []
