"""The term index in FTS5, used only for its posting lists: terms arrive already analysed."""

from collections.abc import Sequence
from typing import Any

from memkit.store.contract import Posting, Sql


class FtsPostings:
    SCHEMA = """CREATE VIRTUAL TABLE postings USING fts5(
        terms, content = '', detail = none, columnsize = 0,
        tokenize = "ascii tokenchars '_-./:@+#'")"""

    def __init__(self, sql: Sql, owner: int) -> None:
        self._sql = sql
        # Owners, and live and ended facts, have separate lists, so none slows another's reads.
        self._prefixes = {True: f"{owner}:", False: f"{owner}-"}

    def add(self, postings: Sequence[Posting]) -> None:
        statement = "INSERT INTO postings (rowid, terms) VALUES (?, ?)"
        self._sql.executemany(statement, self._rows(postings))

    def remove(self, postings: Sequence[Posting]) -> None:
        statement = "INSERT INTO postings (postings, rowid, terms) VALUES ('delete', ?, ?)"
        self._sql.executemany(statement, self._rows(postings))

    def matching(self, clauses: Sequence[Sequence[str]], *, live: bool) -> tuple[str, list[Any]]:
        prefix = self._prefixes[live]
        expression = " AND ".join(
            "(" + " OR ".join(f'"{prefix}{term}"' for term in clause) + ")" for clause in clauses
        )
        return "SELECT rowid AS position FROM postings WHERE postings MATCH ?", [expression]

    @classmethod
    def recreate(cls, sql: Sql) -> None:
        sql.execute("DROP TABLE IF EXISTS postings")
        sql.execute(cls.SCHEMA)

    @staticmethod
    def drop_deleted_terms(sql: Sql) -> None:
        """A deleted term stays in its segment, even through VACUUM, until segments merge."""
        sql.execute("INSERT INTO postings (postings) VALUES ('optimize')")

    def _rows(self, postings: Sequence[Posting]) -> list[tuple[int, str]]:
        rows = []
        for live, position, terms in postings:
            prefix = self._prefixes[live]
            rows.append((position, prefix + terms.replace(" ", " " + prefix)))
        # FTS5 starts a new segment whenever a row id does not increase.
        return sorted(rows)
