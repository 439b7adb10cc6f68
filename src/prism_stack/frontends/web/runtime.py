"""The browser's Python runtime, Pyodide.

One pinned version is fetched by npm or from a CDN, checked against its hashes, and cached.
"""

import os
import shutil
import subprocess
import sys
import tarfile
import time
import zlib
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import build_opener

from prism_stack.frontends import DeviceError

Files = dict[str, bytes]

VERSION = "314.0.8"
HASHES = {
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
MAX_FILE_BYTES = 16_000_000
TOTAL_TIMEOUT_SECONDS = 600
IDLE_TIMEOUT_SECONDS = 30
CDN_VARIABLE = "PRISM_STACK_PYODIDE_CDN"
DEFAULT_CDN = "https://cdn.jsdelivr.net"
# The first folder is the one that Pyodide's docs name. The second mirrors the npm package, which
# is where the hashes come from, so it serves any file that differs in the first.
_CDN_FOLDERS = (f"pyodide/v{VERSION}/full", f"npm/pyodide@{VERSION}")
_BYTES_PER_DOT = 500_000

_MANUAL_REMEDY = (
    f"unpack the npm package pyodide@{VERSION} yourself and name it with --runtime DIR."
)


def read_runtime(folder: Path) -> Files:
    """Read Pyodide from a folder that holds its files, or its unpacked npm package."""
    if not (folder / "pyodide.mjs").exists() and (folder / "package").is_dir():
        folder /= "package"
    files = {}
    for name in HASHES:
        if not (folder / name).is_file():
            raise DeviceError(f"{folder} has no {name}. Leave out --runtime, or {_MANUAL_REMEDY}")
        with (folder / name).open("rb") as file:
            files[name] = file.read(MAX_FILE_BYTES)
    return _verify_hashes(files, str(folder))


def cached_runtime(cache: Path) -> Files:
    """Return Pyodide from the cache, and fetch it first if the cache has no valid copy."""
    folder = cache / f"pyodide-{VERSION}"
    try:
        return read_runtime(folder)
    except DeviceError:  # It was never fetched, or it has been damaged since.
        npm = shutil.which("npm")
        files = _fetch_with_npm(npm) if npm else _fetch_from_cdn()
    try:
        write_files(files, folder)
    except OSError as error:
        print(f"Pyodide could not be kept in {folder}: {error.strerror}.", file=sys.stderr)
    return files


def write_files(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def run_with_progress(description: str, command: list[str], folder: Path) -> str | None:
    """Run a program, printing a dot a second. If it fails, return the reason."""
    print(description, end=" ", file=sys.stderr, flush=True)
    with subprocess.Popen(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="replace",
    ) as program:
        try:
            for _ in range(TOTAL_TIMEOUT_SECONDS):
                try:
                    _, error_output = program.communicate(timeout=1)
                except subprocess.TimeoutExpired:
                    print(end=".", file=sys.stderr, flush=True)
                    continue
                if program.returncode == 0:
                    return None
                first_line, *_ = error_output.strip().splitlines() or ["it gave no reason"]
                return first_line[:200]
            return f"it did not finish in {TOTAL_TIMEOUT_SECONDS} seconds"
        finally:
            program.kill()
            print(file=sys.stderr)


def _fetch_from_cdn() -> Files:
    cdn = os.environ.get(CDN_VARIABLE, "").strip().rstrip("/") or DEFAULT_CDN
    if not cdn.lower().startswith(("https://", "http://")):
        raise DeviceError(f"{CDN_VARIABLE} is {cdn!r}. Begin it with https://, or unset it.")
    description = f"Fetching Pyodide {VERSION} from {cdn} (14 MB, only this once)"
    print(description, end=" ", file=sys.stderr, flush=True)
    try:
        return {name: _find_on_cdn(cdn, name) for name in HASHES}
    except (OSError, HTTPException, ValueError) as error:
        reason = " ".join(str(getattr(error, "reason", error)).split())[:200]
        raise DeviceError(
            f"Pyodide could not be fetched from {cdn} ({reason}). "
            f"Check the network and try again, or install Node.js, or {_MANUAL_REMEDY}"
        ) from error
    finally:
        print(file=sys.stderr)


def _find_on_cdn(cdn: str, name: str) -> bytes:
    for folder in _CDN_FOLDERS:
        try:
            content = _download(f"{cdn}/{folder}/{name}")
        except HTTPError as http_error:
            http_error.close()
            failure = f"the server answered {http_error.code} for {name}"
            continue
        if _has_pinned_hash(name, content):
            return content
        failure = f"{name} is cut short or changed: its hash differs"
    raise ValueError(failure)


def _download(address: str) -> bytes:
    """Read an address, printing dots as it arrives, and stop once it is too large to be ours."""
    deadline = time.monotonic() + TOTAL_TIMEOUT_SECONDS
    content = bytearray()
    dots = 0
    with build_opener().open(address, timeout=IDLE_TIMEOUT_SECONDS) as response:
        while len(content) <= MAX_FILE_BYTES and (chunk := response.read1(_BYTES_PER_DOT)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"it did not finish in {TOTAL_TIMEOUT_SECONDS} seconds")
            content += chunk
            if len(content) > dots * _BYTES_PER_DOT:
                dots += 1
                print(end=".", file=sys.stderr, flush=True)
    return bytes(content)


def _fetch_with_npm(npm: str) -> Files:
    with TemporaryDirectory() as scratch:
        command = [npm, "pack", f"pyodide@{VERSION}", "--loglevel=error", "--fetch-retries=0"]
        description = f"Fetching Pyodide {VERSION} (6.5 MB, only this once)"
        if failure := run_with_progress(description, command, Path(scratch)):
            raise DeviceError(
                f"npm could not fetch Pyodide ({failure}). "
                f"Check the network and try again, or {_MANUAL_REMEDY}"
            )
        return _verify_hashes(_unpack(Path(scratch, f"pyodide-{VERSION}.tgz")), "npm's download")


def _unpack(tarball: Path) -> Files:
    try:
        with tarfile.open(tarball) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in HASHES}
            return {
                name: file.read(MAX_FILE_BYTES) if file else b"" for name, file in members.items()
            }
    except (OSError, EOFError, KeyError, tarfile.TarError, zlib.error) as error:
        raise DeviceError(f"npm's download is damaged. Try again, or {_MANUAL_REMEDY}") from error


def _verify_hashes(files: Files, source: str) -> Files:
    for name in HASHES:
        if not _has_pinned_hash(name, files[name]):
            raise DeviceError(
                f"{name} in {source} is not that of Pyodide {VERSION}: its hash differs. "
                f"Run the command again without --runtime, or {_MANUAL_REMEDY}"
            )
    return files


def _has_pinned_hash(name: str, content: bytes) -> bool:
    return sha256(content).hexdigest() == HASHES[name]
