"""The store as files on a disk: copying them safely, and what can be wrong with where they are."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from shlex import quote

from memkit.errors import InvalidInput
from memkit.store.contract import Finding

_NETWORK_FILE_SYSTEMS = ("nfs", "cifs", "smb", "9p", "afs", "ceph", "fuse.sshfs", "fuse.rclone")


def companions(store: str) -> list[Path]:
    """The store's file and those beside it that are named after it."""
    path = Path(store).resolve()
    suffixes = ("", "-wal", "-shm", ".archive.jsonl.gz", ".activity.log")
    return [path.with_name(path.name + suffix) for suffix in suffixes]


def copy_to(connection: sqlite3.Connection, store: str, destination: str) -> None:
    target = Path(destination).resolve()
    if target in companions(store):
        raise InvalidInput(f"{destination} is one of the store's own files.")
    if target.with_name(target.name + "-wal").exists():
        raise InvalidInput(f"{destination} is a database that is in use. Choose another name.")
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    try:
        with closing(sqlite3.connect(draft)) as copy:
            connection.backup(copy)  # In one step, so from one snapshot.
        os.fsync(descriptor)
        os.replace(draft, target)
    finally:
        os.close(descriptor)
        with suppress(FileNotFoundError):
            os.unlink(draft)


def file_findings(store: str) -> list[Finding]:
    files = [path for path in companions(store) if path.exists()]
    folder = files[0].parent
    findings = []
    if exposed := " ".join(quote(str(path)) for path in files if path.stat().st_mode & 0o077):
        findings.append(
            Finding("problem", "Other users can read the store.", f"Run: chmod 600 {exposed}")
        )
    if not all(os.access(path, os.W_OK) for path in (folder, *files)):
        findings.append(
            Finding("problem", "The store is read-only.", f"Make {folder} and its files writable.")
        )
    if (kind := _file_system(folder)).startswith(_NETWORK_FILE_SYSTEMS):
        risk = f"The store is on a network file system ({kind}), where locks may not hold."
        findings.append(Finding("warning", risk, "Move it to a local disk, or use Postgres."))
    return findings or [Finding("ok", "Its files are private and writable.")]


def _file_system(folder: Path) -> str:
    """Its type, where the system lists its mounts as Linux does."""
    kind, longest = "", -1
    with suppress(OSError):
        for line in Path("/proc/self/mounts").read_text(errors="replace").splitlines():
            _, point, mounted, *_ = line.split()
            if folder.is_relative_to(point.replace("\\040", " ")) and len(point) >= longest:
                kind, longest = mounted, len(point)
    return kind
