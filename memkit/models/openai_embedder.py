"""Any server that speaks OpenAI's `/v1/embeddings`: Ollama, llama.cpp and others."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from conflict_lens.resolver import ResolverUnavailable
from memkit.errors import EmbedderUnavailable

from . import ENDPOINT_PREFIX
from .deadline import Deadline
from .embedder import Vectors, unit_rows
from .endpoint import locate
from .failures import refused
from .openai_compatible import OpenAICompatibleClient

_TEXTS_PER_CALL = 64
# Servers refuse a text that is longer than their model reads.
_MOST_CHARACTERS = 1000
_SECONDS_PER_CALL = 10.0
_SECONDS_PER_TEXT = 0.5


class OpenAIEmbedder:
    """Posts without the SDK, whose import alone would take longer than a search."""

    def __init__(self, model: str, *, url: str | None, key: str | None) -> None:
        # The SDK's variable is no fallback: a store can name the model, but never where facts go.
        if not (model and url):
            raise EmbedderUnavailable(
                "An endpoint needs a name such as openai:MODEL, and MEMKIT_EMBEDDER_URL."
            )
        try:
            self._endpoint = locate(OpenAICompatibleClient.vendor, url=url, api_key=key)
        except ResolverUnavailable as error:
            raise EmbedderUnavailable(str(error).replace("_RESOLVER_", "_EMBEDDER_")) from None
        self._model = model
        self.name = ENDPOINT_PREFIX + model
        # Some servers answer to any name with the one model that they run.
        self.tag = f"openai-{model}@{self._endpoint.host}"

    def embed(self, texts: Sequence[str]) -> Vectors:
        rows: list[Any] = []
        for start in range(0, len(texts), _TEXTS_PER_CALL):
            rows += list(self._call(texts[start : start + _TEXTS_PER_CALL]))
        return unit_rows(rows, len(texts))

    def _call(self, texts: Sequence[str]) -> Vectors:
        deadline = Deadline(_SECONDS_PER_CALL + _SECONDS_PER_TEXT * (len(texts) - 1))
        try:
            return deadline.run(lambda: self._post(texts, deadline))
        except TimeoutError:
            raise EmbedderUnavailable(
                f"The server at {self._endpoint.host} did not answer in time."
            ) from None

    def _post(self, texts: Sequence[str], deadline: Deadline) -> Vectors:
        import httpx2

        from .transport import open_http

        body = {"model": self._model, "input": [text[:_MOST_CHARACTERS] for text in texts]}
        try:
            with open_http(self._endpoint, deadline) as http:
                reply = http.post(f"{self._endpoint.url.rstrip('/')}/embeddings", json=body)
        except httpx2.TimeoutException:
            raise TimeoutError from None
        except (httpx2.HTTPError, httpx2.InvalidURL):
            raise EmbedderUnavailable(f"The connection to {self._endpoint.host} failed.") from None
        if not reply.is_success:
            raise EmbedderUnavailable(refused(self._endpoint.host, reply.status_code))
        rows = []
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            items = sorted(reply.json()["data"], key=lambda item: item.get("index", 0))
            rows = [item["embedding"] for item in items]
        return unit_rows(rows, len(texts))
