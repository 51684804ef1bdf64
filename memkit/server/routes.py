"""The REST API: parse, call `Memory`, render."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from memkit.errors import InvalidInput, NotFound
from memkit.memory import Memory
from memkit.recall.block import DEFAULT_BUDGET, LARGEST_BUDGET
from memkit.records import Record
from memkit.remember.intake import Intake
from memkit.server import schemas
from memkit.server.replies import (
    decision_record,
    memories_record,
    memory_record,
    pair_record,
    reply,
)

Limit = Annotated[int, Query(ge=0, le=1000)]
_MOST_CATEGORIES = 500

router = APIRouter(
    prefix="/v1",
    responses={status: {"model": schemas.Failure} for status in ("4XX", 503)},
)


async def _answer(request: Request, user: str | None, work: Callable[[Memory], Any]) -> Response:
    return reply(await request.app.state.memories.call(request, user, work))


@router.post(
    "/memories",
    status_code=201,
    response_model=schemas.Decision,
    responses={200: {"model": schemas.Decision, "description": "A duplicate"}},
)
async def add(request: Request, body: schemas.NewMemory) -> Response:
    user = body.user_id or request.query_params.get("user_id")
    result = await request.app.state.memories.call(
        request, user, lambda memory: memory.add(**body.arguments())
    )
    return reply(decision_record(result), 200 if result.action == "duplicate" else 201)


@router.post("/memories/batch", response_model=schemas.Decisions)
async def add_batch(request: Request, body: schemas.Batch, user_id: str | None = None) -> Response:
    """All are stored, in one transaction, or none."""

    def work(memory: Memory) -> Record:
        intake, drafts = Intake(memory.folder), []
        for number, one in enumerate(body.memories, start=1):
            try:
                if one.user_id and one.user_id != memory.owner.user:
                    raise InvalidInput("A batch is for one user.")
                drafts.append(intake.draft(one.arguments()))
            except InvalidInput as problem:
                raise InvalidInput(f"Memory {number}: {problem}") from None
        return {"count": len(drafts), "results": [*map(decision_record, memory.write(drafts))]}

    return await _answer(request, body.user_id or user_id, work)


@router.get("/memories/search", response_model=schemas.Memories)
async def search(
    request: Request,
    q: str,
    user_id: str | None = None,
    category: str | None = None,
    limit: Limit = 10,
    scope: str | None = None,
    all_scopes: bool = False,
    as_of: str | None = None,
) -> Response:
    if not q.strip():
        raise InvalidInput("The query is empty.")

    def work(memory: Memory) -> Record:
        tags = [category] if category else []
        hits = memory.search(
            q, limit=limit or 10, scope=scope, all_scopes=all_scopes, tags=tags, as_of=as_of
        )
        return memories_record(
            [
                memory_record(memory.owner, hit.fact, score=hit.score, disputed_by=hit.disputed_by)
                for hit in hits
            ]
        )

    return await _answer(request, user_id, work)


@router.get("/memories", response_model=schemas.Memories)
async def list_memories(
    request: Request,
    user_id: str | None = None,
    category: str | None = None,
    limit: Limit = 50,
    after: Annotated[str | None, Query(description="The last id of the page before.")] = None,
    scope: str | None = None,
    all_scopes: bool = False,
    ended: Annotated[bool, Query(description="Include what is no longer current.")] = False,
) -> Response:
    def work(memory: Memory) -> Record:
        tags = [category] if category else []
        facts = memory.list(
            limit=limit, scope=scope, all_scopes=all_scopes, tags=tags, ended=ended, after=after
        )
        return memories_record([memory_record(memory.owner, fact) for fact in facts])

    return await _answer(request, user_id, work)


@router.get("/memories/{id}", response_model=schemas.Stored)
async def get(request: Request, id: str, user_id: str | None = None) -> Response:
    def work(memory: Memory) -> Record:
        fact = memory.get(id)
        return memory_record(memory.owner, fact, disputed_by=memory.disputed_by(fact.id))

    return await _answer(request, user_id, work)


@router.get("/memories/{id}/history", response_model=schemas.Memories)
async def history(request: Request, id: str, user_id: str | None = None) -> Response:
    """The last 1,000 versions, oldest first."""

    def work(memory: Memory) -> Record:
        versions = memory.history(id)[-1000:]
        return memories_record([memory_record(memory.owner, fact) for fact in versions])

    return await _answer(request, user_id, work)


@router.put("/memories/{id}", response_model=schemas.Decision)
async def update(
    request: Request, id: str, body: schemas.Correction, user_id: str | None = None
) -> Response:
    user = body.user_id or user_id

    def work(memory: Memory) -> Record:
        memory = _holder(memory, id, user)
        changes = body.model_dump(include={"confidence", "metadata"}, exclude_none=True)
        if body.category:
            changes["tags"] = [body.category, *memory.get(id).tags[1:]]
        return decision_record(memory.update(id, body.content, **changes))

    return await _answer(request, user, work)


@router.delete("/memories/{id}", response_model=schemas.Ok)
async def forget(request: Request, id: str, user_id: str | None = None) -> Response:
    """Reversibly."""

    def work(memory: Memory) -> Record:
        _holder(memory, id, user_id).forget(id)
        return {"ok": True}

    return await _answer(request, user_id, work)


@router.post("/memories/{id}/restore", response_model=schemas.Stored)
async def restore(request: Request, id: str, user_id: str | None = None) -> Response:
    return await _answer(
        request, user_id, lambda memory: memory_record(memory.owner, memory.restore(id))
    )


@router.get("/categories", response_model=schemas.Categories)
async def categories(request: Request, user_id: str | None = None) -> Response:
    def work(memory: Memory) -> Record:
        found = [
            {"name": tag, "count": count, "last_updated": newest.confirmed_at.isoformat()}
            for tag, count in list(memory.tags().items())[:_MOST_CATEGORIES]
            for newest in memory.list(tags=[tag], limit=1)
        ]
        return {"count": len(found), "categories": found or None}

    return await _answer(request, user_id, work)


@router.get("/disputes", response_model=schemas.Disputes)
async def disputes(
    request: Request,
    user_id: str | None = None,
    limit: Limit = 50,
    scope: str | None = None,
    all_scopes: bool = False,
) -> Response:
    def work(memory: Memory) -> Record:
        pairs = memory.disputes(limit=limit, scope=scope, all_scopes=all_scopes)
        return {"count": len(pairs), "disputes": [pair_record(memory.owner, one) for one in pairs]}

    return await _answer(request, user_id, work)


@router.post("/disputes/settle", response_model=schemas.Pair)
async def settle(
    request: Request, body: schemas.Settlement, user_id: str | None = None
) -> Response:
    def work(memory: Memory) -> Record:
        settled = memory.settle(body.id, body.other_id, replace=body.verdict == "replace")
        return pair_record(memory.owner, settled)

    return await _answer(request, body.user_id or user_id, work)


@router.get("/context", response_model=schemas.Context)
async def context(
    request: Request,
    user_id: str | None = None,
    q: str | None = None,
    budget: Annotated[int, Query(ge=0, le=LARGEST_BUDGET)] = DEFAULT_BUDGET,
    scope: str | None = None,
    all_scopes: bool = False,
) -> Response:
    def work(memory: Memory) -> Record:
        briefing = memory.context(query=q, budget=budget, scope=scope, all_scopes=all_scopes)
        ids = [fact.id for fact in briefing.facts]
        return {"text": briefing.text, "ids": ids, "total": briefing.total}

    return await _answer(request, user_id, work)


@router.get("/overview", response_model=schemas.Overview)
async def overview(request: Request, user_id: str | None = None) -> Response:
    from memkit.upkeep.stats import overview

    return await _answer(request, user_id, overview)


@router.delete("/users/{user_id:path}", response_model=schemas.Erased)
async def erase_user(request: Request, user_id: str) -> Response:
    """Purges every fact of the user. There is no undo."""
    if not user_id:
        raise InvalidInput("The user is empty.")
    return await _answer(
        request, user_id, lambda memory: {"ok": True, "removed": len(memory.purge_user())}
    )


def _holder(memory: Memory, fact_id: str, named_user: str | None) -> Memory:
    """The original's clients correct and delete by a whole id alone, naming no user."""
    if not named_user and (user := memory.user_of(fact_id)):
        memory = memory.for_owner(memory.owner.tenant, user)
    if memory.get(fact_id).forgotten_at:
        raise NotFound("That fact was forgotten.")
    return memory
