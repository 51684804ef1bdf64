"""Join words that act as one: idioms ("no longer"), quantities ("60 minutes") and dates."""

from functools import lru_cache

from .lexicon.grammar import (
    ADVERB,
    BE,
    CUES,
    GENITIVE,
    IDIOM_OPENINGS,
    IDIOMS,
    NAME,
    NUMBER,
    PREPOSITION,
    PRONOUN,
    TAGS,
    WORD,
)
from .lexicon.kinds import KINDS
from .lexicon.measures import (
    PERIODS,
)
from .lexicon.verbs import CHANGES, UNCHANGED_PAST
from .quantities import Joined, read_month, read_number, read_rate
from .words import PAST, S_FORM, Word, analyse

_IDIOM_PAIRS = frozenset(tuple(idiom.split()[:2]) for idiom in IDIOMS)
_AFTER_VERB = ("been", "not", "now", "a", "an", "back")
_HAS, _IS = analyse("has"), analyse("is")
_REGNAL = Word("I", NAME, "i.")  # Elizabeth I is not the speaker


def join_compounds(words: list[Word]) -> list[Word]:
    """Return `words` with each compound as a single word."""
    joined: list[Word] = []
    resume = 0
    for index, word in enumerate(words):
        if index < resume:
            continue
        if word.opens:
            ahead = words[index : index + 4]
            found = None if joined and _is_literal(joined[-1], ahead) else _idiom(ahead)
            if word.tag == NUMBER:
                found = found or read_number(ahead)
            else:
                found = found or _time(ahead, joined) or read_rate(ahead) or read_month(ahead)
            if found:
                joined.append(found[0])
                resume = index + found[1]
                continue
        elif word.tag == GENITIVE and words[index + 1 :] and words[index + 1].term in _AFTER_VERB:
            word = _HAS if words[index + 1].term == "been" else _IS
        elif word.text == "I" and joined and joined[-1].tag == NAME:
            word = _REGNAL if _is_regnal(joined, words[index + 1 : index + 2]) else word
        joined.append(word)
    return joined


def _is_regnal(before: list[Word], after: list[Word]) -> bool:
    if not after or after[0].term in ("is", "'s", "of", "has") or after[0].form == S_FORM:
        return True
    return after[0].term == "was" and all(word.tag == NAME for word in before)


def _is_literal(before: Word, ahead: list[Word]) -> bool:
    """Whether an idiom's words mean only themselves here: "in one day", "is back up"."""
    if ahead[0].term == "work":
        return [word.term for word in ahead[1:3]] == ["out", "of"]
    if ahead[0].folded == "back":
        return before.tag == BE
    is_amount = before.tag in (BE, PREPOSITION) or (before.verb and before.form == S_FORM)
    return is_amount and ahead[0].folded == "one" and len(ahead) > 1 and ahead[1].tag == WORD


def _idiom(ahead: list[Word]) -> Joined:
    first = ahead[0]
    opening = first.folded if first.tag == NUMBER else first.term
    if len(ahead) < 2 or opening not in IDIOM_OPENINGS:
        return None
    if (opening, ahead[1].term) not in _IDIOM_PAIRS:
        return None
    terms = [opening, *(word.term for word in ahead[1:])]
    for length in range(len(ahead), 1, -1):
        term = IDIOMS.get(" ".join(terms[:length]))
        if term:
            text = " ".join(word.text for word in ahead[:length])
            tag = NAME if first.tag == NAME == ahead[length - 1].tag else WORD
            is_past = first.folded in UNCHANGED_PAST and term in CHANGES  # "cut over"
            return _compound(text, term, tag, PAST if is_past else first.form), length
    return None


@lru_cache(maxsize=1024)
def _compound(text: str, term: str, tag: str, form: str) -> Word:
    tag = ADVERB if term in CUES else TAGS.get(term, tag)
    return Word(text, tag, term, form=form, kind=KINDS.get(term, ""))


def _time(ahead: list[Word], before: list[Word]) -> Joined:
    """Read words that place a statement in time: "last month", "used to", "is going to"."""
    if len(ahead) < 2:
        return None
    first, second = ahead[0].folded, ahead[1]
    after_be = any(word.tag == BE for word in before[-2:])
    if first == "used" and second.term == "to" and not after_be:
        term = "used-to"
    elif first == "going" and second.term == "to" and after_be and ahead[2:] and ahead[2].verb:
        term = "going-to"
    elif first in ("last", "next", "this") and (
        second.folded in PERIODS or second.kind == "#weekday"
    ):
        if before and before[-1].tag not in (WORD, NAME, NUMBER, PRONOUN):
            return None  # "is next Friday" and "the last sprint" are values, not asides
        term = {"next": "soon", "this": "today", "last": "ago"}[first]
    else:
        return None
    return _compound(f"{first} {second.text}", term, ADVERB, ahead[0].form), 2
