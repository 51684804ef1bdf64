import sys

import pytest

from tests.build.stand_in import THIS_PYTHON

BUILT_FOR = f"{sys.version_info.major}.{sys.version_info.minor}"
RUNNING_PYTHON = "os.path.realpath(sys.executable)"


def upgrade(stand_ins, python):
    """Leave `python` as the only one, and the remembered interpreter gone."""
    (stand_ins.unpacked() / "python").write_text(f"{stand_ins.folder}/uninstalled/python\n")
    (stand_ins.bin / "python3").unlink()
    if python:
        (stand_ins.bin / "python3").symlink_to(python)


def assert_one_sentence(done, *phrases):
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert all(phrase in done.stderr for phrase in phrases), done.stderr


@pytest.fixture
def memkit(stand_ins):
    memkit = stand_ins.build()
    stand_ins.value(memkit, "1")
    return memkit


def test_a_vanished_interpreter_is_replaced(stand_ins, memkit):
    upgrade(stand_ins, THIS_PYTHON)
    assert stand_ins.value(memkit, RUNNING_PYTHON) == str(THIS_PYTHON)
    assert (stand_ins.unpacked() / "python").read_text() == f"{THIS_PYTHON}\n"


def test_a_shim_that_does_not_work_is_passed_over(stand_ins, memkit):
    upgrade(stand_ins, THIS_PYTHON)
    shim = stand_ins.bin / f"python{BUILT_FOR}"
    shim.write_text("#!/bin/sh\nread -r swallowed; echo 'version not installed' >&2; exit 127")
    shim.chmod(0o755)
    assert stand_ins.value(memkit, "input()", stdin="kept\n") == "kept"


def test_without_any_python_it_fails_aloud(stand_ins, memkit):
    upgrade(stand_ins, None)
    assert_one_sentence(stand_ins.run(memkit, ""), "needs Python 3.11 or newer")


def test_a_wrong_memkit_python_is_named(stand_ins, memkit):
    assert_one_sentence(stand_ins.run(memkit, "", MEMKIT_PYTHON="/no/python"), "/no/python")


def test_the_python_that_the_wheels_fit_is_preferred(stand_ins, memkit, other_python):
    upgrade(stand_ins, other_python)
    path = f"{stand_ins.bin}:{THIS_PYTHON.parent}"
    assert stand_ins.value(memkit, RUNNING_PYTHON, PATH=path) == str(THIS_PYTHON)


def test_memkit_python_holds_only_while_it_is_set(stand_ins, other_python):
    memkit = stand_ins.build()
    for _ in range(2):
        assert stand_ins.value(memkit, RUNNING_PYTHON, MEMKIT_PYTHON=other_python) == str(
            other_python
        )
        assert stand_ins.value(memkit, RUNNING_PYTHON) == str(THIS_PYTHON)


def test_another_version_runs_and_caches_its_own_bytecode(stand_ins, memkit, other_python):
    upgrade(stand_ins, other_python)
    assert stand_ins.value(memkit, RUNNING_PYTHON, PYTHONDONTWRITEBYTECODE="1") == str(other_python)
    assert len(list(stand_ins.unpacked().rglob("cli.*.pyc"))) == 2


def test_a_wheel_that_does_not_fit_says_what_to_do(stand_ins, memkit, other_python):
    upgrade(stand_ins, other_python)
    done = stand_ins.run(memkit, "import Stemmer")
    assert_one_sentence(done, f"for Python {BUILT_FOR}", "make install", "MEMKIT_PYTHON")

    (stand_ins.bin / f"python{BUILT_FOR}").symlink_to(THIS_PYTHON)
    assert stand_ins.run(memkit, "import Stemmer").returncode == 0


def test_a_build_for_another_platform_says_what_to_do(stand_ins):
    memkit = stand_ins.build(platform="linux-riscv64", extension_suffix=".riscv64.so")
    assert_one_sentence(stand_ins.run(memkit, "import numpy"), "linux-riscv64", "make install")


def test_other_import_errors_are_not_blamed_on_python(stand_ins, memkit):
    assert "No module named 'misspelt'" in stand_ins.run(memkit, "import misspelt").stderr
