"""Results and failures as HTTP responses, with the original memkit's field names."""

import logging
from typing import Any

from pydantic_core import to_json
from starlette.responses import Response

from memkit.errors import HostNotice, InvalidInput, MemkitError, NotCurrent, NotFound
from memkit.facts import AddResult, Dispute, Fact, Owner
from memkit.records import Record, fact_record, result_record

DEFAULT_CATEGORY = "general"
_STATUSES = {InvalidInput: 400, NotFound: 404, NotCurrent: 409}


def reply(body: Any, status: int = 200) -> Response:
    return Response(to_json(body), status, media_type="application/json")


def failure(status: int, message: str) -> Response:
    # A message may quote the very input that is not valid Unicode.
    response = reply({"ok": False, "error": message.encode(errors="replace").decode()}, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def failure_of(error: MemkitError) -> Response:
    for kind, status in _STATUSES.items():
        if isinstance(error, kind):
            return failure(status, str(error))
    return failure(503, told_of(error))


def told_of(store_error: MemkitError) -> str:
    """A store's error names paths and hosts, so it is logged and the caller is told less."""
    logging.getLogger("memkit").error("%s", store_error)
    return "The store is unavailable or busy. The server's log has the cause."


def told_of_notice(notice: str) -> str:
    if not isinstance(notice, HostNotice):
        return notice
    logging.getLogger("memkit").warning("%s", notice)
    return notice.gist


def memory_record(owner: Owner, fact: Fact, **more: Any) -> Record:
    record = fact_record(fact)
    if not fact.metadata:
        del record["metadata"]
    return record | {
        "tenant_id": owner.tenant,
        "user_id": owner.user,
        "content": fact.text,
        "category": fact.tags[0] if fact.tags else DEFAULT_CATEGORY,
        "created_at": record["stored_at"],
        # Reading changes nothing here, so these two count the times that it was said again.
        "last_accessed": record["confirmed_at"],
        "access_count": fact.seen - 1,
        **more,
    }


def memories_record(records: list[Record]) -> Record:
    return {"count": len(records), "memories": records}


def decision_record(result: AddResult) -> Record:
    first = {"superseded_id": result.superseded[0]} if result.superseded else {}
    return result_record(result) | first


def pair_record(owner: Owner, dispute: Dispute) -> Record:
    old, new, reason = dispute
    return {"old": memory_record(owner, old), "new": memory_record(owner, new), "reason": reason}
