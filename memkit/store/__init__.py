"""Stores hold the SQL and return candidates. Analysis, ranking and policy live above them."""

from memkit.errors import InvalidInput, StoreError
from memkit.settings import is_url
from memkit.store.contract import Store

LOCK_WAIT_SECONDS = 60.0
_SIGNS_OF_A_SERVER = ("postgres:", "postgresql:", "password=")


def open_store(location: str, *, lock_wait: float = LOCK_WAIT_SECONDS) -> Store:
    """Nothing is opened, let alone created, until the first transaction."""
    if location.lower().startswith(("postgresql://", "postgres://")):
        return _open_postgres(location, lock_wait)
    # Taken as a path, a mistyped URL would put its password in a file's name.
    if is_url(location) or any(sign in location.lower() for sign in _SIGNS_OF_A_SERVER):
        raise InvalidInput("A store is a file's path or a URL that starts with postgresql://.")
    from memkit.store.sqlite import SqliteStore

    return SqliteStore(location, lock_wait)


def _open_postgres(url: str, lock_wait: float) -> Store:
    try:
        from memkit.store.postgres import PostgresStore
    except ImportError as error:
        raise StoreError(
            "The psycopg package is missing or was built for another Python; "
            "install memkit again, with its postgres extra."
        ) from error
    return PostgresStore(url, lock_wait)
