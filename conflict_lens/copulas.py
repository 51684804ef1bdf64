"""Read "X is Y", which may name a value, describe, classify or locate."""

from .claim import USER, Claim
from .clauses import Phrase, split_classifier, split_phrases
from .constructions import read_placement
from .frames import read_verb, set_frame
from .lexicon.attributes import ONE_ATTRIBUTES, ONE_ROLES, ROLES, THINGS
from .lexicon.grammar import ARTICLE, CEASED, CODE, GENITIVE, NAME, NOW, NUMBER, OWNER, WORD
from .lexicon.relations import FRAME_ARITY, FRAME_ATTRIBUTES, MANY, ONE, UNKNOWN, USUALLY_ONE
from .lexicon.scales import SIDES
from .subjects import noun_arity, set_noun_attribute, set_subject, split_owner
from .values import affirmative, describes, kind_of, side_of
from .words import ING, Word, analyse

# Attributes whose values are adjectives.
_QUALITIES = ("color", "theme", "mode", "status", "state", "level", "priority", "tone", "style")
# Attributes whose values are activities.
_PURSUITS = ("priority", "goal", "hobby", "specialty", "sport")
_LIVE = analyse("live")
_POSSESSIVES = {"i": analyse("my"), "we": analyse("our")}


def read_copula(claim: Claim, subject: list[Word], rest: list[Word]) -> None:
    """Read a clause whose verb is "be". `rest` is what follows the verb."""
    claim.verb = claim.said = "be"
    if len(subject) == 1 and subject[0].term == "there" and rest:
        (_, subject), *claim.phrases = split_phrases(rest)
        set_subject(claim, subject)
        claim.attribute, claim.arity, claim.person = ("exist",), MANY, False
        return
    if len(rest) > 2 and rest[0].term == "what":  # "Tabs are what Odile prefers"
        read_verb(claim, rest[1:-1], rest[-1], [("", subject)])
        return
    if len(rest) > 1 and rest[0].term == "to" and rest[1].tag == NUMBER:  # "is down to 84 kg"
        rest, claim.cues = rest[1:], claim.cues | NOW
    if len(rest) > 2 and (rest[0].term, rest[1].term) == ("back", "from"):  # "is back from leave"
        rest, claim.cues = [analyse("off"), *rest[2:]], claim.cues | NOW
    if len(rest) > 1 and rest[0].term == "back":  # "is back up"
        rest, claim.cues = rest[1:], claim.cues | NOW
    if len(subject) > 3:
        subject = _as_possessive(subject)
    if _is_fronted_value(subject, rest):
        subject, rest = rest, subject
    owner, noun, conditions = split_owner(subject)
    (preposition, first), *phrases = split_phrases(rest)
    claim.phrases = conditions + phrases
    if noun and first and not preposition and _names_a_value(owner, noun, first):
        set_noun_attribute(claim, owner, noun)
        claim.set_value(first)
        return
    if noun and preposition == "to" and first and first[0].verb and noun_arity(noun) == ONE:
        set_noun_attribute(claim, owner, noun)  # "my main goal is to ..."
        claim.set_value(rest[1:])
        claim.phrases, claim.arity = conditions, USUALLY_ONE
        return
    if preposition == "in" and owner and noun and noun[-1].term in ("home", "place"):
        read_verb(claim, owner, _LIVE, [(preposition, first), *phrases])
        return
    set_subject(claim, subject if not conditions else owner + noun)
    claim.set_value(first)
    if preposition == "off" and first:  # "is off sugar"
        claim.attribute, claim.arity, claim.negated = ("be", "on"), MANY, not claim.negated
        claim.cues |= CEASED
    elif preposition == "against" and claim.person:
        claim.attribute, claim.arity, claim.negated = ("be", "for"), MANY, not claim.negated
    elif preposition:
        if not read_placement(claim, first):
            frame = f"be {preposition}"
            set_frame(claim, frame, ("be", preposition), FRAME_ARITY.get(frame, MANY))
    elif first:
        _read_description(claim, first, phrases)
    else:
        claim.attribute, claim.arity = ("be",), MANY


def opens_a_value(subject: list[Word], rest: list[Word]) -> bool:
    """Whether the participle after "is" begins a noun: "her favorite drink is iced tea"."""
    if rest[1:] and rest[1].tag not in (WORD, NAME):
        return False
    _, noun, _ = split_owner(subject)
    if not noun or rest[0].term in ("call", "name", "title", "consider"):
        return False
    if any(word.term == "favorite" for word in noun):
        return True
    if noun[-1].term in _PURSUITS and rest[0].form == ING:
        return True
    is_abstract = noun[-1].term in ONE_ATTRIBUTES and noun[-1].term not in THINGS
    return is_abstract and len(rest) > 1 and not rest[1].term.endswith("ly")


def set_age(claim: Claim, age: Word) -> None:
    """Make the claim one about age, in which "34" and "34 years" are the same."""
    claim.attribute, claim.arity, claim.nominal = ("age",), ONE, True
    number, _, unit = age.text.partition(" ")
    claim.set_value([analyse(number) if unit.startswith("year") else age])


def _as_possessive(subject: list[Word]) -> list[Word]:
    """Read "the editor I use" as "my editor"."""
    for at, word in enumerate(subject[2:-1], start=2):
        if word.term in _POSSESSIVES and subject[at + 1].term == "use" and subject[0].term == "the":
            noun = [word for word in subject[1:at] if word.term != "that"]
            return [_POSSESSIVES[word.term], *noun, *subject[at + 2 :]]
    return subject


def _is_fronted_value(subject: list[Word], rest: list[Word]) -> bool:
    """Whether this is "Priya is my manager" rather than "my manager is Priya"."""
    if not subject or len(rest) < 2 or subject[0].tag != NAME or subject[-1].tag != NAME:
        return False
    definite = rest[0].tag == OWNER or rest[0].term == "the"
    if not definite and not any(word.tag == GENITIVE for word in rest):
        return False
    owner, noun, _ = split_owner(rest)
    if (
        any(word.tag == GENITIVE for word in subject)
        or not noun
        or not (noun[-1].tag == WORD or noun[-1].common)
    ):
        return False
    return noun_arity(noun) == ONE and bool(owner or rest[0].term == "our" or len(noun) > 2)


def _names_a_value(owner: list[Word], noun: list[Word], value: list[Word]) -> bool:
    """Whether "the noun is value" says which or how much, rather than what it is like."""
    head, first, last = noun[-1], value[0], value[-1]
    if first.term == "due":
        return False
    if head.tag == NAME and not owner and head.term not in ROLES:
        return head.common and first.tag in (NAME, CODE, NUMBER) and head.term in ONE_ATTRIBUTES
    if head.tag not in (WORD, NAME) or head.term == USER:
        return False
    if head.term in ROLES:
        if any(word.tag in (NAME, CODE) for word in value):
            is_trait = len(value) == 1 and last.kind in ("language", "nationality")
            return not is_trait and (first.tag != ARTICLE or first.term == "the")
        if first.tag == OWNER:  # "my emergency contact is my sister"
            return head.term in ONE_ROLES and last.term in ROLES
        return len(value) == 1 and not (last.common or last.tag == NUMBER or describes(value))
    if any(word.term == "favorite" for word in noun):
        return True
    if head.term in _PURSUITS and first.form == ING:
        return True
    if head.term in _QUALITIES:
        return first.form != ING or head.term in ("status", "state", "level")
    if head.term in THINGS and last.tag == WORD and not kind_of(value):
        return len(value) == 1 and not first.common and not describes(value)
    if noun_arity(noun) == ONE:
        return not describes(value)
    if first.kind in ("#date", "#weekday", "#clock") and not owner:
        return False
    return first.tag in (NAME, CODE) or (bool(owner) and not describes(value))


def _read_description(claim: Claim, first: list[Word], phrases: list[Phrase]) -> None:
    """Read "X is red", "X is 34", "X is a nurse" and "X is allergic to Y"."""
    plain = affirmative(first[-1]) if len(first) <= 2 and first[0].tag == WORD else None
    if plain:
        first, claim.negated = [*first[:-1], plain], not claim.negated
        claim.set_value(first)
    if _read_relation(claim, first, phrases):
        return
    head = first[-1]
    side = side_of(head)
    claim.attribute, claim.arity = ("be",), MANY
    if first[0].tag == NUMBER:
        if head.term == "old" or (len(first) == 1 and claim.person and head.kind == "#"):
            set_age(claim, first[0])
        elif first[0].kind in ("#date", "#weekday", "#clock"):
            set_frame(claim, "be on", claim.attribute, MANY)
        else:
            claim.arity = UNKNOWN
    elif head.kind == "profession" and claim.person:
        claim.attribute, claim.arity = ("title",), USUALLY_ONE
    elif side and len(claim.value) == 1:
        claim.attribute, claim.arity, claim.value = ("be", side[0]), ONE, (side[1],)
    elif side and side[0] == "red" and len(first) == 2:  # a shade: "dark red"
        claim.attribute, claim.arity = ("be", side[0]), ONE
    elif len(first) == 3 and first[0].tag == ARTICLE and first[1].folded in SIDES:
        scale, value = SIDES[first[1].folded]  # "a morning person"
        claim.attribute, claim.arity, claim.value = ("be", scale, head.term), ONE, (value,)
    elif head.tag == NAME or (first[0].term == "the" and not claim.person):
        claim.arity = UNKNOWN


def _read_relation(claim: Claim, first: list[Word], phrases: list[Phrase]) -> bool:
    """Read "a citizen of Y" and "allergic to Y", whose value is Y."""
    classifier, value = split_classifier(first)
    if not classifier and phrases and len(first) == 1 and first[0].tag == WORD:
        adjective, (preposition, value) = first[0].folded, phrases[0]
        frame = f"{adjective} {preposition}"
        if adjective in SIDES and frame not in FRAME_ATTRIBUTES and frame not in FRAME_ARITY:
            return False
        classifier = (adjective, preposition)
        claim.phrases.remove(phrases[0])
    if not classifier:
        return False
    claim.set_value(value)
    frame = " ".join(classifier)
    set_frame(claim, frame, ("be", *classifier), FRAME_ARITY.get(frame, MANY))
    return True
