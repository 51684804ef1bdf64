"""A whole reply of the scripted provider, split into each protocol's server-sent events."""

import json


def error_event(detail):
    return _event({"type": "error", "error": {"type": "overloaded_error", "message": detail}})


def claude_events(message, calls):
    thinking, text = message["content"]
    usage = message["usage"]
    start = message | {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 1}}
    yield _event({"type": "message_start", "message": start})
    thoughts = _deltas("thinking", "thinking", thinking["thinking"])
    signature = _deltas("signature", "signature", thinking["signature"])
    blocks = [(thinking | {"thinking": "", "signature": ""}, thoughts + signature)]
    blocks.append((text | {"text": ""}, _deltas("text", "text", text["text"])))
    for call_id, name, arguments in calls:
        block = {"type": "tool_use", "id": call_id, "name": name, "input": {}}
        blocks.append((block, _deltas("input_json", "partial_json", arguments)))
    for index, (block, deltas) in enumerate(blocks):
        yield _event({"type": "content_block_start", "index": index, "content_block": block})
        for delta in deltas:
            yield _event({"type": "content_block_delta", "index": index, "delta": delta})
        yield _event({"type": "content_block_stop", "index": index})
    stop, total = {"stop_reason": message["stop_reason"]}, {"output_tokens": usage["output_tokens"]}
    yield _event({"type": "message_delta", "delta": stop, "usage": total})
    yield _event({"type": "message_stop"})


def openai_events(completion, calls):
    (choice,) = completion["choices"]
    frame = completion | {"object": "chat.completion.chunk", "usage": None}
    field = "refusal" if "refusal" in choice["message"] else "content"
    deltas = [{"role": "assistant"}, {"reasoning_content": "Let me see."}]
    deltas += ({field: piece} for piece in _pieces(choice["message"][field]))
    for index, (call_id, name, arguments) in enumerate(calls):
        parts = [{"id": call_id, "type": "function", "function": {"name": name}}]
        parts += ({"function": {"arguments": piece}} for piece in _pieces(arguments))
        deltas += ({"tool_calls": [{"index": index, **part}]} for part in parts)
    for delta in deltas:
        yield _event(frame | {"choices": [{"index": 0, "delta": delta}]})
    last = {"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}
    yield _event(frame | {"choices": [last]})
    yield _event(frame | {"choices": [], "usage": completion["usage"]})
    yield b"data: [DONE]\n\n"


def _pieces(text):
    size = max(5, len(text) // 20)
    return [text[start : start + size] for start in range(0, len(text), size)]


def _deltas(kind, field, text):
    return [{"type": f"{kind}_delta", field: piece} for piece in _pieces(text)]


def _event(data):
    name = f"event: {data['type']}\n" if "type" in data else ""
    return f"{name}data: {json.dumps(data)}\n\n".encode()
