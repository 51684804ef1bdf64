"""Weigh a report of change against an older claim that is worded differently.

The report may say what has ended, or what has arrived, or only come close to the old claim.
"""

from .arrivals import weigh_arrival
from .claim import HOLDING, SUPPOSED, Claim
from .clauses import spell
from .endings import weigh_ending
from .lexicon.grammar import ALSO
from .links import SAME, link_between, roots
from .suspicions import are_separate_events, suspect
from .verdict import Finding, update

_ACQUIRING = frozenset(("get", "buy", "adopt", "have", "own"))


def weigh_change(old: Claim, new: Claim) -> Finding | None:
    """Return what a claim that signals a change does to an older one, if anything."""
    if new.cues & ALSO or not (old.mood == HOLDING or old.is_pending):
        return None
    if are_separate_events(old, new):
        return None
    link = link_between(old, new)
    if link is None:
        return None
    if link == SAME and _fills_a_lack(old, new):
        return update(f'"{spell(new.value_words)}" is what the old fact said there was none of.')
    change = new.change
    if change and change.ended and not old.negated:
        found = weigh_ending(old, new, change, link)
        if found:
            return found
    if change and not change.verb:
        return None
    arrived = change.arrived if change else new.value_words
    held = roots(old.value_words)
    if held and held <= roots(arrived) and new.mood == HOLDING and not (old.negated or new.negated):
        return None  # the old value is still there
    return weigh_arrival(old, new, arrived, link) or suspect(old, new, arrived, link)


def _fills_a_lack(old: Claim, new: Claim) -> bool:
    """Whether these are like "has no pets" and "adopted a dog"."""
    lacks = old.negated and old.verb in ("have", "own") and len(old.value) == 1
    if not lacks or new.negated or new.verb not in _ACQUIRING or not new.value:
        return False
    if new.mood == SUPPOSED or old.phrases or new.conditions:  # "bought a car for my son"
        return False
    thing = new.value_words
    # "A toy car" is no car.
    is_one = thing[0].term in ("a", "an") and all(word.term == "new" for word in thing[1:-1])
    return is_one and old.value[0] in (thing[-1].term, thing[-1].kind)
