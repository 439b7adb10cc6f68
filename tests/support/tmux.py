"""A private tmux server with one pane, in which the real command runs."""

import subprocess
import time
from uuid import uuid4

from support.programs import require
from support.pseudo_terminal import SHELL, TerminalDriver, terminal_environment


class Tmux(TerminalDriver):
    """A driver for the game in tmux, which is a real terminal that reports no key releases."""

    def __init__(self):
        require("tmux")
        super().__init__()
        self._socket = f"prism-stack-{uuid4().hex}"

    def start(self, *command, **env):
        """When the command ends, the pane stays and shows "[status N]"."""
        self._env = terminal_environment(**env)
        script = SHELL + 'echo "[status $status]"; exec cat'
        self._run("new-session", "-d", "-x", 80, "-y", 24, "sh", "-c", script, "sh", *command)
        self.callback(self._run, "kill-server")

    def finish(self):
        return int(self.wait_for(r"\[status (\d+)\]")[1])

    def lines(self):
        return self._run("capture-pane", "-p").splitlines()

    def tap(self, *keys):
        names = (key.title() if key.isalpha() and key[1:] else key for key in keys)
        self._run("send-keys", *(name.replace("ctrl+", "C-") for name in names))

    def wait(self, seconds):
        time.sleep(seconds)

    def resize(self, size):
        self._run("resize-window", "-x", size[0], "-y", size[1])

    def flags(self, *names):
        """Some of tmux's own facts about the pane, such as "alternate_on"."""
        return {name: self._run("display", "-p", f"#{{{name}}}") == "1\n" for name in names}

    def _run(self, *arguments):
        command = ["tmux", "-u", "-f", "/dev/null", "-L", self._socket, *map(str, arguments)]
        done = subprocess.run(command, env=self._env, capture_output=True, text=True, timeout=10)
        assert not done.returncode, done.stderr
        return done.stdout
