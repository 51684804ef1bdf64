"""The tools. Their docstrings and the descriptions of their arguments are what a model reads."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, ToolAnnotations
from pydantic import Field

from memkit.agents.mcp import replies
from memkit.checkout import find_checkout
from memkit.errors import MemkitError
from memkit.facts import Hit
from memkit.memory import Memory
from memkit.recall.block import DEFAULT_BUDGET, Recalled

Call = Context[Any, Any]
MemoryFor = Callable[[Call], AbstractContextManager[Memory]]

Id = Annotated[str, Field(description="A fact's id, or any unique prefix of it.")]
Content = Annotated[str, Field(description="One short sentence that makes sense on its own.")]
Category = Annotated[str | None, Field(description="One tag; the same as an item of `tags`.")]
Scope = Annotated[
    str | None,
    Field(description="Read only global, repo, branch or a named scope. Default: the first three."),
]
Budget = Annotated[int, Field(ge=200, le=40_000, description="The most characters to return.")]


def _hints(title: str, *, reads: bool = False, idempotent: bool = False) -> ToolAnnotations:
    # No tool destroys anything: what is replaced or forgotten can be restored.
    return ToolAnnotations(
        title=title,
        read_only_hint=reads,
        destructive_hint=False,
        idempotent_hint=reads or idempotent,
        open_world_hint=False,
    )


ANNOTATIONS = {
    "remember": _hints("Remember a fact"),
    "recall": _hints("Recall facts", reads=True),
    "update_memory": _hints("Correct a fact"),
    # Reversible, but a host should still be free to ask before an agent hides a fact.
    "forget": _hints("Forget a fact", idempotent=True).model_copy(
        update={"destructive_hint": True}
    ),
    "list_categories": _hints("List tags", reads=True),
    "history": _hints("Show a fact's versions", reads=True),
    "context": _hints("Load the briefing", reads=True),
    "relate": _hints("Remember a triple"),
    "facts": _hints("Complete a triple", reads=True),
    "feedback": _hints("Rate a fact"),
    "settle": _hints("Settle a dispute", idempotent=True),
}


class Tools:
    def __init__(self, memory_for: MemoryFor, told: Callable[[str], str]) -> None:
        self._memory_for = memory_for
        self._told = told

    def remember(
        self,
        ctx: Call,
        content: Content,
        scope: Annotated[
            str | None,
            Field(
                description="global (true everywhere, such as facts about the user), repo, branch "
                "or a name. Default: repo when in a repository, else global."
            ),
        ] = None,
        tags: list[str] | None = None,
        category: Category = None,
        key: Annotated[
            str | None, Field(description="Names a setting: a key has one current value per scope.")
        ] = None,
        at: Annotated[
            str | None, Field(description="When it became true, in ISO 8601. Default: now.")
        ] = None,
        ttl: Annotated[str | None, Field(description="Expire after this long: 12h, 7d.")] = None,
        source: Annotated[str, Field(description="Who or what said it.")] = "agent",
        thread: Annotated[str | None, Field(description="The episode it is part of.")] = None,
        pin: Annotated[bool, Field(description="Put it first in every briefing.")] = False,
    ) -> CallToolResult:
        """Store one fact, decision or lesson for later conversations.

        A fact that it makes false is replaced, and stays in history. Where that is unclear, both
        stay and you are asked to `settle` it. Credentials are masked.
        """
        with self._memory(ctx) as (memory, notices):
            try:
                result = memory.add(
                    content,
                    scope=_writing_scope(memory, scope),
                    tags=_tags(tags, category),
                    key=key,
                    at=at,
                    ttl=ttl,
                    source=source,
                    thread=thread,
                    pin=pin,
                )
            except Recalled as recalled:
                return replies.reply([f"{recalled} Send only what is new."], action="skipped")
            return replies.written(memory, result, notices)

    def recall(
        self,
        ctx: Call,
        query: Annotated[str, Field(description="A question, or the words to look for.")],
        limit: Annotated[int, Field(ge=1, le=100)] = 10,
        scope: Scope = None,
        all_scopes: bool = False,
        tags: Annotated[
            list[str] | None, Field(description="Only facts with all of these.")
        ] = None,
        category: Category = None,
        as_of: Annotated[
            str | None, Field(description="Answer with what was true at this ISO 8601 date.")
        ] = None,
        budget: Budget = replies.BUDGET,
    ) -> CallToolResult:
        """Find the current facts that answer a question, best first."""
        with self._memory(ctx) as (memory, notices):
            hits = memory.search(
                query,
                limit=limit,
                scope=scope,
                all_scopes=all_scopes,
                tags=_tags(tags, category),
                as_of=as_of,
                log=False,
            )
            reply, shown = replies.found(hits, budget, notices)
            memory.activity.record("recall", [fact.id for fact in shown], query)
            return reply

    def relate(
        self,
        ctx: Call,
        subject: str,
        relation: Annotated[str, Field(description="Such as: works at, depends on.")],
        object: str,
        multi: Annotated[bool, Field(description="The relation holds several objects.")] = False,
        scope: Annotated[str | None, Field(description="As for `remember`.")] = None,
    ) -> CallToolResult:
        """Store a fact by its three roles. A new object replaces the old one, unless `multi`."""
        with self._memory(ctx) as (memory, notices):
            scope = _writing_scope(memory, scope)
            result = memory.relate(
                subject, relation, object, multi=multi, scope=scope, source="agent"
            )
            return replies.written(memory, result, notices)

    def facts(
        self,
        ctx: Call,
        subject: str | None = None,
        relation: Annotated[
            str | list[str] | None, Field(description="A list is followed as a chain.")
        ] = None,
        object: str | None = None,
        scope: Scope = None,
    ) -> CallToolResult:
        """Find the current facts that have the given subject, relation or object."""
        with self._memory(ctx) as (memory, notices):
            triples = memory.facts(subject, relation, object, scope=scope)
            steps = {
                fact.id: Hit(fact, one.score, [], {})
                for one in triples
                for fact in (one.fact, *one.via)
            }
            return replies.found([*steps.values()], replies.BUDGET, notices)[0]

    def update_memory(self, ctx: Call, id: Id, content: Content) -> CallToolResult:
        """Correct a fact. It keeps its scope and tags, and the old text stays in history."""
        with self._memory(ctx) as (memory, notices):
            return replies.written(memory, memory.update(id, content), notices)

    def forget(self, ctx: Call, id: Id) -> CallToolResult:
        """Hide a fact that is wrong or no longer wanted. The user can restore it."""
        with self._memory(ctx) as (memory, _):
            return replies.forgotten(memory.forget(id))

    def list_categories(
        self, ctx: Call, scope: Scope = None, all_scopes: bool = False
    ) -> CallToolResult:
        """List the tags in use, with how many current facts have each."""
        with self._memory(ctx) as (memory, _):
            return replies.categories(memory.tags(scope=scope, all_scopes=all_scopes))

    def history(self, ctx: Call, id: Id, budget: Budget = replies.BUDGET) -> CallToolResult:
        """Show every version of a fact, newest first, given the id of any of them."""
        with self._memory(ctx) as (memory, _):
            return replies.versions(memory.history(id), budget)

    def context(
        self,
        ctx: Call,
        query: Annotated[
            str | None, Field(description="The task at hand. Default: the name of the branch.")
        ] = None,
        budget: Budget = DEFAULT_BUDGET,
        scope: Scope = None,
        all_scopes: bool = False,
    ) -> CallToolResult:
        """Load a briefing: what is pinned, bears on the task, helped before, recurs or is new."""
        with self._memory(ctx) as (memory, _):
            return replies.briefed(
                memory.context(query=query, budget=budget, scope=scope, all_scopes=all_scopes)
            )

    def feedback(self, ctx: Call, id: Id, outcome: Literal["helped", "misled"]) -> CallToolResult:
        """Say that a fact helped or misled you, which moves it up or down from now on."""
        with self._memory(ctx) as (memory, _):
            return replies.rated(memory.feedback(id, outcome), outcome)

    def settle(
        self,
        ctx: Call,
        id: Annotated[str, Field(description="The id of either fact of the dispute.")],
        verdict: Annotated[
            Literal["replace", "both"],
            Field(description="replace: the newer fact makes the older false. both: both hold."),
        ],
        other_id: Annotated[
            str | None, Field(description="The other fact, if `id` is in several disputes.")
        ] = None,
    ) -> CallToolResult:
        """Decide a dispute between two facts. If you cannot tell, ask the user or leave it open."""
        with self._memory(ctx) as (memory, _):
            replace = verdict == "replace"
            return replies.settled(memory.settle(id, other_id, replace=replace), replace)

    @contextmanager
    def _memory(self, ctx: Call) -> Iterator[tuple[Memory, list[str]]]:
        """The caller's memory, and a list that gathers its notices."""
        notices: list[str] = []
        try:
            with self._memory_for(ctx) as memory:
                yield memory.reporting_to(lambda one: notices.append(self._told(one))), notices
        except (MemkitError, OSError) as failure:
            raise ToolError(str(failure)[: replies.BUDGET]) from failure


def _writing_scope(memory: Memory, scope: str | None) -> str:
    if scope is not None:
        return scope
    return "repo" if find_checkout(memory.folder) else "global"


def _tags(tags: list[str] | None, category: str | None) -> list[str]:
    return [*(tags or ()), *([category] if category else ())]
