"""Weigh two claims about one attribute of one subject. Where they differ decides the verdict."""

from .claim import HAPPENED, HOLDING, Claim
from .clauses import Phrase, spell, terms
from .lexicon.grammar import ALSO, CODE, MOSTLY, NAME, NOW, NUMBER, ONLY, PLACING, SOMETIMES, WORD
from .lexicon.relations import HABIT, MANY, ONCE_ONLY, ONE, UNKNOWN, USUALLY_ONE
from .numbers import weigh_numbers
from .restating import restates
from .values import (
    are_alike,
    are_comparable,
    are_rivals,
    differ_in_form,
    is_list,
    is_refinement,
    kind_of,
    may_be_same,
    mismatch,
)
from .verdict import FIRM, Finding, Verdict, both_hold, dispute, update
from .words import BASE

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
        if old.value != new.value and f"{new.verb} {' '.join(new.attribute[1:2])}" in ONCE_ONLY:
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


def weigh_denial(old: Claim, new: Claim) -> Finding:
    """Weigh two claims of which one denies what the other may affirm."""
    if old.value != new.value:
        return _SEVERAL
    if old.mood == HAPPENED and not old.is_pending:
        return both_hold("These may be separate events.", unclear=True)
    before, after = _phrase_set(old), _phrase_set(new)
    if before - after and after - before:
        return _OTHER_CONDITIONS
    if after - before and new.conditions != old.conditions:
        if new.cues & NOW or new.change:
            return dispute("The new fact reverses the old one, at least in part.")
        return both_hold("The new fact is an exception to the old one.", unclear=True)
    if after - before and new.negated:
        return dispute("The new fact denies the old one, at least in part.")
    is_general = old.conditions != new.conditions and not (new.person or new.change)
    if before - after and (old.negated or is_general):
        return dispute("The old fact may be an exception to the new one.")
    if (old.cues | new.cues) & (SOMETIMES | ONLY) or _is_ability(old) != _is_ability(new):
        return dispute("The new fact seems to reverse the old one.")
    return update("The new fact says the opposite of the old one.")


def _is_ability(claim: Claim) -> bool:
    return claim.modal == "can" and claim.person


def _phrase_set(claim: Claim) -> set[tuple[str, tuple[str, ...]]]:
    return {
        ("in" if preposition in PLACING else preposition, terms(words))
        for preposition, words in claim.phrases
    }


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
    arity = _arity(old, new)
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


def _arity(old: Claim, new: Claim) -> str:
    """Say how many values the attribute holds, given what these two values are."""
    was, now = old.value_words, new.value_words
    arity = new.arity if old.arity == new.arity or old.arity == ONE else old.arity
    if old.cues & new.cues & MOSTLY and arity == HABIT and are_alike(was, now):
        return ONE
    if new.cues & ONLY and arity in (HABIT, USUALLY_ONE) and kind_of(was) == kind_of(now) != "":
        return ONE if old.cues & ONLY else USUALLY_ONE
    if new.change and new.arity == ONE:
        return ONE
    if arity in (ONE, MANY):
        return arity
    if (arity == USUALLY_ONE and new.cues & NOW) or (arity == UNKNOWN and _is_definite(old, new)):
        return ONE
    rivals = are_rivals(was, now)
    if new.verb == "prefer":
        if rivals or kind_of(was) == kind_of(now) != "":
            return ONE
        return USUALLY_ONE if new.conditions or old.value[-1] == new.value[-1] else HABIT
    if new.attribute == ("deploy", "to") and are_alike(was, now):
        return USUALLY_ONE if kind_of(now) in ("setting", "region", "zone") else ONE
    if arity != HABIT:
        return (
            ONE
            if rivals and (new.nominal or new.passive or arity == USUALLY_ONE or new.cues & NOW)
            else arity
        )
    if new.verb == "run" and not new.person and kind_of(was) == kind_of(now) == "os":
        return ONE
    if new.verb in ("use", "want") and rivals:
        return ONE if new.conditions or new.cues & NOW or not kind_of(now) else USUALLY_ONE
    if new.conditions and was[-1].tag in (NAME, CODE) and now[-1].tag in (NAME, CODE):
        return USUALLY_ONE
    return USUALLY_ONE if rivals and not kind_of(now) else HABIT


def _is_definite(old: Claim, new: Claim) -> bool:
    """Whether a familiar singular noun is given two names: there is only one "the icon set"."""
    noun = next((word for word in new.words if (word.term,) == new.attribute[-1:]), None)
    if not new.nominal or noun is None or noun.form != BASE:
        return False
    names = all(claim.value_words[-1].tag in (NAME, CODE, NUMBER) for claim in (old, new))
    return names and (noun.common or len(new.attribute) > 1)


def _other_doubt(old: Claim, new: Claim) -> str:
    """Return why a single-valued attribute might keep its old value after all."""
    if may_be_same(old.value_words, new.value_words):
        return "The values may be two ways to say one thing"
    if old.modal != new.modal and "will" not in (old.modal, new.modal):
        return "One is a rule and the other a fact"
    if old.cues & (ALSO | SOMETIMES) or is_list(old.value_words) > is_list(new.value_words):
        return "The old value was one of several"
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
