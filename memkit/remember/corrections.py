"""Changes that a caller asks for by id: correcting, forgetting, restoring and settling."""

from collections.abc import Mapping
from typing import Any

from memkit.errors import InvalidInput, NotFound
from memkit.facts import AddResult, Dispute, Fact, Link, short
from memkit.recall.ids import find, find_current
from memkit.remember import succession
from memkit.remember.entries import entry_of
from memkit.remember.intake import Intake
from memkit.remember.writer import Writer
from memkit.store.contract import View
from memkit.store.session import Session


def facts_in(session: Session, view: View, *, live: bool) -> list[Fact]:
    """All the live, or all the ended, facts of the view's scopes."""
    return [
        fact
        for scope in session.terms.scope_sizes()
        if view.scopes is None or scope in view.scopes
        for fact in session.facts.page(
            view, scope, live=live, hidden=True, after=None, limit=1 << 62
        )
    ]


def correct(session: Session, given: str, changes: Mapping[str, Any]) -> AddResult:
    old = find_current(session, given)
    left = old.expires_at - session.now if old.expires_at else None
    inherited = {
        "scope": old.scope,
        "key": old.key,
        "tags": old.tags,
        "source": succession.endorsed(old).source,
        "thread": old.thread,
        "pin": old.pinned,
        "metadata": dict(old.metadata),
        "ttl": left if old.status == "current" else None,
    }
    draft = Intake().draft(inherited | dict(changes))
    unchanged = draft.reading.text == old.text and old.status == "current"
    result = Writer(session).write(draft, correcting=None if unchanged else old)
    # However it is now worded, it still hides what it hid.
    for link in session.links.of(old.id):
        is_hider = link.kind == "shadow" and link.new_id == old.id and link.old_id != result.id
        if is_hider and result.id != old.id:
            session.links.put(link._replace(new_id=result.id, changed_at=session.tick()))
    return result


def forget(session: Session, fact: Fact) -> Fact:
    if fact.forgotten_at:
        return fact
    now = session.tick()
    return session.facts.update(fact, fact._replace(forgotten_at=now, changed_at=now))


def restore(session: Session, fact: Fact) -> Fact:
    """Make a fact current again, whatever ended or hid it."""
    now = session.tick()
    overruled = [
        link.new_id
        for link in session.links.of(fact.id)
        if link.kind == "shadow" and link.old_id == fact.id
    ]
    if fact.status == "current" and not overruled:
        return fact
    if fact.superseded_by:
        overruled.append(fact.superseded_by)
    expired = fact.expires_at and fact.expires_at <= now
    restored = fact._replace(
        superseded_by=None,
        superseded_at=None,
        valid_until=None,
        reason=None,
        forgotten_at=None,
        expires_at=None if expired else fact.expires_at,
        # A key has one value, so the restored one has to be its latest.
        confirmed_at=max(now, fact.confirmed_at) if fact.key else fact.confirmed_at,
        changed_at=now,
    )
    session.facts.update(fact, restored)
    for other in filter(None, map(session.facts.get, overruled)):
        succession.link(session, restored, other, "settled", "The older fact was restored.")
    Writer(session).reconcile(restored)
    return session.facts.get(fact.id) or restored


def current_pair(session: Session, link: Link) -> Dispute | None:
    old, new = session.facts.get(link.old_id), session.facts.get(link.new_id)
    if old and new and old.status == new.status == "current":
        return Dispute(old, new, link.reason)
    return None


def find_dispute(session: Session, one: str, other: str | None) -> Dispute:
    fact = find(session, one)
    wanted = find(session, other).id if other else None
    disputes = [
        dispute
        for link in session.links.of(fact.id)
        if link.kind == "dispute" and wanted in (None, link.old_id, link.new_id)
        if (dispute := current_pair(session, link))
    ]
    if not disputes:
        raise NotFound(f"The fact {short(fact.id)} is in no such dispute. See `memkit disputes`.")
    if len(disputes) > 1:
        pairs = "; ".join(f"{short(old.id)} {short(new.id)}" for old, new, _ in disputes)
        raise InvalidInput(f"The fact is in several disputes. Give both ids of one: {pairs}.")
    return disputes[0]


def settle(session: Session, old: Fact, new: Fact, *, replaces: bool, reason: str) -> str:
    """Returns what became of `old`: "superseded", "shadow" or "kept"."""
    if replaces and succession.outranks(old, new):
        accepted = succession.endorsed(new)._replace(changed_at=session.tick())
        new = session.facts.update(new, accepted)
    if replaces and succession.outcome_of_replacing(old, new) == "shadow":
        succession.link(session, old, new, "shadow", reason)
        return "shadow"
    succession.link(session, old, new, "settled", reason)
    if not replaces:
        return "kept"
    new = succession.supersede(session, old, new, reason)
    if old.key and not new.key and old.scope == new.scope:
        heir = new._replace(key=old.key, changed_at=session.tick())
        session.facts.update(new, heir, entry_of(heir))
    return "superseded"
