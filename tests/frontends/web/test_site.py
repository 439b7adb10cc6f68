"""The static site holds all that the page needs, and an export harms no other file."""

import re
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest

from prism_stack.cli import main
from prism_stack.frontends import DeviceError
from prism_stack.frontends.web.runtime import write_files
from prism_stack.frontends.web.site import build, export
from support.fake_pyodide import FILES, pin, program


@pytest.fixture
def site(monkeypatch, tmp_path):
    pin(monkeypatch, tmp_path)
    return build(FILES, tmp_path / "cache")


def on_disk(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_page_links_only_to_files_of_the_site_by_relative_paths(site):
    links = re.findall(r'(?:href|src)="(.*?)"', site["index.html"].decode())
    links += re.findall(r'"src": "(.*?)"', site["manifest.json"].decode())
    assert "icon-512.png" in links
    assert set(links) <= site.keys()


def test_the_licences_are_shipped(site):
    assert site["Pyodide-LICENSE.txt"].startswith(b"Mozilla Public License Version 2.0")
    assert b"Permission is hereby granted" in site["LICENSE.txt"]
    for library in ("attrs", "cattrs", "py-fumen-py"):
        assert b"Permission is hereby granted" in site[f"{library}-LICENSE.txt"]
    assert b"PYTHON SOFTWARE FOUNDATION LICENSE" in site["typing-extensions-LICENSE.txt"]
    assert set(re.findall(r"[\w-]+\.txt", site["NOTICE.txt"].decode())) <= site.keys()


def test_the_packed_game_imports_with_no_other_package(site, tmp_path):
    (tmp_path / "game.zip").write_bytes(site["python/game.zip"])
    names = ZipFile(BytesIO(site["python/game.zip"])).namelist()
    modules = [name.removesuffix(".py").replace("/", ".") for name in names if name.endswith(".py")]
    assert {"prism_stack.frontends.web.bridge", "prism_stack.fumen"} <= set(modules)
    source = f"import sys; sys.path.insert(0, 'game.zip'); import {', '.join(modules)}"
    subprocess.run([sys.executable, "-I", "-S", "-c", source], cwd=tmp_path, check=True)


def test_bytecode_is_shipped_and_made_again_only_when_something_has_changed(site, tmp_path):
    program(tmp_path / "node", "open('game.zip', 'w').write('first')")
    assert build(FILES, tmp_path / "cache")["python/game.zip"] == b"first"
    program(tmp_path / "node", "open('game.zip', 'w').write('second')")
    assert build(FILES, tmp_path / "cache")["python/game.zip"] == b"first"
    newer = FILES | {"pyodide.mjs": b"newer"}
    assert build(newer, tmp_path / "cache")["python/game.zip"] == b"second"


def test_source_is_shipped_when_node_fails(site, tmp_path, capsys):
    program(tmp_path / "node", "raise SystemExit('too old')")
    assert build(FILES, tmp_path / "cache") == site
    assert "too old" in capsys.readouterr().err


def test_a_changed_file_changes_the_list_that_browsers_watch(site, tmp_path):
    newer = build(FILES | {"pyodide.mjs": FILES["pyodide.mjs"].upper()}, tmp_path / "cache")
    assert newer["contents.js"] != site["contents.js"]


def test_an_export_replaces_an_earlier_one_and_leaves_hidden_files(site, tmp_path):
    out = tmp_path / "out"
    export(build(FILES | {"pyodide.mjs": b"older", "gone.mjs": b"x"}, tmp_path / "cache"), out)
    write_files({".git/HEAD": b"main"}, out)
    export(site, out)
    assert on_disk(out) == site | {".git/HEAD": b"main"}


@pytest.mark.parametrize("exported_before", [False, True])
@pytest.mark.parametrize("name", ["notes.txt", "index.html", "contents.js", "python/mine.py"])
def test_a_folder_that_holds_something_else_is_left_as_it_is(site, tmp_path, name, exported_before):
    out = tmp_path / "out"
    write_files((site if exported_before else {}) | {name: b"mine"}, out)
    before = on_disk(out)
    with pytest.raises(DeviceError, match=re.escape(name)):
        export(site, out)
    assert on_disk(out) == before


def test_an_export_that_was_cut_short_between_files_can_be_finished(site, tmp_path):
    write_files(dict(list(site.items())[:8]), tmp_path / "out")
    export(site, tmp_path / "out")
    assert on_disk(tmp_path / "out") == site


def test_the_command_exports_with_a_runtime_from_disk(site, tmp_path):
    write_files(FILES, tmp_path / "copy")
    assert main(["web", "--runtime", f"{tmp_path}/copy", "--export", f"{tmp_path}/a/b"]) == 0
    assert on_disk(tmp_path / "a/b") == site


@pytest.mark.parametrize("target", ["file", "file/below"])
def test_the_command_names_a_place_that_cannot_be_a_folder(site, tmp_path, capsys, target):
    write_files(FILES | {"file": b"mine"}, tmp_path)
    assert main(["web", "--runtime", str(tmp_path), "--export", str(tmp_path / target)]) == 1
    # Windows names the file that is in the way, and other systems name the whole path.
    assert str(tmp_path / "file") in capsys.readouterr().err
    assert (tmp_path / "file").read_bytes() == b"mine"
