"""Pyodide is fetched with npm or read from disk, checked, and cached."""

import tarfile
from io import BytesIO

import pytest

from prism_stack.frontends import DeviceError
from prism_stack.frontends.web.runtime import cached_runtime, read_runtime, write_files
from support.fake_pyodide import FILES, pin, program


@pytest.fixture(autouse=True)
def _pinned(monkeypatch, tmp_path):
    pin(monkeypatch, tmp_path)


def tarball(files):
    packed = BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(content)
            archive.addfile(entry, BytesIO(content))
    return packed.getvalue()


def npm_gives(folder, packed):
    program(
        folder / "npm",
        "import sys; assert sys.argv[1:3] == ['pack', 'pyodide@314.0.8']\n"
        f"open('pyodide-314.0.8.tgz', 'wb').write({packed!r})",
    )


def test_it_is_fetched_once_with_a_word_and_then_comes_from_the_cache(tmp_path, capsys):
    npm_gives(tmp_path, tarball(FILES | {"README.md": b"not wanted"}))
    assert cached_runtime(tmp_path / "cache") == FILES
    assert "Fetching Pyodide" in capsys.readouterr().err
    program(tmp_path / "npm", "raise SystemExit('asked twice')")
    assert cached_runtime(tmp_path / "cache") == FILES


def test_a_damaged_cache_is_fetched_again(tmp_path):
    npm_gives(tmp_path, tarball(FILES))
    cached_runtime(tmp_path / "cache")
    (kept,) = (tmp_path / "cache").rglob("*.wasm")
    kept.write_bytes(b"cut")
    assert cached_runtime(tmp_path / "cache") == FILES
    assert kept.read_bytes() == FILES["pyodide.asm.wasm"]


def test_a_cache_that_cannot_be_written_stops_nothing(tmp_path, capsys):
    npm_gives(tmp_path, tarball(FILES))
    (tmp_path / "cache").write_text("a file in the way")
    assert cached_runtime(tmp_path / "cache") == FILES
    assert "could not be kept" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("packed", "cause"),
    [
        (tarball(FILES | {"pyodide.mjs": b"other"}), "pyodide.mjs .* hash differs"),
        (tarball({"pyodide.mjs": FILES["pyodide.mjs"]}), "damaged"),
        (tarball(FILES)[:90], "damaged"),
        (b"", "damaged"),
    ],
    ids=["changed", "incomplete", "cut off", "empty"],
)
def test_a_wrong_download_is_refused_and_not_kept(tmp_path, packed, cause):
    npm_gives(tmp_path, packed)
    with pytest.raises(DeviceError, match=cause):
        cached_runtime(tmp_path / "cache")
    assert not (tmp_path / "cache").exists()


def test_without_a_network_the_message_gives_npms_reason(tmp_path):
    program(tmp_path / "npm", "raise SystemExit('npm error code ENOTFOUND')")
    with pytest.raises(DeviceError, match=r"ENOTFOUND.*network.*--runtime DIR"):
        cached_runtime(tmp_path / "cache")


def test_a_copy_on_disk_is_named_by_its_folder_or_the_one_it_was_unpacked_in(tmp_path):
    write_files(FILES, tmp_path / "package")
    assert read_runtime(tmp_path / "package") == read_runtime(tmp_path) == FILES


def test_a_copy_on_disk_must_be_whole_and_the_pinned_version(tmp_path):
    write_files(FILES | {"python_stdlib.zip": b"older"}, tmp_path)
    with pytest.raises(DeviceError, match=r"python_stdlib\.zip .* hash differs"):
        read_runtime(tmp_path)
    (tmp_path / "pyodide.asm.wasm").unlink()
    with pytest.raises(DeviceError, match=r"has no pyodide\.asm\.wasm"):
        read_runtime(tmp_path)
