import fcntl
import shutil

import pytest

from memkit.upkeep.unpacked import clear_unused, compiled_wheel_advice

CLEAR = "unpacked.clear_unused()"


@pytest.fixture
def old(stand_ins):
    old = stand_ins.build(number=1)
    stand_ins.value(old, "1")
    return old


def test_a_replaced_build_is_removed_once(stand_ins, old):
    new = stand_ins.build(old.name, number=2)
    assert [stand_ins.value(new, CLEAR) for _ in range(2)] == ["1", "0"]
    assert {path.name for path in stand_ins.cache.iterdir()} == {"lock", stand_ins.build_id(2)}


def test_a_build_stays_while_any_copy_holds_it(stand_ins, old):
    copy = shutil.copy(old, stand_ins.folder / "a copy")
    stand_ins.value(copy, "1")
    new = stand_ins.build(old.name, number=2)
    assert stand_ins.value(new, CLEAR) == "0"
    copy.unlink()
    assert stand_ins.value(new, CLEAR) == "1"


def test_a_build_stays_while_a_process_runs_it(stand_ins, old):
    with stand_ins.start(old, "print(flush=True); input(); import Stemmer") as server:
        server.stdout.readline()
        new = stand_ins.build(old.name, number=2)
        assert stand_ins.value(new, CLEAR) == "0"
        server.communicate("\n")
    assert server.returncode == 0
    assert stand_ins.value(new, CLEAR) == "1"


def test_a_moved_copy_unpacks_itself_again(stand_ins, old):
    moved = old.rename(stand_ins.folder / "moved")
    assert stand_ins.value(stand_ins.build(number=2), CLEAR) == "1"
    assert stand_ins.value(moved, "'back'") == "back"


def test_nothing_is_removed_while_another_build_unpacks(stand_ins, old):
    unpacking = stand_ins.unpacked(2).with_suffix(".tmp")
    unpacking.mkdir()
    with open(stand_ins.cache / "lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        stand_ins.value(old, CLEAR)
        assert unpacking.exists()
    stand_ins.value(old, CLEAR)
    assert not unpacking.exists()


def test_other_things_in_the_cache_are_left_alone(stand_ins, old):
    (stand_ins.cache / "models").mkdir()
    stand_ins.value(old, CLEAR)
    assert (stand_ins.cache / "models").exists()


def test_a_pip_install_has_nothing_to_clear_or_explain():
    assert clear_unused() == 0
    assert compiled_wheel_advice() is None
