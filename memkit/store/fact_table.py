"""The facts themselves. Every change goes through here, which keeps the indexes in step."""

import struct
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, repeat
from operator import is_not
from typing import Any, get_args

from memkit.facts import Fact, Status
from memkit.store.contract import Entry, Sql, View
from memkit.store.rival_index import RivalIndex
from memkit.store.rows import (
    FACT_FIELDS,
    changed_columns,
    fact_columns,
    fact_values,
    marks,
    read_fact,
)
from memkit.store.term_index import TermIndex
from memkit.store.vector_table import VectorTable
from memkit.store.visibility import tagged, visible

_SELECT = f"SELECT {fact_columns('f')} FROM facts f"
_STORED = ("owner", "live", *FACT_FIELDS, *Entry._fields)
_SET_ENTRY = f"UPDATE facts SET {' = ?, '.join(Entry._fields)} = ? WHERE seq = ?"
_PAGE = 1000


class FactTable:
    def __init__(self, sql: Sql, owner: int, terms: TermIndex, vectors: VectorTable) -> None:
        self._sql = sql
        self._owner = owner
        self._terms = terms
        self._vectors = vectors
        # Those inserted since the last flush, as they now stand: a pipe often replaces its own.
        self._fresh: dict[int, Fact] = {}
        self.rivals = RivalIndex(sql, owner, self._fresh)

    def flush(self) -> None:
        self.rivals.flush()
        self._fresh.clear()

    def insert(self, fact: Fact, entry: Entry) -> Fact:
        values = (self._owner, int(fact.live), *fact_values(fact), *_entry_values(entry))
        # Most columns are null, and sqlite3 binds None several times slower than anything else.
        given = tuple(map(is_not, values, repeat(None)))
        ((seq,),) = self._sql.execute(_insert(given), [*compress(values, given)]).fetchall()
        stored = self._fresh[seq] = Fact._make((*fact[:-1], seq))
        self._index(stored, entry)
        return stored

    def update(self, before: Fact, after: Fact, entry: Entry | None = None) -> Fact:
        """Pass `entry` when its inputs changed: the text, scope, key or date."""
        if self._fresh.get(before.seq, before) != before:
            self.flush()  # The caller's copy is old, so only the row will have every change.
        # Naming an unchanged column would still rewrite its indexes.
        changes = changed_columns(before, after)
        if before.live != after.live:
            changes["live"] = int(after.live)
        if entry or "live" in changes or "tags" in changes:
            previous = self._terms.unflushed(before.seq) or self.entry(before.seq)
            self._unindex(before, previous)
            self._index(after, entry or previous)
        if "text" in changes or "scope" in changes:
            self._vectors.remove(before.seq, before.scope)
        if entry:
            self._sql.execute(_SET_ENTRY, (*_entry_values(entry), before.seq))
        if changes:
            statement = f"UPDATE facts SET {' = ?, '.join(changes)} = ? WHERE seq = ?"
            self._sql.execute(statement, (*changes.values(), before.seq))
        if before.seq in self._fresh:
            self._fresh[before.seq] = after
        return after

    def delete(self, fact: Fact) -> None:
        self.flush()
        self._unindex(fact, self.entry(fact.seq))
        self._vectors.remove(fact.seq, fact.scope)
        self._sql.execute("DELETE FROM facts WHERE seq = ?", (fact.seq,))

    def refile(self, fact: Fact, entry: Entry) -> None:
        """File a fact in indexes that were emptied."""
        self._sql.execute(_SET_ENTRY, (*_entry_values(entry), fact.seq))
        self._index(fact, entry)

    def user_of(self, tenant: str, fact_id: str) -> str | None:
        statement = """SELECT o.name FROM owners o CROSS JOIN facts f
            WHERE o.tenant = ? AND f.owner = o.id AND f.id = ? ORDER BY o.name LIMIT 1"""
        row = self._sql.execute(statement, (tenant, fact_id)).fetchone()
        return row[0] if row else None

    def count_by_day(self, now: float, days: int) -> list[int]:
        """Facts by when they were last confirmed, in spans of 24 hours that end `now`."""
        # round() is what both backends have in place of floor().
        statement = """SELECT round((? - confirmed_at) / 86400 - 0.4999999), count(*) FROM facts
            WHERE owner = ? AND confirmed_at > ? GROUP BY 1"""
        counts = dict(
            self._sql.execute(statement, (now, self._owner, now - days * 86400)).fetchall()
        )
        return [counts.get(age, 0) for age in reversed(range(days))]

    def last_seq(self) -> int:
        """No fact of this owner has a higher one. 0 if the owner has no live fact."""
        statement = "SELECT (SELECT max(seq) FROM facts) FROM scopes WHERE owner = ? AND facts > 0"
        row = self._sql.execute(f"{statement} LIMIT 1", (self._owner,)).fetchone()
        return int(row[0]) if row else 0

    def count_by_status(self, now: float) -> dict[str, int]:
        rows = self._sql.execute(
            """SELECT CASE WHEN forgotten_at IS NOT NULL THEN 'forgotten'
                   WHEN live = 0 THEN 'superseded' WHEN expires_at <= ? THEN 'expired'
                   ELSE 'current' END AS status, count(*)
               FROM facts WHERE owner + 0 = ? GROUP BY 1""",
            (now, self._owner),
        )
        return dict.fromkeys(get_args(Status), 0) | dict(rows.fetchall())

    def get(self, fact_id: str) -> Fact | None:
        return next(iter(self._where("f.id = ?", fact_id)), None)

    def starting_with(self, prefix: str, limit: int) -> list[Fact]:
        return self._where(
            "f.id >= ? AND f.id < ? ORDER BY f.id LIMIT ?", prefix, prefix + "g", limit
        )

    def by_seq(self, seqs: Sequence[int]) -> dict[int, Fact]:
        found = {seq: self._fresh[seq] for seq in seqs if seq in self._fresh}
        unread = [seq for seq in seqs if seq not in found]
        for start in range(0, len(unread), _PAGE):
            page = unread[start : start + _PAGE]
            # "+ 0" keeps the planner on the primary key and off the indexes that begin with owner.
            statement = f"{_SELECT} WHERE f.seq IN ({marks(page)}) AND f.owner + 0 = ?"
            for row in self._sql.execute(statement, (*page, self._owner)):
                found[row[-1]] = read_fact(row)
        return found

    def in_write_order(self) -> Iterator[Fact]:
        after = 0
        statement = f"{_SELECT} WHERE f.seq > ? AND f.owner + 0 = ? ORDER BY f.seq LIMIT {_PAGE}"
        while page := self._sql.execute(statement, (after, self._owner)).fetchall():
            yield from map(read_fact, page)
            after = page[-1][-1]

    def page(
        self, view: View, scope: str, *, live: bool, hidden: bool, after: Fact | None, limit: int
    ) -> list[Fact]:
        """One scope's next facts, newest first; with `hidden`, also those the view cannot see."""
        condition, values = tagged(view) if hidden else visible(view)
        if after:
            condition += " AND (f.confirmed_at, f.seq) < (?, ?)"
            values += [after.confirmed_at.timestamp(), after.seq]
        return self._where(
            f"""f.scope = ? AND f.live = ? AND {condition}
                ORDER BY f.confirmed_at DESC, f.seq DESC LIMIT ?""",
            *(scope, int(live), *values, limit),
        )

    def versions(self, lineage: str) -> list[Fact]:
        return self._where("f.lineage = ? ORDER BY f.at, f.seq", lineage)

    def versions_around(self, lineage: str, at: float) -> tuple[Fact | None, Fact | None]:
        """The last version that began by `at`, and the first that began after it."""
        earlier = "f.lineage = ? AND f.at <= ? ORDER BY f.at DESC, f.seq DESC LIMIT 1"
        later = "f.lineage = ? AND f.at > ? ORDER BY f.at, f.seq LIMIT 1"
        before, after = (
            next(iter(self._where(side, lineage, at)), None) for side in (earlier, later)
        )
        return before, after

    def predecessors(self, fact_id: str) -> list[Fact]:
        return self._where("f.superseded_by = ?", fact_id)

    def join_lineages(self, absorbed: str, lineage: str, changed_at: float) -> None:
        self.flush()
        self._sql.execute(
            "UPDATE facts SET lineage = ?, changed_at = ? WHERE owner = ? AND lineage = ?",
            (lineage, changed_at, self._owner, absorbed),
        )

    def ended_by(self, cutoff: float) -> list[int]:
        """Facts that the store saw superseded, forgotten or expired no later than `cutoff`."""
        statement = """SELECT seq FROM facts WHERE owner + 0 = ? AND (superseded_at <= ?
            OR forgotten_at <= ? OR (expires_at <= ? AND stored_at <= ?)) ORDER BY seq"""
        return [seq for (seq,) in self._sql.execute(statement, (self._owner, *[cutoff] * 4))]

    def touched_since(self, view: View, since: float) -> list[Fact]:
        """The facts of the view's scopes that were stored or superseded since then."""
        scopes = "" if view.scopes is None else f"AND f.scope IN ({marks(view.scopes)})"
        statement = f"""{_SELECT} WHERE f.owner + 0 = ? {scopes}
            AND (f.stored_at >= ? OR f.superseded_at >= ?) ORDER BY f.seq"""
        rows = self._sql.execute(statement, (self._owner, *(view.scopes or ()), since, since))
        return list(map(read_fact, rows))

    def lookalikes(self) -> list[int]:
        """Live facts that share a fingerprint. Those in a thread are episodes, and may repeat.

        Their order is one that every copy of the store agrees on, so all keep the same fact.
        """
        mine = "owner + 0 = ? AND live = 1 AND thread IS NULL"
        statement = f"""SELECT seq FROM facts WHERE {mine} AND fingerprint IN (
            SELECT fingerprint FROM facts WHERE {mine} GROUP BY fingerprint HAVING count(*) > 1)
            ORDER BY stored_at, id"""
        return [seq for (seq,) in self._sql.execute(statement, (self._owner, self._owner))]

    def _where(self, condition: str, *values: Any) -> list[Fact]:
        statement = f"{_SELECT} WHERE f.owner = ? AND {condition}"
        return [read_fact(row) for row in self._sql.execute(statement, (self._owner, *values))]

    def entry(self, seq: int) -> Entry:
        statement = f"SELECT {', '.join(Entry._fields)} FROM facts WHERE seq = ?"
        *rest, keys = self._sql.execute(statement, (seq,)).fetchone()
        return Entry._make((*rest, struct.unpack(f"<{len(keys) // 4}i", keys)))

    def _index(self, fact: Fact, entry: Entry) -> None:
        self._terms.add(fact, entry)
        if fact.live:
            self.rivals.add(fact.seq, entry.keys)

    def _unindex(self, fact: Fact, entry: Entry) -> None:
        self._terms.remove(fact, entry)
        if fact.live:
            self.rivals.remove(fact.seq, entry.keys)


@cache
def _insert(given: tuple[bool, ...]) -> str:
    columns = [*compress(_STORED, given)]
    return f"INSERT INTO facts ({', '.join(columns)}) VALUES ({marks(columns)}) RETURNING seq"


def _entry_values(entry: Entry) -> tuple[Any, ...]:
    return *entry[:-1], struct.pack(f"<{len(entry.keys)}i", *entry.keys)
