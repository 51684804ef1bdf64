"""Measuring a model, once for each store, so that no threshold has to suit one model alone.

Models differ in how alike they find unrelated texts: 0.05 for some, 0.75 for others. With the
model's centre subtracted, sign bits carry information and a similarity of zero means unrelated.
A model also finds all texts alike in a script that it cannot read, so those are given no meaning.
"""

import unicodedata
from collections import Counter

import numpy as np

from memkit.errors import EmbedderUnavailable
from memkit.models.embedder import Embedder, Vectors, unit_rows
from memkit.recall.semantic.samples import BY_SCRIPT, UNRELATED
from memkit.store.vector_table import Space

# A model that finds all the samples the same has shown nothing about itself.
_LONGEST_CENTRE = 0.99
_UNREAD_SIMILARITY = 0.4
_LETTERS_TO_TELL_A_SCRIPT = 200


def measure(embedder: Embedder) -> Space:
    raw = embedder.embed(UNRELATED)
    centre = raw.mean(axis=0)
    if inscrutable := np.linalg.norm(centre) > _LONGEST_CENTRE:
        centre[:] = 0
    foreign = embedder.embed([text for texts in BY_SCRIPT.values() for text in texts])
    groups = np.split(centred(foreign, centre), len(BY_SCRIPT))
    read = [
        script
        for script, vectors in zip(BY_SCRIPT, groups, strict=True)
        if inscrutable or _between(vectors).mean() < _UNREAD_SIMILARITY
    ]
    return Space(
        tag=embedder.tag,
        dimensions=len(centre),
        name=embedder.name,
        centre=centre.astype("<f4").tobytes(),
        spread=float(_between(centred(raw, centre)).std()),
        scripts=" ".join(read),
    )


def centred(raw: Vectors, centre: Vectors) -> Vectors:
    if raw.shape[1] != len(centre):
        raise EmbedderUnavailable("The model's vectors changed in length while it was in use.")
    return unit_rows(raw - centre, len(raw))


def can_read(space: Space, text: str) -> bool:
    if text.isascii():
        return True
    letters = filter(str.isalpha, text[:_LETTERS_TO_TELL_A_SCRIPT])
    counts = Counter(unicodedata.name(letter, "?").split()[0] for letter in letters)
    script = max(counts, key=counts.__getitem__, default="LATIN")
    read = space.scripts.split()
    # A model that reads most of the sampled scripts is trusted with the rest.
    untested = script not in BY_SCRIPT and 2 * len(read) > len(BY_SCRIPT)
    return untested or script in ("LATIN", *read)


def _between(vectors: Vectors) -> Vectors:
    """The similarity of each pair."""
    return np.asarray(vectors @ vectors.T)[np.triu_indices(len(vectors), 1)]
