"""Writers share a lock on the store and hold their owner's alone. A migration holds the store's."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from weakref import WeakValueDictionary

from memkit.facts import Owner

# Locks with two keys never collide with those with one.
_STORE = f"{int.from_bytes(b'mkit')}, 0"
# Whatever the database's default: a writer must see what was committed while it waited.
_BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED"

BEGIN_READING = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
BEGIN_EXCLUSIVE = f"{_BEGIN}; SELECT pg_advisory_xact_lock({_STORE})"


def begin_writing(owner: Owner, seconds: float) -> str:
    """The lock is named after the owner, not its row, so that it covers a first write too."""
    digest = blake2b("\0".join(owner).encode(), digest_size=8).digest()
    return f"""{_BEGIN}; SET LOCAL lock_timeout = {max(1, int(seconds * 1000))};
        SELECT pg_advisory_xact_lock_shared({_STORE});
        SELECT pg_advisory_xact_lock({int.from_bytes(digest, signed=True)})"""


class Turns:
    """An owner's threads queue here, so that between them they take up one connection."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Owner, threading.Semaphore] = WeakValueDictionary()
        self._guard = threading.Lock()

    @contextmanager
    def waiting(self, owner: Owner, seconds: float) -> Iterator[bool]:
        """Gives whether the turn came in time."""
        with self._guard:
            lock = self._locks.setdefault(owner, threading.Semaphore())
        came = lock.acquire(timeout=seconds)
        try:
            yield came
        finally:
            if came:
                lock.release()
