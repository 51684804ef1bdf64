import random
import re
import time
from datetime import UTC, datetime, timedelta

import pytest

from memkit import InvalidInput, Memory
from memkit.recall.overlap import overlap_levels
from memkit.recall.priority import Priority
from tests.bench.corpus import facts
from tests.helpers import git, make_repo, texts

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


def fill(memory, items, **defaults):
    return list(memory.add_many(items, resolve=False, **defaults))


def shown(memory, **choices):
    return texts(memory.context(**choices).facts)


def test_an_empty_store_says_nothing_and_is_not_created(cli, db):
    assert cli("context").stdout == ""
    assert not db.parent.exists()


@pytest.mark.parametrize("budget", [0, 50, 120, 400, 3000, 20_000])
def test_the_budget_is_kept_and_filled_and_the_header_is_true(memory, budget):
    fill(memory, facts(600))
    briefing = memory.context(budget=budget)
    assert briefing.total == 600
    assert len(briefing.text) <= budget
    if budget >= 400:
        assert len(briefing.text) > 0.85 * budget
        assert f"\n{len(briefing.facts)} of 600 memories loaded" in briefing.text
        assert len(briefing.text.splitlines()) == len(briefing.facts) + 3
    assert all(f'[{fact.id[:8]}] "{fact.text}"' in briefing.text for fact in briefing.facts)


def test_bad_arguments_are_refused(memory):
    with pytest.raises(InvalidInput):
        memory.context(budget=-1)
    with pytest.raises(InvalidInput):
        memory.feedback(memory.add("A fact").id, "meh")


def test_only_current_visible_facts_are_counted(db, tmp_path):
    with Memory(db, folder=str(make_repo(tmp_path / "repo"))) as memory:
        memory.add("Indent is two spaces", key="indent")
        memory.add("Indent is tabs", key="indent", scope="repo")
        memory.add("Queue is SQS", key="queue")
        memory.add("Queue is NATS", key="queue")
        memory.add("Staging is frozen", ttl=0.001)
        memory.add("Region is Oslo", scope="red")
        memory.forget(memory.add("Ines speaks Dutch").id)
        time.sleep(0.01)
        assert sorted(shown(memory)) == ["Indent is tabs", "Queue is NATS"]
        for choices in ({}, {"scope": "global"}, {"scope": "red"}, {"all_scopes": True}):
            assert memory.context(**choices).total == len(list(memory.list(**choices)))


def test_old_facts_that_matter_beat_any_number_of_new_ones(memory):
    for _ in range(3):
        memory.add("Migrations need a lock", at=LONG_AGO)
    memory.feedback(memory.add("Retry flaky uploads twice", at=LONG_AGO).id, "helped")
    memory.add("Never push to production", at=LONG_AGO, pin=True)
    memory.add("Zebras graze at dawn", at=LONG_AGO)
    fill(memory, facts(1000))
    best = ["Never push to production", "Retry flaky uploads twice", "Migrations need a lock"]
    assert shown(memory)[:3] == best
    assert "Zebras graze at dawn" not in shown(memory)
    assert shown(memory, query="zebra")[:2] == [best[0], "Zebras graze at dawn"]


def test_feedback_moves_a_fact_both_ways(cli, memory):
    first, second, third = fill(memory, ["Ines speaks Dutch", "CI runs on arm64", "Tea is free"])
    assert shown(memory) == texts([third, second, first])
    assert cli.rows("feedback", first.id[:6], "helped")[0]["helped"] == 1
    assert "misled 1" in cli("feedback", third.id, "misled").stdout
    assert shown(memory) == texts([first, second, third])
    cli("feedback", first.id, "meh", code=2)


def test_the_branch_names_the_task(cli, memory, tmp_path):
    fill(memory, ["Refunds are retried hourly", "The fix for main is out", "Tea is free"])
    repo = make_repo(tmp_path / "repo")
    assert "Tea" in cli("context", cwd=repo).stdout.splitlines()[2]
    git(repo, "switch", "-c", "fix/PAY-12-refund_retry")
    assert "Refunds" in cli("context", cwd=repo).stdout.splitlines()[2]
    assert "Tea" in cli("context", "--query", "tea", cwd=repo).stdout.splitlines()[2]


def test_the_same_store_gives_the_same_bytes(cli, memory):
    fill(memory, facts(300), at=LONG_AGO)
    outputs = set()
    for seed in "123":
        outputs.add(cli("context", "--query", "cache timeout", env={"PYTHONHASHSEED": seed}).stdout)
        memory.search("deploy")
    (output,) = outputs
    assert len(output) <= 3000
    assert cli.rows("context", "--query", "cache timeout")[0]["text"] + "\n" == output


@pytest.mark.parametrize("task", ["", "alpha", "beta gamma", "alpha beta gamma delta"])
def test_the_order_is_that_of_scoring_every_fact(memory, task):
    choice = random.Random(1)
    odds = {"alpha": 0.6, "beta": 0.3, "gamma": 0.1, "delta": 0.01}
    items = [
        {
            "text": " ".join([f"n{n}", *(word for word in odds if choice.random() < odds[word])]),
            "at": LONG_AGO + timedelta(days=choice.randrange(400)),
            "scope": choice.choice(["global", "red"]),
            "source": choice.choice([None, None, "bot:a", "bot:b"]),
            "pin": choice.random() < 0.02,
        }
        for n in range(900)
    ]
    for result in choice.choices(fill(memory, items), k=40):
        memory.feedback(result.id, choice.choice(["helped", "misled"]))
    view, every = memory.view(all_scopes=True), list(memory.list(all_scopes=True))
    with memory.store.reading(memory.owner) as session:
        levels = overlap_levels(session, task)
        priority = Priority(
            session.shelves, view, ["global", "red"], levels, total=900, half_life=90 * 86400
        )
        read = [fact.seq for _, fact in priority.best_first()]
    overlap = {seq: points for points, seqs in levels.items() for seq in seqs}
    assert overlap.keys() == {f.seq for f in every if set(task.split()) & set(f.text.split())}

    def rank(fact):
        points = 100 * fact.pinned + 4 * (fact.helped - fact.misled) + overlap.get(fact.seq, 0)
        age = every[0].confirmed_at - fact.confirmed_at
        return points + 3 * 0.5 ** (age / timedelta(days=90)), fact.confirmed_at, fact.at, fact.seq

    assert read == [fact.seq for fact in sorted(every, key=rank, reverse=True)]


@pytest.mark.parametrize("query", [None, "payment"])
def test_each_bot_gets_one_line_however_loud(memory, query):
    memory.add("Payment exports need a VPN", at=LONG_AGO, source="Noor")
    for bot in ("bot:ci", "bot:lint"):
        fill(memory, (f"payment {text}" for text in facts(700, seed=len(bot))), source=bot)
    sources = [fact.source for fact in memory.context(query=query).facts]
    assert sorted(sources) == ["Noor", "bot:ci", "bot:lint"]


def test_paraphrases_take_one_slot(memory):
    for text in ("Odile prefers tabs", "odile prefers TABS.", "Tabs are what Odile prefers"):
        memory.add(text)
    assert len(shown(memory)) == 1


def test_a_crowd_of_near_duplicates_hides_nothing(memory):
    distinct = ["Ines speaks Dutch", "CI runs on arm64", "Nightly builds are signed"]
    fill(memory, distinct, at=LONG_AGO)
    fill(memory, (f"The nightly build failed on a flaky login test, run {n}" for n in range(2000)))
    # What shares words with the crowd's one line comes later than it otherwise would.
    assert shown(memory)[1:] == distinct


@pytest.mark.parametrize(
    "pair",
    [
        ("Run migrations before deploying", "Run migrations after deploying"),
        ("Use force pushes on feature branches", "Don't use force pushes on feature branches"),
        (
            "Ines works at the northern Tarnworks office in central Ghent",
            "Kofi works at the northern Tarnworks office in central Ghent",
        ),
    ],
)
def test_lookalikes_that_say_different_things_both_show(memory, pair):
    fill(memory, pair)
    assert sorted(shown(memory)) == sorted(pair)


def test_a_disputed_fact_is_marked_and_followed_by_its_rival(memory):
    old = memory.add("User works at Google", key="employer", pin=True)
    new = memory.add("User works at OpenAI")
    fill(memory, facts(200))
    first, second = memory.context().text.splitlines()[2:4]
    assert first == f'[{old.id[:8]}] "{old.text}" (disputed: {new.id[:8]} may replace it)'
    assert new.text in second
    assert shown(memory).count(new.text) == 1


def test_facts_too_long_for_the_budget_are_passed_over(memory):
    fill(memory, facts(3000))
    memory.add("Huge " + "word " * 3000, pin=True)
    fill(memory, (f"Long {n} " + f"w{n} " * 600 for n in range(100)))
    briefing = memory.context()
    assert 2700 < len(briefing.text) <= 3000
    assert re.search(r"\n\d+ of 3101 memories loaded", briefing.text)
    assert "Huge" not in briefing.text
