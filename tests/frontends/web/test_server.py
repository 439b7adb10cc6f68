"""The local server serves the site, and nothing else, to this computer only."""

from contextlib import closing
from http.client import HTTPConnection
from queue import Queue
from threading import Thread

import pytest

from prism_stack.cli import main
from prism_stack.frontends import DeviceError
from prism_stack.frontends.web.runtime import write_files
from prism_stack.frontends.web.server import SiteServer
from support.fake_pyodide import FILES, pin

SITE = {"index.html": b"<p>", "boot.js": b"boot()", "python/a.wasm": b"\0asm"}


@pytest.fixture(scope="module")
def server():
    with SiteServer(SITE, 0) as server:
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def ask(server, path, method="GET"):
    with closing(HTTPConnection(*server.server_address, timeout=10)) as connection:
        connection.request(method, path)
        answer = connection.getresponse()
        return answer.status, answer.getheader("Content-Type"), answer.read()


def test_it_listens_to_this_computer_only(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


def test_files_come_with_the_types_that_browsers_insist_on(server):
    assert ask(server, "/?from=home") == (200, "text/html; charset=utf-8", b"<p>")
    assert ask(server, "/boot.js") == (200, "text/javascript", b"boot()")
    assert ask(server, "/python/a.wasm") == (200, "application/wasm", b"\0asm")
    assert ask(server, "/boot.js", "HEAD") == (200, "text/javascript", b"")


@pytest.mark.parametrize("path", ["/mine.txt", "/python/", "/python/../mine.txt", "/%2e/mine.txt"])
def test_nothing_but_the_site_is_served(server, path, tmp_path, monkeypatch):
    (tmp_path / "mine.txt").write_text("private")
    monkeypatch.chdir(tmp_path)
    assert ask(server, path)[0] == 404


def test_a_port_in_use_is_named_with_the_remedy(server):
    with pytest.raises(DeviceError, match=f"port {server.server_port} .*--port"):
        SiteServer(SITE, server.server_port)


@pytest.mark.parametrize("port", ["-1", "65536", "eighty", ""])
def test_a_port_that_does_not_exist_is_a_wrong_call(port, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["web", "--port", port])
    assert "0 to 65535" in capsys.readouterr().err


def test_the_command_opens_the_address_that_it_prints(tmp_path, monkeypatch, capsys):
    pin(monkeypatch, tmp_path)
    write_files(FILES, tmp_path)
    opened, addresses = Queue(), []

    def stop_once_opened(_server):
        addresses.append(opened.get(timeout=10))
        raise KeyboardInterrupt

    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr(SiteServer, "serve_forever", stop_once_opened)
    assert main(["web", "--port", "0", "--runtime", str(tmp_path)]) == 0
    assert addresses[0].startswith("http://127.0.0.1:")
    assert addresses[0] in capsys.readouterr().out
