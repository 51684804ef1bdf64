"""What can be told from one value alone: its kind, its scale and the part that a number plays."""

from .lexicon.attributes import SORT_NOUNS
from .lexicon.grammar import (
    AND,
    ARTICLE,
    BLAND_HEADS,
    CODE,
    COMMA,
    CONTENT,
    GENITIVE,
    NAME,
    NUMBER,
    WORD,
)
from .lexicon.measures import SETTING_NOUNS
from .lexicon.scales import DESCRIBING_SUFFIXES, DESCRIPTIONS, NEGATIVE_PREFIXES, SIDES
from .words import ING, PAST, Word, analyse


def side_of(word: Word) -> tuple[str, str] | None:
    """Return the scale that a word lies on and its side of it."""
    folded = word.folded
    side = SIDES.get(folded) or (None if word.verb else SIDES.get(word.term))
    if side or word.tag != WORD:
        return side
    # An unlisted adjective is a scale of its own.
    if word.form == PAST and folded.startswith(("over", "under")):
        return "over" + folded.removeprefix("over").removeprefix("under"), folded
    if folded.endswith(("ful", "less")):
        return folded.removesuffix("ful").removesuffix("less") + "ful", folded
    if word.form == PAST or folded.endswith(DESCRIBING_SUFFIXES):
        return folded, folded
    return None


def affirmative(word: Word) -> Word | None:
    """Return the adjective that an unlisted one denies: "reliable" for "unreliable"."""
    if (
        word.tag != WORD
        or word.folded in SIDES
        or word.common
        or word.folded.startswith(("under", "uni"))
    ):
        return None
    start = word.folded.rfind("-", 4) + 1  # "case-insensitive"
    for prefix in NEGATIVE_PREFIXES:
        if word.folded.startswith(prefix, start) and len(word.folded) - start - len(prefix) > 3:
            plain = analyse(word.folded[:start] + word.folded[start + len(prefix) :])
            if prefix[0] in "un" or side_of(plain):
                return plain
    return None


def describes(value: list[Word]) -> bool:
    """Whether words say what a thing is like ("too slow") rather than which it is."""
    last = value[-1]
    if last.tag != WORD or any(word.tag in (NUMBER, NAME, CODE) for word in value):
        return False
    if len(value) > 2 or value[0].tag == ARTICLE:
        return False
    if affirmative(last):
        return True
    return (
        last.folded in DESCRIPTIONS
        or last.form == PAST
        or (last.form == ING and len(value) == 1)
        or side_of(last) is not None
    )


def content(words: list[Word]) -> list[Word]:
    """Return the words that carry meaning."""
    return [word for word in words if word.tag in CONTENT]


def is_list(words: list[Word]) -> bool:
    """Whether the words name several things."""
    return any(word.tag == AND or (word.tag == COMMA and len(words) > 5) for word in words)


def is_sort(word: Word) -> bool:
    """Whether a noun only says what sort of thing a name is: "the Chase card"."""
    return word.term in BLAND_HEADS or word.term in SORT_NOUNS


def kind_of(words: list[Word]) -> str:
    """Return the kind of the last word that has one, preferring a word to a number."""
    number = ""
    for word in reversed(words[-4:]):
        if word.tag == GENITIVE:
            break
        if word.tag == NUMBER:
            number = word.kind if len(word.kind) > len(number) else number
        elif word.kind:
            return word.kind
    return number


def is_measure(words: list[Word], index: int) -> bool:
    """Whether a number says how much ("3 cats", "port 80") rather than which ("ticket 77")."""
    word = words[index]
    if word.kind != "#" or index == 0:
        return True
    before = words[index - 1]
    return (
        before.tag not in (WORD, NAME, CODE)
        or before.term in SETTING_NOUNS
        or (before.term in ("at-least", "at-most", "last", "first", "top"))
    )


def is_version(words: list[Word], index: int) -> bool:
    """Whether a number is the version of the product before it: "Node 20", "Tachyon 2.1"."""
    return bool(words[index - 1].kind) or "." in words[index].term
