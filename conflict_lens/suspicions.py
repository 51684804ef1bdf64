"""Dispute an old claim that a change comes close to. The closeness is the dispute's weight."""

from .arrivals import speaks_of
from .claim import HOLDING, Claim
from .lexicon.grammar import LATELY, NAME, NOW, NUMBER
from .lexicon.relations import ATTITUDES, FRAME_ARITY, HABIT, MANY, ONE, USUALLY_ONE
from .links import BLAND_ROOTS, OPEN, SAME, SPEAKERS, roots
from .values import kind_of
from .verdict import Finding, dispute
from .words import Word, root_of

GUESS = 0.5
_HEAVIEST = 3
_REASON = "The new fact reports a change that may have ended the old one."


def suspect(old: Claim, new: Claim, arrived: list[Word], link: str) -> Finding | None:
    """Return a dispute if the two claims have enough in common."""
    if _are_separate_changes(old, new) or (old.mood != HOLDING and old.said == new.said):
        return None
    shared = old.roots & new.roots
    if link == SAME:
        shared -= roots(old.subject_words)
    if old.said == new.said and old.change:
        shared -= {root_of(old.said)}
    measure = kind_of(arrived)
    topical = bool(old.topics & new.topics) or (
        link == SAME
        and (speaks_of(new, old) or (measure[1:] != "" and measure == kind_of(old.value_words)))
    )
    is_change = bool(new.cues & NOW) or new.negated
    if old.verb in ATTITUDES and not (is_change and (topical or shared - {root_of(old.said)})):
        return None
    if (
        not is_change
        and not new.cues & LATELY
        and old.verb not in ("be", "have")
        and not old.negated
    ):
        return None  # one day's event does not end a habit
    weight = len(shared) + float(topical)
    if link == OPEN and weight < 2 and not (topical or (is_change and shared - BLAND_ROOTS)):
        return None
    if link == SAME and not weight:
        return dispute(_REASON, GUESS) if _may_be_reworded(old, new, arrived) else None
    return dispute(_REASON, min(weight, _HEAVIEST))


def _are_separate_changes(old: Claim, new: Claim) -> bool:
    """Whether two lines of a log tell of like changes to different things."""
    if old.said != new.said:
        return False
    labels = [{w.term for w in c.words if w.tag == NUMBER and w.kind == "#"} for c in (old, new)]
    if all(labels) and labels[0].isdisjoint(labels[1]) and (old.change or new.mood != HOLDING):
        return True
    if old.change is None or new.change is None:
        return False
    theirs, ours = roots(old.change.theme), roots(new.change.theme)
    return bool(theirs - ours and ours - theirs)


def _may_be_reworded(old: Claim, new: Claim, arrived: list[Word]) -> bool:
    """Whether a change to the subject could concern this attribute, though no word says so."""
    if old.subject in SPEAKERS:
        # "I switched to X" says no more than that one name has given way to another.
        is_bare = new.change is not None and new.attribute == ("use",) and not new.change.ended
        names = all(any(w.tag == NAME for w in run) for run in (arrived, old.value_words))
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
        return new.arity != ONE or new.attribute[0] == "be" or is_alike
    is_listed = not new.change and FRAME_ARITY.get(" ".join(new.attribute)) == MANY
    if (new.arity == ONE and old.arity == ONE and not new.change) or is_listed:
        return False
    return (
        bool(arrived and old.value) and old.arity != MANY and (new.arity != ONE or old.arity != ONE)
    )
