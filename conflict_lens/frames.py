"""Find the attribute and the value in each way of stating a fact."""

from .claim import HAPPENED, USER, WE, Claim
from .clauses import Phrase, split_phrases, terms
from .lexicon.grammar import (
    ARTICLE,
    CODE,
    GENITIVE,
    MARK,
    NAME,
    NOT,
    NUMBER,
    OF,
    OWNER,
    PRONOUN,
    WORD,
)
from .lexicon.relations import (
    CHOOSING_VERBS,
    FRAME_ARITY,
    FRAME_ATTRIBUTES,
    MANY,
    ONE,
    ONE_ATTRIBUTES,
    PLACEMENTS,
    PLACING_VERBS,
    ROLES,
    THINGS,
    UNKNOWN,
    USUALLY_ONE,
)
from .lexicon.scales import SIDES
from .lexicon.verbs import KINDRED_VERBS, OPPOSED_VERBS
from .subjects import attribute_terms, noun_arity, set_noun_attribute, set_subject, split_owner
from .values import describes, kind_of, side_of
from .words import ING, PAST, S_FORM, Word, analyse

_LONGEST_SETTING = 4


def set_value(claim: Claim, words: list[Word]) -> None:
    """Make `words` the value."""
    claim.value_words, claim.value = words, terms(words)


def set_age(claim: Claim, age: Word) -> None:
    """Make the claim one about age, in which "34" and "34 years" are the same."""
    claim.attribute, claim.arity, claim.nominal = ("age",), ONE, True
    number, _, unit = age.text.partition(" ")
    set_value(claim, [analyse(number) if unit.startswith("year") else age])


def read_labelled(claim: Claim, label: list[Word], words: list[Word], separator: str) -> None:
    """Read "key: value" and "KEY=value"."""
    label = [word for word in label if word.tag != MARK] or label
    words = [word for word in words if word.tag != MARK] or claim.words[len(label) + 1 :]
    owner, noun, claim.phrases = split_owner(label)
    set_noun_attribute(claim, owner, noun or label)
    claim.verb = claim.said = "be"
    (preposition, value), *phrases = split_phrases(words)
    set_value(claim, words if preposition else value)
    claim.phrases += [] if preposition else phrases
    claim.negated = bool(claim.cues & NOT) and words[0].term != "no"
    if any(word.kind == "#date" for word in label[:2]):
        claim.mood, claim.arity = HAPPENED, MANY
    elif separator == "=":
        claim.arity = ONE
    elif len(words) > _LONGEST_SETTING or (words[0].verb and len(words) > 1):
        # A heading with a sentence under it, unless the heading insists on a single value.
        singled = any(word.term in ("current", "favorite", "top") for word in label)
        claim.arity = ONE if singled else USUALLY_ONE if claim.arity == ONE else MANY
        if claim.arity == USUALLY_ONE and words[0].verb:
            claim.arity = MANY
    elif claim.arity == UNKNOWN and len(words) == 1 and side_of(words[0]):
        claim.arity = ONE


def read_copula(claim: Claim, subject: list[Word], rest: list[Word]) -> None:
    """Read "X is Y", which names a value, describes, classifies or locates."""
    claim.verb = claim.said = "be"
    if len(subject) == 1 and subject[0].term == "there" and rest:
        (_, subject), *claim.phrases = split_phrases(rest)
        set_subject(claim, subject)
        claim.attribute, claim.arity, claim.person = ("exist",), MANY, False
        return
    if len(rest) > 2 and rest[0].term == "what":  # "Tabs are what Odile prefers"
        read_verb(claim, rest[1:-1], rest[-1], [("", subject)])
        return
    if _is_fronted_value(subject, rest):
        subject, rest = rest, subject
    owner, noun, conditions = split_owner(subject)
    (preposition, first), *phrases = split_phrases(rest)
    claim.phrases = conditions + phrases
    if noun and first and not preposition and _names_a_value(owner, noun, first):
        set_noun_attribute(claim, owner, noun)
        set_value(claim, first)
        return
    _set_whole_subject(claim, subject, owner, noun)
    if preposition:
        _read_location(claim, preposition, first, noun)
    elif first:
        _read_description(claim, first, phrases)
    else:
        claim.attribute, claim.arity = ("be",), MANY


def opens_a_value(subject: list[Word], rest: list[Word]) -> bool:
    """Whether the participle after "is" begins a noun: "her favorite drink is iced tea"."""
    _, noun, _ = split_owner(subject)
    if not noun or rest[0].term in ("call", "name", "title", "consider"):
        return False
    if rest[1:] and rest[1].tag not in (WORD, NAME):
        return False
    if any(word.term == "favorite" for word in noun):
        return True
    is_abstract = noun[-1].term in ONE_ATTRIBUTES and noun[-1].term not in THINGS
    return is_abstract and len(rest) > 1 and not rest[1].term.endswith("ly")


def _is_fronted_value(subject: list[Word], rest: list[Word]) -> bool:
    """Whether this is "Priya is my manager" rather than "my manager is Priya"."""
    if not subject or len(rest) < 2 or subject[0].tag != NAME or subject[-1].tag != NAME:
        return False
    definite = rest[0].tag == OWNER or rest[0].term == "the"
    if not definite and not any(word.tag == GENITIVE for word in rest):
        return False
    owner, noun, _ = split_owner(rest)
    if any(word.tag == GENITIVE for word in subject) or not noun or noun[-1].tag != WORD:
        return False
    return noun_arity(noun) == ONE and bool(owner or rest[0].term == "our" or len(noun) > 2)


def _names_a_value(owner: list[Word], noun: list[Word], value: list[Word]) -> bool:
    """Whether "the noun is value" says which or how much, rather than what it is like."""
    head, first = noun[-1], value[0]
    if head.tag == NAME and not owner and not (head.common and (noun[1:] or head.text.isupper())):
        return False
    if head.tag not in (WORD, NAME) or terms(noun) == (USER,):
        return False
    if head.term in ROLES:
        return first.tag == NAME or (
            not first.common and first.tag == WORD and not describes(value)
        )
    if any(word.term == "favorite" for word in noun):
        return True
    if head.term in ("color", "theme", "mode", "status", "state", "level", "priority"):
        return first.form != ING or head.term in ("status", "state", "level")
    if head.term in THINGS and value[-1].tag == WORD and not kind_of(value):
        return len(value) == 1 and not first.common and not describes(value)
    if noun_arity(noun) == ONE:
        return not describes(value)
    return first.tag in (NAME, CODE) or (bool(owner) and not describes(value))


def _set_whole_subject(
    claim: Claim, subject: list[Word], owner: list[Word], noun: list[Word]
) -> None:
    set_subject(claim, owner + noun if owner or noun else subject)


def _read_location(claim: Claim, preposition: str, place: list[Word], noun: list[Word]) -> None:
    """Read "X is in Y" and its like."""
    if _read_placement(claim, place):
        return
    set_value(claim, place)
    claim.attribute = ("be", preposition)
    if not place or preposition not in ("in", "on", "at", "with", "from", "under", "by"):
        claim.arity = MANY
    elif claim.person or (noun and noun[-1].form == S_FORM):
        claim.arity = USUALLY_ONE
    else:
        claim.arity = ONE


def _read_placement(claim: Claim, words: list[Word]) -> bool:
    """Read "the Atlas team" as the value of the subject's team."""
    if len(words) < 3 or words[-1].folded not in PLACEMENTS or words[0].term != "the":
        return False
    named = words[1].tag in (NAME, CODE) or words[-1].term != "project"
    claim.attribute, claim.arity = (words[-1].term,), ONE if named else USUALLY_ONE
    claim.nominal = True
    set_value(claim, words[1:-1])
    return True


def _read_description(claim: Claim, first: list[Word], phrases: list[Phrase]) -> None:
    """Read "X is red", "X is 34", "X is a nurse" and "X is allergic to Y"."""
    head = first[-1]
    side = side_of(head)
    classifier, value = _split_classifier(first)
    if not classifier and phrases and len(first) == 1 and head.tag == WORD:
        frame = f"{head.folded} {phrases[0][0]}"
        if head.folded not in SIDES or frame in FRAME_ATTRIBUTES or frame in FRAME_ARITY:
            adjective = side[0] if side and head.folded not in SIDES else head.folded
            claim.negated ^= adjective != head.folded  # "incompatible with"
            classifier, value = (adjective, phrases[0][0]), phrases[0][1]
            claim.phrases.remove(phrases[0])
    if classifier:
        frame = " ".join(classifier)
        set_value(claim, value)
        _set_frame(claim, frame, ("be", *classifier), FRAME_ARITY.get(frame, MANY))
        return
    set_value(claim, first)
    if any(word.tag == NUMBER for word in first):
        claim.attribute, claim.arity = ("be",), UNKNOWN if first[0].tag == NUMBER else MANY
        if (head.term == "old" and first[0].tag == NUMBER) or (
            len(first) == 1 and claim.person and head.kind == "#"
        ):
            set_age(claim, first[0])
    elif side and len(claim.value) == 1:
        claim.attribute, claim.arity, claim.value = ("be", side[0]), ONE, (side[1],)
    elif head.kind == "profession" and claim.person:
        claim.attribute, claim.arity = ("title",), USUALLY_ONE
    else:
        claim.attribute, claim.arity = ("be",), UNKNOWN if head.tag == NAME else MANY


def _split_classifier(words: list[Word]) -> tuple[tuple[str, ...], list[Word]]:
    """Split "the city of Oslo" into what sort of value it is and the value."""
    if len(words) > 2 and words[0].tag in (ARTICLE, WORD):
        for index, word in enumerate(words[:-1]):
            if word.tag == OF and terms(words[:index]):
                return (*terms(words[:index]), "of"), words[index + 1 :]
            if word.tag not in (ARTICLE, WORD) or word.text[0].isupper():
                break
    return (), words


def _set_frame(claim: Claim, frame: str, attribute: tuple[str, ...], arity: str) -> None:
    named = FRAME_ATTRIBUTES.get(frame)
    # Only somebody has a home or an employer: "the script lives in bin/" is a plain location.
    if named in ("home", "employer", "car", "title"):
        if not _is_animate(claim):
            named, arity = None, ONE if named == "home" or frame == "start at" else UNKNOWN
        elif named != "title" and not _is_particular(claim.value_words):
            named, arity = None, UNKNOWN  # "works at night", "lives in fear"
    claim.attribute, claim.arity = ((named,), ONE) if named else (attribute, arity)


def _is_animate(claim: Claim) -> bool:
    first = claim.subject_words[0] if claim.subject_words else None
    if claim.person or first is None or first.tag in (PRONOUN, OWNER):
        return True
    return first.tag == WORD and not first.common  # a name typed without its capital


def _is_particular(value: list[Word]) -> bool:
    if not value or value[0].tag == OWNER:
        return False
    if value[0].tag == ARTICLE or any(word.tag in (NAME, CODE) for word in value):
        return True
    return value[-1].tag == WORD and not value[-1].common and not value[-1].term.endswith("ly")


def read_verb(claim: Claim, subject: list[Word], verb: Word, phrases: list[Phrase]) -> None:
    """Read "X verbs Y ...". The value follows the preposition that the verb is known to take."""
    owner, noun, conditions = split_owner(subject)
    _set_whole_subject(claim, subject, owner, noun)
    claim.said = verb.term
    claim.verb = name = "have" if verb.term in ("has", "had", "got") else verb.term
    if name in OPPOSED_VERBS:
        claim.negated = not claim.negated
    claim.verb = name = OPPOSED_VERBS.get(name) or KINDRED_VERBS.get(name, name)
    if verb.form == ING and verb.folded in ("reading", "dating"):
        name = "reading" if name == "read" else name
    chosen = _choose_phrase(claim, name, phrases)
    preposition, value = phrases[chosen]
    claim.phrases = conditions + phrases[:chosen] + phrases[chosen + 1 :]
    if _read_noun_frame(claim, name, preposition, value):
        return
    frame = f"{name} {preposition}".rstrip()
    about: tuple[str, ...] = ()
    if chosen and not phrases[0][0] and not _is_manner(phrases[0][1]):
        about = _absorb_object(claim, phrases[0])
        if " ".join((name, *about, preposition)) in FRAME_ATTRIBUTES:
            frame, about = " ".join((name, *about, preposition)), ()
    if frame in ("call", "name", "title", "rename") and not claim.passive:
        frame = "name" if value and value[0].term == "me" else "call to"
        if frame == "name":
            set_subject(claim, value[:1])
            value = value[1:]
    classifier, value = _split_classifier(value) if name != "have" else ((), value)
    arity = FRAME_ARITY.get(frame) or (MANY if FRAME_ARITY.get(name) == MANY else UNKNOWN)
    if arity == UNKNOWN and (not subject or claim.modal or not value):
        arity = MANY  # rules and abilities pile up
    elif arity == USUALLY_ONE and not subject and not chosen and name != "prefer":
        arity = USUALLY_ONE if value and value[-1].tag in (NAME, CODE) else MANY
    if claim.modal in ("can", "may"):
        arity, frame = MANY, ""
    elif verb.form == PAST and not claim.passive:
        arity = MANY
    set_value(claim, value)
    _set_frame(
        claim,
        frame,
        (name, preposition, *classifier) if preposition else (name, *classifier),
        arity,
    )
    claim.attribute = about + claim.attribute


def _choose_phrase(claim: Claim, verb: str, phrases: list[Phrase]) -> int:
    """Return which phrase holds the value."""
    if len(phrases) == 1:
        return 0
    first = " ".join((verb, *(terms(phrases[0][1]) if not phrases[0][0] else ())))
    for index, (preposition, _) in enumerate(phrases):
        frame = f"{verb} {preposition}"
        if f"{first} {preposition}" in FRAME_ATTRIBUTES:
            return index
        if FRAME_ARITY.get(frame) in (ONE, USUALLY_ONE) and preposition:
            # With an object, "in" and "on" after a common verb only say where: "run tests in CI".
            if phrases[0][0] or FRAME_ARITY[frame] == ONE or verb not in FRAME_ARITY:
                return index
            if preposition in ("with", "to", "via", "through"):
                return index
    return 0


def _is_manner(words: list[Word]) -> bool:
    """Whether what follows the verb says how ("nightly", "ascending") rather than what."""
    last = words[-1]
    is_adverb = last.kind == "#rate" or last.folded in SIDES or last.term.endswith("ly")
    return len(words) == 1 and is_adverb


def _absorb_object(claim: Claim, phrase: Phrase) -> tuple[str, ...]:
    """Treat "indent files with tabs" as "files are indented with tabs"."""
    claim.phrases.remove(phrase)
    if claim.subject == (WE,) and phrase[1]:
        set_subject(claim, phrase[1])
        return ()
    return terms(phrase[1])


def _read_noun_frame(claim: Claim, verb: str, preposition: str, value: list[Word]) -> bool:
    """Read a verb that only links a noun to its value: "uses Helix as their editor"."""
    if verb in PLACING_VERBS and (preposition or verb == "join") and _read_placement(claim, value):
        return True
    for phrase in claim.phrases:
        role, noun = phrase
        if verb == "spend" and role in ("on", "in") and _read_placement(claim, noun):
            claim.phrases.remove(phrase)
            return True
        if role == "as" and noun and verb in CHOOSING_VERBS and noun[-1].tag in (WORD, NAME):
            claim.phrases.remove(phrase)
            claim.attribute, claim.arity, claim.nominal = (
                attribute_terms(noun),
                noun_arity(noun),
                True,
            )
            if verb in ("prefer", "favor") and claim.arity != ONE:
                claim.attribute, claim.arity = ("favorite", noun[-1].term), ONE
            if claim.subject == (WE,):
                claim.subject = ()
            set_value(claim, value)
            return True
    if verb == "have" and not preposition:
        classifier, rest = _split_classifier(value)
        if classifier and rest[0].tag == NUMBER:  # "has a timeout of 30s"
            claim.attribute, claim.arity, claim.nominal = classifier[:-1], ONE, True
            set_value(claim, rest)
            return True
    return False
