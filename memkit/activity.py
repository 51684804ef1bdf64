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
APPEND_FLAGS = os.O_WRONLY | os.O_APPEND | os.O_CREAT | os.O_NONBLOCK | os.O_NOFOLLOW


def log_path(store: Store) -> str:
    return store.archive_path.removesuffix(".archive.jsonl.gz") + ".activity.log"


class Activity:
    """One owner's entries. With no store, as in a dry run, nothing is logged."""

    def __init__(self, store: Store | None, owner: Owner) -> None:
        self._store = store
        self._owner = owner
        self._path = ""

    def record(self, kind: str, fact_ids: Iterable[str], query: str | None = None) -> None:
        """Never waits or raises. Of the query, only its length is kept."""
        if self._store is None or not self._store.exists():
            return
        self._path = self._path or log_path(self._store)
        ids = " ".join([fact_id[:ID_LENGTH] for fact_id in fact_ids])
        fields = (f"{time.time():.0f}", *self._owner, kind, str(len(query or "")), ids)
        with suppress(OSError, ValueError):
            descriptor = os.open(self._path, APPEND_FLAGS, 0o600)
            try:
                # One appending write, so that entries of several processes never interleave.
                os.write(descriptor, ("\t".join(fields) + "\n").encode())
            finally:
                os.close(descriptor)
