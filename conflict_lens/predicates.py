"""Read a verb group for tense and mood, and hand the clause to the reader that fits its verb."""

from .changes import read_change
from .claim import HAPPENED, HOLDING, SUPPOSED, USER, Change, Claim
from .clauses import split_phrases
from .copulas import opens_a_value, read_copula
from .frames import read_verb
from .lexicon.attributes import PROBLEMS
from .lexicon.grammar import (
    AUXILIARIES,
    BE,
    CEASED,
    DO,
    FORMERLY,
    HAVE,
    LATELY,
    MODAL,
    NAME,
    NOW,
    PREPOSITION,
    WORD,
)
from .lexicon.relations import FRAME_ARITY, FRAME_ATTRIBUTES, MANY, ONE, USUALLY_ONE
from .lexicon.scales import SIDES
from .lexicon.verbs import (
    CHANGES,
    HEDGING_BEFORE_TO,
    HEDGING_VERBS,
    MENDING,
    MILESTONES,
    RESULT_VERBS,
    UNCHANGED_PAST,
)
from .words import BASE, ING, PAST, S_FORM, Word, analyse

_MODALS = {"shall": "must", "could": "might", "would": "might"}
_ME = analyse("I")
_STOPPING = frozenset(("stop", "quit", "give-up", "cease"))
_STARTING = frozenset(("start", "begin", "resume"))


def read_predicate(claim: Claim, subject: list[Word], words: list[Word]) -> None:
    """Read `words`, which begin with the verb or its auxiliaries."""
    if len(subject) == 1 and _is_plural(subject[0], words[0]):
        subject = [analyse(subject[0].folded)]  # "Thumbnails are ..." names nobody
    is_report = not subject and words[0].form == PAST and words[0].term in CHANGES
    if is_report and any(word.term == "my" for word in words):
        subject = [_ME]  # "Started my new job"
    at, helper, past, perfect = 0, "", False, False
    while words[at].tag in AUXILIARIES and at + 1 < len(words):
        word = words[at]
        past = past or word.term in ("was", "were", "did", "had")
        if word.tag == MODAL:
            claim.modal, helper = _MODALS.get(word.term, word.term), MODAL
        elif word.tag == HAVE and words[at + 1].term == "to" and at + 2 < len(words):
            claim.modal, helper, at = "need" if claim.negated else "must", MODAL, at + 1
        elif _is_helping(word, subject, words[at + 1 :]):
            helper, perfect = word.tag, perfect or word.tag == HAVE
        else:
            break
        at += 1
    verb, rest = words[at], words[at + 1 :]
    if verb.term == "get" and rest and rest[0].verb and rest[0].form == PAST:  # "got promoted"
        helper, perfect, verb, rest = BE, perfect or verb.form == PAST, rest[0], rest[1:]
    if past:
        claim.mood = HAPPENED
    if verb.tag == BE:
        read_copula(claim, subject, rest)
    elif perfect and helper == BE and not (past or rest) and _names_a_state(verb) and subject:
        claim.cues |= NOW  # "has been paid"
        read_copula(claim, subject, [verb])
    else:
        claim.passive = helper == BE and verb.form != ING
        looks_past = verb.form == PAST or (verb.form == BASE and _may_be_past(verb, subject))
        done = past or (perfect and verb.form != ING) or (not helper and looks_past)
        if done and (past or not claim.passive):
            claim.mood = HAPPENED
        _read_full_verb(claim, subject, verb, rest, done=done, after_be=helper == BE)
        if done and not claim.negated and _is_news(claim, verb, perfect=perfect and not past):
            claim.cues |= LATELY
        elif perfect and claim.negated and any(word.term == "since" for word in rest):
            claim.cues |= LATELY  # "has not smoked since March"
    is_prospect = claim.modal == "might" or (claim.modal in ("may", "will") and claim.person)
    if is_prospect or (claim.modal and claim.change):
        claim.mood = SUPPOSED


def _names_a_state(verb: Word) -> bool:
    return verb.form == PAST and verb.folded in SIDES and verb.term not in CHANGES


def _is_plural(noun: Word, verb: Word) -> bool:
    agrees = verb.term in ("are", "were", "have", "do") or (verb.verb and verb.form == BASE)
    return agrees and noun.tag == NAME and noun.form == S_FORM


def _is_news(claim: Claim, verb: Word, *, perfect: bool) -> bool:
    """Whether something that happened may have left things different."""
    if claim.verb in MILESTONES or (
        perfect and FRAME_ARITY.get(claim.verb) != MANY and claim.arity != ONE
    ):
        return True
    # A line such as "Cleared out the garage" is news. So is anything done to a plain thing.
    is_log = any(word.kind == "#" for word in claim.words)
    return not (claim.person or is_log) and all(word.tag != NAME for word in claim.subject_words)


def _may_be_past(verb: Word, subject: list[Word]) -> bool:
    """Whether a verb whose past looks like its present reports an event: "I quit"."""
    if verb.term in ("set", "hit"):
        return bool(subject)
    return verb.term in UNCHANGED_PAST and verb.term in CHANGES and verb.term != "become"


def _is_helping(auxiliary: Word, subject: list[Word], rest: list[Word]) -> bool:
    """Whether `auxiliary` only helps the next word, rather than being the verb itself."""
    following = rest[0]
    if following.tag in AUXILIARIES:
        return True
    if following.tag != WORD:
        return auxiliary.tag == DO and following.tag == NAME and following.common
    is_participle = following.form == PAST or following.term in UNCHANGED_PAST
    if auxiliary.tag == BE:
        return (is_participle or following.form == ING) and not opens_a_value(subject, rest)
    if auxiliary.tag == HAVE:
        return following.verb and is_participle
    return following.form == BASE


def _read_full_verb(
    claim: Claim, subject: list[Word], verb: Word, rest: list[Word], *, done: bool, after_be: bool
) -> None:
    follows = rest[0].term if rest else ""
    if verb.term in ("need", "finish") and rest[1:] and (follows == "to" or rest[0].form == ING):
        if verb.term == "need":
            claim.modal, verb, rest = "need" if claim.negated else "must", rest[1], rest[2:]
        elif rest[0].term in CHANGES:  # "finished moving to" is "moved to"
            verb, rest = Word(rest[0].text, WORD, rest[0].term, form=PAST), rest[1:]
    elif verb.term == "prefer" and follows == "to" and rest[2:]:
        claim.modal, claim.passive = "prefer", rest[1].tag == BE
        verb, *rest = rest[1 + claim.passive :]
        read_verb(claim, subject, verb, split_phrases(rest))
        claim.arity = USUALLY_ONE if claim.attribute[1:] else claim.arity
        return
    if _is_hedge(subject, verb, rest, claim):
        claim.mood = SUPPOSED
    elif _read_phase(claim, subject, verb, rest) or (
        done and _read_result(claim, subject, verb, rest)
    ):
        return
    elif _is_state(subject, verb, rest, done=done, after_be=after_be):
        claim.mood = HOLDING
        read_copula(claim, subject, [verb, *rest])
        if verb.term in MENDING and not claim.negated and any(w.term in PROBLEMS for w in subject):
            claim.change = Change(verb.term, [], subject, [], firm=False)  # "the leak is fixed"
        return
    elif not claim.negated and read_change(claim, subject, verb, split_phrases(rest), done=done):
        return
    elif verb.folded == "avoiding":
        claim.cues |= LATELY
    read_verb(claim, subject, verb, split_phrases(rest))
    is_new = verb.term in MILESTONES or (
        claim.mood == HOLDING and any(w.term == "new" for w in rest)
    )
    if claim.attribute == ("employer",) and is_new and not claim.cues & FORMERLY:
        claim.mood, claim.cues = HOLDING, claim.cues | NOW  # "took a job at"


def _is_hedge(subject: list[Word], verb: Word, rest: list[Word], claim: Claim) -> bool:
    follows = rest[0].term if rest else ""
    if verb.term == "plan" and claim.passive:
        return False
    is_order = not subject and verb.form == BASE
    return not is_order and (
        verb.term in HEDGING_VERBS or (verb.term in HEDGING_BEFORE_TO and follows == "to")
    )


def _read_phase(claim: Claim, subject: list[Word], verb: Word, rest: list[Word]) -> bool:
    """Read "stopped using X" as "no longer uses X", and "started using X" as "now uses X"."""
    stops = verb.term in _STOPPING
    if not (stops or verb.term in _STARTING) or not rest or verb.form == ING:
        return False
    action = Word("using", WORD, "use") if rest[0].term == "using" else rest[0]
    if action is rest[0] and not (action.form == ING and action.tag == WORD):
        return False
    claim.mood = SUPPOSED if claim.negated or claim.modal else HOLDING
    claim.cues |= CEASED | NOW if stops else NOW
    claim.negated = stops
    read_verb(claim, subject, action, split_phrases(rest[1:]))
    return True


def _read_result(claim: Claim, subject: list[Word], verb: Word, rest: list[Word]) -> bool:
    """Read "we disabled it" and "it was disabled" as "it is disabled now"."""
    if verb.term not in RESULT_VERBS or claim.negated or any(w.term == "by" for w in rest):
        return False
    preposition, thing = split_phrases(rest)[0]
    if thing and not preposition:
        if subject and subject[-1].term not in ("i", "we", USER):
            return False
        subject, rest = thing, rest[len(thing) :]
    elif not subject:
        return False
    claim.mood, claim.cues = HOLDING, claim.cues | NOW
    read_copula(claim, subject, [analyse(verb.term.removesuffix("e") + "ed"), *rest])
    if verb.term in CHANGES:
        claim.change = Change(verb.term, [], subject, [], firm=False)
    return True


def _is_listed(verb: Word) -> bool:
    """Whether a participle, with or without its "un-" or "dis-", is of a known verb."""
    return verb.verb or analyse(verb.folded.removeprefix("un").removeprefix("dis")).verb


def _is_state(
    subject: list[Word], verb: Word, rest: list[Word], *, done: bool, after_be: bool
) -> bool:
    """Whether a participle is really an adjective: "is enabled", "card required"."""
    if not subject or not (after_be or verb.form == PAST):
        return False
    if verb.folded not in SIDES:
        return after_be and verb.form == PAST and not (rest or done or _is_listed(verb))
    if rest and f"{verb.term} {rest[0].term}" in FRAME_ATTRIBUTES:
        return False
    if done and (after_be or verb.term not in ("require", "need", "allow", "support")):
        return False
    if not rest:
        return True
    takes_value = verb.term in ("run", "work", "publish", "show", "pay", "live")
    is_detail = rest[0].tag == PREPOSITION and rest[0].term not in ("to", "by", "with")
    return (is_detail and not takes_value) or verb.term == "block"
