"""From terms to facts, with the counts that ranking needs. All of it is per owner."""

from binascii import crc32
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from memkit.facts import Fact
from memkit.store.contract import Entry, Posting, Postings, Sql, View
from memkit.store.rows import marks
from memkit.store.visibility import visible

_SEQ_BITS = 40
_LAST_SEQ = (1 << _SEQ_BITS) - 1
_LENGTH_CLASSES = (3, 5, 8, 13, 24)


def position(seq: int, length: int) -> int:
    """Short facts first, and the newest first among those of a like length.

    That is roughly best first for BM25, so reading can stop early and keep an old exact match.
    """
    return bisect_left(_LENGTH_CLASSES, length) << _SEQ_BITS | _LAST_SEQ - seq


class Candidate(NamedTuple):
    """As little of a fact as it takes to score it."""

    seq: int
    terms: str
    length: int
    subject: str
    slot: int
    at: float
    confirmed_at: float
    feedback: int  # times it helped, less times it misled
    scope: str
    thread: str | None


_CANDIDATE = """f.seq, f.terms, f.length, f.subject, f.slot, f.at, f.confirmed_at,
    f.helped - f.misled, f.scope, f.thread"""


class ScopeSize(NamedTuple):
    facts: int  # live ones
    words: int  # in those
    ended: int  # superseded or forgotten ones


class TermIndex:
    """Changes wait for `flush`: in bulk and in order they cost a fraction as much."""

    def __init__(self, sql: Sql, owner: int, postings: Postings) -> None:
        self._sql = sql
        self._owner = owner
        self._postings = postings
        self._added: dict[int, tuple[Fact, Entry]] = {}
        self._removed: dict[int, tuple[Fact, Entry]] = {}
        self._sizes: dict[str, ScopeSize] | None = None

    def add(self, fact: Fact, entry: Entry) -> None:
        self._added[fact.seq] = fact, entry

    def remove(self, fact: Fact, entry: Entry) -> None:
        if not self._added.pop(fact.seq, None):
            self._removed[fact.seq] = fact, entry

    def unflushed(self, seq: int) -> Entry | None:
        return self._added[seq][1] if seq in self._added else None

    def flush(self) -> None:
        if not (self._added or self._removed):
            return
        self._postings.remove([_posting(*indexed) for indexed in self._removed.values()])
        self._postings.add([_posting(*indexed) for indexed in self._added.values()])
        self._count_terms()
        self._count_scopes()
        self._added, self._removed, self._sizes = {}, {}, None

    def scope_sizes(self) -> dict[str, ScopeSize]:
        if self._sizes is None:
            statement = "SELECT scope, facts, words, ended FROM scopes WHERE owner = ?"
            rows = self._sql.execute(statement, (self._owner,))
            self._sizes = {scope: ScopeSize(*size) for scope, *size in rows}
        return self._sizes

    def has_scope_starting(self, prefix: str) -> bool:
        statement = "SELECT 1 FROM scopes WHERE owner = ? AND scope >= ? AND scope < ? LIMIT 1"
        bounds = (self._owner, prefix, prefix + "\U0010ffff")
        return self._sql.execute(statement, bounds).fetchone() is not None

    def frequencies(self, terms: Sequence[str]) -> dict[str, int]:
        """How many live facts hold each term; terms that none holds are left out."""
        statement = f"SELECT term, facts FROM terms WHERE owner = ? AND term IN ({marks(terms)})"
        return dict(self._sql.execute(statement, (self._owner, *terms)).fetchall())

    def newest(self, view: View) -> float:
        """When the latest live fact in the view's scopes was confirmed."""
        chosen = "" if view.scopes is None else f"AND s.scope IN ({marks(view.scopes)})"
        (latest,) = self._sql.execute(
            f"""SELECT max((SELECT max(f.confirmed_at) FROM facts f
                            WHERE f.owner = s.owner AND f.scope = s.scope AND f.live = 1))
                FROM scopes s WHERE s.owner = ? {chosen}""",
            (self._owner, *(view.scopes or ())),
        ).fetchone()
        return float(latest or 0)

    def matching(self, view: View, clauses: Sequence[Sequence[str]], limit: int) -> list[Candidate]:
        """The first visible facts, by `position`, that hold a term of every clause."""
        clauses = [*clauses, *([_tag_term(tag)] for tag in view.tags)]
        scopes = self.scope_sizes().keys() if view.scopes is None else view.scopes
        if not clauses or self.scope_sizes().keys() - scopes:
            clauses.append([_scope_term(scope) for scope in scopes or [""]])
        condition, values = visible(view)
        found: list[Candidate] = []
        for live in (True,) if view.as_of is None else (True, False):
            matches, match_values = self._postings.matching(clauses, live=live)
            statement = f"""SELECT {_CANDIDATE} FROM ({matches}) AS m CROSS JOIN facts f
                WHERE f.seq = {_LAST_SEQ} - (m.position & {_LAST_SEQ}) AND {condition}
                ORDER BY m.position LIMIT ?"""
            rows = self._sql.execute(statement, (*match_values, *values, limit))
            found += map(Candidate._make, rows)
        return found

    def finds(self, fact: Fact, entry: Entry) -> bool:
        """Whether the postings hold this fact under its terms."""
        live, place, terms = _posting(fact, entry)
        clauses = [[term] for term in terms.split()[:50]]
        matches, values = self._postings.matching(clauses[::-1], live=live)
        statement = f"SELECT 1 FROM ({matches}) AS m WHERE m.position = ?"
        return bool(self._sql.execute(statement, (*values, place)).fetchall())

    def candidates(self, view: View, seqs: Sequence[int]) -> list[Candidate]:
        condition, values = visible(view)
        statement = f"""SELECT {_CANDIDATE} FROM facts f
            WHERE f.seq IN ({marks(seqs)}) AND f.owner + 0 = ? AND {condition}"""
        rows = self._sql.execute(statement, (*seqs, self._owner, *values))
        return list(map(Candidate._make, rows))

    def stretch(self, middle: Candidate, reach: int) -> list[int]:
        """The seqs of a fact and of up to `reach` live facts on each side of it in its thread."""
        side = """SELECT * FROM (SELECT at, seq FROM facts
            WHERE owner = ? AND scope = ? AND thread = ? AND live = 1 AND (at, seq) {0} (?, ?)
            ORDER BY at {1}, seq {1} LIMIT ?) AS side_{1}"""
        statement = f"{side.format('<', 'DESC')} UNION ALL {side.format('>', 'ASC')}"
        values = (self._owner, middle.scope, middle.thread, middle.at, middle.seq, reach)
        rows = self._sql.execute(statement, values * 2).fetchall()
        return [seq for _, seq in sorted([*rows, (middle.at, middle.seq)])]

    def _count_terms(self) -> None:
        gained, lost = (
            Counter(
                term
                for fact, entry in side.values()
                if fact.live
                for term in set(entry.terms.split())
            )
            for side in (self._added, self._removed)
        )
        gained.subtract(lost)
        self._sql.executemany(
            """INSERT INTO terms VALUES (?, ?, ?)
               ON CONFLICT (owner, term) DO UPDATE SET facts = terms.facts + excluded.facts""",
            [(self._owner, term, change) for term, change in sorted(gained.items()) if change],
        )
        self._sql.executemany(
            "DELETE FROM terms WHERE owner = ? AND term = ? AND facts <= 0",
            [(self._owner, term) for term in lost if gained[term] < 0],
        )

    def _count_scopes(self) -> None:
        changes: dict[str, list[int]] = {}
        for sign, side in ((1, self._added), (-1, self._removed)):
            for fact, entry in side.values():
                change = changes.setdefault(fact.scope, [0, 0, 0])
                if fact.live:
                    change[0] += sign
                    change[1] += sign * entry.length
                else:
                    change[2] += sign
        self._sql.executemany(
            """INSERT INTO scopes VALUES (?, ?, ?, ?, ?) ON CONFLICT (owner, scope) DO UPDATE SET
               facts = scopes.facts + excluded.facts, words = scopes.words + excluded.words,
               ended = scopes.ended + excluded.ended""",
            [(self._owner, scope, *change) for scope, change in changes.items()],
        )
        if self._removed:
            self._sql.executemany(
                "DELETE FROM scopes WHERE owner = ? AND scope = ? AND facts = 0 AND ended = 0",
                [(self._owner, scope) for scope in changes],
            )


def _posting(fact: Fact, entry: Entry) -> Posting:
    terms = " ".join((_scope_term(fact.scope), *map(_tag_term, fact.tags), entry.terms))
    return Posting(fact.live, position(fact.seq, entry.length), terms)


# Filters are terms too, so that the index skips what a filter would only throw away.
def _scope_term(scope: str) -> str:
    return f"@s{crc32(scope.encode()):x}"


def _tag_term(tag: str) -> str:
    return f"@t{crc32(tag.encode()):x}"
