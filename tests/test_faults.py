import json
import os
import resource
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from memkit import Memory
from tests import faults
from tests.helpers import current


@pytest.fixture
def argv(executable, db):
    return [str(executable), "--db", str(db)]


def test_a_crowd_meets_no_lock_error_and_leaves_one_value_per_slot(argv, db):
    assert faults.crowd(argv, db, writers=16, rounds=1) == ([], [1] * 5)


def test_racing_writers_leave_one_row_and_an_unbroken_history(argv, memory):
    def add(args):
        subprocess.run([*argv, "add", *args], check=True, capture_output=True)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, [["CI runs on arm64"]] * 8))
        list(pool.map(add, [["--key", "n", f"Build number is {n}"] for n in range(8)]))
    build, ci = memory.list()
    chain = memory.history(build.id)
    assert (ci.seen, len(chain)) == (8, 8)
    assert [fact.superseded_by for fact in chain] == [*(fact.id for fact in chain[1:]), None]


def test_threads_can_share_one_memory(memory):
    with ThreadPoolExecutor(8) as pool:
        list(
            pool.map(
                lambda n: memory.add(f"Value {n}", key="k") and memory.search("value"), range(64)
            )
        )
    assert (len(current(memory)), len(current(memory, ended=True))) == (1, 64)


def test_every_acknowledged_fact_survives_a_kill(argv, db):
    acknowledged, lost = faults.kills(argv, db, times=8)
    assert acknowledged and not lost


def test_a_full_disk_is_named_and_loses_nothing(argv, db):
    def fill_the_disk_at_two_megabytes():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000))

    subprocess.run([*argv, "add", "First"], check=True, capture_output=True)
    done = subprocess.run(
        [*argv, "add", "--json"],
        input="".join(f"Sensor{n} is in Oslo\n" for n in range(20_000)),
        preexec_fn=fill_the_disk_at_two_megabytes,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "full" in done.stderr and "Traceback" not in done.stderr
    with Memory(db) as memory:
        stored = {fact.id for fact in memory.list()}
        assert memory.add("Room again").action == "add"
    acknowledged = {json.loads(line)["id"] for line in done.stdout.splitlines()}
    assert acknowledged and acknowledged < stored


def test_a_read_only_store_is_read_and_refuses_writes(argv, db):
    with Memory(db) as memory:
        memory.add("First")
    subprocess.run([*argv, "--version"], check=True, capture_output=True)
    db.chmod(0o400)
    db.parent.chmod(0o500)
    if os.geteuid() == 0:  # Permissions bind root only once it gives up its capabilities.
        argv = ["setpriv", "--bounding-set=-all", "--inh-caps=-all", *argv]
    read = subprocess.run([*argv, "search", "first"], capture_output=True, text=True)
    write = subprocess.run([*argv, "add", "Second"], capture_output=True, text=True)
    db.parent.chmod(0o700)
    assert "First" in read.stdout, read.stderr
    assert write.returncode == 1 and "read-only" in write.stderr


def test_a_huge_line_is_refused_and_the_next_is_stored(argv, memory):
    done = subprocess.run(faults.endless_line(argv, megabytes=50), capture_output=True, text=True)
    assert done.returncode == 1 and "line 1: The fact is over the limit" in done.stderr
    assert current(memory) == ["After"]
