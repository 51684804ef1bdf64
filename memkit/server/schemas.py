"""The bodies of requests, and the shapes of replies for the OpenAPI document."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from memkit.facts import Action, Status
from memkit.server.replies import DEFAULT_CATEGORY


class Correction(BaseModel):
    # A misspelt `user_id` or `scope` must not file a fact somewhere else.
    model_config = ConfigDict(strict=True, extra="forbid")

    content: str
    user_id: str | None = None
    category: str | None = Field(None, description="The first tag.")
    confidence: float | None = Field(None, ge=0, le=1)
    metadata: dict[str, str] | None = None


class NewMemory(Correction):
    resolve_conflicts: bool | None = None
    scope: str | None = None
    tags: list[str] | None = None
    key: str | None = None
    at: str | None = Field(None, description="When it became true, in ISO 8601.")
    ttl: str | None = Field(None, description="Such as 12h or 7d.")
    source: str | None = None
    thread: str | None = None
    pin: bool | None = None

    def arguments(self) -> dict[str, Any]:
        """For `Memory.add`."""
        category = self.category or (DEFAULT_CATEGORY if self.tags is None else None)
        arguments = self.model_dump(exclude={"content", "user_id", "category", "resolve_conflicts"})
        arguments |= {
            "text": self.content,
            "tags": [*filter(None, [category]), *(self.tags or ())],
            "resolve": self.resolve_conflicts,
        }
        return {name: value for name, value in arguments.items() if value is not None}


class Batch(BaseModel):
    model_config = Correction.model_config

    user_id: str | None = None
    memories: list[NewMemory] = Field(max_length=1000)


class Settlement(BaseModel):
    model_config = Correction.model_config

    user_id: str | None = None
    id: str = Field(description="Either fact's.")
    other_id: str | None = None
    verdict: Literal["replace", "both"]


class Ok(BaseModel):
    ok: bool


class Failure(Ok):
    error: str


class Erased(Ok):
    removed: int


class Health(BaseModel):
    status: Literal["ok"]


class Decision(BaseModel):
    id: str
    action: Action
    reason: str
    superseded_id: str | None = None
    superseded: list[str]
    disputed: list[str]


class Decisions(BaseModel):
    count: int
    results: list[Decision]


class Stored(BaseModel):
    """It also has every field of a fact in the command line's JSON."""

    id: str
    tenant_id: str
    user_id: str
    content: str
    category: str
    confidence: float
    metadata: dict[str, str] | None = None
    created_at: datetime
    last_accessed: datetime
    access_count: int
    status: Status
    score: float | None = None
    disputed_by: list[str] | None = None


class Memories(BaseModel):
    count: int
    memories: list[Stored]


class Category(BaseModel):
    name: str
    count: int
    last_updated: datetime


class Categories(BaseModel):
    count: int
    categories: list[Category] | None


class Pair(BaseModel):
    old: Stored
    new: Stored
    reason: str


class Disputes(BaseModel):
    count: int
    disputes: list[Pair]


class Context(BaseModel):
    text: str
    ids: list[str]
    total: int


class Overview(BaseModel):
    scopes: dict[str, int]
    tags: dict[str, int]
    disputes: int
    days: list[int] = Field(description="Facts by the day they were last said, today last.")
