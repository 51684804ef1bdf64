"""Weigh a report of change against an older claim that is worded differently.

The report may say what has ended, or what has arrived, or only come close to the old claim.
"""

from .arrivals import weigh_arrival
from .claim import HOLDING, Claim
from .endings import weigh_ending
from .lexicon.grammar import ALSO
from .links import link_between, roots
from .suspicions import are_separate_events, suspect
from .verdict import Finding


def weigh_change(old: Claim, new: Claim) -> Finding | None:
    """Return what a claim that signals a change does to an older one, if anything."""
    if new.cues & ALSO or not (old.mood == HOLDING or old.is_pending):
        return None
    if are_separate_events(old, new):
        return None
    link = link_between(old, new)
    if link is None:
        return None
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
