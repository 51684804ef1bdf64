"""Model clients behind one small interface. No SDK is imported until the first call."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .base import SdkClient

__all__ = ["ENDPOINT_PREFIX", "PROVIDERS", "open_client"]

PROVIDERS = ("claude", "openai")
ENDPOINT_PREFIX = "openai:"  # of an embedder's name


def open_client(
    provider: str,
    *,
    model: str | None,
    url: str | None,
    api_key: str | None,
    setting: str = "resolver",
) -> "SdkClient":
    """Return a client for one of `PROVIDERS`, without touching the network.

    A missing key, model or URL is reported by `complete`, like every other reason for no answer.
    Those reports name the variables of `setting`, such as MEMKIT_RESOLVER_KEY.
    """
    # Imported late, so that a search with a local embedder does not pay for them.
    from .claude import ClaudeClient
    from .openai_compatible import OpenAICompatibleClient

    if provider not in PROVIDERS:
        raise ValueError(f"Unknown model provider {provider!r}; use {' or '.join(PROVIDERS)}.")
    client = ClaudeClient if provider == "claude" else OpenAICompatibleClient
    return client(model=model, url=url, api_key=api_key, setting=setting)
