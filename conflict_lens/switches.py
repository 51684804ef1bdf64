"""Weigh a report of change against a claim that is worded differently."""

from .claim import HOLDING, USER, WE, Change, Claim
from .clauses import spell
from .lexicon.grammar import ALSO, CODE, MOSTLY, NAME, NUMBER, ONLY, VAGUE
from .lexicon.kinds import COEXISTING
from .lexicon.relations import (
    ATTITUDES,
    CHOOSING_VERBS,
    FRAME_ARITY,
    HABIT,
    MANY,
    ONE,
    ONE_ATTRIBUTES,
    SINGLING,
    UNKNOWN,
    USUALLY_ONE,
    VERB_ATTRIBUTES,
)
from .lexicon.verbs import BEGIN, CHANGES
from .values import are_comparable, content, is_list, kind_of, mismatch
from .verdict import Finding, dispute, update
from .words import Word, root_of

# How the subject of a report stands to the subject of an older claim.
SAME, NAMED, OPEN = "the same", "named in the other", "possibly the same"

_SPEAKERS = ((USER,), (WE,), ())
_LEAVING = frozenset(("leave", "resign", "relocate", "move-out", "live", "work"))
_LEAVING_TOO = frozenset(("quit", "move", "switch", "change", "transfer", "give-up", "sell"))
_RETIRING = frozenset(("decommission", "shut-down", "discontinue", "sunset", "remove", "delete"))
_BELONGING = (("home",), ("employer",))


def weigh_change(old: Claim, new: Claim) -> Finding | None:
    """Return what a claim that reports a change does to an older one, if anything."""
    if new.cues & ALSO or new.mood != HOLDING and new.change is None and not new.signals_change:
        return None
    if old.mood != HOLDING:
        return None
    link = _link(old, new)
    if link is None:
        return None
    change = new.change
    if change and change.ended and not old.negated:
        found = _weigh_ending(old, new, change, link)
        if found:
            return found
    if change and not change.verb:
        return None
    arrived = change.arrived if change else new.value_words
    if arrived and old.value and _roots(old.value_words) <= _roots(arrived) and not old.negated:
        return None
    return _weigh_arrival(old, new, arrived, link) or _suspect(old, new, arrived, link)


def _roots(words: list[Word]) -> set[str]:
    return {word.root for word in content(words) if word.term not in VAGUE}


def _link(old: Claim, new: Claim) -> str | None:
    """Say how the subjects are related, or None if they are plainly different."""
    if old.subject == new.subject or (
        old.subject in _SPEAKERS[:2] and new.subject in _SPEAKERS[:2]
    ):
        return SAME if old.subject or old.attribute == new.attribute else OPEN
    theirs, ours = _roots(old.subject_words), _roots(new.subject_words)
    if (theirs and theirs <= new.roots) or (ours and ours <= old.roots and not ours < theirs):
        return NAMED
    if old.person and old.subject != (USER,):
        return OPEN if not new.person and old.subject[0] != USER else None
    if new.person and new.subject != (USER,) and old.person:
        return None
    if theirs - ours and ours - theirs and old.subject[-1:] == new.subject[-1:]:
        return None  # siblings: the ingest service and the billing service
    labels = [{w.term for w in claim.subject_words if w.tag == NUMBER} for claim in (old, new)]
    return None if all(labels) and labels[0] != labels[1] else OPEN


def _weigh_ending(old: Claim, new: Claim, change: Change, link: str) -> Finding | None:
    """Weigh "no more X" against a claim that mentions X."""
    ended = _roots(change.ended)
    names = {word.root for word in change.ended if word.tag in (NAME, CODE)}
    hit = ended & old.roots
    if not hit or (
        hit != ended and not (names and names <= hit) and hit != _roots(old.value_words)
    ):
        return None
    if any(word.tag == NUMBER and word.root not in hit for word in change.ended):
        return None
    arrived = _roots(change.arrived) - ended
    if arrived and arrived <= old.roots or old.verb in ATTITUDES and old.verb != new.verb:
        return None
    theirs = _roots(old.subject_words) | {r for _, words in old.phrases for r in _roots(words)}
    scope = _roots(change.theme) | {r for _, words in new.phrases for r in _roots(words)}
    scope -= ended | arrived
    theirs -= ended
    if not change.verb and not (theirs <= new.roots or scope <= old.roots and scope):
        return None
    if scope and theirs and not scope & old.roots and (change.theme or new.conditions):
        return None
    reason = f'The new fact says that "{spell(change.ended)}" has ended'
    if ended <= _roots(old.subject_words):
        gone = change.verb in _RETIRING and ended == _roots(old.subject_words)
        if gone and old.verb != "be" and not old.passive:
            return update(f"{reason}.")
        return None if change.arrived and old.verb != "be" else dispute(f"{reason}.", 3)
    narrower = scope - old.roots and (new.conditions or change.theme) and (theirs or new.conditions)
    if change.firm and not narrower and _ends_outright(old, new, change, link):
        return update(f"{reason}.")
    return dispute(f"{reason}, and the old one depends on it.", 4)


def _ends_outright(old: Claim, new: Claim, change: Change, link: str) -> bool:
    """Whether the ended thing is a whole part of the old claim, in the role that has ended."""
    if link == OPEN and (old.person or new.person) and old.subject != (WE,):
        if old.person or new.subject != (USER,):
            return False
    ended = _roots(change.ended)
    parts = [old.value_words, *(words for _, words in old.phrases)]
    part = next((words for words in parts if _roots(words) & ended), [])
    named = any(word.tag in (NAME, CODE) or word.kind for word in change.ended)
    extra = [word for word in content(part) if word.root not in new.roots]
    if not part or is_list(part) or any(word.term not in VAGUE for word in extra):
        return False
    verb = change.verb if change.verb != "stop" else new.verb
    if verb in _LEAVING or new.attribute in _BELONGING:
        return old.attribute in _BELONGING or (old.verb in ("be", verb) and link == SAME)
    if old.attribute in _BELONGING:
        return verb in _LEAVING_TOO
    if old.verb == new.verb or old.verb in ("be", "have", "own", "prefer") or old.arity == HABIT:
        return part is old.value_words or named
    return named and (old.arity != MANY or old.verb in ("need", "support") or not old.person)


def _weigh_arrival(old: Claim, new: Claim, arrived: list[Word], link: str) -> Finding | None:
    """Weigh "it is Y now" against a claim whose value Y could take the place of."""
    change = new.change
    if not arrived or old.negated or new.negated or (change and not change.firm):
        return None
    if change and (CHANGES.get(change.verb) == BEGIN or change.ended):
        return None
    theme = _roots(change.theme) if change else set()
    scope = theme | {r for _, words in new.phrases for r in _roots(words) if new.conditions}
    question = old.roots - _roots(old.value_words) - {root_of(old.said)}
    named = link == SAME or _roots(old.subject_words) <= new.roots
    reason = f'"{spell(arrived)}" takes the place of "{spell(old.value_words)}".'
    if not named or not scope <= old.roots:
        return None
    kind = kind_of(arrived)
    numbers = [word for word in old.words if word.tag == NUMBER and word not in old.subject_words]
    if kind.startswith("#"):
        if theme and len(numbers) == 1 and are_comparable(numbers, arrived):
            exact = numbers[0].kind == kind != "#" and not (old.nominal or old.conditions)
            if numbers[0].term not in new.roots and (exact or question <= new.roots):
                return update(f"{numbers[0].text} has become {spell(arrived)}.")
        return None
    if not old.value or old.conditions and not question <= new.roots:
        return None
    chosen = bool(change) or new.verb in CHOOSING_VERBS or bool(new.cues & (MOSTLY | ONLY))
    if old.arity == ONE and (chosen or new.arity == ONE) and _speaks_of(new, old):
        is_plain = not mismatch(old.value_words, arrived, changed=True)
        if is_plain and are_comparable(old.value_words, arrived):
            return update(reason)
    if kind and kind == kind_of(old.value_words) and old.verb not in ATTITUDES and chosen:
        exclusive = kind not in COEXISTING or old.cues & ONLY or old.verb == "prefer"
        if exclusive and (old.arity == ONE or (change and old.arity != MANY)):
            return update(reason)
    return None


def _speaks_of(new: Claim, old: Claim) -> bool:
    """Whether the new claim names the old one's attribute, by its noun or by a verb for it."""
    if not old.attribute or not (old.nominal or old.attribute[-1] in ONE_ATTRIBUTES):
        return False
    *modifiers, noun = old.attribute
    if not all(term in SINGLING or root_of(term) in new.roots for term in modifiers):
        return False
    if new.nominal or new.arity == ONE:
        return (
            {term for term in new.attribute if term not in SINGLING} <= set(old.attribute)
            and (
                noun in new.attribute
                and (
                    not modifiers
                    or set(new.attribute) < set(old.attribute)
                    or "primary" in modifiers
                    or "favorite" in modifiers
                )
            )
            or (
                not modifiers
                and noun in new.attribute
                and len(new.attribute) == 2
                and new.attribute[0] == "primary"
            )
        )
    return root_of(noun) in new.roots or noun in VERB_ATTRIBUTES.get(new.verb, ())


def _suspect(old: Claim, new: Claim, arrived: list[Word], link: str) -> Finding | None:
    """Dispute an old claim that a change comes close to, with the closeness as its weight."""
    subject = _roots(old.subject_words)
    shared = old.roots & new.roots
    beyond = shared - subject if link == SAME else shared
    topical = bool(old.topics & new.topics) or (link == SAME and _speaks_of(new, old))
    measure = kind_of(arrived)
    topical = topical or (
        link == SAME and measure[1:] != "" and measure == kind_of(old.value_words)
    )
    if old.verb in ATTITUDES and not (topical or beyond - {root_of(old.said)}):
        return None
    labels = [{w.term for w in c.words if w.kind == "#" and w.text.isdigit()} for c in (old, new)]
    if old.said == new.said and all(labels) and labels[0].isdisjoint(labels[1]):
        return None
    weight = len(beyond) + topical * 1.0
    if link == OPEN and weight < 2 and not (beyond and new.change) and not (topical and new.change):
        return None
    if link == SAME and not weight:
        if not _may_be_reworded(old, new, arrived):
            return None
        weight = 0.5
    return dispute("The new fact reports a change that may have ended the old one.", min(weight, 3))


def _may_be_reworded(old: Claim, new: Claim, arrived: list[Word]) -> bool:
    """Whether a change to a named subject could concern this attribute, though no word says so."""
    if old.subject in _SPEAKERS:
        # "I switched to X" says no more than that one name has given way to another.
        is_bare = new.change is not None and new.attribute == ("use",) and not new.change.ended
        names = all(run and run[-1].tag == NAME for run in (arrived, old.value_words))
        unlike = kind_of(arrived) and kind_of(old.value_words)
        is_choice = old.arity in (HABIT, USUALLY_ONE) or (old.nominal and old.arity == ONE)
        return is_bare and names and is_choice and not unlike
    if not old.person:
        return new.arity != ONE or new.attribute[0] == "be"
    frame = " ".join(new.attribute)
    understood = new.arity == ONE or (not new.change and FRAME_ARITY.get(frame) == MANY)
    if understood or not arrived or not old.value_words:
        return False
    return old.arity in (ONE, USUALLY_ONE, UNKNOWN, HABIT) or old.verb == "be"
