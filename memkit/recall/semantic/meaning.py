"""A query's meaning: the facts nearest to it, and how near."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from memkit.errors import HostNotice
from memkit.facts import Owner
from memkit.models.embedder import Embedder
from memkit.recall.ranking import Ranker
from memkit.recall.semantic.encoding import (
    Encoded,
    count_unindexed,
    encoded_in,
    masked,
    similarities,
    space_among,
)
from memkit.recall.terms import analyse
from memkit.store.contract import Store, View
from memkit.store.session import Session
from memkit.store.term_index import Candidate
from memkit.store.vector_table import Space

# Sign bits only roughly keep the order, so this many times as many are scored as are wanted.
_OVERSAMPLING = 4
_COMMON_SHARE, _COMMON_HOLDERS = 0.1, 20
_MOST_NAMES = 32
_DEPTH = 40
_DEVIATIONS = 2.5
_DEVIATIONS_PER_TENFOLD = 0.6
_LEAST_FLOOR, _MOST_FLOOR = 0.2, 0.9


class Meaning(NamedTuple):
    encoded: Encoded
    number: int = 0  # which of the encoded texts

    def widen(
        self, session: Session, view: View, ranker: Ranker, found: dict[int, Candidate], limit: int
    ) -> None:
        """Add the nearest facts to those that the words found, and weigh them all."""
        ranker.least_similarity = beyond_chance(
            self.encoded.space, count_live(session, view.scopes)
        )
        nearest = self.nearest(session, view, max(_DEPTH, limit))
        ranker.similarities.update(nearest)
        near = [seq for seq in nearest if seq not in found]
        found.update((fact.seq, fact) for fact in session.terms.candidates(view, near))
        self.weigh(session, ranker, found)

    def weigh(self, session: Session, ranker: Ranker, found: dict[int, Candidate]) -> None:
        """Tell the ranker the similarities that it lacks."""
        known = ranker.similarities
        known.update(self.similarities(session, [seq for seq in found if seq not in known]))
        if unindexed := found.keys() - known.keys():
            # These go by their words, or else any fact with a vector would outrank them.
            words = {seq: sum(ranker.matches(fact).values()) for seq, fact in found.items()}
            scale = max(known.values(), default=0.0) / (max(words.values()) or 1.0)
            known.update((seq, words[seq] * scale) for seq in unindexed)

    def nearest(self, session: Session, view: View, count: int) -> dict[int, float]:
        """The similarities of the nearest visible facts, by seq, nearest first."""
        code = self.encoded.codes[self.number]
        seqs = session.vectors.nearest(self.encoded.space, code, view, _OVERSAMPLING * count)
        scored = self.similarities(session, seqs)
        return dict(sorted(scored.items(), key=lambda pair: (-pair[1], -pair[0]))[:count])

    def similarities(self, session: Session, seqs: Sequence[int]) -> dict[int, float]:
        """Facts without a vector are left out."""
        fine = session.vectors.fine(self.encoded.space, seqs)
        return similarities(self.encoded.vectors[self.number], fine)


def beyond_chance(space: Space, facts: int) -> float:
    """What an unrelated fact seldom reaches. The more facts, the luckier the luckiest."""
    deviations = _DEVIATIONS + _DEVIATIONS_PER_TENFOLD * math.log10(facts + 1)
    return min(max(deviations * space.spread, _LEAST_FLOOR), _MOST_FLOOR)


def count_live(session: Session, scopes: Sequence[str] | None) -> int:
    sizes = session.terms.scope_sizes()
    return sum(sizes[scope].facts for scope in scopes or sizes if scope in sizes)


def meaning_of(
    store: Store, owner: Owner, embedder: Embedder, query: str, notice: Callable[[str], None]
) -> Meaning | None:
    """None if no fact has a vector from this model, or if it cannot read the query."""
    with store.reading(owner) as session:
        # Masked first: a secret is often known by the word before it.
        query = _telling_part(session, masked(query))
    raw = embedder.embed([query])
    with store.reading(owner) as session:
        space = space_among(session.vectors.spaces(), embedder, raw)
        unindexed = count_unindexed(session, space)
    if unindexed > 0:
        gist = "Some facts are not indexed, so only their words can match."
        notice(HostNotice(gist, f"To index them for {embedder.name}: memkit embed enable"))
    encoded = encoded_in(space, [query], raw) if space else None
    return Meaning(encoded) if encoded and encoded.vectors.any() else None


def _telling_part(session: Session, query: str) -> str:
    """The query without the names that much of the store mentions.

    Words match those anyway, and to a model such a name outweighs what is being asked.
    """
    chunks = query.split()
    names = [chunk for chunk in chunks if chunk[0].isupper()][:_MOST_NAMES]
    terms = {name: words[0].whole[0] for name in names if len(words := analyse(name)) == 1}
    holders = session.terms.frequencies(list(terms.values()))
    common = max(_COMMON_HOLDERS, _COMMON_SHARE * count_live(session, None))
    rest = [chunk for chunk in chunks if holders.get(terms.get(chunk, ""), 0) < common]
    return " ".join(rest) or query
