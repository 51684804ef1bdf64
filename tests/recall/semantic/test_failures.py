"""Whatever is wrong with the model, writes and word search go on, after one notice."""

import pytest

from memkit.models import openai_embedder
from tests.provider import KEY, fail, hang, hang_up, raw
from tests.recall.semantic.conftest import found

pytestmark = pytest.mark.backends("sqlite")  # None of this depends on the store.


def vectors(*rows):
    return raw({"data": [{"embedding": row} for row in rows]})


def goes_on(memory, notices):
    assert memory.add("Mira has a retriever").action == "add"
    assert memory.add("Kofi owns a Toyota").action == "add"
    assert found(memory, "retriever") == ["Mira has a retriever"]
    assert memory.consolidate().embedded == 0
    (notice,) = notices
    assert notice.startswith("Going by words alone.")
    assert KEY not in notice
    return notice


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (fail(401), "HTTP 401"),
        (fail(500), "HTTP 500"),
        (raw(b"", 307, {"Location": "/elsewhere"}), "HTTP 307"),
        (hang(), "in time"),
        (hang_up(), "connection"),
        (raw(b"<html>"), "one vector"),
        (raw({"data": [1]}), "one vector"),
        (vectors(), "one vector"),
        (vectors([]), "one vector"),
        (vectors([1.0], [2.0]), "one vector"),
        (vectors(["a", "b"]), "one vector"),
        (vectors([float("nan"), 1.0]), "one vector"),
    ],
)
def test_a_failing_endpoint_is_asked_once(memory, endpoint, notices, monkeypatch, step, said):
    if said == "in time":
        monkeypatch.setattr(openai_embedder, "_SECONDS_PER_CALL", 0.5)
    endpoint.step = step
    assert said in goes_on(memory, notices)
    assert len(endpoint.requests) <= 1


def test_a_failed_endpoint_is_tried_again_later(memory, endpoint):
    endpoint.step = fail(503)
    memory.add("Mira has a retriever")
    endpoint.step = None
    memory.semantics.lately.forget()
    assert memory.consolidate().embedded == 1
    assert found(memory, "puppy") == ["Mira has a retriever"]


def test_an_endpoint_needs_memkits_own_url(endpoint, reopen, notices, monkeypatch):
    endpoint.select()
    monkeypatch.delenv("MEMKIT_EMBEDDER_URL")
    monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url("openai"))
    assert "MEMKIT_EMBEDDER_URL" in goes_on(reopen(), notices)
    assert endpoint.requests == []


@pytest.mark.parametrize(("own", "sent"), [(KEY, f"Bearer {KEY}"), ("", None)])
def test_an_endpoint_gets_only_its_own_key(endpoint, reopen, monkeypatch, own, sent):
    endpoint.select()
    monkeypatch.setenv("MEMKIT_EMBEDDER_KEY", own)
    monkeypatch.setenv("OPENAI_API_KEY", "dummy-key-for-another-host")
    reopen().add("Mira has a retriever")
    assert {(one.path, one.headers["Authorization"]) for one in endpoint.requests} == {
        ("/v1/embeddings", sent)
    }


@pytest.mark.parametrize("files", [(), ("model.onnx", "tokenizer.json")])
def test_a_missing_or_damaged_folder(reopen, notices, tmp_path, monkeypatch, files):
    for name in files:
        (tmp_path / "model").mkdir(exist_ok=True)
        (tmp_path / "model" / name).write_text("rubbish")
    monkeypatch.setenv("MEMKIT_EMBEDDER", str(tmp_path / "model"))
    assert str(tmp_path / "model") in goes_on(reopen(), notices)


def test_a_missing_numpy(cli, tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError(name='numpy')")
    done = cli("add", "Mira has a retriever", env={"MEMKIT_EMBEDDER": "openai:mock"})
    assert "added" in done.stdout
    assert "embed extra" in done.stderr
