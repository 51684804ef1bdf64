"""Choosing which facts to score, in time that does not grow with the store.

Every holder of the query's rare terms is read. Common terms are read in combination, weightiest
combination first, until the facts already found match more than the next one could.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import combinations
from math import prod

from memkit.recall.ranking import Ranker
from memkit.store.contract import View
from memkit.store.term_index import Candidate, TermIndex

_RARE_HOLDERS = 150
_DEPTH = 50
_MOST_COMMON_TERMS = 6
_MOST_COMBINATIONS = 8
_MOST_POSTINGS = 4000.0
_SKIPPED_FOR_THE_PRICE_OF_ONE = 40


def gather(index: TermIndex, view: View, ranker: Ranker, limit: int) -> dict[int, Candidate]:
    weights = ranker.weights | ranker.date_weights
    depth = max(_DEPTH, 2 * limit)
    rare, common = _split(ranker, max(_RARE_HOLDERS, depth), history=view.as_of is not None)
    found: dict[int, Candidate] = {}
    coverage: list[float] = []

    def read(clauses: Sequence[Sequence[str]], most: int) -> None:
        for fact in index.matching(view, clauses, most):
            if fact.seq not in found:
                found[fact.seq] = fact
                held = weights.keys() & fact.terms.split()
                coverage.append(sum(weights[term] for term in sorted(held)))

    if rare:
        read([rare], max(_RARE_HOLDERS, depth))
    tried, postings_left = 0, _MOST_POSTINGS
    for terms in _combinations(common, weights):
        if not ranker.asks_only_a_date and ranker.date_weights.keys() >= set(terms):
            continue
        best = nlargest(limit, coverage)
        if len(best) == limit and best[-1] > sum(weights[term] for term in terms):
            break
        # A fact that has every word is looked for at any cost; lesser matches, within a budget.
        if len(terms) > 1 and (rare or len(terms) < len(common)):
            cost = _postings_to_scan(ranker, terms, depth)
            if cost > postings_left or (tried := tried + 1) > _MOST_COMBINATIONS:
                continue
            postings_left -= cost
        read([[term] for term in terms], depth)
    return found


def _postings_to_scan(ranker: Ranker, terms: Sequence[str], depth: int) -> float:
    """Before `depth` facts with all the terms turn up by chance, or the rarest term runs out."""
    rarest, *others = (ranker.frequencies.get(term, 1) for term in terms)
    share = min(1.0, depth / rarest * prod(ranker.facts / holders for holders in others))
    return share * (rarest + sum(others) / _SKIPPED_FOR_THE_PRICE_OF_ONE)


def _split(ranker: Ranker, budget: int, *, history: bool) -> tuple[list[str], list[str]]:
    """The rare terms and the common ones, each rarest first."""
    counts = ranker.frequencies
    terms = sorted([*ranker.weights, *ranker.date_weights], key=lambda t: (counts.get(t, 0), t))
    rare = 0
    # The counts say nothing of how many ended facts hold a term.
    while not history and rare < len(terms) and counts[terms[rare]] <= budget:
        budget -= counts[terms[rare]]
        rare += 1
    return terms[:rare], terms[rare:]


def _combinations(terms: list[str], weights: dict[str, float]) -> Iterator[tuple[str, ...]]:
    few = terms[:_MOST_COMMON_TERMS]
    sizes = {size for size in (len(few), len(few) - 1, 2) if size > 1}
    groups = {group for size in sizes for group in combinations(few, size)}
    groups.update((term,) for term in terms)
    if terms:
        groups.add(tuple(terms))
    return iter(sorted(groups, key=lambda group: (-sum(weights[term] for term in group), group)))
