"""Grouping drafts into transactions."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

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
