"""What a model ruled about pairs of texts, by their digests, and what the asking used."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memkit.store.contract import Sql

USAGE_COLUMNS = (
    "calls",
    "input_tokens",
    "output_tokens",
    "cache_write_tokens",
    "cache_read_tokens",
)


class StoredRuling(NamedTuple):
    old_text: str  # a digest, as is the next
    new_text: str
    action: str
    reason: str


class RulingTable:
    def __init__(self, sql: Sql, owner: int) -> None:
        self._sql = sql
        self._owner = owner

    def get(self, old: str, new: str) -> tuple[str, str] | None:
        """The action and the reason."""
        row = self._sql.execute(
            "SELECT action, reason FROM rulings WHERE owner = ? AND old_text = ? AND new_text = ?",
            (self._owner, _digest(old), _digest(new)),
        ).fetchone()
        return (row[0], row[1]) if row else None

    def put(self, old: str, new: str, action: str, reason: str) -> None:
        self.put_stored(StoredRuling(_digest(old), _digest(new), action, reason))

    def put_stored(self, ruling: StoredRuling) -> None:
        statement = "INSERT INTO rulings VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        self._sql.execute(statement, (self._owner, *ruling))

    def all(self) -> Iterator[StoredRuling]:
        statement = """SELECT old_text, new_text, action, reason FROM rulings WHERE owner = ?
            ORDER BY old_text, new_text"""
        return map(StoredRuling._make, self._sql.execute(statement, (self._owner,)))

    def delete_about(self, texts: Sequence[str]) -> None:
        rows = [(self._owner, _digest(text)) for text in texts]
        for side in ("old_text", "new_text"):
            self._sql.executemany(f"DELETE FROM rulings WHERE owner = ? AND {side} = ?", rows)

    def record_call(self, tokens: Sequence[int]) -> None:
        sums = ", ".join(f"{name} = model_usage.{name} + excluded.{name}" for name in USAGE_COLUMNS)
        self._sql.execute(
            f"""INSERT INTO model_usage VALUES (?, 1, ?, ?, ?, ?)
                ON CONFLICT (owner) DO UPDATE SET {sums}""",
            (self._owner, *tokens),
        )

    def usage(self) -> dict[str, int]:
        statement = f"SELECT {', '.join(USAGE_COLUMNS)} FROM model_usage WHERE owner = ?"
        row = self._sql.execute(statement, (self._owner,)).fetchone()
        return dict(zip(USAGE_COLUMNS, row or [0] * len(USAGE_COLUMNS), strict=True))


def _digest(text: str) -> str:
    from hashlib import sha256  # Loads OpenSSL, which a write without a resolver does not need.

    return sha256(text.encode()).hexdigest()
