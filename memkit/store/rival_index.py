"""From hashed keys to live facts: how a write finds what it might replace, in bounded time."""

from bisect import insort
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from memkit.facts import Fact
from memkit.store.contract import Sql

_PROBES_PER_STATEMENT = 32


class Rival(NamedTuple):
    """As little of a fact as it takes to judge it. Hashes collide, so it may be unrelated."""

    confirmed_at: float
    seq: int
    text: str
    scope: str
    key: str | None


class RivalIndex:
    """The keys of `fresh` facts wait for `flush`, by when many of them have been replaced."""

    def __init__(self, sql: Sql, owner: int, fresh: Mapping[int, Fact]) -> None:
        self._sql = sql
        self._owner = owner
        self._fresh = fresh
        self._unflushed: dict[int, list[int]] = {}

    def add(self, seq: int, keys: Sequence[int]) -> None:
        if seq in self._fresh:
            for key in set(keys):
                insort(self._unflushed.setdefault(key, []), seq)
        else:
            self._insert([(self._owner, key, seq) for key in keys])

    def remove(self, seq: int, keys: Sequence[int]) -> None:
        if seq in self._fresh:
            for key in set(keys):
                self._unflushed[key].remove(seq)
        else:
            rows = [(self._owner, key, seq) for key in keys]
            self._sql.executemany(
                "DELETE FROM rivals WHERE owner = ? AND key = ? AND seq = ?", rows
            )

    def flush(self) -> None:
        filed = sorted(self._unflushed.items())
        if rows := [(self._owner, key, seq) for key, seqs in filed for seq in seqs]:
            self._insert(rows)
        self._unflushed = {}

    def find(self, probes: Sequence[tuple[int, int]], now: float) -> list[Rival]:
        """For each (key, depth), the unexpired facts last filed under it. Newest first."""
        rows: set[tuple[Any, ...]] = set()
        for start in range(0, len(probes), _PROBES_PER_STATEMENT):
            some = probes[start : start + _PROBES_PER_STATEMENT]
            values: list[float] = []
            for key, depth in some:
                # Fresh facts are newer than any in the table, so they use up the depth first.
                fresh = self._newest_fresh(key, depth, now) if self._unflushed.get(key) else ()
                rows.update(fresh)
                values += (self._owner, key, now, depth - len(fresh))
            rows.update(self._sql.execute(_statement(len(some)), values))
        return [Rival._make(row) for row in sorted(rows, reverse=True)]

    def _newest_fresh(self, key: int, depth: int, now: float) -> Sequence[tuple[Any, ...]]:
        rows = (
            (fact.confirmed_at.timestamp(), fact.seq, fact.text, fact.scope, fact.key)
            for fact in map(self._fresh.__getitem__, reversed(self._unflushed[key]))
            if not fact.expires_at or fact.expires_at.timestamp() > now
        )
        return list(islice(rows, depth))

    def _insert(self, rows: list[tuple[int, int, int]]) -> None:
        self._sql.executemany("INSERT INTO rivals VALUES (?, ?, ?) ON CONFLICT DO NOTHING", rows)


@cache
def _statement(probes: int) -> str:
    return " UNION ALL ".join(
        f"""SELECT * FROM (
            SELECT f.confirmed_at, f.seq, f.text, f.scope, f.key FROM rivals r CROSS JOIN facts f
            WHERE r.owner = ? AND r.key = ? AND f.seq = r.seq
              AND (f.expires_at IS NULL OR f.expires_at > ?)
            ORDER BY r.seq DESC LIMIT ?) AS probe{number}"""
        for number in range(probes)
    )
