"""The Postgres backend: one database, shared by any number of threads, processes and hosts."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

from psycopg.errors import UndefinedTable

from memkit.errors import MemkitError
from memkit.facts import Owner
from memkit.store.contract import Finding
from memkit.store.postgres import locks, schema
from memkit.store.postgres.address import Address
from memkit.store.postgres.connection import SCHEMA, Connection
from memkit.store.postgres.failures import busy
from memkit.store.postgres.pool import Pool
from memkit.store.postgres.postings import TreePostings
from memkit.store.postgres.vectors import PostgresVectors
from memkit.store.session import Session, all_owners, find_owner

if TYPE_CHECKING:
    from memkit.store.contract import Store

_LONGEST_LOCK_WAIT = 86_400.0
_STATEMENTS_BETWEEN_ANALYSES = 1000
_ANYONE = Owner("", "")


class _Start(NamedTuple):
    """What a transaction learns in the round trip that begins it."""

    owner_id: int  # 0 if the owner has never written
    now: datetime  # by the database's clock, so that hosts agree on which write came last


class PostgresStore:
    def __init__(self, url: str, lock_wait: float) -> None:
        self._address = Address(url)
        self.name = self._address.name
        self.archive_path = self._address.local_stem + ".archive.jsonl.gz"
        self._lock_wait = min(lock_wait, _LONGEST_LOCK_WAIT)
        self._pool = Pool(self._address, self._lock_wait)
        self._turns = locks.Turns()
        self._was_seen = False
        self._unanalysed_statements = 0

    def exists(self) -> bool:
        if self._was_seen:
            return True
        with self._snapshot() as connection:
            return connection is not None

    @contextmanager
    def reading(self, owner: Owner) -> Iterator[Session]:
        with self._transaction(locks.BEGIN_READING, owner, write=False) as (connection, start):
            if start:
                yield _session(connection, start)
                return
        with closing(self._empty()) as empty, empty.reading(owner) as session:
            yield session

    @contextmanager
    def writing(self, owner: Owner) -> Iterator[Session]:
        deadline = time.monotonic() + self._lock_wait
        with self._turns.waiting(owner, self._lock_wait) as came:
            if not came:
                raise busy(self._address)
            begin = locks.begin_writing(owner, deadline - time.monotonic())
            with self._transaction(begin, owner, write=True) as (connection, start):
                assert start
                before = connection.statements
                owner_id = start.owner_id or find_owner(connection, owner, create=True)
                session = _session(connection, start._replace(owner_id=owner_id))
                yield session
                session.flush()
                self._unanalysed_statements += connection.statements - before
        if self._unanalysed_statements > _STATEMENTS_BETWEEN_ANALYSES:
            self._unanalysed_statements = 0
            # The write is committed, and must not be reported as failed.
            with suppress(MemkitError), self._pool.transaction(schema.analyse_grown_tables):
                pass

    def owners(self) -> list[Owner]:
        with self._snapshot() as connection:
            return all_owners(connection) if connection else []

    def rehearsal(self) -> "Store":
        from memkit.store.postgres.copies import Rehearsal

        return Rehearsal(self.name, self._snapshot)

    def scrub(self) -> None:
        """Frees deleted rows for reuse. Only VACUUM FULL erases them, and it stops every tenant."""
        with self._pool.transaction(schema.table_names) as (connection, tables):
            if tables:
                connection.script(f"VACUUM (SKIP_LOCKED, INDEX_CLEANUP ON) {', '.join(tables)}")

    @contextmanager
    def rebuilding(self) -> Iterator[list[Session]]:
        with self._transaction(locks.BEGIN_EXCLUSIVE, _ANYONE, write=True) as (connection, start):
            assert start
            # TRUNCATE would block readers, and show an empty index to those already reading.
            connection.execute("DELETE FROM postings")
            rows = connection.execute("SELECT id FROM owners ORDER BY tenant, name")
            yield [_session(connection, start._replace(owner_id=one)) for (one,) in rows]

    def examine(self) -> list[Finding]:
        from memkit.store.postgres.health import findings

        with self._snapshot() as connection:
            return findings(connection, self.name) if connection else []

    def backup(self, destination: str) -> None:
        """The copy is a SQLite store, so it takes no other program to make or to read."""
        from memkit.store.postgres.copies import whole_copy

        with closing(whole_copy(self._address.local_stem, self._snapshot)) as copy:
            copy.backup(destination)

    def size(self) -> int:
        statement = f"SELECT sum(pg_total_relation_size(c.oid)) FROM {schema.TABLES}"
        with self._snapshot() as connection:
            return int(connection.execute(statement).fetchone()[0]) if connection else 0

    def close(self) -> None:
        self._pool.close()

    @contextmanager
    def _snapshot(self) -> Iterator[Connection | None]:
        with self._transaction(locks.BEGIN_READING, _ANYONE, write=False) as (connection, start):
            yield connection if start else None

    @contextmanager
    def _transaction(
        self, begin: str, owner: Owner, *, write: bool
    ) -> Iterator[tuple[Connection, _Start | None]]:
        """Gives no start to a reader of a store that is not there."""
        with self._pool.transaction(
            lambda connection: self._begin(connection, begin, owner, create=write), write=write
        ) as (connection, start):
            if start and not self._was_seen:
                self._was_seen = True
                with suppress(OSError):  # For this host's activity log.
                    os.makedirs(os.path.dirname(self.archive_path), mode=0o700, exist_ok=True)
            yield connection, start

    def _begin(
        self, connection: Connection, begin: str, owner: Owner, *, create: bool
    ) -> _Start | None:
        # The version is read every time, because another host may upgrade the store at any time.
        tenant, user = map(connection.quoted, owner)
        script = f"""{begin}; SELECT version, extract(epoch FROM clock_timestamp()),
            (SELECT id FROM {SCHEMA}.owners WHERE tenant = {tenant} AND name = {user})
            FROM {SCHEMA}.{schema.VERSION_TABLE}"""
        try:
            # A snapshot from just before the store was created sees the table, but not its row.
            version, now, owner_id = connection.script(script).fetchone() or (0, 0, 0)
        except UndefinedTable:
            version = 0
        if schema.pending(version, self.name):
            connection.raw.rollback()
            if not (version or create):
                return None
            schema.migrate(connection, self.name)
            version, now, owner_id = connection.script(script).fetchone()
        return _Start(owner_id or 0, datetime.fromtimestamp(float(now), UTC))

    def _empty(self) -> "Store":
        from memkit.store.sqlite import ScratchStore
        from memkit.store.sqlite.connection import connect_scratch

        return ScratchStore(self.name, connect_scratch())


def _session(connection: Connection, start: _Start) -> Session:
    session = Session(connection, start.owner_id, TreePostings, PostgresVectors)
    session.now = start.now
    return session
