"""Editing other programs' JSON and TOML files: in their own style, and all of them or none."""

import difflib
import json
import os
import re
import tempfile
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from memkit.errors import InvalidInput

Document = MutableMapping[str, Any]
_BOM = "\ufeff"


class Change(NamedTuple):
    path: Path
    before: str | None  # None where there is no file
    after: str | None
    private: bool  # whether a new file is for its owner alone

    def diff(self) -> list[str]:
        names = [
            os.devnull if text is None else str(self.path) for text in (self.before, self.after)
        ]
        before, after = ((text or "").splitlines() for text in (self.before, self.after))
        return list(difflib.unified_diff(before, after, names[0], names[1], lineterm=""))


def edit(
    path: Path, steps: Iterable[Callable[[Document], None]], *, private: bool
) -> Change | None:
    try:
        before = path.read_bytes().decode() if path.exists() else None
        text = (before or "").removeprefix(_BOM).replace("\r\n", "\n")
        after = _edited_toml(text, steps) if path.suffix == ".toml" else _edited_json(text, steps)
    except (ValueError, RecursionError) as problem:
        cause = "it must be saved as UTF-8" if isinstance(problem, UnicodeError) else str(problem)
        raise InvalidInput(
            f"Cannot edit {path}: {cause.rstrip('.')}. Nothing was changed."
        ) from None
    if after == text:
        return None
    if after.strip() in ("", "{}") and not path.is_symlink():
        return Change(path, before, None, private)
    if before and "\r\n" in before:
        after = after.replace("\n", "\r\n")
    return Change(path, before, _BOM * (before or "").startswith(_BOM) + after, private)


def apply_changes(changes: Sequence[Change]) -> None:
    """Every new file is written beside its target before any is moved into place."""
    staged: dict[Path, Path] = {}
    try:
        for change in changes:
            target = Path(os.path.realpath(change.path))
            if target.exists() and not os.access(target, os.W_OK):
                raise InvalidInput(f"{change.path} is read-only. Nothing was changed.")
            if change.after is not None:
                target.parent.mkdir(0o700 if change.private else 0o777, parents=True, exist_ok=True)
                descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".memkit-")
                staged[Path(name)] = target
                with open(descriptor, "wb") as file:
                    _take_permissions(descriptor, target, change.private)
                    # Spells half a surrogate pair as the JSON escape that it was read from.
                    file.write(change.after.encode(errors="backslashreplace"))
                    file.flush()
                    os.fsync(descriptor)
        for temporary, target in staged.items():
            temporary.replace(target)
        for change in changes:
            if change.after is None:
                change.path.unlink()
    finally:
        for temporary in staged:
            temporary.unlink(missing_ok=True)


def _take_permissions(descriptor: int, target: Path, private: bool) -> None:
    if target.exists():
        status = target.stat()
        with suppress(PermissionError):
            os.fchown(descriptor, status.st_uid, status.st_gid)
        os.fchmod(descriptor, status.st_mode & 0o7777)
    elif not private:
        os.fchmod(descriptor, 0o644)


def _edited_json(text: str, steps: Iterable[Callable[[Document], None]]) -> str:
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats) if text.strip() else {}
    except json.JSONDecodeError as error:
        if text.startswith(("//", "/*"), error.pos):
            raise InvalidInput(f"the comment on line {error.lineno} would be lost") from None
        raise InvalidInput(f"it is not valid JSON ({error})") from None
    if not isinstance(document, dict):
        raise InvalidInput("it does not hold a JSON object")
    original = deepcopy(document)
    for step in steps:
        step(document)
    if document == original:
        return text
    indent = re.search(r'(?m)^[ \t]+(?=")', text)
    written = json.dumps(
        document, indent=indent[0] if indent else 2, ensure_ascii=False, allow_nan=False
    )
    return written + "\n" * (text.endswith("\n") or not text.strip())


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InvalidInput(f"the key {key!r} is there twice, and one would be lost")
        table[key] = value
    return table


def _edited_toml(text: str, steps: Iterable[Callable[[Document], None]]) -> str:
    import tomllib

    import tomlkit

    expected = tomllib.loads(text)
    document = tomlkit.parse(text)
    for step in steps:
        step(expected)
        step(document)
    written = _with_comments_of(text, tomlkit.dumps(document))
    # tomlkit keeps comments, but can misplace a table among dotted keys and inline tables.
    if tomllib.loads(written) != expected:
        raise InvalidInput("write its servers as [mcp_servers.NAME] tables")
    return written if written == text else written.rstrip("\n") + "\n"


def _with_comments_of(before: str, after: str) -> str:
    """tomlkit removes with a table the comments that lead into the next one."""
    lines = difflib.ndiff(before.split("\n"), after.split("\n"))
    return "\n".join(line[2:] for line in lines if line[0] in " +" or re.match(r"- \s*#", line))
