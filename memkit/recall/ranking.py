"""How well a fact answers a query: BM25, meaning and context, times a bounded decay."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from memkit.recall.query import Query
from memkit.recall.terms import terms_of
from memkit.store.term_index import Candidate, TermIndex

_SATURATION = 0.9  # BM25's k1
_LENGTH_PENALTY = 0.3  # BM25's b
_MOST_TERMS = 32
_PART_WEIGHT = 0.7
_DATE_WEIGHT = 1.0
_MEANING_WEIGHT = 2.5
_IDLE_SIMILARITY = 0.1  # up to this it says nothing
_SUBJECT_BOOST = 0.5
# Age takes at most this share of a score, so an old exact match beats a fresh weak one.
_MOST_DECAY = 0.15
_FEEDBACK_REACH = 0.25
# The share of a term's weight that reaches a fact from its neighbours in a thread, by their
# place. What came before counts for more: an answer follows its question.
NEIGHBOUR_SHARES = {-3: 0.4, -2: 0.6, -1: 0.75, 1: 0.5, 2: 0.5, 3: 0.3}


class Score(NamedTuple):
    words: float
    meaning: float
    thread: float
    date: float
    subject: float  # this and the rest are factors
    decay: float
    feedback: float

    @property
    def total(self) -> float:
        matched = self.words + self.meaning + self.thread + self.date
        return matched * self.subject * self.decay * self.feedback


class Ranker:
    """Scores facts for one query. Every statistic is the owner's own."""

    def __init__(
        self, index: TermIndex, query: Query, *, newest: float, half_life: float, history: bool
    ) -> None:
        sizes = index.scope_sizes().values()
        self.facts = sum(size.facts for size in sizes)
        self._mean_length = sum(size.words for size in sizes) / (self.facts or 1) or 1.0
        self._newest = newest
        self._half_life = half_life
        asked = list(dict.fromkeys(terms_of(query.words)))
        self.frequencies = index.frequencies([*asked, *query.dates[:_MOST_TERMS]])
        # Only live facts are counted, so a term that none holds may still be in history.
        weights = {
            term: share * self._rarity(term)
            for term, share in _shares(query, self.frequencies).items()
            if history or term in self.frequencies
        }
        rarest = sorted(weights, key=lambda term: (-weights[term], term))[:_MOST_TERMS]
        self.weights = {term: weights[term] for term in rarest}
        self.date_weights = {
            term: _DATE_WEIGHT * self._rarity(term)
            for term in query.dates[:_MOST_TERMS]
            if history or term in self.frequencies
        }
        self.asks_only_a_date = bool(query.dates) and set(query.words) <= set(query.date_words)
        self._named = {*asked, "user"} if query.first_person else set(asked)
        self._matches: dict[int, dict[str, float]] = {}
        self.similarities: dict[int, float] = {}  # to the query, by seq; empty without an embedder
        self.least_similarity = math.inf  # for a fact to match by its meaning alone

    def matches(self, fact: Candidate) -> dict[str, float]:
        """What each query term that the fact holds adds to its score."""
        if (found := self._matches.get(fact.seq)) is None:
            terms = fact.terms.split()
            length = 1 - _LENGTH_PENALTY + _LENGTH_PENALTY * fact.length / self._mean_length
            found = self._matches[fact.seq] = {
                term: weight * count * (_SATURATION + 1) / (count + _SATURATION * length)
                for term, weight in self.weights.items()
                if (count := terms.count(term))
            }
        return found

    def score(self, fact: Candidate, neighbours: Iterable[tuple[int, Candidate]] = ()) -> Score:
        own = self.matches(fact)
        borrowed: dict[str, float] = {}
        for place, neighbour in neighbours:
            for term, value in self.matches(neighbour).items():
                # A neighbour lends what the fact lacks.
                lent = NEIGHBOUR_SHARES[place] * value - own.get(term, 0.0)
                if lent > borrowed.get(term, 0.0):
                    borrowed[term] = lent
        meaning = self._meaning(fact, matched=bool(own or borrowed)) if self.similarities else 0.0
        dated = self.date_weights and (own or borrowed or meaning or self.asks_only_a_date)
        age = max(0.0, self._newest - fact.confirmed_at)
        named = fact.subject and self._named.issuperset(fact.subject.split())
        return Score(
            words=sum(own.values()),
            meaning=meaning,
            thread=sum(borrowed.values()),
            date=self._date_weight(fact.terms.split()) if dated else 0.0,
            subject=1 + _SUBJECT_BOOST if named else 1.0,
            decay=1 - _MOST_DECAY * (1 - 0.5 ** (age / self._half_life)),
            feedback=1 + _FEEDBACK_REACH * fact.feedback / (abs(fact.feedback) + 2),
        )

    def _meaning(self, fact: Candidate, *, matched: bool) -> float:
        """A faint likeness can order facts that match anyway, but makes none match."""
        similarity = self.similarities.get(fact.seq, 0.0)
        if not matched and similarity < self.least_similarity:
            return 0.0
        # In units of the rarest term, so that the two signals keep their balance as a store grows.
        return _MEANING_WEIGHT * self._rarity_among(1) * max(0.0, similarity - _IDLE_SIMILARITY)

    def _date_weight(self, terms: Sequence[str]) -> float:
        return sum(weight for term, weight in self.date_weights.items() if term in terms)

    def _rarity(self, term: str) -> float:
        return self._rarity_among(self.frequencies.get(term, 0))

    def _rarity_among(self, holders: int) -> float:
        return math.log(1 + (self.facts - holders + 0.5) / (holders + 0.5))


def _shares(query: Query, known: Mapping[str, int]) -> dict[str, float]:
    shares: dict[str, float] = {}
    for word in query.words:
        if word.loose or word.whole[0] not in known:
            for term in word.parts:
                shares.setdefault(term, _PART_WEIGHT)
        shares.update(dict.fromkeys(word.whole, 1.0))
    return shares
