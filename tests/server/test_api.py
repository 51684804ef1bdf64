import asyncio
import subprocess
import sys
import time

import httpx2
import mcp
import pytest
from mcp.client.streamable_http import streamable_http_client

from memkit import InvalidInput, Memory
from memkit.server.gate import parse_keys
from tests.conftest import ROOT
from tests.executable import require_tool
from tests.helpers import traces
from tests.server.running import KEYS, Server


def add(api, content, status=201, **fields):
    response = api.post("/v1/memories", json={"content": content, **fields})
    assert response.status_code == status, response.text
    return response.json()


def contents(api, path, **query):
    return [one["content"] for one in api.get(path, params=query).json()["memories"]]


def test_the_original_memkits_clients_work_unchanged(api):
    assert api.get("/v1/categories").json() == {"count": 0, "categories": None}
    details = {"user_id": "ana", "category": "work", "confidence": 0.5, "metadata": {"a": "b"}}
    old = add(api, "User works at Google", **details)
    assert add(api, "User works at Google", 200, user_id="ana")["id"] == old["id"]
    add(api, " ", 400)
    found = api.get("/v1/memories/search", params={"q": "work", "user_id": "ana"}).json()
    assert (found["count"], found["memories"][0]["tenant_id"]) == (1, "acme")
    assert details.items() <= found["memories"][0].items()
    assert api.get("/v1/memories/search?q=").status_code == 400

    path = f"/v1/memories/{old['id']}"
    new = api.put(path, json={"content": "User works at OpenAI"}).json()
    assert (new["action"], new["superseded_id"]) == ("update", old["id"])
    assert api.put(path, json={"content": "Again"}).status_code == 409
    corrected = api.get(f"/v1/memories/{new['id']}?user_id=ana").json()
    assert (corrected["category"], corrected["metadata"]) == ("work", {"a": "b"})
    category = api.get("/v1/categories?user_id=ana").json()["categories"][0]
    assert set(category) == {"name", "count", "last_updated"}
    assert [api.delete(f"/v1/memories/{new['id']}").status_code for _ in range(2)] == [200, 404]
    assert api.delete("/v1/users/ana").json() == {"ok": True, "removed": 2}


def test_batches_pages_history_disputes_and_the_briefing(api):
    texts = ["Ana lives in Oslo", "Ana lives in Lima", "Bo banks with Monzo", "Bo banks with Wise"]
    batch = [{"content": text} for text in texts]
    refused = api.post("/v1/memories/batch", json={"memories": [*batch, {"content": ""}]})
    assert "Memory 5" in refused.json()["error"] and contents(api, "/v1/memories") == []
    stored = api.post("/v1/memories/batch", json={"memories": batch}).json()
    ids = [one["id"] for one in stored["results"]]
    assert contents(api, "/v1/memories", limit=1, after=ids[3]) == [texts[2]]
    assert contents(api, f"/v1/memories/{ids[1]}/history") == texts[:2]
    assert api.post(f"/v1/memories/{ids[0]}/restore").json()["status"] == "current"
    overview = api.get("/v1/overview").json()
    assert (overview["disputes"], overview["days"][-1], overview["scopes"]) == (1, 4, {"global": 4})
    (pair,) = api.get("/v1/disputes").json()["disputes"]
    api.post("/v1/disputes/settle", json={"id": pair["old"]["id"], "verdict": "replace"})
    briefing = api.get("/v1/context").json()
    assert briefing["total"] == 3 and "Monzo" not in briefing["text"]


def test_no_route_crosses_tenants_or_users(server, api):
    add(api, "Bo banks with Monzo", user_id="ana")
    fact = add(api, "Bo banks with Wise", user_id="ana")["id"]
    with server.client("globex") as stranger, server.client() as colleague:
        for client, user in ((stranger, "ana"), (stranger, ""), (colleague, "bo")):
            client.params = {"user_id": user}
            attempts = [
                client.get(f"/v1/memories/{fact}"),
                client.get(f"/v1/memories/{fact}/history"),
                client.post(f"/v1/memories/{fact}/restore"),
                client.put(f"/v1/memories/{fact}", json={"content": "Mine"}),
                client.delete(f"/v1/memories/{fact}"),
                client.post("/v1/disputes/settle", json={"id": fact, "verdict": "both"}),
            ]
            assert {response.status_code for response in attempts} == {404}
            for path in ("memories", "memories/search", "disputes", "categories"):
                assert client.get(f"/v1/{path}", params={"q": "bank"}).json()["count"] == 0
            assert client.get("/v1/overview").json()["scopes"] == {}
        assert stranger.delete("/v1/users/ana").json()["removed"] == 0
    assert len(contents(api, "/v1/memories", user_id="ana")) == 2


def test_the_gate(server, api, db):
    def status(path="/v1/memories", **headers):
        return api.get(path, headers=headers).status_code

    assert status("/healthz", Authorization="") == 200
    for path in ("/v1/memories", "/mcp", "/v1/models"):
        assert status(path, Authorization="") == status(path, Authorization="Bearer dev-key") == 401
        assert status(path, Host="elsewhere.invalid") == 403
        for origin in ("http://elsewhere.invalid", "null", "http://127.0.0.1:1"):
            assert status(path, Origin=origin) == 403
    assert status(Origin=server.url) == 200
    large = b'{"content": "' + b"x" * (1 << 20) + b'"}'
    bodies = {"1 MiB": [large, iter([large])], "nested": [b"[" * 100_000], "JSON": [b"{oops"]}
    for cause, examples in bodies.items():
        for body in examples:
            response = api.post("/v1/memories", content=body)
            assert (response.status_code, response.json()["ok"]) == (400, False)
            assert cause in response.json()["error"]
    add(api, "[" * 100)
    assert api.post("/v1/memories", content=b'{"content": "No content type"}').status_code == 201


def test_erasing_a_user_purges_them_and_a_broken_store_is_a_503(api, db):
    add(api, "Locker code is zqxwombat7741", user_id="a/b", metadata={"wombat": "wombat"})
    assert api.delete("/v1/users/a%2Fb").json()["removed"] == 1
    assert traces(db, "wombat") == []
    db.parent.rename(db.parent.with_name("aside"))
    db.mkdir(parents=True)
    response = api.get("/v1/memories")
    assert response.status_code == 503 and str(db) not in response.text


@pytest.mark.parametrize("setting", ["hunter2", "hunter2:", "hunter2:a,hunter2:b", ","])
def test_bad_keys_are_refused_without_being_quoted(setting):
    with pytest.raises(InvalidInput) as refusal:
        parse_keys(setting)
    assert "hunter2" not in str(refusal.value)


def test_the_openapi_document_says_which_routes_need_a_key(api):
    document = api.get("/openapi.json").json()
    assert document["security"] == [{"key": []}]
    assert document["components"]["securitySchemes"]["key"]["scheme"] == "bearer"
    assert document["paths"]["/healthz"]["get"]["security"] == []


def test_a_lone_surrogate_anywhere_is_bad_input(api):
    for body in (r'{"content": "\ud800"}', r'{"\ud800": 1}', r'{"content": "a", "at": "\ud800"}'):
        assert api.post("/v1/memories", content=body).status_code == 400


def call_tool(server, tenant, tool, **arguments):
    async def call():
        headers = {"Authorization": f"Bearer {KEYS[tenant]}"}
        async with (
            httpx2.AsyncClient(headers=headers, trust_env=False) as http,
            mcp.Client(streamable_http_client(f"{server.url}/mcp", http_client=http)) as client,
        ):
            return await client.call_tool(tool, arguments)

    return asyncio.run(call())


def test_mcp_runs_under_the_same_keys(server, api, db):
    call_tool(server, "acme", "relate", subject="Ana", relation="likes", object="tea")
    assert len(call_tool(server, "acme", "facts", subject="Ana").structured_content["facts"]) == 1
    assert call_tool(server, "globex", "recall", query="tea").structured_content["facts"] == []
    assert contents(api, "/v1/memories") == ["Ana likes tea"]


def test_notices_tell_a_caller_none_of_the_servers_paths(executable, db, tmp_path):
    with Memory(db, tenant="acme") as memory:
        memory.add("Kofi works at Tarnworks", at="2023")
        memory.add("Kofi works at Brightloom", at="2025")
        memory.consolidate(retention=0)
    with Server(executable, db, env={"MEMKIT_EMBEDDER": str(tmp_path / "gone")}) as server:
        said = call_tool(server, "acme", "recall", query="Kofi", as_of="2024").model_dump_json()
    assert "pruned" in said
    assert "words alone" in said
    assert str(tmp_path) not in said


def test_consolidation_runs_inside(executable, db):
    with Server(executable, db, "--consolidate-every", "0.1s") as server, server.client() as api:
        for _ in range(2):
            add(api, "Ana likes tea", resolve_conflicts=False)
        deadline = time.monotonic() + 30
        while len(contents(api, "/v1/memories")) > 1:
            assert time.monotonic() < deadline


@pytest.mark.backends("postgres")
def test_two_servers_on_one_postgres_agree(executable, api, memory):
    with Server(executable, memory.settings.db) as second, second.client() as other:
        for number in range(6):
            add((api, other)[number % 2], f"Ana lives in Town{number}")
        ours, theirs = (one.get("/v1/memories/search?q=Ana").json() for one in (api, other))
    assert ours == theirs and ours["count"] == 1


def test_the_api_keeps_to_its_openapi_document(server, api, db, tmp_path):
    add(api, "Ana lives in Oslo")
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,"
    checks += "response_schema_conformance,ignored_auth"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    command += ["-H", f"Authorization: Bearer {KEYS['acme']}", "--checks", checks, "--seed", "1"]
    command += ["--max-examples", "15", "--phases", "coverage,fuzzing"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and "passed" in done.stdout, done.stdout[-4000:] + done.stderr


def test_the_documented_unit_is_valid(executable, tmp_path):
    require_tool("systemd-analyze")
    unit = (ROOT / "docs" / "self-hosting.md").read_text().split("```ini\n")[1].split("```")[0]
    path = tmp_path / "memkit-server.service"
    path.write_text(unit.replace("/usr/local/bin/memkit", f'"{executable}"'))
    subprocess.run(["systemd-analyze", "verify", "--recursive-errors=no", path], check=True)
