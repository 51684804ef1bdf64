import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from memkit import InvalidInput, Memory
from tests.helpers import current

pytestmark = pytest.mark.backends("sqlite")


@pytest.fixture
def filled(db, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    with Memory(db) as memory:
        list(memory.add_many(["User works at Google", "User works at OpenAI", "Tea is nice"]))
    return db


def problems(cli, *args, code):
    return [row for row in cli.rows("doctor", *args, code=code) if row["status"] != "ok"]


def test_a_healthy_or_missing_store_has_no_problems(cli, filled):
    assert problems(cli, code=0) == problems(cli, "--db", filled.with_name("none"), code=0) == []


@pytest.mark.parametrize(
    "damage",
    [
        "INSERT INTO postings (postings) VALUES ('delete-all')",
        "DROP TABLE postings",
        "DELETE FROM rivals",
        "UPDATE terms SET facts = 9",
        "DELETE FROM scopes",
        "UPDATE facts SET subject = 'stale'",
    ],
)
def test_derived_indexes_are_checked_and_rebuilt(cli, filled, damage):
    before = cli.rows("search", "user work")
    with closing(sqlite3.connect(filled, isolation_level=None)) as raw:
        raw.execute(damage)
    (problem,) = problems(cli, code=1)
    assert "--rebuild" in problem["remedy"]
    assert problems(cli, "--rebuild", code=0) == []
    assert cli.rows("search", "user work") == before
    assert cli.rows("add", "User works at Acme")[0]["action"] == "update"


def test_a_damaged_file_is_reported_and_never_overwritten(cli, filled):
    damaged = bytes(100) + filled.read_bytes()[100:]
    filled.write_bytes(damaged)
    (problem,) = problems(cli, code=1)
    assert "restore a backup" in problem["detail"]
    cli("doctor", "--rebuild", code=1)
    assert filled.read_bytes() == damaged


def test_permissions_and_settings_come_with_remedies(cli, filled, scratch_home):
    filled.chmod(0o644)
    config = scratch_home / "config" / "memkit" / "config.toml"
    config.parent.mkdir(parents=True)
    config.write_text('retension = "1d"')
    misspelt, exposed = problems(cli, code=1)
    assert "retension" in misspelt["detail"] and "chmod 600" in exposed["remedy"]
    config.write_text('retention = "soon"')
    assert problems(cli, code=1)[0]["check"] == "settings"


def test_a_backup_during_writes_is_whole_and_private(filled, tmp_path):
    copy = tmp_path / "backups" / "copy.db"
    with Memory(filled) as writer, Memory(filled) as memory, ThreadPoolExecutor() as pool:
        writing = pool.submit(lambda: [writer.add(f"Value {n}", key="k") for n in range(200)])
        memory.add("Value first", key="k")
        memory.backup(copy)
        writing.result()
        for target, replace in ((copy, False), (filled, True)):
            with pytest.raises(InvalidInput):
                memory.backup(target, replace=replace)
    assert copy.stat().st_mode & 0o077 == 0
    with Memory(copy) as restored:
        assert len(current(restored)) == 3
        assert restored.store.examine()[0].status == "ok"


def test_stats_counts_facts_and_their_use(cli, filled):
    (tea,) = cli.rows("search", "tea")
    cli("feedback", tea["id"], "misled")
    (stats,) = cli.rows("stats")
    counts = [stats[name] for name in ("current", "superseded", "used", "never_used", "misleading")]
    assert (counts, stats["scopes"]) == ([2, 1, 1, 1, 1], {"global": 2})
    assert "Tea is nice" in cli("stats").stdout.partition("Most misleading")[2]
