"""Read reports of change: "moved the app from Webpack to Vite", "Jenkins was retired"."""

from .claim import HAPPENED, USER, Change, Claim
from .clauses import Phrase
from .frames import read_verb, set_age, set_value
from .lexicon.grammar import ARTICLE, CEASED, CODE, NAME, NOW, NUMBER, OWNER, PRONOUN, WORD
from .lexicon.relations import HABIT, MANY, ONE
from .lexicon.verbs import (
    BEGIN,
    CHANGES,
    END,
    MILD_ENDINGS,
    NEEDS_A_TARGET,
    ORDERED_CHANGES,
    OUST,
    SWAP,
    SWITCH,
)
from .subjects import set_noun_attribute, split_owner
from .words import ING, PAST, Word

_SOURCES = ("from", "off", "instead-of")
_TARGETS = {
    SWITCH: ("to", "onto", "into", "under", "as"),
    SWAP: ("with", "for", "by", "to"),
    END: ("in-favor-of", "for"),
    OUST: (),
    BEGIN: (),
}


def read_change(
    claim: Claim, subject: list[Word], verb: Word, phrases: list[Phrase], *, done: bool
) -> bool:
    """Read the clause as a change if it reports one, and say whether it does."""
    sort = CHANGES.get(verb.term)
    if sort is None:
        if verb.term == "go" and verb.folded == "gone" and claim.passive:
            sort, done = END, True
        else:
            return False
    under_way = verb.form == ING and not claim.modal
    ordered = not subject and verb.term in ORDERED_CHANGES and not claim.modal
    stands = (
        claim.passive
        and sort in (END, SWAP)
        and not claim.modal
        and not any(words for _, words in phrases if sort == END)
    )
    if not (done or under_way or ordered or stands):
        return False
    if done and not subject and verb.form != PAST and verb.term not in ORDERED_CHANGES:
        return False  # "Set the flag to true" is an order
    source = _pick(phrases, _SOURCES)
    target = _pick(phrases, _TARGETS[sort])
    if verb.term in ("rewrite", "rebuild"):
        target = target or _pick(phrases, ("in", "with"))
    if verb.term in NEEDS_A_TARGET and not target and verb.term not in ("turn", "cut"):
        return False
    if sort == END and target and target[-1].tag == WORD and not target[-1].kind:
        target = _pick(phrases, ("in-favor-of",))  # "cancelled it for the summer"
    thing = _pick(phrases, ("",))
    if claim.passive or (not thing and not _is_agent(subject)):
        thing = subject
    if sort == SWITCH:
        theme, ended = thing, source
    elif sort == BEGIN:
        theme, ended, target = [], source, thing
    elif sort == OUST or (sort == SWAP and not target and subject and not _is_speaker(subject)):
        theme, ended, target = [], source or thing, subject
    else:
        theme, ended = [], thing
    read_verb(claim, subject, verb, phrases)
    firm = not under_way and verb.term not in MILD_ENDINGS
    claim.change = Change(verb.term, theme, ended, target, firm=firm)
    claim.cues |= NOW
    if under_way:
        claim.mood = HAPPENED
    else:
        _read_outcome(claim, claim.change, sort, phrases)
    return True


def read_implied_change(claim: Claim) -> Change | None:
    """Read what "no longer X" and "Y instead of X" say has ended."""
    if claim.negated:
        ceased = claim.cues & CEASED and claim.value_words
        return Change("stop", [], claim.value_words, [], firm=True) if ceased else None
    rejected = _pick(claim.phrases, ("instead-of",)) if claim.phrases else []
    if not rejected:
        return None
    at = next(index for index, (_, words) in enumerate(claim.phrases) if words is rejected)
    del claim.phrases[at]
    return Change("", [], rejected, claim.value_words, firm=True)


def _pick(phrases: list[Phrase], prepositions: tuple[str, ...]) -> list[Word]:
    for wanted in prepositions:
        for preposition, words in phrases:
            if preposition == wanted and words:
                return words
    return []


def _is_speaker(subject: list[Word]) -> bool:
    return not subject or subject[-1].tag == PRONOUN or subject[-1].term == USER


def _is_agent(subject: list[Word]) -> bool:
    return _is_speaker(subject) or (subject[0].tag == NAME and not subject[-1].kind)


def _read_outcome(claim: Claim, change: Change, sort: str, phrases: list[Phrase]) -> None:
    """Say what holds after the change, so that the next change can replace it in turn."""
    arrived = change.arrived
    claim.phrases = [
        phrase
        for phrase in claim.phrases
        if not any(phrase[1] is part for part in (change.theme, change.ended, arrived))
    ]
    has_object = any(not preposition and words for preposition, words in phrases)
    if claim.nominal or (claim.arity == ONE and len(claim.attribute) == 1):
        return  # a known frame has said it: "was promoted to", "moved to the Atlas team"
    if change.verb == "turn" and claim.person and change.theme and change.theme[0].kind == "#":
        set_age(claim, change.theme[0])
        return
    attribute = _attribute_reached(claim, change, has_object)
    if attribute:
        claim.attribute, claim.arity = (attribute,), ONE
    elif not arrived or sort == BEGIN:
        claim.mood, claim.arity = HAPPENED, MANY
        return
    elif change.theme and change.theme[-1].tag != PRONOUN and not (claim.person and not has_object):
        _read_theme(claim, change)
    else:
        claim.attribute, claim.arity, claim.verb = ("use",), HABIT, "use"
    set_value(claim, arrived)


def _attribute_reached(claim: Claim, change: Change, has_object: bool) -> str:
    """Recognise a move of house or of job."""
    arrived = change.arrived
    if not arrived or not claim.person or arrived[0].tag != NAME:
        return ""
    if change.verb == "join" or (change.verb == "leave" and not arrived[-1].kind):
        return ""
    if change.verb in ("move", "transfer", "switch") and not has_object:
        if arrived[-1].kind == "organization":
            return "employer"
        if change.verb == "move" and all(
            word.kind in ("", "region") and word.tag != CODE for word in arrived
        ):
            return "home"
    return ""


def _read_theme(claim: Claim, change: Change) -> None:
    """Read "changed my surname to Ito" as "my surname is Ito"."""
    actor = claim.subject_words
    owner, noun, conditions = split_owner(change.theme)
    if not noun:
        return
    if noun[0].tag == OWNER and noun[0].term in ("his", "her", "their"):
        owner, noun = actor, noun[1:] or noun
    set_noun_attribute(claim, owner, noun)
    claim.phrases += conditions
    claim.verb = "be"
    if change.verb in ("rename", "rebrand"):
        claim.subject, claim.attribute = claim.subject + claim.attribute, ("name",)
        claim.arity = ONE
    elif noun[-1].tag in (NUMBER, CODE) or claim.arity != ONE:
        claim.arity = MANY if noun[0].tag == ARTICLE and noun[0].term != "the" else claim.arity
