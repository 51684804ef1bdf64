"""The facts that go into a prompt, and the check on the ids that come back."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from memkit.facts import Fact, Hit, short
from memkit.memory import Memory
from memkit.recall.block import render_block

_HITS_PER_QUERY = 30
# A long text is searched for by its opening. The model still gets the whole of it.
_LONGEST_QUERY = 1000
_ID = r"[0-9a-f]{8}(?:[0-9a-f]{24})?"
_CITATION = rf"\[\s*{_ID}(?:[\s,;]+{_ID})*\s*\]"


class Knowledge(NamedTuple):
    block: str  # "" when nothing bears on the task
    facts: list[Fact]

    def check(self, ids: Iterable[str]) -> tuple[list[Fact], list[str]]:
        """The offered facts that these ids name, and the ids that name none."""
        offered = {name: fact for fact in self.facts for name in (fact.id, short(fact.id))}
        named = dict.fromkeys(one.strip("[] ").lower() for one in ids)
        known = {offered[one].id: offered[one] for one in named if one in offered}
        return list(known.values()), [one for one in named if one not in offered]

    def citations(self, text: str) -> tuple[list[Fact], list[str]]:
        """`check`, for the ids that a text cites in square brackets."""
        return self.check(re.findall(_ID, " ".join(re.findall(_CITATION, text.lower()))))


def unknown_ids_warning(ids: Sequence[str]) -> str:
    return f"The model cited ids that are not among the facts it was given: {', '.join(ids)}."


def gather(
    memory: Memory,
    queries: Sequence[str],
    *,
    budget: int,
    scope: str | None,
    all_scopes: bool,
    briefing: bool,
) -> Knowledge:
    queries = [query[:_LONGEST_QUERY] for query in queries if query.strip()]
    results = [
        memory.search(query, limit=_HITS_PER_QUERY, scope=scope, all_scopes=all_scopes, log=False)
        for query in queries
    ]
    # The best hit of each query, then the second best, so that no query crowds out another.
    hits = [one[rank] for rank in range(_HITS_PER_QUERY) for one in results if rank < len(one)]
    task = " ".join(queries)[:_LONGEST_QUERY]
    page = memory.context(query=task, budget=budget, scope=scope, all_scopes=all_scopes, log=False)
    briefed = [fact for fact in page.facts if briefing or fact.pinned]
    hits += (Hit(fact, 0.0, memory.disputed_by(fact.id), {}) for fact in briefed)
    # The best match comes even before pinned facts, which alone could fill the budget.
    hits[1:] = sorted(hits[1:], key=lambda hit: not hit.fact.pinned)
    distinct = list({hit.id: hit for hit in hits}.values())
    block, facts = render_block(distinct, heading="What is known", budget=budget, dated=True)
    memory.activity.record("search", [fact.id for fact in facts], task)
    return Knowledge(block, facts)
