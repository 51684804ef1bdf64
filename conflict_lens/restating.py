"""Tell whether a claim says nothing that another has not said."""

from .claim import HOLDING, Claim
from .lexicon.grammar import (
    AHEAD,
    ARTICLE,
    COMMA,
    DATED,
    FORMERLY,
    GENITIVE,
    MOSTLY,
    NUMBER,
    OF,
    ONLY,
    PLACING,
    SOMETIMES,
    UNSURE,
)
from .lexicon.verbs import KINDRED_VERBS, OPPOSED_VERBS
from .words import Word

_SHADES = ONLY | MOSTLY | SOMETIMES | UNSURE | FORMERLY | AHEAD
_SHADED_VERBS = frozenset((*OPPOSED_VERBS, *KINDRED_VERBS)) - {"require", "permit", "avoid"}
_UNSAID = frozenset((ARTICLE, GENITIVE, COMMA, OF))


def restates(old: Claim, new: Claim) -> bool:
    """Whether `new`, which has the subject, attribute and value of `old`, adds nothing to it."""
    return (
        _same_force(old, new)
        and old.passive == new.passive
        or old.verb != new.verb
        and _same_force(old, new)
    ) and (
        _exact(old.value_words) == _exact(new.value_words)
        and _exact_phrases(old) == _exact_phrases(new)
        and _numbered(old.subject_words) == _numbered(new.subject_words)
    )


def restates_in_other_voice(old: Claim, new: Claim) -> bool:
    """Whether one is the other's passive: "Ferran maintains it", "it is maintained by Ferran"."""
    passive = old if old.passive else new
    return (
        old.passive != new.passive
        and old.said == new.said
        and old.negated == new.negated
        and old.subject == new.value
        and old.value == new.subject
        and any(word.term == "by" for word in passive.words)
        and _same_force(old, new)
        and _exact_phrases(old) == _exact_phrases(new)
    )


def _same_force(old: Claim, new: Claim) -> bool:
    if old.said != new.said and (old.said in _SHADED_VERBS or new.said in _SHADED_VERBS):
        return False
    return (
        old.mood == new.mood == HOLDING
        and old.modal == new.modal
        and old.cues & _SHADES == new.cues & _SHADES
        and not new.cues & DATED
        and new.change is None
    )


def _exact(words: list[Word]) -> list[tuple[str, str]]:
    return [(word.term, word.form) for word in words if word.tag not in _UNSAID]


def _exact_phrases(claim: Claim) -> list[tuple[str, list[tuple[str, str]]]]:
    return sorted(
        ("in" if place in PLACING and place != "for" else place, _exact(words))
        for place, words in claim.phrases
    )


def _numbered(words: list[Word]) -> list[str]:
    return [word.term for word in words if word.tag == NUMBER]
