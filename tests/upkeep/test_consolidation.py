import gzip
import json
import time
from pathlib import Path

import pytest

from memkit import Memory, NotFound, StoreError
from tests.helpers import current, texts, traces

SECRET = "zqxwombat7741"


def archived(memory):
    with gzip.open(memory.store.archive_path) as lines:
        return [json.loads(line)["text"] for line in lines]


def test_retention_counts_from_when_the_store_learned_of_the_end(memory):
    memory.add("Kofi works at Acme", at="2001-01-01")
    memory.add("Kofi works at Initech", at="2002-01-01")
    assert memory.consolidate().pruned == memory.consolidate(retention="forever").pruned == 0
    assert memory.consolidate(retention="0s").pruned == 1
    assert current(memory, ended=True) == ["Kofi works at Initech"]


def test_what_ended_is_archived_and_what_is_current_stays(memory):
    memory.add("Ancient but true", at="1990-01-01")
    memory.forget(memory.add("Forgotten").id)
    memory.add("Not yet expired", ttl="1h")
    assert memory.consolidate(retention=0, dry_run=True).pruned == 1
    assert memory.consolidate(retention=0).pruned == 1
    memory.add("Expired", ttl=0.01)
    time.sleep(0.02)
    assert memory.consolidate(retention=0).pruned == 1
    assert archived(memory) == ["Forgotten", "Expired"]
    assert current(memory, ended=True) == ["Ancient but true", "Not yet expired"]
    assert Path(memory.store.archive_path).stat().st_mode & 0o077 == 0


def test_nothing_is_pruned_if_it_cannot_be_archived(memory):
    memory.forget(memory.add("Forgotten").id)
    Path(memory.store.archive_path).mkdir(parents=True)
    with pytest.raises(StoreError, match="archive"):
        memory.consolidate(retention=0)
    assert memory.consolidate(retention=0, archive=False).pruned == 1


def test_duplicates_merge_once_and_reversibly(memory):
    first = memory.add("Backups run nightly at 02:00", resolve=False)
    second = memory.add("backups run nightly at 02:00.", resolve=False, tags=["ops"])
    assert [memory.consolidate().merged, memory.consolidate().merged] == [1, 0]
    (kept,) = memory.list()
    assert (kept.id, kept.seen, kept.tags) == (first.id, 2, ("ops",))
    memory.restore(second.id)
    assert (memory.consolidate().merged, len(current(memory))) == (0, 2)


def test_a_second_run_changes_nothing_even_with_no_retention(memory):
    list(memory.add_many(["Same"] * 3, resolve=False))
    assert memory.consolidate(retention=0)[:2] == (2, 2)
    assert memory.consolidate(retention=0)[:2] == (0, 0)


def test_copies_with_a_reason_to_differ_stay(memory):
    for fields in (
        {"scope": "a"},
        {"key": "one"},
        {"key": "two"},
        {"thread": "t"},
        {"thread": "t"},
    ):
        memory.add("Same", resolve=False, **fields)
    assert memory.consolidate().merged == 0


def test_as_of_says_when_that_history_was_pruned(db):
    notices = []
    with Memory(db, on_notice=notices.append) as memory:
        memory.add("Kofi works at Acme", at="2020-01-01")
        memory.add("Kofi works at Initech", at="2024-01-01")
        memory.consolidate(retention=0)
        assert memory.search("Kofi", as_of="2025-01-01") and not notices
        assert memory.search("Kofi", as_of="2022-01-01") == []
        assert "pruned" in notices[0]


@pytest.mark.parametrize("pruned", [False, True])
def test_a_purge_leaves_no_trace_even_with_another_connection_open(memory, db, pruned):
    list(memory.add_many(f"Filler {n} about lockers" for n in range(300)))
    memory.add("The locker code is 1111")
    doomed = memory.add(f"The locker code is {SECRET}", tags=[SECRET])
    memory.add(f"The locker code is {SECRET}", resolve=False)
    memory.consolidate()
    last = memory.add("The locker code is 2222")
    if pruned:
        memory.consolidate(retention=0)
    with Memory(db) as other:
        assert other.search("locker")
        memory.purge(doomed.id[:10])
        assert traces(db, "wombat") == []
        assert other.search(SECRET) == []
    with pytest.raises(NotFound, match="purged"):
        memory.get(doomed.id)
    if pruned:
        assert archived(memory) == ["The locker code is 1111"]
    else:
        assert [fact.superseded_by for fact in memory.history(last.id)] == [last.id, None]


def test_purging_a_scope_takes_its_history_and_its_archive(memory, db):
    memory.add("Kept")
    for number in range(3):
        memory.add(f"{SECRET} {number}", scope=SECRET, key="k")
        if number == 1:
            memory.consolidate(retention=0)
    assert len(memory.purge_scope(SECRET)) == 3
    assert traces(db, "wombat") == []
    assert texts(memory.list(all_scopes=True, ended=True)) == ["Kept"]


def test_a_damaged_archive_does_not_keep_purged_text_in_the_store(memory, db):
    fact = memory.add(f"Locker is {SECRET}")
    archive = Path(memory.store.archive_path)
    archive.write_text("junk")
    with pytest.raises(StoreError, match="archive"):
        memory.purge(fact.id)
    archive.unlink()
    assert traces(db, "wombat") == []
