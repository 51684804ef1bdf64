import json

import pytest

from conflict_lens.resolver import Usage
from conflict_lens.resolver.prompt import SCHEMA, SYSTEM_PROMPT
from memkit.models import open_client
from tests.provider import CACHED_USAGE, FIRST_USAGE, fail, raw, rule

from .asking import ask, both_protocols, connect, failure_of


@both_protocols
def test_a_batch_is_one_request(provider, name):
    provider.script(rule(lambda old, new: "replaced" if new.endswith("7") else "restated"))
    pairs = [(f"Порт is {n}", f"端口 \ud800 is {n}") for n in range(20)]
    rulings, _ = connect(provider, name).judge(pairs, timeout=60)
    assert [n for n, ruling in enumerate(rulings) if ruling.action == "update"] == [7, 17]
    assert [request.pairs for request in provider.requests] == [pairs]


@both_protocols
def test_only_the_last_message_varies_and_cache_use_is_reported(provider, name):
    resolver = connect(provider, name)
    assert ask(resolver)[1] == FIRST_USAGE
    assert resolver.judge([("a", "b"), ("c", "d")], timeout=60)[1] == CACHED_USAGE
    first, second = (request.body for request in provider.requests)
    assert first["messages"].pop() != second["messages"].pop()
    assert json.dumps(first) == json.dumps(second)


def test_claude_defaults_to_the_small_model_with_a_cached_prompt(provider):
    ask(connect(provider, "claude", model=None))
    (request,) = provider.requests
    assert request.path == "/v1/messages"
    assert request.body["model"] == "claude-haiku-5-5"
    assert request.body["system"] == [
        {"type": "text", "text": SYSTEM_PROMPT, "cache_control": {"type": "ephemeral"}}
    ]
    assert request.body["output_config"] == {"format": {"type": "json_schema", "schema": SCHEMA}}
    assert request.body["thinking"] == {"type": "disabled"}
    assert not {"temperature", "top_p", "top_k"} & set(request.body)


def test_larger_claude_models_think_little(provider):
    ask(connect(provider, "claude", model="claude-opus-5-6"))
    assert "thinking" not in provider.requests[0].body
    assert provider.requests[0].body["output_config"]["effort"] == "low"


@pytest.mark.parametrize("model", ["claude-haiku-5-5", "claude-opus-5-6"])
def test_claude_drops_thinking_options_that_are_rejected(provider, model):
    provider.script(fail(400), rule("retracted"))
    assert ask(connect(provider, "claude", model=model))[0] == "update"
    assert "thinking" not in provider.requests[1].body
    assert list(provider.requests[1].body["output_config"]) == ["format"]


def test_openai_asks_for_a_strict_schema(provider):
    ask(connect(provider, "openai"))
    (request,) = provider.requests
    assert request.path == "/v1/chat/completions"
    assert request.body["response_format"]["json_schema"]["schema"] == SCHEMA
    assert request.body["response_format"]["json_schema"]["strict"] is True


def forms_asked_for(provider):
    return [request.body["response_format"]["type"] for request in provider.requests]


@pytest.mark.parametrize("status", [400, 422])
def test_a_server_that_rejects_schemas_is_offered_one_only_once(provider, status):
    provider.script(fail(status), rule("retracted"))
    resolver = connect(provider, "openai")
    assert [ask(resolver)[0], ask(resolver)[0]] == ["update", "update"]
    assert forms_asked_for(provider) == ["json_schema", "json_object", "json_object"]
    assert json.dumps(SCHEMA) in provider.requests[1].system


def test_a_rejection_for_another_cause_does_not_give_up_the_schema(provider):
    provider.script(fail(400), fail(400), rule("retracted"))
    resolver = connect(provider, "openai")
    assert "HTTP 400" in str(failure_of(resolver))
    ask(resolver)
    assert forms_asked_for(provider) == ["json_schema", "json_object", "json_schema"]


@pytest.mark.parametrize(
    ("counts", "usage"),
    [
        (None, Usage()),
        ({"prompt_tokens": "many", "completion_tokens": -1}, Usage()),
        ({"prompt_tokens": 90, "prompt_cache_hit_tokens": 64}, Usage(26, 0, 0, 64)),
    ],
)
def test_odd_token_counts_do_not_spoil_an_answer(provider, counts, usage):
    message = {"content": '{"rulings": [{"pair": 1, "ground": "ended"}]}'}
    provider.script(raw({"choices": [{"message": message}], "usage": counts}))
    assert ask(connect(provider, "openai")) == ("update", usage)


def test_an_unknown_provider_is_the_callers_mistake():
    with pytest.raises(ValueError, match="claude or openai"):
        open_client("gemini", model=None, url=None, api_key=None)
