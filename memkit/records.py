"""The JSON form of results, shared by every surface, the export and the archive."""

from datetime import datetime
from typing import Any, NamedTuple

from memkit.errors import InvalidInput
from memkit.facts import AddResult, Dispute, Fact, Hit, Owner, Roles, Triple

Record = dict[str, Any]


def plain(values: NamedTuple) -> Record:
    return {
        name: value.isoformat()
        if isinstance(value, datetime)
        else dict(value)
        if name == "metadata"
        else value
        for name, value in zip(values._fields, values, strict=True)
        if name != "seq"  # It means nothing outside one store.
    }


def fact_record(fact: Fact) -> Record:
    return plain(fact) | {"status": fact.status}


def hit_record(hit: Hit, *, explain: bool = False) -> Record:
    record = fact_record(hit.fact) | {"score": hit.score, "disputed_by": hit.disputed_by}
    return record | {"explanation": hit.explanation} if explain else record


def result_record(result: AddResult) -> Record:
    return result._asdict()


def triple_record(triple: Triple) -> Record:
    via = [{"id": fact.id, "text": fact.text} for fact in triple.via]
    roles = dict(zip(Roles._fields, triple, strict=False))
    return {"id": triple.id, "text": triple.fact.text, **roles, "score": triple.score, "via": via}


def dispute_record(dispute: Dispute) -> Record:
    old, new, reason = dispute
    return {
        "id": old.id,
        "old_id": old.id,
        "old_text": old.text,
        "new_id": new.id,
        "new_text": new.text,
        "scope": old.scope,
        "reason": reason,
    }


def export_record(kind: str, owner: Owner, values: NamedTuple) -> Record:
    """A row of an export or of the archive."""
    return {"type": kind, **owner._asdict(), **plain(values)}


def json_line(record: Record) -> str:
    """One line that no terminal acts on and no reader splits, with letters left readable."""
    import json

    line = json.dumps(record, ensure_ascii=False)
    if line.isprintable():
        return line
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in line)


def parse_json(text: str) -> Any:
    import json

    try:
        return json.loads(text.rstrip())
    except json.JSONDecodeError as problem:
        line = f"line {problem.lineno}, " * (problem.lineno > 1)
        raise InvalidInput(
            f"Invalid JSON at {line}column {problem.colno}: {problem.msg}."
        ) from None
    except (ValueError, RecursionError):
        raise InvalidInput("Invalid JSON: nested too deeply, or a number is too long.") from None
