"""The one way in for text: checked, masked and read before any lock is taken."""

import math
import time
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from conflict_lens import Reading
from memkit.errors import InvalidInput
from memkit.facts import Roles
from memkit.recall.block import refuse_recalled
from memkit.remember.entries import reading_of, undated_entry
from memkit.remember.secrets import LineMasker, mask
from memkit.scopes import GLOBAL, resolve_scope
from memkit.store.contract import Entry
from memkit.text import clean_confidence, clean_label, clean_metadata, clean_tags, clean_text
from memkit.times import DAY, Duration, Moment, parse_duration, parse_moment

FIELDS = (
    *("text", "scope", "at", "key", "tags", "source", "thread", "ttl", "pin"),
    *("confidence", "metadata", "resolve", "allow_secrets"),
)


class Draft(NamedTuple):
    """A fact that is ready to be written."""

    reading: Reading
    entry: Entry
    scope: str
    at: datetime | None  # None: the moment of the write
    key: str | None
    tags: tuple[str, ...]
    source: str | None
    thread: str | None
    ttl: float | None
    pin: bool
    resolve: bool
    confidence: float
    metadata: tuple[tuple[str, str], ...]
    masked: tuple[str, ...]
    roles: Roles | None = None
    multi: bool = False  # it replaces and disputes nothing


class Intake:
    """Drafts facts from one source, in order. `defaults` are fields that each may override."""

    def __init__(self, folder: str | None = None, **defaults: Any) -> None:
        self._folder = folder
        self._defaults = _known({name: v for name, v in defaults.items() if v is not None})
        self._masker = LineMasker()
        self._mask_label = lru_cache(maxsize=64)(mask)  # A pipe repeats its labels on every line.
        self._resolved_scopes: dict[str, str] = {}

    def draft(self, item: str | Mapping[str, Any]) -> Draft:
        if isinstance(item, str):
            return self._draft(item, **self._defaults)
        if not isinstance(item, Mapping):
            raise InvalidInput(f"A fact is text or an object, not {type(item).__name__}.")
        given = {name: value for name, value in _known(item).items() if value is not None}
        if "text" not in given:
            raise InvalidInput('The fact has no "text".')
        if "tags" in given and "tags" in self._defaults:
            given["tags"] = (*clean_tags(self._defaults["tags"]), *clean_tags(given["tags"]))
        return self._draft(**{**self._defaults, **given})

    def check_defaults(self) -> None:
        """Refuse a bad option once, rather than on every line."""
        self.draft("fact")

    def _draft(
        self,
        text: str,
        scope: str = GLOBAL,
        at: Moment | None = None,
        key: str | None = None,
        tags: Iterable[str] | str = (),
        source: str | None = None,
        thread: str | None = None,
        ttl: Duration | None = None,
        pin: bool = False,
        confidence: float | None = None,
        metadata: Mapping[str, str] | None = None,
        resolve: bool = True,
        allow_secrets: bool = False,
    ) -> Draft:
        for name, flag in (("pin", pin), ("resolve", resolve), ("allow_secrets", allow_secrets)):
            if flag not in (True, False):
                raise InvalidInput(f'"{name}" must be true or false.')
        refuse_recalled(text)
        text, masked = clean_text(text), list[str]()

        def safe(label: str) -> str:
            label, kinds = (label, ()) if allow_secrets else self._mask_label(label)
            masked.extend(kinds)
            return label

        if not allow_secrets:
            text, kinds = self._masker.mask(text)
            masked.extend(kinds)
            if kinds:
                text = clean_text(text, "fact, once masked,")
        key, source, thread = (
            None if label is None else safe(clean_label(label, name))
            for name, label in (("key", key), ("source", source), ("thread", thread))
        )
        scope = self._scope(scope)
        tags = () if tags == () else tuple(map(safe, clean_tags(tags)))
        reading = reading_of(text)
        return Draft(
            reading=reading,
            entry=undated_entry(reading, scope, key, thread),
            scope=scope,
            at=None if at is None else past_moment(at),
            key=key,
            tags=tags,
            source=source,
            thread=thread,
            ttl=None if ttl is None else _lifetime(ttl),
            pin=bool(pin),
            resolve=resolve,
            confidence=1.0 if confidence is None else clean_confidence(confidence),
            metadata=tuple((safe(k), safe(v)) for k, v in clean_metadata(metadata))
            if metadata
            else (),
            masked=tuple(dict.fromkeys(masked)),
        )

    def _scope(self, given: str) -> str:
        if not isinstance(given, str) or given not in self._resolved_scopes:
            if len(self._resolved_scopes) > 1000:
                self._resolved_scopes.clear()
            name = resolve_scope(given, self._folder)
            if mask(name)[1]:
                raise InvalidInput("The scope's name holds a credential. Choose another name.")
            self._resolved_scopes[given] = name
        return self._resolved_scopes[given]


def _known(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    for name in fields:
        if name not in FIELDS:
            raise InvalidInput(
                f"Unknown field {str(name)[:40]!r}. A fact has: {', '.join(FIELDS)}."
            )
    return fields


def past_moment(given: Moment) -> datetime:
    at = parse_moment(given)
    if at.timestamp() > time.time() + DAY:
        raise InvalidInput(f"The date {at:%Y-%m-%d} is over a day in the future.")
    return at


def _lifetime(given: Duration) -> float | None:
    seconds = parse_duration(given)
    if not seconds:
        raise InvalidInput("The ttl must be longer than zero.")
    return None if math.isinf(seconds) else seconds
