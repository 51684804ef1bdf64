"""Whether two facts say so nearly the same that a briefing needs only one of them."""

from memkit.store.shelf_index import Contender, Template

_NEAR_DUPLICATE = 0.7
# Search drops these as stop words, yet each can turn a sentence into its opposite.
_TURNING_WORDS = frozenset("not no nor never cannot without before after on off up down".split())


class Wording:
    def __init__(self, fact: Contender) -> None:
        self.fact = fact
        self.terms = frozenset([term for term in fact.terms.split() if term[0] != "@"])

    def similarity(self, other: "Wording") -> float:
        shared = len(self.terms & other.terms)
        return shared and shared / (len(self.terms) + len(other.terms) - shared)

    def repeats(self, other: "Wording", similarity: float) -> bool:
        """The same said of another subject, or with a "not", is another fact."""
        return (
            similarity >= _NEAR_DUPLICATE
            and self.terms.issuperset(other.fact.subject.split())
            and other.terms.issuperset(self.fact.subject.split())
            and self._turns() == other._turns()
        )

    def template(self, shared: frozenset[str]) -> Template | None:
        """What a crowd of this fact's near-duplicates, which all hold `shared`, looks like."""
        if len(shared) < _NEAR_DUPLICATE * len(self.terms):
            return None
        in_order = dict.fromkeys(term for term in self.fact.terms.split() if term in shared)
        return Template(self.fact.subject, tuple(in_order), self.fact.length)

    def _turns(self) -> frozenset[str]:
        text = self.fact.text.lower().replace("’", "'").replace("n't", " not")
        return _TURNING_WORDS.intersection(word.strip(".,;:!") for word in text.split())
