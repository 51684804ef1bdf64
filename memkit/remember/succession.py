"""What happens to two facts once it is known that the newer contradicts the older."""

from typing import Literal

from memkit.facts import Fact, Link, LinkKind
from memkit.scopes import wider_scopes
from memkit.store.session import Session
from memkit.text import MOST_TAGS

Outcome = Literal["superseded", "shadow", "dispute"]

MERGED = "It was merged into an exact duplicate."


def outcome_of_replacing(old: Fact, new: Fact) -> Outcome:
    """A fact is retired only by one that reaches as far, lasts as long and weighs as much."""
    if outranks(old, new):
        return "dispute"
    if old.scope == new.scope:
        return "shadow" if old.outlives(new) else "superseded"
    return "shadow" if old.scope in wider_scopes(new.scope) else "dispute"


def outranks(fact: Fact, other: Fact) -> bool:
    return other.claimed and not fact.claimed


def endorsed(fact: Fact) -> Fact:
    """A model's claim once someone has accepted it: still credited, but no longer a bot's."""
    return fact._replace(source=(fact.source or "").removeprefix("bot:")) if fact.claimed else fact


def replace(session: Session, old: Fact, new: Fact, reason: str) -> tuple[Outcome, Fact]:
    """Returns what became of `old`, and `new` as it now stands."""
    outcome = outcome_of_replacing(old, new)
    if outcome == "superseded":
        return outcome, supersede(session, old, new, reason)
    link(session, old, new, outcome, reason)
    return outcome, new


def link(session: Session, old: Fact, new: Fact, kind: LinkKind, reason: str) -> None:
    session.links.put(Link(old.id, new.id, kind, reason, session.tick()))


def supersede(session: Session, old: Fact, new: Fact, reason: str) -> Fact:
    """Retire `old` in favour of `new`, which is returned as it now stands."""
    now = session.tick()
    # A fact that began earlier replaced this one only when it was said again.
    began = new.at if reason == MERGED or new.at >= old.at else new.confirmed_at
    lineage = old.lineage or new.lineage or old.id
    if new.lineage and new.lineage != lineage:
        session.facts.join_lineages(new.lineage, lineage, now.timestamp())
    retired = old._replace(
        superseded_by=new.id,
        superseded_at=now,
        valid_until=max(began, old.at),
        reason=reason,
        lineage=lineage,
        changed_at=now,
    )
    session.facts.update(old, retired)
    # What was pinned is the answer to a question, whichever answer is current.
    pinned = new.pinned or (old.pinned and new.live)
    if (new.lineage, new.pinned) == (lineage, pinned):
        return new
    return session.facts.update(new, new._replace(lineage=lineage, pinned=pinned, changed_at=now))


def enter_history(session: Session, backfilled: Fact, current: Fact, reason: str) -> Fact:
    """Slot a fact in among the versions of the one that replaced it. Returns its successor."""
    before, after = (
        session.facts.versions_around(current.lineage, backfilled.at.timestamp())
        if current.lineage
        else (None, None)
    )
    successor = after or current
    # The given reason may quote `current`, and a purge looks for quotes only in predecessors.
    by_date = "A version with a later date replaced it."
    supersede(session, backfilled, successor, reason if successor.id == current.id else by_date)
    if before and before.superseded_by == successor.id:
        relinked = before._replace(
            superseded_by=backfilled.id,
            valid_until=backfilled.at,
            reason=by_date,
            changed_at=session.tick(),
        )
        session.facts.update(before, relinked)
    return successor


def has_room(kept: Fact, copy: Fact) -> bool:
    """A duplicate whose tags would not fit is kept as a fact of its own."""
    return not copy.tags or len({*kept.tags, *copy.tags}) <= max(MOST_TAGS, len(kept.tags))


def absorbed(kept: Fact, copy: Fact) -> Fact:
    """`kept`, having taken in everything that a duplicate of it brings along."""
    # A claim's date, key or longer life would let the fact end others on a model's word alone.
    if outranks(kept, copy):
        return kept._replace(seen=kept.seen + copy.seen)
    if outranks(copy, kept):
        kept = kept._replace(
            source=copy.source,
            confirmed_at=copy.confirmed_at,
            key=copy.key,
            expires_at=copy.expires_at,
        )
    return kept._replace(
        # With earlier versions, an earlier start would overlap them.
        at=kept.at if kept.lineage else min(kept.at, copy.at),
        confirmed_at=max(kept.confirmed_at, copy.confirmed_at),
        seen=kept.seen + copy.seen,
        helped=kept.helped + copy.helped,
        misled=kept.misled + copy.misled,
        tags=tuple(dict.fromkeys(kept.tags + copy.tags)),
        pinned=kept.pinned or copy.pinned,
        key=kept.key or copy.key,
        metadata=tuple(dict(kept.metadata + copy.metadata).items())[-MOST_TAGS:],
        roles=kept.roles or (copy.roles if kept.text.casefold() == copy.text.casefold() else None),
        expires_at=copy.expires_at if copy.outlives(kept) else kept.expires_at,
    )
