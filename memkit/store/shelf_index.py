"""What a briefing reads: current facts on shelves, each of which is already in rank order.

A shelf holds the facts of one scope that share a standing and a bot, latest first. The schema
derives both, so no writer has to keep them in step.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from memkit.store.contract import Postings, Sql, View
from memkit.store.rows import marks
from memkit.store.term_index import ScopeSize, position
from memkit.store.visibility import holds, visible

_SEQ_MASK = position(0, 0)
_PAGE = 1000


class Shelf(NamedTuple):
    scope: str
    standing: int  # points for being pinned, recurring and helping
    bot: str  # the source, if it is a bot's; else ""
    latest: float  # when its first fact was confirmed


class Contender(NamedTuple):
    """As little of a fact as it takes to rank it and compare it with others."""

    seq: int
    standing: int
    bot: str
    confirmed_at: float
    at: float
    pinned: int
    text: str
    terms: str
    subject: str
    length: int


class Template(NamedTuple):
    """Facts about one subject that hold these terms, in order, and few words besides."""

    subject: str
    terms: tuple[str, ...]
    most_words: int


def scopes_in(view: View, sizes: Mapping[str, ScopeSize]) -> list[str]:
    return [scope for scope in (sizes if view.scopes is None else view.scopes) if scope in sizes]


class ShelfIndex:
    def __init__(self, sql: Sql, owner: int, postings: Postings) -> None:
        self._sql = sql
        self._owner = owner
        self._postings = postings

    def shelves(self, scope: str) -> list[Shelf]:
        """One seek for each, however many facts it holds."""
        statement = """SELECT standing, bot, (
                SELECT max(g.confirmed_at) FROM facts g WHERE g.owner = f.owner AND g.live = 1
                AND g.scope = f.scope AND g.standing = f.standing AND g.bot = f.bot)
            FROM facts f WHERE owner = ? AND scope = ? AND live = 1 AND (standing, bot) >= (?, ?)
            ORDER BY standing, bot LIMIT 1"""
        found: list[Shelf] = []
        start = (-(1 << 30), "")
        while row := self._sql.execute(statement, (self._owner, scope, *start)).fetchone():
            found.append(Shelf(scope, *row))
            # The next possible name: with ">", SQLite would step through the whole shelf.
            start = (row[0], row[1] + "\x01")
        return found

    def walk(
        self,
        shelf: Shelf,
        now: float,
        *,
        after: int | None,
        limit: int,
        longest: int,
        skipped: Sequence[Template],
    ) -> list[int]:
        """The seqs of the shelf's next unexpired facts. Only `skipped` reads past the index."""
        condition = "(expires_at IS NULL OR expires_at > ?) AND size <= ?"
        values: list[Any] = [self._owner, *shelf[:3], now, longest]
        if after is not None:
            place = "SELECT confirmed_at, at, seq FROM facts WHERE seq = ?"
            condition += " AND (confirmed_at, at, seq) < (?, ?, ?)"
            values += self._sql.execute(place, (after,)).fetchone()
        for subject, terms, most_words in skipped:
            condition += """ AND NOT (pinned = 0 AND subject = ? AND length <= ?
                AND terms || ' ' LIKE ?)"""
            values += [subject, most_words, "% " + "% ".join(terms) + " %"]
        statement = f"""SELECT seq FROM facts
            WHERE owner = ? AND scope = ? AND standing = ? AND bot = ? AND live = 1 AND {condition}
            ORDER BY confirmed_at DESC, at DESC, seq DESC LIMIT ?"""
        return [seq for (seq,) in self._sql.execute(statement, (*values, limit))]

    def holders(self, term: str) -> list[int]:
        """The seqs of the live facts, of any scope, that hold a term."""
        matches, values = self._postings.matching([[term]], live=True)
        statement = f"SELECT {_SEQ_MASK} - (position & {_SEQ_MASK}) FROM ({matches}) AS m"
        return [seq for (seq,) in self._sql.execute(statement, values)]

    def contenders(self, view: View, seqs: Sequence[int]) -> list[Contender]:
        """Those of these facts that the view sees."""
        condition, values = visible(view)
        found: list[Contender] = []
        for start in range(0, len(seqs), _PAGE):
            page = seqs[start : start + _PAGE]
            statement = f"""SELECT {", ".join(Contender._fields)} FROM facts f
                WHERE f.seq IN ({marks(page)}) AND f.owner + 0 = ? AND {condition}"""
            rows = self._sql.execute(statement, (*page, self._owner, *values))
            found += map(Contender._make, rows)
        return found

    def count(self, view: View, sizes: Mapping[str, ScopeSize]) -> int:
        """How many facts the view sees: the live ones, less the expired and the shadowed."""
        expired = """SELECT count(*) FROM facts
            WHERE owner = ? AND scope = ? AND live = 1 AND expires_at <= ?"""
        count = sum(
            sizes[scope].facts
            - self._sql.execute(expired, (self._owner, scope, view.now)).fetchone()[0]
            for scope in scopes_in(view, sizes)
        )
        (old, old_values), (new, new_values) = holds("o", view), holds("n", view)
        shadowed = f"""SELECT count(DISTINCT l.old_id) FROM links l CROSS JOIN facts o
            CROSS JOIN facts n WHERE l.owner = ? AND l.kind = 'shadow' AND o.owner = l.owner
            AND o.id = l.old_id AND n.owner = l.owner AND n.id = l.new_id AND {old} AND {new}"""
        rows = self._sql.execute(shadowed, (self._owner, *old_values, *new_values))
        return int(count - rows.fetchone()[0])

    def misleading(self, view: View) -> list[int]:
        """The seqs of the facts that misled more often than they helped, worst first."""
        condition, values = visible(view)
        statement = f"""SELECT f.seq FROM facts f WHERE f.owner + 0 = ? AND f.misled > f.helped
            AND {condition} ORDER BY f.helped - f.misled, f.seq"""
        return [seq for (seq,) in self._sql.execute(statement, (self._owner, *values))]

    def tag_counts(self, view: View) -> Counter[str]:
        condition, values = visible(view)
        statement = f"""SELECT f.tags, count(*) FROM facts f
            WHERE f.owner + 0 = ? AND f.tags <> '' AND {condition} GROUP BY f.tags"""
        counts: Counter[str] = Counter()
        for packed, facts in self._sql.execute(statement, (self._owner, *values)):
            counts.update(dict.fromkeys(packed.strip("\n").split("\n"), facts))
        return counts
