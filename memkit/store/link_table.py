"""What is known about pairs of facts. A pair has at most one link, in one direction."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from memkit.facts import Dispute, Link, LinkKind
from memkit.store.contract import Sql, View
from memkit.store.rows import FACT_FIELDS, fact_columns, marks, read_fact
from memkit.store.visibility import holds

_SELECT = "SELECT old_id, new_id, kind, reason, changed_at FROM links WHERE owner = ?"
_FACT_WIDTH = len(FACT_FIELDS) + 1
_PAGE = 1000


class LinkTable:
    def __init__(self, sql: Sql, owner: int) -> None:
        self._sql = sql
        self._owner = owner

    def put(self, link: Link) -> None:
        self._sql.execute(
            "DELETE FROM links WHERE owner = ? AND old_id = ? AND new_id = ?",
            (self._owner, link.new_id, link.old_id),
        )
        self._sql.execute(
            """INSERT INTO links VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (owner, old_id, new_id)
               DO UPDATE SET kind = excluded.kind, reason = excluded.reason,
                             changed_at = excluded.changed_at""",
            (self._owner, *link[:-1], link.changed_at.timestamp()),
        )

    def between(self, one_id: str, other_id: str) -> Link | None:
        one_way = f"{_SELECT} AND old_id = ? AND new_id = ?"
        values = (self._owner, one_id, other_id, self._owner, other_id, one_id)
        row = self._sql.execute(f"{one_way} UNION ALL {one_way}", values).fetchone()
        return _read_link(row) if row else None

    def of(self, fact_id: str) -> list[Link]:
        """Oldest first. Ids are random, so their order would vary between equal stores."""
        statement = f"""{_SELECT} AND old_id = ? UNION ALL {_SELECT} AND new_id = ?
            ORDER BY changed_at, old_id, new_id"""
        return list(map(_read_link, self._sql.execute(statement, (self._owner, fact_id) * 2)))

    def all(self) -> Iterator[Link]:
        rows = self._sql.execute(f"{_SELECT} ORDER BY old_id, new_id", (self._owner,))
        return map(_read_link, rows)

    def delete_of(self, fact_id: str) -> None:
        for side in ("old_id", "new_id"):
            statement = f"DELETE FROM links WHERE owner = ? AND {side} = ?"
            self._sql.execute(statement, (self._owner, fact_id))

    def ids_of_kind(self, kinds: Sequence[LinkKind]) -> list[tuple[str, str]]:
        """Oldest first, so that a chain of changes is decided in the order it happened."""
        statement = f"""SELECT old_id, new_id FROM links
            WHERE owner = ? AND kind IN ({marks(kinds)}) ORDER BY changed_at, old_id, new_id"""
        return self._sql.execute(statement, (self._owner, *kinds)).fetchall()

    def disputes(self, view: View, limit: int | None, since: float = 0) -> list[Dispute]:
        """Those in which both facts are current and either is in the view's scopes."""
        values: list[Any] = [since]
        condition = "l.kind = 'dispute' AND l.changed_at >= ?"
        if view.scopes is not None:
            scopes = marks(view.scopes)
            condition += f" AND (o.scope IN ({scopes}) OR n.scope IN ({scopes}))"
            values += view.scopes * 2
        return self._pairs(view, condition, values, limit)

    def against(self, view: View, old_ids: Sequence[str]) -> list[Dispute]:
        """The open disputes in which one of these is the older fact, wherever the newer is."""
        found = []
        for start in range(0, len(old_ids), _PAGE):
            page = old_ids[start : start + _PAGE]
            # The expression keeps the planner on the primary key.
            condition = f"l.old_id IN ({marks(page)}) AND l.kind || '' = 'dispute'"
            found += self._pairs(view, condition, page, None)
        return found

    def count_disputes(self, view: View) -> int:
        tables, values = self._open(view)
        statement = f"SELECT count(*) {tables} AND l.kind = 'dispute'"
        return int(self._sql.execute(statement, values).fetchone()[0])

    def _open(self, view: View) -> tuple[str, list[Any]]:
        """FROM and WHERE for the links `l` whose facts, `o` and `n`, both hold."""
        anywhere = view._replace(scopes=None)
        (old, old_values), (new, new_values) = holds("o", anywhere), holds("n", anywhere)
        return (
            f"""FROM links l CROSS JOIN facts o CROSS JOIN facts n
                WHERE l.owner = ? AND o.owner = l.owner AND o.id = l.old_id
                  AND n.owner = l.owner AND n.id = l.new_id AND {old} AND {new}""",
            [self._owner, *old_values, *new_values],
        )

    def _pairs(
        self, view: View, condition: str, values: Sequence[Any], limit: int | None
    ) -> list[Dispute]:
        tables, open_values = self._open(view)
        rows = self._sql.execute(
            f"""SELECT {fact_columns("o")}, {fact_columns("n")}, l.reason {tables} AND {condition}
                ORDER BY l.changed_at DESC, l.old_id DESC, l.new_id DESC LIMIT ?""",
            (*open_values, *values, 1 << 62 if limit is None else limit),
        )
        return [Dispute(read_fact(row), read_fact(row[_FACT_WIDTH:]), row[-1]) for row in rows]


def _read_link(row: Sequence[Any]) -> Link:
    return Link._make((*row[:-1], datetime.fromtimestamp(row[-1], UTC)))
