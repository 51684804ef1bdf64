import pytest

from memkit.remember.secrets import mask
from tests.helpers import current, traces

BODY = "Zx9Qw7Er5Ty3Ui1Op8As6Df4Gh2Jk0LmNbVc7Xz5"
KEY_LINES = ["-----BEGIN RSA " + "PRIVATE KEY-----", BODY * 2, BODY[:9] + "=="]
KEY_LINES.append(KEY_LINES[0].replace("BEGIN", "END"))


@pytest.mark.parametrize(
    "shape",
    [
        "postgres://app:{}@db.invalid/shop",
        "redis://:p@ss{}@cache.invalid",
        "https://api.invalid/v1?user=me&api_key={}",
        "smtp://bot@mail.invalid:{}@smtp.invalid:587",
        "postgres://app:12/{}@db.invalid/a",
        "jdbc:sqlserver://db.invalid;user=sa;password={}",
        "jdbc:oracle:thin:scott/{}@//db.invalid:1521/x",
        "app:{}@tcp(db.invalid:3306)/x",
        "https://x.invalid/cb#access_token={0}&refresh_token={0}",
        "line\\nghp_{}",
        "ghp_{}",
        "github_pat_{}",
        "glpat-{}",
        "sk-ant-api03-{}",
        "sk-proj-{}",
        "sk_live_{}",
        "xoxb-12-{}",
        "aws_secret_access_key = {}",
        "AIza{}",
        "hf_{}",
        "eyJhbGciOiJIUzI1.{0}.{0}",
        "Authorization: Bearer {}",
    ],
)
def test_credentials_are_masked_once(shape):
    masked, kinds = mask(f"Use {shape.format(BODY)} in CI")
    assert BODY[:12] not in masked
    assert masked.startswith("Use ") and masked.endswith(" in CI") and kinds
    assert mask(masked) == (masked, ())


@pytest.mark.parametrize(
    "text",
    [
        "Passwords rotate monthly",
        "Fixed in 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "Request 123e4567-e89b-12d3-a456-426614174000 failed",
        "Clone ssh://git@host.invalid:2222/team/repo.git",
        "See http://localhost:3000/@me",
        "See https://x.invalid:8080?owner=noor@x.invalid",
        "See http://localhost:4873/npm/@types/node",
        "Set postgres://app:${DB_PASSWORD}@db/shop",
        "The task-runner-configuration-defaults and sk-learn-compatible-estimators",
        "Use bearer authentication-middleware",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert mask(text) == (text, ())


def test_no_field_carries_a_credential_to_disk(memory, db):
    token = f"ghp_{BODY}"
    result = memory.add(f"Token {token}", tags=[token], key=token, source=token, thread=token)
    memory.update(result.id, f"New token {token}")
    assert result.masked == ("GitHub token",)
    assert traces(db, BODY) == []


def test_a_private_key_is_masked_whole_or_a_line_at_a_time(memory, db):
    assert memory.add("Key: " + "\n".join(KEY_LINES) + " for CI").text == "Key: [masked] for CI"
    list(memory.add_many([*KEY_LINES, "Afterwards"]))
    assert traces(db, BODY[:9]) == []
    assert "Afterwards" in current(memory)


def test_masking_can_be_overridden(memory):
    assert BODY in memory.add(f"ghp_{BODY}", allow_secrets=True).text
