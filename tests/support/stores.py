"""Stores that keep their blobs in memory, for tests."""

from zlib import crc32

from prism_stack.storage.store import SaveError, run_to_end


class MemoryStore:
    """A Store whose jobs run at once. Set `save_failure` to a cause to make saves fail."""

    def __init__(self, blobs=None):
        self.blobs = dict(blobs or {})
        self.save_failure = None
        self.writes = 0

    def locate(self, name):
        return name

    def names(self):
        return sorted(self.blobs)

    def has_unsaved(self):
        return False

    def is_unsaved(self, name):
        return False

    def read(self, name, max_bytes):
        return self.blobs[name][:max_bytes] if name in self.blobs else None

    def stamps(self, folder):
        inside = (name for name in self.blobs if name.startswith(f"{folder}/"))
        return {name: str(crc32(self.blobs[name])) for name in inside}

    def update(self, name, max_bytes, updater):
        if self.save_failure:
            raise SaveError(self.save_failure)
        old = self.read(name, max_bytes)
        data = updater(old)
        if data is None:
            self.blobs.pop(name, None)
        elif data is not old:
            self.blobs[name] = data
        self.writes += 1

    def submit(self, job):
        job()

    def submit_steps(self, steps):
        self.submit(lambda: run_to_end(steps))


class SlowStore(MemoryStore):
    """Its jobs wait for `run_jobs`."""

    def __init__(self, blobs=None):
        super().__init__(blobs)
        self.jobs = []

    def submit(self, job):
        self.jobs.append(job)

    def run_jobs(self):
        while self.jobs:
            self.jobs.pop(0)()
