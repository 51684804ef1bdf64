"""What the activity log says of each fact's use, and keeping that log small."""

import fcntl
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import BinaryIO, NamedTuple

from memkit.activity import CHANGES, ID_LENGTH, log_line, log_path, open_log
from memkit.facts import Fact, Owner
from memkit.store.contract import Store, View
from memkit.store.session import Session

_EXAMPLES = 5
_RECENT_BYTES = 128_000
# The kind of entry that stands for older ones: each of its ids was read `number` times.
_TOTAL = "total"


class Usage(NamedTuple):
    """Of the current facts, how many are of each sort, and a few of each."""

    used: int
    never_used: int
    misleading: int
    most_used: list[tuple[Fact, int]]  # with the times that it was shown
    oldest_never_used: list[Fact]
    most_misleading: list[Fact]


class _Entry(NamedTuple):
    owner: Owner
    kind: str
    number: int
    ids: list[str]


def usage(store: Store, owner: Owner, view: View) -> Usage:
    reads: Counter[str] = Counter()
    with suppress(OSError), open(log_path(store), "rb", opener=open_log) as log:
        reads = _reads(log).get(owner, reads)
    with store.reading(owner) as session:
        found = {fact.seq: (fact, times) for fact, times in _stored(session, reads)}
        used = [found[one.seq] for one in session.shelves.contenders(view, sorted(found))]
        used.sort(key=lambda pair: (-pair[1], pair[0].seq))
        never_used = session.shelves.count(view, session.terms.scope_sizes()) - len(used)
        unread = (
            fact
            for fact in session.facts.in_write_order()
            if fact.live and fact.seq not in found and session.shelves.contenders(view, [fact.seq])
        )
        oldest = list(islice(unread, min(never_used, _EXAMPLES)))
        misleading = session.shelves.misleading(view)
        worst = session.facts.by_seq(misleading[:_EXAMPLES])
    return Usage(
        len(used),
        never_used,
        len(misleading),
        used[:_EXAMPLES],
        oldest,
        [worst[seq] for seq in misleading[:_EXAMPLES]],
    )


def fold_log(store: Store) -> None:
    """Replace all but the recent entries with a total for each fact that is still stored."""
    path = log_path(store)
    # The log is a convenience, so trouble with it must not stop a consolidation.
    with suppress(OSError), open(path, "rb", opener=open_log) as log:
        fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)
        status = os.fstat(log.fileno())
        if not os.path.samestat(status, os.stat(path)):
            return  # Another consolidation has just folded it.
        totals = sum(len(line) for line in log if f"\t{_TOTAL}\t".encode() in line)
        if status.st_size - totals <= 2 * _RECENT_BYTES:
            return
        log.seek(0)
        reads = _reads(_lines_before(log, status.st_size - _RECENT_BYTES))
        with open(path + ".new", "wb", opener=open_log) as folded:
            for owner, counts in reads.items():
                folded.writelines(_totals(store, owner, counts))
            # Read last, to take in what was appended meanwhile.
            folded.write(log.read())
        os.replace(path + ".new", path)


def _lines_before(log: BinaryIO, offset: int) -> Iterator[bytes]:
    while offset > 0 and (line := log.readline()):
        offset -= len(line)
        yield line


def _totals(store: Store, owner: Owner, counts: Counter[str]) -> Iterator[bytes]:
    by_times: dict[int, list[str]] = {}
    with store.reading(owner) as session:
        for prefix, times in counts.items():
            if session.facts.starting_with(prefix, 1):
                by_times.setdefault(times, []).append(prefix)
    for times, ids in sorted(by_times.items()):
        yield log_line(owner, _TOTAL, times, ids)


def _stored(session: Session, reads: Counter[str]) -> Iterator[tuple[Fact, int]]:
    for prefix, times in reads.items():
        for fact in session.facts.starting_with(prefix, 1):
            yield fact, times


def _reads(lines: Iterable[bytes]) -> dict[Owner, Counter[str]]:
    reads: dict[Owner, Counter[str]] = {}
    for owner, kind, number, ids in filter(None, map(_parsed, lines)):
        if kind not in CHANGES:
            counts = reads.setdefault(owner, Counter())
            counts.update(dict.fromkeys(ids, number) if kind == _TOTAL else ids)
    return reads


def _parsed(line: bytes) -> _Entry | None:
    try:
        _, tenant, user, kind, number, ids = line.decode().split("\t")
        # A full disk can cut an entry short.
        whole = [one for one in ids.split() if len(one) == ID_LENGTH]
        return _Entry(Owner(tenant, user), kind, int(number), whole)
    except ValueError:
        return None
