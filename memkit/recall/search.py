"""A search from end to end: candidates, their threads, scores, and the order of the hits."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from memkit.facts import Fact, Hit
from memkit.recall.candidates import gather
from memkit.recall.query import parse_query
from memkit.recall.ranking import NEIGHBOUR_SHARES, Ranker, Score
from memkit.scopes import wider_scopes
from memkit.store.contract import View
from memkit.store.session import Session
from memkit.store.term_index import Candidate, TermIndex

if TYPE_CHECKING:
    from memkit.recall.semantic.meaning import Meaning

_THREAD_SEEDS = 12
# Facts of one slot that differ by this much in similarity are told apart by the query.
_TELLING_SIMILARITY = 0.15
_REACH = max(map(abs, NEIGHBOUR_SHARES))


def search(
    session: Session,
    text: str,
    view: View,
    *,
    limit: int,
    half_life: float,
    meaning: "Meaning | None" = None,
) -> list[Hit]:
    index = session.terms
    ranker = Ranker(
        index,
        parse_query(text),
        newest=index.newest(view) if view.as_of is None else view.as_of,
        half_life=half_life,
        history=view.as_of is not None,
    )
    found = gather(index, view, ranker, limit)
    if meaning:
        meaning.widen(session, view, ranker, found, limit)
    scores = {seq: ranker.score(fact) for seq, fact in found.items()}
    totals = {seq: score.total for seq, score in scores.items()}
    seeds = _best_first(found.values(), totals)[: max(_THREAD_SEEDS, limit)]
    threads = _threads(index, view, seeds, found)
    if meaning:
        meaning.weigh(session, ranker, found)
    for seq, neighbours in threads.items():
        scores[seq] = ranker.score(found[seq], neighbours.items())
        totals[seq] = scores[seq].total
    ranked = _slots_together(_best_first(found.values(), totals), ranker, totals)[:limit]
    facts = session.facts.by_seq([seq for seq, _ in ranked])
    disputers = disputed_by(session, view, list(facts.values()))
    return [
        Hit(
            facts[seq],
            score,
            disputers.get(facts[seq].id, []),
            _explain(scores[seq], score, by_meaning=meaning is not None),
        )
        for seq, score in ranked
    ]


def disputed_by(session: Session, view: View, facts: Sequence[Fact]) -> dict[str, list[str]]:
    """For each of these facts that is disputed, the ids of the facts that may replace it."""
    disputers: dict[str, list[str]] = {}
    for old, new, _ in session.links.against(view, [fact.id for fact in facts]):
        # Another branch's doubts are not this reader's; those of a wider scope are.
        if view.scopes is None or new.scope in view.scopes + wider_scopes(old.scope):
            disputers.setdefault(old.id, []).append(new.id)
    return disputers


def _best_first(facts: Iterable[Candidate], totals: dict[int, float]) -> list[Candidate]:
    matching = (fact for fact in facts if totals[fact.seq] > 0)
    return sorted(matching, key=lambda fact: (totals[fact.seq], fact.at, fact.seq), reverse=True)


def _threads(
    index: TermIndex, view: View, seeds: Sequence[Candidate], found: dict[int, Candidate]
) -> dict[int, dict[int, Candidate]]:
    """The neighbours, by place, of each fact near a seed. Adds those facts to `found`."""
    stretches = [index.stretch(seed, _REACH) for seed in seeds if seed.thread]
    if missing := sorted({seq for stretch in stretches for seq in stretch} - found.keys()):
        found.update((fact.seq, fact) for fact in index.candidates(view, missing))
    neighbours: dict[int, dict[int, Candidate]] = {}
    for stretch in stretches:
        present = [(place, found[seq]) for place, seq in enumerate(stretch) if seq in found]
        for here, fact in present:
            neighbours.setdefault(fact.seq, {}).update(
                (there - here, other)
                for there, other in present
                if there - here in NEIGHBOUR_SHARES
            )
    return neighbours


def _slots_together(
    ranked: Sequence[Candidate], ranker: Ranker, totals: dict[int, float]
) -> list[tuple[int, float]]:
    """Facts of one slot share the place and score of the best of them, newest first.

    A query that tells them apart, by naming a value or a date or by its meaning, is answered
    as asked.
    """
    groups: dict[object, list[Candidate]] = {}
    for fact in ranked:
        alike = fact.slot and not fact.thread and not ranker.date_weights
        key = (fact.slot, fact.feedback, *ranker.matches(fact)) if alike else fact.seq
        if ranker.similarities and key in groups:
            best, own = (ranker.similarities.get(one.seq, 0.0) for one in (groups[key][0], fact))
            key = fact.seq if best - own > _TELLING_SIMILARITY else key
        groups.setdefault(key, []).append(fact)
    return [
        (fact.seq, totals[group[0].seq])
        for group in groups.values()
        for fact in sorted(group, key=lambda fact: (fact.confirmed_at, fact.seq), reverse=True)
    ]


def _explain(score: Score, shown: float, *, by_meaning: bool) -> dict[str, float]:
    parts = {**score._asdict(), "slot": shown / score.total}
    if not by_meaning:
        del parts["meaning"]
    return parts
