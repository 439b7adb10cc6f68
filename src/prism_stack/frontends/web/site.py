"""The browser game's static site: building it in memory, and exporting it to a folder."""

import json
from base64 import b64encode
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from prism_stack.frontends import DeviceError
from prism_stack.frontends.web.bytecode import compile_archives
from prism_stack.frontends.web.runtime import MAX_FILE_BYTES, Files, write_files

_PACKAGE_FOLDER = Path(__file__).parents[2]
_PAGE_FOLDER = Path(__file__).with_name("page")
_DESKTOP_ONLY = (
    "__main__.py",
    "cli.py",
    "cli_arguments.py",
    "cli_values.py",
    "commands/",
    "frontends/speakers.py",
    "frontends/terminal/",
    "frontends/web/bytecode.py",
    "frontends/web/runtime.py",
    "frontends/web/server.py",
    "frontends/web/site.py",
    "frontends/window/",
    "gym/",
    "players/arena.py",
    "players/background_player.py",
    "players/bot_argument.py",
    "players/program.py",
    "players/python_",
    "players/tbp_",
    "server/",
    "storage/file_store.py",
)
# The pure-Python libraries that are packed with the game: each one's name in the package index, and
# the patterns of its files that the game imports. page/NOTICE.txt lists them too.
_LIBRARIES = {
    "attrs": ("attr/*.py", "attrs/*.py"),
    "cattrs": ("cattrs/*.py", "cattrs/gen/*.py"),
    "py-fumen-py": ("py_fumen_py/*.py",),
    "typing-extensions": ("typing_extensions.py",),
}
_LICENCES = {"LICENSE.txt": "prism-stack"} | {f"{name}-LICENSE.txt": name for name in _LIBRARIES}
# This file lists every other file's size and hash. The progress bar, the offline copy and the next
# export all read it.
_CONTENTS_FILE = "contents.js"
_CONTENTS_PREFIX = b"self.PRISM_STACK_FILES = "


def build(runtime: Files, cache: Path, rooms_server: str = "") -> Files:
    """Return the site's files by their paths. It offers rooms only if it is given a server."""
    python_files = runtime | {"game.zip": _pack_game()}
    python_files |= compile_archives(python_files, cache)
    site = {f"python/{name}": content for name, content in python_files.items()}
    for folder in (_PAGE_FOLDER, _PACKAGE_FOLDER / "assets"):
        for path in sorted(folder.glob("[!.]*.*")):
            site[path.name] = path.read_bytes()
    for name, project in _LICENCES.items():
        site[name] = (distribution(project).read_text("licenses/LICENSE") or "").encode()
    site["server.js"] = f"export const ROOMS_SERVER = {json.dumps(rooms_server)};\n".encode()
    listing = {
        name: {"size": len(data), "hash": _integrity_hash(data)} for name, data in site.items()
    }
    return site | {_CONTENTS_FILE: _CONTENTS_PREFIX + json.dumps(listing, indent=1).encode()}


def export(site: Files, folder: Path) -> None:
    """Write the site to a folder that is new, empty, or holds an earlier export."""
    if folder.exists() and not folder.is_dir():
        raise DeviceError(f"{folder} is a file. Export to a new or empty folder.")
    for name in _previously_exported_files(site, folder) - site.keys():
        (folder / name).unlink()
    write_files(site, folder)


def _previously_exported_files(site: Files, folder: Path) -> set[str]:
    """Return the folder's files, or raise `DeviceError` if an export did not write them all."""
    earlier_hashes = _listed_hashes(folder / _CONTENTS_FILE)
    names = set()
    # Hidden files such as .git and .DS_Store are ignored if the folder holds an earlier export.
    for entry in folder.glob("[!.]*" if earlier_hashes else "*"):
        is_subfolder = entry.name == "python" and entry.is_dir() and not entry.is_symlink()
        for path in entry.glob("[!.]*") if is_subfolder else [entry]:
            name = path.relative_to(folder).as_posix()
            content = _read_regular_file(path)
            if content is None or not (
                content == site.get(name) or _integrity_hash(content) == earlier_hashes.get(name)
            ):
                raise DeviceError(
                    f"{folder} holds {name!r}, which no export wrote as it is now. "
                    "Nothing was changed. Move that away, or export to a new or empty folder."
                )
            names.add(name)
    return names


def _listed_hashes(path: Path) -> dict[str, str]:
    content = _read_regular_file(path) or b""
    if not content.startswith(_CONTENTS_PREFIX):
        return {}
    try:
        listing = json.loads(content.removeprefix(_CONTENTS_PREFIX))
        return {name: file["hash"] for name, file in listing.items()} | {
            _CONTENTS_FILE: _integrity_hash(content)
        }
    except (ValueError, TypeError, KeyError, AttributeError):
        return {}


def _read_regular_file(path: Path) -> bytes | None:
    if path.is_symlink() or not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
        return None
    return path.read_bytes()


def _integrity_hash(content: bytes) -> str:
    """Return a hash in the form that a browser's subresource integrity check expects."""
    return "sha256-" + b64encode(sha256(content).digest()).decode()


def _pack_game() -> bytes:
    """Return a zip file of the game's Python source and of the libraries that it imports."""
    files = {}
    for library, patterns in _LIBRARIES.items():
        install_folder = Path(str(distribution(library).locate_file("")))
        for pattern in patterns:
            for path in install_folder.glob(pattern):
                files[path.relative_to(install_folder).as_posix()] = path
    own_patterns = "**/*.py", "bot/*.json", "learn/lessons/*/*.toml"
    for path in (path for pattern in own_patterns for path in _PACKAGE_FOLDER.glob(pattern)):
        name = path.relative_to(_PACKAGE_FOLDER).as_posix()
        if not name.startswith(_DESKTOP_ONLY):
            files[f"prism_stack/{name}"] = path
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, path in sorted(files.items()):
            # ZipInfo has a fixed date, so an unchanged game is an unchanged file.
            archive.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)
    return packed.getvalue()
