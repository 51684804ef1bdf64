"""One run of a workflow: its models, what they are told of memory, and what they cost."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from conflict_lens.resolver import ResolverUnavailable, Usage
from memkit.errors import InvalidInput, MemkitError
from memkit.facts import MODEL_SOURCE, AddResult
from memkit.memory import Memory
from memkit.models.chat import Cache, Chat, Message, Schema, Tool, Turn
from memkit.models.failures import Declined, stopped_early
from memkit.recall.block import WORKFLOW_BUDGET
from memkit.records import Record
from memkit.times import parse_duration
from memkit.workflows.knowledge import Knowledge, gather
from memkit.workflows.prompts import DATA_RULE, paragraphs, sendable, sendable_message
from memkit.workflows.roles import Role, open_roles
from memkit.workflows.shapes import read_record


class ModelFailed(MemkitError):
    """A role gave no usable answer. The message is one line, safe to show."""

    def __init__(self, role: Role, cause: object) -> None:
        super().__init__(f"No answer from the {role} role. {cause}")
        self.role = role


class BadReply(ModelFailed):
    """The server works, but this reply was refused, cut short or not in the form asked for."""


class Listener(Protocol):
    """Hears a job's progress. Any method may raise, to stop the job."""

    def step(self, title: str) -> None:
        """A new part of the work begins."""

    def text(self, piece: str) -> None:
        """More of a model's reply, as it wrote it: not safe for a terminal."""

    def finish(self) -> None:
        """The reply has ended, or broken off."""


class Unheard:
    def step(self, title: str) -> None: ...
    def text(self, piece: str) -> None: ...
    def finish(self) -> None: ...


class Call(NamedTuple):
    role: Role
    model: str  # "" if it failed
    usage: Usage
    prompt_characters: int


class Job:
    """`name` marks what it learns. `budget` is the characters of facts in a prompt."""

    def __init__(
        self,
        memory: Memory,
        name: str,
        *,
        listener: Listener | None = None,
        budget: int = WORKFLOW_BUDGET,
        scope: str | None = None,
        all_scopes: bool = False,
    ) -> None:
        memory.view(scope, all_scopes=all_scopes)  # Refuses a bad scope before any call is paid.
        self.memory = memory
        self.source = MODEL_SOURCE + name
        self.listener: Listener = listener or Unheard()
        self.scope = scope
        self.calls: list[Call] = []
        self._budget = budget
        self._all_scopes = all_scopes
        self._roles = open_roles(memory.settings)

    def has(self, role: Role) -> bool:
        return role in self._roles

    def require(self, *roles: Role) -> None:
        """Fail on a missing setting now, rather than after other roles have been paid."""
        for role in roles:
            try:
                self._roles[role].check()
            except ResolverUnavailable as error:
                raise ModelFailed(role, error) from None

    def recall(self, *queries: str, briefing: bool = False) -> Knowledge:
        """Current facts that match or are pinned; with `briefing`, then other notable ones."""
        return gather(
            self.memory,
            queries,
            budget=self._budget,
            scope=self.scope,
            all_scopes=self._all_scopes,
            briefing=briefing,
        )

    def chat(
        self,
        role: Role,
        system: str,
        messages: Sequence[Message],
        *,
        tools: Sequence[Tool] = (),
        schema: Schema | None = None,
        cache: Cache = None,
        quiet: bool = False,
    ) -> Turn:
        """One call, with credentials masked. Its text goes to the listener unless `quiet`."""
        settings = self.memory.settings
        chat = Chat(
            paragraphs(DATA_RULE, sendable(system)),
            [*map(sendable_message, messages)],
            int(settings.model_tokens),
            tools,
            schema,
            cache,
        )
        try:
            turn = self._roles[role].chat(
                chat,
                on_text=(Unheard() if quiet else self.listener).text,
                timeout=parse_duration(settings.model_timeout),
            )
            # After its tools have run, a model may have nothing left to say.
            if not (turn.text.strip() or turn.calls or messages[-1].results):
                raise stopped_early(None, turn.usage)
        except ResolverUnavailable as error:
            self.calls.append(Call(role, "", error.usage, _size(chat)))
            raise (BadReply if isinstance(error, Declined) else ModelFailed)(role, error) from None
        finally:
            self.listener.finish()
        self.calls.append(Call(role, turn.model, turn.usage, _size(chat)))
        return turn

    def decide(
        self, role: Role, system: str, message: Message, schema: Schema, *, cache: Cache = None
    ) -> tuple[dict[str, Any], Turn]:
        """One call whose reply is an object that fits the schema."""
        turn = self.chat(role, system, [message], schema=schema, cache=cache, quiet=True)
        if (found := read_record(turn.text, schema)) is None:
            raise BadReply(role, "The model's reply was not JSON of the form asked for.")
        return found, turn

    def learn(self, text: str, *, scope: str | None = None, **fields: Any) -> AddResult | None:
        """Store a model's claim. A text that cannot be a fact is a notice, not a failure."""
        scope = scope or self.scope or "global"
        try:
            return self.memory.add(text, scope=scope, source=self.source, **fields)
        except InvalidInput as problem:
            self.memory.notice(f"A model's claim was not stored. {problem}")
            return None

    def usage(self) -> Record:
        return usage_record(self.calls)


def usage_record(calls: Sequence[Call]) -> Record:
    total = Usage(*map(sum, zip(*(call.usage for call in calls), strict=True)))
    size = sum(call.prompt_characters for call in calls)
    return {"calls": len(calls), **total._asdict(), "prompt_characters": size}


def _size(chat: Chat) -> int:
    parts = [chat.instructions, *(str(tuple(tool)) for tool in chat.tools)]
    for message in chat.messages:
        parts += [message.text, *(result.text for result in message.results)]
        parts += (f"{call.name}{call.arguments}" for call in message.calls)
    return sum(map(len, parts))
