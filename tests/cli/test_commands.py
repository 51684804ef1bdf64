import json
import os
import pty
import signal

import pytest

from memkit.cli import COMMANDS


def test_add_says_what_it_replaced_and_its_undo_works(cli):
    (old,) = cli.rows("add", "User works at Google")
    said = cli("add", "User works at OpenAI").stdout
    assert "User works at Google" in said and f"restore {old['id'][:8]}" in said
    assert cli.texts("search", "where does the user work?") == ["User works at OpenAI"]
    assert len(cli.rows("history", old["id"][:8])) == len(cli.rows("list", "--all")) == 2
    cli("restore", old["id"][:8])
    assert cli.rows("show", old["id"])[0]["status"] == "current"


def test_forget_offers_what_the_fact_replaced(cli, memory):
    old, new = memory.add("User works at Google"), memory.add("User works at OpenAI")
    assert f"restore {old.id[:8]}" in cli("forget", new.id).stdout
    assert cli.rows("list") == []


def test_a_purge_asks_first(cli, memory):
    fact = memory.add("A fact")
    assert "--yes" in cli("forget", fact.id, "--purge", code=1).stderr
    cli("forget", fact.id, "--purge", stdin="n\n", code=1)
    assert cli.texts("list") == ["A fact"]
    cli("forget", fact.id, "--purge", "--yes")
    assert cli.rows("list", "--all") == []


def test_a_dry_run_of_one_fact_changes_nothing(cli, memory):
    assert cli.rows("add", "--dry-run", "User works at Google")[0]["action"] == "add"
    assert not memory.store.exists()
    old = memory.add("User works at Google")
    before = cli("export").stdout
    assert cli.rows("add", "--dry-run", "User works at OpenAI")[0]["superseded"] == [old.id]
    assert cli("export").stdout == before


def test_a_dry_run_sees_its_own_lines_and_stores_nothing(cli, db):
    rows = cli.rows("add", "--dry-run", stdin="User works at Google\nUser works at OpenAI\n")
    assert [row["action"] for row in rows] == ["add", "update"]
    assert not db.parent.exists()


@pytest.mark.parametrize(
    ("args", "code"),
    [
        (["search", "nothing"], 0),
        (["search", ""], 0),
        (["show", "abcd"], 1),
        (["add", ""], 1),
        (["add", "x", "--at", "whenever"], 2),
        (["forget", "--scope", "", "--all"], 2),
        (["forget", "--all"], 2),
        (["settle", "abcd"], 2),
        (["consolidate", "--retention", "soon"], 2),
        (["serach"], 2),
    ],
)
def test_exit_codes_and_only_results_on_stdout(cli, args, code):
    done = cli(*args, code=code)
    assert done.stdout == "" and done.stderr


def test_stored_text_cannot_act_on_a_terminal(cli, memory):
    text = "Red \x1b[31m\x9b2J \u202eflip\u2028 \U000e0041\nline é"
    fact = memory.add(text, tags=["\x1b[1m"], scope="\x07bell")
    for args in (["list", "--all-scopes"], ["show", fact.id], ["show", fact.id, "--json"]):
        assert cli(*args).stdout.replace("\n", "").isprintable()
    assert cli.texts("show", fact.id) == [text]


def on_a_terminal(cli, *args, typed=b"", **options):
    ours, theirs = pty.openpty()
    process = cli.start(*args, stdin=theirs, stdout=theirs, stderr=theirs, **options)
    os.write(ours, typed)
    assert process.wait(60) == 0
    shown = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    return shown


def test_colour_only_on_a_terminal(cli, memory):
    memory.add("A fact")
    assert b"\x1b[33m" in on_a_terminal(cli, "list", env={"TERM": "xterm", "NO_COLOR": ""})
    assert b"\x1b[33m" not in on_a_terminal(cli, "list", env={"NO_COLOR": "1"})
    assert "\x1b" not in cli("list").stdout


def test_settle_by_id_and_by_walking_through(cli, memory):
    for name in ("Ana", "Bo", "Cy"):
        memory.add(f"{name} banks with Monzo")
        memory.add(f"{name} banks with Triodos")
    assert "may replace it" in cli("search", "Cy bank").stdout
    cli("settle", cli.rows("disputes")[0]["id"], "--replace")
    on_a_terminal(cli, "settle", typed=b"r\nb\n")
    assert cli.rows("disputes") == []
    assert cli.texts("search", "Monzo") == ["Bo banks with Monzo"]


def test_a_closed_pipe_ends_quietly(cli, memory):
    list(memory.add_many((f"Fact {n}" for n in range(2000)), resolve=False))
    with cli.start("list", "--json") as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_consolidation_loop_stops_cleanly(cli):
    with cli.start("consolidate", "--every", "1h", "--json") as process:
        assert json.loads(process.stdout.readline())["pruned"] == 0
        process.send_signal(signal.SIGTERM)
        assert (process.wait(30), process.stderr.read()) == (0, b"")


def test_completion_offers_commands(cli):
    assert "_MEMKIT_COMPLETE" in cli("completion", "zsh").stdout
    asking = {"_MEMKIT_COMPLETE": "bash_complete", "COMP_WORDS": "memkit sea", "COMP_CWORD": "1"}
    assert cli(env=asking).stdout == "plain,search\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_examples(name):
    from memkit.cli import cli

    assert f"memkit {name}" in cli.get_command(None, name).examples
