"""The SQLite backend: one file, shared by any number of processes on one machine."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from memkit.errors import StoreBusy
from memkit.facts import Owner
from memkit.store.contract import Finding
from memkit.store.session import Session, all_owners, find_owner
from memkit.store.sqlite.connection import connect, connect_scratch, transaction
from memkit.store.sqlite.failures import RECOVERY, explained
from memkit.store.sqlite.postings import FtsPostings
from memkit.store.sqlite.vectors import SqliteVectors


class SqliteStore:
    def __init__(self, path: str, lock_wait: float) -> None:
        self.name = path
        self._lock_wait = lock_wait
        self._one_thread_at_a_time = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._opened_file: tuple[int, int] | None = None

    @property
    def archive_path(self) -> str:
        return os.path.realpath(self.name) + ".archive.jsonl.gz"

    def exists(self) -> bool:
        return os.path.exists(self.name)

    def reading(self, owner: Owner) -> AbstractContextManager[Session]:
        return self._session(owner, write=False)

    def writing(self, owner: Owner) -> AbstractContextManager[Session]:
        return self._session(owner, write=True)

    def owners(self) -> list[Owner]:
        with self._connected(create=False) as connection:
            return all_owners(connection)

    def rehearsal(self) -> "SqliteStore":
        # A copy rather than a transaction to roll back, so that a long dry run blocks no writer.
        with self._connected(create=False) as connection:
            return ScratchStore(self.name, connect_scratch(copy_of=connection))

    def scrub(self) -> None:
        with self._connected(create=True) as connection:
            FtsPostings.drop_deleted_terms(connection)
            connection.execute("VACUUM")
            blocked, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if blocked:
            raise StoreBusy(
                f"Another process is in the middle of reading {self.name}, so erased text is "
                "still in its files. Run the same purge again when that process is done."
            )

    @contextmanager
    def rebuilding(self) -> Iterator[list[Session]]:
        with self._connected(create=True) as connection, transaction(connection, write=True):
            FtsPostings.recreate(connection)
            owners = (find_owner(connection, one, create=False) for one in all_owners(connection))
            yield [Session(connection, owner_id, FtsPostings) for owner_id in owners]

    def examine(self) -> list[Finding]:
        from memkit.store.sqlite.files import file_findings

        with self._connected(create=False) as connection:
            verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
        if verdict == "ok":
            return [Finding("ok", f"{self.name} is intact."), *file_findings(self.name)]
        return [
            Finding("problem", f"{self.name} is damaged: {' '.join(verdict.split())}", RECOVERY)
        ]

    def backup(self, destination: str) -> None:
        from memkit.store.sqlite.files import copy_to

        with self._connected(create=False) as connection:
            copy_to(connection, self.name, destination)

    def size(self) -> int:
        with self._connected(create=False) as connection:
            statement = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return int(connection.execute(statement).fetchone()[0]) * self.exists()

    def close(self) -> None:
        with self._one_thread_at_a_time:
            if self._connection:
                self._connection.close()
            self._connection = None

    @contextmanager
    def _session(self, owner: Owner, *, write: bool) -> Iterator[Session]:
        with self._connected(create=write) as connection, transaction(connection, write=write):
            owner_id = find_owner(connection, owner, create=write)
            session = Session(connection, owner_id, FtsPostings, SqliteVectors)
            yield session
            session.flush()

    @contextmanager
    def _connected(self, *, create: bool) -> Iterator[sqlite3.Connection]:
        with self._one_thread_at_a_time:
            try:
                yield self._current_connection(create)
            except sqlite3.Error as error:
                raise explained(error, self.name) from error

    def _current_connection(self, create: bool) -> sqlite3.Connection:
        # Writing on to a file that was moved away or replaced would lose those writes.
        file = self._file_identity()
        if self._connection is None or file != self._opened_file or (create and file is None):
            self.close()
            if file is None and not create:
                self._connection = connect_scratch()
            else:
                self._connection = connect(self.name, self._lock_wait)
                file = self._file_identity()
            self._opened_file = file
        return self._connection

    def _file_identity(self) -> tuple[int, int] | None:
        try:
            status = os.stat(self.name)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise explained(error, self.name) from error
        return status.st_dev, status.st_ino


class ScratchStore(SqliteStore):
    def __init__(self, path: str, copy: sqlite3.Connection) -> None:
        super().__init__(path, lock_wait=0)
        from tempfile import TemporaryDirectory

        self._connection = self._copy = copy
        self._folder = TemporaryDirectory()

    @property
    def archive_path(self) -> str:
        return os.path.join(self._folder.name, "rehearsal.archive.jsonl.gz")

    def close(self) -> None:
        super().close()
        self._folder.cleanup()

    def _current_connection(self, create: bool) -> sqlite3.Connection:
        return self._copy
