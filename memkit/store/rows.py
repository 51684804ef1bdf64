"""Between values and columns. Times are stored as seconds since the epoch."""

from collections.abc import Sequence, Sized
from datetime import UTC, datetime, timedelta, timezone
from functools import cache
from itertools import compress
from operator import ne
from typing import Any

from memkit.facts import Fact, Roles

# `zone`, the offset of `at` in seconds, follows the fields of a Fact.
FACT_FIELDS = (*Fact._fields[:-1], "zone")


@cache
def fact_columns(alias: str) -> str:
    return ", ".join(f"{alias}.{column}" for column in (*FACT_FIELDS, "seq"))


def marks(values: Sized) -> str:
    return ", ".join("?" * len(values)) or "NULL"


def seconds(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment else None


def moment(stored: float | None) -> datetime | None:
    return None if stored is None else datetime.fromtimestamp(stored, UTC)


def packed_tags(tags: Sequence[str]) -> str:
    """Each tag between newlines, which no tag holds, so that SQL can look for a whole one."""
    return "\n" + "\n".join(tags) + "\n" if tags else ""


def fact_values(fact: Fact) -> tuple[Any, ...]:
    return (
        fact.id,
        fact.text,
        fact.scope,
        fact.at.timestamp(),
        fact.confirmed_at.timestamp(),
        fact.stored_at.timestamp(),
        fact.changed_at.timestamp(),
        fact.key,
        packed_tags(fact.tags),
        fact.source,
        fact.thread,
        seconds(fact.expires_at),
        int(fact.pinned),
        fact.seen,
        fact.helped,
        fact.misled,
        fact.superseded_by,
        seconds(fact.superseded_at),
        seconds(fact.valid_until),
        fact.reason,
        seconds(fact.forgotten_at),
        fact.lineage,
        fact.roles and "\n".join(fact.roles),
        fact.confidence,
        _packed_metadata(fact) if fact.metadata else None,
        _zone(fact),
    )


def changed_columns(before: Fact, after: Fact) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for name, value in compress(zip(FACT_FIELDS, after, strict=True), map(ne, before, after)):
        if isinstance(value, datetime):
            changes[name] = value.timestamp()
        elif isinstance(value, str):
            changes[name] = value
        else:
            changes[name] = fact_values(after)[FACT_FIELDS.index(name)]
    if before.at is not after.at:
        changes["zone"] = _zone(after)  # The same moment may be in another zone.
    return changes


def read_fact(row: Sequence[Any]) -> Fact:
    """From the columns of `fact_columns`."""
    zone = timezone(timedelta(seconds=row[25])) if row[25] else UTC
    return Fact(
        id=row[0],
        text=row[1],
        scope=row[2],
        at=datetime.fromtimestamp(row[3], zone),
        confirmed_at=datetime.fromtimestamp(row[4], UTC),
        stored_at=datetime.fromtimestamp(row[5], UTC),
        changed_at=datetime.fromtimestamp(row[6], UTC),
        key=row[7],
        tags=tuple(row[8].split("\n")[1:-1]),
        source=row[9],
        thread=row[10],
        expires_at=moment(row[11]),
        pinned=bool(row[12]),
        seen=row[13],
        helped=row[14],
        misled=row[15],
        superseded_by=row[16],
        superseded_at=moment(row[17]),
        valid_until=moment(row[18]),
        reason=row[19],
        forgotten_at=moment(row[20]),
        lineage=row[21],
        roles=row[22] and Roles(*row[22].split("\n")),
        confidence=row[23],
        metadata=_read_metadata(row[24]) if row[24] else (),
        seq=row[26],
    )


def _zone(fact: Fact) -> int:
    offset = fact.at.utcoffset()
    return int(offset.total_seconds()) if offset else 0


def _packed_metadata(fact: Fact) -> str:
    import json  # Few facts have any, and the import is a twentieth of a command's time.

    return json.dumps(dict(fact.metadata), ensure_ascii=False)


def _read_metadata(packed: str) -> tuple[tuple[str, str], ...]:
    import json

    return tuple(json.loads(packed).items())
