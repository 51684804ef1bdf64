"""Claude, through Anthropic's Messages API."""

from typing import TYPE_CHECKING

from conflict_lens.resolver import Reply, ResolverUnavailable

from .base import MAX_OUTPUT_TOKENS, PLACEHOLDER_KEY, Question, SdkClient
from .chat import Chat, OnText, Turn
from .claude_chat import read_turn, read_usage, write_request
from .endpoint import Endpoint, Vendor
from .failures import stopped_early

if TYPE_CHECKING:
    import httpx2
    from anthropic import Anthropic
    from anthropic.types import Message, OutputConfigParam

DEFAULT_MODEL = "claude-haiku-5-5"


class ClaudeClient(SdkClient):
    """Asks Claude, with the system prompt marked for caching."""

    vendor = Vendor(
        sdk="anthropic",
        url="https://api.anthropic.com",
        url_variable="ANTHROPIC_BASE_URL",
        key_variables=("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"),
        headers_variable="ANTHROPIC_CUSTOM_HEADERS",
    )

    def _check_settings(self, endpoint: Endpoint) -> str:
        if endpoint.is_home and not endpoint.key:
            raise ResolverUnavailable(
                f"There is no API key; set ANTHROPIC_API_KEY or {self._prefix}_KEY."
            )
        return self._model or DEFAULT_MODEL

    def _ask(self, question: Question, url: str, http: "httpx2.Client", *, plain: bool) -> Reply:
        from anthropic import omit

        output: OutputConfigParam = {
            "format": {"type": "json_schema", "schema": dict(question.schema)}
        }
        # Thinking eats the deadline. Haiku can switch it off; larger models only turn it down.
        is_haiku = "haiku" in question.model
        if not plain and not is_haiku:
            output["effort"] = "low"
        message = _open(url, http).messages.create(
            model=question.model,
            max_tokens=MAX_OUTPUT_TOKENS,
            system=[
                {"type": "text", "text": question.system, "cache_control": {"type": "ephemeral"}}
            ],
            messages=[{"role": "user", "content": question.prompt}],
            output_config=output,
            thinking={"type": "disabled"} if is_haiku and not plain else omit,
        )
        return _read_reply(message)

    def _stream(
        self,
        chat: Chat,
        model: str,
        on_text: OnText,
        url: str,
        http: "httpx2.Client",
        *,
        plain: bool,
    ) -> Turn:
        author = f"{model} at {url}"
        request = write_request(chat, author, plain=plain)
        with _open(url, http).messages.create(model=model, stream=True, **request) as stream:
            return read_turn(stream, author, on_text)


def _open(url: str, http: "httpx2.Client") -> "Anthropic":
    from anthropic import Anthropic

    return Anthropic(api_key=PLACEHOLDER_KEY, base_url=url, http_client=http, max_retries=0)


def _read_reply(message: "Message") -> Reply:
    usage = read_usage(message.usage)
    text = "".join(block.text for block in message.content or () if block.type == "text")
    if message.stop_reason != "end_turn" or not text:
        raise stopped_early(message.stop_reason, usage)
    return Reply(text, usage)
