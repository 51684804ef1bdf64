"""Weigh two claims about one attribute of one subject. Where they differ decides the verdict."""

from .arity import arity_of
from .claim import HOLDING, Claim
from .clauses import Phrase, spell, terms
from .denials import weigh_denial
from .lexicon.grammar import ALSO, CODE, NAME, NOW, SOMETIMES, WORD
from .lexicon.relations import HABIT, MANY, ONCE_ONLY, ONE
from .numbers import weigh_numbers
from .restating import restates
from .rivals import (
    are_comparable,
    are_rivals,
    differ_in_form,
    is_refinement,
    may_be_same,
    mismatch,
)
from .values import is_list, kind_of
from .verdict import FIRM, Finding, Verdict, both_hold, dispute, update

_DUPLICATE = Finding(Verdict("duplicate", "It says the same thing in other words."), FIRM)
_OTHER_TIME = both_hold("Plans, guesses and past events replace nothing.")
_OTHER_CONDITIONS = both_hold("The two facts hold under different conditions.")
_SEVERAL = both_hold("Both values can hold at once.")
_DETAIL = both_hold("One fact is more detailed than the other, and both hold.")


def weigh_answers(old: Claim, new: Claim) -> Finding:
    """Weigh two claims that share a subject and an attribute."""
    if old.mood != new.mood:
        return _OTHER_TIME
    if old.negated != new.negated:
        return weigh_denial(old, new)
    if old.value == new.value and restates(old, new):
        return _DUPLICATE
    if old.mood != HOLDING:
        if old.value != new.value and " ".join(new.attribute[:2]) in ONCE_ONLY:
            return dispute(_contrast("It happened only once", old, new))
        return _OTHER_TIME
    if new.cues & (ALSO | SOMETIMES):
        return _SEVERAL
    found = weigh_numbers(old, new)
    if found:
        return found
    if old.negated:
        return _SEVERAL
    if old.value == new.value:
        return _weigh_phrases(old, new)
    if old.slot != new.slot:
        return _OTHER_CONDITIONS
    if _circumstances_differ(old, new):
        return both_hold(_OTHER_CONDITIONS.verdict.reason, unclear=True)
    return _weigh_values(old, new)


def _unshared(claim: Claim, other: Claim) -> list[Phrase]:
    theirs = {(preposition, terms(words)) for preposition, words in other.phrases}
    return [phrase for phrase in claim.phrases if (phrase[0], terms(phrase[1])) not in theirs]


def _weigh_phrases(old: Claim, new: Claim) -> Finding:
    """Weigh claims with one value that differ further on: "with milk", "with cream"."""
    before, after = _unshared(old, new), _unshared(new, old)
    if not before or not after:
        return _DETAIL
    if len(before) > 1 or len(after) > 1 or before[0][0] != after[0][0]:
        return _OTHER_CONDITIONS
    preposition, was, now = before[0][0], before[0][1], after[0][1]
    reason = f'"{spell(was)}" has become "{spell(now)}"'
    kind = kind_of(was) if kind_of(was) == kind_of(now) else ""
    if preposition in ("", "with", "as", "by", "via", "through", "using"):
        if are_rivals(was, now) and (new.arity != MANY or new.is_order):
            return update(f"{reason}.")
        is_named = new.is_order and was[-1].tag == NAME == now[-1].tag
        if new.arity == ONE or kind or is_named or (preposition == "as" and new.arity != MANY):
            return dispute(f"{reason}, though both may hold.")
    elif preposition == "at" and new.attribute == ("title",) and was[-1].tag == NAME == now[-1].tag:
        return update(f"{reason}.")  # as for "works at"
    elif preposition == "to" and was[-1].tag != WORD != now[-1].tag and not new.person:
        return dispute(f"{reason}, though both may hold.")
    elif kind and new.cues & NOW:
        return update(f"{reason}.")
    elif kind in ("#weekday", "#date", "language") and preposition != "for" and new.arity != MANY:
        return dispute(f"{reason}, though both may hold.")
    return _OTHER_CONDITIONS


def _weigh_values(old: Claim, new: Claim) -> Finding:
    """Weigh two different values that answer one question."""
    was, now = old.value_words, new.value_words
    if not old.value or not new.value or not are_comparable(was, now):
        return _SEVERAL
    arity = arity_of(old, new)
    if arity == MANY:
        return _SEVERAL
    before, after = set(old.value), set(new.value)
    if any(is_refinement(*pair) for pair in ((was[0], now[0]), (now[0], was[0]))):
        return _DETAIL
    if before <= after or after <= before:
        return _weigh_overlap(old, new, arity)
    if arity == HABIT:
        return both_hold(_SEVERAL.verdict.reason, unclear=kind_of(was) == kind_of(now) != "")
    if arity != ONE:
        return dispute(_contrast("There may be only one value", old, new))
    is_named = new.nominal or new.attribute[-1] in ("employer", "name", "manager")
    doubt = mismatch(was, now, changed=bool(new.cues & NOW), named=is_named)
    doubt = doubt or _other_doubt(old, new)
    if doubt:
        return dispute(_contrast(doubt, old, new))
    return update(f'"{spell(now)}" replaces "{spell(was)}", as there is one value at a time.')


def _weigh_overlap(old: Claim, new: Claim, arity: str) -> Finding:
    """Weigh values of which one contains the other: a refinement, or else another name."""
    if arity != ONE:
        return _DETAIL
    longer = max(old.value_words, new.value_words, key=len)
    is_name = all(word.tag in (NAME, CODE) and word.kind != "organization" for word in longer)
    if is_list(longer) or is_name or new.cues & NOW:
        return dispute(_contrast("One value contains the other", old, new))
    return _DETAIL


def _other_doubt(old: Claim, new: Claim) -> str:
    """Return why a single-valued attribute might keep its old value after all."""
    if may_be_same(old.value_words, new.value_words):
        return "The values may be two ways to say one thing"
    if bool(old.modal) != bool(new.modal) and "will" not in (old.modal, new.modal):
        return "One is a rule and the other a fact"
    if old.cues & (ALSO | SOMETIMES) or is_list(old.value_words) > is_list(new.value_words):
        return "The old value was one of several"
    if "part-time" in new.value and "part-time" not in old.value and len(new.value) > 1:
        return "The new value may be a second one"
    if new.attribute in (("location",), ("home",), ("employer",), ("provider",)):
        other_sense = old.preposition != new.preposition and old.preposition and new.preposition
        if not new.cues & NOW and (other_sense or differ_in_form(old.value_words, new.value_words)):
            return "The values may be of different sorts"
    return ""


def _circumstances_differ(old: Claim, new: Claim) -> bool:
    """Whether more than the value differs: "2 hours by train", "5 hours by car"."""
    if (
        not (old.phrases and new.phrases)
        or new.change
        or new.attribute in (("home",), ("employer",))
    ):
        return False
    before, after = _unshared(old, new), _unshared(new, old)
    return bool(before and after) and any(kind_of(run)[:1] != "#" for _, run in before + after)


def _contrast(doubt: str, old: Claim, new: Claim) -> str:
    return f'{doubt}, so "{spell(new.value_words)}" may replace "{spell(old.value_words)}".'
