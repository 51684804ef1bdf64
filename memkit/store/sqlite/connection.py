"""Opening a SQLite store: creating it privately, checking its format and migrating it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from memkit.errors import StoreError
from memkit.store.migrations import MIGRATIONS, pending_statements
from memkit.store.sqlite.failures import explained
from memkit.store.sqlite.postings import FtsPostings

_APPLICATION_ID = int.from_bytes(b"mkit")
_PRAGMAS = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA cache_size = -40000;
    PRAGMA wal_autocheckpoint = 20000;
    PRAGMA journal_size_limit = 100000000;
"""


def connect(path: str, lock_wait: float) -> sqlite3.Connection:
    _create_privately(path)
    connection = _open(_immutable_uri(path) or path, lock_wait)
    try:
        # Checked first, so that a file which is not ours to change is refused untouched.
        outdated = bool(_pending(connection, path))
        connection.executescript(_PRAGMAS)
        if outdated:
            _switch_to_wal(connection, lock_wait)
            _migrate(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def connect_scratch(copy_of: sqlite3.Connection | None = None) -> sqlite3.Connection:
    """A store in a temporary file that has no name and goes when it is closed."""
    connection = _open("", 0)
    if copy_of:
        copy_of.backup(connection)
    else:
        _migrate(connection, "")
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection, *, write: bool) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        connection.commit()
    except BaseException:
        connection.rollback()
        raise


def _open(target: str, lock_wait: float) -> sqlite3.Connection:
    return sqlite3.connect(
        target, timeout=lock_wait, isolation_level=None, check_same_thread=False, uri=True
    )


def _create_privately(path: str) -> None:
    if os.path.isdir(path):
        raise StoreError(f"{path} is a folder. Name a file in it, such as memkit.db.")
    if os.path.exists(path):
        return
    target = os.path.realpath(path)
    try:
        os.makedirs(os.path.dirname(target), mode=0o700, exist_ok=True)
        with suppress(FileExistsError):
            os.close(os.open(target, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except OSError as error:
        raise explained(error, path) from error


def _immutable_uri(path: str) -> str | None:
    """Reading in WAL mode creates files, which a read-only place allows only in this form."""
    target = os.path.realpath(path)
    if os.access(os.path.dirname(target), os.W_OK) or os.path.exists(target + "-wal"):
        return None
    from urllib.parse import quote

    return f"file:{quote(os.fsencode(target))}?immutable=1"


def _pending(connection: sqlite3.Connection, path: str) -> list[str]:
    application, version, objects = connection.execute(
        """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
           FROM pragma_application_id, pragma_user_version"""
    ).fetchone()
    if objects and application != _APPLICATION_ID:
        raise StoreError(f"{path} is another program's database. It was not changed.")
    return pending_statements(
        version,
        path,
        serial="INTEGER PRIMARY KEY",
        bytes="BLOB",
        clustered="WITHOUT ROWID",
        postings=FtsPostings.SCHEMA,
    )


def _switch_to_wal(connection: sqlite3.Connection, lock_wait: float) -> None:
    # The busy time-out does not cover this statement.
    deadline = time.monotonic() + lock_wait
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.005)


def _migrate(connection: sqlite3.Connection, path: str) -> None:
    with transaction(connection, write=True):
        # Asked again under the lock: another process may have migrated meanwhile.
        for statement in _pending(connection, path):
            connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
