"""Checking one owner's derived tables against the facts, and emptying them for a rebuild."""

from collections import Counter
from typing import Any

from memkit.store.contract import Sql

_PAGE = 20_000


class IndexAudit:
    def __init__(self, sql: Sql, owner: int) -> None:
        self._sql = sql
        self._owner = owner

    def wrong_tables(self) -> list[str]:
        """The names of the derived tables whose counts differ from the facts'."""
        terms: Counter[str] = Counter()
        keys = after = 0
        statement = f"""SELECT seq, terms, keys FROM facts
            WHERE seq > ? AND owner + 0 = ? AND live = 1 ORDER BY seq LIMIT {_PAGE}"""
        while page := self._sql.execute(statement, (after, self._owner)).fetchall():
            terms.update(term for _, held, _ in page for term in set(held.split()))
            keys += sum(len(set(memoryview(packed).cast("B").cast("i"))) for _, _, packed in page)
            after = page[-1][0]
        scopes = self._rows(
            """SELECT scope, sum(live), sum(live * length), sum(1 - live) FROM facts
               WHERE owner + 0 = ? GROUP BY scope"""
        )
        expected_and_found = {
            "terms": (
                set(terms.items()),
                self._rows("SELECT term, facts FROM terms WHERE owner = ?"),
            ),
            "scopes": (
                scopes,
                self._rows("SELECT scope, facts, words, ended FROM scopes WHERE owner = ?"),
            ),
            "rivals": ({(keys,)}, self._rows("SELECT count(*) FROM rivals WHERE owner = ?")),
        }
        return [name for name, (expected, found) in expected_and_found.items() if expected != found]

    def sample(self, size: int) -> list[int]:
        """The seqs of about `size` facts, spread over the whole store."""
        ((facts,),) = self._rows("SELECT count(*) FROM facts WHERE owner = ?")
        statement = f"SELECT seq FROM facts WHERE owner = ? AND seq % {facts // size + 1} = 0"
        return sorted(seq for (seq,) in self._rows(statement))

    def crowded_keys(self) -> list[tuple[str, str]]:
        """The (scope, key) pairs with more than one lasting value, a model's claims aside."""
        return sorted(
            self._rows(
                """SELECT scope, key FROM facts WHERE owner + 0 = ? AND live = 1
                   AND key IS NOT NULL AND expires_at IS NULL AND substr(bot, 1, 10) != 'bot:model:'
                   GROUP BY scope, key HAVING count(*) > 1"""
            )
        )

    def clear(self) -> None:
        for table in ("terms", "scopes", "rivals"):
            self._sql.execute(f"DELETE FROM {table} WHERE owner = ?", (self._owner,))

    def _rows(self, statement: str) -> set[tuple[Any, ...]]:
        return set(map(tuple, self._sql.execute(statement, (self._owner,))))
