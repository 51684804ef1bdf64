"""The archive's entry point: unpack it once, then start from the unpacked folder.

header.sh looks for that folder by itself and memkit/upkeep/unpacked.py clears it out, so the three
agree on this layout:

    CACHE/lock                     held while a folder is unpacked or removed
    CACHE/BUILD_ID/site-packages/
    CACHE/BUILD_ID/python          the interpreter to use, which saves searching for one
    CACHE/BUILD_ID/executables     the copies that ran from here; locked, shared, while one runs
"""

import fcntl
import os
import stat
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from _bootstrap import extract_site_packages

START = "site-packages/_memkit_start.py"


def main() -> None:
    executable = sys.argv[0]
    problems = []
    for cache in cache_choices():
        try:
            folder = unpack(executable, cache)
        except OSError as error:
            problems.append(f"{cache} ({error.strerror or error})")
        except KeyboardInterrupt:
            sys.exit("Aborted!")  # As click does, once it is unpacked.
        else:
            os.execv(sys.executable, [sys.executable, "-I", "-S", str(folder / START), *sys.argv])
    sys.exit(
        f"Error: memkit cannot unpack itself into {' or '.join(problems)}: "
        "set XDG_CACHE_HOME to a folder that you can write to."
    )


def cache_choices() -> Iterator[Path]:
    # A relative path would load code from wherever the command happens to be run.
    for base in (os.environ.get("XDG_CACHE_HOME", ""), os.path.expanduser("~/.cache")):
        if os.path.isabs(base):
            yield Path(base, "memkit")
            break
    with suppress(FileNotFoundError):
        yield Path(tempfile.gettempdir(), f"memkit-{os.geteuid()}")


def unpack(executable: str, cache: Path) -> Path:
    make_private(cache)
    with zipfile.ZipFile(executable) as archive, open(cache / "lock", "a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        folder = cache / archive.read("build-id").decode()
        if not (folder / START).exists():
            extract_site_packages(archive, folder, force=True)
        # Claimed before the lock is released, or a consolidation could take it for unused.
        claim(folder, executable)
        if "remember_python" in sys._xoptions:
            remember_python(folder)
    return folder


def make_private(cache: Path) -> None:
    cache.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = cache.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.geteuid():
        raise PermissionError("not a folder of your own")
    cache.chmod(0o700)


def claim(folder: Path, executable: str) -> None:
    entry = os.fsencode(os.path.realpath(executable))
    with open(folder / "executables", "a+b") as executables:
        executables.seek(0)
        if entry not in executables.read().split(b"\0"):
            executables.write(entry + b"\0")


def remember_python(folder: Path) -> None:
    # The real file: version managers' shims are slow, and virtual environments come and go.
    draft = folder / "python.tmp"
    draft.write_bytes(os.fsencode(os.path.realpath(sys.executable)) + b"\n")
    draft.replace(folder / "python")
