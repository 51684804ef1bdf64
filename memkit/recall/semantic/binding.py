"""Matching roles inexactly, through a vector-symbolic code.

Each role has a fixed random key. A filler's embedding signs are bound to its role's key by XOR,
and a triple's three bound vectors are bundled by majority into one packed code. A filler bound to
the right role is near that code, and bound to another is not: role order is part of the code.
"""

from collections.abc import Sequence
from hashlib import shake_128

import numpy as np
from numpy.typing import NDArray

from memkit.facts import Fact, Owner, Roles
from memkit.models.embedder import Embedder
from memkit.recall.roles import Pattern
from memkit.recall.semantic.encoding import encode
from memkit.store.contract import Store

Bits = NDArray[np.uint8]

# The signs are repeated under independent keys, so that the other two roles' noise averages out.
_REPEATS = 16
# Names that look alike are near in any embedding, so a subject or object has to be much nearer.
_LEAST_LIKENESS = (0.6, 0.24, 0.6)


def best_matches(
    store: Store,
    owner: Owner,
    embedder: Embedder,
    pattern: Pattern,
    candidates: Sequence[tuple[Fact, Roles]],
) -> list[tuple[Fact, Roles, float]]:
    """The candidates that come nearest to the pattern, newest first, with a score below 1."""
    if not candidates:
        return []
    named = [*filter(None, pattern), *(filler for _, roles in candidates for filler in roles)]
    fillers = list(dict.fromkeys(named))
    vectors = encode(store, owner, embedder, [one.replace("_", " ") for one in fillers]).vectors
    signs = dict(zip(fillers, np.tile(np.packbits(vectors > 0, axis=1), _REPEATS), strict=True))
    scored = []
    for fact, roles in candidates:
        code = _bundled(*(_bound(signs[filler], place) for place, filler in enumerate(roles)))
        likeness = {
            place: _likeness(code, _bound(signs[pattern[place] or ""], place))
            for place in pattern.unmatched(roles)
        }
        if likeness and all(like >= _LEAST_LIKENESS[place] for place, like in likeness.items()):
            scored.append((fact, roles, min(0.99, *likeness.values())))
    if not scored:
        return []
    # Scores are noisy, so the winner only says what was meant; all that say the same are answers.
    _, winner, score = max(scored, key=lambda match: (match[2], match[0].order))
    meant = Pattern(*(best if asked else None for best, asked in zip(winner, pattern, strict=True)))
    answers = [(fact, roles, score) for fact, roles in candidates if not meant.unmatched(roles)]
    return sorted(answers, key=lambda match: match[0].order, reverse=True)


def _bound(signs: Bits, place: int) -> Bits:
    key = shake_128(Roles._fields[place].encode()).digest(len(signs))
    return np.bitwise_xor(signs, np.frombuffer(key, np.uint8))


def _bundled(a: Bits, b: Bits, c: Bits) -> Bits:
    majority: Bits = a & b | a & c | b & c
    return majority


def _likeness(code: Bits, bound: Bits) -> float:
    """1 for the filler that was bundled, which agrees on three bits in four; 0 for chance."""
    return 2 - 4 * float(np.bitwise_count(code ^ bound).mean()) / 8
