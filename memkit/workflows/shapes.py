"""Schemas in the subset that both providers enforce, and checking a reply for those that do not."""

import json
from typing import Any

from memkit.models.chat import Schema

TEXT: Schema = {"type": "string"}
NUMBER: Schema = {"type": "integer"}
FLAG: Schema = {"type": "boolean"}

_TYPES = {"string": str, "integer": int, "boolean": bool, "array": list, "object": dict}


def record(**fields: Schema) -> Schema:
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def one_of(*words: str) -> Schema:
    return {"type": "string", "enum": list(words)}


def fits(value: Any, schema: Schema) -> bool:
    """Fields that the schema does not name are allowed, and are the reader's to ignore."""
    if type(value) is not _TYPES[schema["type"]]:
        return False
    if isinstance(value, list):
        return all(fits(item, schema["items"]) for item in value)
    if isinstance(value, dict):
        return all(name in value for name in schema.get("required", ())) and all(
            fits(value[name], field)
            for name, field in schema["properties"].items()
            if name in value
        )
    return value in schema.get("enum", [value])


def read_record(text: str, schema: Schema) -> dict[str, Any] | None:
    """The object in a reply, which may be inside a code fence or follow the model's thinking."""
    answer = text if text.lstrip().startswith("{") else text.split("</think>", 1)[-1]
    try:
        found, _ = json.JSONDecoder().raw_decode(answer, answer.index("{"))
    except (ValueError, RecursionError):
        return None
    return dict(found) if fits(found, schema) else None
