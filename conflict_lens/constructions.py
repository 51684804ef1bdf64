"""Read clauses in which the verb only links some other word to its value."""

from .claim import WE, Claim
from .clauses import split_classifier, terms
from .lexicon.attributes import ONE_ATTRIBUTES, PLACEMENTS, SAME_ATTRIBUTE
from .lexicon.grammar import AND, ARTICLE, CODE, MOSTLY, NAME, NUMBER, OWNER, WORD
from .lexicon.relations import (
    CHOOSING_VERBS,
    MANY,
    ONE,
    PLACING_VERBS,
    STATE_GIVING_VERBS,
    USUALLY_ONE,
)
from .lexicon.scales import SIDES
from .subjects import attribute_terms, noun_arity
from .values import side_of
from .words import PAST, Word, analyse

_ORDINALS = frozenset(
    ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
)
_WORKPLACES = {"home": "remote", "office": "onsite"}


def read_placement(claim: Claim, words: list[Word]) -> bool:
    """Read "the Atlas team" as the value of the subject's team."""
    if len(words) == 2 and words[0].folded in _ORDINALS:  # "is in third grade"
        words = [analyse("the"), *words]
    if len(words) < 3 or words[-1].folded not in PLACEMENTS or words[0].term != "the":
        return False
    noun = words[-1].term
    named = words[1].tag in (NAME, CODE) or words[-1].term != "project"
    _set_noun(claim, (SAME_ATTRIBUTE.get(noun, noun),), ONE if named else USUALLY_ONE, words[1:-1])
    return True


def _set_noun(claim: Claim, attribute: tuple[str, ...], arity: str, value: list[Word]) -> None:
    claim.attribute, claim.arity, claim.nominal = attribute, arity, True
    claim.set_value(value)


def read_construction(claim: Claim, verb: str, preposition: str, value: list[Word]) -> bool:
    """Read the clause as one of the constructions below if it is one, and say whether it is."""
    if (
        verb in PLACING_VERBS
        and (preposition or verb in ("join", "become"))
        and read_placement(claim, value)
    ):
        return True
    if claim.phrases and _read_role(claim, verb, value):
        return True
    names_port = value[0].term == "port" or (verb == "listen" and len(value) == 1)
    if names_port and value[-1].tag == NUMBER and verb in ("listen", "run", "serve", "use", "bind"):
        _set_noun(claim, ("port",), ONE, value[-1:])
        return True
    if (
        verb == "work"
        and preposition == "from"
        and len(terms(value)) == 1
        and value[-1].term in _WORKPLACES
    ):
        return _read_given_state(claim, verb, [analyse(_WORKPLACES[value[-1].term])])
    if preposition:
        return False
    if verb == "like" and claim.cues & MOSTLY and value[-1].kind and not claim.negated:
        _set_noun(claim, ("favorite", value[-1].kind), ONE, value)
        return True
    if verb in ("use", "carry") and claim.subject_words and _is_branded(value):
        noun = value[-1].term
        _set_noun(claim, (noun,), ONE if noun in ("license", "theme") else USUALLY_ONE, value[:-1])
        return True
    if verb in ("have", "hold"):
        classifier, rest = split_classifier(value)
        is_single = classifier and value[0].term == "the" and classifier[-2] in ONE_ATTRIBUTES
        if classifier and (is_single or rest[0].tag == NUMBER):  # "has a timeout of 30s"
            _set_noun(claim, classifier[:-1], ONE, rest)
            return True
        if value[-1].term == "allergy" and terms(value[:-1]):
            claim.attribute, claim.arity, claim.verb = ("be", "allergic", "to"), MANY, "be"
            claim.set_value(value[:-1])
            return True
    return _read_given_state(claim, verb, value)


def _is_branded(words: list[Word]) -> bool:
    """Whether the words are like "a Nova phone"."""
    if len(words) < 3 or words[0].tag != ARTICLE or words[1].tag == WORD:
        return False
    return words[-1].tag == WORD and words[-1].term in ONE_ATTRIBUTES


def _read_role(claim: Claim, verb: str, value: list[Word]) -> bool:
    """Read "uses Helix as their editor" and "spends their days on the Atlas project"."""
    for phrase in claim.phrases:
        role, noun = phrase
        if verb == "spend" and role in ("on", "in") and read_placement(claim, noun):
            claim.phrases.remove(phrase)
            return True
        if role == "as" and noun and verb in CHOOSING_VERBS and noun[-1].tag in (WORD, NAME):
            claim.phrases.remove(phrase)
            _set_noun(claim, attribute_terms(noun) or (noun[-1].term,), noun_arity(noun), value)
            if verb in ("prefer", "favor") and claim.arity != ONE:
                claim.attribute, claim.arity = ("favorite", noun[-1].term), ONE
            if claim.subject == (WE,):
                claim.subject = ()
            return True
    return False


def _read_given_state(claim: Claim, verb: str, value: list[Word]) -> bool:
    """Read "keep replies short" and "works part-time", whose value is a side of a scale."""
    start = 0 if len(value) == 1 else len(value) - 1
    if len(value) > 3 and value[-2].tag == AND:
        start -= 2  # "short and plain"
    word = value[start]
    side = SIDES.get(word.folded.replace(" ", "-"))
    side = side or (side_of(word) if start and word.form != PAST else None)
    if side is None or word.tag != WORD:
        return False
    if start == 0:
        if verb not in ("work", "run", "commute", "go", "stay", "ship", "load", "start", "feel"):
            return False
    elif verb not in STATE_GIVING_VERBS or value[start - 1].tag in (ARTICLE, OWNER, AND):
        return False
    if verb == "work" and side[0] in ("remote", "full-time"):
        verb = "be"  # to work part-time is to be part-time
    claim.attribute, claim.arity = (verb, *terms(value[:start]), side[0]), ONE
    claim.value_words, claim.value = value[start:], (side[1],)
    return True
