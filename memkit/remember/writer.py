"""Deciding and making a write, inside one transaction."""

import os
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from conflict_lens import Reading, Verdict
from memkit.errors import InvalidInput
from memkit.facts import AddResult, Fact
from memkit.remember import succession
from memkit.remember.entries import beneath, dated, entry_of, exact_probes, probes, reading_of
from memkit.remember.intake import Draft
from memkit.remember.report import Report
from memkit.remember.verdicts import SAME_KEY, SAME_ROLES, verdicts_on
from memkit.scopes import GLOBAL, INNER_PREFIXES, wider_scopes
from memkit.store.session import Session

if TYPE_CHECKING:
    from memkit.recall.semantic.kin import Kin

_MOST_QUESTIONS = 8

Judged = list[tuple[Fact, Verdict]]


class Writer:
    """With `asking`, faint doubts are recorded too, as questions for a resolver.

    With `kin`, facts are written with their vectors, and compared with those near in meaning.
    """

    def __init__(self, session: Session, *, asking: bool = False, kin: "Kin | None" = None) -> None:
        self._session = session
        self._kin = kin
        self._asking = asking
        self._ids = _random_ids()
        self._zone = session.now.astimezone().tzinfo
        self._has_inner_scopes = any(map(session.terms.has_scope_starting, INNER_PREFIXES))

    def write(
        self, draft: Draft, correcting: Fact | None = None, rivals: Sequence[Fact] = ()
    ) -> AddResult:
        """`correcting` is a fact that this one corrects. `rivals` are known to contradict it."""
        fact = self._fact_of(draft)
        report = Report(draft)
        if correcting and succession.outranks(correcting, fact):
            raise InvalidInput(
                "A model's claim cannot correct someone else's fact. Add it instead."
            )
        self._has_inner_scopes |= fact.scope.startswith(INNER_PREFIXES)
        judged = self._judge(fact, draft.reading, draft.details.resolve, skip=correcting)
        if draft.multi:
            judged = [pair for pair in judged if pair[1].action == "duplicate"]
        elif rivals:
            others = [pair for pair in judged if pair[0] not in rivals]
            judged = [(rival, SAME_ROLES) for rival in rivals] + others
        judged = [pair for one in judged if (pair := self._unless_unmergeable(fact, *one))]
        if known := self._in_history(fact, draft.reading, judged):
            self._session.facts.update(known, known._replace(seen=known.seen + 1))
            return report.result(known, duplicate="It is already in history, with that date.")
        duplicate: str | None = None
        if twins := [pair for pair in judged if pair[1].action == "duplicate"]:
            twin, (_, duplicate, _) = min(twins, key=lambda pair: pair[0].key != fact.key)
            judged = self._left_to_judge(twin, fact, draft, judged, correcting)
            fact = self._confirm(twin, fact, report)
        else:
            fact = _in_its_lineage(fact, judged)
            fact = self._session.facts.insert(fact, dated(draft.entry, fact.at))
        if self._kin and fact.text == draft.reading.text:
            self._kin.keep(self._session, fact)
        if correcting:
            fact = succession.supersede(self._session, correcting, fact, "It was corrected.")
            report.note("superseded", correcting, "It corrects the earlier text.")
        fact, successor = self._apply(fact, judged, report)
        return report.result(fact, duplicate=duplicate, successor=successor)

    def reconcile(self, fact: Fact, *, rivals_up_to: int | None = None) -> None:
        """Apply the policy to a fact that became current other than by `write`.

        A key is enforced. A restored fact is otherwise at most disputed: someone chose to have it.
        An imported one is weighed as a write is, against the facts with a seq up to `rivals_up_to`.
        """
        session, imported = self._session, rivals_up_to is not None
        for other, verdict in self._judge(fact, reading_of(fact.text), rivals_up_to != 0, fact):
            pair = [one for one in map(session.facts.get, (fact.id, other.id)) if one and one.live]
            if len(pair) < 2:
                continue
            old, new = sorted(pair, key=lambda one: one.order)
            outcome = succession.outcome_of_replacing(old, new)
            retires = outcome == "superseded"
            decided = session.links.between(old.id, new.id)
            if fact.key and other.key == fact.key and verdict.action != "add":
                # Whatever was decided, two values of one key cannot both show.
                hides = (outcome, old.scope) == ("shadow", new.scope)
                if retires or not decided or (hides and decided.kind != "shadow"):
                    succession.replace(session, old, new, SAME_KEY.reason)
            elif decided or other.seq > (rivals_up_to or other.seq):
                continue
            elif verdict.action == "update" and (imported or not retires):
                succession.replace(session, old, new, verdict.reason)
            elif verdict.action in ("update", "dispute"):
                succession.link(session, old, new, "dispute", verdict.reason)

    def _fact_of(self, draft: Draft) -> Fact:
        now, details = self._session.tick(), draft.details
        at = details.at or now.astimezone(self._zone)
        return Fact(
            id=next(self._ids),
            text=draft.reading.text,
            scope=details.scope,
            at=at,
            confirmed_at=at,
            stored_at=now,
            changed_at=now,
            key=details.key,
            tags=details.tags,
            source=details.source,
            thread=details.thread,
            expires_at=now + timedelta(seconds=details.ttl) if details.ttl else None,
            pinned=details.pin,
            roles=draft.roles,
            confidence=details.confidence,
            metadata=details.metadata,
        )

    def _judge(self, fact: Fact, reading: Reading, resolve: bool, skip: Fact | None) -> Judged:
        """The current facts that this one bears on, newest first, with the verdict on each."""
        if not (resolve or fact.key):
            return []
        keys = exact_probes(reading, fact.key)
        if resolve and not fact.key:
            keys += reading.probes + reading.wide_probes if self._asking else reading.probes
        found = self._session.rivals.find(
            probes(keys, self._places_for(fact.scope)), self._session.now.timestamp()
        )
        rivals = [
            rival
            for rival in found
            if not (skip and rival.seq == skip.seq) and _related(rival.scope, fact.scope)
        ]
        verdicts = verdicts_on(fact, reading, rivals, resolve) if rivals else []
        if self._kin and resolve and not fact.key:
            rivals, verdicts = self._kin.reconsider(self._session, fact, rivals, verdicts)
        if not rivals:
            return []
        doubts = [n for n, verdict in enumerate(verdicts) if self._asking and verdict.unclear]
        bearing = {
            rival.seq: verdict
            for n, (rival, verdict) in enumerate(zip(rivals, verdicts, strict=True))
            if verdict.action != "add" or n in doubts[:_MOST_QUESTIONS]
        }
        facts = self._session.facts.by_seq(list(bearing))
        return [(facts[seq], verdict) for seq, verdict in bearing.items()]

    def _places_for(self, scope: str) -> list[str]:
        if scope != GLOBAL:
            wider = wider_scopes(scope)
            return [scope, *wider, beneath(scope)] if wider == (GLOBAL,) else [scope, *wider]
        # Skipped where no repository has facts, which halves the probes of most writes.
        return [scope, beneath(scope)] if self._has_inner_scopes else [scope]

    def _unless_unmergeable(
        self, fact: Fact, old: Fact, verdict: Verdict
    ) -> tuple[Fact, Verdict] | None:
        if verdict.action != "duplicate":
            return old, verdict
        if old.lineage and fact.at < old.at:
            _, next_version = self._session.facts.versions_around(old.lineage, fact.at.timestamp())
            if (
                next_version
                and next_version.id != old.id
                and next_version.reason != succession.MERGED
            ):
                return old, Verdict("update", "Another value came between it and its return.")
        if succession.has_room(old, fact):
            return old, verdict
        return (old, SAME_KEY) if fact.key and old.key == fact.key else None

    def _in_history(self, fact: Fact, reading: Reading, judged: Judged) -> Fact | None:
        """The version that an earlier backfill of this very fact left."""
        for other, verdict in judged:
            if verdict.action == "update" and other.lineage and other.order > fact.order:
                known, _ = self._session.facts.versions_around(other.lineage, fact.at.timestamp())
                same_date = known and known.at == fact.at and known.status == "superseded"
                if (
                    known
                    and same_date
                    and reading_of(known.text).fingerprint == reading.fingerprint
                ):
                    return known
        return None

    def _left_to_judge(
        self, twin: Fact, copy: Fact, draft: Draft, judged: Judged, correcting: Fact | None
    ) -> Judged:
        """What a duplicate still bears on. Its twin dealt with the rest, unless it was a claim."""
        if succession.outranks(twin, copy):
            return []
        if succession.outranks(copy, twin):
            return [
                (old, verdict)
                for old, verdict in self._judge(
                    copy, draft.reading, draft.details.resolve, skip=twin
                )
                if verdict.action == "update" and old != correcting
            ]
        return [(old, verdict) for old, verdict in judged if verdict in (SAME_KEY, SAME_ROLES)]

    def _confirm(self, twin: Fact, copy: Fact, report: Report) -> Fact:
        fact = succession.absorbed(twin, copy)._replace(changed_at=copy.changed_at)
        refiled = entry_of(fact) if (fact.key, fact.at) != (twin.key, twin.at) else None
        self._session.facts.update(twin, fact, refiled)
        if succession.outranks(twin, copy):
            return fact
        # Being newer or longer-lived than it was may turn its open links around.
        for link in self._session.links.of(fact.id):
            other = self._session.facts.get(link.new_id if link.old_id == fact.id else link.old_id)
            if not other or other.status != "current" or other.scope != fact.scope:
                continue
            if other.order > fact.order or (fact.key and other.key == fact.key):
                continue
            if link.kind == "shadow":
                outcome, fact = succession.replace(self._session, other, fact, link.reason)
                report.note(outcome, other, link.reason)
            elif link.kind == "dispute" and link.old_id == fact.id:
                succession.link(self._session, other, fact, "dispute", link.reason)
        return fact

    def _apply(self, fact: Fact, judged: Judged, report: Report) -> tuple[Fact, Fact | None]:
        """Returns the fact as it now stands and, if it went into history, its successor."""
        for other, verdict in judged:
            if (
                verdict.action == "update"
                and other.order > fact.order
                and succession.outcome_of_replacing(fact, other) == "superseded"
            ):
                return fact, succession.enter_history(self._session, fact, other, verdict.reason)
        for number, (other, verdict) in enumerate(judged):
            if number:  # Joining lineages may have changed it.
                other = self._session.facts.get(other.id) or other
            backfilled = other.order > fact.order
            old, new = (fact, other) if backfilled else (other, fact)
            if verdict.action == "update":
                outcome, new = succession.replace(self._session, old, new, verdict.reason)
                if not backfilled:
                    fact = new
                if not backfilled or outcome == "dispute":
                    report.note(outcome, other, verdict.reason)
            elif verdict.action == "dispute":
                succession.link(self._session, old, new, "dispute", verdict.reason)
                report.note("dispute", other, verdict.reason)
            else:
                succession.link(self._session, old, new, "question", verdict.reason)
        return fact, None


def _random_ids() -> Iterator[str]:
    while True:  # A system call for each would show in a pipe's time.
        yield from os.urandom(16 * 32).hex(" ", 16).split()


def _in_its_lineage(fact: Fact, judged: Judged) -> Fact:
    """What `supersede` would do, done before the insert to save rewriting the row."""
    if len(judged) == 1:
        old, verdict = judged[0]
        replaces = verdict.action == "update" and old.confirmed_at < fact.confirmed_at
        if replaces and succession.outcome_of_replacing(old, fact) == "superseded":
            return fact._replace(lineage=old.lineage or old.id)
    return fact


def _related(one: str, other: str) -> bool:
    return one == other or one in wider_scopes(other) or other in wider_scopes(one)
