"""What the resolver needs from a model client."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol


class Usage(NamedTuple):
    """Tokens paid for. The counts do not overlap: `input_tokens` leaves out the cached ones."""

    input_tokens: int = 0
    output_tokens: int = 0
    cache_write_tokens: int = 0
    cache_read_tokens: int = 0


class Reply(NamedTuple):
    """A model's finished answer."""

    text: str
    usage: Usage


class ResolverUnavailable(Exception):
    """No usable answer came. The message is one sentence, safe to show and to log."""

    def __init__(self, cause: str, usage: Usage | None = None) -> None:
        super().__init__(cause)
        self.usage = usage or Usage()


class Client(Protocol):
    """A model that answers in JSON."""

    def complete(
        self, *, system: str, prompt: str, schema: Mapping[str, object], timeout: float
    ) -> Reply:
        """Answer within `timeout` seconds of wall clock, or raise `ResolverUnavailable`.

        `system` and `schema` are the same on every call, so they are worth caching.
        """
        ...
