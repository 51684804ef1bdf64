"""What a question asks for: its terms, and the date that it names."""

from typing import NamedTuple

from memkit.errors import InvalidInput
from memkit.recall.english import FIRST_PERSON, MONTHS
from memkit.recall.terms import Word, analyse, date_terms

LONGEST_QUERY = 16_000


class Query(NamedTuple):
    words: list[Word]
    dates: list[str]  # terms that a fact holds if its `at` falls on the named date
    date_words: list[Word]  # those of `words` that spell the date
    first_person: bool


def parse_query(text: str) -> Query:
    if len(text) > LONGEST_QUERY:
        raise InvalidInput(f"The query is over the limit of {LONGEST_QUERY:,} characters.")
    chunks = [chunk.strip(",.?!;:()'\"") for chunk in text.replace(",", ", ").split()]
    dates, spelled = _named_date(chunks)
    first_person = any(chunk.lower().partition("'")[0] in FIRST_PERSON for chunk in chunks)
    return Query(analyse(text), dates, analyse(" ".join(spelled)), first_person)


def _named_date(chunks: list[str]) -> tuple[list[str], list[str]]:
    terms: list[str] = []
    spelled: list[str] = []
    for index, chunk in enumerate(chunks):
        before = chunks[index - 1] if index else ""
        after = chunks[index + 1] if index + 1 < len(chunks) else ""
        year, *rest = chunk.split("-")
        if _is_year(year) and len(rest) <= 2 and all(map(_day, rest)):
            month, day = (*map(_day, rest), None, None)[:2]
            terms += date_terms(int(year), month, day)
            spelled.append(chunk)
        elif month := MONTHS.get(chunk.lower()):
            beside = next(filter(_day, (after, before)), "")
            # "may", "march" and "Jan" are months only where the sentence treats them as one.
            if beside or _is_year(after) or before.lower() in ("in", "during", "last", "since"):
                terms += date_terms(None, month, _day(beside))
                spelled += [chunk, beside]
    return list(dict.fromkeys(terms)), spelled


def _is_year(chunk: str) -> bool:
    return len(chunk) == 4 and chunk.isdecimal() and 1900 <= int(chunk) < 2200


def _day(chunk: str) -> int | None:
    digits = chunk[:-2] if chunk[-2:] in ("st", "nd", "rd", "th") else chunk
    return int(digits) if len(digits) <= 2 and digits.isdecimal() and 0 < int(digits) < 32 else None
