"""Join words that act as one: idioms ("no longer"), quantities ("60 minutes") and dates."""

from functools import lru_cache

from .lexicon.grammar import (
    ADVERB,
    BE,
    CUES,
    IDIOM_OPENINGS,
    IDIOMS,
    NAME,
    NUMBER,
    PREPOSITION,
    PRONOUN,
    TAGS,
    WORD,
)
from .lexicon.kinds import KINDS
from .lexicon.measures import (
    CURRENCY_SIGNS,
    MONTHS,
    PERIODS,
    PLAIN_UNITS,
    RATES,
    SAME_UNIT,
    SCALED_UNITS,
)
from .words import S_FORM, Word

# The joined word and how many words it stands for.
Joined = tuple[Word, int] | None

_IDIOM_PAIRS = frozenset(tuple(idiom.split()[:2]) for idiom in IDIOMS)
_REGNAL = Word("I", NAME, "i.")  # Elizabeth I is not the speaker
_TIMES = {"once": "1", "twice": "2"}
_NUMERAL = "0123456789.,:/-–+~<>=^≤≥" + CURRENCY_SIGNS


def join_compounds(words: list[Word]) -> list[Word]:
    """Return `words` with each compound as a single word."""
    joined: list[Word] = []
    resume = 0
    for index, word in enumerate(words):
        if index < resume:
            continue
        if word.opens:
            ahead = words[index : index + 4]
            found = None if joined and _is_literal(joined[-1], ahead) else _idiom(ahead)
            if word.tag == NUMBER:
                found = found or _number(ahead)
            else:
                found = found or _time(ahead, joined) or _rate(ahead) or _month(ahead)
            if found:
                joined.append(found[0])
                resume = index + found[1]
                continue
        elif word.text == "I" and joined and joined[-1].tag == NAME:
            following = words[index + 1].term if index + 1 < len(words) else "is"
            word = _REGNAL if following in ("is", "'s", "of", "has") else word
        joined.append(word)
    return joined


def _is_literal(before: Word, ahead: list[Word]) -> bool:
    """Whether an idiom's words mean only themselves here: "in one day", "is back up"."""
    if ahead[0].term == "work":
        return [word.term for word in ahead[1:3]] == ["out", "of"]
    if ahead[0].folded == "back":
        return before.tag == BE
    is_amount = before.tag in (BE, PREPOSITION) or (before.verb and before.form == S_FORM)
    return is_amount and ahead[0].folded == "one" and len(ahead) > 1 and ahead[1].tag == WORD


def _idiom(ahead: list[Word]) -> Joined:
    first = ahead[0]
    opening = first.folded if first.tag == NUMBER else first.term
    if len(ahead) < 2 or opening not in IDIOM_OPENINGS:
        return None
    if (opening, ahead[1].term) not in _IDIOM_PAIRS:
        return None
    terms = [opening, *(word.term for word in ahead[1:])]
    for length in range(len(ahead), 1, -1):
        term = IDIOMS.get(" ".join(terms[:length]))
        if term:
            text = " ".join(word.text for word in ahead[:length])
            tag = NAME if first.tag == NAME == ahead[length - 1].tag else WORD
            return _compound(text, term, tag, first.form), length
    return None


@lru_cache(maxsize=1024)
def _compound(text: str, term: str, tag: str, form: str) -> Word:
    tag = ADVERB if term in CUES else TAGS.get(term, tag)
    return Word(text, tag, term, form=form, kind=KINDS.get(term, ""))


def _time(ahead: list[Word], before: list[Word]) -> Joined:
    """Read words that place a statement in time: "last month", "used to", "is going to"."""
    if len(ahead) < 2:
        return None
    first, second = ahead[0].folded, ahead[1]
    after_be = any(word.tag == BE for word in before[-2:])
    if first == "used" and second.term == "to" and not after_be:
        term = "used-to"
    elif first == "going" and second.term == "to" and after_be and ahead[2:] and ahead[2].verb:
        term = "going-to"
    elif first in ("last", "next", "this") and (
        second.folded in PERIODS or second.kind == "#weekday"
    ):
        if before and before[-1].tag not in (WORD, NAME, NUMBER, PRONOUN):
            return None  # "is next Friday" and "the last sprint" are values, not asides
        term = "soon" if first == "next" else "ago"
    else:
        return None
    return _compound(f"{first} {second.text}", term, ADVERB, ahead[0].form), 2


def _rate(ahead: list[Word]) -> Joined:
    """Read how often: "daily", "every 24 hours" and "once a day" are one rate."""
    first = ahead[0].folded
    if first in RATES:
        return _rated(ahead[:1], "1", "1", RATES[first])
    times, start = _TIMES.get(first, "1"), 1
    if first in _TIMES:
        if len(ahead) < 3 or ahead[1].folded not in ("a", "an", "per", "every", "each"):
            return None
        start = 2
    elif first not in ("every", "each"):
        return None
    rest = ahead[start:]
    if rest and rest[0].folded in SCALED_UNITS:
        return _rated(ahead[: start + 1], times, "1", rest[0].folded)
    if len(rest) > 1 and rest[0].tag == NUMBER and rest[1].folded in SCALED_UNITS:
        return _rated(ahead[: start + 2], times, rest[0].term, rest[1].folded)
    return None


def _rated(words: list[Word], times: str, amount: str, unit: str) -> Joined:
    period = "night" if unit == "night" and amount == "1" else _scaled(amount, unit)
    return _quantity(words, f"{times}/{period}", "#rate")


def _month(ahead: list[Word]) -> Joined:
    month = MONTHS.get(ahead[0].folded)
    if month is None or ahead[0].tag not in (NAME, WORD):
        return None
    if len(ahead) > 1 and ahead[1].kind == "#":
        return _dated(ahead, 2, f"{month}-{_day(ahead[1])}")
    if len(ahead) > 1 and ahead[1].tag == NAME:
        return None  # April Ludgate
    is_whole = len(ahead[0].text) > 3 or month == "may"
    return _quantity(ahead[:1], month, "#date") if is_whole else None


def _day(word: Word) -> str:
    return word.term.rstrip("stndrh")


def _dated(ahead: list[Word], length: int, term: str) -> Joined:
    for end in range(length, min(length + 2, len(ahead))):
        word = ahead[end]
        if word.kind == "#" and len(word.term) == 4:
            return _quantity(ahead[: end + 1], f"{term}-{word.term}", "#date")
        if word.text != ",":
            break
    return _quantity(ahead[:length], term, "#date")


def _number(ahead: list[Word]) -> Joined:
    """Read a number with its unit, whether or not a space parts them."""
    first = ahead[0]
    if first.kind != "#":
        return None
    following = [word.folded for word in ahead[1:]]
    unit = first.term.lstrip(_NUMERAL)
    amount = first.term[: len(first.term) - len(unit)]
    if following and following[0] in MONTHS and ahead[1].tag in (NAME, WORD):
        return _dated(ahead, 2, f"{MONTHS[following[0]]}-{_day(first)}")
    if following[:1] == ["of"] and following[1:] and following[1] in MONTHS:
        return _dated(ahead, 3, f"{MONTHS[following[1]]}-{_day(first)}")
    if following[:2] in (["times", "a"], ["times", "per"]) and following[-1] in SCALED_UNITS:
        return _rated(ahead, amount, "1", following[-1])
    length = 1
    if not unit and following and (following[0] in SCALED_UNITS or following[0] in PLAIN_UNITS):
        unit, length = following[0], 2
    words = ahead[:length]
    if unit in SCALED_UNITS:
        return _quantity(words, _scaled(amount, unit), "#time")
    if unit in PLAIN_UNITS:
        bits = "it" if words[-1].text.endswith(("Kb", "Mb", "Gb")) else ""
        return _quantity(words, amount + SAME_UNIT.get(unit, unit) + bits, "#" + PLAIN_UNITS[unit])
    if not amount:
        return _quantity(words, first.term, "#date" if unit[0] == "q" else "#version")
    if unit in ("st", "nd", "rd", "th") and not (ahead[1:] and ahead[1].tag in (WORD, NAME)):
        return _quantity(words, amount, "#date")  # "on the 5th"
    if amount[0] in CURRENCY_SIGNS:
        return _quantity(words, first.term, "#money")
    if amount.count("-") == 2 or amount.count("/") == 2:
        return _quantity(words, first.term, "#date")
    if ":" in amount and len(amount) <= 8:
        return _quantity(words, first.term, "#clock")
    return None


def _scaled(amount: str, unit: str) -> str:
    measure, size = SCALED_UNITS[unit]
    if amount.isdecimal() and len(amount) < 16:
        return f"{int(amount) * size}{measure}"
    return f"{amount}*{size}{measure}"


def _quantity(words: list[Word], term: str, kind: str) -> Joined:
    return _measure(" ".join([word.text for word in words]), term, kind), len(words)


@lru_cache(maxsize=4096)
def _measure(text: str, term: str, kind: str) -> Word:
    return Word(text, NUMBER, term, kind=kind)
