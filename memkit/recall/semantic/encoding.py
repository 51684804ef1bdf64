"""From texts to what the store keeps: a bit a dimension to scan, and four to score."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from memkit.facts import Fact, Owner
from memkit.models.embedder import Embedder, Vectors
from memkit.recall.semantic.calibration import can_read, centred, measure
from memkit.remember.secrets import mask
from memkit.store.contract import Store
from memkit.store.session import Session
from memkit.store.vector_table import Space

_HALF_RANGE = 7.5  # of four bits


class Encoded(NamedTuple):
    space: Space
    vectors: Vectors  # centred, and of unit length, or zero for a text that the model cannot read
    codes: list[bytes]
    fine: list[bytes]

    def keep(self, session: Session, number: int, fact: Fact) -> None:
        """File the vector of the text with that number as this fact's."""
        packed = self.codes[number], self.fine[number]
        session.vectors.add(self.space, fact.seq, fact.scope, packed)


def encode(store: Store, owner: Owner, embedder: Embedder, texts: Sequence[str]) -> Encoded:
    raw = embed_masked(embedder, texts)
    with store.reading(owner) as session:
        space = space_among(session.vectors.spaces(), embedder, raw)
    return encoded_in(space or measure(embedder), texts, raw)


def embed_masked(embedder: Embedder, texts: Sequence[str]) -> Vectors:
    return embedder.embed(list(map(masked, texts)))


def masked(text: str) -> str:
    """Queries, and facts that were allowed their secrets, have not been masked before."""
    return mask(text.encode(errors="replace").decode())[0]


def space_among(spaces: Iterable[Space], embedder: Embedder, raw: Vectors) -> Space | None:
    wanted = (embedder.tag, raw.shape[1])
    return next((space for space in spaces if (space.tag, space.dimensions) == wanted), None)


def count_unindexed(session: Session, space: Space | None) -> int:
    return session.vectors.count_facts() - (session.vectors.spaces()[space] if space else 0)


def encoded_in(space: Space, texts: Sequence[str], raw: Vectors) -> Encoded:
    vectors = centred(raw, np.frombuffer(space.centre, "<f4"))
    vectors[[not can_read(space, text) for text in texts]] = 0
    codes = np.packbits(_padded(vectors, 64) > 0, axis=1)
    peaks = np.abs(vectors).max(axis=1, keepdims=True)
    scaled = _padded(vectors, 2) / np.where(peaks, peaks, 1)
    levels = np.rint((scaled + 1) * _HALF_RANGE).astype(np.uint8)
    fine = levels[:, ::2] << 4 | levels[:, 1::2]
    return Encoded(
        space, vectors, [row.tobytes() for row in codes], [row.tobytes() for row in fine]
    )


def similarities(vector: Vectors, fine: Mapping[int, bytes]) -> dict[int, float]:
    """The cosine of a vector with each stored one that is not zero."""
    if not fine:
        return {}
    pairs = np.frombuffer(b"".join(fine.values()), np.uint8).reshape(len(fine), -1)
    levels = np.stack((pairs >> 4, pairs & 15), axis=2).reshape(len(fine), -1)
    stored = levels[:, : len(vector)] - np.float32(_HALF_RANGE)
    # Not a matrix product, whose rounding depends on the order of the rows.
    cosines = (stored * vector).sum(axis=1) / np.linalg.norm(stored, axis=1)
    has_meaning = (np.abs(stored).max(axis=1) > 1).tolist()
    return dict(compress(zip(fine, cosines.tolist(), strict=True), has_meaning))


def _padded(vectors: Vectors, multiple: int) -> Vectors:
    padding = np.zeros((len(vectors), -vectors.shape[1] % multiple), np.float32)
    return np.hstack((vectors, padding))
