import sys
import traceback

import pytest

from conflict_lens.resolver import Usage
from tests.provider import FIRST_USAGE, KEY, fail, hang_up, raw, refuse, rubbish, say

from .asking import both_protocols, connect, failure_of

SDKS = {"claude": "anthropic", "openai": "openai"}


@both_protocols
@pytest.mark.parametrize("status", [401, 402, 403, 404, 418, 429, 500, 529])
def test_an_http_error_is_named_and_not_retried(provider, name, status):
    provider.script(fail(status))
    failure = failure_of(connect(provider, name))
    assert f"HTTP {status}" in str(failure)
    assert KEY not in "".join(traceback.format_exception(failure))
    assert failure.usage == Usage()
    assert len(provider.requests) == 1


@both_protocols
@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (refuse(), "refused"),
        (rubbish(), "not in the form"),
        (say('{"rulings": [{"pair": 1, "ground": "ended"}]}', "max_tokens"), "ran out of tokens"),
        (say("{}", "schema_enforcement_failed"), "without a complete answer"),
        (say(""), "without a complete answer"),
    ],
)
def test_a_useless_reply_reports_what_it_cost(provider, name, step, cause):
    provider.script(step)
    failure = failure_of(connect(provider, name))
    assert cause in str(failure)
    assert failure.usage == FIRST_USAGE


@both_protocols
@pytest.mark.parametrize(
    "step",
    [
        raw(b""),
        raw(b"\xff\xfe{"),
        raw(b"<h1>Sign in</h1>", headers={"Content-Type": "text/html"}),
        raw([]),
        raw({}),
        raw({"choices": [None], "content": [None], "stop_reason": []}),
        raw({"choices": [{"message": {"content": 7}}], "content": [{"type": "text", "text": 7}]}),
    ],
)
def test_a_body_outside_the_protocol_is_a_plain_failure(provider, name, step):
    provider.script(step)
    failure_of(connect(provider, name))


@both_protocols
def test_a_dropped_connection_names_the_host(provider, name):
    provider.script(hang_up())
    assert "connection to 127.0.0.1:" in str(failure_of(connect(provider, name)))


@both_protocols
def test_a_redirect_is_not_followed(provider, name):
    provider.script(raw(b"", 307, {"Location": provider.url(name) + "/elsewhere"}))
    assert "HTTP 307" in str(failure_of(connect(provider, name)))
    assert len(provider.requests) == 1


@both_protocols
def test_a_missing_sdk(provider, name, monkeypatch):
    monkeypatch.setitem(sys.modules, SDKS[name], None)
    assert f"{SDKS[name]} package is not installed" in str(failure_of(connect(provider, name)))


@both_protocols
def test_an_sdk_built_for_another_python(provider, name, monkeypatch, tmp_path):
    (tmp_path / f"{SDKS[name]}.py").write_text("import _compiled_for_another_python")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, SDKS[name], raising=False)
    assert "another Python" in str(failure_of(connect(provider, name)))
