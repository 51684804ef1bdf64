"""Consolidation on a schedule: a systemd user timer, or a launchd agent on macOS."""

from memkit.upkeep.timer.control import TimerStatus, install, remove, status, write_files
from memkit.upkeep.timer.job import Job, Schedule, consolidation_job
from memkit.upkeep.unpacked import stable_argv

__all__ = [
    "Job",
    "Schedule",
    "TimerStatus",
    "consolidation_job",
    "install",
    "remove",
    "stable_argv",
    "status",
    "write_files",
]
