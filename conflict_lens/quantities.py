"""Read quantities, rates and dates into one form, so that "90 minutes" equals "1.5 hours"."""

from functools import lru_cache

from .lexicon.grammar import NAME, NUMBER, WORD
from .lexicon.measures import BIT_UNITS, CURRENCIES, CURRENCY_SIGNS, MONTHS, MULTIPLES, RATES, UNITS
from .words import Word

# The joined word and how many words it stands for.
Joined = tuple[Word, int] | None

_TIMES = {"once": "1", "twice": "2"}
_NUMERAL = "0123456789.,:/-–+~<>=^≤≥" + CURRENCY_SIGNS
_MONTH_ORDER = list(dict.fromkeys(MONTHS.values()))
_EXACT_DIGITS = 12


def read_rate(ahead: list[Word]) -> Joined:
    """Read how often: "daily", "every 24 hours" and "once a day" are one rate."""
    first = ahead[0].folded
    if first in RATES:
        return _rated(ahead[:1], "1", "1", RATES[first])
    start = 1
    if first in _TIMES:
        if len(ahead) < 3 or ahead[1].folded not in ("a", "an", "per", "every", "each"):
            return None
        start = 2
    elif first not in ("every", "each"):
        return None
    times, rest = _TIMES.get(first, "1"), ahead[start:]
    if rest and _is_period(rest[0].folded):
        return _rated(ahead[: start + 1], times, "1", rest[0].folded)
    if len(rest) > 1 and rest[0].tag == NUMBER and _is_period(rest[1].folded):
        return _rated(ahead[: start + 2], times, rest[0].term, rest[1].folded)
    return None


def _is_period(unit: str) -> bool:
    return unit in UNITS and UNITS[unit][0] in ("time", "months")


def _rated(words: list[Word], times: str, amount: str, unit: str) -> Joined:
    _, size, base = UNITS[unit]
    period = "night" if unit == "night" and amount == "1" else _scaled(amount, size) + base
    return _quantity(words, f"{times}/{period}", "#rate")


def read_month(ahead: list[Word]) -> Joined:
    """Read a date that begins with its month."""
    month = MONTHS.get(ahead[0].folded)
    if month is None or ahead[0].tag not in (NAME, WORD):
        return None
    if len(ahead) > 1 and ahead[1].kind == "#":
        return _dated(ahead, 2, month, ahead[1])
    if len(ahead) > 1 and ahead[1].tag == NAME:
        return None  # April Ludgate
    is_whole = len(ahead[0].text) > 3 or month == "may"
    return _quantity(ahead[:1], month, "#date") if is_whole else None


def _dated(ahead: list[Word], length: int, month: str, day: Word) -> Joined:
    term = f"{month}-{day.term.rstrip('stndrh').lstrip('0')}"
    for end in range(length, min(length + 2, len(ahead))):
        word = ahead[end]
        if word.kind == "#" and len(word.term) == 4:
            return _quantity(ahead[: end + 1], f"{term}-{word.term}", "#date")
        if word.text != ",":
            break
    return _quantity(ahead[:length], term, "#date")


def read_number(ahead: list[Word]) -> Joined:
    """Read a number with its unit, whether or not a space parts them."""
    first = ahead[0]
    if first.kind != "#":
        return None
    following = [word.folded.lower() for word in ahead[1:]]
    unit = first.term.lstrip(_NUMERAL)
    amount = first.term[: len(first.term) - len(unit)]
    month_at = 2 if following[:1] == ["of"] else 1
    if (
        ahead[month_at:]
        and ahead[month_at].folded in MONTHS
        and ahead[month_at].tag in (NAME, WORD)
    ):
        return _dated(ahead, month_at + 1, MONTHS[ahead[month_at].folded], first)
    if following[:2] in (["times", "a"], ["times", "per"]) and _is_period(following[-1]):
        return _rated(ahead, amount, "1", following[-1])
    if unit in ("st", "nd", "rd", "th"):
        is_day = not ahead[1:] or ahead[1].tag not in (WORD, NAME)  # "on the 5th"
        return _quantity(ahead[:1], amount, "#date") if is_day else None
    if not unit and following and (following[0] in UNITS or following[0] in CURRENCIES):
        return _measured(ahead[:2], amount, following[0])
    return _measured(ahead[:1], amount, unit)


def _measured(words: list[Word], amount: str, unit: str) -> Joined:
    if not amount:
        return _quantity(words, unit, "#date" if unit[0] == "q" else "#version")
    if amount[0] in CURRENCY_SIGNS or unit in CURRENCIES:
        sign = CURRENCIES.get(unit) or amount[0]
        rest = "" if unit in CURRENCIES or unit in MULTIPLES else unit
        number = _scaled(amount.lstrip(CURRENCY_SIGNS), MULTIPLES.get(unit, 1))
        return _quantity(words, sign + number + rest, "#money")
    if unit in UNITS:
        measure, size, base = UNITS[unit]
        if measure == "clock":
            return _quantity(words, _hour(amount, base), "#clock")
        bits = "it" if words[-1].text.endswith(BIT_UNITS) else ""
        return _quantity(words, _scaled(amount, size) + base + bits, "#" + measure)
    if amount.count("-") == 2 or amount.count("/") == 2:
        return _quantity(words, _iso_date(amount) + unit, "#date")
    if ":" in amount and len(amount) <= 8:
        return _quantity(words, _hour(amount, "") + unit, "#clock")
    if unit == "k" or (not unit and "," in amount):
        return _quantity(words, _scaled(amount, MULTIPLES.get(unit, 1)), "#")
    return None


def _scaled(amount: str, size: int) -> str:
    """Multiply a plain amount. Anything else, such as a range, is kept as written."""
    whole, _, fraction = amount.partition(".")
    if all(len(group) == 3 for group in whole.split(",")[1:]):
        whole = whole.replace(",", "")
    digits = whole + fraction
    if not digits.isdecimal() or len(digits) > _EXACT_DIGITS:
        return amount if size == 1 else f"{amount}*{size}"
    units, remainder = divmod(int(digits) * size, 10 ** len(fraction))
    return f"{units}.{remainder:0{len(fraction)}}".rstrip("0") if remainder else str(units)


def _hour(amount: str, half: str) -> str:
    hours, _, minutes = amount.replace(".", ":").partition(":")
    if not hours.isdecimal() or len(hours) > 2:
        return amount + half
    hour = int(hours) % 12 + 12 * (half == "pm") if half else int(hours)
    return f"{hour}:{minutes or '00'}"


def _iso_date(text: str) -> str:
    year, month, day = text.split("-") if text.count("-") == 2 else ("", "", "")
    if len(year) != 4 or len(month) != 2 or not month.isdecimal() or not 1 <= int(month) <= 12:
        return text
    return f"{_MONTH_ORDER[int(month) - 1]}-{day.lstrip('0')}-{year}"


def _quantity(words: list[Word], term: str, kind: str) -> Joined:
    return _measure(" ".join([word.text for word in words]), term, kind), len(words)


@lru_cache(maxsize=4096)
def _measure(text: str, term: str, kind: str) -> Word:
    return Word(text, NUMBER, term, kind=kind)
