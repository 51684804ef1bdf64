"""One owner's tables, inside one transaction."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from memkit.facts import Owner
from memkit.store.contract import Postings, Sql
from memkit.store.fact_table import FactTable
from memkit.store.index_audit import IndexAudit
from memkit.store.link_table import LinkTable
from memkit.store.ruling_table import RulingTable
from memkit.store.shelf_index import ShelfIndex
from memkit.store.term_index import TermIndex
from memkit.store.tombstone_table import TombstoneTable
from memkit.store.vector_table import VectorTable

_NOBODY = 0
_TICK = timedelta(microseconds=1)


class Session:
    def __init__(
        self,
        sql: Sql,
        owner_id: int,
        postings: Callable[[Sql, int], Postings],
        vectors: type[VectorTable] = VectorTable,
    ) -> None:
        self.now = datetime.now(UTC)
        self.terms = TermIndex(sql, owner_id, postings(sql, owner_id))
        self.shelves = ShelfIndex(sql, owner_id, postings(sql, owner_id))
        self.vectors = vectors(sql, owner_id)
        self.facts = FactTable(sql, owner_id, self.terms, self.vectors)
        self.rivals = self.facts.rivals
        self.links = LinkTable(sql, owner_id)
        self.tombstones = TombstoneTable(sql, owner_id)
        self.audit = IndexAudit(sql, owner_id)
        self.rulings = RulingTable(sql, owner_id)

    def tick(self) -> datetime:
        """A moment later than any before it, so that the writes of one batch keep their order."""
        self.now += _TICK
        return self.now

    def flush(self) -> None:
        """Called by the backend before it commits."""
        self.facts.flush()
        self.terms.flush()
        self.vectors.flush()


def find_owner(sql: Sql, owner: Owner, *, create: bool) -> int:
    row = sql.execute("SELECT id FROM owners WHERE tenant = ? AND name = ?", owner).fetchone()
    if row is None and create:
        insert = "INSERT INTO owners (tenant, name) VALUES (?, ?) RETURNING id"
        (row,) = sql.execute(insert, owner).fetchall()
    return int(row[0]) if row else _NOBODY


def all_owners(sql: Sql) -> list[Owner]:
    return sorted(Owner(*row) for row in sql.execute("SELECT tenant, name FROM owners"))
