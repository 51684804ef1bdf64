"""A fact's subject, relation and object, and finding facts by them, exactly."""

from collections.abc import Iterator
from typing import NamedTuple

from memkit.facts import Fact, Roles
from memkit.recall.english import FIRST_PERSON, STOP_WORDS
from memkit.recall.terms import analyse, term_of
from memkit.remember.entries import reading_of
from memkit.store.contract import View
from memkit.store.session import Session

_ARTICLES = ("the", "a", "an")
_EMPTY_IN_A_RELATION = (*_ARTICLES, "is", "are", "am")
_EVERY_MATCH = 1 << 40


class Pattern(NamedTuple):
    """The roles that are known. The rest are asked for."""

    subject: str | None = None
    relation: str | None = None
    object: str | None = None

    def unmatched(self, roles: Roles) -> list[int]:
        """The places of the known roles that these do not fill exactly."""
        tests = (same_thing, _begins_relation, same_thing)
        return [n for n, known in enumerate(self) if known and not tests[n](known, roles[n])]


def roles_of(fact: Fact) -> Roles | None:
    """As they were given or else, for a sentence read with confidence, as it was read."""
    if fact.roles:
        return fact.roles
    read = reading_of(fact.text).roles
    return Roles(*read) if read else None


def same_thing(one: str, other: str) -> bool:
    return thing_named(one) == thing_named(other)


def same_relation(one: str, other: str) -> bool:
    return _relation(one) == _relation(other)


def holding(
    session: Session, view: View, pattern: Pattern, most: int = _EVERY_MATCH
) -> Iterator[tuple[Fact, Roles]]:
    """Facts that fit the pattern, newest first, of at most `most` that have its words.

    A fact's text spells its roles, so the term index finds them at no cost to a write.
    """
    subject, relation, value = (known or "" for known in pattern)
    named = (*thing_named(subject), *relation.replace("_", " ").split(), *thing_named(value))
    words = analyse(" ".join(word for word in named if word.lower() not in STOP_WORDS))
    terms = list(dict.fromkeys(word.whole[0] for word in words))
    counts = session.terms.frequencies(terms)
    # "is" alone has no term, and then every fact is a candidate.
    clauses = [[term] for term in sorted(terms, key=lambda term: counts.get(term, 0))]
    found = session.terms.matching(view, clauses, most)
    seqs = [one.seq for one in sorted(found, key=lambda one: (one.confirmed_at, one.seq))][::-1]
    for start in range(0, len(seqs), 200):
        facts = session.facts.by_seq(page := seqs[start : start + 200])
        for fact in map(facts.__getitem__, page):
            if (roles := roles_of(fact)) and not pattern.unmatched(roles):
                yield fact, roles


def thing_named(name: str) -> list[str]:
    words = name.casefold().rstrip(".").split()
    words = words[1:] if len(words) > 1 and words[0] in _ARTICLES else words
    return ["user"] if len(words) == 1 and words[0] in FIRST_PERSON else words


def _relation(name: str) -> list[str]:
    words = name.casefold().replace("_", " ").split()
    return [term_of(word) for word in words if word not in _EMPTY_IN_A_RELATION]


def _begins_relation(asked: str, stored: str) -> bool:
    """A query for "works" finds "works at", but one for "works at" not "works with"."""
    wanted, found = _relation(asked), _relation(stored)
    return wanted == found[: len(wanted)] and bool(wanted) == bool(found)
