"""Compiles the game ahead of time, with the page's own Python running under Node.js."""

import shutil
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from prism_stack.frontends.web.runtime import Files, run_with_progress, write_files

_SCRIPT = Path(__file__).with_name("compile.mjs")
_ARCHIVES = ("game.zip", "python_stdlib.zip")


def compiled(files: Files, cache: Path) -> Files:
    """Given Pyodide and game.zip, return the archives with bytecode, or none if that fails."""
    node = shutil.which("node")
    if not node:
        print("With Node.js installed, the page would start sooner.", file=sys.stderr)
        return {}
    files = files | {_SCRIPT.name: _SCRIPT.read_bytes()}
    key = sha256(b"".join(files.values())).hexdigest().encode()
    kept = cache / "bytecode.zip"
    with suppress(OSError, BadZipFile, KeyError), ZipFile(kept) as archive:
        if archive.read("key") == key:
            return {name: archive.read(name) for name in _ARCHIVES}
    with TemporaryDirectory() as scratch:
        write_files(files, Path(scratch))
        if complaint := run_with_progress("Compiling", [node, _SCRIPT.name], Path(scratch)):
            print(f"Node.js failed ({complaint}), so the page will start later.", file=sys.stderr)
            return {}
        made = {name: Path(scratch, name).read_bytes() for name in _ARCHIVES}
    with suppress(OSError):  # without a cache, the next build only takes longer
        cache.mkdir(parents=True, exist_ok=True)
        with ZipFile(kept, "w") as archive:
            for name, content in (made | {"key": key}).items():
                archive.writestr(name, content)
    return made
