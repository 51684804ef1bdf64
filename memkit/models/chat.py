"""A streamed conversation with tools, in terms that belong to neither provider."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from conflict_lens.resolver import Usage

Schema = Mapping[str, Any]
Cache = Literal["system", "conversation"] | None
OnText = Callable[[str], None]


class Tool(NamedTuple):
    name: str
    description: str
    parameters: Schema


class ToolCall(NamedTuple):
    id: str
    name: str
    arguments: dict[str, Any] | None  # None: the model did not write a JSON object


class ToolResult(NamedTuple):
    call_id: str
    text: str
    failed: bool = False


class Message(NamedTuple):
    role: Literal["user", "assistant"]
    text: str = ""
    calls: Sequence[ToolCall] = ()  # an assistant's
    results: Sequence[ToolResult] = ()  # a user's: one for each call of the message before
    # A model's thinking has to come back to it untouched, and is rejected by any other.
    author: str = ""
    native: Any = None


class Chat(NamedTuple):
    """One request."""

    system: str
    messages: Sequence[Message]
    max_tokens: int
    tools: Sequence[Tool] = ()
    schema: Schema | None = None  # asks for JSON, which not every server enforces
    # A cache write costs a quarter more, so mark only what the next call will repeat.
    cache: Cache = None

    @property
    def instructions(self) -> str:
        """Some servers ignore a schema, and others enforce it without showing it to the model."""
        if self.schema is None:
            return self.system
        return f"{self.system}\nReply with only JSON of this schema: {json.dumps(self.schema)}"


class Turn(NamedTuple):
    """A finished reply. To go on with the conversation, append `message` to it."""

    message: Message
    usage: Usage
    model: str  # as the server named it, which may not be the one asked for; "" if it did not
    host: str = ""

    @property
    def text(self) -> str:
        return self.message.text

    @property
    def calls(self) -> Sequence[ToolCall]:
        return self.message.calls


class ChatClient(Protocol):
    def check(self) -> None:
        """Raise `ResolverUnavailable` if a setting is missing, without touching the network."""

    def chat(self, chat: Chat, *, on_text: OnText, timeout: float) -> Turn:
        """Finish a turn within `timeout` seconds, or raise `ResolverUnavailable`.

        `on_text` hears the text as it arrives, in the caller's thread. It may raise to hang up.
        """


def read_arguments(written: str) -> dict[str, Any] | None:
    try:
        arguments = json.loads(written or "{}")
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None
