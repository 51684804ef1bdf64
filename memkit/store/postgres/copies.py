"""The store copied into SQLite, for dry runs and backups. Neither then locks or writes anything."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from memkit.facts import Owner
from memkit.store.contract import Posting
from memkit.store.postgres.connection import Connection
from memkit.store.postgres.schema import VERSION_TABLE, stored_columns
from memkit.store.rows import marks
from memkit.store.session import Session, find_owner
from memkit.store.sqlite import ScratchStore
from memkit.store.sqlite.connection import connect_scratch, transaction
from memkit.store.sqlite.postings import FtsPostings

# Gives None when there is no store yet.
Snapshot = Callable[[], AbstractContextManager[Connection | None]]

_PAGE = 2000
# Small, and numbered across owners.
_COPIED_WHOLE = ("owners", "vector_spaces")
_ABOVE_EVERY_SEQ = 1 << 39


class Rehearsal(ScratchStore):
    """An owner's rows are copied when first used, so a dry run pays for no other tenant's."""

    def __init__(self, name: str, snapshot: Snapshot) -> None:
        super().__init__(name, connect_scratch())
        self._snapshot = snapshot
        self._uncopied: set[int] = set()
        with snapshot() as source:
            if source:
                self._uncopied = _copy_shared_tables(source, self._copy)
                _reserve_seqs(self._copy, stored_columns(source)["facts"])

    @contextmanager
    def _session(self, owner: Owner, *, write: bool) -> Iterator[Session]:
        with self._connected(create=False) as copy:
            if (owner_id := find_owner(copy, owner, create=False)) in self._uncopied:
                with self._snapshot() as source, transaction(copy, write=True):
                    if source:
                        _copy_owner(source, copy, owner_id, stored_columns(source))
                self._uncopied.remove(owner_id)
        with super()._session(owner, write=write) as session:
            yield session


def whole_copy(name: str, snapshot: Snapshot) -> ScratchStore:
    copy = connect_scratch()
    with snapshot() as source:
        if source:
            tables = stored_columns(source)
            with transaction(copy, write=True):
                for owner_id in sorted(_copy_shared_tables(source, copy)):
                    _copy_owner(source, copy, owner_id, tables)
    return ScratchStore(name, copy)


def _owned_rows(table: str, columns: list[str], owner_id: int) -> str | None:
    """The condition for one owner's rows, if the table is divided among owners."""
    if table in _COPIED_WHOLE:
        return None
    if "owner" in columns:
        return f"owner = {owner_id}"
    if "space" in columns:
        return f"space IN (SELECT id FROM vector_spaces WHERE owner = {owner_id})"
    return None


def _copy_shared_tables(source: Connection, copy: sqlite3.Connection) -> set[int]:
    """Returns the owners' ids."""
    for table, columns in stored_columns(source).items():
        if table != VERSION_TABLE and not _owned_rows(table, columns, 0):
            _copy_rows(source, copy, table, columns, "true")
    return {owner_id for (owner_id,) in copy.execute("SELECT id FROM owners")}


def _copy_owner(
    source: Connection, copy: sqlite3.Connection, owner_id: int, tables: dict[str, list[str]]
) -> None:
    for table, columns in tables.items():
        if table != "postings" and (condition := _owned_rows(table, columns, owner_id)):
            _copy_rows(source, copy, table, columns, condition)
    statement = f"""SELECT owner > 0, position, string_agg(term, ' ') FROM postings
        WHERE owner IN ({owner_id}, {-owner_id}) GROUP BY position, owner ORDER BY position"""
    for page in _pages(source, statement):
        FtsPostings(copy, owner_id).add([Posting(*row) for row in page])


def _copy_rows(
    source: Connection, copy: sqlite3.Connection, table: str, columns: list[str], condition: str
) -> None:
    names = ", ".join(columns)
    for page in _pages(source, f"SELECT {names} FROM {table} WHERE {condition}"):
        copy.executemany(f"INSERT INTO {table} ({names}) VALUES ({marks(columns)})", page)


def _pages(source: Connection, statement: str) -> Iterator[list[Any]]:
    source.script(f"DECLARE copying BINARY NO SCROLL CURSOR FOR {statement}")
    while page := source.script(f"FETCH {_PAGE} FROM copying").fetchall():
        yield page
    source.script("CLOSE copying")


def _reserve_seqs(copy: sqlite3.Connection, columns: list[str]) -> None:
    """A row of no owner's, so that a rehearsed fact never takes the seq of one yet to be copied."""
    row = dict.fromkeys(columns, 0) | {"seq": _ABOVE_EVERY_SEQ, "owner": -1}
    copy.execute(f"INSERT INTO facts ({', '.join(row)}) VALUES ({marks(row)})", [*row.values()])
