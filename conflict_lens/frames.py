"""Read "X verbs Y": which phrase is the value, and which attribute the verb stands for."""

from .claim import WE, Claim
from .clauses import Phrase, split_classifier, terms
from .constructions import read_construction
from .lexicon.grammar import ARTICLE, CODE, NAME, NUMBER, OWNER, PRONOUN, WORD
from .lexicon.relations import (
    FRAME_ARITY,
    FRAME_ATTRIBUTES,
    HABIT,
    MANY,
    MEANS,
    ONE,
    PROCESSES,
    SAME_FRAME,
    SITUATING_FRAMES,
    UNKNOWN,
    USUALLY_ONE,
)
from .lexicon.scales import SIDES
from .lexicon.verbs import KINDRED_VERBS, OPPOSED_VERBS
from .subjects import attribute_terms, set_subject, split_owner
from .words import PAST, S_FORM, Word, analyse

_PERSONAL = ("home", "employer", "car", "title")
_WHEN = {"#date": "date", "#weekday": "date", "#clock": "time"}


def read_verb(claim: Claim, subject: list[Word], verb: Word, phrases: list[Phrase]) -> None:
    """Read a clause whose verb is followed by `phrases`."""
    owner, noun, conditions = split_owner(subject)
    set_subject(claim, subject if not conditions else owner + noun)
    name = _fold_verb(claim, verb)
    chosen = _choose_phrase(name, phrases) if len(phrases) > 1 else 0
    preposition, value = phrases[chosen]
    claim.phrases = conditions + phrases[:chosen] + phrases[chosen + 1 :]
    claim.set_value(value)
    if value and read_construction(claim, name, preposition, value):
        return
    frame = f"{name} {preposition}" if preposition else name
    about: tuple[str, ...] = ()
    if chosen and not phrases[0][0] and not _is_manner(phrases[0][1]):
        claim.phrases.remove(phrases[0])
        frame, about = _absorb_object(claim, name, phrases[0][1], preposition)
    if frame in ("call", "name", "title", "rename") and not claim.passive:
        frame = "call to"  # "calls the API" gives it no name
        if value and value[0].term == "me":
            frame = "name"
            set_subject(claim, value[:1])
            claim.set_value(value[1:])
    classifier, rest = split_classifier(claim.value_words)
    if classifier and name != "have":
        claim.set_value(rest)
    else:
        classifier = ()
    frame = SAME_FRAME.get(frame, frame)
    arity = _frame_arity(claim, frame, verb, has_object=bool(chosen))
    if claim.modal in ("can", "may"):
        claim.attribute, claim.arity = (*about, *frame.split(), *classifier), MANY
    else:
        set_frame(claim, frame, (*frame.split(), *classifier), arity)
        claim.attribute = about + claim.attribute


def _fold_verb(claim: Claim, verb: Word) -> str:
    """Record the verb, with opposites as denials: "hates", "distrusts", "is unsigned"."""
    name = claim.said = verb.term
    if name in OPPOSED_VERBS:
        name, claim.negated = OPPOSED_VERBS[name], not claim.negated
    elif not verb.verb and name.startswith(("un", "dis")) and (claim.passive or name[0] == "d"):
        plain = analyse(name[2:] if name[0] == "u" else name[3:])
        if plain.verb:
            name, claim.negated = plain.term, not claim.negated
    if not verb.verb and verb.form == S_FORM:
        name = name.removesuffix("s")
    claim.verb = KINDRED_VERBS.get(name, name)
    return "reading" if verb.folded == "reading" else claim.verb


def _choose_phrase(verb: str, phrases: list[Phrase]) -> int:
    """Return which phrase holds the value: the one whose preposition the verb is known to take."""
    has_object = not phrases[0][0]
    with_object = " ".join((verb, *attribute_terms(phrases[0][1]))) if has_object else verb
    for index, (preposition, _) in enumerate(phrases):
        if not preposition:
            continue
        if f"{with_object} {preposition}" in FRAME_ATTRIBUTES:
            return index
        frame = SAME_FRAME.get(f"{verb} {preposition}", f"{verb} {preposition}")
        arity = FRAME_ARITY.get(frame)
        # After the object of a common verb, "in" and "on" only say where: "run tests in CI".
        says_where = has_object and verb in FRAME_ARITY and preposition in ("in", "on", "at")
        if arity == ONE or (arity == USUALLY_ONE and not says_where):
            return index
    return 0


def _is_manner(words: list[Word]) -> bool:
    """Whether what follows the verb says how ("nightly", "ascending") rather than what."""
    last = words[-1]
    is_adverb = last.kind == "#rate" or last.folded in SIDES or last.term.endswith("ly")
    return len(words) == 1 and is_adverb


def _absorb_object(
    claim: Claim, verb: str, thing: list[Word], preposition: str
) -> tuple[str, tuple[str, ...]]:
    """Return the frame of "indent files with tabs", and what the object adds to the attribute."""
    whole = " ".join((verb, *attribute_terms(thing), preposition))
    if whole in FRAME_ATTRIBUTES:
        return whole, ()
    if claim.subject == (WE,):  # the same as "files are indented with tabs"
        set_subject(claim, thing)
        claim.passive = True
        return f"{verb} {preposition}", ()
    return f"{verb} {preposition}", terms(thing)


def _frame_arity(claim: Claim, frame: str, verb: Word, *, has_object: bool) -> str:
    value = claim.value_words
    if not value or (verb.form == PAST and not claim.passive):
        return MANY
    is_rule = bool(claim.modal) or not claim.subject_words
    is_named = value[-1].tag in (NAME, CODE)
    arity = FRAME_ARITY.get(frame)
    is_means = claim.passive and claim.verb in PROCESSES and frame.rpartition(" ")[2] in MEANS
    if is_means and arity not in (ONE, MANY) and not claim.person:
        is_addition = frame.endswith(" with") and value[0].term in ("a", "an")
        is_singular = is_named or (value[-1].form != S_FORM and not is_addition)
        return ONE if is_singular and not claim.modal else USUALLY_ONE
    if arity is None:
        # "Generates X" is a list, but a thing "is generated by" one tool.
        if frame.endswith(" of"):
            return MANY  # "is scared of"
        if claim.passive and " " in frame and (is_named or not is_rule):
            return UNKNOWN
        return MANY if is_rule or FRAME_ARITY.get(claim.verb) == MANY else UNKNOWN
    if is_rule and not has_object and not is_named and frame != "prefer":
        if arity == ONE and len(value) > 2 and value[0].tag != NUMBER:
            return USUALLY_ONE
        return MANY if arity == USUALLY_ONE else arity
    if arity == HABIT and not claim.person and claim.subject != (WE,) and frame == "go to":
        return USUALLY_ONE  # "alerts go to the pager"
    return arity


def set_frame(claim: Claim, frame: str, attribute: tuple[str, ...], arity: str) -> None:
    """Set the attribute that a frame stands for, or else the one given."""
    named = FRAME_ATTRIBUTES.get(frame)
    if frame == "belong to" and not claim.person:
        named = "owner"
    value = claim.value_words
    if named in _PERSONAL:
        if not _is_animate(claim):
            named = None  # "the script lives in bin/" is a plain location
        elif named != "title" and not _is_particular(value):
            named, arity = None, UNKNOWN  # "works at night", "lives in fear"
    if named == "limit" and not any(word.tag == NUMBER for word in value):
        named, arity = None, USUALLY_ONE  # "limited to admins", "limited to office hours"
    if frame == "start at" and not named and value and _first_kind(frame, value) == "#clock":
        frame = "be at"
    if named is None and value and frame in SITUATING_FRAMES:
        if claim.person:
            arity = USUALLY_ONE
        else:
            named = _WHEN.get(_first_kind(frame, value)) or SITUATING_FRAMES[frame]
            claim.preposition = frame.rpartition(" ")[2]
    claim.attribute, claim.arity = ((named,), ONE) if named else (attribute, arity)


def _first_kind(frame: str, value: list[Word]) -> str:
    first = value[1] if value[0].tag == ARTICLE and value[1:] else value[0]
    is_hour = frame.endswith(" at") and len(value) == 1 and first.kind == "#"
    return "#clock" if is_hour and len(first.term) <= 2 else first.kind


def _is_animate(claim: Claim) -> bool:
    first = claim.subject_words[0] if claim.subject_words else None
    if claim.person or first is None or first.tag == PRONOUN:
        return True
    return first.tag == WORD and not first.common  # a name typed without its capital


def _is_particular(value: list[Word]) -> bool:
    if not value or value[0].tag == OWNER:
        return False
    if value[0].tag == ARTICLE or any(word.tag in (NAME, CODE) for word in value):
        return True
    return value[-1].tag == WORD and not value[-1].common and not value[-1].term.endswith("ly")
