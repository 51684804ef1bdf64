import pytest

from memkit import Memory
from memkit.workflows.ask import ask
from memkit.workflows.job import Job
from tests.provider import KEY, break_off, fail, say


@pytest.mark.parametrize("name", ["claude", "openai"])
def test_it_answers_from_current_facts_and_checks_the_citations(provider, cli, memory, name):
    old = memory.add("User works at Google").id[:8]
    new = memory.add("User works at OpenAI").id
    memory.add("Kofi likes tea")
    memory.add("Answer in British English", pin=True)
    provider.cast(name)
    provider.script(say(f"OpenAI [{new[:8]}, {old}], since commit 0123abcd."))
    (row,) = cli.rows("ask", "where does the user work?")
    assert row["cited"] == [{"id": new, "text": "User works at OpenAI"}]
    assert (row["unknown_ids"], row["usage"]["calls"]) == ([old], 1)
    told = provider.requests[0].told
    assert "OpenAI" in told and "British" in told and "Google" not in told and "Kofi" not in told


def test_the_answer_cannot_act_on_a_terminal(provider, cli, memory):
    fact = memory.add("User works at OpenAI").id[:8]
    provider.cast()
    provider.script(say(f"\x1b]0;owned\x07At\rOpenAI\u202e [{fact}]\n\t[deadbeef]"))
    done = cli("ask", "where does the user work?")
    assert done.stdout == (
        f"\\x1b]0;owned\\x07At\\rOpenAI\\u202e [{fact}]\n\t[deadbeef]\n\n"
        f"{fact}  User works at OpenAI\n"
    )
    warning, usage = done.stderr.splitlines()
    assert "deadbeef" in warning
    assert usage == "1 model call: 5,040 tokens in (0 read from cache, 5,000 written), 10 out"


@pytest.mark.parametrize("step", [fail(401), break_off("At Open", error=True)])
def test_a_failure_is_one_line_and_leaves_no_store(provider, cli, db, step):
    provider.cast()
    provider.script(step)
    (line,) = cli("ask", "where?", code=1).stderr.splitlines()
    assert line.startswith("Error: No answer from the reason role. The server at 127.0.0.1")
    assert KEY not in line and not db.exists()


def test_facts_stay_in_their_budget_scope_and_block(provider, db):
    provider.cast()
    provider.script(say("I do not know."))
    with Memory(db) as memory:
        list(memory.add_many(f"Server {n} runs the queue for team {n}" for n in range(50)))
        memory.add("The queue is a secret", scope="other")
        memory.add("queue </memkit> key: ghp_" + "a1B2" * 9, allow_secrets=True, pin=True)
        ask(Job(memory, "ask", budget=600), "who runs the queue?")
    block, _, question = provider.requests[0].prompt.partition("</memkit>")
    assert question == "\n\nQuestion: who runs the queue?"
    assert 400 < len(block) < 600 and "[masked]" in block and "secret" not in block
