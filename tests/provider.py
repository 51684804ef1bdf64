"""A scripted model provider on loopback, speaking Anthropic's and OpenAI's protocols.

    provider.script(fail(429), rule("replaced"))  # a step per request; the last one repeats
    provider.configure("claude")                  # or pass provider.settings("claude") as env
    provider.requests[0].pairs                    # what was asked

    provider.cast(reason="claude", fast="openai")  # the workflows' roles, in the environment
    provider.script(use("read", path="a.py"), say("Done."), give(kind="skip"))
    provider.requests[1].role, provider.requests[1].results, provider.requests[1].told

A step is a function of the `Request`, so a test can also write its own.
"""

import contextlib
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from conflict_lens.resolver import Usage
from tests import streams

KEY = "dummy-provider-key"
# What the provider bills for a system prompt that it has not seen, and for one that it has.
FIRST_USAGE = Usage(input_tokens=40, output_tokens=10, cache_write_tokens=5000)
CACHED_USAGE = Usage(input_tokens=40, output_tokens=10, cache_read_tokens=5000)

_OPENAI_STOPS = {
    "end_turn": "stop",
    "max_tokens": "length",
    "refusal": "stop",
    "tool_use": "tool_calls",
}
_ROLES = ("reason", "fast", "second")


class Request:
    """One recorded request, and the means to answer it."""

    def __init__(self, handler, closing):
        self.path = handler.path
        self.headers = handler.headers
        self.body = json.loads(handler.rfile.read(int(handler.headers["Content-Length"])))
        self.is_claude = self.path.endswith("/messages")
        self.usage = FIRST_USAGE
        self.model = self.body.get("model")  # the name that it answers under
        self.role = next((role for role in _ROLES if self.path.startswith(f"/{role}/")), None)
        self.closing = closing
        self._handler = handler

    @property
    def system(self):
        if self.is_claude:
            return self.body["system"][0]["text"]
        return self.body["messages"][0]["content"]

    @property
    def prompt(self):
        return _text_of(self.body["messages"][-1])

    @property
    def told(self):
        """All the text that the model was given, tool results included."""
        return "\n".join([self.system, *map(_text_of, self.body["messages"][not self.is_claude :])])

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools", ())]

    @property
    def results(self):
        """The text of every tool result so far."""
        messages = self.body["messages"]
        if self.is_claude:
            blocks = [block for message in messages for block in message["content"]]
            return [block["content"] for block in blocks if block["type"] == "tool_result"]
        return [message["content"] for message in messages if message["role"] == "tool"]

    @property
    def pairs(self):
        return [(pair["old"], pair["new"]) for pair in json.loads(self.prompt)]

    def send(self, status, body, headers=None):
        payload = body if isinstance(body, bytes) else json.dumps(body).encode()
        self._handler.send_response(status)
        for name, value in {"Content-Type": "application/json", **(headers or {})}.items():
            self._handler.send_header(name, value)
        self._handler.send_header("Content-Length", str(len(payload)))
        self._handler.end_headers()
        self.write(payload)

    def write(self, data):
        self._handler.wfile.write(data)

    def answer(self, text, stop="end_turn", calls=()):
        """`calls` are (name, arguments), which only a streamed answer carries."""
        if self.body.get("stream"):
            self.stream(self.events(text, stop, calls))
        else:
            self.send(200, self._whole(text, stop))

    def events(self, text, stop="end_turn", calls=()):
        turn = len(self.body["messages"])
        calls = [
            (f"call_{turn}_{n}", name, given if isinstance(given, str) else json.dumps(given))
            for n, (name, given) in enumerate(calls)
        ]
        split = streams.claude_events if self.is_claude else streams.openai_events
        return list(split(self._whole(text, stop), calls))

    def stream(self, events):
        self.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")
        for event in events:
            self.write(event)

    def _whole(self, text, stop):
        return (self._message if self.is_claude else self._completion)(text, stop)

    def _message(self, text, stop):
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": self.model,
            "content": [
                {"type": "thinking", "thinking": "Let me see.", "signature": "s"},
                {"type": "text", "text": text},
            ],
            "stop_reason": stop,
            "usage": {
                "input_tokens": self.usage.input_tokens,
                "output_tokens": self.usage.output_tokens,
                "cache_creation_input_tokens": self.usage.cache_write_tokens,
                "cache_read_input_tokens": self.usage.cache_read_tokens,
            },
        }

    def _completion(self, text, stop):
        message = {"role": "assistant", "refusal" if stop == "refusal" else "content": text}
        return {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 0,
            "model": self.model,
            "choices": [
                {"index": 0, "message": message, "finish_reason": _OPENAI_STOPS.get(stop, stop)}
            ],
            "usage": {
                "prompt_tokens": sum(self.usage) - self.usage.output_tokens,
                "completion_tokens": self.usage.output_tokens,
                "total_tokens": sum(self.usage),
                "prompt_tokens_details": {
                    "cached_tokens": self.usage.cache_read_tokens,
                    "cache_write_tokens": self.usage.cache_write_tokens,
                },
            },
        }


def _text_of(message):
    if isinstance(content := message["content"], str):
        return content
    return "\n".join(block.get("text") or block.get("content", "") for block in content)


def rule(ground):
    """Rule on every pair offered. `ground` is a name, or a function from (old, new) to one."""

    def step(request):
        rulings = [
            {"pair": number, "ground": ground(*pair) if callable(ground) else ground}
            for number, pair in enumerate(request.pairs, 1)
        ]
        request.answer(json.dumps({"rulings": rulings}))

    return step


def say(text, stop="end_turn"):
    """Answer with this text; `stop` is one of Anthropic's stop reasons."""
    return lambda request: request.answer(text, stop)


def give(**fields):
    """Answer with this JSON object."""
    return say(json.dumps(fields))


def use(tool, /, **arguments):
    return use_all((tool, arguments))


def use_all(*calls, text=""):
    """Call each (name, arguments) in one turn. Arguments given as a string are sent as they are."""
    return lambda request: request.answer(text, "tool_use", calls)


def named(model, step):
    """Take the step under another model's name than was asked for, as a proxy may."""

    def renamed(request):
        request.model = model
        step(request)

    return renamed


def break_off(text, *, error=False):
    """Stream the text, then send an error event or just hang up."""

    def step(request):
        last = [streams.error_event(request.headers["Authorization"])] if error else []
        request.stream(request.events(text)[:-3] + last)

    return step


def rubbish():
    return say("Both facts look lovely to me!")


def refuse():
    return say("I cannot help with that.", stop="refusal")


def raw(body, status=200, headers=None):
    """Send these bytes, or this JSON, as the whole response body."""
    return lambda request: request.send(status, body, headers)


def fail(status):
    """Answer with an HTTP error that invites a retry and, as real ones can, quotes the key."""

    def step(request):
        error = {"type": "error", "message": f"No: {request.headers['Authorization']}"}
        request.send(status, {"type": "error", "error": error}, {"Retry-After": "0"})

    return step


def hang():
    return lambda request: request.closing.wait()


def hang_up():
    return lambda request: None


def drip(*, in_headers=False):
    """Send a byte every 50 ms, without end, so that no socket time-out ever fires."""

    def step(request):
        request.write(b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n")
        request.write(b"X-Slow: a" if in_headers else b"Content-Length: 1000000\r\n\r\n")
        while not request.closing.wait(0.05):
            request.write(b" ")

    return step


class Provider:
    """The server. Until it is given a script, it rules every pair unclear."""

    def __init__(self, monkeypatch):
        self.requests = []
        self._monkeypatch = monkeypatch
        self._steps = [rule("unclear")]
        self._lock = threading.Lock()
        self._closing = threading.Event()
        serve = self._serve

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                with contextlib.suppress(ConnectionError):  # The client gave up.
                    serve(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def script(self, *steps):
        with self._lock:
            self._steps = list(steps)

    def url(self, name, role=None):
        root = f"http://127.0.0.1:{self._server.server_port}" + (f"/{role}" if role else "")
        return root if name == "claude" else f"{root}/v1"

    def settings(self, name="claude"):
        """The environment that points memkit here."""
        model = {} if name == "claude" else {"MEMKIT_RESOLVER_MODEL": "scripted"}
        return {
            "MEMKIT_RESOLVER": name,
            "MEMKIT_RESOLVER_URL": self.url(name),
            "MEMKIT_RESOLVER_KEY": KEY,
            **model,
        }

    def configure(self, name="claude"):
        """Put `settings` in the environment for the rest of the test."""
        for variable, value in self.settings(name).items():
            self._monkeypatch.setenv(variable, value)

    def cast(self, reason="claude", fast=None, second=None):
        """Point the workflows' roles here, for the rest of the test. Returns that environment."""
        environment = {}
        for role, name in zip(_ROLES, (reason, fast or reason, second), strict=True):
            if name:
                prefix = f"MEMKIT_{role.upper()}"
                environment |= {prefix: name, f"{prefix}_URL": self.url(name, role)}
                environment[f"{prefix}_KEY"] = KEY
                if name == "openai":
                    environment[f"{prefix}_MODEL"] = f"gpt-{role}"
        for variable, value in environment.items():
            self._monkeypatch.setenv(variable, value)
        return environment

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _serve(self, handler):
        request = Request(handler, self._closing)
        with self._lock:
            if any(earlier.system == request.system for earlier in self.requests):
                request.usage = CACHED_USAGE
            self.requests.append(request)
            step = self._steps.pop(0) if len(self._steps) > 1 else self._steps[0]
        step(request)


@pytest.fixture
def no_ambient_models(monkeypatch):
    """Keep the developer's own keys, endpoints and proxies out of a test."""
    prefixes = ("ANTHROPIC_", "OPENAI_", "MEMKIT_RESOLVER")
    for name in list(os.environ):
        if name.startswith(prefixes) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)


@pytest.fixture
def provider(no_ambient_models, monkeypatch):
    with contextlib.closing(Provider(monkeypatch)) as server:
        yield server
