"""Weigh "no more X" against an older claim that mentions X."""

from .claim import USER, WE, Change, Claim
from .clauses import spell
from .lexicon.attributes import PROBLEMS
from .lexicon.grammar import CODE, NAME, NUMBER, VAGUE
from .lexicon.relations import ATTITUDES, MANY
from .lexicon.verbs import MENDING
from .links import BLAND_ROOTS, OPEN, SAME, SPEAKERS, phrase_roots, roots
from .values import content, is_list, is_sort
from .verdict import Finding, both_hold, dispute, update
from .words import BASE, Word, root_of

_BELONGING = (("home",), ("employer",), ("school",), ("gym",))
# Leaving ends belonging somewhere; dropping ends using something; these verbs do either.
_LEAVING = frozenset(("leave", "resign", "relocate", "move-out", "drop-out", "live", "work"))
_EITHER = frozenset(
    ("quit", "move", "switch", "change", "transfer", "give-up", "sell", "go", "cancel")
)
_RETIRING = frozenset(("decommission", "shut-down", "discontinue", "sunset", "remove", "delete"))
# Fixing or finishing ends a claim that says no more than that the matter is there.
_SETTLING = frozenset(("fix", "resolve", "patch", "finish", "complete", "graduate", "pay-off"))
_OPEN = frozenset(("have", "read", "work", "study", "write"))
_STAYING = ("be", "rent", "stay")
_HAVING = frozenset(("be", "have", "own", "prefer", "offer", "need", "support", "consume"))


def weigh_ending(old: Claim, new: Claim, change: Change, link: str) -> Finding | None:
    """Return what the ending does to the old claim, if the old claim mentions what ended."""
    ended = roots(change.ended)
    if not _mentions(old, change.ended, ended):
        return None
    if old.verb in ATTITUDES and old.verb != new.verb:
        return both_hold("Leaving does not end an attitude.") if change.verb in _LEAVING else None
    if _is_settled(old, new, change) or _is_outgrown(old, new, change, link):
        return update(f'The new fact says that "{spell(change.ended)}" is over.')
    arrived = roots(change.arrived) - ended
    if arrived and arrived <= old.roots:
        return None
    # Where each claim applies: the thing that it is about, and its conditions.
    theirs = (roots(old.subject_words) | phrase_roots(old)) - ended
    actor = roots(new.subject_words) - ended - arrived if link == OPEN and not new.person else set()
    ours = (roots(change.theme) | phrase_roots(new) | actor) - ended - arrived
    if not change.verb and not (theirs <= new.roots or (ours and ours <= old.roots)):
        return None
    has_source = any(preposition == "from" for preposition, _ in new.phrases)
    is_scoped = bool(ours and (change.theme or new.conditions or actor or has_source))
    if is_scoped and theirs and not (ours & old.roots) - BLAND_ROOTS and not ours <= old.roots:
        if old.subject in SPEAKERS:
            return _doubt(change)
        return both_hold("It has ended elsewhere.", unclear=True) if ours & theirs else None
    if ended <= roots(old.subject_words):
        return _weigh_ended_subject(old, change, ended)
    may_be_wider = theirs or new.conditions or old.subject == (WE,)
    is_narrower = is_scoped and ours - old.roots and may_be_wider and not _is_total(new)
    if change.firm and not is_narrower and _ends_outright(old, new, change, link):
        return update(f'The new fact says that "{spell(change.ended)}" has ended.')
    return _doubt(change)


def _is_settled(old: Claim, new: Claim, change: Change) -> bool:
    """Whether the old claim says only that a matter is open, and that matter is fixed or done."""
    if change.verb not in _SETTLING or old.attribute == ("employer",):
        return False
    if (old.attribute, old.value) == (("be", "open"), ("open",)):
        return old.subject == new.subject and not old.conditions and change.verb in MENDING
    is_open = old.attribute == ("exist",) or (old.verb in _OPEN and _is_problem(old, change))
    return is_open and old.roots - {root_of(old.said)} <= new.roots


def _is_outgrown(old: Claim, new: Claim, change: Change, link: str) -> bool:
    """Whether somebody has left the very school or office that the old claim gives them."""
    ended = roots(change.ended)
    if change.verb == "graduate":
        is_enrolled = old.attribute == ("school",) or old.value == ("student",)
        return link == SAME and is_enrolled and ended <= old.roots
    is_holder = old.nominal and old.value == new.subject  # "the CEO is Ann", "Ann resigned as CEO"
    return (
        is_holder
        and change.verb in ("resign", "retire")
        and ended == set(map(root_of, old.attribute))
    )


def _is_problem(old: Claim, change: Change) -> bool:
    """Whether having the thing ends with its fixing, as it does for a bug but not for a bike."""
    return old.verb != "have" or change.ended[-1].term in PROBLEMS


def _doubt(change: Change) -> Finding:
    return dispute(f'The old fact may depend on "{spell(change.ended)}", which has ended.', 4)


def _mentions(old: Claim, words: list[Word], ended: set[str]) -> bool:
    hit = ended & old.roots
    if not hit or any(word.tag == NUMBER and word.root not in hit for word in words):
        return False
    names = {word.root for word in words if word.tag in (NAME, CODE)}
    return (
        hit >= ended - BLAND_ROOTS or bool(names and names <= hit) or hit == roots(old.value_words)
    )


def _is_total(new: Claim) -> bool:
    return any(
        word.term in ("all", "every", "everything", "everyone", "across") for word in new.words
    )


def _weigh_ended_subject(old: Claim, change: Change, ended: set[str]) -> Finding | None:
    """What a retired thing did is over, but what it is stays true."""
    is_activity = old.verb != "be" and not old.passive
    if change.verb in _RETIRING and is_activity and ended == roots(old.subject_words):
        return update(f'The new fact says that "{spell(change.ended)}" is gone.')
    return None if change.arrived and not is_activity and old.verb != "be" else _doubt(change)


def _ends_outright(old: Claim, new: Claim, change: Change, link: str) -> bool:
    """Whether the ended thing is a whole part of the old claim, in the role that has ended."""
    is_another = new.person and new.subject != (USER,) and new.subject_words is not change.arrived
    if link == OPEN and (is_another or (old.person and not old.passive)):
        return False
    ended = roots(change.ended)
    parts = [old.value_words, *(words for _, words in old.phrases)]
    part = next((words for words in parts if roots(words) & ended), [])
    if not part or not _fills(part, ended, new) or not _is_whole(change.ended, old):
        return False
    is_switch = bool(change.arrived)
    verb = change.verb if change.verb != "stop" else new.verb
    if old.attribute in _BELONGING:
        return verb in _LEAVING or verb in _EITHER
    if verb in _LEAVING or new.attribute in _BELONGING:
        is_customer = is_switch and verb == "leave" and old.arity != MANY
        return link == SAME and (is_customer or (old.verb in (*_STAYING, verb) and not old.nominal))
    named = any(word.tag in (NAME, CODE) or word.kind for word in change.ended)
    # A bare word that gives way to another is a name too: "replaced winston with pino".
    named = named or all(
        len(run) == 1 and _is_rare(run[0]) for run in (change.ended, change.arrived)
    )
    if not (named or part is old.value_words or (is_switch and link != OPEN)):
        return False
    if old.verb == new.verb or old.verb in _HAVING or old.arity != MANY:
        return named or link != OPEN
    if is_switch and named and link == SAME and part is not old.value_words:
        return True  # "tracks habits in Streaks", "left Streaks for paper"
    return (old.passive or not old.person) and (named or is_switch or link == SAME)


def _is_rare(word: Word) -> bool:
    return word.form == BASE and not word.common


def _is_whole(ended: list[Word], old: Claim) -> bool:
    """Whether the old claim has all of the ended thing: a bike is not a bike helmet."""
    return all(
        word.root in old.roots or word.term in VAGUE or is_sort(word) or word.kind == "#rate"
        for word in content(ended)
    )


def _fills(part: list[Word], ended: set[str], new: Claim) -> bool:
    """Whether a phrase names the ended thing itself: "black coffee", but not "Google stock"."""
    if is_list(part):
        return False
    seen = False
    for word in content(part):
        if word.root in ended:
            seen = True
        elif word.root in new.roots or word.term in VAGUE or word.tag == NUMBER:
            continue
        elif word.tag in (NAME, CODE) or (seen and not is_sort(word)):
            return False
    return True
