"""A streamed turn over OpenAI's Chat Completions."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from conflict_lens.resolver import Usage

from .base import token_count
from .chat import Chat, Message, OnText, ToolCall, Turn, read_arguments
from .failures import stopped_early

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletionChunk


def read_usage(counts: object) -> Usage:
    details = getattr(counts, "prompt_tokens_details", None)
    written = token_count(details, "cache_write_tokens")
    # The second name is DeepSeek's.
    read = token_count(details, "cached_tokens") or token_count(counts, "prompt_cache_hit_tokens")
    return Usage(
        input_tokens=max(token_count(counts, "prompt_tokens") - written - read, 0),
        output_tokens=token_count(counts, "completion_tokens"),
        cache_write_tokens=written,
        cache_read_tokens=read,
    )


def write_request(chat: Chat, author: str, *, plain: bool) -> dict[str, Any]:
    messages = [{"role": "system", "content": chat.instructions}]
    messages += (entry for message in chat.messages for entry in _entries(message, author))
    request: dict[str, Any] = {"messages": messages}
    # OpenAI's reasoning models reject the older name; older servers know no other.
    request["max_tokens" if plain else "max_completion_tokens"] = chat.max_tokens
    if not plain:
        request["stream_options"] = {"include_usage": True}
    if chat.tools:
        request["tools"] = [{"type": "function", "function": tool._asdict()} for tool in chat.tools]
    if chat.schema:
        strict = {"name": "reply", "strict": True, "schema": chat.schema}
        request["response_format"] = (
            {"type": "json_object"} if plain else {"type": "json_schema", "json_schema": strict}
        )
    return request


def _entries(message: Message, author: str) -> Iterator[dict[str, Any]]:
    for call_id, text, failed in message.results:
        yield {"role": "tool", "tool_call_id": call_id, "content": "Error: " * failed + text}
    entry: dict[str, Any] = {"role": message.role, "content": message.text}
    if message.calls:
        entry["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": json.dumps(call.arguments or {})},
            }
            for call in message.calls
        ]
        if message.author == author and message.native:
            entry["reasoning_content"] = message.native
    if message.text or message.calls:
        yield entry


def read_turn(chunks: Iterable["ChatCompletionChunk"], author: str, on_text: OnText) -> Turn:
    written: defaultdict[object, dict[str, str]] = defaultdict(lambda: defaultdict(str))
    usage, model, text, thinking, refused, stop_reason = Usage(), "", "", "", False, None
    for chunk in chunks:
        model = chunk.model or model
        usage = read_usage(chunk.usage) if chunk.usage else usage
        for choice in chunk.choices or ():
            stop_reason = choice.finish_reason or stop_reason
            if not (delta := choice.delta):
                continue
            refused |= bool(delta.refusal)
            thinking += getattr(delta, "reasoning_content", None) or ""
            text += delta.content or ""
            on_text(delta.content or "")
            for piece in delta.tool_calls or ():
                # A server that sends each call whole may not number them.
                call = written[piece.id if piece.index is None else piece.index]
                call["id"] = piece.id or call["id"]
                if piece.function:
                    call["name"] = piece.function.name or call["name"]
                    call["arguments"] += piece.function.arguments or ""
    if refused or stop_reason not in ("stop", "tool_calls"):
        raise stopped_early("refusal" if refused else stop_reason, usage)
    calls = [
        ToolCall(one["id"] or os.urandom(8).hex(), one["name"], read_arguments(one["arguments"]))
        for one in written.values()
    ]
    return Turn(Message("assistant", text, calls, author=author, native=thinking), usage, model)
