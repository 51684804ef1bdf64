"""The service that every surface calls. Its reads are in reader.py."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TextIO

from memkit.errors import InvalidInput
from memkit.facts import AddResult, Dispute, Fact, Roles
from memkit.reader import Facts, Ids, Reader
from memkit.recall.block import Recalled
from memkit.recall.ids import find
from memkit.scopes import resolve_scope
from memkit.times import Duration, Moment, parse_duration

if TYPE_CHECKING:
    from memkit.remember.intake import Draft
    from memkit.upkeep.consolidation import Consolidation

Results = list[AddResult]


class _Undo(Exception):
    """Rolls a transaction back."""


class Memory(Reader):
    """One user's facts in a store. Safe to share between threads, and beside other processes.

    `db` is a path, by default the command line's store. `folder` is where the `repo` and `branch`
    scopes resolve, by default the working directory. `on_notice` hears each fallback once.

    Each method imports what it needs, so that a command starts up with only its own half.
    """

    # Writing

    def add(
        self,
        text: str,
        *,
        scope: str = "global",
        at: Moment | None = None,
        key: str | None = None,
        tags: Sequence[str] = (),
        source: str | None = None,
        thread: str | None = None,
        ttl: Duration | None = None,
        pin: bool = False,
        confidence: float = 1.0,
        metadata: Mapping[str, str] | None = None,
        resolve: bool = True,
        allow_secrets: bool = False,
    ) -> AddResult:
        """Store a fact, retiring those that it makes false. Returns once that is durable."""
        from memkit.remember.intake import Intake

        fields = {"text": text, "scope": scope, "at": at, "key": key, "tags": tags, "ttl": ttl}
        intake = Intake(
            self.folder,
            source=source,
            thread=thread,
            pin=pin,
            confidence=confidence,
            metadata=metadata,
            resolve=resolve,
            allow_secrets=allow_secrets,
        )
        (result,) = self.write([intake.draft(fields)])
        return self._reviewed(result)

    def preview(self, text: str, **fields: Any) -> AddResult:
        """What `add` would do, with nothing stored and no resolver asked."""
        from memkit.remember.intake import Intake
        from memkit.remember.writer import Writer

        draft = Intake(self.folder, **fields).draft(text)
        # Undoing a write is quicker than copying the store, if that write is all that happens.
        if self.store.exists() and not self.semantics.name():
            with suppress(_Undo), self.store.writing(self.owner) as session:
                result = Writer(session).write(draft)
                raise _Undo
            return result
        with self.rehearsal() as twin:
            return twin.write([draft])[0]

    def add_many(
        self, items: Iterable[str | Mapping[str, Any]], **defaults: Any
    ) -> Iterator[AddResult]:
        """Lazily add texts, or mappings of `add`'s arguments, committing in batches.

        A bad item raises, but only after the items before it are stored and their results given.
        An item that is memkit's own output, such as a line of a briefing, is skipped.
        """
        from memkit.remember.batches import batched
        from memkit.remember.intake import Intake

        intake = Intake(self.folder, **defaults)

        def drafts() -> Iterator["Draft"]:
            for item in items:
                try:
                    yield intake.draft(item)
                except Recalled:
                    self.notice("Text that was recalled from memkit was not stored again.")

        for batch in batched(drafts()):
            yield from self.write(batch)

    def write(
        self, drafts: "Sequence[Draft]", on_commit: Callable[[], None] | None = None
    ) -> Results:
        """Store what an `Intake` drafted, in one transaction, without waiting for a resolver.

        `on_commit` is called as the commit begins.
        """
        from memkit.remember.writer import Writer

        kin = self.semantics.kin(drafts)
        with self.store.writing(self.owner) as session:
            writer = Writer(session, asking=self.settings.resolver != "off", kin=kin)
            results = [writer.write(draft) for draft in drafts]
            if on_commit:
                session.flush()
                on_commit()
        self._log_updates(results)
        return results

    def relate(
        self, subject: str, relation: str, object: str, *, multi: bool = False, **fields: Any
    ) -> AddResult:
        """Store a fact by its roles. A new object replaces the old one, unless `multi`."""
        from memkit.remember.relating import draft_relation, other_objects
        from memkit.remember.writer import Writer

        draft = draft_relation(self.folder, Roles(subject, relation, object), fields)
        kin = self.semantics.kin([draft])
        with self.store.writing(self.owner) as session:
            rivals = [] if multi else other_objects(session, draft)
            result = Writer(session, kin=kin).write(draft._replace(multi=multi), rivals=rivals)
        self._log_updates([result])
        return result

    def update(
        self, fact_id: str, text: str, *, allow_secrets: bool = False, **changes: Any
    ) -> AddResult:
        """Correct a fact. The new version keeps its scope, key, tags and the like."""
        from memkit.remember.corrections import correct

        with self.store.writing(self.owner) as session:
            result = correct(
                session, fact_id, {"text": text, "allow_secrets": allow_secrets, **changes}
            )
        self._log_updates([result])
        self.semantics.index_fact(result.id)
        return result

    def restore(self, fact_id: str) -> Fact:
        """Undo a supersession, a merge, a forget or an expiry."""
        from memkit.remember.corrections import restore

        with self.store.writing(self.owner) as session:
            return restore(session, find(session, fact_id))

    def forget(self, fact_id: str) -> Fact:
        """Hide a fact, reversibly. What it replaced stays replaced."""
        from memkit.remember.corrections import forget

        with self.store.writing(self.owner) as session:
            fact = forget(session, find(session, fact_id))
        self.activity.record("forget", [fact.id])
        return fact

    def forget_scope(self, scope: str) -> Facts:
        from memkit.remember.corrections import facts_in, forget

        view = self.view(resolve_scope(scope, self.folder))
        with self.store.writing(self.owner) as session:
            facts = [forget(session, fact) for fact in facts_in(session, view, live=True)]
        self.activity.record("forget", [fact.id for fact in facts])
        return facts

    def purge(self, fact_id: str) -> Ids:
        """Erase a fact for good, even one already pruned. Returns its id and its merged copies'."""
        from memkit.upkeep.purge import purge_one

        return purge_one(self.store, self.owner, fact_id)

    def purge_scope(self, scope: str) -> Ids:
        from memkit.upkeep.purge import purge_all

        return purge_all(self.store, self.owner, self.view(resolve_scope(scope, self.folder)))

    def purge_user(self) -> Ids:
        """Erase every fact of this user, in every scope."""
        from memkit.upkeep.purge import purge_all

        return purge_all(self.store, self.owner, self.view(all_scopes=True))

    def settle(self, fact_id: str, other_id: str | None = None, *, replace: bool) -> Dispute:
        """Decide a dispute, named by either fact: the new replaces the old, or both hold."""
        from memkit.remember.corrections import find_dispute, settle

        reason = "It was settled that " + (
            "the newer fact replaces it." if replace else "both hold."
        )
        with self.store.writing(self.owner) as session:
            old, new, _ = find_dispute(session, fact_id, other_id)
            outcome = settle(session, old, new, replaces=replace, reason=reason)
            settled = Dispute(find(session, old.id), find(session, new.id), reason)
        if outcome == "superseded":
            self.activity.record("update", [old.id, new.id])
        return settled

    def feedback(self, fact_id: str, outcome: str) -> Fact:
        """Say that a fact "helped" or "misled", which moves it in searches and briefings."""
        from memkit.remember.feedback import rate

        with self.store.writing(self.owner) as session:
            return rate(session, find(session, fact_id), outcome)

    # Upkeep

    def consolidate(
        self, *, retention: Duration | None = None, archive: bool = True, dry_run: bool = False
    ) -> "Consolidation":
        """Settle, merge, prune and embed, for every user. Nothing current is removed."""
        from memkit.upkeep.consolidation import consolidate

        seconds = parse_duration(self.settings.retention if retention is None else retention)
        if not dry_run:
            logged = self.activity.enabled
            done = consolidate(self.store, self.settings, seconds, archive, self.notice, logged)
            return done._replace(embedded=self.semantics.fill_in())
        with self.rehearsal() as twin:
            twin.settings = twin.settings._replace(embedder="off")
            return twin.consolidate(retention=seconds, archive=False)

    def export(self, file: TextIO) -> int:
        """Write the whole store, every user's, as JSON Lines. Returns the number of facts."""
        from memkit.upkeep.transfer.exporting import export

        return export(self.store, file)

    def import_file(self, path: str | os.PathLike[str], **options: Any) -> dict[str, int]:
        """Merge an export, or add a file's facts. Returns counts; bad rows become notices."""
        from memkit.upkeep.transfer.importing import Import

        reading = {name: options.pop(name, None) for name in ("format", "encoding")}
        job = Import(self, self.notice, **options)
        with open(path, "rb") as file:
            for _ in job.run(file, os.fspath(path), **reading):
                pass
        return dict(job.tally)

    def backup(self, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Copy the store, safely even during writes."""
        if not self.store.exists():
            raise InvalidInput(f"There is no store at {self.store.name} to back up.")
        if os.path.exists(path) and not replace:
            raise InvalidInput(f"{path} exists. Pass --force to replace it.")
        self.store.backup(os.fspath(path))

    def stats(self) -> dict[str, Any]:
        from memkit.upkeep.stats import summarise

        return summarise(self)

    def _log_updates(self, results: Results) -> None:
        if ids := [one for new in results for old in new.superseded for one in (old, new.id)]:
            self.activity.record("update", ids)

    def _reviewed(self, result: AddResult) -> AddResult:
        if self.settings.resolver == "off":
            return result
        from memkit.remember.arbiter import Arbiter

        return Arbiter(self.store, self.settings, self.notice).review(self.owner, result)
