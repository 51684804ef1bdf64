"""`memkit timer`, against stand-ins for systemctl and launchctl."""

import json
import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from memkit import Memory
from memkit.cli.timer import timer
from memkit.errors import InvalidInput, MemkitError
from memkit.upkeep.timer import Job, control
from memkit.upkeep.timer.launchd import Launchd
from memkit.upkeep.timer.systemd import Systemd
from tests.executable import require_tool

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs systemd")

AWKWARD_NAMES = ["two words", "100%h", "$HOME ${USER}", "it's", 'a "b"', "back\\slash\\", "é ; #"]

SERVICE_MANAGER = """#!/bin/sh
echo "$*" >>"$HOME/calls"
[ -z "$REFUSAL" ] || { echo "$REFUSAL" >&2; exit 1; }
read -r state <"$HOME/state"
case "$*" in
    *" enable "* | bootstrap*) echo active >"$HOME/state" ;;
    *" disable "* | bootout*) echo inactive >"$HOME/state" ;;
    *"show memkit.timer"*) printf 'ActiveState=%s\\nLastTriggerUSec=n/a\\n' "$state" ;;
    *"show memkit.service"*) echo "Result=${FAILURE:-success}" ;;
    print*) [ "$state" = active ] && echo "last exit code = ${#FAILURE}" || exit 113 ;;
esac
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    home = tmp_path / "timer-home"
    (home / "bin").mkdir(parents=True)
    (home / "state").write_text("inactive\n")
    for tool in ("systemctl", "launchctl"):
        (home / "bin" / tool).write_text(SERVICE_MANAGER)
        (home / "bin" / tool).chmod(0o755)
    for name in list(os.environ):
        if name.startswith(("MEMKIT_", "XDG_CONFIG", "XDG_DATA")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", str(home / "bin"), prepend=os.pathsep)
    monkeypatch.chdir(home)
    return home


@pytest.fixture(params=[Systemd, Launchd])
def scheduler(request, monkeypatch):
    monkeypatch.setattr(control, "system_scheduler", request.param)
    return request.param()


def invoke(*arguments):
    return CliRunner().invoke(timer, arguments, catch_exceptions=False)


def row(*arguments):
    return json.loads(invoke(*arguments, "--json").stdout)


def write_config(home, text):
    config = home / ".config" / "memkit" / "config.toml"
    config.parent.mkdir(parents=True)
    config.write_text(text)


def test_install_status_and_remove(scheduler, home):
    assert not row("status")["installed"]
    installed = row("install", "--schedule", "weekly", "--db", "facts.db", "--no-archive")
    status = row("status")
    assert (status["active"], status["schedule"], status["problems"]) == (True, "weekly", [])
    assert status["command"] == installed["command"]
    assert status["command"][-6:] == [
        *("consolidate", "--db", str(home / "facts.db"), "--retention", "90d", "--no-archive")
    ]
    assert re.search("Schedule +weekly", invoke("status").stdout)

    assert row("remove")["removed"] == installed["files"]
    assert (home / "state").read_text() == "inactive\n"
    assert not list(scheduler.folder().iterdir())
    assert row("remove")["removed"] == []


def test_installing_again_replaces_the_timer(scheduler, home):
    row("install")
    (home / "calls").unlink()
    row("install", "--retention", "forever")
    assert row("status")["command"][-1] == "forever"
    assert re.search("daemon-reload|bootout", (home / "calls").read_text())


def test_dir_only_writes_the_files(scheduler, home):
    row("install", "--dir", "new/units")
    assert {path.name for path in (home / "new/units").iterdir()} == set(scheduler.file_names)
    assert not (home / "calls").exists()
    assert not scheduler.folder().exists()


def test_the_retention_in_effect_is_carried(home, monkeypatch):
    write_config(home, 'retention = "30d"')
    assert row("install")["command"][-1] == "30d"
    monkeypatch.setenv("MEMKIT_RETENTION", "7d")
    assert row("install")["command"][-1] == "7d"


@pytest.mark.parametrize("store", ["two\nlines.db", "latin\udce9.db"])
def test_bad_input_installs_nothing(scheduler, store):
    with pytest.raises(InvalidInput):
        invoke("install", "--db", store)
    assert invoke("install", "--retention", "soon").exit_code == 2
    assert not scheduler.folder().exists()


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:hunter2@db.invalid/facts",
        "postgresql://me:hunter2%2F@db.invalid/facts",
        "postgresql://db.invalid/facts?user=me&password=hunter2",
    ],
)
def test_a_password_never_reaches_the_files(scheduler, home, url):
    with pytest.raises(InvalidInput, match="pgpass") as refusal:
        invoke("install", "--db", url)
    assert "hunter2" not in str(refusal.value)

    write_config(home, f'db = "{url}"')
    written = "".join(Path(path).read_text() for path in row("install")["files"])
    assert "hunter2" not in written
    assert str(home / ".config") in written


def test_a_url_without_a_password_is_carried():
    url = "postgresql://me@db.invalid:5432/facts"
    assert url in row("install", "--db", url)["command"]


def test_a_refusing_service_manager_is_reported_and_removal_still_works(scheduler, monkeypatch):
    monkeypatch.setenv("REFUSAL", "Failed to connect to bus")
    with pytest.raises(MemkitError, match=r"not started.*Failed to connect to bus.*--every"):
        invoke("install")
    assert invoke("status").exit_code == 1
    assert row("remove")["removed"]


def test_without_a_service_manager_the_loop_is_offered(scheduler, monkeypatch):
    monkeypatch.setenv("PATH", "/nonexistent")
    with pytest.raises(MemkitError, match="consolidate --every"):
        invoke("install")
    assert not scheduler.folder().exists()


def test_status_reports_a_failed_run_and_a_missing_executable(scheduler, monkeypatch):
    control.install(Job(["/moved/memkit", "consolidate"], {}, "daily"))
    monkeypatch.setenv("FAILURE", "exit-code")
    missing, failed = control.status().problems
    assert "/moved/memkit" in missing
    assert scheduler.log_hint() in failed


def test_status_reports_damaged_files(scheduler):
    Path(row("install")["files"][0]).write_text("<?xml garbage")
    (problem,) = control.status().problems
    assert "damaged" in problem


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_awkward_paths_are_read_back(scheduler, name):
    job = Job([f"/{name}/memkit", "consolidate", "--db", f"/{name}"], {}, "hourly")
    control.install(job)
    assert scheduler.read() == (job.argv, "hourly")


def test_launchd_gets_the_environment_and_a_calendar_time():
    (plist,) = Launchd().render(Job(["/memkit"], {"A": "<b & c>"}, "daily")).values()
    agent = plistlib.loads(plist)
    assert agent["EnvironmentVariables"] == {"A": "<b & c>"}
    assert agent["StartCalendarInterval"] == {"Hour": 0, "Minute": 0}


def as_systemd_reads_it(units):
    """Verify the units, and return the service's command and environment as systemd parsed them."""
    require_tool("systemd-analyze")
    verify = ["systemd-analyze", "verify", "--recursive-errors=no", "--man=no"]
    done = subprocess.run(
        [*verify, units / "memkit.service", units / "memkit.timer"],
        env=os.environ | {"SYSTEMD_LOG_LEVEL": "debug", "LC_ALL": "C.UTF-8"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    line = re.search(r"Command Line: (.*)", done.stdout)[1]
    # systemd prints words quoted for a shell, and turns $$ into $ only when it runs them.
    argv = [word.replace("\\$", "$").replace("$$", "$") for word in shlex.split(line)]
    return argv, dict(re.findall(r"Environment: (\w+)=(.*)", done.stdout))


@linux_only
@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_systemd_takes_awkward_paths_as_text(home, name):
    program = home / name / "memkit"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\nprintf "%s\\n" "$0" "$@"')
    program.chmod(0o755)
    job = Job([str(program), "--db", f"/{name}"], {"XDG_CONFIG_HOME": f"/{name}"}, "daily")
    for file_name, content in Systemd().render(job).items():
        (home / file_name).write_bytes(content)
    argv, environment = as_systemd_reads_it(home)
    assert subprocess.check_output(argv, text=True).splitlines() == job.argv
    assert environment == job.environment


@linux_only
def test_the_executables_timer_consolidates_with_only_what_its_unit_carries(executable, home):
    link = home / "my tools" / "memkit"
    link.parent.mkdir()
    link.symlink_to(shutil.copy(executable, home / "memkit-0.1"))
    with Memory(home / "facts.db") as memory:
        memory.add("User works at Google")
        memory.add("User works at OpenAI")
    settings = {"MEMKIT_DB": "facts.db", "MEMKIT_RETENTION": "0s"}
    install = ["my tools/memkit", "timer", "install", "--dir", "units"]
    subprocess.run(install, env=os.environ | settings, check=True, capture_output=True)

    argv, environment = as_systemd_reads_it(home / "units")
    assert argv[0] == str(link)
    subprocess.run(argv, env=environment, cwd="/", check=True, capture_output=True)

    kept = subprocess.check_output([link, "list", "--all", "--db", "facts.db"], text=True)
    assert "OpenAI" in kept
    assert "Google" not in kept
