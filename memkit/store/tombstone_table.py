"""Facts that were pruned or purged, so that no import can make them current again."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from memkit.facts import Tombstone
from memkit.store.contract import Sql, View
from memkit.store.rows import marks, moment
from memkit.store.visibility import holds

_SELECT = f"SELECT {', '.join(Tombstone._fields)} FROM tombstones WHERE owner = ?"


class TombstoneTable:
    def __init__(self, sql: Sql, owner: int) -> None:
        self._sql = sql
        self._owner = owner

    def put(self, tombstone: Tombstone) -> None:
        self.delete(tombstone.id)
        values = [part.timestamp() if isinstance(part, datetime) else part for part in tombstone]
        statement = f"INSERT INTO tombstones VALUES (?, {marks(values)})"
        self._sql.execute(statement, (self._owner, *values))

    def delete(self, fact_id: str) -> None:
        self._sql.execute(
            "DELETE FROM tombstones WHERE owner = ? AND id = ?", (self._owner, fact_id)
        )

    def get(self, fact_id: str) -> Tombstone | None:
        return next(self._where("id = ?", fact_id), None)

    def starting_with(self, prefix: str, limit: int) -> list[Tombstone]:
        return list(
            self._where("id >= ? AND id < ? ORDER BY id LIMIT ?", prefix, prefix + "g", limit)
        )

    def merged_copies(self) -> list[Tombstone]:
        return list(self._where("reason IS NOT NULL"))

    def all(self) -> Iterator[Tombstone]:
        return self._where("1 = 1 ORDER BY id")

    def count(self) -> tuple[int, int]:
        """How many facts were pruned, and how many purged."""
        statement = "SELECT count(scope), count(*) - count(scope) FROM tombstones WHERE owner = ?"
        pruned, purged = self._sql.execute(statement, (self._owner,)).fetchone()
        return pruned, purged

    def count_true(self, view: View) -> int:
        """How many pruned facts were true at the view's `as_of`."""
        condition, values = holds("t", view)
        statement = f"SELECT count(*) FROM tombstones t WHERE t.owner = ? AND {condition}"
        return int(self._sql.execute(statement, (self._owner, *values)).fetchone()[0])

    def _where(self, condition: str, *values: Any) -> Iterator[Tombstone]:
        for row in self._sql.execute(f"{_SELECT} AND {condition}", (self._owner, *values)):
            yield Tombstone._make(moment(part) if isinstance(part, float) else part for part in row)
