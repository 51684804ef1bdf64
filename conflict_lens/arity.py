"""Say how many values an attribute holds, in the light of the two values at hand."""

from .claim import Claim
from .lexicon.grammar import CODE, MOSTLY, NAME, NOW, NUMBER, ONLY
from .lexicon.relations import HABIT, MANY, ONE, UNKNOWN, USUALLY_ONE
from .rivals import are_alike, are_rivals
from .values import kind_of
from .words import BASE


def arity_of(old: Claim, new: Claim) -> str:
    """Return the lexicon's arity, made stricter where the wording or the values call for it."""
    arity = new.arity if old.arity == ONE or (new.change and new.arity == ONE) else old.arity
    if arity in (ONE, MANY):
        return arity
    if new.cues & ONLY and arity != UNKNOWN and _share_a_kind(old, new):
        return ONE if old.cues & ONLY else USUALLY_ONE
    if new.verb == "prefer":
        return _of_preference(old, new)
    if arity == HABIT:
        return _of_habit(old, new)
    return ONE if _is_settled(old, new, arity) else arity


def _share_a_kind(old: Claim, new: Claim) -> bool:
    return kind_of(old.value_words) == kind_of(new.value_words) != ""


def _of_preference(old: Claim, new: Claim) -> str:
    """One prefers many things, but only one of each sort."""
    if _share_a_kind(old, new) or are_rivals(old.value_words, new.value_words):
        return ONE
    return USUALLY_ONE if new.conditions or old.value[-1] == new.value[-1] else HABIT


def _of_habit(old: Claim, new: Claim) -> str:
    """One uses many things, but mostly one, and seldom two rivals for one purpose."""
    was, now = old.value_words, new.value_words
    if old.cues & new.cues & MOSTLY and are_alike(was, now):
        return ONE
    if new.verb == "run" and not new.person and kind_of(was) == kind_of(now) == "os":
        return ONE
    if are_rivals(was, now):
        are_opposites = not kind_of(now)
        if new.verb in ("use", "want"):
            return ONE if are_opposites or new.conditions or new.cues & NOW else USUALLY_ONE
        if are_opposites:
            return USUALLY_ONE
    are_names = was[-1].tag in (NAME, CODE) and now[-1].tag in (NAME, CODE)
    return USUALLY_ONE if are_names and new.conditions else HABIT


def _is_settled(old: Claim, new: Claim, arity: str) -> bool:
    """Whether a relation that might hold several values holds one here."""
    was, now = old.value_words, new.value_words
    if arity == UNKNOWN:
        is_fixed = new.nominal or new.passive or bool(new.cues & NOW)
        return _is_definite(old, new) or (is_fixed and are_rivals(was, now))
    if new.attribute == ("deploy", "to") and are_alike(was, now):
        return kind_of(now) not in ("setting", "region", "zone")
    return bool(new.cues & NOW) or are_rivals(was, now)


def _is_definite(old: Claim, new: Claim) -> bool:
    """Whether a familiar singular noun is given two names: there is only one "the icon set"."""
    noun = next((word for word in new.words if (word.term,) == new.attribute[-1:]), None)
    if not new.nominal or noun is None or noun.form != BASE:
        return False
    are_names = all(claim.value_words[-1].tag in (NAME, CODE, NUMBER) for claim in (old, new))
    is_familiar = noun.common or old.words[0].term == "the" == new.words[0].term
    return are_names and (len(new.attribute) > 1 or (is_familiar and bool(new.subject)))
