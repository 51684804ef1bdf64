"""One word: its part of speech as far as it shows, and the term that it is compared by."""

from .lexicon.attributes import MANY_ATTRIBUTES, ONE_ATTRIBUTES, ONE_ROLES
from .lexicon.grammar import ADVERB, CODE, CUES, IDIOM_OPENINGS, MARK, NAME, NUMBER, TAGS, WORD
from .lexicon.kinds import KINDS, TOPICS
from .lexicon.measures import BIT_UNITS, MONTHS, NUMBER_WORDS, RATES, WEEKDAYS
from .lexicon.scales import NOUNS, SIDES, SYNONYMS
from .lexicon.verbs import IRREGULAR_PAST, VERBS

# The inflection that a word shows. A plural and a third-person verb look alike.
BASE, S_FORM, PAST, ING = "base", "s", "past", "ing"

COMMON = VERBS.union(NOUNS, ONE_ATTRIBUTES, ONE_ROLES, MANY_ATTRIBUTES, SIDES, SYNONYMS, TOPICS)
_DERIVING = ("ation", "ment", "ship", "ion", "ing", "ed", "er", "or", "al", "ic", "y", "e", "s")
_OPENS_QUANTITY = (*MONTHS, *RATES, "every", "each", "once", "twice")
_OPENS_TIME = ("last", "this", "next", "use", "go")
_OPENINGS = frozenset((*IDIOM_OPENINGS, *_OPENS_QUANTITY, *_OPENS_TIME))


class Word:
    """A word or a mark. Instances are shared between sentences, so none is ever changed."""

    __slots__ = (
        "common",
        "cue",
        "folded",
        "form",
        "kind",
        "opens",
        "root",
        "tag",
        "term",
        "text",
        "topic",
        "verb",
    )

    def __init__(self, text: str, tag: str, term: str, *, form: str = BASE, kind: str = "") -> None:
        self.text = text
        is_exact = (tag == CODE and term != term.lower()) or text.endswith(BIT_UNITS)
        self.folded = text if is_exact else text.lower()
        self.tag = tag
        self.term = term  # equal for inflections and synonyms
        self.root = root_of(term) if tag in (WORD, NAME) else term  # equal for derivations too
        self.form = form
        self.kind = kind  # for a number, "#" and what it measures
        self.topic = TOPICS.get(self.folded) or TOPICS.get(term) or TOPICS.get(kind, kind)
        self.verb = tag == WORD and term in VERBS
        self.common = term in COMMON
        self.cue = CUES[term] if tag == ADVERB else 0
        # Whether this may be the first of several words that act as one.
        self.opens = tag == NUMBER or term in _OPENINGS

    def __repr__(self) -> str:
        return f"{self.term}/{self.tag}"


def analyse(text: str, *, opening: bool = False) -> Word:
    """Read one word. A capital tells nothing about a word that is `opening` a sentence."""
    lower = text.lower()
    if lower in TAGS or lower in CUES:
        if opening or not _is_titled(text):
            return Word(text, TAGS.get(lower, ADVERB), lower)
        return Word(text, NAME, lower)
    if lower in NUMBER_WORDS:
        return Word(text, NUMBER, NUMBER_WORDS[lower], kind="#")
    tens, _, units = lower.partition("-")
    if tens in NUMBER_WORDS and units in NUMBER_WORDS:
        return Word(text, NUMBER, NUMBER_WORDS[tens][0] + NUMBER_WORDS[units], kind="#")
    if lower in ("noon", "midnight"):
        return Word(text, NUMBER, "12:00" if lower == "noon" else "0:00", kind="#clock")
    if lower in WEEKDAYS:
        day = WEEKDAYS[lower]
        return Word(text, NUMBER, day, form=BASE if lower == day else S_FORM, kind="#weekday")
    if _is_numeric(lower):
        return Word(text, NUMBER, lower, kind="#")
    if not lower.replace("-", "").replace("'", "").isalpha() or text[0] == "-" or _is_camel(text):
        term = text if _keeps_case(text) else SYNONYMS.get(lower, lower)
        return Word(text, CODE, term, kind=KINDS.get(term.lower()) or _shape(lower))
    lemma, form = (lower, S_FORM) if lower == "users" else _lemma(lower)  # they are not the user
    term = SYNONYMS.get(lemma, lemma)
    kind = "code" if text == "Go" and not opening else KINDS.get(lower) or KINDS.get(term, "")
    capital = text[0].isupper() and lower != "user"
    named = capital and not (opening and (term in COMMON or lower in SIDES))
    return Word(text, NAME if named else WORD, term, form=form, kind=kind)


def literal(text: str) -> Word:
    """Read text that is quoted as code."""
    word = analyse(text)
    if word.tag in (CODE, NUMBER, MARK):
        return word
    return Word(text, CODE, word.term if text.islower() else text, kind=word.kind)


def _is_titled(text: str) -> bool:
    """Whether a function word is part of a name ("The Who", "US"), and not shouted ("NOT")."""
    if text.isupper():
        return text in ("A", "US", "IT", "IF", "AS", "WHO")
    return text[0].isupper()


def _is_numeric(lower: str) -> bool:
    digits = lower.lstrip("$€£¥₹~+-<>=^≤≥")
    if digits[:1] in ("v", "q"):
        digits = digits[1:]
    if not digits[:1].isdigit():
        return False
    # "30s" and "1.2.x" are numbers; "7be203" and "2FA" are names.
    tail = digits.lstrip("0123456789.,:/-–")
    return not any(map(str.isdigit, tail)) and lower not in KINDS and lower not in ("2fa", "3d")


def _shape(lower: str) -> str:
    """Return the kind of a value that shows its kind: an address, a path, a channel, a zone."""
    if "://" in lower:
        return "url"
    if "@" in lower[1:] and "." in lower:
        return "mail address"
    if lower[0] == "#" and lower[1:2].isalpha():
        return "channel"
    if lower[:3] in ("us-", "eu-", "ap-", "sa-", "ca-") and lower[-1].isdigit():
        return "zone"
    return "path" if "/" in lower and lower not in ("and/or", "ci/cd", "i/o") else ""


def _is_camel(text: str) -> bool:
    """Whether this is an identifier such as retryUpload, rather than a brand such as iPhone."""
    return (
        text[:2].islower() and text.isalpha() and not text.islower() and text.lower() not in KINDS
    )


def _keeps_case(text: str) -> bool:
    lower = text.lower()
    if lower in KINDS or lower in SYNONYMS:
        return False
    return len(text) > 3 or text[0] == "-" or "/" in text or "_" in text


def _lemma(lower: str) -> tuple[str, str]:
    """Strip an inflection only where a known word remains: Andreas is not two of Andrea."""
    if lower in ("children", "people"):
        return lower, S_FORM
    if lower in IRREGULAR_PAST:
        return IRREGULAR_PAST[lower], PAST
    if lower.endswith("s") and not lower.endswith(("ss", "https")):
        for stem in (lower[:-1], lower[:-2] if lower[-2:] == "es" else "", lower[:-3] + "y"):
            if (stem in COMMON or stem in KINDS) and (stem[-1] != "y" or lower[-2] in "ey"):
                return stem, S_FORM
        return lower, BASE if lower.endswith(("us", "is")) else S_FORM
    for suffix, form in (("ed", PAST), ("ing", ING)):
        stem = lower.removesuffix(suffix)
        if stem != lower and len(stem) > 1 and lower not in VERBS:
            undoubled = stem[:-1] if stem[-1] == stem[-2] else ""
            for base in (stem + "e", stem, undoubled, stem[:-1] + "y" if stem[-1] == "i" else ""):
                if (base in VERBS or SYNONYMS.get(base) in VERBS) and lower not in NOUNS:
                    return base, form
            return lower, form if len(stem) > 3 and not lower.endswith("eed") else BASE
    return lower, BASE


def root_of(term: str) -> str:
    """Strip a deriving suffix, so that "deployment" meets "deploy"."""
    for suffix in _DERIVING:
        if term.endswith(suffix) and len(term) - len(suffix) >= 4:
            return (
                root_of(term[: -len(suffix)]) if suffix in ("s", "ship") else term[: -len(suffix)]
            )
    return term
