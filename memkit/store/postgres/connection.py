"""One connection, which runs the shared SQL."""

import re
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from functools import lru_cache
from itertools import chain, count
from typing import Any

import psycopg
from psycopg.types.numeric import Int8BinaryDumper, Int8Dumper

from memkit.store.postgres.address import Address
from memkit.store.postgres.failures import unreachable

SCHEMA = "memkit"
# The shared SQL says `owner + 0` to stay off every index that begins with the owner. Where that
# would walk all tenants' facts, it is respelt as this, which has an index in write order.
OWNER_IN_WRITE_ORDER = "owner - 0"

# Every statement is written for an index, and one plan has to suit the largest owner as well as
# the smallest. Keepalives free the locks of a host that vanished.
_SETTINGS = f"""
    SET search_path = {SCHEMA}; SET plan_cache_mode = force_generic_plan; SET jit = off;
    SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_mergejoin = off;
    SET join_collapse_limit = 1; SET random_page_cost = 1.1;
    SET max_parallel_workers_per_gather = 0;
    SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3;
    SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off'"""
_DEFAULT_OPTIONS = {
    "fallback_application_name": "memkit",
    "connect_timeout": "10",
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
    "tcp_user_timeout": "60000",
}
_LEAST_CONNECT_SECONDS = 0.6
_MOST_PREPARED = 400
_ROWS_PER_INSERT = 64
_ONE_ROW = re.compile(r"(?<=VALUES )\([?, ]+\)")


class Fetched:
    """Rows that stay readable after the next statement."""

    def __init__(self, rows: list[Any]) -> None:
        self._rows = iter(rows)

    def __iter__(self) -> Any:
        return self._rows

    def fetchone(self) -> Any:
        return next(self._rows, None)

    def fetchall(self) -> list[Any]:
        return list(self._rows)


class Connection:
    def __init__(self, address: Address, lock_wait: float) -> None:
        self.raw = _connect(address, max(lock_wait, _LEAST_CONNECT_SECONDS))
        self.raw.prepared_max = _MOST_PREPARED
        # One integer type, or a statement would be prepared again for each size of its values.
        for dumper in (Int8Dumper, Int8BinaryDumper):
            self.raw.adapters.register_dumper(int, dumper)
        # Binary results keep every bit of a double, whatever the server's settings.
        self._cursor = psycopg.RawCursor(self.raw)
        self._cursor.format = psycopg.pq.Format.BINARY
        self.scanned_codes = False
        self.statements = 0
        milliseconds = max(1, int(lock_wait * 1000))
        try:
            self.script(f"SET lock_timeout = {milliseconds}; {_SETTINGS}")
        except psycopg.Error as error:
            self.raw.close()
            raise unreachable(error, address) from None

    def execute(self, statement: str, values: Sequence[Any] = (), /) -> Fetched:
        self.statements += 1
        return _fetched(self._cursor.execute(_translated(statement), values))

    def executemany(self, statement: str, values: Iterable[Sequence[Any]], /) -> None:
        rows = list(values)
        # An upsert may not meet one key twice in a statement, so those go down a pipeline.
        if len(rows) == 1 or (_ONE_ROW.search(statement) and "DO UPDATE" not in statement):
            for start in range(0, len(rows), _ROWS_PER_INSERT):
                some = rows[start : start + _ROWS_PER_INSERT]
                self.execute(_for_rows(statement, len(some)), [*chain.from_iterable(some)])
        elif rows:
            self._cursor.executemany(_translated(statement), rows)

    def script(self, statements: str) -> Fetched:
        """Several statements in one round trip. Returns the rows of the last."""
        cursor = self.raw.execute(statements.encode(), prepare=False)
        while cursor.nextset():
            pass
        return _fetched(cursor)

    def quoted(self, text: str) -> str:
        return psycopg.pq.Escaping(self.raw.pgconn).escape_literal(text.encode()).decode()

    @property
    def is_idle(self) -> bool:
        return self.raw.pgconn.transaction_status == psycopg.pq.TransactionStatus.IDLE


def _fetched(cursor: psycopg.Cursor[Any]) -> Fetched:
    return Fetched(cursor.fetchall() if cursor.pgresult and cursor.pgresult.nfields else [])


@lru_cache(maxsize=2048)
def _translated(statement: str) -> bytes:
    if "seq IN (" not in statement:
        statement = statement.replace("owner + 0", OWNER_IN_WRITE_ORDER)
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", statement).encode()


@lru_cache(maxsize=256)
def _for_rows(statement: str, rows: int) -> str:
    return _ONE_ROW.sub(lambda row: ", ".join([row[0]] * rows), statement, count=1)


def _connect(address: Address, seconds: float) -> psycopg.Connection[Any]:
    """In a thread, as libpq's time-out is at least two seconds and leaves out name look-ups."""
    options: dict[str, Any] = _DEFAULT_OPTIONS | address.options | {"client_encoding": "UTF8"}
    outcome: Future[psycopg.Connection[Any]] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(psycopg.connect(autocommit=True, prepare_threshold=1, **options))
        except (psycopg.Error, UnicodeError) as error:
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    try:
        return outcome.result(seconds)
    except TimeoutError:
        outcome.add_done_callback(_close_unwanted)
        raise unreachable(f"no answer in {seconds:g} s", address) from None
    except (psycopg.Error, UnicodeError) as error:
        raise unreachable(error, address) from None


def _close_unwanted(late: Future[psycopg.Connection[Any]]) -> None:
    if not late.exception():
        late.result().close()
