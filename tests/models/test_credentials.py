import pytest

from conflict_lens.resolver import ResolverUnavailable
from memkit.models.claude import ClaudeClient
from memkit.models.endpoint import locate
from memkit.models.openai_compatible import OpenAICompatibleClient
from tests.provider import KEY

from .asking import ask, both_protocols, connect, failure_of

PREFIXES = {"claude": "ANTHROPIC", "openai": "OPENAI"}


@pytest.fixture
def ambient(no_ambient_models, monkeypatch):
    for prefix in PREFIXES.values():
        monkeypatch.setenv(f"{prefix}_API_KEY", f"ambient-{prefix}")
        monkeypatch.setenv(f"{prefix}_CUSTOM_HEADERS", "X-Gateway-Key: ambient-header")
    for name in ("ANTHROPIC_AUTH_TOKEN", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "ambient-other")


@both_protocols
@pytest.mark.parametrize("api_key", [None, KEY])
def test_the_sdks_own_variables_work_together(provider, ambient, monkeypatch, name, api_key):
    monkeypatch.setenv(f"{PREFIXES[name]}_BASE_URL", provider.url(name))
    ask(connect(provider, name, url=None, api_key=api_key))
    headers = provider.requests[0].headers
    assert headers["Authorization"] == f"Bearer {api_key or 'ambient-' + PREFIXES[name]}"
    assert headers["X-Gateway-Key"] == "ambient-header"


@both_protocols
@pytest.mark.parametrize(("api_key", "sent"), [(None, None), (f"{KEY}\n", f"Bearer {KEY}")])
def test_another_server_gets_only_memkits_key(provider, ambient, name, api_key, sent):
    ask(connect(provider, name, api_key=api_key))
    headers = provider.requests[0].headers
    assert headers["Authorization"] == sent
    assert "ambient" not in str(headers)


@pytest.mark.parametrize(
    ("base_url", "url", "key"),
    [
        ("", "https://API.openai.com:443/v1/", "ambient-OPENAI"),
        ("", "http://api.openai.com/v1", None),
        ("", "https://api.openai.com.example/v1", None),
        ("https://gateway.example/v1", "https://api.openai.com/v1", None),
        ("http://127.0.0.1:1/v1", "http://127.0.0.1:2/v1", None),
    ],
)
def test_an_sdks_key_belongs_to_one_origin(ambient, monkeypatch, base_url, url, key):
    monkeypatch.setenv("OPENAI_BASE_URL", base_url)
    assert locate(OpenAICompatibleClient.vendor, url=url, api_key=None).key == key


def test_claude_defaults_to_anthropic(ambient):
    endpoint = locate(ClaudeClient.vendor, url=None, api_key=None)
    assert (endpoint.host, endpoint.key) == ("api.anthropic.com", "ambient-ANTHROPIC")
    assert "ambient" not in repr(endpoint)


def test_claude_without_a_key_sends_nothing(provider, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", provider.url("claude"))
    failure = failure_of(connect(provider, "claude", url=None, api_key=None))
    assert "ANTHROPIC_API_KEY" in str(failure)
    assert provider.requests == []


@pytest.mark.parametrize("setting", ["url", "model"])
def test_openai_has_no_default(provider, monkeypatch, setting):
    # Should the check break, the call must still end on loopback.
    vendor = OpenAICompatibleClient.vendor._replace(url=provider.url("openai"))
    monkeypatch.setattr(OpenAICompatibleClient, "vendor", vendor)
    failure = failure_of(connect(provider, "openai", **{setting: None}))
    assert f"MEMKIT_RESOLVER_{setting.upper()}" in str(failure)
    assert provider.requests == []


@pytest.mark.parametrize(
    "url", ["localhost:11434", "http://", "http://[", "http://h:port", f"http://me:{KEY}@h"]
)
def test_a_bad_url_is_refused_without_being_quoted(no_ambient_models, url):
    with pytest.raises(ResolverUnavailable, match="URL") as failure:
        locate(ClaudeClient.vendor, url=url, api_key=None)
    assert KEY not in str(failure.value)


@pytest.mark.parametrize("api_key", [f"{KEY}\nmore", f"{KEY}é"])
def test_a_key_that_cannot_be_sent_is_not_quoted(provider, api_key):
    assert "API key" in str(failure_of(connect(provider, "claude", api_key=api_key)))
