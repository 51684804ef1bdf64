"""Which embedder a `Memory` uses, and going on by words when it fails. Imports no numpy."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from memkit.errors import EmbedderUnavailable, HostNotice
from memkit.facts import Owner
from memkit.settings import Settings
from memkit.store.contract import Store

if TYPE_CHECKING:
    from memkit.models.embedder import Embedder
    from memkit.recall.semantic.kin import Kin
    from memkit.recall.semantic.meaning import Meaning
    from memkit.remember.intake import Draft

OFF = "off"
_RECHECK_SECONDS = 2.0
# So that a dead endpoint costs a long pipe one time-out, not one for each batch.
_RETRY_SECONDS = 60.0


class Lately:
    """What a `Memory` last learned about its embedder, and for how long to believe it."""

    def __init__(self) -> None:
        self.chosen: str | None = None
        self.failure = ""
        self.forget()

    def forget(self) -> None:
        self.chosen_until = self.failing_until = float("-inf")


class Semantics:
    """Call none of this inside a transaction: a model is slow, and may be across a network."""

    def __init__(
        self,
        store: Store,
        owner: Owner,
        settings: Settings,
        notice: Callable[[str], None],
        lately: Lately,
    ) -> None:
        self.store = store
        self.owner = owner
        self.settings = settings
        self.notice = notice
        self.lately = lately

    def name(self) -> str | None:
        """The model that the settings name, else the one that the store remembers."""
        if named := self.settings.embedder:
            return None if named == OFF else named
        if time.monotonic() > self.lately.chosen_until:
            chosen = None
            if self.store.exists():
                with self.store.reading(self.owner) as session:
                    chosen = session.vectors.chosen_model()
            if chosen != self.lately.chosen:
                self.lately.forget()
            self.lately.chosen = chosen
            self.lately.chosen_until = time.monotonic() + _RECHECK_SECONDS
        return self.lately.chosen

    def open(self, name: str | None, *, fetch: bool) -> "Embedder":
        try:
            from memkit.models.embedder import DEFAULT_MODEL, open_embedder

            url, key = self.settings.embedder_url, self.settings.embedder_key
            return open_embedder(name or DEFAULT_MODEL, url=url, key=key, fetch=fetch)
        except ImportError as error:
            raise EmbedderUnavailable.lacking(error) from None

    def embedder(self) -> "Embedder | None":
        """None if there is none or, after a notice, if it is missing or broken.

        Use it inside `falling_back`, and give it only masked text.
        """
        if not (name := self.name()):
            return None
        if time.monotonic() < self.lately.failing_until:
            self.notice(self.lately.failure)
            return None
        with self.falling_back():
            # A store may have come from anywhere, so its choice never starts a download.
            return self.open(name, fetch=bool(self.settings.embedder))
        return None

    @contextmanager
    def falling_back(self) -> Iterator[None]:
        """Turn an embedder's failure into a notice, and carry on after the block."""
        try:
            yield
        except EmbedderUnavailable as error:
            self.lately.failure = HostNotice("Going by words alone.", error)
            self.lately.failing_until = time.monotonic() + _RETRY_SECONDS
            self.notice(self.lately.failure)

    def kin(self, drafts: "Sequence[Draft]") -> "Kin | None":
        if drafts and (embedder := self.embedder()):
            from memkit.recall.semantic.kin import Kin

            with self.falling_back():
                return Kin(self.store, self.owner, embedder, drafts)
        return None

    def index_fact(self, fact_id: str) -> None:
        """Give a vector to a fact that was written without one."""
        if embedder := self.embedder():
            from memkit.recall.semantic.indexing import index_one

            with self.falling_back():
                index_one(self.store, self.owner, embedder, fact_id)

    def fill_in(self) -> int:
        """Do so for every such fact, of every user. Returns how many there were."""
        indexed = 0
        if embedder := self.embedder():
            from memkit.recall.semantic.indexing import Backlog

            with self.falling_back():
                for count in Backlog(self.store, embedder).work():
                    indexed += count
        return indexed

    def meaning(self, query: str) -> "Meaning | None":
        from memkit.recall.query import LONGEST_QUERY

        has_meaning = len(query) <= LONGEST_QUERY and any(map(str.isalnum, query))
        if has_meaning and (embedder := self.embedder()):
            from memkit.recall.semantic.meaning import meaning_of

            with self.falling_back():
                return meaning_of(self.store, self.owner, embedder, query, self.notice)
        return None
