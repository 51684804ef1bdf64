"""Grouping drafts into transactions."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

_Draft = TypeVar("_Draft")
_MOST_DRAFTS = 2000
_MOST_CHARACTERS = 400_000
_LONGEST_WAIT_SECONDS = 0.5


def batched(
    drafts: Iterable[_Draft], size: Callable[[Any], int] = lambda draft: len(draft.reading.text)
) -> Iterator[list[_Draft]]:
    """If `drafts` fails, what it gave before is yielded first, and then the error is raised."""
    batch: list[_Draft] = []
    characters, started = 0, time.monotonic()
    source = iter(drafts)
    while True:
        try:
            draft = next(source, None)
        except Exception:
            if batch:
                yield batch
            raise
        if draft is None:
            break
        batch.append(draft)
        characters += size(draft)
        slow = time.monotonic() - started > _LONGEST_WAIT_SECONDS
        if slow or len(batch) == _MOST_DRAFTS or characters > _MOST_CHARACTERS:
            yield batch
            batch, characters, started = [], 0, time.monotonic()
    if batch:
        yield batch


class Ahead(Generic[_Draft]):
    """Batches, of which the next can be drafted on another thread while the last is committed.

    Only a commit leaves the interpreter free for long. Any earlier, the threads would take turns.
    """

    def __init__(self, batches: Iterator[list[_Draft]]) -> None:
        self._batches = batches
        self._ready: SimpleQueue[list[_Draft] | BaseException] = SimpleQueue()
        self._begun = False

    def begin_next(self) -> None:
        self._begun = True
        # A daemon, since it may be waiting for input that never comes.
        threading.Thread(target=self._draft, daemon=True).start()

    def __iter__(self) -> Iterator[list[_Draft]]:
        while True:
            if not self._begun:
                self._draft()
            batch, self._begun = self._ready.get(), False
            if isinstance(batch, BaseException):
                raise batch
            if not batch:
                return
            yield batch

    def _draft(self) -> None:
        try:
            self._ready.put(next(self._batches, []))
        except BaseException as problem:  # noqa: BLE001 - raised again by the reader
            self._ready.put(problem)
