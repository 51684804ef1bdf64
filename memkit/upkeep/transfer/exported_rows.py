"""Reading back the rows of an export or an archive, which may have been edited or cut short."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, get_args

from memkit.errors import InvalidInput
from memkit.facts import Fact, Link, LinkKind, Owner, Roles, Tombstone
from memkit.remember.intake import past_moment
from memkit.remember.secrets import mask
from memkit.store.ruling_table import StoredRuling
from memkit.text import clean_confidence, clean_label, clean_metadata, clean_tags, clean_text
from memkit.times import parse_moment

Row = Fact | Link | Tombstone | StoredRuling
_KINDS: dict[str, type[Row]] = {
    "fact": Fact,
    "link": Link,
    "tombstone": Tombstone,
    "ruling": StoredRuling,
}


class Exported(NamedTuple):
    owner: Owner
    row: Row
    masked: tuple[str, ...]


def is_exported(record: Mapping[str, Any]) -> bool:
    """Also true of a row of `list --json`."""
    return ("type" in record and "tenant" in record) or ("id" in record and "stored_at" in record)


def read_exported(record: Mapping[str, Any], owner: Owner, *, allow_secrets: bool) -> Exported:
    """`owner` is for a row that names none."""
    kind = _KINDS[_one_of(*_KINDS)(record.get("type", "fact"))]
    values: dict[str, Any] = {}
    masked: list[str] = []

    def safe(text: str) -> str:
        text, kinds = (text, ()) if allow_secrets else mask(text)
        masked.extend(kinds)
        return text

    for name in kind._fields:
        if name != "seq" and record.get(name) is not None:
            try:
                values[name] = _each_text(_READERS[name](record[name]), safe)
            except InvalidInput as problem:
                raise InvalidInput(f'"{name}": {problem}') from None
        elif name not in kind._field_defaults:
            raise InvalidInput(f'The row has no "{name}".')
    row = kind(**values)
    if (
        isinstance(row, Fact)
        and len({not row.superseded_by, not row.superseded_at, not row.valid_until}) > 1
    ):
        raise InvalidInput('"superseded_by", "superseded_at" and "valid_until" go together.')
    named = (clean_label(record.get(name, own), name) for name, own in owner._asdict().items())
    return Exported(Owner(*named), row, tuple(dict.fromkeys(masked)))


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, tuple):
        parts = [_each_text(part, change) for part in value]
        return Roles(*parts) if isinstance(value, Roles) else tuple(parts)
    return change(value) if isinstance(value, str) else value


def _hex(digits: int) -> Callable[[Any], str]:
    pattern = re.compile(f"[0-9a-f]{{{digits}}}")

    def read(value: Any) -> str:
        if not (isinstance(value, str) and pattern.fullmatch(value)):
            raise InvalidInput(f"It must be {digits} hexadecimal digits.")
        return value

    return read


def _one_of(*choices: Any) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        if value not in choices:
            raise InvalidInput(f"{str(value)[:40]!r} is not one of {', '.join(map(str, choices))}.")
        return choices[choices.index(value)]

    return read


def _roles(value: Any) -> Roles:
    if not isinstance(value, list) or len(value) != len(Roles._fields):
        raise InvalidInput("It must list a subject, a relation and an object.")
    return Roles(*(clean_label(filler, "role") for filler in value))


def _count(value: Any) -> int:
    if type(value) is not int or not 0 <= value < 1 << 31:
        raise InvalidInput("It must be a whole number, and not negative.")
    return value


_READERS: dict[str, Callable[[Any], Any]] = {
    name: reader
    for names, reader in (
        ("id superseded_by lineage old_id new_id", _hex(32)),
        ("old_text new_text", _hex(64)),
        ("text", clean_text),
        ("reason", lambda value: clean_text(value, "reason", 100_000)),
        ("scope", lambda value: clean_text(value, "scope", 600)),
        ("key source thread", lambda value: clean_label(value, "label")),
        ("tags", lambda value: clean_tags(value, most=None)),
        ("confidence", clean_confidence),
        ("metadata", clean_metadata),
        ("roles", _roles),
        ("at confirmed_at stored_at changed_at superseded_at forgotten_at", past_moment),
        ("expires_at valid_until", parse_moment),
        ("seen helped misled", _count),
        ("pinned", _one_of(False, True)),
        ("kind", _one_of(*get_args(LinkKind))),
        ("action", _one_of("update", "add", "dispute")),
    )
    for name in names.split()
}
