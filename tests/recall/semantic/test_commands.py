import json

import pytest

from memkit.recall.semantic import indexing
from tests.agents.hooking import context
from tests.provider import fail

DOG = "Mira has a retriever"
HEAVY = ("numpy", "onnxruntime", "tokenizers", "huggingface_hub", "httpx2")


def imported(done):
    modules = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    return modules.intersection(HEAVY)


def test_enabling_is_remembered_by_the_store_until_disabled(cli, endpoint, tmp_path):
    cli("add", DOG)
    assert cli("embed", "status").stdout.startswith("Off")
    enabled = cli("embed", "enable", "openai:mock")
    assert "1 of 1 fact" in enabled.stdout
    assert "embedder_url" in enabled.stderr
    cli("add", stdin="Kofi owns a Toyota\n")
    assert cli.texts("search", "automobile") == ["Kofi owns a Toyota"]
    assert "words 0.00 + meaning " in cli("search", "--explain", "puppy").stdout
    assert cli.texts("search", "puppy", env={"MEMKIT_EMBEDDER": "off"}) == []
    assert not cli.rows("embed", "status", "--db", tmp_path / "other.db")[0]["enabled"]

    assert cli.rows("embed", "disable", "--keep-vectors")[0]["other_models"] == ["openai:mock"]
    assert cli.rows("embed", "disable")[0]["other_models"] == []
    assert cli.texts("search", "puppy") == []


def test_a_model_that_fails_is_not_enabled(cli, endpoint, db):
    endpoint.step = fail(404)
    assert "HTTP 404" in cli("embed", "enable", "openai:mock", code=1).stderr
    assert "model.onnx" in cli("embed", "enable", "./nowhere", code=1).stderr
    assert not db.exists()


def test_indexing_resumes_where_it_stopped(cli, endpoint):
    size = indexing._BATCH + 10
    cli("add", "--verbatim", stdin="".join(f"note {number}\n" for number in range(size)))

    def break_down(request):
        endpoint.step = fail(503) if f"note {size - 1}" in request.body["input"] else None

    endpoint.during = break_down
    cli("embed", "enable", "openai:mock", code=1)
    assert cli.rows("embed", "status")[0]["indexed"] == indexing._BATCH
    endpoint.during = endpoint.step = None
    assert cli.rows("embed", "enable")[0]["indexed"] == size
    assert endpoint.texts.count("note 0") == 1
    cli("embed", "enable", "--rebuild")
    assert endpoint.texts.count("note 0") == 2


def test_doctor_and_stats_report_the_index(cli, endpoint, reopen):
    cli("add", DOG)
    assert "0 of 1 facts" in cli("doctor", env={"MEMKIT_EMBEDDER": "openai:mock"}).stdout
    cli("embed", "enable", "openai:mock")
    assert "1 of 1 facts" in cli("doctor").stdout
    assert "1 from openai:mock" in cli("stats").stdout
    memory = reopen()
    with memory.store.writing(memory.owner) as session:
        session.vectors._sql.execute("DELETE FROM code_blocks")
    assert "embed enable --rebuild" in cli("doctor", code=1).stdout
    cli("embed", "enable", "--rebuild")
    assert cli.texts("search", "puppy") == [DOG]


def test_an_overriding_setting_is_pointed_out(cli, endpoint):
    done = cli("embed", "enable", "openai:mock", env={"MEMKIT_EMBEDDER": "off"})
    assert "overridden" in done.stderr


def test_a_stores_choice_starts_no_download(cli, reopen, endpoint, tmp_path):
    memory = reopen()
    with memory.store.writing(memory.owner) as session:
        session.vectors.choose_model("someone/some-model")
    hub = {"HF_ENDPOINT": endpoint.url("claude"), "HF_HOME": str(tmp_path / "hub")}
    assert "not on this machine" in cli("add", DOG, env=hub).stderr
    assert "not on this machine" in cli("embed", "status", code=1, env=hub).stdout


@pytest.mark.parametrize("command", [("add", DOG), ("search", "puppy"), ("consolidate",)])
def test_without_an_embedder_nothing_heavy_is_imported(cli, command):
    cli("add", "Kofi owns a Toyota")
    assert imported(cli(*command, env={"PYTHONPROFILEIMPORTTIME": "1"})) == set()


def test_hooks_and_the_briefing_use_no_model(cli, endpoint, monkeypatch):
    lesson = "The retriever cache is cleared with make purge-retriever"
    cli("add", lesson)
    cli("embed", "enable", "openai:mock")
    endpoint.select()
    endpoint.requests.clear()
    prompt = "how is the retriever cache cleared?"
    assert lesson in context(cli, "UserPromptSubmit", prompt=prompt)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    for event in ("SessionStart", "UserPromptSubmit"):
        payload = json.dumps({"hook_event_name": event, "session_id": event, "prompt": prompt})
        assert imported(cli("hook", "claude", stdin=payload)) == set()
    assert imported(cli("context", "--query", prompt)) == set()
    assert endpoint.requests == []
