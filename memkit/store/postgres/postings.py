"""The term index as a B-tree. Unlike GIN it gives matches in order, so a read can stop early."""

from collections.abc import Sequence
from typing import Any

from memkit.store.contract import Posting, Sql

_GIVEN = "unnest(?::bigint[], ?::bigint[], ?::text[]) AS given (owner, position, terms)"
_EACH_TERM = f"""SELECT DISTINCT owner, term COLLATE "C", position
    FROM {_GIVEN}, unnest(string_to_array(terms, ' ')) AS term WHERE term <> ''"""


class TreePostings:
    # Ended facts are filed under the negated owner, so that they slow no read of live ones.
    SCHEMA = """CREATE TABLE postings (
        owner BIGINT, position BIGINT, term TEXT, PRIMARY KEY (owner, term, position))"""

    def __init__(self, sql: Sql, owner: int) -> None:
        self._sql = sql
        self._owners = {True: owner, False: -owner}

    def add(self, postings: Sequence[Posting]) -> None:
        self._change(f"INSERT INTO postings (owner, term, position) {_EACH_TERM}", postings)

    def remove(self, postings: Sequence[Posting]) -> None:
        # A look-up for each row: as a join, it could be planned as a scan of the whole index.
        statement = f"""DELETE FROM postings WHERE ctid = ANY (ARRAY (
            SELECT (SELECT ctid FROM postings p
                    WHERE (p.owner, p.term, p.position) = (gone.owner, gone.term, gone.position))
            FROM ({_EACH_TERM}) AS gone))"""
        self._change(statement, postings)

    def matching(self, clauses: Sequence[Sequence[str]], *, live: bool) -> tuple[str, list[Any]]:
        rarest, *others = clauses
        statement = f"""SELECT {"DISTINCT" if len(rarest) > 1 else ""} p.position FROM postings p
            WHERE p.owner = ? AND p.term {_one_of(rarest)}"""
        for clause in others:
            # OFFSET keeps this a probe for each match of the rarest clause, rather than a join.
            statement += f""" AND EXISTS (SELECT FROM postings q WHERE q.owner = p.owner
                AND q.term {_one_of(clause)} AND q.position = p.position OFFSET 0)"""
        terms = [clause[0] if len(clause) == 1 else list(clause) for clause in clauses]
        return f"{statement} ORDER BY p.position", [self._owners[live], *terms]

    def _change(self, statement: str, postings: Sequence[Posting]) -> None:
        if postings:
            rows = ((self._owners[live], position, terms) for live, position, terms in postings)
            self._sql.execute(statement, [list(column) for column in zip(*rows, strict=True)])


def _one_of(clause: Sequence[str]) -> str:
    return "= ?" if len(clause) == 1 else "= ANY (?::text[])"
