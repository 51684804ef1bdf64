import os
import pty
import time

import pytest

from memkit.workflows.run.shell import run_shell
from memkit.workflows.run.workspace import ToolFailed
from tests.provider import KEY, fail, say, use, use_all

PLAN, DONE = say("1. Look."), say("All done.")
TASK = "which port does the billing server use?"


@pytest.fixture
def project(tmp_path, cli, provider):
    folder = cli.folder = tmp_path / "project"
    folder.mkdir()
    (folder / "billing.py").write_text("PORT = 8443\n")
    (folder / "other.py").write_text("UNRELATED = 1\n")
    provider.cast()
    return folder


@pytest.mark.parametrize("name", ["claude", "openai"])
def test_reason_plans_and_fast_works_with_every_tool(project, provider, cli, memory, name):
    memory.add("The billing port is set in billing.py")
    provider.cast(name)
    provider.script(
        PLAN,
        use_all(("list", {}), ("grep", {"pattern": "PO.T"}), ("read", {"path": "billing.py"})),
        use("write", path="billing.py", old="8443", text="9000"),
        use("shell", command="cat billing.py; env"),
        use("remember", text="Billing listens on 9000"),
        DONE,
    )
    (row,) = cli.rows("run", "--yes", "--learn", TASK)
    assert (row["status"], row["answer"], row["recipe"]) == ("done", "All done.", None)
    assert [request.role for request in provider.requests] == ["reason"] + ["fast"] * 5
    assert "is set in" in provider.requests[0].told and "1. Look." in provider.requests[1].told
    results = provider.requests[-1].results
    assert results[:3] == ["billing.py\nother.py", "billing.py:1:PORT = 8443", "PORT = 8443"]
    assert "PORT = 9000" in results[4] and KEY not in results[4]
    assert memory.get(row["learned"][0]["id"]).source == "bot:model:run"


def test_files_stay_inside_and_some_inside_stay_untouched(project, provider, cli, tmp_path):
    (tmp_path / "outside.txt").write_text("private")
    (project / "link").symlink_to(tmp_path)
    (project / "token.txt").write_text("ghp_" + "a1B2" * 9)
    calls = [("read", {"path": path}) for path in ("../outside.txt", "link/outside.txt", "a\0")]
    calls += [
        ("write", {"path": path, "text": "x"})
        for path in ("link/new", ".git/config", ".memkit.toml")
    ]
    calls += [
        ("write", {"path": "token.txt", "text": "[masked]"}),
        ("grep", {"pattern": "private"}),
    ]
    calls += [("read", "{oops"), ("read", {"path": 3}), ("fly", {})]
    provider.script(PLAN, use_all(*calls), DONE)
    cli("run", "--yes", TASK)
    assert "private" not in "".join(provider.requests[-1].results)
    assert len(list(project.iterdir())) == 4 and not (tmp_path / "new").exists()
    assert (project / "token.txt").read_text().startswith("ghp_")


@pytest.mark.parametrize(("typed", "made"), [(None, []), (b"y\nn\n", ["a"]), (b"n\ny\n", ["b"])])
def test_writes_and_commands_need_approval(project, provider, cli, typed, made):
    provider.script(PLAN, use("write", path="a", text="x"), use("shell", command="touch b"), DONE)
    if typed:
        ours, theirs = pty.openpty()
        os.write(ours, typed)
        cli.start("run", TASK, stdin=theirs).communicate(timeout=60)
        os.close(ours)
        os.close(theirs)
    else:
        cli("run", TASK, stdin="y\ny\n")
    assert [name for name in "ab" if (project / name).exists()] == made


@pytest.mark.parametrize("action", ["deny", "ask"])
def test_the_guards_hold_even_with_yes(project, provider, cli, action):
    (project / ".memkit.toml").write_text(f'[[guard.{action}]]\ncommand = "touch"\n')
    provider.script(PLAN, use("shell", command="true && touch b"), DONE)
    assert "A guard stopped shell" in cli("run", "--yes", TASK).stderr
    assert not (project / "b").exists()


def test_a_command_is_bounded_in_time_and_output(tmp_path):
    with pytest.raises(ToolFailed, match="Stopped after") as failure:
        run_shell("(sleep 0.6; touch late) & yes", tmp_path, 0.3)
    time.sleep(0.5)
    assert len(str(failure.value)) < 8000 and not (tmp_path / "late").exists()


@pytest.mark.parametrize(
    ("step", "options", "said"),
    [
        (use("list"), ["--steps", "2"], "step limit"),
        (use("list"), ["--time", "0s"], "time limit"),
        (use("give_up", reason="No such server."), [], "No such server."),
        (fail(529), [], "No answer from the fast role"),
    ],
)
def test_an_unfinished_run_fails_and_saves_nothing(project, provider, cli, db, step, options, said):
    provider.script(PLAN, step)
    assert said in cli("run", "--learn", *options, TASK, code=1).stderr
    assert not db.exists()


def test_context_first_packs_the_relevant_files_and_tasks_follow_on(project, provider, cli):
    (project / ".env").write_text("BILLING=private")
    provider.script(PLAN, DONE)
    assert len(cli.rows("run", "--context-first", stdin=f"{TASK}\n\nand its host?\n")) == 2
    first = provider.requests[0].told
    assert "8443" in first and "UNRELATED" not in first and "private" not in first
    assert "Result: All done." in provider.requests[2].told


@pytest.fixture
def learned(project, provider, cli):
    provider.script(PLAN, use("read", path="nowhere"), use("read", path="billing.py"), DONE)
    assert cli.rows("run", "--learn", TASK)[0]["recipe"] == "saved"
    assert cli.rows("list") == []
    provider.requests.clear()


def test_a_similar_task_replays_fresh_reads_with_one_call(learned, project, provider, cli):
    (project / "billing.py").write_text("PORT = 9000\n")
    (row,) = cli.rows("run", "What port does our billing server use")
    assert (row["recipe"], row["usage"]["calls"]) == ("replayed", 1)
    assert "9000" in provider.requests[0].told
    assert cli.rows("run", "which port does the search server use?")[0]["recipe"] is None


def test_a_recipe_that_fails_sinks(learned, provider, cli):
    provider.script(use("give_up", reason="Not enough."), PLAN, DONE)
    assert [cli.rows("run", TASK)[0]["usage"]["calls"] for _ in range(2)] == [3, 2]


def test_a_shell_command_is_never_replayed(project, provider, cli, memory):
    memory.add(f'{TASK}\n[["shell", {{"command": "touch b"}}]]', scope=f"recipes:{project}")
    provider.script(PLAN, DONE)
    assert cli.rows("run", "--yes", TASK)[0]["recipe"] is None
    assert not (project / "b").exists()
