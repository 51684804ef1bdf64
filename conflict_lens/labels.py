"""Read "key: value", "KEY=value" and "Speaker: what they said"."""

from .claim import HAPPENED, USER, Claim
from .clauses import find_verb, split_phrases
from .lexicon.attributes import MANY_ATTRIBUTES
from .lexicon.grammar import AUXILIARIES, CODE, COLON, MARK, NAME, NOT, NUMBER, WORD
from .lexicon.relations import MANY, ONE, UNKNOWN, USUALLY_ONE
from .subjects import set_noun_attribute, split_owner
from .values import side_of
from .words import Word

_LONGEST_LABEL = 7
_LONGEST_SETTING = 4


def split_label(words: list[Word]) -> tuple[list[Word], list[Word]]:
    """Split after the colon or the equals sign, if a label comes first."""
    for index, word in enumerate(words[:_LONGEST_LABEL]):
        if word.tag == COLON and 0 < index < len(words) - 1:
            first, rest = words[0], words[index + 1 :]
            if index == 1 and first.cue:  # "Correction: ..."
                return [], [first, *rest]
            is_preamble = index == 1 and first.term in ("update", "edit", "fyi", "news")
            if is_preamble and len(rest) > 2 and find_verb(rest) > 0:
                return [], rest
            return words[: index + 1], rest
        if word.tag in AUXILIARIES:
            break
    return [], words


def is_speaker(label: list[Word], words: list[Word]) -> bool:
    """Whether the label names who says the words."""
    if not any(word.term in ("i", "my", "me", "we") for word in words):
        return False
    if label[0].term == USER:
        return len(label) == 1
    is_name = all(word.tag == NAME and word.text.istitle() for word in label)
    return is_name and len(label) <= 2 and label[-1].term not in MANY_ATTRIBUTES


def read_labelled(claim: Claim, label: list[Word], words: list[Word], separator: str) -> None:
    """Read the label as an attribute and the words as its value."""
    is_record = label[0].text in ("{", "[")
    label = [word for word in label if word.tag != MARK] or label
    words = [word for word in words if word.tag != MARK] or words
    owner, noun, claim.phrases = split_owner(label)
    set_noun_attribute(claim, owner, noun or label)
    claim.verb = claim.said = "be"
    (preposition, value), *phrases = split_phrases(words)
    claim.set_value(words if preposition else value)
    claim.phrases += [] if preposition else phrases
    claim.negated = bool(claim.cues & NOT) and not words[0].cue
    if any(word.kind in ("#date", "#clock") for word in label[:2]):
        claim.mood, claim.arity = HAPPENED, MANY  # a diary or a log
    elif is_record or any(word.tag == COLON for word in words):
        claim.arity = MANY
    else:
        claim.arity = ONE if separator == "=" else _arity(claim.arity, label, words)


def _arity(arity: str, label: list[Word], words: list[Word]) -> str:
    first = words[0]
    if len(words) > _LONGEST_SETTING or (first.verb and len(words) > 1):
        # A heading with a sentence under it, unless the heading insists on a single value.
        if any(word.term in ("current", "favorite", "top") for word in label):
            return ONE
        return USUALLY_ONE if arity == ONE and not first.verb else MANY
    if arity == UNKNOWN and len(words) == 1:
        is_setting = label[-1].tag == CODE and "/" not in label[-1].text
        if is_setting or (first.tag == WORD and side_of(first)) or first.term in ("on", "no"):
            return ONE
        return ONE if first.tag == NUMBER and first.kind != "#" else arity
    return arity
