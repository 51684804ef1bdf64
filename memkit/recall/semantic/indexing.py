"""Giving vectors to facts that lack them, in short transactions that can stop at any point."""

from collections.abc import Iterator, Sequence

from memkit.facts import Fact, Owner
from memkit.models.embedder import Embedder
from memkit.recall.semantic.encoding import count_unindexed, encode, space_among
from memkit.recall.semantic.samples import UNRELATED
from memkit.store.contract import Store
from memkit.store.session import Session
from memkit.store.vector_table import Space

_BATCH = 256


class Backlog:
    """The facts, of every user, that have no vector from this embedder. Raises if it is broken."""

    def __init__(self, store: Store, embedder: Embedder) -> None:
        self._store = store
        self._embedder = embedder
        self._sample = embedder.embed(UNRELATED[:1])

    def size(self) -> int:
        size = 0
        for owner in self._store.owners():
            with self._store.reading(owner) as session:
                size += count_unindexed(session, self._space(session))
        return size

    def work(self) -> Iterator[int]:
        """Yields the size of each batch once it is committed."""
        for owner in self._store.owners():
            after = 0
            while batch := self._next_batch(owner, after):
                _index(self._store, owner, self._embedder, batch)
                after = batch[-1].seq
                yield len(batch)

    def drop_other_models(self) -> None:
        for owner in self._store.owners():
            with self._store.writing(owner) as session:
                for other in session.vectors.spaces().keys() - {self._space(session)}:
                    session.vectors.drop(other)

    def _next_batch(self, owner: Owner, after: int) -> list[Fact]:
        with self._store.reading(owner) as session:
            space = self._space(session)
            if not count_unindexed(session, space):
                return []
            seqs = session.vectors.unindexed(space, after, _BATCH)
            return [fact for _, fact in sorted(session.facts.by_seq(seqs).items())]

    def _space(self, session: Session) -> Space | None:
        return space_among(session.vectors.spaces(), self._embedder, self._sample)


def index_one(store: Store, owner: Owner, embedder: Embedder, fact_id: str) -> None:
    with store.reading(owner) as session:
        fact = session.facts.get(fact_id)
    if fact:
        _index(store, owner, embedder, [fact])


def _index(store: Store, owner: Owner, embedder: Embedder, batch: Sequence[Fact]) -> None:
    encoded = encode(store, owner, embedder, [fact.text for fact in batch])
    with store.writing(owner) as session:
        facts = session.facts.by_seq([fact.seq for fact in batch])
        for number, embedded in enumerate(batch):
            # It may have been purged meanwhile, and its seq given to another.
            if (fact := facts.get(embedded.seq)) and fact.text == embedded.text:
                encoded.keep(session, number, fact)
