"""Connections, opened only as threads need them: a command pays for one, a server for several."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import psycopg
from psycopg.pq import TransactionStatus

from memkit.errors import StoreBusy
from memkit.store.postgres.address import Address
from memkit.store.postgres.connection import Connection
from memkit.store.postgres.failures import explained, unknown_outcome

MOST_CONNECTIONS = 16
_Begun = TypeVar("_Begun")


class Pool:
    def __init__(self, address: Address, lock_wait: float) -> None:
        self._address = address
        self._lock_wait = lock_wait
        self._idle: list[Connection] = []
        self._slots = threading.Semaphore(MOST_CONNECTIONS)
        self._process = os.getpid()

    @contextmanager
    def transaction(
        self, begin: Callable[[Connection], _Begun], *, write: bool = False
    ) -> Iterator[tuple[Connection, _Begun]]:
        """Commits whatever `begin` opened. Only `begin` is ever repeated, so no write doubles."""
        if not self._slots.acquire(timeout=self._lock_wait):
            raise StoreBusy(f"Every connection to {self._address.name} is in use. Try again.")
        connection = None
        try:
            if connection := self._take_idle():
                try:
                    begun = begin(connection)
                except psycopg.Error:
                    if not connection.raw.closed:
                        raise
                    # It went stale while idle, and most likely so did the others.
                    self.close()
                    connection = None
            if connection is None:
                connection = Connection(self._address, self._lock_wait)
                begun = begin(connection)
            yield connection, begun
            self._commit(connection, write)
        except psycopg.Error as error:
            lost = connection is None or connection.raw.closed
            raise explained(error, self._address, lost=lost) from error
        finally:
            try:
                if connection:
                    self._give_back(connection)
            finally:
                self._slots.release()

    def close(self) -> None:
        while connection := self._take_idle():
            connection.raw.close()

    def _take_idle(self) -> Connection | None:
        if self._process != os.getpid():
            # After a fork, those sockets are still the parent's.
            self._process, self._idle = os.getpid(), []
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _commit(self, connection: Connection, write: bool) -> None:
        # After an error that a caller swallowed, COMMIT would roll back and report success.
        if write and connection.raw.pgconn.transaction_status == TransactionStatus.INERROR:
            raise psycopg.DatabaseError("a statement failed, so nothing was kept")
        try:
            connection.raw.commit()
        except psycopg.Error as error:
            if not connection.raw.closed:
                raise
            if write:
                raise unknown_outcome(self._address) from error

    def _give_back(self, connection: Connection) -> None:
        if not connection.is_idle:
            with suppress(psycopg.Error):
                connection.raw.rollback()
        if connection.is_idle:
            self._idle.append(connection)
        else:
            connection.raw.close()
