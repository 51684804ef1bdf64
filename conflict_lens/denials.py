"""Weigh two claims of which one denies what the other may affirm."""

from .claim import HAPPENED, Claim
from .clauses import terms
from .lexicon.grammar import NOW, ONLY, PLACING, SOMETIMES
from .verdict import Finding, both_hold, dispute, update

_DUTIES = ("must", "should", "need")


def weigh_denial(old: Claim, new: Claim) -> Finding:
    """A denial replaces a claim only if it reaches as far, and with the same force."""
    if old.value != new.value:
        return both_hold("One value is affirmed and another denied.")
    if old.mood == HAPPENED and not old.is_pending:
        return both_hold("These may be separate events.", unclear=True)
    before, after = _phrase_set(old), _phrase_set(new)
    if before - after and after - before:
        return both_hold("The two facts hold under different conditions.")
    if after - before and new.conditions != old.conditions:
        if new.cues & NOW or new.change:
            return dispute("The new fact reverses the old one, at least in part.")
        return both_hold("The new fact is an exception to the old one.", unclear=True)
    if after - before and new.negated:
        return dispute("The new fact denies the old one, at least in part.")
    is_general = old.conditions != new.conditions and not (new.person or new.change)
    if before - after and (old.negated or is_general):
        return dispute("The old fact may be an exception to the new one.")
    if (old.cues | new.cues) & (SOMETIMES | ONLY) or not _is_as_forceful(old, new):
        return dispute("The new fact seems to reverse the old one.")
    return update("The new fact says the opposite of the old one.")


def _is_as_forceful(old: Claim, new: Claim) -> bool:
    """What must not be done may be done all the same, and what is not loved may be liked."""
    affirmed, denied = (new, old) if old.negated else (old, new)
    if denied.said in ("love", "adore") and affirmed.said != denied.said:
        return False
    if denied.modal in _DUTIES and not (affirmed.modal or affirmed.is_order):
        return False
    if denied.modal == "need" and affirmed.modal in ("can", "may"):
        return False
    return not (affirmed.modal == "can" and affirmed.person and not denied.modal)


def _phrase_set(claim: Claim) -> set[tuple[str, tuple[str, ...]]]:
    return {
        ("in" if preposition in PLACING else preposition, terms(words))
        for preposition, words in claim.phrases
    }
