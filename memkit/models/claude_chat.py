"""A streamed turn over Anthropic's Messages API."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from conflict_lens.resolver import Usage

from .base import token_count
from .chat import Chat, Message, OnText, ToolCall, Turn, read_arguments
from .failures import stopped_early

if TYPE_CHECKING:
    from anthropic.types import RawMessageStreamEvent

Block = dict[str, Any]

_CACHED = {"cache_control": {"type": "ephemeral"}}
_COUNTS = (
    "input_tokens",
    "output_tokens",
    "cache_creation_input_tokens",
    "cache_read_input_tokens",
)


def read_usage(counts: object) -> Usage:
    return Usage(*(token_count(counts, name) for name in _COUNTS))


def write_request(chat: Chat, author: str, *, plain: bool) -> dict[str, Any]:
    cache = None if plain else chat.cache
    contents = [_blocks(message, author) for message in chat.messages]
    if cache == "conversation":
        contents[-1] = [*contents[-1][:-1], contents[-1][-1] | _CACHED]
    request: dict[str, Any] = {
        "max_tokens": chat.max_tokens,
        "system": [{"type": "text", "text": chat.instructions, **(_CACHED if cache else {})}],
        "messages": [
            {"role": message.role, "content": content}
            for message, content in zip(chat.messages, contents, strict=True)
            if content
        ],
    }
    if chat.tools:
        request["tools"] = [
            {"name": name, "description": description, "input_schema": parameters}
            for name, description, parameters in chat.tools
        ]
    if chat.schema and not plain:
        request["output_config"] = {"format": {"type": "json_schema", "schema": chat.schema}}
    return request


def _blocks(message: Message, author: str) -> list[Block]:
    if message.author == author:
        return list(message.native)
    results: list[Block] = [
        {"type": "tool_result", "tool_use_id": call_id, "content": text, "is_error": failed}
        for call_id, text, failed in message.results
    ]
    text: list[Block] = [{"type": "text", "text": message.text}] if message.text.strip() else []
    calls: list[Block] = [
        {"type": "tool_use", "id": call.id, "name": call.name, "input": call.arguments or {}}
        for call in message.calls
    ]
    return results + text + calls


def read_turn(events: Iterable["RawMessageStreamEvent"], author: str, on_text: OnText) -> Turn:
    # The SDK's own accumulator completes half-written arguments, and a tool must not run on those.
    blocks: dict[int, Block] = {}
    arguments: defaultdict[int, str] = defaultdict(str)
    usage, model, stop_reason = Usage(), "", None
    for event in events:
        if event.type == "message_start":
            usage, model = read_usage(event.message.usage), event.message.model
        elif event.type == "message_delta":
            # Counts are running totals, and one that has not changed may be left out.
            usage = Usage(*map(max, usage, read_usage(event.usage)))
            stop_reason = event.delta.stop_reason
        elif event.type == "content_block_start":
            blocks[event.index] = event.content_block.to_dict(exclude_none=True, warnings=False)
            on_text(blocks[event.index].get("text", ""))
        elif event.type == "content_block_delta":
            block, delta = blocks[event.index], event.delta
            if delta.type == "text_delta":
                block["text"] += delta.text
                on_text(delta.text)
            elif delta.type == "thinking_delta":
                block["thinking"] += delta.thinking
            elif delta.type == "signature_delta":
                block["signature"] = delta.signature
            elif delta.type == "input_json_delta":
                arguments[event.index] += delta.partial_json
    calls = []
    for index, block in blocks.items():
        if block["type"] == "tool_use":
            given = read_arguments(arguments[index]) if arguments[index] else block.get("input", {})
            calls.append(ToolCall(block["id"], block["name"], given))
            block["input"] = given or {}
    text = "".join(block["text"] for block in blocks.values() if block["type"] == "text")
    if stop_reason not in ("end_turn", "tool_use"):
        raise stopped_early(stop_reason, usage)
    # The API rejects a blank text block, even one that it wrote.
    native = [one for one in blocks.values() if one["type"] != "text" or one["text"].strip()]
    return Turn(Message("assistant", text, calls, author=author, native=native), usage, model)
