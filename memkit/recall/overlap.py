"""How far each fact overlaps the task at hand, which is a query or else the branch's name."""

import math

from memkit.checkout import find_checkout
from memkit.store.session import Session
from memkit.text import LONGEST_TEXT

_MOST_POINTS = 12
_MOST_TERMS = 8
# A fact that holds this many of the task's rarest terms is as relevant as a fact gets.
_ENOUGH_TERMS = 3
_TRUNKS = ("main", "master", "trunk", "develop", "development", "dev")
_KINDS_OF_BRANCH = "bug bugfix chore feat feature fix hotfix refactor wip".split()


def task_of(query: str | None, folder: str | None) -> str:
    if query and not query.isspace():
        return query[:LONGEST_TEXT]
    checkout = find_checkout(folder)
    branch = checkout.branch if checkout else None
    if not branch or branch in _TRUNKS:
        return ""
    # What comes before a slash is a kind of work or a person's name.
    first, slash, rest = branch.partition("/")
    words = "".join(char if char.isalnum() else " " for char in (rest if slash else first)).split()
    return " ".join(word for word in words if word.lower() not in _KINDS_OF_BRANCH)


def overlap_levels(session: Session, task: str) -> dict[int, set[int]]:
    """The seqs of the facts that share a term with the task, by their points for it."""
    if not task:
        return {}
    from memkit.recall.terms import analyse, terms_of

    counts = session.terms.frequencies(list(dict.fromkeys(terms_of(analyse(task)))))
    facts = sum(size.facts for size in session.terms.scope_sizes().values())
    terms = sorted(counts, key=lambda term: (counts[term], term))[:_MOST_TERMS]
    weights = [math.log(1 + facts / counts[term]) for term in terms]
    # Split by set operations, which are many times faster than a sum for each fact.
    groups: list[tuple[float, set[int]]] = []
    for term, weight in zip(terms, weights, strict=True):
        holders = set(session.shelves.holders(term))
        for held, seqs in groups[:]:
            if both := seqs & holders:
                seqs -= both
                holders -= both
                groups.append((held + weight, both))
        groups.append((weight, holders))
    levels: dict[int, set[int]] = {}
    for held, seqs in groups:
        share = min(1.0, held / sum(weights[:_ENOUGH_TERMS]))
        levels.setdefault(max(1, round(_MOST_POINTS * share)), set()).update(seqs)
    return levels
