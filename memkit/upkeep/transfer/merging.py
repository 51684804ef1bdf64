"""Merging exported rows into a store. Merging the same rows, or older ones, changes nothing."""

from memkit.facts import Fact, Link, Tombstone
from memkit.remember.entries import entry_of
from memkit.remember.succession import MERGED
from memkit.remember.writer import Writer
from memkit.store.session import Session
from memkit.upkeep.purge import PURGED_SUCCESSOR, erase
from memkit.upkeep.transfer.exported_rows import Row

_ENDING = ("superseded_by", "superseded_at", "valid_until", "forgotten_at", "lineage")


class Merger:
    """One transaction's merging. `last_own` is the owner's last seq from before the import."""

    def __init__(self, session: Session, last_own: int) -> None:
        self._session = session
        self._last_own = last_own
        self._writer = Writer(session)
        self.erased: list[str] = []  # to be scrubbed after the commit

    def merge(self, row: Row) -> str | None:
        """What became of a fact: "add", "update", "unchanged" or "purged". None for other rows."""
        if isinstance(row, Fact):
            return self._fact(row)
        if isinstance(row, Tombstone):
            self._tombstone(row)
        elif isinstance(row, Link):
            self._link(row)
        else:
            self._session.rulings.put_stored(row)
        return None

    def _fact(self, theirs: Fact) -> str:
        session = self._session
        removed = session.tombstones.get(theirs.id)
        successor = session.tombstones.get(theirs.superseded_by) if theirs.superseded_by else None
        ours = session.facts.get(theirs.id)
        if successor and successor.purged:
            if theirs.reason == MERGED and not ours:
                removed = Tombstone(theirs.id)
                session.tombstones.put(removed)
            theirs = theirs._replace(reason=PURGED_SUCCESSOR)
        if removed and removed.purged:
            return "purged"
        if removed:
            session.tombstones.delete(theirs.id)
            theirs = _ended_as(theirs, removed)
        if ours is None:
            fact = session.facts.insert(theirs, entry_of(theirs))
        elif (fact := _combined(ours, theirs)) == ours or self._ends_both(ours, fact):
            return "unchanged"
        else:
            session.facts.update(ours, fact, entry_of(fact))
        if fact.status == "current" and not (ours and ours.live and ours.key == fact.key):
            self._writer.reconcile(fact, rivals_up_to=self._last_own)
        return "update" if ours else "add"

    def _tombstone(self, theirs: Tombstone) -> None:
        session = self._session
        ours, fact = session.tombstones.get(theirs.id), session.facts.get(theirs.id)
        if theirs.purged and (fact or (ours and not ours.purged)):
            self.erased += erase(session, [theirs.id])
        elif not (ours or fact):
            session.tombstones.put(theirs)
        elif fact and fact.live and not self._ends_both(fact, ended := _ended_as(fact, theirs)):
            session.facts.update(fact, ended)

    def _ends_both(self, ours: Fact, merged: Fact) -> bool:
        """Each machine let a different one of two facts replace the other. One has to stay."""
        if not (ours.live and (other_id := merged.superseded_by)):
            return False
        other = self._session.facts.get(other_id) or self._session.tombstones.get(other_id)
        return other is not None and other.superseded_by == ours.id

    def _link(self, theirs: Link) -> None:
        if not any(map(self._session.tombstones.get, theirs[:2])):
            ours = self._session.links.between(theirs.old_id, theirs.new_id)
            if ours is None or _firmness(theirs) > _firmness(ours):
                self._session.links.put(theirs)


def _firmness(link: Link) -> tuple[bool, float]:
    """A pair that one machine settled stays settled, whenever the other raised it."""
    return link.kind in ("settled", "shadow"), link.changed_at.timestamp()


def _ended_as(fact: Fact, pruned: Tombstone) -> Fact:
    """A copy from before the fact ended takes its ending from what the pruning kept."""
    ended = max(filter(None, (pruned.superseded_at, pruned.forgotten_at)), default=None)
    if ended is None or fact.changed_at >= ended:
        return fact
    ending = {name: getattr(pruned, name) for name in _ENDING}
    reason = fact.reason if fact.superseded_by == pruned.superseded_by else pruned.reason
    return fact._replace(**ending, reason=reason, changed_at=ended)


def _combined(ours: Fact, theirs: Fact) -> Fact:
    """The later copy, with everything that only ever grows taken from both."""
    earlier, later = (ours, theirs) if theirs.changed_at > ours.changed_at else (theirs, ours)
    return later._replace(
        seq=ours.seq,
        confirmed_at=max(ours.confirmed_at, theirs.confirmed_at),
        seen=max(ours.seen, theirs.seen),
        helped=max(ours.helped, theirs.helped),
        misled=max(ours.misled, theirs.misled),
        tags=tuple(dict.fromkeys(later.tags + earlier.tags)),
        pinned=ours.pinned or theirs.pinned,
        lineage=later.lineage or earlier.lineage,
    )
