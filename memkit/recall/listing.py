"""Every fact of a view, newest first, in constant memory."""

from collections.abc import Iterator
from heapq import merge

from memkit.facts import Fact, Owner
from memkit.store.contract import Store, View

_FIRST_PAGE = 16
_FACTS_IN_MEMORY = 2000


def newest_first(
    store: Store, owner: Owner, view: View, *, hidden: bool, after: Fact | None = None
) -> Iterator[Fact]:
    with store.reading(owner) as session:
        sizes = session.terms.scope_sizes()
    shelves = [
        (scope, live)
        for scope, size in sizes.items()
        if view.scopes is None or scope in view.scopes
        for live, wanted in ((True, size.facts), (False, hidden and size.ended))
        if wanted
    ]
    largest_page = max(_FIRST_PAGE, _FACTS_IN_MEMORY // (len(shelves) or 1))

    def pages(scope: str, live: bool) -> Iterator[Fact]:
        last, size = after, _FIRST_PAGE
        while True:
            # A transaction per page, so that a reader paused in a pager holds nothing back.
            with store.reading(owner) as session:
                page = session.facts.page(
                    view, scope, live=live, hidden=hidden, after=last, limit=size
                )
            yield from page
            if len(page) < size:
                return
            last, size = page[-1], min(size * 4, largest_page)

    return merge(*(pages(*shelf) for shelf in shelves), key=lambda fact: fact.order, reverse=True)
