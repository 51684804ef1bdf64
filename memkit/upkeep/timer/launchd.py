"""The timer as a launchd agent, for macOS."""

import os
import plistlib
import re
from pathlib import Path
from xml.parsers.expat import ExpatError

from memkit.upkeep.timer.job import Job
from memkit.upkeep.timer.scheduler import Activity, SchedulerError, ask

LABEL = "memkit.consolidate"
PLIST = f"{LABEL}.plist"

# Calendar times, because launchd catches those up after sleep and skips missed intervals.
_CALENDAR = {
    "hourly": {"Minute": 0},
    "daily": {"Hour": 0, "Minute": 0},
    "weekly": {"Weekday": 1, "Hour": 0, "Minute": 0},
}


class Launchd:
    name = "launchd"
    tool = "launchctl"
    file_names: tuple[str, ...] = (PLIST,)

    def folder(self) -> Path:
        return Path.home() / "Library" / "LaunchAgents"

    def log_hint(self) -> str:
        return str(Path.home() / "Library" / "Logs" / "memkit.log")

    def render(self, job: Job) -> dict[str, bytes]:
        agent = {
            "Label": LABEL,
            "ProgramArguments": job.argv,
            "EnvironmentVariables": job.environment,
            "StartCalendarInterval": _CALENDAR[job.schedule],
            "StandardOutPath": self.log_hint(),
            "StandardErrorPath": self.log_hint(),
        }
        return {PLIST: plistlib.dumps(agent)}

    def read(self) -> tuple[list[str], str]:
        try:
            agent = plistlib.loads((self.folder() / PLIST).read_bytes())
            argv, calendar = agent["ProgramArguments"], agent["StartCalendarInterval"]
        except (ExpatError, KeyError, TypeError) as error:
            raise ValueError(f"{PLIST} is not a calendar job") from error
        return argv, next((name for name in _CALENDAR if _CALENDAR[name] == calendar), "custom")

    def start(self) -> None:
        # launchd keeps the definition it loaded until that is booted out.
        self.stop()
        ask("launchctl", "bootstrap", _domain(), str(self.folder() / PLIST))

    def stop(self) -> None:
        if self.activity().active:
            ask("launchctl", "bootout", f"{_domain()}/{LABEL}")

    def activity(self) -> Activity:
        try:
            description = ask("launchctl", "print", f"{_domain()}/{LABEL}")
        except SchedulerError:
            return Activity(active=False)
        failed = re.search(r"last exit code = [1-9]", description)
        return Activity(active=True, last_run_failed=bool(failed))


def _domain() -> str:
    return f"gui/{os.getuid()}"
