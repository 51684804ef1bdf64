import threading

import pytest

from conflict_lens.resolver import ResolverUnavailable
from memkit.models import open_client
from memkit.models.chat import Chat, Message, Tool, ToolResult
from tests.provider import (
    FIRST_USAGE,
    KEY,
    break_off,
    drip,
    fail,
    hang_up,
    named,
    raw,
    refuse,
    say,
    use,
    use_all,
)

SCHEMA = {"type": "object", "properties": {"path": {"type": "string"}}}
READ = Tool("read", "Read a file.", SCHEMA)
HELLO = Message("user", "Hello")
both = pytest.mark.parametrize("name", ["claude", "openai"])


def talk(provider, name, messages=(HELLO,), *, model="m", on_text=len, timeout=60, **options):
    client = open_client(name, model=model, url=provider.url(name), api_key=KEY)
    return client.chat(Chat("Be brief.", messages, 99, **options), on_text=on_text, timeout=timeout)


def after(turn):
    results = [ToolResult(call.id, f"text of {call.name}") for call in turn.calls]
    return [HELLO, turn.message, Message("user", results=results)]


@both
def test_text_is_heard_before_the_reply_ends(provider, name):
    heard, began = [], threading.Event()

    def waits_to_be_heard(request):
        events = request.events("Hello there, you.")
        request.stream(events[:-3])
        if began.wait(30):
            request.write(b"".join(events[-3:]))

    provider.script(named("real-name", waits_to_be_heard))
    turn = talk(provider, name, on_text=lambda text: (heard.append(text), text and began.set()))
    assert "".join(heard) == turn.text == "Hello there, you."
    assert (turn.usage, turn.model) == (FIRST_USAGE, "real-name")


@both
def test_tool_calls_and_their_results_go_round(provider, name):
    calls = ("read", {"path": "a.py"}), ("list", {}), ("write", '{"path": "cut')
    provider.script(use_all(*calls, text="Looking."), say("Done."))
    turn = talk(provider, name, tools=[READ])
    assert [call[1:] for call in turn.calls] == [*calls[:2], ("write", None)]
    assert talk(provider, name, after(turn), tools=[READ]).text == "Done."
    assert provider.requests[1].tools == ["read"]
    assert provider.requests[1].results == ["text of read", "text of list", "text of write"]


@both
def test_thinking_returns_only_to_the_model_that_thought_it(provider, name):
    provider.script(use("read", path="a.py"))
    history = after(talk(provider, name))
    talk(provider, name, history)
    talk(provider, name, history, model="other")
    talk(provider, "claude" if name == "openai" else "openai", history)
    assert ["Let me see." in str(one.body) for one in provider.requests[1:]] == [True, False, False]
    assert provider.requests[3].results == ["text of read"]
    if name == "claude":
        thinking, call = provider.requests[1].body["messages"][1]["content"]
        assert thinking == {"type": "thinking", "thinking": "Let me see.", "signature": "s"}
        assert call["input"] == {"path": "a.py"}


@pytest.mark.parametrize(("cache", "marks"), [(None, 0), ("system", 1), ("conversation", 2)])
def test_only_what_will_be_repeated_is_marked_for_caching(provider, cache, marks):
    provider.script(use("read"))
    talk(provider, "claude", after(talk(provider, "claude", cache=cache)), cache=cache)
    assert [str(one.body).count("cache_control") for one in provider.requests] == [marks, marks]


@both
def test_a_server_that_rejects_the_schema_is_asked_in_words(provider, name):
    provider.script(fail(400), say("{}"))
    assert talk(provider, name, schema=SCHEMA).text == "{}"
    assert ["json_schema" in str(one.body) for one in provider.requests] == [True, False]
    assert '"path"' in provider.requests[1].system


@both
@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (fail(401), "valid API key"),
        (fail(529), "overloaded"),
        (hang_up(), "connection"),
        (break_off("Half an ans"), "without a complete answer"),
        (break_off("Half an ans", error=True), "broke off"),
        (say("Half an ans", "max_tokens"), "ran out of tokens"),
        (refuse(), "refused"),
        (raw(b"<html>"), "without a complete answer"),
        (raw(b"event: message_start\ndata: {\n\n"), "no usable reply"),
    ],
)
def test_a_failure_is_one_sentence_without_the_key(provider, name, step, cause):
    provider.script(step)
    with pytest.raises(ResolverUnavailable, match=cause) as failure:
        talk(provider, name)
    assert KEY not in str(failure.value)


@both
def test_a_dripping_server_meets_the_deadline(provider, name):
    provider.script(drip())
    with pytest.raises(ResolverUnavailable, match="did not answer within"):
        talk(provider, name, timeout=0.3)


@both
def test_the_listeners_own_error_is_not_blamed_on_the_model(provider, name):
    def closed(_):
        raise BrokenPipeError

    provider.script(say("Hello"))
    with pytest.raises(BrokenPipeError):
        talk(provider, name, on_text=closed)
