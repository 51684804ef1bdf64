"""The service that every surface calls."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import islice
from typing import TYPE_CHECKING, Any, Self

from memkit.activity import Activity
from memkit.checkout import find_checkout
from memkit.errors import InvalidInput
from memkit.facts import AddResult, Briefing, Dispute, Fact, Hit, Owner
from memkit.recall.ids import find
from memkit.scopes import resolve_scope, scopes_of
from memkit.settings import Settings, load_settings
from memkit.store import LOCK_WAIT_SECONDS, open_store
from memkit.store.contract import View
from memkit.text import clean_label, clean_tags
from memkit.times import Duration, Moment, parse_as_of, parse_duration

if TYPE_CHECKING:
    from memkit.remember.intake import Draft
    from memkit.upkeep.consolidation import Consolidation

# `Memory.list` hides the builtin inside the class.
Hits = list[Hit]
Facts = list[Fact]
Ids = list[str]
Disputes = list[Dispute]
Results = list[AddResult]

MOST_HITS = 10_000


def _log(message: str) -> None:
    import logging

    logging.getLogger("memkit").warning(message)


class Memory:
    """One user's facts in a store. Safe to share between threads, and beside other processes.

    `db` is a path, by default the command line's store. `folder` is where the `repo` and `branch`
    scopes resolve, by default the working directory. `on_notice` hears each fallback once.

    Each method imports what it needs, so that a command starts up with only its own half.
    """

    def __init__(
        self,
        db: str | os.PathLike[str] | None = None,
        *,
        tenant: str = "default",
        user: str = "default",
        folder: str | None = None,
        settings: Settings | None = None,
        lock_wait: float = LOCK_WAIT_SECONDS,
        on_notice: Callable[[str], None] = _log,
    ) -> None:
        self.settings = settings or load_settings(db=None if db is None else os.fspath(db))
        self.owner = Owner(clean_label(tenant, "tenant"), clean_label(user, "user"))
        self.folder = folder
        self.store = open_store(self.settings.db, lock_wait=lock_wait)
        self.activity = Activity(self.store, self.owner)
        self._on_notice = on_notice
        self._noticed: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    def rehearsal(self) -> Self:
        """This memory for a dry run: its writes vanish when it closes, and it asks no model."""
        twin = copy(self)
        twin.store = self.store.rehearsal()
        twin.activity = Activity(None, self.owner)
        twin.settings = self.settings._replace(resolver="off")
        return twin

    def notice(self, message: str) -> None:
        if message not in self._noticed:
            self._noticed.add(message)
            self._on_notice(message)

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
            resolve=resolve,
            allow_secrets=allow_secrets,
        )
        (result,) = self.write([intake.draft(fields)])
        return self._reviewed(result)

    def add_many(
        self, items: Iterable[str | Mapping[str, Any]], **defaults: Any
    ) -> Iterator[AddResult]:
        """Lazily add texts, or mappings of `add`'s arguments, committing in batches.

        A bad item raises, but only after the items before it are stored and their results given.
        """
        from memkit.remember.batches import batched
        from memkit.remember.intake import Intake

        for drafts in batched(map(Intake(self.folder, **defaults).draft, items)):
            yield from self.write(drafts)

    def write(self, drafts: "Sequence[Draft]") -> Results:
        """Store what an `Intake` drafted, in one transaction, without waiting for a resolver."""
        from memkit.remember.writer import Writer

        with self.store.writing(self.owner) as session:
            writer = Writer(session, asking=self.settings.resolver != "off")
            return [writer.write(draft) for draft in drafts]

    def update(
        self, fact_id: str, text: str, *, allow_secrets: bool = False, **changes: Any
    ) -> AddResult:
        """Correct a fact. The new version keeps its scope, key, tags and the like."""
        from memkit.remember.corrections import correct

        with self.store.writing(self.owner) as session:
            return correct(
                session, fact_id, {"text": text, "allow_secrets": allow_secrets, **changes}
            )

    def restore(self, fact_id: str) -> Fact:
        """Undo a supersession, a merge, a forget or an expiry."""
        from memkit.remember.corrections import restore

        with self.store.writing(self.owner) as session:
            return restore(session, find(session, fact_id))

    def forget(self, fact_id: str) -> Fact:
        """Hide a fact, reversibly. What it replaced stays replaced."""
        from memkit.remember.corrections import forget

        with self.store.writing(self.owner) as session:
            return forget(session, find(session, fact_id))

    def forget_scope(self, scope: str) -> Facts:
        from memkit.remember.corrections import facts_in, forget

        view = self.view(resolve_scope(scope, self.folder))
        with self.store.writing(self.owner) as session:
            return [forget(session, fact) for fact in facts_in(session, view, live=True)]

    def purge(self, fact_id: str) -> Ids:
        """Erase a fact for good, even one already pruned. Returns its id and its merged copies'."""
        from memkit.upkeep.purge import purge_one

        return purge_one(self.store, self.owner, fact_id)

    def purge_scope(self, scope: str) -> Ids:
        from memkit.upkeep.purge import purge_all

        return purge_all(self.store, self.owner, self.view(resolve_scope(scope, self.folder)))

    def settle(self, fact_id: str, other_id: str | None = None, *, replace: bool) -> Dispute:
        """Decide a dispute, named by either fact: the new replaces the old, or both hold."""
        from memkit.remember.corrections import find_dispute, settle

        reason = "It was settled that " + (
            "the newer fact replaces it." if replace else "both hold."
        )
        with self.store.writing(self.owner) as session:
            old, new, _ = find_dispute(session, fact_id, other_id)
            settle(session, old, new, replaces=replace, reason=reason)
            return Dispute(find(session, old.id), find(session, new.id), reason)

    def feedback(self, fact_id: str, outcome: str) -> Fact:
        """Say that a fact "helped" or "misled", which moves it in searches and briefings."""
        from memkit.remember.feedback import rate

        with self.store.writing(self.owner) as session:
            return rate(session, find(session, fact_id), outcome)

    # Reading

    def view(
        self,
        scope: str | None = None,
        *,
        all_scopes: bool = False,
        tags: Sequence[str] = (),
        as_of: Moment | None = None,
    ) -> View:
        """What a read sees: one scope, all of them, or else global, this repo and this branch."""
        if scope is not None and all_scopes:
            raise InvalidInput("Choose one scope or all scopes, not both.")
        if scope is not None:
            scopes: tuple[str, ...] | None = (resolve_scope(scope, self.folder),)
        else:
            scopes = None if all_scopes else scopes_of(find_checkout(self.folder))
        moment = None if as_of is None else parse_as_of(as_of).timestamp()
        return View(time.time(), scopes, clean_tags(tags), moment)

    def search(
        self,
        query: str,
        *,
        limit: int = 10,
        scope: str | None = None,
        all_scopes: bool = False,
        tags: Sequence[str] = (),
        as_of: Moment | None = None,
    ) -> Hits:
        """The facts that best answer a query, of those that are current or were at `as_of`."""
        from memkit.recall.search import search

        if not 0 <= limit <= MOST_HITS:
            raise InvalidInput(f"The limit must be between 0 and {MOST_HITS:,}.")
        view = self.view(scope, all_scopes=all_scopes, tags=tags, as_of=as_of)
        half_life = parse_duration(self.settings.half_life)
        with self.store.reading(self.owner) as session:
            hits = search(session, query, view, limit=limit, half_life=half_life) if limit else []
            pruned = as_of is not None and session.tombstones.count_true(view)
        if pruned:
            self._on_notice(
                f"History from then has been pruned ({pruned:,} facts), so this answer may be "
                f"incomplete. To bring it back: memkit import {self.store.archive_path}"
            )
        return hits

    def context(
        self,
        *,
        query: str | None = None,
        budget: int = 3000,
        scope: str | None = None,
        all_scopes: bool = False,
    ) -> Briefing:
        """What an agent should know before it starts, in at most `budget` characters."""
        from memkit.recall.briefing import brief
        from memkit.recall.overlap import task_of

        view = self.view(scope, all_scopes=all_scopes)
        task = task_of(query, self.folder)
        half_life = parse_duration(self.settings.half_life)
        with self.store.reading(self.owner) as session:
            briefing = brief(session, view, task, budget=budget, half_life=half_life)
        self.activity.record("context", [fact.id for fact in briefing.facts], query)
        return briefing

    def list(
        self,
        *,
        limit: int | None = None,
        scope: str | None = None,
        all_scopes: bool = False,
        tags: Sequence[str] = (),
        ended: bool = False,
    ) -> Iterator[Fact]:
        """Current facts, newest first; with `ended`, also those that no longer are."""
        from memkit.recall.listing import newest_first

        view = self.view(scope, all_scopes=all_scopes, tags=tags)
        return islice(newest_first(self.store, self.owner, view, hidden=ended), limit)

    def get(self, fact_id: str) -> Fact:
        """A fact, current or not, by any unique prefix of its id."""
        with self.store.reading(self.owner) as session:
            return find(session, fact_id)

    def history(self, fact_id: str) -> Facts:
        """Every version of a fact, oldest first, from any of their ids."""
        with self.store.reading(self.owner) as session:
            fact = find(session, fact_id)
            return session.facts.versions(fact.lineage) if fact.lineage else [fact]

    def replaced(self, fact_id: str) -> Facts:
        """The facts that this one, given by its whole id, directly superseded."""
        with self.store.reading(self.owner) as session:
            return session.facts.predecessors(fact_id)

    def disputed_by(self, fact_id: str) -> Ids:
        """The ids of newer facts that may replace this one, given by its whole id."""
        with self.store.reading(self.owner) as session:
            return [new.id for _, new, _ in session.links.against(View(time.time()), [fact_id])]

    def disputes(
        self, *, limit: int | None = None, scope: str | None = None, all_scopes: bool = False
    ) -> Disputes:
        """Pairs of current facts of which the newer may replace the older, newest first."""
        view = self.view(scope, all_scopes=all_scopes)
        with self.store.reading(self.owner) as session:
            return session.links.disputes(view, limit)

    # Upkeep

    def consolidate(
        self, *, retention: Duration | None = None, archive: bool = True, dry_run: bool = False
    ) -> "Consolidation":
        """Settle, merge and prune, for every user of the store. Nothing current is removed."""
        from memkit.upkeep.consolidation import consolidate

        seconds = parse_duration(self.settings.retention if retention is None else retention)
        if not dry_run:
            return consolidate(self.store, self.settings, seconds, archive, self.notice)
        with self.rehearsal() as twin:
            return twin.consolidate(retention=seconds, archive=False)

    def _reviewed(self, result: AddResult) -> AddResult:
        if self.settings.resolver == "off":
            return result
        from memkit.remember.arbiter import Arbiter

        return Arbiter(self.store, self.settings, self.notice).review(self.owner, result)
