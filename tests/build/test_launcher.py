import os
import shutil
import signal
import stat
import subprocess
import sys

import pytest

from tests.build.stand_in import THIS_PYTHON

FIRST_AND_LATER_RUN = range(2)


@pytest.fixture
def memkit(stand_ins):
    return stand_ins.build()


def test_arguments_and_stdin_arrive_untouched(stand_ins, memkit):
    arguments = ["", "two words", "*", "$HOME", "-c", "it's\n"]
    for _ in FIRST_AND_LATER_RUN:
        seen = stand_ins.value(memkit, "[sys.argv[2:], sys.stdin.read()]", *arguments, stdin="a\nb")
        assert seen == str([arguments, "a\nb"])


def test_exit_status_exit_handlers_and_buffered_output_survive(stand_ins, memkit):
    code = "import atexit; atexit.register(print, 'last'); print('first'); sys.exit(7)"
    for _ in FIRST_AND_LATER_RUN:
        done = stand_ins.run(memkit, code)
        assert (done.returncode, done.stdout) == (7, "first\nlast\n")


def test_a_signal_reaches_the_program_itself(stand_ins, memkit):
    for _ in FIRST_AND_LATER_RUN:
        with stand_ins.start(memkit, "print(os.getpid(), flush=True); input()") as process:
            assert int(process.stdout.readline()) == process.pid
            process.terminate()
            assert process.wait() == -signal.SIGTERM


def test_later_runs_neither_search_for_python_nor_read_the_archive(stand_ins, memkit):
    stand_ins.value(memkit, "1")
    (stand_ins.bin / "python3").unlink()
    memkit.write_bytes(memkit.read_bytes().partition(b"PK\3\4")[0])
    assert stand_ins.value(memkit, "sys.executable") == str(THIS_PYTHON)


def test_nothing_is_loaded_from_the_working_directory_or_pythonpath(stand_ins, memkit):
    project = stand_ins.folder / "project"
    project.mkdir()
    for module in ("memkit", "json", "sqlite3", "zipfile", "fcntl", "sitecustomize"):
        (project / f"{module}.py").write_text("raise SystemExit('shadowed')")
    (project / "python3").write_text("#!/bin/sh\necho shadowed")
    (project / "python3").chmod(0o755)
    careless = {"PYTHONPATH": project, "PATH": f".::{stand_ins.bin}", "XDG_CACHE_HOME": "cache"}
    for _ in FIRST_AND_LATER_RUN:
        folder = stand_ins.value(memkit, "unpacked.current_folder()", cwd=project, **careless)
        assert folder == str(stand_ins.unpacked())


def test_it_is_still_a_zipapp(stand_ins, memkit):
    done = subprocess.run(
        [sys.executable, memkit, "print(sys.flags.isolated)"],
        env=stand_ins.environment,
        capture_output=True,
        text=True,
    )
    assert (done.stdout, done.stderr) == ("1\n", "")


def test_the_cache_is_private(stand_ins, memkit):
    stand_ins.cache.mkdir(parents=True)
    stand_ins.cache.chmod(0o777)
    stand_ins.value(memkit, "1")
    assert stat.S_IMODE(stand_ins.cache.stat().st_mode) == 0o700


def test_an_unusable_cache_falls_back_to_a_private_temporary_folder(stand_ins, memkit):
    folder = stand_ins.value(memkit, "unpacked.current_folder().parent", XDG_CACHE_HOME=memkit)
    assert folder == str(stand_ins.folder / "tmp" / f"memkit-{os.geteuid()}")
    assert stat.S_IMODE(os.stat(folder).st_mode) == 0o700


def test_with_nowhere_to_unpack_it_says_what_to_do(stand_ins, memkit):
    (stand_ins.folder / "tmp" / f"memkit-{os.geteuid()}").symlink_to(stand_ins.bin)
    done = stand_ins.run(memkit, "", XDG_CACHE_HOME=memkit)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert "set XDG_CACHE_HOME" in done.stderr


def test_it_recovers_from_an_interrupted_unpacking_and_an_emptied_cache(stand_ins, memkit):
    half_done = stand_ins.unpacked().with_suffix(".tmp") / "site-packages"
    half_done.mkdir(parents=True)
    (half_done / "_memkit_start.py").write_text("cut sho")
    assert stand_ins.value(memkit, "1") == "1"
    shutil.rmtree(stand_ins.unpacked() / "site-packages")
    assert stand_ins.value(memkit, "2") == "2"


def test_it_runs_without_path_or_home(stand_ins):
    memkit = stand_ins.build(system_bin=stand_ins.bin)
    bare = {"PATH": None, "HOME": None, "TMPDIR": None, "XDG_CACHE_HOME": stand_ins.cache.parent}
    for _ in FIRST_AND_LATER_RUN:
        assert stand_ins.value(memkit, "1", **bare) == "1"


def test_the_stable_path_is_absolute_and_keeps_a_link(stand_ins, memkit):
    link = stand_ins.bin / "mk"
    link.symlink_to(memkit)
    for started_as in ("./mk", "../bin/mk", "mk"):
        argv = stand_ins.value(started_as, "unpacked.stable_argv()", cwd=stand_ins.bin)
        assert argv == str([str(link)])
