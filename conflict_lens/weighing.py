"""Turn findings about single claims into verdicts about whole facts."""

from collections.abc import Sequence

from .claim import HOLDING, SUPPOSED, USER, WE, Claim
from .clauses import spell
from .denials import weigh_denial
from .lexicon.grammar import ALSO, NOW, SOMETIMES
from .lexicon.relations import MANY, ONE, UNKNOWN, USUALLY_ONE
from .reading import Reading
from .restating import is_converse, restates_from_other_side
from .rules import weigh_answers
from .structure import weigh_outlines
from .switches import weigh_change
from .values import is_list
from .verdict import FIRM, UNRELATED, Finding, Verdict, both_hold, dispute, update

_MOST_DISPUTES = 3
_MOST_GUESSES = 2
_SAME_TEXT = Finding(Verdict("duplicate", "It says the same thing."), FIRM)
_OTHER_VOICE = Finding(Verdict("duplicate", "It says the same thing in other words."), FIRM)
_NOTHING = Finding(UNRELATED, 0.0)
_SAME_SUBJECT = both_hold("The two facts say different things about one subject.", unclear=True)
_SEVERAL_HELD = both_hold("The subject already has several such values.", unclear=True)
_OUTWEIGHED = both_hold("Other facts are closer to the new one.", unclear=True)
_RANK = {"add": 0, "dispute": 1, "update": 2, "duplicate": 3}
# Denying the second of these denies the first: one does not prefer what one avoids.
_ENTAILED = {("prefer", "use"), ("prefer", "like"), ("favor", "use"), ("favor", "like")}


def weigh_all(new: Reading, olds: Sequence[Reading]) -> list[Verdict]:
    """Weigh `new` against each of `olds`, and let the olds bear on each other's verdicts."""
    findings = [weigh(old, new) for old in olds]
    if len(olds) > 1:
        if len(new.claims) == 1:
            _allow_several(new.claims[0], olds, findings)
            _place_value(new.claims[0], olds, findings)
        _limit_disputes(findings)
    return [finding.verdict for finding in findings]


def weigh(old: Reading, new: Reading) -> Finding:
    """Weigh one fact against another."""
    if old.fingerprint == new.fingerprint:
        return _SAME_TEXT
    if old.outline and new.outline:
        found = weigh_outlines(old.outline, new.outline) or _NOTHING
    elif not old.claims or not new.claims:
        return _NOTHING
    elif len(old.claims) == 1 == len(new.claims):
        found = _weigh_claims(old.claims[0], new.claims[0])
    else:
        found = _weigh_several(old.claims, new.claims)
    action = found.verdict.action
    if action == "duplicate":
        if old.exact != new.exact and len(old.claims) == 1 and new.claims[0].arity == ONE:
            return dispute("The values differ only in their capitals, which may matter.")
        if old.exact != new.exact or new.has_aside or not new.whole:
            return both_hold("The new fact says more than the old one.")
    elif action == "update" and not (old.whole and new.whole):
        return dispute("Part of a long text seems to have changed.")
    return found


def _weigh_several(olds: list[Claim], news: list[Claim]) -> Finding:
    """Weigh facts of several claims. One is replaced only if nothing in it still stands."""
    table = [[_weigh_claims(old, new) for new in news] for old in olds]
    if all("duplicate" in (row[at].verdict.action for row in table) for at in range(len(news))):
        return _OTHER_VOICE
    fates = [max(row, key=lambda f: (_RANK[f.verdict.action], f.weight)) for row in table]
    shaken = [fate for fate in fates if fate.verdict.action in ("update", "dispute")]
    if not shaken:
        return next((fate for fate in fates if fate.verdict.action == "add"), _SAME_SUBJECT)
    repeated = [fate for fate in fates if fate.verdict.action == "duplicate"]
    replaced = [fate for fate in shaken if fate.verdict.action == "update"]
    if len(replaced) + len(repeated) == len(fates):
        return replaced[0]
    if replaced:
        return dispute("The new fact replaces part of the old one; the rest may still hold.")
    return max(shaken, key=lambda fate: fate.weight)


def _weigh_claims(old: Claim, new: Claim) -> Finding:
    found = _NOTHING
    if old.subject == new.subject or (old.slot == new.slot and (old.nominal or new.nominal)):
        if old.attribute == new.attribute or old.slot == new.slot:
            found = weigh_answers(old, new)
        elif _denies_by_entailment(old, new):
            found = weigh_denial(old, new)
        elif old.mood == HOLDING and new.mood != SUPPOSED and old.subject not in ((WE,), ()):
            found = _SAME_SUBJECT
    elif old.value == new.subject and old.value:
        if restates_from_other_side(old, new):
            return _OTHER_VOICE
        if is_converse(old, new) and new.cues & NOW and old.mood == new.mood == HOLDING:
            return _weigh_handover(old, new)
    elif old.subject == new.value and is_converse(new, old) and _takes_over(old, new):
        return update(
            f'"{spell(new.subject_words)}" has taken over from "{spell(old.value_words)}".'
        )
    if old.is_anonymous and found.verdict.action == "update":
        return dispute("The two facts may not be about the same one.")
    if (
        not new.signals_change
        or old.is_anonymous
        or found.verdict.action in ("update", "duplicate")
    ):
        return found
    changed = weigh_change(old, new)
    if changed and (changed.verdict.action == "update" or changed.weight > found.weight):
        return changed
    return found


def _weigh_handover(old: Claim, new: Claim) -> Finding:
    """Weigh "Ann manages the team" against "the team is now managed by Bo"."""
    if old.subject == new.value or old.negated or new.negated or new.cues & ALSO:
        return _NOTHING
    reason = f'"{spell(new.value_words)}" has taken over from "{spell(old.subject_words)}"'
    if new.arity in (ONE, USUALLY_ONE) and old.conditions == new.conditions:
        return update(f"{reason}.")
    return dispute(f"{reason}, or has joined them.")


def _takes_over(old: Claim, new: Claim) -> bool:
    """Whether these are like "the team is led by Ann" and "Bo now leads the team"."""
    if old.negated or new.negated or new.cues & (NOW | ALSO | SOMETIMES) != NOW:
        return False
    holds = old.mood == new.mood == HOLDING and old.conditions == new.conditions
    return holds and old.arity == ONE and not new.modal and not is_list(new.subject_words)


def _denies_by_entailment(old: Claim, new: Claim) -> bool:
    affirmed, denied = (new, old) if old.negated else (old, new)
    return (
        old.negated != new.negated
        and old.mood == new.mood == HOLDING
        and (affirmed.verb, denied.verb) in _ENTAILED
    )


def _allow_several(new: Claim, olds: Sequence[Reading], findings: list[Finding]) -> None:
    """Stop disputing an unknown relation once the subject is seen to hold several values of it."""
    if new.arity != UNKNOWN or new.signals_change:
        return
    held = [
        index
        for index, old in enumerate(olds)
        if findings[index].verdict.action == "dispute" and old.slot == new.slot
    ]
    if len(held) > 1:
        for index in held:
            findings[index] = _SEVERAL_HELD


def _place_value(new: Claim, olds: Sequence[Reading], findings: list[Finding]) -> None:
    """Learn from other subjects what a vague change is about.

    If Helix is somebody's editor, then "Ann switched to Helix" is about Ann's editor.
    """
    if not new.signals_change or new.negated or new.mood != HOLDING or not new.value:
        return
    is_guess = new.said == "move" and new.attribute == ("home",)
    if (new.arity == ONE and not is_guess) or new.conditions or new.subject == (USER,):
        return
    claims = {at: old.claims[0] for at, old in enumerate(olds) if _is_plain(old)}
    known = {
        claim.attribute
        for claim in claims.values()
        if claim.value == new.value and claim.subject != new.subject and not claim.change
    }
    reason = f'"{spell(new.value_words)}" is known as a value of the same attribute.'
    is_switch = new.change is not None and new.change.firm and not new.change.theme
    for at, claim in claims.items():
        if claim.subject != new.subject or claim.value == new.value or not known:
            continue
        if claim.attribute not in known:
            if is_guess and claim.attribute == new.attribute:
                findings[at] = _OUTWEIGHED  # it is no place, so nobody has moved house
        elif is_switch and claim.arity == ONE and len(known) == 1:
            findings[at] = update(reason)
        elif findings[at].verdict.action != "update":
            findings[at] = dispute(reason)


def _is_plain(reading: Reading) -> bool:
    if len(reading.claims) != 1:
        return False
    claim = reading.claims[0]
    return claim.arity != MANY and claim.mood == HOLDING and not (claim.negated or claim.conditions)


def _limit_disputes(findings: list[Finding]) -> None:
    """Keep the few best disputes. A loose suspicion yields to any better explanation."""
    disputed = [at for at, finding in enumerate(findings) if finding.verdict.action == "dispute"]
    best = max(finding.weight for finding in findings)
    disputed.sort(key=lambda at: -findings[at].weight)
    is_guesswork = best < 1 and len(disputed) > _MOST_GUESSES
    for rank, at in enumerate(disputed):
        weight = findings[at].weight
        if rank >= _MOST_DISPUTES or (weight < 2 and weight < best) or is_guesswork:
            findings[at] = _OUTWEIGHED
