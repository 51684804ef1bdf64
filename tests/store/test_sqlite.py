import shutil
import sqlite3
from contextlib import closing

import pytest

from memkit import Memory, StoreError
from memkit.errors import SchemaTooNew, StoreBusy, StoreDamaged
from memkit.store import migrations
from memkit.store.sqlite import connection
from tests.helpers import current

pytestmark = pytest.mark.backends("sqlite")


@pytest.fixture
def stored(db):
    with Memory(db) as memory:
        memory.add("First")
    return db


def run_sql(db, statement):
    with closing(sqlite3.connect(db, isolation_level=None)) as raw:
        return raw.execute(statement).fetchall()


def test_only_a_write_creates_the_store_and_it_is_private(db):
    with Memory(db) as memory:
        assert memory.search("x") == current(memory) == []
        memory.consolidate()
        assert not db.parent.exists()
        memory.add("First")
        assert {path.stat().st_mode & 0o077 for path in (db.parent, *db.parent.iterdir())} == {0}
    assert run_sql(db, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda db: run_sql(db, "PRAGMA user_version = 99"), SchemaTooNew),
        (lambda db: db.write_bytes(bytes(100) + db.read_bytes()[100:]), StoreDamaged),
        (lambda db: run_sql(db, "PRAGMA application_id = 0"), StoreError),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_untouched(stored, spoil, error):
    spoil(stored)
    before = stored.read_bytes()
    with Memory(stored) as memory:
        for use in (memory.search, memory.add):
            with pytest.raises(error, match="not changed"):
                use("fact")
    assert stored.read_bytes() == before


def test_a_migration_applies_whole_or_not_at_all(stored, monkeypatch):
    def use(step):
        for module in (migrations, connection):
            monkeypatch.setattr(module, "MIGRATIONS", (migrations.MIGRATIONS[0], step))
        with Memory(stored) as memory:
            return current(memory)

    with pytest.raises(StoreError):
        use("CREATE TABLE later (x INTEGER); nonsense")
    assert run_sql(stored, "PRAGMA user_version") == [(1,)]
    assert use("CREATE TABLE later (x INTEGER)") == ["First"]
    assert run_sql(stored, "PRAGMA user_version") == [(2,)]


def test_a_writer_blocks_no_reader(stored):
    with (
        Memory(stored) as holder,
        Memory(stored, lock_wait=0.05) as other,
        holder.store.writing(holder.owner),
    ):
        assert current(other) == ["First"]
        with pytest.raises(StoreBusy):
            other.add("Second")


def test_writes_follow_the_path_when_the_files_are_swapped(stored, tmp_path):
    shutil.copy(stored, tmp_path / "backup.db")
    with Memory(stored) as running:
        running.add("Lost with the old files")
        stored.parent.rename(tmp_path / "aside")
        stored.parent.mkdir()
        shutil.copy(tmp_path / "backup.db", stored)
        running.add("After the swap")
        with Memory(stored) as other:
            assert current(other) == ["After the swap", "First"]
