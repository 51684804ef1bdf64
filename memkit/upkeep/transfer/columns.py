"""Columns and keys as people name and fill them, turned into the fields of a fact."""

import re
from collections.abc import Mapping
from typing import Any

from memkit.errors import InvalidInput
from memkit.remember.intake import FIELDS
from memkit.times import parse_moment

# A file does not get to switch masking off; the person importing it does.
_FIELD_NAMES = {name: name for name in FIELDS if name != "allow_secrets"} | {
    alias: name
    for name, aliases in {
        "text": "fact facts content memory note",
        "at": "date when time timestamp created created_at",
        "tags": "tag category",
        "pin": "pinned",
    }.items()
    for alias in aliases.split()
}
_FLAGS = dict.fromkeys("true yes y 1 x".split(), True) | dict.fromkeys(
    "false no n 0".split(), False
)


def field_named(column: str) -> str | None:
    return _FIELD_NAMES.get(re.sub(r"[\s-]+", "_", column.strip().lower()))


def fields_of(record: Mapping[str, Any], day_first: bool | None) -> tuple[dict[str, Any], set[str]]:
    """The fact's fields, and the columns that were left out."""
    fields: dict[str, Any] = {}
    unused = set()
    # A field's own name wins over another name for it.
    for column in sorted(record, key=lambda column: column.strip().lower() not in FIELDS):
        name, value = field_named(column), record[column]
        if value is None or (value == "" and name != "text"):
            continue
        if name is None or name in fields:
            unused.add(column)
        else:
            fields[name] = _typed(name, value, day_first) if isinstance(value, str) else value
    return fields, unused


def plain_spaces(item: Any) -> Any:
    """Word processors and web pages leave no-break spaces where people typed spaces."""
    return item.replace("\xa0", " ") if isinstance(item, str) else item


def _typed(name: str, value: str, day_first: bool | None) -> Any:
    value = plain_spaces(value)
    if name == "tags":
        return [tag for tag in re.split(r"[,;|]", value) if tag.strip()]
    if name == "confidence" and re.fullmatch(r"[01]([.,][0-9]+)?", value):
        return float(value.replace(",", "."))
    if name in ("pin", "resolve"):
        return _FLAGS.get(value.strip().lower(), value)
    if name == "at":
        try:
            return parse_moment(value, day_first=day_first)
        except InvalidInput as problem:
            remedy = " Or pass --day-first or --month-first." * ("month first" in str(problem))
            raise InvalidInput(f"{problem}{remedy}") from None
    return value
