"""Weigh two claims that differ in nothing but numbers."""

from .claim import Claim
from .lexicon.grammar import CODE, NAME, NUMBER, PICKING
from .lexicon.measures import SETTING_NOUNS
from .lexicon.relations import ATTITUDES, CATALOGUING_VERBS, MANY, ONE, VERSIONED_VERBS
from .rivals import are_comparable, is_refinement, may_be_same, only_difference
from .values import content, is_measure, is_version
from .verdict import Finding, both_hold, dispute, update
from .words import Word

_NAMES_ANOTHER = both_hold("The numbers name different things.")
_CALENDAR = ("#weekday", "#date", "#clock")


def weigh_numbers(old: Claim, new: Claim) -> Finding | None:
    """Return a finding if one number is all that differs."""
    if len(old.phrases) != len(new.phrases):
        return None
    changed: list[tuple[str | None, list[Word], int, Word, Word]] = []
    places = [(None, old.value_words), *old.phrases], [(None, new.value_words), *new.phrases]
    for (place, was), (other_place, now) in zip(*places, strict=True):
        now = content(now)
        differences = only_difference(content(was), now)
        if differences is None or place != other_place:
            return None
        for index, before, after in differences:
            if before.tag != NUMBER or after.tag != NUMBER:
                return None
            changed.append((place, now, index, before, after))
    if len(changed) != 1:
        return None
    place, words, index, before, after = changed[0]
    if place and place.startswith(PICKING):
        return _NAMES_ANOTHER
    if not are_comparable([before], [after]):
        return None
    is_quantity = (
        before.kind == "#" and is_measure(words, index) and "." not in min(before.term, after.term)
    )
    if not is_quantity and (is_refinement(before, after) or is_refinement(after, before)):
        return both_hold("One number is a more exact form of the other.")
    if may_be_same([before], [after]):
        return both_hold("The numbers are the same.")
    reason = f"{before.text} has become {after.text}"
    if place is None and new.arity == ONE and not new.negated:
        return update(f"{reason}.")
    if not is_measure(words, index):
        return _weigh_label(new, words, index, reason) if place is None else _NAMES_ANOTHER
    if old.conditions != new.conditions and place in ("in", "on", "during"):
        return None
    if _may_repeat(new, words, index, in_value=place is None) or place == "for" == _counted(after):
        return dispute(f"{reason}, though both may hold.")
    return update(f"{reason}.")


def _counted(number: Word) -> str:
    return "for" if number.kind in ("#", *_CALENDAR) else ""


def _weigh_label(new: Claim, words: list[Word], index: int, reason: str) -> Finding:
    """Weigh a number after a noun, which is a version ("Node 20") or a name ("ticket 77")."""
    if new.verb in VERSIONED_VERBS and not new.negated:
        if is_version(words, index):
            return update(f"{reason}.")
        if words[index - 1].tag in (NAME, CODE):
            return dispute(f"{reason}, though both may hold.")
    return _NAMES_ANOTHER


def _is_scheduled(claim: Claim) -> bool:
    """Whether a thing keeps to a timetable, as a person need not."""
    return claim.arity != MANY and not claim.person and bool(claim.subject_words)


def _may_repeat(new: Claim, words: list[Word], index: int, *, in_value: bool) -> bool:
    """Whether the number may belong to a second thing of the sort: another meeting or port."""
    number = words[index]
    if new.verb in CATALOGUING_VERBS and in_value:
        # A size picks out one item of a range, where a count is of the whole: "10mm bolts".
        is_count = number.kind == "#" and len(words) - index == 2
        return not is_count and (
            bool(words[index + 1 :]) or new.verb in ATTITUDES or number.kind == "#"
        )
    if number.kind == "#" and len(words) == 1 and new.person and not in_value:
        return True  # "at 8" is an hour
    if number.kind in _CALENDAR:
        if number.kind == "#weekday":
            return new.arity != ONE and not new.passive and not (in_value and _is_scheduled(new))
        return new.negated or (new.person and new.arity != ONE) or (new.arity == MANY and in_value)
    if new.arity != MANY:
        return False
    if new.value_words and new.value_words[0].term in ("a", "an") and new.person:
        return True
    if number.kind in ("#", "#version") and in_value and new.verb not in VERSIONED_VERBS:
        return index == len(words) - 1 or (index > 0 and words[index - 1].term in SETTING_NOUNS)
    return False
