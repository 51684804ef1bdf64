"""The timer as a pair of systemd user units."""

import re
import shlex
from pathlib import Path

from memkit.settings import user_folder
from memkit.upkeep.timer.job import Job
from memkit.upkeep.timer.scheduler import Activity, ask

SERVICE = "memkit.service"
TIMER = "memkit.timer"

_SERVICE_UNIT = """\
# Written by `memkit timer install`, which overwrites it.
[Unit]
Description=Consolidate the memkit store

[Service]
Type=oneshot
{environment}
ExecStart={command}
TimeoutStartSec=1h
"""

_TIMER_UNIT = """\
# Written by `memkit timer install`, which overwrites it.
[Unit]
Description=Consolidate the memkit store {schedule}

[Timer]
OnCalendar={schedule}
Persistent=true
RandomizedDelaySec=15m

[Install]
WantedBy=timers.target
"""

# systemd accepts quotes and backslashes in arguments but not in the program's own path, and
# expands a $ there inconsistently. Such a path becomes an argument of this fixed command.
_THROUGH_SHELL = ["/bin/sh", "-c", 'exec "$0" "$@"']
_REFUSED_IN_PROGRAM = re.compile(r"""["'\\$]""")


class Systemd:
    name = "systemd"
    tool = "systemctl"
    file_names: tuple[str, ...] = (SERVICE, TIMER)

    def folder(self) -> Path:
        return Path(user_folder("XDG_CONFIG_HOME", "~/.config")).parent / "systemd" / "user"

    def log_hint(self) -> str:
        return f"`journalctl --user -u {SERVICE}`"

    def render(self, job: Job) -> dict[str, bytes]:
        argv = _THROUGH_SHELL + job.argv if _REFUSED_IN_PROGRAM.search(job.argv[0]) else job.argv
        service = _SERVICE_UNIT.format(
            environment="\n".join(
                f"Environment={_quoted(f'{name}={value}')}"
                for name, value in job.environment.items()
            ),
            command=" ".join(_quoted(word.replace("$", "$$")) for word in argv),
        )
        return {
            SERVICE: service.encode(),
            TIMER: _TIMER_UNIT.format(schedule=job.schedule).encode(),
        }

    def read(self) -> tuple[list[str], str]:
        words = shlex.split(self._setting(SERVICE, "ExecStart"))
        argv = [word.replace("%%", "%").replace("$$", "$") for word in words]
        if argv[: len(_THROUGH_SHELL)] == _THROUGH_SHELL:
            del argv[: len(_THROUGH_SHELL)]
        return argv, self._setting(TIMER, "OnCalendar")

    def _setting(self, unit: str, key: str) -> str:
        text = (self.folder() / unit).read_text(encoding="utf-8")
        if found := re.search(rf"^{key}=(.+)$", text, re.MULTILINE):
            return found[1]
        raise ValueError(f"{unit} has no {key}")

    def start(self) -> None:
        _systemctl("daemon-reload")
        _systemctl("enable", "--now", TIMER)

    def stop(self) -> None:
        _systemctl("disable", "--now", TIMER)

    def activity(self) -> Activity:
        timer = _properties(TIMER, "ActiveState,NextElapseUSecRealtime,LastTriggerUSec")
        service = _properties(SERVICE, "Result")
        return Activity(
            active=timer.get("ActiveState") == "active",
            next_run=timer.get("NextElapseUSecRealtime"),
            last_run=timer.get("LastTriggerUSec"),
            last_run_failed=service.get("Result", "success") != "success",
        )


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return escaped if re.fullmatch(r"[\w/.=:-]+", word, re.ASCII) else f'"{escaped}"'


def _systemctl(*arguments: str) -> str:
    return ask("systemctl", "--user", *arguments)


def _properties(unit: str, names: str) -> dict[str, str]:
    lines = _systemctl("show", unit, f"--property={names}").splitlines()
    pairs = (line.partition("=") for line in lines)
    return {name: value for name, _, value in pairs if value not in ("", "n/a")}
