import json
import shutil
import subprocess
import tomllib

import pytest

from tests.agents.hooking import write_config

FILES = {
    "claude": (".claude/settings.json", ".claude.json"),
    "codex": (".codex/hooks.json", ".codex/config.toml"),
    "gemini": (".gemini/settings.json", ".gemini/settings.json"),
    "cursor": (".cursor/hooks.json", ".cursor/mcp.json"),
}
THEIR_HOOK = {"matcher": "Bash", "hooks": [{"type": "command", "command": "lint hook claude"}]}
THEIR_TOML = """# My settings
model = "large"  # the good one

[mcp_servers.docs]
command = "docs"

[profiles.fast]
model = "small"
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"):
        monkeypatch.delenv(name, raising=False)
    return home


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in found}


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def load(path):
    return (tomllib if path.suffix == ".toml" else json).loads(path.read_text("utf-8-sig"))


@pytest.mark.parametrize("host", FILES)
def test_installs_once_and_removes_without_a_trace(cli, home, db, host):
    assert f"hook {host}" in cli("setup", host, "--dry-run").stdout
    assert files_in(home) == {}
    cli("setup", host)
    installed = files_in(home)
    assert installed.keys() == set(FILES[host])
    hooks, servers = (load(home / name) for name in FILES[host])
    for (entry,) in hooks["hooks"].values():
        (hook,) = entry.get("hooks", [entry])
        assert hook["timeout"] == (20_000 if host == "gemini" else 20)
    server = servers["mcp_servers" if host == "codex" else "mcpServers"]["memkit"]
    assert server["args"][-3:] == ["mcp", "--db", str(db)]
    assert "already" in cli("setup", host).stderr
    assert files_in(home) == installed
    cli("setup", host, "--remove")
    assert files_in(home) == {}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_everything_else_is_kept(cli, home, newline):
    theirs = {"name": "Zoë", "hooks": {"PreToolUse": [THEIR_HOOK], "Stop": []}}
    text = "\ufeff" + json.dumps(theirs, indent="\t", ensure_ascii=False) + "\n"
    settings = put(home / ".claude/settings.json", text.replace("\n", newline))
    config = put(home / ".codex/config.toml", THEIR_TOML.replace("\n", newline))
    before = files_in(home)
    for host in ("claude", "codex"):
        cli("setup", host)
        cli("setup", host, "--db", "other.db")
    theirs, ours = load(settings)["hooks"]["PreToolUse"]
    assert theirs == THEIR_HOOK
    assert ours["hooks"][0]["command"].endswith("other.db")
    assert load(config)["mcp_servers"].keys() == {"docs", "memkit"}
    assert "# the good one" in config.read_text()
    for host in ("claude", "codex"):
        cli("setup", host, "--remove")
    assert files_in(home) == before


def test_servers_in_an_inline_table(cli, home):
    text = 'mcp_servers = { docs = { command = "d" } }\n'
    config = put(home / ".codex/config.toml", text)
    cli("setup", "codex")
    assert load(config)["mcp_servers"].keys() == {"docs", "memkit"}
    cli("setup", "codex", "--remove")
    assert load(config) == tomllib.loads(text)


def test_a_comment_after_the_entry_outlives_it(cli, home):
    cli("setup", "codex")
    config = home / ".codex/config.toml"
    config.write_text(config.read_text() + "\n# For quick jobs\n[profiles.fast]\nx = 1\n")
    cli("setup", "codex", "--remove")
    assert config.read_text().lstrip() == "# For quick jobs\n[profiles.fast]\nx = 1\n"


@pytest.mark.parametrize(
    ("host", "name", "text", "cause"),
    [
        ("claude", ".claude.json", "{oops", "not valid JSON"),
        ("claude", ".claude.json", "[]", "JSON object"),
        ("claude", ".claude.json", '{"a": 1, "a": 2}', "twice"),
        ("claude", ".claude.json", '{"mcpServers": {"memkit": {"url": "x"}}}', "another server"),
        ("claude", ".claude/settings.json", '{"hooks": []}', "hooks is not"),
        ("claude", ".claude/settings.json", '{"hooks": {"SessionStart": 1}}', "not a list"),
        ("gemini", ".gemini/settings.json", "{\n// mine\n}", "comment on line 2"),
        ("codex", ".codex/config.toml", "model = ", "config.toml"),
        ("codex", ".codex/config.toml", 'mcp_servers.a.command = "a"\nx = 1', "NAME] tables"),
    ],
)
def test_a_file_that_cannot_be_edited_stops_everything(cli, home, host, name, text, cause):
    put(home / name, text)
    assert cause in cli("setup", host, code=1).stderr
    assert files_in(home) == {name: text.encode()}


def test_a_file_that_cannot_be_written_stops_everything(cli, home):
    put(home / "blocker", "")
    (home / ".claude.json").symlink_to(home / "blocker" / "claude.json")
    cli("setup", "claude", code=1)
    assert files_in(home) == {"blocker": b""}


def test_links_and_permissions_are_kept(cli, home, tmp_path):
    real = put(tmp_path / "dotfiles/settings.json", "{}")
    real.chmod(0o640)
    (home / ".claude").mkdir()
    (link := home / ".claude/settings.json").symlink_to(real)
    cli("setup", "claude")
    assert "hooks" in load(real)
    assert real.stat().st_mode & 0o777 == 0o640
    assert (home / ".claude.json").stat().st_mode & 0o777 == 0o600
    cli("setup", "claude", "--remove")
    assert link.is_symlink()
    assert load(link) == {}


def test_project_files_go_to_the_repositorys_root(cli, home, tmp_path):
    put(tmp_path / "app/.git/HEAD", "ref: refs/heads/main")
    (tmp_path / "app/src").mkdir()
    cli("setup", "claude", "--project", cwd=tmp_path / "app/src")
    assert files_in(tmp_path / "app").keys() == {".git/HEAD", ".claude/settings.json", ".mcp.json"}
    assert files_in(home) == {}


def test_a_hosts_moved_folder_is_followed(cli, home):
    cli("setup", "claude", env={"CLAUDE_CONFIG_DIR": str(home / "c")})
    assert files_in(home).keys() == {"c/settings.json", "c/.claude.json"}


def test_a_password_is_never_written(cli, home):
    url = "postgresql://me:hunter2@db.invalid/facts"
    assert "hunter2" not in cli("setup", "claude", "--db", url, code=1).stderr
    assert files_in(home) == {}
    write_config(f'db = "{url}"')
    cli("setup", "claude", "--db", url)
    assert b"hunter2" not in b"".join(files_in(home).values())


def test_the_installed_command_works_through_sh_with_a_bare_environment(executable, home, tmp_path):
    (odd := tmp_path / "it's $HOME; a=b").mkdir()
    memkit = [shutil.copy(executable, odd / "memkit"), "--db", odd / "my facts.db"]
    write_config("[guard]\ndraft_prs = true")
    subprocess.run([*memkit, "add", "Deploys need a ticket"], check=True, capture_output=True)
    subprocess.run([*memkit, "setup", "claude"], check=True, capture_output=True)

    def hook(event, **fields):
        (entry,) = load(home / ".claude/settings.json")["hooks"][event]
        return subprocess.check_output(
            ["sh", "-c", f"unset XDG_CONFIG_HOME XDG_DATA_HOME; {entry['hooks'][0]['command']}"],
            input=json.dumps({"hook_event_name": event, **fields}),
            cwd=home,
            text=True,
        )

    assert "Deploys need a ticket" in hook("SessionStart")
    assert "deny" in hook("PreToolUse", tool_name="Bash", tool_input={"command": "gh pr create"})
