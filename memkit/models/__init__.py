"""Model clients behind one small interface. No SDK is imported until the first call."""

from conflict_lens.resolver import Client

from .claude import ClaudeClient
from .openai_compatible import OpenAICompatibleClient

__all__ = ["PROVIDERS", "open_client"]

PROVIDERS = {"claude": ClaudeClient, "openai": OpenAICompatibleClient}


def open_client(
    provider: str, *, model: str | None, url: str | None, api_key: str | None
) -> Client:
    """Return a client for one of `PROVIDERS`, without touching the network.

    A missing key, model or URL is reported by `complete`, like every other reason for no answer.
    """
    if provider not in PROVIDERS:
        raise ValueError(f"Unknown model provider {provider!r}; use {' or '.join(PROVIDERS)}.")
    return PROVIDERS[provider](model=model, url=url, api_key=api_key)
