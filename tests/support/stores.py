from prism_stack.storage.store import SaveError


class MemoryStore:
    """A Store whose jobs run at once. Set `save_failure` to a cause to make saves fail."""

    def __init__(self, blobs=None):
        self.blobs = dict(blobs or {})
        self.save_failure = None
        self.writes = 0

    def locate(self, name):
        return name

    def read(self, name, max_bytes):
        return self.blobs[name][:max_bytes] if name in self.blobs else None

    def update(self, name, max_bytes, revise):
        if self.save_failure:
            raise SaveError(self.save_failure)
        self.blobs[name] = revise(self.read(name, max_bytes))
        self.writes += 1

    def submit(self, job):
        job()
