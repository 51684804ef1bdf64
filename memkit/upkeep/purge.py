"""Erasing facts: from the store, its indexes, its journal and the archive. Only the id stays."""

from collections.abc import Iterable, Sequence

from memkit.facts import Fact, Owner, Tombstone
from memkit.recall.ids import find_even_if_removed
from memkit.records import Record
from memkit.remember.corrections import facts_in
from memkit.remember.succession import MERGED
from memkit.store.contract import Store, View
from memkit.store.session import Session
from memkit.upkeep.archive import Archive

PURGED_SUCCESSOR = "A version that was since purged replaced it."


def purge_one(store: Store, owner: Owner, given: str) -> list[str]:
    with store.writing(owner) as session:
        erased = erase(session, [find_even_if_removed(session, given)])
    scrub(store, owner, erased)
    return erased


def purge_all(store: Store, owner: Owner, view: View) -> list[str]:
    """Erase the view's scopes, with their history, whether stored or archived."""
    with store.writing(owner) as session:
        ids = [fact.id for live in (True, False) for fact in facts_in(session, view, live=live)]
        ids += [
            pruned.id
            for pruned in session.tombstones.all()
            if not pruned.purged and (view.scopes is None or pruned.scope in view.scopes)
        ]
        erased = erase(session, ids)
    scrub(store, owner, erased)
    return erased


def erase(session: Session, fact_ids: Iterable[str]) -> list[str]:
    """Delete these facts, and their merged copies. Finish with `scrub`, once this is committed."""
    erased = dict.fromkeys(fact_ids)
    waiting = list(erased)
    pruned_copies: dict[str | None, list[str]] = {}
    for pruned in session.tombstones.merged_copies():
        pruned_copies.setdefault(pruned.superseded_by, []).append(pruned.id)
    while waiting:
        fact_id = waiting.pop()
        if removed := session.facts.get(fact_id) or session.tombstones.get(fact_id):
            copies = _delete(session, removed) + pruned_copies.get(fact_id, [])
            waiting += [copy for copy in copies if copy not in erased]
            erased.update(dict.fromkeys(copies))
        session.tombstones.put(Tombstone(fact_id))
    return list(erased)


def scrub(store: Store, owner: Owner, fact_ids: Sequence[str]) -> None:
    """Remove what erased facts left in the archive and in the store's files."""
    erased = set(fact_ids)
    archive = Archive(store.archive_path)
    texts: set[str] = set()

    def without_erased(record: Record) -> Record | None:
        if (record["tenant"], record["user"]) != owner:
            return record
        is_copy = record["superseded_by"] in erased and record["reason"] == MERGED
        if record["id"] in erased or is_copy:
            erased.add(record["id"])
            texts.add(record["text"])
            return None
        return (
            record | {"reason": PURGED_SUCCESSOR} if record["superseded_by"] in erased else record
        )

    try:
        archive.rewrite(without_erased)
        if texts:
            with store.writing(owner) as session:
                session.rulings.delete_about(sorted(texts))
                erase(session, erased.difference(fact_ids))
    finally:
        store.scrub()


def _delete(session: Session, fact: Fact | Tombstone) -> list[str]:
    """Returns the ids of the copies that were merged into it."""
    copies = []
    for earlier in session.facts.predecessors(fact.id):
        if earlier.reason == MERGED:
            copies.append(earlier.id)
        # Its reason may quote the purged text, and its chain should stay unbroken.
        relinked = earlier._replace(
            superseded_by=fact.superseded_by or fact.id,
            reason=PURGED_SUCCESSOR,
            changed_at=session.tick(),
        )
        session.facts.update(earlier, relinked)
    if isinstance(fact, Fact):
        session.links.delete_of(fact.id)
        session.rulings.delete_about([fact.text])
        session.facts.delete(fact)
    return copies
