"""Any server that speaks OpenAI's Chat Completions: Ollama, llama.cpp, DeepSeek and others."""

import json
import os
from typing import TYPE_CHECKING

from conflict_lens.resolver import Reply, ResolverUnavailable

from .base import MAX_OUTPUT_TOKENS, PLACEHOLDER_KEY, Question, SdkClient
from .chat import Chat, OnText, Turn
from .endpoint import Endpoint, Vendor
from .failures import stopped_early
from .openai_chat import read_turn, read_usage, write_request

if TYPE_CHECKING:
    import httpx2
    from openai import OpenAI
    from openai.types.chat import ChatCompletion
    from openai.types.chat.completion_create_params import ResponseFormat


class OpenAICompatibleClient(SdkClient):
    """Asks for the schema to be enforced and, where that is rejected, for any JSON object."""

    vendor = Vendor(
        sdk="openai",
        url="https://api.openai.com/v1",
        url_variable="OPENAI_BASE_URL",
        key_variables=("OPENAI_API_KEY",),
        headers_variable="OPENAI_CUSTOM_HEADERS",
        account_headers=("OpenAI-Organization", "OpenAI-Project"),
    )

    def _check_settings(self, endpoint: Endpoint) -> str:
        # Someone who meant a local server and forgot its URL must not reach a hosted one.
        if not (self._url or os.environ.get(self.vendor.url_variable)):
            raise ResolverUnavailable(f"The openai provider needs a URL; set {self._prefix}_URL.")
        if not self._model:
            raise ResolverUnavailable(
                f"The openai provider needs a model; set {self._prefix}_MODEL."
            )
        return self._model

    def _ask(self, question: Question, url: str, http: "httpx2.Client", *, plain: bool) -> Reply:
        from openai import omit

        system, schema = question.system, dict(question.schema)
        form: ResponseFormat
        if plain:
            form = {"type": "json_object"}
            system += f"\nReply in JSON that fits this schema: {json.dumps(schema)}"
        else:
            form = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": schema},
            }
        completion = _open(url, http).chat.completions.create(
            model=question.model,
            messages=[
                {"role": "system", "content": system},
                {"role": "user", "content": question.prompt},
            ],
            response_format=form,
            # OpenAI's reasoning models reject the older name; older servers know no other.
            max_completion_tokens=omit if plain else MAX_OUTPUT_TOKENS,
            max_tokens=MAX_OUTPUT_TOKENS if plain else omit,
        )
        return _read_reply(completion)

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
        with _open(url, http).chat.completions.create(
            model=model, stream=True, **request
        ) as stream:
            return read_turn(stream, author, on_text)


def _open(url: str, http: "httpx2.Client") -> "OpenAI":
    from openai import OpenAI

    return OpenAI(api_key=PLACEHOLDER_KEY, base_url=url, http_client=http, max_retries=0)


def _read_reply(completion: "ChatCompletion") -> Reply:
    usage = read_usage(completion.usage)
    if not completion.choices:
        raise stopped_early(None, usage)
    choice = completion.choices[0]
    stop_reason = "refusal" if choice.message.refusal else choice.finish_reason
    text = choice.message.content
    if stop_reason not in ("stop", None) or not isinstance(text, str) or not text:
        raise stopped_early(stop_reason, usage)
    return Reply(text, usage)
