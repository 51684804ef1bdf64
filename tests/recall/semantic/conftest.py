import contextlib
import re
from binascii import crc32

import numpy as np
import pytest

from memkit import Memory
from tests.provider import KEY, Provider, Request

# The mock model knows that these mean the same. Any other word means only itself.
_SYNONYMS = [
    "dog puppy hound retriever собака",
    "car automobile toyota",
    "coffee espresso caffeine",
    "smoke cigarettes tobacco",
]
_CONCEPTS = {word: line.split()[0] for line in _SYNONYMS for word in line.split()}


class Endpoint(Provider):
    """A `/v1/embeddings` server whose vector for a text is the sum of its words' vectors."""

    dimensions = 256
    step = None  # takes the place of a proper answer
    during = None  # called before each answer

    def select(self, model="mock", dimensions=256):
        self.dimensions = dimensions
        self._monkeypatch.setenv("MEMKIT_EMBEDDER", f"openai:{model}")

    @property
    def texts(self):
        return [text for request in self.requests for text in request.body["input"]]

    def _serve(self, handler):
        request = Request(handler, self._closing)
        self.requests.append(request)
        if self.during:
            self.during(request)
        if self.step:
            self.step(request)
            return
        rows = [
            {"index": index, "embedding": self._vector(request.body["model"], text)}
            for index, text in enumerate(request.body["input"])
        ]
        request.send(200, {"data": rows[::-1]})

    def _vector(self, model, text):
        vector = np.zeros(self.dimensions)
        for word in re.findall(r"\w+", text.lower()):
            seed = crc32(f"{model} {_CONCEPTS.get(word, word)}".encode())
            weight = 3 if word in _CONCEPTS else 1 if len(word) > 3 else 0.2
            vector += weight * np.random.default_rng(seed).normal(size=self.dimensions)
        return vector.round(3).tolist()


@pytest.fixture
def endpoint(no_ambient_models, monkeypatch):
    """Configured, but not selected."""
    with contextlib.closing(Endpoint(monkeypatch)) as server:
        monkeypatch.setenv("MEMKIT_EMBEDDER_URL", server.url("openai"))
        monkeypatch.setenv("MEMKIT_EMBEDDER_KEY", KEY)
        yield server


@pytest.fixture
def notices():
    return []


@pytest.fixture
def reopen(db, tmp_path, notices):
    """Opens the test's store afresh, with the settings as they now are."""
    with contextlib.ExitStack() as stack:
        yield lambda **options: stack.enter_context(
            Memory(db, folder=str(tmp_path), on_notice=notices.append, **options)
        )


@pytest.fixture
def memory(endpoint, reopen):
    endpoint.select()
    return reopen()


def found(memory, query, **options):
    return [hit.text for hit in memory.search(query, **options)]
