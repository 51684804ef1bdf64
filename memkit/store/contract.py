"""What a backend provides: transactions, a SQL connection, and an index from terms to facts.

The tables of a `Session` are written once, in SQL that SQLite and Postgres both accept.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from memkit.facts import Owner

if TYPE_CHECKING:
    from memkit.store.session import Session


class View(NamedTuple):
    """Which facts a read may see."""

    now: float
    scopes: tuple[str, ...] | None = None  # None: all of the owner's
    tags: tuple[str, ...] = ()  # a fact needs every one
    as_of: float | None = None


class Entry(NamedTuple):
    """What is derived from a fact so that it can be found. It can always be rebuilt."""

    terms: str  # separated by spaces
    length: int  # in words
    subject: str  # the terms that name its subject
    slot: int  # shared by facts that answer the same question; 0 if unknown
    fingerprint: int  # shared by exact duplicates
    keys: tuple[int, ...]  # where a later write looks for its rivals


class Posting(NamedTuple):
    """One fact as the term index holds it."""

    live: bool
    position: int  # matches are read in this order; see `term_index.position`
    terms: str  # including those that stand for its scope and tags


class Finding(NamedTuple):
    """What a health check saw."""

    status: Literal["ok", "warning", "problem"]
    detail: str
    remedy: str | None = None


class Rows(Protocol):
    def __iter__(self) -> Iterator[Any]: ...
    def fetchone(self) -> Any: ...
    def fetchall(self) -> list[Any]: ...


class Sql(Protocol):
    """A connection inside a transaction, with `?` placeholders."""

    def execute(self, statement: str, values: Sequence[Any] = ..., /) -> Rows: ...
    def executemany(self, statement: str, values: Iterable[Sequence[Any]], /) -> object: ...


class Postings(Protocol):
    """One owner's index from terms to facts."""

    def add(self, postings: Sequence[Posting]) -> None: ...
    def remove(self, postings: Sequence[Posting]) -> None: ...

    def matching(self, clauses: Sequence[Sequence[str]], *, live: bool) -> tuple[str, list[Any]]:
        """A subquery, with its values, for the `position` of facts with a term of every clause.

        The rarest clause comes first.
        """


class Store(Protocol):
    @property
    def name(self) -> str:
        """Where the store is, without any password."""

    @property
    def archive_path(self) -> str: ...

    def exists(self) -> bool: ...

    def reading(self, owner: Owner) -> "AbstractContextManager[Session]":
        """A snapshot. It never waits for a writer, and a store that is not there reads as empty."""

    def writing(self, owner: Owner) -> "AbstractContextManager[Session]":
        """Excludes the owner's other writers. Commits durably, or on an error keeps nothing."""

    def owners(self) -> list[Owner]: ...

    def rehearsal(self) -> "Store":
        """A store with the same contents, whose writes, and own archive, vanish when closed."""

    def scrub(self) -> None:
        """Erase what deleted rows left behind in files, indexes and journals."""

    def rebuilding(self) -> "AbstractContextManager[list[Session]]":
        """Every owner's session in one exclusive transaction, with all postings emptied."""

    def examine(self) -> list[Finding]:
        """The backend's own checks, such as integrity and permissions. It changes nothing."""

    def backup(self, destination: str) -> None:
        """Write a consistent copy that only the user can read, replacing any file there."""

    def size(self) -> int:
        """In bytes."""

    def close(self) -> None: ...
