"""A check for the programs outside Python that some tests need."""

import os
import shutil

import pytest


def require(*programs):
    """Skip the test unless all of these are installed. In CI, where nothing may skip, fail it."""
    if missing := [program for program in programs if not shutil.which(program)]:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"needs {', '.join(missing)}")
