"""Streamed chat against a real llama-server, named by MEMKIT_TEST_LLAMA_URL.

These check the protocol. A model small enough for a test says nothing about quality.
"""

import pytest

from memkit import Memory
from memkit.models import open_client
from memkit.models.chat import Chat, Message, Tool, ToolCall, ToolResult
from memkit.settings import load_settings
from memkit.workflows.job import Job
from memkit.workflows.prompts import user
from memkit.workflows.shapes import TEXT, one_of, record
from tests.models.test_llama_server import URL, pytestmark  # noqa: F401 - the same opt-in

URLS = {"claude": URL, "openai": f"{URL}/v1"}
QUESTION = user("What is the capital of France?")


def talk(name, messages, **options):
    pieces = []
    client = open_client(name, model="local", url=URLS[name], api_key=None)
    chat = Chat("Answer in one word.", messages, 100, cache="conversation", **options)
    return client.chat(chat, on_text=pieces.append, timeout=600), pieces


@pytest.mark.parametrize("name", URLS)
def test_a_conversation_streams_and_reuses_its_prefix(name):
    first, pieces = talk(name, [QUESTION])
    assert "".join(pieces) == first.text != ""
    assert first.model not in ("", "local") and first.usage.output_tokens > 0
    second, _ = talk(name, [QUESTION, first.message, user("What is the capital of Italy?")])
    assert second.usage.cache_read_tokens > 0


@pytest.mark.parametrize("name", URLS)
def test_tools_and_their_results_are_accepted(name):
    call = Message("assistant", calls=[ToolCall("call_1", "capital", {"country": "France"})])
    result = Message("user", results=[ToolResult("call_1", "Paris")])
    tool = Tool("capital", "Look up a capital.", record(country=TEXT))
    turn, _ = talk(name, [QUESTION, call, result], tools=[tool])
    assert turn.text or turn.calls


def test_the_openai_protocol_enforces_a_schema(db):
    role = {"reason": "openai", "reason_url": URLS["openai"], "reason_model": "local"}
    with Memory(settings=load_settings(db=str(db), model_tokens="100", **role)) as memory:
        schema = record(city=one_of("Paris", "Rome"))
        found, _ = Job(memory, "test").decide("fast", "Answer.", QUESTION, schema)
    assert found["city"] in ("Paris", "Rome")
