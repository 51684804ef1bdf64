"""What each conversation has been shown: a private file of ids and checksums, never of text."""

import os
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress

from memkit.settings import data_folder
from memkit.times import DAY

_KEPT_FOR = 14 * DAY
_MOST_KEPT = 500


def checksum(text: str) -> str:
    # hashlib would cost a tenth of a hook's time to import.
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"


class Conversation:
    """Without an id, or a folder to write to, it remembers nothing and facts may be repeated."""

    def __init__(self, conversation_id: str) -> None:
        self._path = conversation_id and os.path.join(_folder(), checksum(conversation_id))

    def seen(self) -> set[str]:
        try:
            with open(self._path, "rb") as file:
                return set(file.read().decode(errors="replace").split())
        except OSError:
            return set()

    def note(self, marks: Iterable[str]) -> None:
        if self._path and (lines := "".join(f"{mark}\n" for mark in marks)):
            with suppress(OSError):
                for folder in (data_folder(), _folder()):
                    os.makedirs(folder, mode=0o700, exist_ok=True)
                # Appended in one write, since the hooks of parallel tools run at once.
                with open(self._path, "ab", opener=_private) as file:
                    file.write(lines.encode())

    def forget(self) -> None:
        with suppress(OSError):
            os.unlink(self._path)


def clear_old_conversations() -> None:
    with suppress(OSError), os.scandir(_folder()) as entries:
        latest_first = sorted(((one.stat().st_mtime, one.path) for one in entries), reverse=True)
        for place, (used, path) in enumerate(latest_first):
            if place >= _MOST_KEPT or used < time.time() - _KEPT_FOR:
                os.unlink(path)


def _folder() -> str:
    return os.path.join(data_folder(), "conversations")


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
