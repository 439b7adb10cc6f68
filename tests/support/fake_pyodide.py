"""A tiny stand-in for Pyodide, and a PATH that holds only the programs that a test writes."""

import sys
from hashlib import sha256

from prism_stack.frontends.web import runtime

FILES = {name: f"the bytes of {name}".encode() for name in runtime.HASHES}


def pin(monkeypatch, folder):
    """Make FILES the pinned runtime, and `folder` the whole PATH and the cache's home."""
    hashes = {name: sha256(content).hexdigest() for name, content in FILES.items()}
    monkeypatch.setattr(runtime, "HASHES", hashes)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: folder / "cache")


def program(path, source):
    """Make Python source a program that PATH finds by the name of `path`."""
    path.write_text(f"#!{sys.executable}\n{source}\n")
    path.chmod(0o755)
    if sys.platform == "win32":
        script = path.replace(path.with_suffix(".script"))
        path.with_suffix(".cmd").write_text(f'@"{sys.executable}" "{script}" %*\n')
