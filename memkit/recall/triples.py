"""Completing a pattern's missing roles, along a chain of relations if need be."""

from collections.abc import Sequence
from itertools import islice

from memkit.errors import InvalidInput
from memkit.facts import Fact, Roles, Triple
from memkit.reader import Reader
from memkit.recall.roles import Pattern, holding, roles_of
from memkit.store.contract import View
from memkit.text import clean_label

_MOST_HOPS = 8
_MOST_BRANCHES = 200
_INEXACT_CANDIDATES = 60

_Path = tuple[str | None, list[Triple]]  # where it has got to, and its steps


def complete(
    memory: Reader,
    view: View,
    subject: str | None,
    relations: Sequence[str],
    value: str | None,
    limit: int,
) -> list[Triple]:
    """Each relation leads on from the last one's object. `value` is the last object."""
    if subject is None and value is None and not relations:
        raise InvalidInput("Give a subject, a relation or an object.")
    if len(relations) > _MOST_HOPS:
        raise InvalidInput(f"A chain has at most {_MOST_HOPS} relations.")
    subject, value, *hops = (
        None if name is None else clean_label(name, "role") for name in (subject, value, *relations)
    )
    # With only the far end known, a chain is followed backwards from it.
    backwards = subject is None and value is not None
    near, far = (value, subject) if backwards else (subject, value)
    hops = (hops[::-1] if backwards else hops) or [None]
    paths: list[_Path] = [(near, [])]
    for number, relation in enumerate(hops, start=1):
        is_last = number == len(hops)
        most = limit if is_last else _MOST_BRANCHES + 1
        longer: list[_Path] = []
        for start, path in paths:
            ends = (start, far if is_last else None)
            pattern = Pattern(ends[backwards], relation, ends[not backwards])
            for step in _matching(memory, view, pattern, most - len(longer)):
                longer.append((step.subject if backwards else step.object, [*path, step]))
        if not is_last and len(longer) == most:
            memory.notice(f"Only {_MOST_BRANCHES} branches of the chain were followed.")
        paths = longer if is_last else longer[:_MOST_BRANCHES]
    return [
        path[-1]._replace(
            score=min(step.score for step in path), via=[step.fact for step in path[:-1]]
        )
        for _, path in paths
    ]


def _matching(memory: Reader, view: View, pattern: Pattern, limit: int) -> list[Triple]:
    if limit <= 0:
        return []
    with memory.store.reading(memory.owner) as session:
        exact = list(islice(holding(session, view, pattern), limit))
    if exact:
        return [Triple(*roles, fact, 1.0, []) for fact, roles in exact]
    if embedder := memory.semantics.embedder():
        from memkit.recall.semantic.binding import best_matches

        candidates = _candidates(memory, view, pattern)
        with memory.semantics.falling_back():
            matches = best_matches(memory.store, memory.owner, embedder, pattern, candidates)
            return [Triple(*roles, fact, score, []) for fact, roles, score in matches[:limit]]
    return []


def _candidates(memory: Reader, view: View, pattern: Pattern) -> list[tuple[Fact, Roles]]:
    """Facts about a known subject or object, and facts near the pattern in meaning."""
    found: dict[str, tuple[Fact, Roles]] = {}
    hits = memory.find(" ".join(filter(None, pattern)), view, limit=_INEXACT_CANDIDATES)
    with memory.store.reading(memory.owner) as session:
        for anchor in (Pattern(subject=pattern.subject), Pattern(object=pattern.object)):
            anchored = holding(session, view, anchor, 5000) if any(anchor) else iter(())
            found.update((pair[0].id, pair) for pair in islice(anchored, _INEXACT_CANDIDATES))
    found.update((hit.id, (hit.fact, roles)) for hit in hits if (roles := roles_of(hit.fact)))
    return list(found.values())
