"""What a fact is filed under, and where a new one looks for the facts that it might replace."""

from binascii import crc32
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from conflict_lens import Reading, read
from memkit.facts import Fact
from memkit.recall.terms import analyse, terms_of, terms_of_day
from memkit.scopes import wider_scopes
from memkit.store.contract import Entry

# Beyond the first there are only verbatim copies, or a key's lasting values under expiring ones.
_DEPTHS = (8, 100_000)
_LONGEST_CACHED_TEXT = 400
_cached_reading = lru_cache(maxsize=8192)(read)


def reading_of(text: str) -> Reading:
    return _cached_reading(text) if len(text) <= _LONGEST_CACHED_TEXT else read(text)


def entry_of(fact: Fact) -> Entry:
    return dated(undated_entry(reading_of(fact.text), fact.scope, fact.key, fact.thread), fact.at)


def undated_entry(reading: Reading, scope: str, key: str | None, thread: str | None) -> Entry:
    """The costly part of an entry, which needs neither the lock nor the time of the write."""
    words = analyse(reading.text)
    terms = terms_of(words)
    subject = [
        word.whole[0] for word in analyse((thread and _speaker(reading.text)) or reading.subject)
    ]
    if subject == ["user"] and "user" not in terms:
        terms.append("user")  # "I live in Porto" answers "where does the user live?".
    if key:
        terms += [term for term in _key_terms(key) if term not in terms]
    keys = [*_exact_keys(reading, key), *reading.filed_under]
    # A wider scope cannot list the narrower ones that exist, so they file a copy for it.
    places = [scope, *map(beneath, wider_scopes(scope))]
    slot = f"key {key}" if key else reading.slot
    hashes = _hashes(keys, places)
    return Entry(
        terms=" ".join(terms),
        length=len(words),
        subject=" ".join(subject),
        slot=_hashes([slot], [""])[0] if slot else 0,
        fingerprint=hashes[0],
        keys=tuple(hashes),
    )


def dated(entry: Entry, at: datetime) -> Entry:
    terms = f"{terms_of_day(at.year, at.month, at.day)} {entry.terms}".rstrip()
    return Entry(terms, *entry[1:])


def beneath(scope: str) -> str:
    """The place where the scopes inside this one file their facts."""
    return f"\0{scope}"


def probes(keys: Sequence[tuple[str, int]], places: Sequence[str]) -> list[tuple[int, int]]:
    names, depths = zip(*keys, strict=True)
    return list(zip(_hashes(names, places), depths * len(places), strict=True))


def exact_probes(reading: Reading, key: str | None) -> list[tuple[str, int]]:
    return list(zip(_exact_keys(reading, key), _DEPTHS, strict=False))


@lru_cache(maxsize=256)
def _key_terms(key: str) -> list[str]:
    return terms_of(analyse(key))


def _speaker(text: str) -> str:
    """In a thread, "Noor: ..." is about Noor, whatever the sentence's own subject."""
    label, colon, _ = text[:40].partition(": ")
    return label if colon and label.count(" ") < 3 else ""


def _exact_keys(reading: Reading, key: str | None) -> list[str]:
    same_text = f"\0={reading.fingerprint}"
    return [same_text, f"\0key {key}"] if key else [same_text]


def _hashes(names: Sequence[str], places: Sequence[str]) -> list[int]:
    """Of each name in each place, as signed 32 bits. A collision costs one needless comparison."""
    return [crc32(f"{place}\0{name}".encode()) - (1 << 31) for place in places for name in names]
