"""The nearest codes to a code, by an exact Hamming scan of the packed blocks."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from memkit.store.contract import Sql, View
from memkit.store.rows import marks
from memkit.store.visibility import visible

Block = tuple[bytes, bytes]  # seqs, codes
Seqs = NDArray[np.int64]
Distances = NDArray[np.uint16]

_PAGE = 1000
_MOST_CACHED_SCOPES = 10_000
# Looking a fact up costs about as much as passing over this many in a listing.
_LOOKUP_COST = 16

# By space and scope, then by stamp. Every change to a block renews its stamp, and every scan reads
# the stamps, so what other processes write or purge is seen at once.
_cache: dict[tuple[int, str], dict[int, Block]] = {}


def nearest(sql: Sql, owner: int, space: int, code: bytes, view: View, count: int) -> list[int]:
    seqs, distances = _scan(_blocks(sql, space, view.scopes), code)
    condition, values = visible(view)
    listing = f"SELECT f.seq FROM facts f WHERE f.owner + 0 = ? AND {condition}"
    found: list[int] = []
    checked, reach = 0, 2 * count
    while len(found) < count and checked < len(seqs):
        if checked > max(_PAGE, len(seqs) // _LOOKUP_COST):
            # The view hides most of what is near, so ask what it shows instead.
            rows = sql.execute(listing, (owner, *values))
            shown = np.isin(seqs, np.fromiter((seq for (seq,) in rows), np.int64))
            return _closest(seqs[shown], distances[shown], count)
        closest = _closest(seqs, distances, reach)
        for start in range(checked, len(closest), _PAGE):
            page = closest[start : start + _PAGE]
            rows = sql.execute(f"{listing} AND f.seq IN ({marks(page)})", (owner, *values, *page))
            found += filter({seq for (seq,) in rows}.__contains__, page)
        checked, reach = len(closest), 4 * reach
    return found[:count]


def _blocks(sql: Sql, space: int, scopes: Sequence[str] | None) -> Iterator[Block]:
    chosen = "" if scopes is None else f"AND scope IN ({marks(scopes)})"
    statement = f"SELECT scope, block, stamp FROM code_blocks WHERE space = ? {chosen}"
    stamps: dict[str, dict[int, int]] = {}
    for scope, number, stamp in sql.execute(statement, (space, *(scopes or ()))).fetchall():
        stamps.setdefault(scope, {})[stamp] = number
    if len(_cache) > _MOST_CACHED_SCOPES:
        _cache.clear()
    statement = "SELECT seqs, codes FROM code_blocks WHERE space = ? AND scope = ? AND block = ?"
    for scope, numbers in stamps.items():
        known, kept = _cache.get((space, scope)), {}
        for stamp, number in numbers.items():
            block = (known or {}).get(stamp)
            block = block or sql.execute(statement, (space, scope, number)).fetchone()
            # A process that scans only once is quicker and smaller for keeping nothing.
            if known is not None:
                kept[stamp] = block
            yield block
        _cache[space, scope] = kept


def _scan(blocks: Iterator[Block], code: bytes) -> tuple[Seqs, Distances]:
    words = len(code) // 8
    query = np.frombuffer(code, np.uint64)
    seqs, counts = [b""], [np.empty(0, np.uint8)]
    for block_seqs, codes in blocks:
        flat = np.frombuffer(codes, np.uint64)
        # numpy is several times faster along one long row than across many short ones.
        if len(query) < len(flat):
            query = np.tile(query[:words], len(flat) // words)
        counts.append(np.bitwise_count(flat ^ query[: len(flat)]))
        seqs.append(block_seqs)
    by_word = np.concatenate(counts)
    distances = by_word[::words].astype(np.uint16)
    for word in range(1, words):
        distances += by_word[word::words]
    return np.frombuffer(b"".join(seqs), "<i8"), distances


def _closest(seqs: Seqs, distances: Distances, count: int) -> list[int]:
    if count < len(seqs):
        within = np.flatnonzero(distances <= np.partition(distances, count)[count])
        seqs, distances = seqs[within], distances[within]
    return list(map(int, seqs[np.lexsort((-seqs, distances))[:count]].tolist()))
