"""Both protocols against a real llama-server, named by MEMKIT_TEST_LLAMA_URL.

These check the protocol. A model small enough for a test says nothing about quality.
"""

import json
import os

import pytest

from conflict_lens.resolver.grounds import GROUNDS
from conflict_lens.resolver.prompt import SCHEMA, SYSTEM_PROMPT, write_pairs
from memkit.models import open_client

from .asking import PAIR

URL = os.environ.get("MEMKIT_TEST_LLAMA_URL", "").rstrip("/")
pytestmark = [
    pytest.mark.skipif(not URL, reason="MEMKIT_TEST_LLAMA_URL is not set"),
    pytest.mark.usefixtures("no_ambient_models"),
]


def complete(name, url, system, prompt):
    client = open_client(name, model="local", url=url, api_key=None)
    return client.complete(system=system, prompt=prompt, schema=SCHEMA, timeout=600)


def test_openai_protocol_enforces_the_schema_and_reuses_the_prefix():
    for pair in (PAIR, ("I love my job", "I quit")):
        reply = complete("openai", f"{URL}/v1", SYSTEM_PROMPT, write_pairs([pair]))
        assert {ruling["ground"] for ruling in json.loads(reply.text)["rulings"]} <= set(GROUNDS)
    assert reply.usage.cache_read_tokens > 4096
    assert 0 < reply.usage.input_tokens < 100


def test_claude_protocol_returns_text_and_usage():
    # llama-server ignores the schema on this route, so ask something that ends without one.
    reply = complete("claude", URL, "Answer in one word.", "What is the capital of France?")
    assert reply.text
    assert reply.usage.output_tokens > 0
