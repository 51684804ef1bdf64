"""Read a noun phrase as an owner and, perhaps, one of its attributes."""

from .claim import USER, WE, Claim
from .clauses import Phrase, split_phrases, terms
from .lexicon.attributes import (
    MANY_ATTRIBUTES,
    ONE_ATTRIBUTES,
    ONE_ROLES,
    ROLES,
    SAME_ATTRIBUTE,
    SINGLING,
    SPECIALIST_ENDINGS,
)
from .lexicon.grammar import (
    ARTICLE,
    CODE,
    GENITIVE,
    NAME,
    NUMBER,
    OF,
    OWNER,
    PICKING,
    PLACING,
    PREPOSITION,
    PRONOUN,
    RELATIVE,
    WORD,
)
from .lexicon.relations import MANY, ONE, UNKNOWN
from .words import S_FORM, Word

_SPEAKERS = {"i": USER, "me": USER, "my": USER, "we": WE, "you": WE, "us": WE}
_IDLE = frozenset(("current", "new", "present"))
_NESTING = frozenset((PREPOSITION, OF, RELATIVE))


def split_owner(words: list[Word]) -> tuple[list[Word], list[Word], list[Phrase]]:
    """Split "Ann's desk in Oslo" or "the desk of Ann in Oslo" into owner, noun and conditions."""
    genitive = 0
    for index, word in enumerate(words):
        tag = word.tag
        if tag == GENITIVE:
            genitive = index
        elif tag in _NESTING and index and words[index - 1].tag != NAME:
            if tag == PREPOSITION:
                end = index - 1 if index > 1 and words[index - 1].folded == "used" else index
                return (
                    *split_owner(words[:end])[:2],
                    [*map(_limiting, split_phrases(words[index:]))],
                )
            if not genitive and words[0].term != "my":
                return words[index + 1 :], words[:index], []
        elif tag == OF and words[0].tag == ARTICLE and words[index - 1].term in ROLES:
            return words[index + 1 :], words[:index], []
    if genitive:
        return words[:genitive], words[genitive + 1 :], []
    if words and words[0].tag == OWNER and words[0].term not in ("our", "your"):
        return words[:1], words[1:], []
    return [], words, []


def _limiting(phrase: Phrase) -> Phrase:
    """Mark a phrase of the subject as picking it out: the flight to Oslo, the flight at nine."""
    preposition, words = phrase
    is_number = bool(words) and words[0].tag == NUMBER
    if preposition in ("over", "under", "above", "below") if is_number else preposition in PLACING:
        return phrase
    return PICKING + preposition, words


def set_subject(claim: Claim, words: list[Word]) -> None:
    """Make `words` the subject, as a whole."""
    claim.subject_words = words
    if not words:
        claim.subject = (WE,)
        return
    if words[0].term == "all" and words[1:]:
        words = words[1:]
    first, last = words[0], words[-1]
    subject = terms(words)
    if first.tag in (PRONOUN, OWNER):
        if first.term in _SPEAKERS:
            subject = (_SPEAKERS[first.term], *terms(words[1:]))
        elif first.tag == OWNER and first.term != "our":
            subject = (first.term, *subject)
    claim.subject = subject or (first.term,)
    claim.person = subject == (USER,) or (
        (first.tag == NAME == last.tag and not last.kind and not last.text.isupper())
        or (last.term in ROLES and len(subject) > 1 and first.tag in (OWNER, NAME))
        or (last.term in ROLES and subject[0] == USER)
    )


def noun_arity(noun: list[Word]) -> str:
    """Say how many values a noun such as "default branch" or "hobby" takes."""
    head = noun[-1]
    if head.tag == CODE:
        return UNKNOWN
    if head.term in MANY_ATTRIBUTES and (len(terms(noun)) == 1 or head.term not in ONE_ATTRIBUTES):
        return (
            ONE if any(word.term in SINGLING and word.term != "current" for word in noun) else MANY
        )
    if any(word.term in ("other", "another", "one-of", "a", "an") for word in noun):
        return MANY
    if head.form == S_FORM and head.tag == WORD and head.term != "pronoun":
        return UNKNOWN
    if (
        head.term in ONE_ATTRIBUTES
        or head.term in ONE_ROLES
        or head.term.endswith(SPECIALIST_ENDINGS)
    ):
        return ONE
    return ONE if any(word.term in SINGLING for word in noun) else UNKNOWN


def set_noun_attribute(claim: Claim, owner: list[Word], noun: list[Word]) -> None:
    """Make `noun` the attribute and `owner` the subject. In "cache TTL" the cache is the owner."""
    claim.arity = noun_arity(noun)
    claim.nominal = True
    is_owned = bool(owner)
    if not owner:
        start = int(noun[0].tag in (ARTICLE, OWNER))
        end = len(noun) - 1
        while end > start and (noun[end].tag == NUMBER or noun[end - 1].term in SINGLING):
            end -= 1
        if any(word.term not in _IDLE for word in noun[start:end]):
            owner, noun = [word for word in noun[:end] if word.term not in _IDLE], noun[end:]
    if owner:
        set_subject(claim, owner)
    else:
        claim.subject, claim.subject_words, claim.person = (), noun, False
    claim.attribute = attribute_terms(noun) or (noun[-1].term,)
    claim.person = claim.person and is_owned
    if claim.person and " ".join(claim.attribute) in SAME_ATTRIBUTE:
        claim.attribute, claim.arity = (SAME_ATTRIBUTE[" ".join(claim.attribute)],), ONE


def attribute_terms(noun: list[Word]) -> tuple[str, ...]:
    """Return the terms of an attribute, in which "current" and "new" add nothing."""
    named = terms(noun)
    return tuple([term for term in named if term not in _IDLE]) or named
