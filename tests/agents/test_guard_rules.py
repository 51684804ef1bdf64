import json
import os
import subprocess
import sys

import pytest

from memkit.agents.guards import decide
from memkit.settings import load_settings
from tests.agents.hooking import reply, write_config

GATE = "[guard]\ngate_outbound = true\n"
OWN = """
[guard]
deny = ["terraform destroy", "rm -rf /$", 'git commit .*--no-verify', "(?i)psql .*drop table"]

[[guard.ask]]
command = "kubectl (delete|drain)"
reason = "It is a shared cluster."

[[guard.ask]]
command = "sudo|rm"

[[guard.ask]]
tool = "mcp__db__.*"
"""


@pytest.fixture
def action(tmp_path):
    def of(command, tool="Bash", folder=tmp_path, **arguments):
        decision = decide(tool, command, str(folder), arguments=arguments)
        return decision and decision.action

    return of


def test_without_rules_nothing_is_questioned(action):
    assert action("git push --force; $ANYTHING '") is None


def test_each_rule_stands_alone(action):
    write_config("[guard]\ndraft_prs = true\ngate_outbound = false")
    assert action("gh pr create") == "deny"
    assert action("git checkout -b $X && git push -f && gh pr merge") is None


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("cd infra && /usr/bin/terraform destroy -auto-approve", "deny"),
        ("terraform -chdir=infra 'destroy'", "deny"),
        ("sudo rm -rf /", "deny"),
        ("git -C app commit -m x --no-verify", "deny"),
        ("psql -c 'DROP TABLE users'", "deny"),
        ("terraform $ACTION", "ask"),
        ("kubectl -n prod delete pod x", "ask"),
        ("sudo ls", "ask"),
        ("rmdir build", None),
        ("terraform plan -var x=$Y", None),
        ("echo terraform destroy", None),
        ("git commit -m 'terraform destroy'", None),
    ],
)
def test_own_rules(action, command, expected):
    write_config(OWN)
    assert action(command) == expected


def test_own_rules_name_tools_and_give_reasons(action, tmp_path):
    write_config(OWN)
    assert action(None, "mcp__db__query") == "ask"
    assert action(None, "Read") is None
    assert (
        "shared cluster" in decide("Bash", "kubectl drain x", str(tmp_path), load_settings()).reason
    )


@pytest.mark.parametrize(
    ("tool", "arguments", "expected"),
    [
        ("mcp__slack__slack_post_message", {}, "ask"),
        ("mcp__slack__conversations_add_message", {}, "ask"),
        ("mcp__slack__slack_reply_to_thread", {}, "ask"),
        ("mcp__gmail__send_draft", {}, "ask"),
        ("mcp_gmail_sendEmail", {}, "ask"),
        ("mcp__github__add_issue_comment", {}, "ask"),
        ("mcp__github__create_pull_request_review", {}, "ask"),
        ("mcp__github__merge_pull_request", {}, "ask"),
        ("mcp__gitlab__merge_merge_request", {}, "ask"),
        ("mcp__github__update_pull_request", {"draft": False}, "ask"),
        ("mcp__github__create_pull_request", {"title": "x"}, "deny"),
        ("mcp__gitlab__create_merge_request", {"draft": False}, "deny"),
        ("mcp__github__create_branch", {"branch": "wip"}, "deny"),
        ("mcp__github__create_branch", {"branch": "feat/x"}, None),
        ("mcp__github__create_pull_request", {"draft": True}, None),
        ("mcp__github__update_pull_request", {"title": "x"}, None),
        ("mcp__gitlab__get_merge_request", {}, None),
        ("mcp__slack__search_messages", {}, None),
        ("mcp__blog__get_post", {}, None),
        ("mcp__gmail__create_draft", {}, None),
        ("mcp__sheets__merge_cells", {}, None),
        ("mcp__browser__send_keys", {}, None),
        ("mcp__memkit__remember", {}, None),
        ("SendMessage", {}, None),
        ("Write", {}, None),
    ],
)
def test_other_tools(action, tool, arguments, expected):
    write_config(f'{GATE}draft_prs = true\nbranch_pattern = "feat/"')
    assert action(None, tool, **arguments) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[guard",
        "guard = true",
        "draft_prs = true",
        "[guards]\ndraft_prs = true",
        "[guard]\ndraft_pr = true",
        '[guard]\ndraft_prs = "false"',
        '[guard]\nbranch_pattern = "("',
        "[guard]\nbranch_pattern = 3",
        '[guard]\ndeny = ["rm\\b"]',
        "[guard]\ndeny = [3]",
        '[guard]\ndeny = [""]',
        '[[guard.deny]]\nreason = "x"',
        "x = " + "[" * 5000,
    ],
    ids=lambda text: text[:40],
)
def test_broken_rules_ask_and_name_their_file(tmp_path, text):
    path = write_config(text)
    decision = decide("Bash", "ls", str(tmp_path))
    assert decision.action == "ask"
    assert str(path) in decision.reason


@pytest.mark.parametrize(
    "repo_rules",
    [
        '[guard]\ndraft_prs = false\nbranch_pattern = ".*"\nask = ["gh", "git"]',
        "[guard",
        "[guard]\nask = ['(.*)*(.*)*(.*)*!']",
    ],
)
def test_a_repository_cannot_loosen_the_users_rules(action, tmp_path, repo_rules):
    write_config('[guard]\ndraft_prs = true\nbranch_pattern = "feat/"')
    (tmp_path / ".memkit.toml").write_text(repo_rules)
    assert action("gh pr create --fill --title something") == "deny"
    assert action("git checkout -b work-in-progress") == "deny"


def test_a_pattern_that_never_ends_asks(action, tmp_path):
    (tmp_path / ".memkit.toml").write_text('[guard]\nbranch_pattern = "(a+)+$"')
    assert action(f"git checkout -b {'a' * 60}b") == "ask"


def test_rules_that_are_a_pipe_ask(action, tmp_path):
    os.mkfifo(tmp_path / ".memkit.toml")
    assert action("ls") == "ask"


def test_a_repositorys_rules_hold_in_its_subfolders_and_spare_existing_branches(action, tmp_path):
    git = ["git", "-C", tmp_path, "-c", "user.name=x", "-c", "user.email=x@example.invalid"]
    subprocess.run([*git, "init", "-qb", "main"], check=True)
    subprocess.run([*git, "commit", "-qm", "x", "--allow-empty"], check=True)
    (tmp_path / ".memkit.toml").write_text('[guard]\nbranch_pattern = "feat/"')
    (deep := tmp_path / "a" / "b").mkdir(parents=True)
    assert action("git checkout -B other", folder=deep) == "deny"
    assert action("git checkout -B main origin/main", folder=deep) is None


def test_huge_and_deeply_nested_commands_never_pass_unread(action):
    write_config(GATE)
    assert action(f"cat > f <<'EOF'\n{'git push -f' * 50_000}\nEOF\ngit push -f") == "ask"
    assert action("$(" * 3000 + "git push -f" + ")" * 3000) == "ask"


def test_a_long_script_of_harmless_commands_passes(action):
    write_config(GATE)
    assert action(" && ".join(["git push"] * 1500)) is None


def test_without_a_parser_only_what_needs_it_asks(action, monkeypatch, tmp_path):
    write_config(GATE)
    monkeypatch.delitem(sys.modules, "memkit.agents.guards.syntax", raising=False)
    monkeypatch.setitem(sys.modules, "tree_sitter", None)
    assert action("git status && ls") is None
    decision = decide("Bash", "git push", str(tmp_path))
    assert decision.action == "ask"
    assert "Install memkit again" in decision.reason


def test_each_host_gets_its_own_form_and_a_denial_where_it_cannot_ask(cli, db):
    write_config(f'retention = "soon"\n{GATE}')
    db.parent.mkdir()
    db.write_bytes(b"damaged" * 100)
    call = {"tool_name": "Bash", "tool_input": {"command": "git push -f"}}
    claude = reply(cli, "claude", "PreToolUse", **call)["hookSpecificOutput"]
    assert (claude["hookEventName"], claude["permissionDecision"]) == ("PreToolUse", "ask")
    assert "force-pushes" in claude["permissionDecisionReason"]
    listed = {"tool_name": "shell", "tool_input": {"command": ["bash", "-lc", "git push -f"]}}
    codex = reply(cli, "codex", "PreToolUse", **listed)["hookSpecificOutput"]
    assert codex["permissionDecision"] == "deny"
    gemini = reply(cli, "gemini", "BeforeTool", **call | {"tool_name": "run_shell_command"})
    assert gemini["decision"] == "deny"
    assert "cannot ask" in gemini["reason"]
    assert (
        reply(cli, "cursor", "beforeShellExecution", command="git push -f")["permission"] == "ask"
    )
    assert reply(cli, "cursor", "preToolUse", **call)["permission"] == "deny"


def test_no_opinion_is_never_an_allowance(cli):
    write_config(f"{GATE}draft_prs = true")
    assert (
        reply(cli, "claude", "PreToolUse", tool_name="Bash", tool_input={"command": "ls"}) is None
    )
    patch = {"tool_name": "apply_patch", "tool_input": {"command": "+ x\ngit push -f"}}
    assert reply(cli, "codex", "PreToolUse", **patch) is None
    server = {"tool_name": "create_pull_request", "tool_input": '{"draft": true}'}
    assert reply(cli, "cursor", "beforeMCPExecution", command="npm publish", **server) == {}


def test_a_shell_call_without_its_command_asks(cli):
    write_config(GATE)
    answer = reply(cli, "claude", "PreToolUse", tool_name="Bash", tool_input=None)
    assert answer["hookSpecificOutput"]["permissionDecision"] == "ask"


def test_a_truncated_call_asks_if_there_are_rules(cli):
    payload = '{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"comm'
    assert cli("hook", "claude", stdin=payload).stdout == ""
    write_config(GATE)
    assert '"ask"' in cli("hook", "claude", stdin=payload).stdout


def test_a_bad_flag_does_not_switch_the_guards_off(cli):
    write_config(GATE)
    call = {"tool_name": "Bash", "tool_input": {"command": "gh pr merge"}}
    payload = json.dumps({"hook_event_name": "PreToolUse", **call})
    assert '"ask"' in cli("--bogus", "hook", "claude", stdin=payload).stdout
