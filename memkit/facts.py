"""The vocabulary: facts, the links between them, and what reads and writes return.

These are named tuples because a dataclass costs every command about a millisecond of start-up.
"""

from datetime import UTC, datetime
from typing import Literal, NamedTuple

SHORT_ID_LENGTH = 8
# A source that starts with this marks a fact as a model's claim.
MODEL_SOURCE = "bot:model:"

Action = Literal["add", "update", "duplicate"]
Status = Literal["current", "superseded", "forgotten", "expired"]


def short(fact_id: str) -> str:
    return fact_id[:SHORT_ID_LENGTH]


class Owner(NamedTuple):
    """Whose facts these are. No read, write or score crosses owners."""

    tenant: str = "default"
    user: str = "default"


class Roles(NamedTuple):
    subject: str
    relation: str
    object: str


class Fact(NamedTuple):
    id: str
    text: str
    scope: str
    at: datetime  # when it became true, in the writer's zone
    confirmed_at: datetime  # when it was last said to be true; facts are ordered by this
    stored_at: datetime
    changed_at: datetime  # of two copies of one fact, an import keeps the later
    key: str | None = None
    tags: tuple[str, ...] = ()
    source: str | None = None
    thread: str | None = None
    expires_at: datetime | None = None
    pinned: bool = False
    seen: int = 1
    helped: int = 0
    misled: int = 0
    superseded_by: str | None = None
    superseded_at: datetime | None = None  # when the store learned it; retention counts from here
    valid_until: datetime | None = None  # when it stopped being true
    reason: str | None = None  # why it was superseded
    forgotten_at: datetime | None = None
    lineage: str | None = None  # shared by all versions, once there is more than one
    roles: Roles | None = None  # as given to `relate`
    confidence: float = 1.0  # this and `metadata` are the caller's own; memkit only keeps them
    metadata: tuple[tuple[str, str], ...] = ()
    seq: int = 0  # write order within one store

    @property
    def live(self) -> bool:
        """Neither superseded nor forgotten. Unlike `status`, this never depends on the clock."""
        return self.superseded_at is None and self.forgotten_at is None

    @property
    def claimed(self) -> bool:
        """Only a model says so. Such a fact can dispute anyone else's, but never end or hide it."""
        return self.source is not None and self.source.startswith(MODEL_SOURCE)

    @property
    def status(self) -> Status:
        if self.forgotten_at:
            return "forgotten"
        if self.superseded_at:
            return "superseded"
        if self.expires_at and self.expires_at <= datetime.now(UTC):
            return "expired"
        return "current"

    @property
    def order(self) -> tuple[datetime, int]:
        """Of two facts that conflict, the one that sorts later wins."""
        return self.confirmed_at, self.seq

    def outlives(self, other: "Fact") -> bool:
        if other.expires_at is None:
            return False
        return self.expires_at is None or self.expires_at > other.expires_at


# dispute:  the new fact may replace the old; both stay current until that is settled.
# question: the same doubt, too faint to show to a person; only a resolver is asked.
# shadow:   the new fact hides the old, where and while both are visible.
# settled:  the pair was decided, and is not raised again.
LinkKind = Literal["dispute", "question", "shadow", "settled"]


class Link(NamedTuple):
    old_id: str
    new_id: str
    kind: LinkKind
    reason: str
    changed_at: datetime


class Tombstone(NamedTuple):
    """What is kept of a removed fact. A purge keeps the id alone, so `scope` is None."""

    id: str
    scope: str | None = None
    at: datetime | None = None
    valid_until: datetime | None = None
    expires_at: datetime | None = None
    superseded_by: str | None = None
    superseded_at: datetime | None = None
    forgotten_at: datetime | None = None
    lineage: str | None = None
    reason: str | None = None  # only that of a merged copy, which a purge has to take along

    @property
    def purged(self) -> bool:
        return self.scope is None


class Dispute(NamedTuple):
    old: Fact
    new: Fact
    reason: str


class AddResult(NamedTuple):
    id: str  # for a duplicate, the existing fact's
    action: Action
    text: str  # as stored
    scope: str
    reason: str
    superseded: list[str]
    disputed: list[str]
    shadowed: list[str]
    related: dict[str, str]  # the text of every other fact named here, by id
    superseded_by: str | None = None  # set when a backfilled fact went straight into history
    masked: tuple[str, ...] = ()  # the kinds of credential that were masked


class Briefing(NamedTuple):
    text: str  # "" when there is nothing to say
    facts: list[Fact]  # those shown, in order
    total: int  # how many are current in its scopes


class Triple(NamedTuple):
    subject: str
    relation: str
    object: str
    fact: Fact
    score: float  # below 1 if a role matched only by meaning
    via: list[Fact]  # the steps of a chain that led here

    @property
    def id(self) -> str:
        return self.fact.id


class Hit(NamedTuple):
    fact: Fact
    score: float
    disputed_by: list[str]  # ids of newer facts that may replace this one
    explanation: dict[str, float]  # the parts of the score

    @property
    def id(self) -> str:
        return self.fact.id

    @property
    def text(self) -> str:
        return self.fact.text
