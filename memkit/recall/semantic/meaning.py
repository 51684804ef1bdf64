"""A query's meaning: the facts nearest to it, and how near."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from memkit.facts import Owner
from memkit.models.embedder import Embedder
from memkit.recall.semantic.encoding import (
    Encoded,
    embed_masked,
    encoded_in,
    similarities,
    space_among,
)
from memkit.store.contract import Store, View
from memkit.store.session import Session

# Sign bits only roughly keep the order, so this many times as many are scored as are wanted.
_OVERSAMPLING = 4


class Meaning(NamedTuple):
    encoded: Encoded
    number: int = 0  # which of the encoded texts

    @property
    def spread(self) -> float:
        """The standard deviation of this model's similarity between unrelated texts."""
        return self.encoded.space.spread

    def nearest(self, session: Session, view: View, count: int) -> dict[int, float]:
        """The similarities of the nearest visible facts, by seq, nearest first."""
        code = self.encoded.packed[self.number].code
        seqs = session.vectors.nearest(self.encoded.space, code, view, _OVERSAMPLING * count)
        scored = self.similarities(session, seqs)
        return dict(sorted(scored.items(), key=lambda pair: (-pair[1], -pair[0]))[:count])

    def similarities(self, session: Session, seqs: Sequence[int]) -> dict[int, float]:
        """Facts without a vector are left out."""
        fine = session.vectors.fine(self.encoded.space, seqs)
        return similarities(self.encoded.vectors[self.number], fine)


def meaning_of(
    store: Store, owner: Owner, embedder: Embedder, query: str, notice: Callable[[str], None]
) -> Meaning | None:
    """None if no fact has a vector from this model."""
    raw = embed_masked(embedder, [query])
    with store.reading(owner) as session:
        spaces = session.vectors.spaces()
        stored = sum(size.facts + size.ended for size in session.terms.scope_sizes().values())
    space = space_among(spaces, embedder, raw)
    if (spaces[space] if space else 0) < stored:
        notice(
            f"Some facts are not indexed for {embedder.name}, so only their words can match. "
            "To index them: memkit embed enable"
        )
    return Meaning(encoded_in(space, raw)) if space else None
