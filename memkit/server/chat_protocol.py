"""The shapes of OpenAI's Chat Completions, from the server's side."""

import json
import os
import time
from typing import Any

from memkit.errors import InvalidInput
from memkit.models.chat import Message
from memkit.records import Record


def read_messages(given: object) -> list[Message]:
    """A client's system prompt counts as the user's words: memkit's own instructions come first."""
    if not isinstance(given, list) or not all(isinstance(one, dict) for one in given):
        raise InvalidInput('"messages" must be a list of objects.')
    messages: list[Message] = []
    for one in given:
        if one.get("role") not in ("system", "developer", "user", "assistant"):
            raise InvalidInput("A message's role must be system, developer, user or assistant.")
        if text := _text_of(one.get("content")).strip():
            messages.append(Message("assistant" if one["role"] == "assistant" else "user", text))
    if not given or given[-1]["role"] != "user" or not _text_of(given[-1].get("content")).strip():
        raise InvalidInput("The last message must be the user's question.")
    return messages


def _text_of(content: Any) -> str:
    if content is None or isinstance(content, str):
        return content or ""
    if isinstance(content, list) and all(
        isinstance(part, dict) and isinstance(part.get("text"), str) for part in content
    ):
        return "\n".join(part["text"] for part in content)
    raise InvalidInput("A message's content must be text.")


class Completion:
    def __init__(self, model: str) -> None:
        self._head = {"id": f"chatcmpl-{os.urandom(12).hex()}", "created": int(time.time())}
        self._head["model"] = model

    def whole(self, text: str, usage: Record) -> Record:
        message = {"role": "assistant", "content": text}
        choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
        return {**self._head, "object": "chat.completion", "choices": choices, **_counts(usage)}

    def chunk(self, delta: Record, finish_reason: str | None = None) -> bytes:
        return self._event(
            {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}
        )

    def usage_chunk(self, usage: Record) -> bytes:
        return self._event({"choices": [], **_counts(usage)})

    def _event(self, fields: Record) -> bytes:
        return event({**self._head, "object": "chat.completion.chunk", **fields})


def event(data: Record) -> bytes:
    return f"data: {json.dumps(data)}\n\n".encode()


def error_body(message: str, status: int) -> Record:
    kind = "server_error" if status >= 500 else "invalid_request_error"
    return {"error": {"message": message, "type": kind, "param": None, "code": None}}


def _counts(usage: Record) -> Record:
    prompt = usage["input_tokens"] + usage["cache_write_tokens"] + usage["cache_read_tokens"]
    counts = {
        "prompt_tokens": prompt,
        "completion_tokens": usage["output_tokens"],
        "total_tokens": prompt + usage["output_tokens"],
        "prompt_tokens_details": {"cached_tokens": usage["cache_read_tokens"]},
    }
    return {"usage": counts}
