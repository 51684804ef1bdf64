"""Which model plays each role: `reason` judges, `fast` does mechanics, `second` objects."""

from typing import Literal

from memkit.errors import InvalidInput
from memkit.models import open_client
from memkit.models.chat import ChatClient
from memkit.models.claude import DEFAULT_MODEL as SMALL_MODEL
from memkit.settings import Settings

Role = Literal["reason", "fast", "second"]

LARGE_MODEL = "claude-opus-5-6"


def open_roles(settings: Settings) -> dict[Role, ChatClient]:
    """A client for each role that is set. Nothing is loaded or called yet."""
    reason_model = settings.reason_model or (LARGE_MODEL if settings.reason == "claude" else None)
    roles: dict[Role, ChatClient] = {
        "reason": open_client(
            settings.reason,
            model=reason_model,
            url=settings.reason_url,
            api_key=settings.reason_key,
            setting="reason",
        ),
        "fast": _open_fast(settings, reason_model),
    }
    if settings.second and settings.second != "off":
        roles["second"] = open_client(
            settings.second,
            model=settings.second_model or (LARGE_MODEL if settings.second == "claude" else None),
            url=settings.second_url,
            api_key=settings.second_key,
            setting="second",
        )
    elif not settings.second and (settings.second_model or settings.second_url):
        raise InvalidInput(
            "The second role has no provider; set MEMKIT_SECOND to openai or claude."
        )
    return roles


def _open_fast(settings: Settings, reason_model: str | None) -> ChatClient:
    """It follows `reason`, so that choosing a local server for one sends nothing elsewhere."""
    provider = settings.fast or settings.reason
    model, url, key = settings.fast_model, settings.fast_url, settings.fast_key
    if provider == settings.reason and not url:
        url, key = settings.reason_url, key or settings.reason_key
        if provider != "claude" or not (reason_model or "").startswith("claude-"):
            model = model or reason_model
    model = model or (SMALL_MODEL if provider == "claude" else None)
    return open_client(provider, model=model, url=url, api_key=key, setting="fast")
