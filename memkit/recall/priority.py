"""Every fact of a view, best first for a briefing, reading no further than the caller does.

A score is standing + overlap + recency. The first two are whole points, so the facts that share
them form a run that only recency orders. Runs are merged, and each is opened only once the best
score that it could hold is the best that is left.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import islice

from memkit.store.contract import View
from memkit.store.shelf_index import Contender, Shelf, ShelfIndex, Template

_RECENCY_POINTS = 3
_ROUNDING = 1e-9  # A ceiling is summed in another order than the scores under it.
_FIRST_PAGE, _LARGEST_PAGE = 32, 4096

Scored = tuple[float, Contender]
# Sorts best first: the score, then the latest confirmation, `at` and write order.
Rank = tuple[float, float, float, float]


class Priority:
    """`levels` holds the seqs of the facts that overlap the task, by their points for it.

    While reading, the caller may narrow `longest` and add to `spent_bots` and `skipped`. Facts
    ruled out that way may still come, but thousands of them cost next to nothing.
    """

    def __init__(
        self,
        index: ShelfIndex,
        view: View,
        scopes: Sequence[str],
        levels: dict[int, set[int]],
        *,
        total: int,
        half_life: float,
    ) -> None:
        self.longest = 1 << 30
        self.spent_bots: set[str] = set()
        self.skipped: list[Template] = []
        self._index = index
        self._view = view
        self._levels = levels
        self._half_life = half_life
        # Up to this many, fetching a level's facts costs less than looking for them on shelves.
        self._few = max(100, 2 * math.isqrt(total))
        self._shelves = [shelf for scope in scopes for shelf in index.shelves(scope)]
        self._newest = max((shelf.latest for shelf in self._shelves), default=0.0)
        self._pages: dict[Shelf, list[list[int]]] = {}

    def best_first(self) -> Iterator[Scored]:
        heap: list[tuple[Rank, int, Scored | None, Iterator[Scored]]] = [
            ((-ceiling, -math.inf, 0, 0), number, None, run)
            for number, (ceiling, run) in enumerate(self._runs())
        ]
        heapify(heap)
        while heap:
            _, number, head, run = heappop(heap)
            if head:
                yield head
            if head := next(run, None):
                heappush(heap, (_rank(head), number, head, run))

    def _runs(self) -> Iterator[tuple[float, Iterator[Scored]]]:
        """Each run, unopened, after the best score that it could hold."""
        ceilings = {shelf: self._score(shelf.standing, shelf.latest) for shelf in self._shelves}
        levels = self._levels
        tests: dict[int, Callable[[int], bool]] = {
            0: lambda seq: not any(seq in level for level in levels.values())
        }
        for points, seqs in levels.items():
            if len(seqs) > self._few:
                tests[points] = seqs.__contains__
            elif ceilings:
                yield max(ceilings.values()) + points + _ROUNDING, self._fetched(list(seqs), points)
        for shelf, ceiling in ceilings.items():
            for points, test in tests.items():
                yield ceiling + points + _ROUNDING, self._along(shelf, test, points)

    def _along(self, shelf: Shelf, test: Callable[[int], bool], points: int) -> Iterator[Scored]:
        seqs = filter(test, self._seqs(shelf))
        size = 2 if shelf.bot else _FIRST_PAGE // 2
        while shelf.bot not in self.spent_bots and (batch := list(islice(seqs, size))):
            yield from self._fetched(batch, points)
            size = _FIRST_PAGE // 2

    def _seqs(self, shelf: Shelf) -> Iterator[int]:
        """The runs of one shelf share its pages."""
        pages = self._pages.setdefault(shelf, [])
        number, size = 0, _FIRST_PAGE
        while True:
            if number == len(pages):
                page = self._index.walk(
                    shelf,
                    self._view.now,
                    after=pages[-1][-1] if pages else None,
                    limit=size,
                    longest=self.longest,
                    skipped=self.skipped,
                )
                pages.append(page)
            yield from pages[number]
            if len(pages[number]) < size:
                return
            number, size = number + 1, min(2 * size, _LARGEST_PAGE)

    def _fetched(self, seqs: Sequence[int], points: int) -> Iterator[Scored]:
        scored = (
            (self._score(fact.standing + points, fact.confirmed_at), fact)
            for fact in self._index.contenders(self._view, seqs)
        )
        yield from sorted(scored, key=_rank)

    def _score(self, points: int, confirmed_at: float) -> float:
        age = self._newest - confirmed_at
        return points + _RECENCY_POINTS * math.pow(0.5, age / self._half_life)


def _rank(scored: Scored) -> Rank:
    score, fact = scored
    return -score, -fact.confirmed_at, -fact.at, -fact.seq
