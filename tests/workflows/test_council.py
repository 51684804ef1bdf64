import json

from tests.helpers import current
from tests.provider import fail, give, named, say

VERDICT = give(agreements=["Cost matters."], disagreements=[], recommendation="Use NATS.")


def test_it_debates_sums_up_blind_and_only_disputes_a_person(provider, cli, memory):
    old = memory.add("The job queue is Redis")
    provider.cast("claude", second="openai")
    provider.script(
        say(f"As Claude Opus 5.6, by Anthropic, I say keep it [{old.id[:8]}]."),
        named("gpt-7-mini", say("I, gpt-7-mini from OpenAI, say NATS.")),
        say("Fair."),
        say("Agreed."),
        VERDICT,
        give(facts=["The job queue is NATS", ""]),
    )
    (row,) = cli.rows("council", "which job queue?")
    roles = [request.role for request in provider.requests]
    assert roles == ["reason", "second", "reason", "second", "reason", "fast"]
    assert "keep it" in provider.requests[1].prompt and "say NATS" in provider.requests[2].prompt
    summing_up = provider.requests[4]
    assert len(summing_up.body["messages"]) == 1 and "say NATS" in summing_up.prompt
    for name in ("claude", "opus", "anthropic", "gpt", "mini", "openai"):
        assert name not in summing_up.told.lower()
    assert [speech["speaker"] for speech in row["debate"]] == ["A", "B", "A", "B"]
    assert (row["recommendation"], row["cited"][0]["id"]) == ("Use NATS.", old.id)
    (learned,) = row["learned"]
    assert (learned["disputed"], memory.get(learned["id"]).source) == (
        [old.id],
        "bot:model:council",
    )
    assert current(memory) == ["The job queue is NATS", "The job queue is Redis"]


def test_a_model_under_discussion_keeps_its_name(provider, cli, db):
    provider.cast()
    provider.script(say("Claude is dear."), say("No."), VERDICT)
    printed = cli("council", "--rounds", 1, "--no-learn", "Buy Claude seats?").stdout
    assert "Claude is dear." in provider.requests[2].prompt and not db.exists()
    assert printed == (
        "Round 1: A (reason)\nClaude is dear.\n\nRound 1: B (fast)\nNo.\n\n"
        "Agreements\n- Cost matters.\n\nDisagreements\nNone.\n\nRecommendation\nUse NATS.\n"
    )


def test_a_failure_in_the_debate_stores_nothing(provider, cli, db):
    provider.cast(second="openai")
    provider.script(say("Redis."), fail(503))
    (line,) = cli("council", "which queue?", code=1).stderr.splitlines()
    assert "second role" in line and not db.exists()


def test_the_verdict_survives_a_failure_to_distil_it(provider, cli):
    provider.cast()
    provider.script(say("Redis."), say("NATS."), VERDICT, say("Gladly!"))
    done = cli("council", "--rounds", 1, "--json", "which queue?", code=1)
    assert json.loads(done.stdout)["recommendation"] == "Use NATS."
    assert "fast role" in done.stderr
