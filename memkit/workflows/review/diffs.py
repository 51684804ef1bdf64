"""Reading a unified diff into numbered lines, and laying those out in parts that fit a prompt."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from memkit.errors import InvalidInput
from memkit.remember.secrets import MASK, LineMasker
from memkit.text import printable

_HUNK = re.compile(r"@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_BINARY = ("Binary files ", "GIT binary patch")
_NOTES = ("new file", "deleted file", "old mode", "new mode", "rename from", "copy from", *_BINARY)
_NOWHERE = "/dev/null"
_GAP = "@"


class Line(NamedTuple):
    number: int  # in the new file, where a removed line has that of the line after it
    sign: str
    text: str


@dataclass
class Change:
    """What a diff does to one file."""

    path: str
    notes: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    @property
    def is_binary(self) -> bool:
        return any(note.startswith(_BINARY) for note in self.notes)

    @property
    def heading(self) -> str:
        return printable("; ".join([f"File: {self.path}", *self.notes]))


def parse(diff: str) -> list[Change]:
    """Credentials are masked here, a line at a time, so that lines keep their numbers."""
    if re.search(r"(?m)^\x1b\[[0-9;]*m(?:diff |--- )", diff):
        diff = _COLOUR.sub("", diff)
    rows = enumerate((row.rstrip("\r") for row in diff.removesuffix("\n").split("\n")), 1)
    changes: list[Change] = []
    previous, in_header = "", False
    for number, row in rows:
        if row.startswith("\\"):  # No newline at end of file.
            continue
        if row.startswith(("diff --cc ", "diff --combined ")):
            raise InvalidInput(f"Line {number}: a merge's combined diff cannot be reviewed.")
        if row.startswith("diff --git "):
            changes.append(Change(_git_path(row.removeprefix("diff --git "))))
            in_header = True
        elif row.startswith("+++ ") and previous.startswith("--- "):
            if not in_header:
                changes.append(Change(""))
            changes[-1].path = _path(_name(previous[4:]), _name(row[4:]), changes[-1].path)
        elif hunk := _HUNK.match(row):
            if not changes:
                raise InvalidInput(f"Line {number}: the hunk has no --- and +++ lines above it.")
            changes[-1].lines += _hunk_lines(hunk, rows, number)
            in_header = False
        elif in_header and row.startswith(("rename to ", "copy to ")):
            changes[-1].path = _name(row.split(" ", 2)[2])
        elif in_header and row.startswith(_NOTES):
            changes[-1].notes.append(row)
        elif binary := re.fullmatch(r"Binary files .* and (.*) differ", row):
            changes.append(Change(binary[1], [row]))
        elif changes and not in_header and _looks_left_over(previous, row):
            raise InvalidInput(f"Line {number}: the hunk is longer than its @@ line says.")
        previous = row
    if diff.strip() and not any(change.lines or change.notes for change in changes):
        raise InvalidInput("The input is not a unified diff, such as `git diff` prints.")
    return changes


def split(changes: list[Change], size: int) -> list[list[Change]]:
    """Parts that each `lay_out` in `size` characters. Only a file too large for one is divided."""
    parts: list[list[Change]] = []
    room = 0
    for change in changes:
        for piece in _pieces(change, size):
            if (needed := len(lay_out([piece])) + 1) > room:
                parts.append([])
                room = size
            parts[-1].append(piece)
            room -= needed
    return parts


def lay_out(changes: list[Change]) -> str:
    return "\n".join(row for one in changes for row in (one.heading, *map(_row, one.lines)))


def _row(line: Line) -> str:
    return f"... {line.text}" if line.sign == _GAP else f"{line.number} {line.sign} {line.text}"


def _pieces(change: Change, size: int) -> Iterator[Change]:
    piece, room = Change(change.path, change.notes), size - len(change.heading)
    left = room
    for line in change.lines:
        if (needed := len(_row(line)) + 1) > room:
            raise InvalidInput(
                f"Line {line.number} of {change.path} is too long for a part of {size:,} "
                "characters. Leave the file out of the diff, or raise --part-size."
            )
        if needed > left:
            yield piece
            piece, left = Change(change.path, change.notes), room
        piece.lines.append(line)
        left -= needed
    yield piece


def _hunk_lines(hunk: re.Match[str], rows: Iterator[tuple[int, str]], at: int) -> Iterator[Line]:
    old_start, old_left, number, new_left = (int(group or 1) for group in hunk.groups())
    deleted = number == 0
    number = number or old_start
    masker = LineMasker()
    yield Line(number, _GAP, masker.mask(hunk.string[hunk.end() :].strip())[0])
    while old_left > 0 or new_left > 0:
        _, row = next(rows, (0, "end"))
        if row.startswith("\\"):
            continue
        sign = row[:1] or " "  # Editors and mail strip the space of a blank line.
        old_left -= sign in " -"
        new_left -= sign in " +"
        if sign not in " +-" or min(old_left, new_left) < 0:
            raise InvalidInput(f"Line {at}: the hunk does not match its @@ line. Is it cut short?")
        # The lines of a key are known by their shape, which an indent would hide.
        masked, kinds = masker.mask(row[1:].strip())
        indent = "" if masked == MASK else row[1:].removesuffix(row[1:].lstrip())
        yield Line(number, sign, indent + masked if kinds else row[1:])
        number += sign != "-" or deleted


def _looks_left_over(previous: str, row: str) -> bool:
    """A change right after a hunk's last line. Left unread, it would go unreviewed."""
    is_header = row.startswith(("--- ", "+++ ")) or not row.strip("- ")
    return previous.startswith("@@") and row.startswith(("+", "-", " ")) and not is_header


def _name(written: str) -> str:
    if quoted := re.match(r'"((?:[^"\\]|\\[abtnvfr"\\]|\\[0-3][0-7]{2})*)"', written):
        # git writes a name's bytes as C escapes.
        unescaped = codecs.decode(quoted[1].encode(), "unicode_escape")
        return unescaped.encode("latin-1").decode(errors="backslashreplace")
    return written.partition("\t")[0].rstrip()


def _git_path(names: str) -> str:
    """Both names are equally long, except in a rename, which names its target again."""
    middle = len(names) // 2
    return _path(_name(names[:middle]), _name(names[middle + 1 :]), "")


def _path(old: str, new: str, known: str) -> str:
    if known:
        return known
    name = old if new == _NOWHERE else new
    # a/ and b/, or git's mnemonic prefixes, differ between the sides. A real folder would not.
    has_prefix = old != new and re.match("[abciwo12]/", name)
    return name[2:] if has_prefix else os.path.normpath(name)
