"""The one way in for text: checked, masked and read before any lock is taken."""

import math
import time
from collections.abc import Iterable, Mapping
from datetime import datetime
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


class Details(NamedTuple):
    """All that is said of a fact besides its text, checked and masked."""

    scope: str
    at: datetime | None  # None: the moment of the write
    key: str | None
    tags: tuple[str, ...]
    source: str | None
    thread: str | None
    ttl: float | None
    pin: bool
    resolve: bool
    allow_secrets: bool
    confidence: float
    metadata: tuple[tuple[str, str], ...]
    masked: tuple[str, ...]


class Draft(NamedTuple):
    """A fact that is ready to be written."""

    reading: Reading
    entry: Entry
    details: Details
    masked: tuple[str, ...]
    roles: Roles | None = None
    multi: bool = False  # it replaces and disputes nothing


class Intake:
    """Drafts facts from one source, in order. `defaults` are fields that each may override."""

    def __init__(self, folder: str | None = None, **defaults: Any) -> None:
        self._folder = folder
        self._defaults = _known(defaults)
        self._default_details: Details | None = None
        self._masker = LineMasker()
        self._resolved_scopes: dict[str, str] = {}

    def draft(self, item: str | Mapping[str, Any]) -> Draft:
        if isinstance(item, str):
            return self._draft(item, self._default_details or self.check_defaults())
        if not isinstance(item, Mapping):
            raise InvalidInput(f"A fact is text or an object, not {type(item).__name__}.")
        given = _known(item)
        if "text" not in given:
            raise InvalidInput('The fact has no "text".')
        if "tags" in given and "tags" in self._defaults:
            given["tags"] = (*clean_tags(self._defaults["tags"]), *clean_tags(given["tags"]))
        return self._draft(given.pop("text"), self._details(**self._defaults | given))

    def check_defaults(self) -> Details:
        """Refuse a bad option once, rather than on every line."""
        self._default_details = self._details(**self._defaults)
        return self._default_details

    def _draft(self, text: str, details: Details) -> Draft:
        refuse_recalled(text)
        text, masked = clean_text(text), details.masked
        if not details.allow_secrets:
            text, kinds = self._masker.mask(text)
            if kinds:
                text = clean_text(text, "fact, once masked,")
                masked = tuple(dict.fromkeys(kinds + masked))
        reading = reading_of(text)
        entry = undated_entry(reading, details.scope, details.key, details.thread)
        return Draft(reading, entry, details, masked)

    def _details(
        self,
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
    ) -> Details:
        for name, flag in (("pin", pin), ("resolve", resolve), ("allow_secrets", allow_secrets)):
            if flag not in (True, False):
                raise InvalidInput(f'"{name}" must be true or false.')
        masked: list[str] = []

        def safe(label: str) -> str:
            label, kinds = (label, ()) if allow_secrets else mask(label)
            masked.extend(kinds)
            return label

        key, source, thread = (
            None if label is None else safe(clean_label(label, name))
            for name, label in (("key", key), ("source", source), ("thread", thread))
        )
        return Details(
            scope=self._scope(scope),
            at=None if at is None else past_moment(at),
            key=key,
            tags=() if tags == () else tuple(map(safe, clean_tags(tags))),
            source=source,
            thread=thread,
            ttl=None if ttl is None else _lifetime(ttl),
            pin=bool(pin),
            resolve=resolve,
            allow_secrets=allow_secrets,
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


def _known(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Those that have a value."""
    for name in fields:
        if name not in FIELDS:
            raise InvalidInput(
                f"Unknown field {str(name)[:40]!r}. A fact has: {', '.join(FIELDS)}."
            )
    return {name: value for name, value in fields.items() if value is not None}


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
