import os
from pathlib import Path

import pytest

from memkit import Memory
from memkit.activity import log_path
from tests.helpers import texts, traces


@pytest.fixture
def log(memory):
    return Path(log_path(memory.store))


def kinds(log):
    return [line.split("\t")[3] for line in log.read_text().splitlines()]


def test_reads_updates_and_archivals_are_logged_privately(memory, log):
    memory.add("Queue is SQS", key="queue")
    new = memory.add("Queue is NATS", key="queue")
    memory.search("queue")
    memory.context()
    memory.forget(new.id)
    memory.consolidate(retention="0s")
    assert kinds(log) == ["update", "search", "context", "forget", "archive"]
    assert log.stat().st_mode & 0o777 == 0o600


def test_no_text_is_logged(memory, db):
    fact = memory.add("Locker code is zqxwombat7741")
    memory.search("zqxwombat7741 postgres://app:fakeHeron82@db.invalid")
    memory.context(query="zqxwombat7741")
    memory.purge(fact.id)
    assert traces(db, "zqxwombat7741") == traces(db, "fakeHeron82") == []


def test_dry_runs_log_nothing(memory, log):
    memory.forget(memory.add("Tea is free").id)
    memory.add("Queue is SQS", key="queue")
    before = log.read_bytes()
    with memory.rehearsal() as twin:
        twin.add("Queue is NATS", key="queue")
        twin.search("queue")
    assert memory.consolidate(retention="0s", dry_run=True).pruned == 1
    assert log.read_bytes() == before


@pytest.mark.parametrize("obstruct", [os.mkdir, os.mkfifo])
def test_a_log_that_cannot_be_written_stops_nothing(memory, log, obstruct):
    memory.add("Tea is free")
    obstruct(log)
    assert texts(memory.search("tea")) == ["Tea is free"]
    assert memory.usage().never_used == 1
    memory.consolidate()


def test_usage_tells_used_from_never_used_and_misleading(memory, db, log):
    tea, ci, _, gone = memory.add_many(["Tea is free", "CI runs on arm64", "Ines sings", "Tea ran"])
    for query in ("tea", "tea", "arm64"):
        memory.search(query)
    memory.forget(gone.id)
    memory.feedback(ci.id, "misled")
    with log.open("ab") as file:
        file.write(b"\xff torn\n1\tdefault\tdefault\tsearch\t0\t" + tea.id[:3].encode())
    usage = memory.usage()
    assert usage[:3] == (2, 1, 1)
    assert [(fact.id, times) for fact, times in usage.most_used] == [(tea.id, 2), (ci.id, 1)]
    assert texts(usage.oldest_never_used) == ["Ines sings"]
    assert texts(usage.most_misleading) == ["CI runs on arm64"]
    with Memory(db, user="other") as other:
        assert other.usage()[:3] == (0, 0, 0)


def test_consolidation_bounds_the_log_and_keeps_the_counts(memory, log):
    early, often = memory.add_many(["Tea is free", "CI runs on arm64"])
    memory.search("tea")
    for round_number in (1, 2):
        for _ in range(1500):
            memory.activity.record("search", [often.id] * 10)
        memory.consolidate()
        assert log.stat().st_size < 130_000
        counts = [(fact.id, times) for fact, times in memory.usage().most_used]
        assert counts == [(often.id, 15_000 * round_number), (early.id, 1)]
    assert log.stat().st_mode & 0o777 == 0o600
