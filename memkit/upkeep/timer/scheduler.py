"""What systemd and launchd have in common."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from memkit.errors import MemkitError
from memkit.upkeep.timer.job import Job

_PATIENCE_SECONDS = 30


class SchedulerError(MemkitError):
    """The service manager is missing, or refused a request."""


@dataclass(frozen=True)
class Activity:
    """What the service manager says of the timer. Times are in its own words."""

    active: bool = False
    next_run: str | None = None
    last_run: str | None = None
    last_run_failed: bool = False


class Scheduler(Protocol):
    name: str
    tool: str
    file_names: tuple[str, ...]

    def folder(self) -> Path: ...

    def log_hint(self) -> str: ...

    def render(self, job: Job) -> dict[str, bytes]:
        """The contents of each of `file_names`."""

    def read(self) -> tuple[list[str], str]:
        """The installed command and schedule. Raises ValueError if they cannot be made out."""

    def start(self) -> None: ...

    def stop(self) -> None:
        """Stop scheduling runs. Not an error when none are scheduled."""

    def activity(self) -> Activity: ...


def ask(*argv: str) -> str:
    """Run a service manager's command and return what it prints."""
    try:
        done = subprocess.run(
            argv,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise SchedulerError(f"{argv[0]} did not answer in {_PATIENCE_SECONDS} s") from None
    except OSError as error:
        raise SchedulerError(f"cannot run {argv[0]}: {error.strerror}") from None
    if done.returncode:
        reason = " ".join(done.stderr.split()).rstrip(".") or f"exit status {done.returncode}"
        raise SchedulerError(f"`{' '.join(argv)}` failed: {reason}")
    return done.stdout
