import json

from tests.provider import fail, give, refuse, say

ACTION, SKIP = give(kind="action", reason="It asks."), give(kind="skip", reason="An advert.")


def message(text="Can you sign?", **fields):
    return json.dumps({"from": "Noor Haddad <noor@example.org>", "text": text, **fields}) + "\n"


def test_only_an_action_gets_a_draft_from_what_is_known_of_its_sender(provider, cli, memory):
    known = memory.add("Noor prefers short replies")
    provider.cast("claude", "openai")
    provider.script(SKIP, ACTION, say("Will do."))
    inbox = message("Buy now", to="me") + message(id=7.0, subject="Budget")
    skipped, action = cli.rows("triage", stdin=inbox)
    assert (skipped["kind"], skipped["draft"], skipped["usage"]["calls"]) == ("skip", None, 1)
    assert (action["id"], action["draft"], action["facts"]) == (7, "Will do.", [known.id])
    assert [request.role for request in provider.requests] == ["fast", "fast", "reason"]
    prompt = provider.requests[2].prompt
    assert "short replies" in prompt and "Budget" in prompt and "Buy now" not in prompt
    assert len(list(memory.list())) == 1


def test_a_draft_cannot_pass_for_another_result(provider, cli):
    provider.cast()
    provider.script(ACTION, say("Yes.\nskip     line 2\x1b[2J"))
    assert cli("triage", stdin=message(subject="Hi\x1b[2J")).stdout.splitlines() == [
        "action   line 1  Noor Haddad <noor@example.org>  Hi\\x1b[2J",
        "         It asks.",
        "         | Yes.",
        "         | skip     line 2\\x1b[2J",
    ]


def test_bad_lines_and_bad_replies_are_reported_by_number(provider, cli):
    provider.cast()
    provider.script(give(kind="urgent", reason=""), refuse(), SKIP)
    lines = ["{\n", "[]\n", '{"text": "Hi"}\n', message("x" * 50_000), message("x" * 600_000)]
    lines += [message(id=[1]), message(), message(), "\r\n", message("", subject="Lunch?")]
    done = cli("triage", "--json", stdin="".join(lines).encode() + b"\xff\n", code=1)
    assert json.loads(done.stdout)["line"] == 10
    numbers = [int(line.split(":")[1].split()[1]) for line in done.stderr.splitlines()]
    assert numbers == [1, 2, 3, 4, 5, 6, 7, 8, 11]


def test_a_provider_failure_stops_it_and_keeps_the_rows_so_far(provider, cli):
    provider.cast()
    provider.script(SKIP, fail(429))
    done = cli("triage", "--json", stdin=message() * 5, code=1)
    assert (len(done.stdout.splitlines()), len(provider.requests)) == (1, 2)
    (line,) = done.stderr.splitlines()
    assert "HTTP 429" in line
