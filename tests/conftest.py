import json
import os
import subprocess
import sys
from inspect import signature
from pathlib import Path

import pytest

from memkit import Memory

pytest_plugins = ["tests.executable", "tests.postgres", "tests.provider"]

ROOT = Path(__file__).resolve().parents[1]
# Nothing that these check depends on the store.
SQLITE_ONLY = (
    "tests.agents.test_guard",
    "tests.build",
    "tests.models",
    "tests.recall.semantic.test_failures",
    "tests.recall.semantic.test_minilm",
    "tests.workflows",
)


@pytest.fixture(autouse=True)
def scratch_home(tmp_path_factory, monkeypatch):
    """No test reads the developer's settings, or can write to their store."""
    home = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(("MEMKIT_", "ANTHROPIC_", "OPENAI_")) and "_TEST_" not in name:
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    return home


def pytest_generate_tests(metafunc):
    """A test of `memory` or `cli` runs on both stores. One that names `db` is about the file."""
    names_the_file = "db" in signature(metafunc.function).parameters
    far_above_the_store = metafunc.module.__name__.startswith(SQLITE_ONLY)
    if "backend" in metafunc.fixturenames and not (names_the_file or far_above_the_store):
        marker = metafunc.definition.get_closest_marker("backends")
        metafunc.parametrize("backend", marker.args if marker else ("sqlite", "postgres"))


def pytest_configure(config):
    config.addinivalue_line("markers", "backends(*names): the only stores that a test runs on")


@pytest.fixture
def backend():
    return "sqlite"


@pytest.fixture
def db(backend, request, tmp_path):
    if backend == "postgres":
        return request.getfixturevalue("postgres_url")
    return tmp_path / "store" / "facts.db"


@pytest.fixture
def memory(db, tmp_path):
    with Memory(db, folder=str(tmp_path)) as opened:
        yield opened


class CommandLine:
    """Runs memkit as a real process on the test's store."""

    def __init__(self, db, folder):
        self.argv = [sys.executable, "-m", "memkit", "--db", str(db)]
        self.folder = folder

    def start(self, *args, **options):
        options.setdefault("cwd", self.folder)
        environment = {**os.environ, "PYTHONPATH": str(ROOT), **options.pop("env", {})}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([*self.argv, *map(str, args)], env=environment, **streams | options)

    def __call__(self, *args, stdin=b"", code=0, **options):
        process = self.start(*args, **options)
        out, err = process.communicate(stdin.encode() if isinstance(stdin, str) else stdin, 120)
        done = subprocess.CompletedProcess(args, process.returncode, out.decode(), err.decode())
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == code, done.stderr
        return done

    def rows(self, *args, **options):
        return [json.loads(line) for line in self(*args, "--json", **options).stdout.splitlines()]

    def texts(self, *args, **options):
        return [row["text"] for row in self.rows(*args, **options)]


@pytest.fixture
def cli(db, tmp_path):
    return CommandLine(db, tmp_path)
