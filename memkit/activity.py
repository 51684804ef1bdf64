"""The local log of which facts were read, changed and archived. Ranking never looks at it.

It holds ids and never text, not even a query's, so no secret enters it and no purge has to.
"""

import os
import time
from collections.abc import Iterable
from contextlib import suppress

from memkit.facts import Owner
from memkit.store.contract import Store

# Half an id is plenty to tell facts apart, and halves the log.
ID_LENGTH = 16
# Every other kind of entry is a read.
CHANGES = ("update", "forget", "archive")
_APPEND = os.O_WRONLY | os.O_APPEND | os.O_CREAT


def log_path(store: Store) -> str:
    return store.archive_path.removesuffix(".archive.jsonl.gz") + ".activity.log"


def open_log(path: str, flags: int) -> int:
    """Privately, and without waiting, whatever has been put at that path."""
    return os.open(path, flags | os.O_NONBLOCK | os.O_NOFOLLOW, 0o600)


def log_line(owner: Owner, kind: str, number: int, fact_ids: Iterable[str]) -> bytes:
    ids = " ".join([fact_id[:ID_LENGTH] for fact_id in fact_ids])
    return "\t".join((f"{time.time():.0f}", *owner, kind, str(number), ids + "\n")).encode()


class Activity:
    """One owner's entries. With no store, as in a dry run, nothing is logged."""

    def __init__(self, store: Store | None, owner: Owner) -> None:
        self._store = store
        self._owner = owner
        self._path = ""
        self.enabled = store is not None

    def record(self, kind: str, fact_ids: Iterable[str], query: str | None = None) -> None:
        """Never waits or raises. Of the query, only its length is kept."""
        if self._store is None or not self._store.exists():
            return
        self._path = self._path or log_path(self._store)
        with suppress(OSError, ValueError):
            descriptor = open_log(self._path, _APPEND)
            try:
                # One appending write, so that entries of several processes never interleave.
                os.write(descriptor, log_line(self._owner, kind, len(query or ""), fact_ids))
            finally:
                os.close(descriptor)
