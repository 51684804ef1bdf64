"""The working directory, which no file tool can leave."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from memkit.remember.secrets import MASK

_LARGEST_FILE = 1_000_000
_MOST_FILES = 5000
_UNLISTED = ("node_modules", "__pycache__", "venv", "dist", "target")
# Writing these would switch off the guards, or run code at the next git command.
_PROTECTED = (".git", ".memkit.toml")


class ToolFailed(Exception):
    """Told to the model, which may try something else."""


class Workspace:
    def __init__(self, folder: str) -> None:
        self.root = Path(folder).resolve()

    def resolve(self, path: str) -> Path:
        """With links followed, so that one cannot lead outside."""
        target = Path(os.path.realpath(self.root / path))
        if not target.is_relative_to(self.root):
            raise ToolFailed(f"{path} is outside the working directory.")
        return target

    def files(self, path: str = ".") -> Iterator[str]:
        """In a fixed order. Hidden files often hold credentials, so must be asked for by name."""
        start = self.resolve(path)
        if start.is_file():
            yield str(start.relative_to(self.root))
            return
        if not start.is_dir():
            raise ToolFailed(f"There is no {path}.")
        count = 0
        for folder, folders, names in os.walk(start):
            folders[:] = sorted(one for one in folders if one[0] != "." and one not in _UNLISTED)
            for name in sorted(name for name in names if name[0] != "."):
                if (count := count + 1) > _MOST_FILES:
                    return
                yield str(Path(folder, name).relative_to(self.root))

    def read(self, path: str) -> str:
        target = self.resolve(path)
        if not target.is_file():
            raise ToolFailed(f"There is no file {path}.")
        if target.stat().st_size > _LARGEST_FILE:
            raise ToolFailed(f"{path} is over the limit of {_LARGEST_FILE:,} bytes.")
        try:
            return target.read_bytes().decode()
        except UnicodeDecodeError:
            raise ToolFailed(f"{path} is not UTF-8 text.") from None

    def texts(self, path: str = ".") -> Iterator[tuple[str, str]]:
        """The name and text of each file that can be read."""
        for name in self.files(path):
            try:
                yield name, self.read(name)
            except (ToolFailed, OSError):
                continue

    def grep(self, pattern: str, path: str) -> Iterator[str]:
        try:
            wanted = re.compile(pattern)
        except re.error as error:
            raise ToolFailed(f"That is not a regular expression: {error}.") from None
        for name, text in self.texts(path):
            for number, line in enumerate(text.splitlines(), start=1):
                if wanted.search(line):
                    yield f"{name}:{number}:{line[:300]}"

    def edited(self, path: str, text: str, old: str | None) -> tuple[str, str]:
        """What the file holds, and what it would hold after this write."""
        target = self.resolve(path)
        if any(part.lower() in _PROTECTED for part in target.relative_to(self.root).parts):
            raise ToolFailed(f"{path} belongs to git or to the guards, and cannot be written.")
        before = self.read(path) if target.exists() else ""
        if old and before.count(old) != 1:
            raise ToolFailed(f"`old` is in {path} {before.count(old)} times, and must be once.")
        after = before.replace(old, text) if old else text
        if after.count(MASK) > before.count(MASK):
            raise ToolFailed(f"{MASK} stands for a credential, which this would overwrite.")
        return before, after

    def write(self, path: str, text: str) -> None:
        target, content = self.resolve(path), text.encode()
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
