"""A throwaway Postgres cluster on a free loopback port, for fixtures and benchmarks.

    with Cluster() as cluster:
        url = cluster.create_database()

MEMKIT_TEST_PGBIN names the folder of the server's programs, such as a build that has pgvector.
"""

import importlib.util
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import pytest


def find_programs():
    """The folder that holds initdb and pg_ctl, or None if Postgres or its driver is missing."""
    if not importlib.util.find_spec("psycopg"):
        return None
    if chosen := os.environ.get("MEMKIT_TEST_PGBIN"):
        return Path(chosen)
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((path.parent for path in found), key=lambda p: float(p.parent.name), default=None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def run_sql(url, statement):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


class Cluster:
    """`settings` are the server's. Without `durable`, it survives a kill but not a power cut."""

    def __init__(self, *, durable=False, **settings):
        self._programs = find_programs()
        self._settings = {"fsync": "on" if durable else "off", **settings}
        self._numbers = count(1)
        self._account = {}
        self.port = free_port()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="memkit-postgres-"))
        self._data = self.folder / "data"
        if os.geteuid() == 0:  # Postgres refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        try:
            self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
            settings = {"listen_addresses": "127.0.0.1", "unix_socket_directories": ""}
            settings |= {"port": self.port, **self._settings}
            with (self._data / "postgresql.conf").open("a") as file:
                file.writelines(f"{name} = '{value}'\n" for name, value in settings.items())
            # Every other role has to give its password.
            (self._data / "pg_hba.conf").write_text(
                "host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
            )
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "-w", "-l", self.folder / "log", "start")

    def stop(self, mode="fast"):
        """The mode "immediate" is a crash: the next start recovers from the log."""
        if (self._data / "postmaster.pid").exists():
            self._run("pg_ctl", "-w", "-m", mode, "stop")

    def restart(self, mode="fast"):
        self.stop(mode)
        self.start()

    def url(self, database="postgres", user="postgres"):
        return f"postgresql://{user}@127.0.0.1:{self.port}/{database}"

    def create_database(self, options=""):
        """The URL of a new, empty database."""
        name = f"test{next(self._numbers)}"
        run_sql(self.url(), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def drop_database(self, url):
        run_sql(self.url(), f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def has_pgvector(self):
        return bool(
            run_sql(self.url(), "SELECT 1 FROM pg_available_extensions WHERE name = 'vector'")
        )

    def _run(self, program, *args):
        argv = [self._programs / program, "-D", self._data, *args]
        environment = {"PATH": os.environ["PATH"], "LC_ALL": "C"}
        done = subprocess.run(
            argv, cwd=self.folder, env=environment, capture_output=True, text=True, **self._account
        )
        if done.returncode:
            log = self.folder / "log"
            raise RuntimeError(done.stderr + (log.read_text() if log.exists() else ""))


@pytest.fixture(scope="session")
def postgres():
    """The cluster that all tests share. One that stops it must start it again."""
    if not find_programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Postgres is not installed")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def postgres_url(postgres):
    """A fresh database."""
    url = postgres.create_database()
    yield url
    postgres.drop_database(url)
