"""The compressed JSON Lines file that pruned facts go to. `memkit import` reads it."""

import fcntl
import gzip
import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from memkit.errors import StoreError
from memkit.records import Record, json_line


class Archive:
    """Every change writes a new file and renames it, so a crash never leaves half an archive."""

    def __init__(self, path: str) -> None:
        self._path = Path(path)

    def append(self, records: Iterable[Record]) -> None:
        with self._next_version() as file:
            if self._path.exists():
                with self._path.open("rb") as earlier:
                    shutil.copyfileobj(earlier, file)
            _compress(records, file)

    def rewrite(self, edit: Callable[[Record], Record | None]) -> None:
        """Replace each record with its edit, and drop those for which that is None."""
        if self._path.parent.exists():
            # Locked even when there is no archive yet: one may be half written.
            with self._next_version() as file:
                if self._path.exists():
                    with gzip.open(self._path, "rb") as lines:
                        _compress(filter(None, (edit(json.loads(line)) for line in lines)), file)

    @contextmanager
    def _next_version(self) -> Iterator[BinaryIO]:
        draft = self._path.with_name(self._path.name + ".tmp")
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder = os.open(self._path.parent, os.O_RDONLY)
            try:
                fcntl.flock(folder, fcntl.LOCK_EX)
                try:
                    with open(
                        draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)
                    ) as file:
                        yield file
                        file.flush()
                        os.fsync(file.fileno())
                    if draft.stat().st_size:
                        draft.replace(self._path)
                finally:
                    draft.unlink(missing_ok=True)
                os.fsync(folder)
            finally:
                os.close(folder)
        except (OSError, EOFError, zlib.error, json.JSONDecodeError) as error:
            raise StoreError(f"Cannot update the archive {self._path}: {error}.") from error


def _compress(records: Iterable[Record], file: BinaryIO) -> None:
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
        for record in records:
            packed.write(json_line(record).encode() + b"\n")
