"""Dates and durations as people type them."""

import math
import re
from datetime import UTC, date, datetime, timedelta

from memkit.errors import InvalidInput

Moment = datetime | date | str
Duration = timedelta | str | float

DAY = 86400
_UNIT_SECONDS = {
    name: seconds
    for names, seconds in (
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", DAY),
        ("w week weeks", 7 * DAY),
        ("mo month months", 30 * DAY),
        ("y year years", 365 * DAY),
    )
    for name in names.split()
}
_LONGEST_SECONDS = 1000 * 365 * DAY
_LONGEST_SPELLING = 100


def parse_duration(given: Duration) -> float:
    """Seconds in "90d", "1h30m" or "forever" (infinity). A number is seconds already."""
    if isinstance(given, timedelta):
        seconds = given.total_seconds()
    elif isinstance(given, int | float) and not isinstance(given, bool):
        seconds = given
    else:
        seconds = _spelled_seconds(str(given))
    if not seconds >= 0:
        raise InvalidInput(f"{given!r} is not a duration: it must not be negative.")
    return math.inf if seconds > _LONGEST_SECONDS else seconds


def _spelled_seconds(given: str) -> float:
    text = given.strip().lower()
    if text == "forever":
        return math.inf
    if text == "0":
        return 0
    words = re.split(r"\s*([a-z]+)\s*", text) if len(text) <= _LONGEST_SPELLING else []
    amounts, units = words[0:-1:2], words[1::2]
    try:
        if units and not words[-1]:
            return sum(float(n) * _UNIT_SECONDS[u] for n, u in zip(amounts, units, strict=True))
    except (ValueError, KeyError):
        pass
    raise InvalidInput(
        f"{given[:_LONGEST_SPELLING]!r} is not a duration. "
        "Write one like 30s, 15m, 12h, 90d, 2w or forever."
    )


def parse_moment(
    given: Moment, *, day_first: bool | None = None, last_day: bool = False
) -> datetime:
    """The start of the named time. Without a zone it is local time.

    `day_first` says how to read 01/02/2024, which is otherwise refused as ambiguous. With
    `last_day`, a bare year or month means its last day.
    """
    try:
        if isinstance(given, datetime):
            moment = given
        elif isinstance(given, date):
            moment = datetime(given.year, given.month, given.day)
        elif isinstance(given, str):
            moment = _spelled_moment(given.strip(), day_first, last_day)
        else:
            raise TypeError
        moment = moment if moment.tzinfo else moment.astimezone()
        moment.astimezone(UTC)  # Overflows at the calendar's ends, which no store could read back.
    except InvalidInput:
        raise
    except (ValueError, TypeError, ArithmeticError, OSError):
        raise InvalidInput(
            f"{str(given)[:_LONGEST_SPELLING]!r} is not a date. "
            "Write one like 2026-03-01 or 2026-03-01T14:30+01:00."
        ) from None
    return moment


def parse_as_of(given: Moment) -> datetime:
    """Like `parse_moment`, but a day, month or year means its end, so its own facts count."""
    moment = parse_moment(given, last_day=True)
    has_clock = isinstance(given, datetime) or (isinstance(given, str) and ":" in given)
    if has_clock or moment.hour or moment.minute:
        return moment
    return moment + timedelta(days=1, microseconds=-1)


def _spelled_moment(text: str, day_first: bool | None, last_day: bool) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        if len(text) > _LONGEST_SPELLING:
            raise
    import warnings

    from dateutil import parser  # Slow to import, and ISO dates do not need it.

    # dateutil would read JavaScript's "GMT+0200 (Zone name)" with POSIX's opposite sign.
    text = re.sub(r"(?i)(?:GMT|UTC)(?=[+-]\d)| \([^)]*\)$", "", text)
    no_year = datetime(4, 12, 31) if last_day else datetime(4, 1, 1)
    year_first = text[:4].isdigit()
    orders = (False,) if year_first else (True, False) if day_first is None else (day_first,)
    with warnings.catch_warnings():
        warnings.simplefilter("error", parser.UnknownTimezoneWarning)
        try:
            readings = {parser.parse(text, default=no_year, dayfirst=order) for order in orders}
        except parser.UnknownTimezoneWarning:
            raise InvalidInput(
                f"{text!r} names its time zone ambiguously. Write an offset, like -05:00."
            ) from None
    if len(readings) > 1:
        raise InvalidInput(
            f"{text!r} is ambiguous: day or month first? Write it like {min(readings):%Y-%m-%d}."
        )
    moment = readings.pop()
    if moment.year == no_year.year:
        raise ValueError("no year")
    return moment
