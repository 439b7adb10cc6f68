"""The build step that compiles the game to bytecode, by running Pyodide under Node.js."""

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


def compile_archives(files: Files, cache: Path) -> Files:
    """Given Pyodide and game.zip, return the archives with bytecode, or none if that fails."""
    node = shutil.which("node")
    if not node:
        print("With Node.js installed, the page would start sooner.", file=sys.stderr)
        return {}
    files = files | {_SCRIPT.name: _SCRIPT.read_bytes()}
    key = sha256(b"".join(files.values())).hexdigest().encode()
    cache_file = cache / "bytecode.zip"
    with suppress(OSError, BadZipFile, KeyError), ZipFile(cache_file) as archive:
        if archive.read("key") == key:
            return {name: archive.read(name) for name in _ARCHIVES}
    with TemporaryDirectory() as scratch:
        write_files(files, Path(scratch))
        if failure := run_with_progress("Compiling", [node, _SCRIPT.name], Path(scratch)):
            print(f"Node.js failed ({failure}), so the page will start later.", file=sys.stderr)
            return {}
        archives = {name: Path(scratch, name).read_bytes() for name in _ARCHIVES}
    with suppress(OSError):  # Without a cache, the next build only takes longer.
        cache.mkdir(parents=True, exist_ok=True)
        with ZipFile(cache_file, "w") as archive:
            for name, content in (archives | {"key": key}).items():
                archive.writestr(name, content)
    return archives
