"""Stores hold the SQL and return candidates. Analysis, ranking and policy live above them."""

from memkit.errors import InvalidInput
from memkit.settings import is_url
from memkit.store.contract import Store

LOCK_WAIT_SECONDS = 60.0


def open_store(location: str, *, lock_wait: float = LOCK_WAIT_SECONDS) -> Store:
    """Nothing is opened, let alone created, until the first transaction."""
    if is_url(location):
        scheme = location.partition("://")[0]
        raise InvalidInput(f"memkit has no store for {scheme}:// URLs. Give a file's path.")
    from memkit.store.sqlite import SqliteStore

    return SqliteStore(location, lock_wait)
