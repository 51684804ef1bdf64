"""The folder that the executable unpacked itself into. build/first_run.py describes the layout."""

import fcntl
import json
import os
import re
import shutil
import sys
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

_PACKAGES = Path(__file__).parents[2]
_BUILD_RECORD = _PACKAGES / "_memkit_build.json"
_BUILD_ID = re.compile(r"[0-9a-f]{20}")
_UNPACKING_LEFTOVER = re.compile(r"[0-9a-f]{20}\.tmp|\.[0-9a-f]{20}_lock")


def current_folder() -> Path | None:
    """The folder this process runs from, or None when memkit was installed with pip."""
    return _PACKAGES.parent if _BUILD_RECORD.exists() else None


def stable_argv() -> list[str]:
    """A command that starts this memkit from any folder, and still does after an upgrade."""
    started_as = Path(sys.argv[0]).absolute()
    is_pip_script = started_as.name == "memkit" and os.access(started_as, os.X_OK)
    if not (current_folder() or is_pip_script):
        return [sys.executable, "-P", "-m", "memkit"]
    if ".." in started_as.parts:
        started_as = started_as.parent.resolve() / started_as.name
    # Links are kept: it is usually their target that an upgrade changes.
    return [str(started_as)]


def compiled_wheel_advice() -> str | None:
    """One sentence on what to do, if the bundled compiled modules do not fit this Python."""
    if current_folder() is None:
        return None
    built = json.loads(_BUILD_RECORD.read_bytes())
    if built["extension_suffix"] in EXTENSION_SUFFIXES:
        return None
    running = f"{sys.version_info.major}.{sys.version_info.minor}"
    if built["python"] == running:
        return (
            f"This feature needs compiled modules, which this memkit has only for "
            f"{built['platform']}: run `make install` in memkit's source folder on this machine."
        )
    return (
        f"This feature needs compiled modules, which this memkit has for Python {built['python']} "
        f"but not {running}: run `make install` in memkit's source folder, or set MEMKIT_PYTHON "
        f"to a Python {built['python']}."
    )


def explain_import_error(error: ImportError) -> str | None:
    """The advice for an import that failed because a compiled module does not fit, else None."""
    folder = current_folder()
    is_ours = (error.name or "").partition(".")[0] in ("memkit", "conflict_lens")
    if folder is None or is_ours or (advice := compiled_wheel_advice()) is None:
        return None
    # The next run searches again, in case a Python that fits has been installed since.
    with suppress(OSError):
        (folder / "python").unlink()
    return advice


def clear_unused() -> int:
    """Remove the folders of builds that no process runs and no known copy holds. Returns how many.

    A copy that loses its folder, having been moved since it last ran, unpacks itself again.
    """
    current = current_folder()
    if current is None:
        return 0
    removed = 0
    # Whatever is busy or cannot be removed waits for the next consolidation.
    with suppress(OSError), open(current.parent / "lock", "a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        entries = list(current.parent.iterdir())
        for entry in entries:
            if _UNPACKING_LEFTOVER.fullmatch(entry.name):
                _remove_leftover(entry)
        for entry in entries:
            if _BUILD_ID.fullmatch(entry.name) and entry != current:
                with suppress(OSError):
                    removed += _remove_if_unused(entry)
    return removed


def _remove_leftover(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink()


def _remove_if_unused(folder: Path) -> bool:
    with open(folder / "executables", "a+b") as executables:
        fcntl.flock(executables, fcntl.LOCK_EX | fcntl.LOCK_NB)
        executables.seek(0)
        if any(_holds_build(path, folder.name) for path in executables.read().split(b"\0")):
            return False
        # Renamed first, so that an interrupted removal never leaves a folder that looks usable.
        doomed = folder.rename(folder.with_suffix(".tmp"))
    shutil.rmtree(doomed)
    return True


def _holds_build(path: bytes, build_id: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as executable:
        return f"# memkit build {build_id}\n".encode() in executable.read(128)
