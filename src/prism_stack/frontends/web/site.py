"""Puts the static site together, and writes it to a folder."""

import json
from base64 import b64encode
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from prism_stack.frontends import DeviceError
from prism_stack.frontends.web.bytecode import compiled
from prism_stack.frontends.web.runtime import LARGEST_FILE, Files, write_files

_PACKAGE = Path(__file__).parents[2]
_PAGE = Path(__file__).with_name("page")
_DESKTOP_ONLY = (
    "__main__.py",
    "cli.py",
    "commands/",
    "frontends/speakers.py",
    "frontends/terminal/",
    "frontends/web/bytecode.py",
    "frontends/web/runtime.py",
    "frontends/web/server.py",
    "frontends/web/site.py",
    "frontends/window/",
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
# Every other file's size and hash, for the progress bar, the offline copy and the next export.
_CONTENTS, _CONTENTS_START = "contents.js", b"self.PRISM_STACK_FILES = "


def build(runtime: Files, cache: Path) -> Files:
    """Return the site's files by their paths."""
    python = runtime | {"game.zip": _pack_game()}
    python |= compiled(python, cache)
    site = {f"python/{name}": content for name, content in python.items()}
    for folder in (_PAGE, _PACKAGE / "assets"):
        for path in sorted(folder.glob("[!.]*.*")):
            site[path.name] = path.read_bytes()
    for name, project in _LICENCES.items():
        site[name] = (distribution(project).read_text("licenses/LICENSE") or "").encode()
    listing = {name: {"size": len(data), "hash": _hash(data)} for name, data in site.items()}
    return site | {_CONTENTS: _CONTENTS_START + json.dumps(listing, indent=1).encode()}


def export(site: Files, folder: Path) -> None:
    """Write the site to a folder that is new, empty, or holds an earlier export."""
    if folder.exists() and not folder.is_dir():
        raise DeviceError(f"{folder} is a file. Export to a new or empty folder.")
    for name in _files_of_ours(site, folder) - site.keys():
        (folder / name).unlink()
    write_files(site, folder)


def _files_of_ours(site: Files, folder: Path) -> set[str]:
    """Name the files in the folder, and refuse it if one of them is not as an export left it."""
    earlier = _listed_hashes(folder / _CONTENTS)
    names = set()
    # Beside an export, the likes of .git and .DS_Store are left alone.
    for top in folder.glob("[!.]*" if earlier else "*"):
        is_subfolder = top.name == "python" and top.is_dir() and not top.is_symlink()
        for path in top.glob("[!.]*") if is_subfolder else [top]:
            name = path.relative_to(folder).as_posix()
            content = _read(path)
            if content is None or not (
                content == site.get(name) or _hash(content) == earlier.get(name)
            ):
                raise DeviceError(
                    f"{folder} holds {name!r}, which no export wrote as it is now. "
                    "Nothing was changed. Move that away, or export to a new or empty folder."
                )
            names.add(name)
    return names


def _listed_hashes(path: Path) -> dict[str, str]:
    content = _read(path) or b""
    if not content.startswith(_CONTENTS_START):
        return {}
    try:
        listing = json.loads(content.removeprefix(_CONTENTS_START))
        return {name: file["hash"] for name, file in listing.items()} | {_CONTENTS: _hash(content)}
    except (ValueError, TypeError, KeyError, AttributeError):
        return {}


def _read(path: Path) -> bytes | None:
    if path.is_symlink() or not path.is_file() or path.stat().st_size > LARGEST_FILE:
        return None
    return path.read_bytes()


def _hash(content: bytes) -> str:
    """In the form that a browser's integrity check takes."""
    return "sha256-" + b64encode(sha256(content).digest()).decode()


def _pack_game() -> bytes:
    """Return a zip file of the game's Python source and of the libraries that it imports."""
    files = {}
    for library, patterns in _LIBRARIES.items():
        install_folder = Path(str(distribution(library).locate_file("")))
        for pattern in patterns:
            for path in install_folder.glob(pattern):
                files[path.relative_to(install_folder).as_posix()] = path
    for path in [*_PACKAGE.rglob("*.py"), *_PACKAGE.glob("bot/*.json")]:
        name = path.relative_to(_PACKAGE).as_posix()
        if not name.startswith(_DESKTOP_ONLY):
            files[f"prism_stack/{name}"] = path
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, path in sorted(files.items()):
            # ZipInfo has a fixed date, so an unchanged game is an unchanged file.
            archive.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)
    return packed.getvalue()
