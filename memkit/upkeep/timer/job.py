"""What a timer runs, spelled out so fully that it needs nothing from the installing shell."""

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from memkit.errors import InvalidInput
from memkit.settings import Settings
from memkit.upkeep.carrying import store_arguments
from memkit.upkeep.unpacked import current_folder, stable_argv

Schedule = Literal["hourly", "daily", "weekly"]

_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
# Control characters, which end a line or are invalid in XML, and bytes that are not UTF-8.
_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Job:
    argv: list[str]
    environment: dict[str, str]
    schedule: Schedule

    def __post_init__(self) -> None:
        for text in (*self.argv, *self.environment.values()):
            if _UNWRITABLE.search(text):
                raise InvalidInput(
                    f"A timer cannot carry {text!r}: it has a line break, a control character "
                    "or bytes that are not UTF-8. Use a plainer name."
                )


def consolidation_job(settings: Settings, *, schedule: Schedule, archive: bool) -> Job:
    argv = [*stable_argv(), "consolidate", *store_arguments(settings, "a timer")]
    argv += ["--retention", settings.retention]
    if not archive:
        argv.append("--no-archive")
    environment = {"XDG_CONFIG_HOME": str(Path(settings.config_file).parents[1])}
    if os.path.isabs(data_home := os.environ.get("XDG_DATA_HOME", "")):
        environment["XDG_DATA_HOME"] = data_home
    if folder := current_folder():
        # Consolidation can only clear out the cache that it runs from.
        if folder.parent.name == "memkit":
            environment["XDG_CACHE_HOME"] = str(folder.parents[1])
        environment["PATH"] = _search_path()
    return Job(argv, environment, schedule)


def _search_path() -> str:
    """Where the launcher looks for a Python: first for this one, then for what replaces it."""
    interpreter = os.path.dirname(os.path.realpath(sys.executable))
    folders = dict.fromkeys([interpreter, *os.get_exec_path(), *_SYSTEM_PATH])
    return os.pathsep.join(
        folder for folder in folders if os.path.isabs(folder) and not _UNWRITABLE.search(folder)
    )
