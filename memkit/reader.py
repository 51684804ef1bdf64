"""The half of `Memory` that opens a store and reads it."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import islice
from typing import TYPE_CHECKING, Self

from memkit.activity import Activity
from memkit.checkout import find_checkout
from memkit.errors import HostNotice, InvalidInput
from memkit.facts import Briefing, Dispute, Fact, Hit, Owner, Triple
from memkit.recall.block import DEFAULT_BUDGET, LARGEST_BUDGET
from memkit.recall.ids import find
from memkit.recall.semantic.service import Lately, Semantics
from memkit.scopes import resolve_scope, scopes_of
from memkit.settings import Settings, load_settings
from memkit.store import LOCK_WAIT_SECONDS, open_store
from memkit.store.contract import View
from memkit.text import clean_label, clean_tags
from memkit.times import Moment, parse_as_of, parse_duration

if TYPE_CHECKING:
    from memkit.upkeep.usage import Usage

# `Memory.list` hides the builtin inside the class.
Hits = list[Hit]
Facts = list[Fact]
Ids = list[str]
Triples = list[Triple]
Disputes = list[Dispute]

MOST_HITS = 10_000


def _log(message: str) -> None:
    import logging

    logging.getLogger("memkit").warning(message)


class Reader:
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
        self._lately = Lately()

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

    def for_owner(self, tenant: str, user: str) -> Self:
        """Another user's memory, on the same connection."""
        twin = copy(self)
        twin.owner = Owner(clean_label(tenant, "tenant"), clean_label(user, "user"))
        twin.activity = Activity(self.store if self.activity.enabled else None, twin.owner)
        return twin

    def user_of(self, fact_id: str) -> str | None:
        """Which of this tenant's users has the fact with this whole id."""
        with self.store.reading(self.owner) as session:
            return session.facts.user_of(self.owner.tenant, fact_id) if fact_id.isalnum() else None

    def reporting_to(self, on_notice: Callable[[str], None]) -> Self:
        """This memory, on the same connection, with another listener for its notices."""
        twin = copy(self)
        twin._on_notice, twin._noticed = on_notice, set()
        return twin

    def notice(self, message: str) -> None:
        if message not in self._noticed:
            self._noticed.add(message)
            self._on_notice(message)

    @property
    def semantics(self) -> Semantics:
        """The way to this store's embedder: `memory.semantics.embedder()`."""
        return Semantics(self.store, self.owner, self.settings, self.notice, self._lately)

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
        log: bool = True,
    ) -> Hits:
        """The facts that best answer a query, of those that are current or were at `as_of`.

        A caller that shows only some of the hits passes `log=False`, and records those itself.
        """
        if not 0 <= limit <= MOST_HITS:
            raise InvalidInput(f"The limit must be between 0 and {MOST_HITS:,}.")
        view = self.view(scope, all_scopes=all_scopes, tags=tags, as_of=as_of)
        hits = self.find(query, view, limit=limit) if limit else []
        if log:
            self.activity.record("search", [hit.id for hit in hits], query)
        if as_of is not None:
            with self.store.reading(self.owner) as session:
                pruned = session.tombstones.count_true(view)
            if pruned:
                gist = (
                    f"History from then has been pruned ({pruned:,} facts), so this answer may be "
                    "incomplete."
                )
                remedy = f"To bring it back: memkit import {self.store.archive_path}"
                self._on_notice(HostNotice(gist, remedy))
        return hits

    def find(self, query: str, view: View, *, limit: int) -> Hits:
        """`search` in a view that is already resolved."""
        from memkit.recall.search import search

        half_life = parse_duration(self.settings.half_life)
        meaning = self.semantics.meaning(query)
        with self.store.reading(self.owner) as session:
            return search(session, query, view, limit=limit, half_life=half_life, meaning=meaning)

    def facts(
        self,
        subject: str | None = None,
        relation: str | Sequence[str] | None = None,
        object: str | None = None,
        *,
        limit: int = 100,
        scope: str | None = None,
        all_scopes: bool = False,
    ) -> Triples:
        """Complete the missing roles from current facts. Several relations make a chain."""
        from memkit.recall.triples import complete

        relations = [relation] if isinstance(relation, str) else relation or ()
        view = self.view(scope, all_scopes=all_scopes)
        return complete(self, view, subject, relations, object, limit)

    def context(
        self,
        *,
        query: str | None = None,
        budget: int = DEFAULT_BUDGET,
        scope: str | None = None,
        all_scopes: bool = False,
        log: bool = True,
    ) -> Briefing:
        """What an agent should know before it starts, in at most `budget` characters."""
        from memkit.recall.briefing import brief
        from memkit.recall.overlap import task_of

        if not 0 <= budget <= LARGEST_BUDGET:
            raise InvalidInput(f"The budget must be between 0 and {LARGEST_BUDGET:,} characters.")
        view = self.view(scope, all_scopes=all_scopes)
        task = task_of(query, self.folder)
        half_life = parse_duration(self.settings.half_life)
        with self.store.reading(self.owner) as session:
            briefing = brief(session, view, task, budget=budget, half_life=half_life)
        if log:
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
        after: str | None = None,
    ) -> Iterator[Fact]:
        """Current facts, newest first; with `ended`, also those that no longer are."""
        from memkit.recall.listing import newest_first

        view = self.view(scope, all_scopes=all_scopes, tags=tags)
        start = self.get(after) if after else None
        return islice(newest_first(self.store, self.owner, view, hidden=ended, after=start), limit)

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

    def tags(self, *, scope: str | None = None, all_scopes: bool = False) -> dict[str, int]:
        """How many current facts have each tag, commonest first."""
        view = self.view(scope, all_scopes=all_scopes)
        with self.store.reading(self.owner) as session:
            counts = session.shelves.tag_counts(view)
        return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))

    def usage(self) -> "Usage":
        """Which current facts, of any scope, have been shown, never shown, or have misled."""
        from memkit.upkeep.usage import usage

        return usage(self.store, self.owner, self.view(all_scopes=True))
