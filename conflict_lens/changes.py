"""Read reports of change: "moved the app from Webpack to Vite", "Jenkins was retired"."""

from .claim import HAPPENED, HOLDING, USER, Change, Claim
from .clauses import Phrase
from .constructions import read_placement
from .copulas import read_copula, set_age
from .frames import read_verb, set_frame
from .lexicon.attributes import ROLES
from .lexicon.grammar import CEASED, CODE, NAME, NOW, NUMBER, OWNER, PRONOUN, SOMETIMES, WORD
from .lexicon.kinds import EMPLOYERS
from .lexicon.measures import PERIODS
from .lexicon.relations import HABIT, MANY, ONE
from .lexicon.scales import SIDES
from .lexicon.verbs import (
    APPOINTING,
    BEGIN,
    CHANGES,
    END,
    MILD_ENDINGS,
    NEEDS_A_TARGET,
    ORDERED_CHANGES,
    OUST,
    STATES_ENTERED,
    SWAP,
    SWITCH,
)
from .subjects import noun_arity, set_noun_attribute, set_subject, split_owner
from .values import kind_of
from .words import ING, PAST, S_FORM, Word, analyse

_SOURCES = ("from", "off", "instead-of")
_SHIFTING = ("move", "reschedule", "postpone", "shift", "push")
_SPANS = ("#time", "#months", "#weekday")
_TARGETS = {
    SWITCH: ("to", "onto", "into", "under", "as"),
    SWAP: ("with", "for", "by", "to"),
    END: ("in-favor-of", "for"),
    OUST: (),
    BEGIN: (),
}
_OTHER_TARGETS = {
    "rewrite": ("in", "with"),
    "rebuild": ("in", "with", "on"),
    "reschedule": ("for",),
    "extend": ("through", "until"),
    "postpone": ("until",),
    "delay": ("until",),
}


def read_change(
    claim: Claim, subject: list[Word], verb: Word, phrases: list[Phrase], *, done: bool
) -> bool:
    """Read the clause as a change if it reports one, and say whether it does."""
    if verb.term in STATES_ENTERED and done and phrases[0][0] in ("", "to", "in", "on"):
        details = [phrase for phrase in phrases if phrase[1] and phrase[0] not in ("in", "on")]
        state = [analyse(STATES_ENTERED[verb.term])]
        return _read_becoming(claim, subject, verb, [("", state), *details])
    if verb.term in ("become", "go") and done and _read_becoming(claim, subject, verb, phrases):
        return True
    role = _pick(phrases, ("as",))
    if verb.term == "take-over" and role and subject and (done or verb.form == ING):
        claim.mood, claim.cues = HOLDING, claim.cues | NOW  # "Bo took over as tech lead"
        read_copula(claim, role, subject)
        return True
    if verb.term in APPOINTING and done and _is_appointment(claim, subject, role, phrases):
        claim.mood, claim.cues = HOLDING, claim.cues | NOW  # "We hired Bo as our accountant"
        read_copula(claim, role, _pick(phrases, ("",)))
        return True
    sort = _sort_of(claim, verb, phrases)
    if sort is None or not (done or _is_news(claim, subject, verb, sort, phrases)):
        return False
    change = _cast(claim, subject, verb, sort, phrases)
    if verb.term in NEEDS_A_TARGET and not change.arrived and verb.term not in ("turn", "cut"):
        return False
    claim.mood = HOLDING
    read_verb(claim, subject, verb, phrases)
    claim.change, claim.cues = change, claim.cues | NOW
    parts = (change.theme, change.ended, change.arrived)
    claim.phrases = [p for p in claim.phrases if not any(p[1] is part for part in parts)]
    if verb.form == ING:
        claim.mood = HAPPENED  # it is under way, and nothing new holds yet
    else:
        _read_outcome(claim, change, sort, has_object=bool(_pick(phrases, ("",))))
    return True


def read_implied_change(claim: Claim) -> Change | None:
    """Read what "no longer X" and "Y instead of X" say has ended."""
    if claim.negated:
        ended = claim.subject_words if claim.attribute == ("exist",) else claim.value_words
        ended = ended or [word for word in claim.words if word.term == claim.said][:1]
        return Change("stop", [], ended, [], firm=True) if ended and claim.cues & CEASED else None
    rejected = _pick(claim.phrases, ("instead-of",))
    if not rejected:
        return None
    at = next(index for index, (_, words) in enumerate(claim.phrases) if words is rejected)
    del claim.phrases[at]
    is_means = at > 0 and claim.phrases[at - 1][0] in ("with", "to", "via", "using", "through")
    chosen = claim.phrases[at - 1][1] if is_means else claim.value_words
    return Change("switch" if claim.cues & NOW else "", [], rejected, chosen, firm=True)


def _is_appointment(
    claim: Claim, subject: list[Word], role: list[Word], phrases: list[Phrase]
) -> bool:
    chosen = _pick(phrases, ("",))
    if claim.passive or len(phrases) != 2 or not (role and chosen and _is_speaker(subject)):
        return False
    return chosen[-1].tag == NAME and role[0].term in ("our", "my", "the")


def _read_becoming(claim: Claim, subject: list[Word], verb: Word, phrases: list[Phrase]) -> bool:
    """Read "became a manager" and "has gone remote" as what the subject is now."""
    preposition, state = phrases[0]
    if (
        preposition
        or not state
        or (verb.term == "go" and not SIDES.keys() & {state[-1].folded, state[-1].term})
    ):
        return False
    claim.mood, claim.cues = HOLDING, claim.cues | NOW
    if not read_placement(claim, state):
        read_copula(claim, subject, state)
    else:
        set_subject(claim, subject)
    claim.phrases += phrases[1:]
    return True


def _sort_of(claim: Claim, verb: Word, phrases: list[Phrase]) -> str | None:
    if verb.term == "drop" and kind_of(_pick(phrases, ("to",))).startswith("#"):
        return SWITCH  # "dropped the price to $2"
    if verb.term != "go":
        return CHANGES.get(verb.term)
    if verb.folded == "gone" and claim.passive:
        return END
    is_shift = verb.form == PAST and phrases[0][0] == "from" and _pick(phrases, ("to",))
    return SWITCH if is_shift and phrases[0][1] and phrases[0][1][-1].kind != "region" else None


def _is_news(
    claim: Claim, subject: list[Word], verb: Word, sort: str, phrases: list[Phrase]
) -> bool:
    """Whether a verb in the present tells of one change, not of what regularly happens."""
    if claim.modal:
        return False
    if verb.form == ING:
        return sort != BEGIN and any(words for _, words in phrases)
    if not subject and verb.term in ORDERED_CHANGES:
        return True
    if claim.passive:
        is_bare = not any(words for _, words in phrases)
        return verb.folded == "gone" or sort == SWAP or (sort == END and is_bare)
    is_named = bool(subject) and subject[-1].tag in (NAME, CODE)
    return verb.form == S_FORM and verb.term in ("replace", "supersede") and is_named


def _cast(
    claim: Claim, subject: list[Word], verb: Word, sort: str, phrases: list[Phrase]
) -> Change:
    """Say which phrase is the thing changed, which the old value and which the new."""
    source = _pick(phrases, _SOURCES)
    target = _pick(phrases, _TARGETS[sort] + _OTHER_TARGETS.get(verb.term, ()))
    if sort == END and target and target[-1].tag not in (NAME, CODE) and not target[-1].kind:
        target = _pick(phrases, ("in-favor-of",))  # "cancelled it for the summer"
    thing = _pick(phrases, ("",))
    if len(thing) == 1 and thing[0].term in ("support", "interest", "access") and phrases[1:]:
        thing, target = phrases[1][1], []  # "dropped support for X" ends X
    if verb.term == "replace" and target is _pick(phrases, ("for",)):
        target = []
    if claim.passive or (not thing and not _is_agent(subject)):
        thing = subject
    theme: list[Word] = []
    if sort == SWITCH:
        theme, ended = thing, source
    elif sort == BEGIN:
        ended, target = source, thing
    elif sort == OUST or (sort == SWAP and not target and not _is_speaker(subject)):
        ended, target = source or thing, subject
    else:
        ended = thing or source or _pick(phrases, ("as",))
    span = _pick(phrases, ("for", "until"))
    if (
        span
        and (span is not target or sort == END)
        and (span[-1].folded in PERIODS or span[-1].kind in _SPANS)
    ):
        claim.cues |= SOMETIMES  # "left for the weekend"
    firm = verb.form != ING and verb.term not in MILD_ENDINGS and not claim.cues & SOMETIMES
    return Change(verb.term, theme, ended, target, firm=firm)


def _pick(phrases: list[Phrase], prepositions: tuple[str, ...]) -> list[Word]:
    for wanted in prepositions:
        for preposition, words in phrases:
            if preposition == wanted and words:
                return words
    return []


def _is_speaker(subject: list[Word]) -> bool:
    return not subject or subject[-1].tag == PRONOUN or subject[-1].term == USER


def _is_agent(subject: list[Word]) -> bool:
    if _is_speaker(subject):
        return True
    first, last = subject[0], subject[-1]
    return (first.tag == NAME == last.tag and not last.kind) or last.term in ROLES


def _read_outcome(claim: Claim, change: Change, sort: str, *, has_object: bool) -> None:
    """Say what holds after the change, so that the next change can replace it in turn."""
    arrived, theme = change.arrived, change.theme
    if claim.nominal or (claim.arity == ONE and len(claim.attribute) == 1):
        return  # a known frame has said it: "was promoted to", "moved to the Atlas team"
    if change.verb == "turn" and claim.person and theme and theme[0].kind == "#":
        set_age(claim, theme[0])
        return
    attribute = "" if has_object and sort != BEGIN else _attribute_reached(claim, change)
    if not attribute and (not arrived or sort == BEGIN):
        claim.mood, claim.arity = HAPPENED, MANY
        return
    claim.set_value(arrived)
    if attribute:
        claim.attribute, claim.arity = (attribute,), ONE
    elif theme and not _is_speaker(theme) and (has_object or not claim.person):
        _read_theme(claim, change)
    else:
        claim.attribute, claim.arity, claim.verb = ("use",), HABIT, "use"


def _attribute_reached(claim: Claim, change: Change) -> str:
    """Recognise a move of house or of job."""
    arrived = change.arrived
    if not arrived or not claim.person or arrived[0].tag != NAME:
        return ""
    if change.verb == "join" and kind_of(_pick(claim.phrases, ("as",))) == "profession":
        return "employer"
    if change.verb in ("move", "transfer", "switch", "join") and arrived[-1].kind == "organization":
        return "employer"
    if arrived[-1].folded in EMPLOYERS:
        return "employer" if change.verb == "join" else ""  # one also moves to their products
    is_place = all(word.kind in ("", "region") and word.tag != CODE for word in arrived)
    return "home" if change.verb == "move" and is_place else ""


def _read_theme(claim: Claim, change: Change) -> None:
    """Read "changed my surname to Ito" as "my surname is Ito"."""
    actor, arrived = claim.subject_words, change.arrived
    owner, noun, conditions = split_owner(change.theme)
    if not noun:
        return
    if owner and owner[0].term in ("his", "her", "their", "its") and owner[0].tag == OWNER:
        owner = actor
    elif claim.person and not owner and len(noun) == 1 and noun[0].form == S_FORM:
        owner, noun = actor, [analyse(noun[0].term)]  # "switched banks"
    claim.phrases += conditions
    claim.verb = "be"
    kind = kind_of(arrived)
    is_short_number = kind == "#" and len(arrived) == 1 and len(arrived[0].term) <= 2
    is_hour = is_short_number and change.verb in _SHIFTING  # "standup moved to 10"
    is_when = (is_hour or kind in ("#date", "#weekday", "#clock")) and noun_arity(noun) != ONE
    is_where = (
        change.verb in ("move", "relocate")
        and owner is not actor
        and arrived[-1].kind in ("", "region")
    )
    if change.verb in ("rename", "rebrand"):
        set_subject(claim, owner + noun)
        claim.attribute, claim.arity = ("name",), ONE
    elif change.verb == "rewrite" or (change.verb == "port" and kind == "code"):
        set_subject(claim, owner + noun)
        claim.attribute, claim.arity = ("write", "in"), ONE
    elif change.verb == "rebuild" and not is_when and arrived[-1].tag == NAME:
        set_subject(claim, owner + noun)
        claim.attribute, claim.arity = ("build", "with"), ONE
    elif is_when or (is_where and arrived[-1].tag != NUMBER):
        set_subject(claim, owner + noun)
        claim.person = False
        set_frame(claim, "be at", ("be",), MANY)
    else:
        set_noun_attribute(claim, owner, noun)
        if noun[-1].tag in (NUMBER, CODE) or (noun[-1].tag == WORD and noun[0].term in ("a", "an")):
            claim.arity = MANY
