"""Pyodide on a computer without npm, fetched from a stand-in for the CDN on loopback."""

import subprocess
import sys
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from prism_stack.cli import main
from prism_stack.frontends import DeviceError
from prism_stack.frontends.web import runtime
from prism_stack.frontends.web.runtime import CDN_VARIABLE, cached_runtime
from support.fake_pyodide import FILES, pin

RELEASE, NPM_MIRROR = "/pyodide/v314.0.8/full/", "/npm/pyodide@314.0.8/"
WASM = "pyodide.asm.wasm"


class FakeCdnHandler(BaseHTTPRequestHandler):
    """Answers from `server.files`, where a function stands for an answer that goes wrong."""

    def do_GET(self):
        self.server.asked.append(self.path)
        found = self.server.files.get(self.path)
        with suppress(ConnectionError):
            if found is None:
                self.send_error(404)
            elif callable(found):
                found(self)
            else:
                self.begin(len(found))
                self.wfile.write(found)

    def begin(self, length):
        self.send_response(200)
        self.send_header("Content-Length", str(length))
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def cdn(monkeypatch, tmp_path):
    pin(monkeypatch, tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), FakeCdnHandler) as server:
        server.files = {RELEASE + name: content for name, content in FILES.items()}
        server.asked = []
        server.closing = Event()
        server.address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv(CDN_VARIABLE, f" {server.address}/ ")
        monkeypatch.setenv("no_proxy", "*")
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def cut_off(answer):
    answer.begin(1000)
    answer.wfile.write(b"the start")


def too_large(answer):
    answer.begin(10**12)
    answer.wfile.write(bytes(runtime.MAX_FILE_BYTES + 1))
    answer.server.closing.wait()


def silent(answer):
    answer.begin(1000)
    answer.server.closing.wait()


def not_http(answer):
    answer.wfile.write(b"hello\r\n")


def test_each_file_is_fetched_once_and_then_comes_from_the_cache(cdn, tmp_path, capsys):
    assert cached_runtime(tmp_path / "cache") == FILES
    assert f"Fetching Pyodide 314.0.8 from {cdn.address} " in capsys.readouterr().err
    assert cached_runtime(tmp_path / "cache") == FILES
    assert cdn.asked == [RELEASE + name for name in FILES]


def test_the_command_exports_with_neither_npm_nor_node(cdn, tmp_path):
    assert main(["web", "--export", str(tmp_path / "site")]) == 0
    assert {name: (tmp_path / "site/python" / name).read_bytes() for name in FILES} == FILES


@pytest.mark.parametrize("in_the_release", [None, b"another build"])
def test_a_file_that_is_absent_or_differs_comes_from_the_npm_mirror(cdn, tmp_path, in_the_release):
    cdn.files |= {RELEASE + WASM: in_the_release, NPM_MIRROR + WASM: FILES[WASM]}
    assert cached_runtime(tmp_path / "cache") == FILES


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, f"404 for {WASM}"),
        (b"<html>Sign in to this network</html>", f"{WASM} .* hash differs"),
        (cut_off, f"{WASM} is cut short"),
        (too_large, f"{WASM} .* hash differs"),
        (not_http, "hello"),
    ],
)
def test_a_wrong_answer_is_refused_with_a_remedy_and_not_kept(cdn, tmp_path, answer, cause):
    cdn.files |= {RELEASE + WASM: answer, NPM_MIRROR + WASM: answer}
    with pytest.raises(DeviceError, match=f"{cause}.*network.*--runtime DIR"):
        cached_runtime(tmp_path / "cache")
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize(
    ("limit", "seconds", "cause"),
    [("IDLE_TIMEOUT_SECONDS", 0.1, "timed out"), ("TOTAL_TIMEOUT_SECONDS", -1, "did not finish")],
)
def test_a_host_that_stalls_is_given_up(cdn, tmp_path, monkeypatch, limit, seconds, cause):
    monkeypatch.setattr(runtime, limit, seconds)
    cdn.files[RELEASE + WASM] = silent
    with pytest.raises(DeviceError, match=cause):
        cached_runtime(tmp_path / "cache")


@pytest.mark.parametrize("value", [None, ""])
def test_by_default_it_asks_for_the_address_in_pyodides_docs(monkeypatch, tmp_path, value):
    asked = []
    pin(monkeypatch, tmp_path)
    monkeypatch.setattr(
        runtime, "_download", lambda address: asked.append(address) or FILES[address.split("/")[-1]]
    )
    monkeypatch.delenv(CDN_VARIABLE) if value is None else monkeypatch.setenv(CDN_VARIABLE, value)
    cached_runtime(tmp_path / "cache")
    assert asked == [f"https://cdn.jsdelivr.net/pyodide/v314.0.8/full/{name}" for name in FILES]


def test_a_program_that_a_test_starts_is_refused_before_any_download(tmp_path):
    source = (
        "import os, pathlib; from prism_stack.frontends.web import runtime;"
        "os.environ['PATH'] = ''; runtime._download = None; runtime.cached_runtime(pathlib.Path())"
    )
    done = subprocess.run(
        [sys.executable, "-c", source], cwd=tmp_path, capture_output=True, text=True
    )
    assert f"{CDN_VARIABLE} is 'off in tests'. Begin it with https://" in done.stderr
