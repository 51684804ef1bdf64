"""Merging exact duplicates and pruning old history, in short transactions beside other writers."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from memkit.activity import Activity
from memkit.facts import Fact, Link, Owner, Tombstone
from memkit.records import Record, export_record
from memkit.remember import succession
from memkit.remember.entries import entry_of, reading_of
from memkit.settings import Settings
from memkit.store.contract import Store
from memkit.store.session import Session
from memkit.upkeep.archive import Archive
from memkit.upkeep.usage import fold_log

_BATCH = 2000
# Waiting writers poll for the lock, so they need a gap in which to find it free.
_PAUSE_SECONDS = 0.02


class Consolidation(NamedTuple):
    merged: int = 0
    pruned: int = 0
    settled: int = 0  # unclear pairs that a resolver decided
    archive: str | None = None  # where the pruned facts went
    embedded: int = 0  # facts that were given the vector they lacked


def consolidate(
    store: Store,
    settings: Settings,
    retention: float,
    keep_archive: bool,
    notice: Callable[[str], None],
    logged: bool = True,
) -> Consolidation:
    owners = store.owners()
    settled = 0
    if settings.resolver != "off":
        from memkit.remember.arbiter import Arbiter

        settled = Arbiter(store, settings, notice).work_through(owners)
    archive = Archive(store.archive_path) if keep_archive else None
    # Pruning comes last, so that it leaves a second run nothing to do.
    merged = sum(merge_duplicates(store, owner) for owner in owners)
    pruned = sum(prune(store, owner, retention, archive, logged) for owner in owners)
    if logged:
        fold_log(store)
    return Consolidation(
        merged, pruned, settled, store.archive_path if archive and pruned else None
    )


def merge_duplicates(store: Store, owner: Owner) -> int:
    """Keep the first of each set of exact duplicates; the others become its history."""
    with store.reading(owner) as session:
        lookalikes = session.facts.lookalikes()
    merged = 0
    kept: dict[tuple[str, str], list[str]] = {}
    for batch in _batches(lookalikes):
        with store.writing(owner) as session:
            facts = session.facts.by_seq(batch)
            for fact in (facts[seq] for seq in batch if seq in facts):
                if fact.status == "current":
                    originals = kept.setdefault((fact.scope, reading_of(fact.text).fingerprint), [])
                    if any(_merged_into(session, original, fact) for original in originals[:8]):
                        merged += 1
                    else:
                        originals.append(fact.id)
    return merged


def prune(
    store: Store, owner: Owner, retention: float, archive: Archive | None, logged: bool = True
) -> int:
    """Remove facts that ended longer ago than `retention` seconds, archiving them first."""
    with store.reading(owner) as session:
        cutoff = time.time() - retention
        ended = session.facts.ended_by(cutoff)
    archived: dict[int, int] = {}

    def records() -> Iterator[Record]:
        for start in range(0, len(ended), _BATCH):
            with store.reading(owner) as session:
                facts = session.facts.by_seq(ended[start : start + _BATCH])
            for seq, fact in sorted(facts.items()):
                archived[seq] = hash(fact)
                yield export_record("fact", owner, fact)

    if archive and ended:
        archive.append(records())
    pruned = 0
    for batch in _batches(ended):
        removed = []
        with store.writing(owner) as session:
            for seq, fact in session.facts.by_seq(batch).items():
                # It may have been restored, or otherwise changed, since it was archived.
                if _ended_by(fact, cutoff) and (not archive or archived.get(seq) == hash(fact)):
                    session.links.delete_of(fact.id)
                    session.facts.delete(fact)
                    session.tombstones.put(_tombstone(fact))
                    removed.append(fact.id)
        pruned += len(removed)
        if logged and removed:
            Activity(store, owner).record("archive", removed)
    return pruned


def _tombstone(fact: Fact) -> Tombstone:
    kept = Tombstone._make(getattr(fact, name) for name in Tombstone._fields)
    # Any other reason may quote the text.
    return kept if fact.reason == succession.MERGED else kept._replace(reason=None)


def _ended_by(fact: Fact, cutoff: float) -> bool:
    ends = (fact.superseded_at, fact.forgotten_at, fact.expires_at)
    return any(end and end.timestamp() <= cutoff for end in ends)


def _merged_into(session: Session, original_id: str, copy: Fact) -> bool:
    original = session.facts.get(original_id)
    if not original or original.status != "current" or original.claimed != copy.claimed:
        return False
    if not succession.has_room(original, copy):
        return False
    link = session.links.between(original.id, copy.id)
    if (link and link.kind == "settled") or len({original.key, copy.key} - {None}) > 1:
        return False
    # What the copy hid or disputed, and what disputed it, now concerns the original.
    for old_id, new_id, *rest in session.links.of(copy.id):
        pair = [original.id if one == copy.id else one for one in (old_id, new_id)]
        if pair[0] != pair[1] and not session.links.between(*pair):
            session.links.put(Link._make((*pair, *rest)))
    kept = succession.absorbed(original, copy)
    session.facts.update(original, kept, entry_of(kept))
    kept = succession.supersede(session, copy, kept, succession.MERGED)
    # Tidying is no news: on import it must not outweigh a forget made elsewhere meanwhile.
    session.facts.update(kept, kept._replace(changed_at=max(original.changed_at, copy.changed_at)))
    return True


def _batches(seqs: Sequence[int]) -> Iterator[Sequence[int]]:
    for start in range(0, len(seqs), _BATCH):
        if start:
            time.sleep(_PAUSE_SECONDS)
        yield seqs[start : start + _BATCH]
