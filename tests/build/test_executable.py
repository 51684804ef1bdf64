"""The real dist/memkit, as a new user meets it."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.build.stand_in import THIS_PYTHON
from tests.executable import ROOT, build_executable

HEAVY = {
    *("anthropic", "openai", "numpy", "pydantic", "httpx2", "mcp", "starlette", "uvicorn"),
    *("socketserver", "asyncio", "psycopg", "dateutil", "snowballstemmer"),
}


@pytest.fixture
def user(tmp_path, executable):
    """The environment of someone with nothing set up, but for the shared unpacked folder."""
    return {
        "HOME": str(tmp_path / "home"),
        "PATH": f"{THIS_PYTHON.parent}:{os.defpath}",
        "XDG_CACHE_HOME": os.environ["XDG_CACHE_HOME"],
    }


def run(argv, env, **options):
    options.setdefault("input", "")
    done = subprocess.run(argv, env=env, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done


def texts(done):
    return [json.loads(line)["text"] for line in done.stdout.splitlines()]


def remembers_and_supersedes(memkit, env, **options):
    run([memkit, "add"], env, input="User works at Google\n", **options)
    run([memkit, "add", "User works at OpenAI"], env, **options)
    found = run([memkit, "search", "where does the user work?", "--json"], env, **options)
    return texts(found) == ["User works at OpenAI"]


def test_a_copy_runs_from_anywhere_through_a_link(executable, user, tmp_path):
    odd = tmp_path / "my tools & 100% $tuff"
    odd.mkdir()
    (tmp_path / "link").symlink_to(shutil.copy(executable, odd))
    assert remembers_and_supersedes("../link", user, cwd=odd)


def test_eight_first_runs_at_once(executable, user, tmp_path):
    user["XDG_CACHE_HOME"] = str(tmp_path / "new cache")
    # A copy, since a rebuild during the test would rightly unpack a second folder.
    executable = shutil.copy(executable, tmp_path)
    facts = [f"Ticket {number} is open" for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda fact: run([executable, "add", "--verbatim"], user, input=fact), facts))
    assert sorted(texts(run([executable, "list", "--json"], user))) == facts
    (folder,) = (path for path in (tmp_path / "new cache" / "memkit").iterdir() if path.is_dir())
    assert (folder / "site-packages" / "anthropic" / "__init__.py").exists()


def test_the_core_works_on_another_python(executable, user, other_python):
    run([executable, "add", "Ana is running marathons"], user)
    upgraded = user | {"MEMKIT_PYTHON": str(other_python)}
    assert remembers_and_supersedes(executable, upgraded)
    stemmed = run([executable, "search", "run marathon", "--json"], upgraded)
    assert texts(stemmed) == ["Ana is running marathons"]
    run([executable, "consolidate"], upgraded)


@pytest.mark.parametrize("arguments", [("add", "User likes tea"), ("search", "tea")])
def test_core_commands_import_nothing_heavy(executable, user, tmp_path, arguments):
    tracing = tmp_path / "tracing-python"
    tracing.write_text(f'#!/bin/sh\nexec "{THIS_PYTHON}" -X importtime "$@"')
    tracing.chmod(0o755)
    run([executable, "add", "User likes green tea"], user)
    trace = run([executable, *arguments], user | {"MEMKIT_PYTHON": str(tracing)}).stderr
    modules = {line.rpartition("|")[2].strip() for line in trace.splitlines()}
    assert "memkit.memory" in modules
    assert not {module.partition(".")[0] for module in modules} & HEAVY
    assert not [name for name in modules if name.startswith(("memkit.server", "memkit.models"))]


def test_shell_completion(executable, user):
    script = run([executable], user | {"_MEMKIT_COMPLETE": "bash_source"}).stdout
    assert "_MEMKIT_COMPLETE=bash_complete" in script
    typed = {
        "_MEMKIT_COMPLETE": "bash_complete",
        "COMP_WORDS": "memkit timer st",
        "COMP_CWORD": "2",
    }
    assert run([executable], user | typed).stdout.split() == ["plain,status"]


def test_the_example_of_make_run_leaves_nothing_behind(executable, user):
    shown = run(["sh", ROOT / "build" / "example.sh", executable], user).stdout
    answer = shown.partition("$ memkit search")[2].partition("\n$ ")[0]
    assert "OpenAI" in answer
    assert "Google" not in answer
    assert not os.path.exists(user["HOME"])


def test_what_the_core_imports_is_precompiled(executable):
    with zipfile.ZipFile(executable) as archive:
        names = set(archive.namelist())
    for package in ("memkit", "conflict_lens", "click"):
        cached = f"__pycache__/__init__.{sys.implementation.cache_tag}.pyc"
        assert f"site-packages/{package}/{cached}" in names


def test_an_unchanged_source_is_not_built_again(executable):
    before = executable.stat().st_mtime_ns
    assert build_executable().stat().st_mtime_ns == before
