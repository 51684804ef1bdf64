"""Tell whether a claim says nothing that another has not said."""

from .claim import HOLDING, WE, Claim
from .lexicon.attributes import AGENT_NOUNS
from .lexicon.grammar import (
    AHEAD,
    ARTICLE,
    COMMA,
    CONTENT,
    DATED,
    FORMERLY,
    GENITIVE,
    MOSTLY,
    NOT,
    OF,
    ONLY,
    PLACING,
    SOMETIMES,
    UNSURE,
)
from .lexicon.verbs import OPPOSED_VERBS
from .words import Word

_SHADES = ONLY | MOSTLY | SOMETIMES | UNSURE | FORMERLY | AHEAD
_SHADED_VERBS = frozenset((*OPPOSED_VERBS, "love", "adore", "admire")) - {"avoid", "dislike"}
_EXACT_SCALES = (("enabled",), ("required",), ("allowed",), ("synchronous",), ("manual",))
_UNSAID = frozenset((ARTICLE, GENITIVE, COMMA, OF))


def restates(old: Claim, new: Claim) -> bool:
    """Whether `new`, which has the subject, attribute and value of `old`, adds nothing to it."""
    if old.passive != new.passive and old.attribute == (old.verb,) and not old.nominal:
        return False  # "trusts" is not "is trusted"
    return (
        _same_force(old, new)
        and (_exact(old.value_words) == _exact(new.value_words) or _is_switch_position(old, new))
        and old.slot == new.slot
        and old.preposition in ("", new.preposition or old.preposition)
        and (old.conditions != new.conditions or _exact_phrases(old) == _exact_phrases(new))
        and _details(old) == _details(new)
    )


def _is_switch_position(old: Claim, new: Claim) -> bool:
    """Whether the values lie on a scale whose sides have only exact synonyms: on, enabled."""
    return len(old.value_words) == len(new.value_words) == 1 and old.attribute[-1:] in _EXACT_SCALES


def restates_from_other_side(old: Claim, new: Claim) -> bool:
    """Whether one is the other turned round: "Ann manages Bo", "Bo is managed by Ann"."""
    return (
        old.subject == new.value
        and old.value == new.subject
        and old.negated == new.negated
        and (is_converse(old, new) or is_converse(new, old))
        and _same_force(old, new)
        and _exact_phrases(old) == _exact_phrases(new)
    )


def is_converse(active: Claim, other: Claim) -> bool:
    """Whether `other` states the relation of `active` from its object's side."""
    if active.passive or active.nominal or active.attribute != (active.verb,):
        return False
    # "Mentor" is the verb too, and "Bo mentors Ann" is no converse of "Ann mentors Bo".
    if other.verb == active.verb and not (other.passive or other.nominal):
        return False
    return other.attribute in ((active.verb, "by"), (AGENT_NOUNS.get(active.verb),))


def _same_force(old: Claim, new: Claim) -> bool:
    if old.said != new.said and (old.said in _SHADED_VERBS or new.said in _SHADED_VERBS):
        return False
    if old.said != new.said and not new.negated and (old.cues | new.cues) & NOT:
        return False  # not disliking is not liking
    return (
        old.mood == new.mood == HOLDING
        and _obligation(old) == _obligation(new)
        and old.cues & _SHADES == new.cues & _SHADES
        and not new.cues & DATED
        and new.change is None
    )


def _obligation(claim: Claim) -> str:
    """Return the modal verb. "You must" and "you should" say no more than the bare order."""
    return "" if claim.subject == (WE,) and claim.modal in ("must", "should") else claim.modal


def _details(claim: Claim) -> list[str]:
    return sorted(
        word.term
        for _, words in claim.phrases
        for word in words
        if word.tag in CONTENT and word.term not in claim.conditions
    )


def _exact(words: list[Word]) -> list[tuple[str, str]]:
    return [(word.term, word.form) for word in words if word.tag not in _UNSAID]


def _exact_phrases(claim: Claim) -> list[tuple[str, list[tuple[str, str]]]]:
    return sorted(
        ("in" if place in PLACING and place != "for" else place, _exact(words))
        for place, words in claim.phrases
    )
