"""Each file format as a stream of items: a fact's text, its fields, or what is wrong with it."""

import csv
import os
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from memkit.errors import InvalidInput
from memkit.records import parse_json
from memkit.text import too_long
from memkit.upkeep.transfer.columns import field_named
from memkit.upkeep.transfer.lines import TextFile

Item = tuple[str, Any]  # where it is, such as "line 3", and the item or an InvalidInput

_EXTENSIONS = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdc": "markdown",
    ".csv": "csv",
    ".tsv": "csv",
}
_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 30


def format_of(name: str, file: TextFile) -> str:
    extension = os.path.splitext(name.lower().removesuffix(".gz"))[1]
    if extension in _EXTENSIONS:
        return _EXTENSIONS[extension]
    if re.match(r'\[\s*[{"\]]|\{\s*\n', file.opening):
        return "json"
    if re.match(r'\{\s*"', file.opening) or extension in (".jsonl", ".ndjson"):
        return "jsonl"
    return "json" if extension == ".json" and file.opening else "text"


def _text(file: TextFile) -> Iterator[Item]:
    for number, line in file.lines():
        if line is None or line.strip():
            yield f"line {number}", line or too_long()


def _json_lines(file: TextFile) -> Iterator[Item]:
    for place, line in _text(file):
        try:
            yield place, parse_json(line) if isinstance(line, str) else line
        except InvalidInput as problem:
            yield place, problem


def _json(file: TextFile) -> Iterator[Item]:
    document = parse_json(file.whole())
    for number, item in enumerate(document if isinstance(document, list) else [document], start=1):
        yield f"item {number}", item


def _markdown(file: TextFile) -> Iterator[Item]:
    from markdown_it import MarkdownIt

    # Front matter may hold lists, and they are not facts. Its lines stay, to keep the numbering.
    front_matter = r"\A---[ \t]*\n[\w-]+:.*?\n---[ \t]*\n"
    text = re.sub(
        front_matter,
        lambda match: "\n" * match[0].count("\n"),
        file.whole().replace("\xa0", " "),
        flags=re.S,
    )
    depth, found = 0, False
    for token in MarkdownIt().disable("inline").parse(text):
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
        if depth and token.type == "inline" and token.map:
            item = re.sub(r"^\[[ xX]\]\s*", "", " ".join(map(str.strip, token.content.split("\n"))))
            if item:
                found = True
                yield f"line {token.map[0] + 1}", item
    if text.strip() and not found:
        raise InvalidInput("The Markdown has no list items. --format text takes every line.")


def _csv(file: TextFile) -> Iterator[Item]:
    def whole_lines() -> Iterator[str]:
        for number, line in file.lines():
            if line is None:
                raise InvalidInput(f"line {number}: {too_long()} Nothing after it was read.")
            yield line

    lines = whole_lines()
    top = list(islice(lines, _LINES_ABOVE_HEADER))
    if not "".join(top).strip():
        return
    above, delimiter, header = _find_header(top)
    reader = csv.reader(
        chain(top[above:], lines), delimiter=delimiter, strict=True, skipinitialspace=True
    )
    while True:
        place = f"line {above + reader.line_num + 1}"
        try:
            raw = next(reader, None)
        except csv.Error as error:
            yield place, InvalidInput(f"Invalid CSV up to line {above + reader.line_num}: {error}.")
            continue
        if raw is None:
            return
        cells = [cell.strip() for cell in raw]
        if not any(cells) or cells == header or cells == ["```"]:
            continue
        if any(cells[len(header) :]):
            yield (
                place,
                InvalidInput(f"It has more cells than the header. Quote text with {delimiter!r}."),
            )
        else:
            yield place, {name: cell for name, cell in zip(header, cells, strict=False) if cell}


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    """How many lines it and any title take, the delimiter, and the columns' names."""
    headers = []
    for number, line in enumerate(lines, start=1):
        # With one column, a delimiter that no text holds keeps each line whole.
        for delimiter in "\x1f" + _DELIMITERS:
            try:
                cells = next(
                    csv.reader([line[:4096]], delimiter=delimiter, skipinitialspace=True), []
                )
            except csv.Error:
                continue
            fields = set(filter(None, map(field_named, cells)))
            if "text" in fields:
                names = [cell.strip() for cell in cells]
                fit = len(fields), sum(map(bool, names)), "text" in map(str.lower, names)
                headers.append((fit, (number, delimiter, names)))
    if not headers:
        raise InvalidInput(
            'The CSV has no header with a column called "text", "fact" or "content".'
        )
    return max(headers, key=lambda header: header[0])[1]


READERS: dict[str, Callable[[TextFile], Iterator[Item]]] = {
    "text": _text,
    "markdown": _markdown,
    "jsonl": _json_lines,
    "json": _json,
    "csv": _csv,
}
