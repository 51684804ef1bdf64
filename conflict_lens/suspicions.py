"""Dispute an old claim that a change comes close to. The closeness is the dispute's weight."""

from .arrivals import speaks_of
from .claim import HOLDING, Claim
from .lexicon.grammar import LATELY, NAME, NOW, NUMBER
from .lexicon.relations import ATTITUDES, FRAME_ATTRIBUTES, HABIT, MANY, ONE, USUALLY_ONE
from .links import BLAND_ROOTS, NAMED, OPEN, SAME, SPEAKERS, roots
from .values import kind_of
from .verdict import Finding, dispute
from .words import Word, root_of

_GUESS = 0.5
_HEAVIEST = 3
_LONG_PAIR = 26
_WELL_KNOWN = frozenset(FRAME_ATTRIBUTES.values()) | {"project", "team", "favorite", "primary"}
_REASON = "The new fact reports a change that may have ended the old one."


def suspect(old: Claim, new: Claim, arrived: list[Word], link: str) -> Finding | None:
    """Return a dispute if the two claims have enough in common."""
    if old.person and link == NAMED and old.subject == new.subject[: len(old.subject)]:
        link = SAME  # a change to Ann's desk is a change for Ann
    shared = old.roots & new.roots
    if link == SAME:
        shared -= roots(old.subject_words)
    if old.said == new.said and old.change:
        shared -= {root_of(old.said)}
    topical = bool(old.topics & new.topics) or (link == SAME and speaks_of(new, old))
    if link == SAME or shared or old.attribute == new.attribute:
        topical = topical or not _measures(old).isdisjoint(_measures(new))
    weight = len(shared) + topical
    if _is_out_of_reach(old, new, shared, topical=topical):
        return None
    if weight < 2 and _is_chance(old, new, shared, link, topical=topical):
        return None
    if link == SAME and not weight:
        runs = (arrived, *(words for _, words in new.phrases))
        arrived = next(filter(_has_name, runs), arrived)
        return dispute(_REASON, _GUESS) if _may_be_reworded(old, new, arrived) else None
    return dispute(_REASON, min(weight, _HEAVIEST))


def _is_change(claim: Claim) -> bool:
    """Whether the claim says outright that things are different, and is not merely news."""
    return bool(claim.cues & NOW) or claim.negated


def _is_out_of_reach(old: Claim, new: Claim, shared: frozenset[str], *, topical: bool) -> bool:
    """Whether the old claim is of a sort that a report like this one does not end."""
    is_change = _is_change(new)
    if old.verb in ATTITUDES and not (is_change and (topical or shared - {root_of(old.said)})):
        return True
    is_state = old.verb in ("be", "have") or old.negated
    if not (is_change or is_state or new.cues & LATELY):
        return True  # one day's event does not end a habit
    if new.change:
        return False
    if not old.verb or (old.nominal and old.arity == MANY):
        return True  # a scrap or a note under a heading states too little to go stale
    # Rules stand side by side until one is withdrawn.
    return old.is_order and not (new.cues & NOW and len(shared) > 1 and not new.negated)


def _is_chance(old: Claim, new: Claim, shared: frozenset[str], link: str, *, topical: bool) -> bool:
    """Whether a single word or topic in common is too little."""
    if len(old.words) + len(new.words) > _LONG_PAIR:
        return True
    if topical:
        return False
    if _is_change(new):
        return link == OPEN and not shared - BLAND_ROOTS
    return link == OPEN or (old.arity == MANY and not (old.negated or _has_count(old)))


def _measures(claim: Claim) -> set[str]:
    """Return what the claim's quantities measure. Of a bare number only its suffix tells."""
    numbers = [w for w in claim.words if w.tag == NUMBER and w not in claim.subject_words]
    measures = {w.kind if w.kind != "#" else w.term.lstrip("0123456789.,") for w in numbers}
    return measures - {"", "#date", "#weekday"}


def are_separate_events(old: Claim, new: Claim) -> bool:
    """Whether two lines of a log tell of like changes to different things."""
    if old.said != new.said:
        return False
    if old.mood != HOLDING or (new.mood != HOLDING and not new.change and not old.negated):
        return True
    if old.change is None or new.change is None:
        return False
    labels = [{word.term for word in claim.words if word.kind == "#"} for claim in (old, new)]
    if all(labels) and labels[0].isdisjoint(labels[1]):
        return True
    theirs, ours = roots(old.change.theme), roots(new.change.theme)
    return bool(theirs - ours and ours - theirs)


def _may_be_reworded(old: Claim, new: Claim, arrived: list[Word]) -> bool:
    """Whether a change to the subject could concern this attribute, though no word says so."""
    if old.attribute == (new.hinted_attribute,):
        return True
    if old.subject in SPEAKERS:
        # "I switched to X" says no more than that one name has given way to another.
        is_bare = new.change is not None and new.attribute == ("use",) and not new.change.ended
        names = _has_name(arrived) and _has_name(old.value_words)
        unlike = kind_of(arrived) and kind_of(old.value_words)
        is_choice = old.arity in (HABIT, USUALLY_ONE) or (old.nominal and old.arity == ONE)
        return is_bare and names and is_choice and not unlike
    if old.verb == "be" and not old.nominal and new.arity != ONE:
        return True
    if not old.person:
        is_alike = (
            bool(new.change and arrived and old.value)
            and arrived[-1].tag == old.value_words[-1].tag
        )
        return new.arity != ONE or new.attribute[:1] == ("be",) or is_alike
    if not (arrived and old.value) or not (new.cues & NOW or _has_name(arrived)):
        return False
    if new.verb in ATTITUDES or new.verb in ("have", "own") or old.arity == MANY:
        return False
    if new.arity == ONE == old.arity and new.attribute[0] in _WELL_KNOWN:
        # Two attributes that are both understood differ, unless "moved to" was misunderstood.
        is_guess = new.attribute == ("home",) and new.said == "move"
        return is_guess and old.attribute[0] not in _WELL_KNOWN
    return _has_name(arrived) >= _has_name(old.value_words)


def _has_count(claim: Claim) -> bool:
    return any(word.kind == "#" for word in claim.value_words[:1])


def _has_name(words: list[Word]) -> bool:
    return any(word.tag == NAME for word in words)
