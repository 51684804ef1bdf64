"""Deciding and making a write, inside one transaction."""

import os
from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from conflict_lens import Reading, Verdict, compare, judge
from memkit.errors import InvalidInput
from memkit.facts import Action, AddResult, Fact, short
from memkit.remember import succession
from memkit.remember.entries import beneath, dated, entry_of, exact_probes, probes, reading_of
from memkit.remember.intake import Draft
from memkit.scopes import GLOBAL, INNER_PREFIXES, wider_scopes
from memkit.store.rival_index import Rival
from memkit.store.session import Session

if TYPE_CHECKING:
    from memkit.recall.semantic.kin import Kin

_SAME_TEXT = Verdict("duplicate", "It says what a current fact already says.")
_SAME_KEY = Verdict("update", "It is a new value for the same key.")
_SAME_ROLES = Verdict("update", "It gives the same subject and relation another object.")
_UNRELATED = Verdict("add", "")
_MOST_QUESTIONS = 8

Judged = list[tuple[Fact, Verdict]]


class _Report:
    """What one write did, gathered as it happens."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._ids: dict[str, list[str]] = {"superseded": [], "shadow": [], "dispute": []}
        self._reasons: dict[str, str] = {}
        self._related: dict[str, str] = {}

    def note(self, outcome: str, other: Fact, reason: str) -> None:
        self._ids[outcome].append(other.id)
        self._reasons.setdefault(outcome, reason)
        self._related[other.id] = other.text

    def result(
        self, fact: Fact, *, duplicate: str | None = None, successor: Fact | None = None
    ) -> AddResult:
        action: Action = (
            "duplicate" if duplicate else "update" if self._ids["superseded"] else "add"
        )
        reason = duplicate or next(
            (self._reasons[outcome] for outcome in self._ids if outcome in self._reasons),
            "Nothing stored conflicts with it." if self._draft.resolve else "Stored as given.",
        )
        if successor:
            self._related[successor.id] = successor.text
            reason = f"It is older than {short(successor.id)}, which replaces it, so it is history."
        return AddResult(
            id=fact.id,
            action=action,
            text=fact.text,
            scope=fact.scope,
            reason=reason,
            superseded=self._ids["superseded"],
            disputed=self._ids["dispute"],
            shadowed=self._ids["shadow"],
            related=self._related,
            superseded_by=successor.id if successor else None,
            masked=self._draft.masked,
        )


class Writer:
    """With `asking`, faint doubts are recorded too, as questions for a resolver.

    With `kin`, facts are written with their vectors, and compared with those near in meaning.
    """

    def __init__(self, session: Session, *, asking: bool = False, kin: "Kin | None" = None) -> None:
        self._session = session
        self._kin = kin
        self._asking = asking
        self._zone = session.now.astimezone().tzinfo
        self._has_inner_scopes = any(map(session.terms.has_scope_starting, INNER_PREFIXES))

    def write(
        self, draft: Draft, correcting: Fact | None = None, rivals: Sequence[Fact] = ()
    ) -> AddResult:
        """`correcting` is a fact that this one corrects. `rivals` are known to contradict it."""
        fact = self._fact_of(draft)
        report = _Report(draft)
        if correcting and succession.outranks(correcting, fact):
            raise InvalidInput(
                "A model's claim cannot correct someone else's fact. Add it instead."
            )
        self._has_inner_scopes |= fact.scope.startswith(INNER_PREFIXES)
        judged = self._judge(fact, draft.reading, draft.resolve, skip=correcting)
        if draft.multi:
            judged = [pair for pair in judged if pair[1].action == "duplicate"]
        elif rivals:
            others = [pair for pair in judged if pair[0] not in rivals]
            judged = [(rival, _SAME_ROLES) for rival in rivals] + others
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
                    succession.replace(session, old, new, _SAME_KEY.reason)
            elif decided or other.seq > (rivals_up_to or other.seq):
                continue
            elif verdict.action == "update" and (imported or not retires):
                succession.replace(session, old, new, verdict.reason)
            elif verdict.action in ("update", "dispute"):
                succession.link(session, old, new, "dispute", verdict.reason)

    def _fact_of(self, draft: Draft) -> Fact:
        now = self._session.tick()
        at = draft.at or now.astimezone(self._zone)
        return Fact(
            id=os.urandom(16).hex(),
            text=draft.reading.text,
            scope=draft.scope,
            at=at,
            confirmed_at=at,
            stored_at=now,
            changed_at=now,
            key=draft.key,
            tags=draft.tags,
            source=draft.source,
            thread=draft.thread,
            expires_at=now + timedelta(seconds=draft.ttl) if draft.ttl else None,
            pinned=draft.pin,
            roles=draft.roles,
            confidence=draft.confidence,
            metadata=draft.metadata,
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
        verdicts = _verdicts(fact, reading, rivals, resolve) if rivals else []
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
        return (old, _SAME_KEY) if fact.key and old.key == fact.key else None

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
                for old, verdict in self._judge(copy, draft.reading, draft.resolve, skip=twin)
                if verdict.action == "update" and old != correcting
            ]
        return [(old, verdict) for old, verdict in judged if verdict in (_SAME_KEY, _SAME_ROLES)]

    def _confirm(self, twin: Fact, copy: Fact, report: _Report) -> Fact:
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

    def _apply(self, fact: Fact, judged: Judged, report: _Report) -> tuple[Fact, Fact | None]:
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


def _verdicts(fact: Fact, reading: Reading, rivals: list[Rival], resolve: bool) -> list[Verdict]:
    readings = [reading_of(rival.text) for rival in rivals]
    exact = [
        _exact_verdict(fact, rival, old.fingerprint == reading.fingerprint, resolve)
        for rival, old in zip(rivals, readings, strict=True)
    ]
    if fact.key or _SAME_TEXT in exact:
        return exact
    verdicts = judge(reading, readings)
    when = fact.confirmed_at.timestamp()
    for number, rival in enumerate(rivals):
        verdict = verdicts[number]
        if rival.confirmed_at > when and verdict.action != "duplicate":
            verdict = _backwards(verdict, compare(reading, readings[number]))
        if verdict.action == "duplicate" and rival.scope != fact.scope:
            verdict = _UNRELATED
        elif verdict.action == "update" and rival.key and rival.confirmed_at <= when:
            # A key's value changes by its key, never on a guess.
            verdict = Verdict("dispute", verdict.reason)
        verdicts[number] = verdict
    return verdicts


def _exact_verdict(fact: Fact, rival: Rival, same_text: bool, resolve: bool) -> Verdict:
    same_key = fact.key is not None and rival.key == fact.key
    if not same_text:
        return _SAME_KEY if same_key else _UNRELATED
    may_merge = same_key or (resolve and None in (fact.key, rival.key))
    return _SAME_TEXT if may_merge and rival.scope == fact.scope else _UNRELATED


def _backwards(forwards: Verdict, verdict: Verdict) -> Verdict:
    """The verdict on a backfilled fact, from the verdicts with each fact taken as the newer."""
    # Only `judge` saw the store's evidence that a relation holds several values.
    if verdict.action == "duplicate" or (verdict.action == "dispute" and forwards.action == "add"):
        return _UNRELATED
    return verdict
