"""Adding the lines of standard input as they arrive, in constant memory."""

import codecs
import os
import re
import select
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from memkit.cli.common import discard_output, error, notice
from memkit.cli.render import masking_notice, progress, show_result, tally_line
from memkit.errors import InvalidInput
from memkit.memory import Memory
from memkit.recall.block import Recalled
from memkit.records import parse_json
from memkit.remember.batches import Ahead, batched
from memkit.remember.intake import Draft, Intake
from memkit.text import LONGEST_TEXT, too_long

_READ_BYTES = 1 << 17
_REMEDY = "`memkit import` reads other encodings."
# A carriage return that ends a read may be the first half of a CRLF.
_LINE_END = re.compile(rb"\r\n|\n|\r(?!\Z)")
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Room for a fact at the limit even with each character escaped in JSON, and for its fields.
_LONGEST_LINE_BYTES = 16 * LONGEST_TEXT

Line = tuple[int, bytes | None]  # its number, and None for one that was too long to keep
Drafted = tuple[int, Draft | InvalidInput]


def add_lines(
    memory: Memory, defaults: Mapping[str, Any], *, jsonl: bool, as_json: bool, dry_run: bool
) -> int:
    """Returns how many lines were refused."""
    intake = Intake(memory.folder, **defaults)
    intake.check_defaults()
    if sys.stdin is None:
        raise InvalidInput("Standard input is closed. Give the fact as an argument.")
    if typed := sys.stdin.isatty():
        notice("Type a fact per line, then Ctrl-D.")
    # On a terminal, a long pipe shows only the lines that changed or disputed something.
    show_all = as_json or typed or not sys.stdout.isatty()
    tally: Counter[str] = Counter()
    batches = Ahead(
        batch
        for lines in arrivals(sys.stdin.fileno())
        for batch in batched(_drafted(lines, intake, jsonl), _size)
    )
    for batch in batches:
        drafts = _accepted(batch, tally)
        if not drafts:
            continue
        results = memory.write(list(drafts.values()), on_commit=batches.begin_next)
        progress("")
        try:
            for result, number in zip(results, drafts, strict=True):
                tally[result.action] += 1
                tally["dispute"] += len(result.disputed)
                if show_all or result.related:
                    show_result(result, as_json=as_json, dry_run=dry_run)
                masking_notice(result, f"line {number}: ")
            sys.stdout.flush()
        except BrokenPipeError:
            # Whoever read the results has gone, but the facts still want storing.
            discard_output()
            as_json = True
        if not typed:
            progress(tally_line(tally))
    if tally["recalled"] or not as_json:
        notice(tally_line(tally))
    progress("")
    return tally["refused"]


def _drafted(lines: list[Line], intake: Intake, jsonl: bool) -> Iterator[Drafted]:
    for number, line in lines:
        try:
            if text := decoded(line):
                yield number, intake.draft(parse_json(text) if jsonl else text)
        except InvalidInput as problem:
            yield number, problem


def _size(drafted: Drafted) -> int:
    return len(drafted[1].reading.text) if isinstance(drafted[1], Draft) else 0


def _accepted(batch: list[Drafted], tally: Counter[str]) -> dict[int, Draft]:
    """The drafts by line number. The other lines are counted and reported."""
    drafts = {}
    for number, draft in batch:
        if isinstance(draft, Draft):
            drafts[number] = draft
        elif isinstance(draft, Recalled):
            tally["recalled"] += 1
        else:
            tally["refused"] += 1
            error(f"line {number}: {draft}")
    return drafts


def arrivals(descriptor: int, remedy: str = _REMEDY) -> Iterator[list[Line]]:
    """The whole lines of each read. A read returns as soon as input pauses."""
    number, partial, skipping = 0, b"", False
    while chunk := _read(descriptor):
        if not (number or partial) and chunk.startswith(_UTF16_MARKS):
            raise InvalidInput(f"A pipe must be UTF-8, and this is UTF-16. {remedy}")
        *complete, partial = _LINE_END.split(partial + chunk)
        lines: list[Line] = []
        for line in complete:
            if not skipping:
                number += 1
                lines.append((number, line))
            skipping = False
        if len(partial) > _LONGEST_LINE_BYTES and not skipping:
            number += 1
            lines.append((number, None))
            skipping = True
        if skipping:
            partial = b""
        if lines:
            yield lines
    if partial:
        yield [(number + 1, partial)]


def _read(descriptor: int) -> bytes:
    # The wait is for a parent that left the pipe non-blocking.
    select.select([descriptor], [], [])
    return os.read(descriptor, _READ_BYTES)


def decoded(line: bytes | None, remedy: str = _REMEDY) -> str:
    if line is None:
        raise too_long()
    try:
        return line.decode().removeprefix("\ufeff").strip()
    except UnicodeDecodeError as problem:
        raise InvalidInput(f"Byte {problem.start + 1} is not valid UTF-8. {remedy}") from None
