"""The OpenAI-compatible routes, driven by the real `openai` client."""

import re
import socket
import subprocess
import threading
from contextlib import contextmanager

import openai
import pytest
import uvicorn
from starlette.applications import Starlette

from memkit import Memory
from memkit.server import chat
from tests.provider import KEY, break_off, fail, give, say

pytestmark = pytest.mark.backends("sqlite")

OWN_KEY, OTHER_KEY = "dummy-key-of-the-default-tenant", "dummy-key-of-the-acme-tenant"
QUESTION = {"role": "user", "content": "Where does the user work?"}


@pytest.fixture
def client(provider, db, monkeypatch):
    provider.cast()
    monkeypatch.setattr(chat, "MOST_JOBS", 1)
    with Memory(db) as memory, socket.create_server(("127.0.0.1", 0)) as listener:
        app = Starlette(routes=chat.chat_routes(lambda _: memory))
        server = uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        try:
            with openai.OpenAI(base_url=url, api_key="dummy", timeout=60) as opened:
                yield opened
        finally:
            server.should_exit = True
            thread.join()


def create(client, model="memkit-ask", messages=(QUESTION,), **options):
    return client.chat.completions.create(model=model, messages=list(messages), **options)


@contextmanager
def served(cli, *flags):
    keys = {"MEMKIT_API_KEYS": f"{OWN_KEY}:default,{OTHER_KEY}:acme"}
    with cli.start("serve", "--port", 0, *flags, env=keys, stderr=subprocess.STDOUT) as server:
        try:
            url = re.search(r"http://[\d.:]+", server.stdout.readline().decode())[0]
            with openai.OpenAI(base_url=f"{url}/v1", api_key=OWN_KEY, timeout=60) as client:
                yield client
        finally:
            server.kill()


def test_serve_offers_them_only_when_switched_on(provider, cli):
    provider.cast()
    with served(cli) as client, pytest.raises(openai.NotFoundError):
        create(client)


def test_a_key_is_needed_and_chooses_the_facts(provider, cli, memory):
    memory.add("User works at Tarnworks")
    provider.cast()
    provider.script(say("No idea."))
    with served(cli, "--models") as client:
        with pytest.raises(openai.AuthenticationError):
            create(client.with_options(api_key="wrong"))
        chunks = create(client, stream=True)
        assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == "No idea."
        create(client.with_options(api_key=OTHER_KEY))
        create(client, extra_query={"user_id": "kofi"})
    assert ["Tarnworks" in request.told for request in provider.requests] == [True, False, False]


def test_the_models_are_listed(client):
    assert [model.id for model in client.models.list()] == ["memkit-ask", "memkit-council"]


def test_a_follow_up_is_answered_from_memory(client, provider, memory):
    fact = memory.add("User works at OpenAI", scope="cv").id[:8]
    provider.script(say(f"Since May [{fact}] [deadbeef]."))
    messages = [{"role": "system", "content": "Be terse."}, QUESTION]
    messages.append({"role": "assistant", "content": "At a lab."})
    messages.append({"role": "user", "content": [{"type": "text", "text": "Since when?"}]})
    completion = create(client, messages=messages, extra_body={"scope": "cv"})
    answer, _, cited, warning = completion.choices[0].message.content.split("\n\n")
    assert (answer[:9], cited) == ("Since May", f"    [{fact}] User works at OpenAI")
    assert "deadbeef" in warning
    assert (completion.usage.prompt_tokens, completion.usage.total_tokens) == (5040, 5050)
    assert all(text in provider.requests[0].told for text in ("terse", "a lab", "OpenAI"))


def test_a_council_streams_and_stores_nothing(client, provider, db):
    verdict = give(agreements=["Both."], disagreements=[], recommendation="Ask them.")
    provider.script(*[say("I think so.")] * 4, verdict)
    options = {"stream": True, "stream_options": {"include_usage": True}}
    *chunks, last, counts = create(client, "memkit-council", **options)
    text = "".join(chunk.choices[0].delta.content for chunk in chunks)
    assert text.startswith("### Round 1: A (reason)\n\nI think so.\n\n### Round 1: B")
    assert text.endswith("### Recommendation\n\nAsk them.") and len(chunks) > 10
    assert (last.choices[0].finish_reason, counts.usage.completion_tokens) == ("stop", 50)
    assert not db.exists()


@pytest.mark.parametrize("stream", [False, True])
def test_a_providers_failure_is_a_502_that_is_not_retried(client, provider, stream):
    provider.script(fail(401))
    with pytest.raises(openai.InternalServerError, match="reason role") as failure:
        create(client, "memkit-council", stream=stream)
    assert (failure.value.status_code, len(provider.requests)) == (502, 1)
    assert KEY not in str(failure.value)


def test_a_failure_in_mid_stream_is_an_error_not_an_end(client, provider):
    provider.script(break_off("Half an answer", error=True))
    stream = create(client, stream=True)
    with pytest.raises(openai.APIError, match="broke off"):
        list(stream)


def test_jobs_are_capped_and_stop_when_their_client_leaves(client, provider):
    hung_up = threading.Event()

    def endless(request):
        events = request.events("On and on and on and on")
        request.stream(events[:-3])
        try:
            while not request.closing.wait(0.02):
                request.write(events[-4])
        finally:
            hung_up.set()

    provider.script(endless)
    with create(client, "memkit-council", stream=True) as stream:
        assert next(stream).choices[0].delta.role == "assistant"
        with pytest.raises(openai.RateLimitError):
            create(client.with_options(max_retries=0))
    assert hung_up.wait(30) and len(provider.requests) == 1


@pytest.mark.parametrize(
    ("request_fields", "status"),
    [
        ({"model": "gpt-7"}, 404),
        ({"model": ["memkit-ask"]}, 404),
        ({"messages": []}, 400),
        ({"messages": ["Hello"]}, 400),
        ({"messages": [QUESTION, {"role": "assistant", "content": "At"}]}, 400),
        ({"messages": [{"role": "user", "content": [{"type": "image_url"}]}]}, 400),
        ({"messages": [{"role": "user", "content": "x" * 100_001}]}, 400),
        ({"extra_body": {"scope": 7}}, 400),
    ],
)
def test_a_bad_request_costs_no_call(client, provider, request_fields, status):
    with pytest.raises(openai.APIStatusError) as failure:
        create(client, **request_fields)
    assert (failure.value.status_code, provider.requests) == (status, [])
