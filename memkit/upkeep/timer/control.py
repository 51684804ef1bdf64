"""Install, inspect and remove the timer, under whichever service manager this system has."""

import os
import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path

from memkit.errors import MemkitError
from memkit.upkeep.timer.job import Job
from memkit.upkeep.timer.launchd import Launchd
from memkit.upkeep.timer.scheduler import Activity, Scheduler, SchedulerError
from memkit.upkeep.timer.systemd import Systemd

_REINSTALL = "run `memkit timer install` again"
_ALTERNATIVE = "run `memkit consolidate` from cron, or keep `memkit consolidate --every 1d` running"


@dataclass(frozen=True)
class TimerStatus:
    scheduler: str
    installed: bool
    active: bool = False
    schedule: str | None = None
    command: list[str] = field(default_factory=list)
    next_run: str | None = None
    last_run: str | None = None
    files: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # sentences, each with its remedy


def system_scheduler() -> Scheduler:
    return Launchd() if sys.platform == "darwin" else Systemd()


def write_files(job: Job, folder: Path) -> list[Path]:
    files = {folder / name: content for name, content in system_scheduler().render(job).items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            draft = path.with_name(f".{path.name}.tmp")
            draft.write_bytes(content)
            # launchd refuses a file that others can write to, whatever the umask.
            draft.chmod(0o644)
            draft.replace(path)
    except OSError as error:
        raise MemkitError(f"Cannot write the timer to {folder}: {error.strerror}.") from None
    return list(files)


def install(job: Job) -> list[Path]:
    """Write the timer's files, over any earlier ones, and start it."""
    scheduler = system_scheduler()
    if not shutil.which(scheduler.tool):
        raise SchedulerError(f"There is no {scheduler.tool} here, so instead {_ALTERNATIVE}.")
    files = write_files(job, scheduler.folder())
    try:
        scheduler.start()
    except SchedulerError as error:
        raise SchedulerError(
            f"The timer is written to {scheduler.folder()} but not started, because {error}. "
            f"Try again from a login session, or {_ALTERNATIVE}."
        ) from None
    return files


def remove() -> tuple[list[Path], str | None]:
    """Stop the timer and delete its files. Returns those, and why it was not stopped, if so."""
    scheduler = system_scheduler()
    files = _installed_files(scheduler)
    if not files:
        return [], None
    not_stopped = None
    try:
        scheduler.stop()
    except SchedulerError as error:
        # The files go regardless: a timer that could never be started must still be removable.
        not_stopped = str(error)
    for path in files:
        try:
            path.unlink()
        except OSError as error:
            raise MemkitError(f"Cannot remove {path}: {error.strerror}.") from None
    return files, not_stopped


def status() -> TimerStatus:
    """How the timer stands. Trouble is reported in `problems`, not raised."""
    scheduler = system_scheduler()
    files = _installed_files(scheduler)
    if not files:
        return TimerStatus(scheduler.name, installed=False)
    problems = []
    try:
        command, schedule = scheduler.read()
    except (OSError, ValueError):
        command, schedule = [], None
        problems.append(f"The timer's files are incomplete or damaged: {_REINSTALL}.")
    if command and not os.access(command[0], os.X_OK):
        problems.append(f"The timer runs {command[0]}, which is no longer there: {_REINSTALL}.")
    try:
        activity = scheduler.activity()
    except SchedulerError as error:
        activity = Activity()
        problems.append(f"The timer may not be running, since {error}. If not, {_ALTERNATIVE}.")
    else:
        if not activity.active:
            problems.append(f"The timer is not running: {_REINSTALL}.")
    if activity.last_run_failed:
        problems.append(f"The last run failed: see {scheduler.log_hint()}.")
    return TimerStatus(
        scheduler.name,
        installed=True,
        active=activity.active,
        schedule=schedule,
        command=command,
        next_run=activity.next_run,
        last_run=activity.last_run,
        files=[str(path) for path in files],
        problems=problems,
    )


def _installed_files(scheduler: Scheduler) -> list[Path]:
    paths = (scheduler.folder() / name for name in scheduler.file_names)
    return [path for path in paths if os.path.lexists(path)]
