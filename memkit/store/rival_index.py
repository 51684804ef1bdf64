"""From hashed keys to live facts: how a write finds what it might replace, in bounded time."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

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
    def __init__(self, sql: Sql, owner: int) -> None:
        self._sql = sql
        self._owner = owner

    def add(self, seq: int, keys: Sequence[int]) -> None:
        rows = [(self._owner, key, seq) for key in keys]
        self._sql.executemany("INSERT INTO rivals VALUES (?, ?, ?) ON CONFLICT DO NOTHING", rows)

    def remove(self, seq: int, keys: Sequence[int]) -> None:
        rows = [(self._owner, key, seq) for key in keys]
        self._sql.executemany("DELETE FROM rivals WHERE owner = ? AND key = ? AND seq = ?", rows)

    def find(self, probes: Sequence[tuple[int, int]], now: float) -> list[Rival]:
        """For each (key, depth), the unexpired facts last filed under it. Newest first."""
        rows: set[tuple[Any, ...]] = set()
        for start in range(0, len(probes), _PROBES_PER_STATEMENT):
            some = probes[start : start + _PROBES_PER_STATEMENT]
            values: list[float] = []
            for key, depth in some:
                values += (self._owner, key, now, depth)
            rows.update(self._sql.execute(_statement(len(some)), values))
        return [Rival._make(row) for row in sorted(rows, reverse=True)]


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
