"""A file's bytes as numbered lines, in bounded memory."""

import gzip
import io
import zlib
from collections.abc import Iterator
from typing import BinaryIO

import chardet

from memkit.errors import InvalidInput
from memkit.text import LONGEST_TEXT

_SAMPLE_BYTES = 1 << 20
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# A JSON array may be one line, and is parsed whole. So is Markdown.
LONGEST_DOCUMENT = 64_000_000
_LONGEST_LINE = 16 * LONGEST_TEXT

Line = tuple[int, str | None]  # its number, and None for one that was too long to keep


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO | gzip.GzipFile) -> None:
        self._parts = (io.BytesIO(head), rest)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        chunk = self._parts[0].read(len(buffer)) or _read(self._parts[1], len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)


class TextFile:
    """Undecodable bytes become lone surrogates, so that only the facts with them are refused."""

    def __init__(self, file: BinaryIO, encoding: str | None) -> None:
        source: BinaryIO | gzip.GzipFile = file
        head = _read(source, _SAMPLE_BYTES)
        if head.startswith(b"\x1f\x8b"):
            source = gzip.GzipFile(fileobj=io.BufferedReader(_Rewound(head, file)))
            head = _read(source, _SAMPLE_BYTES)
        if not encoding:
            found = chardet.detect(head, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS)
            # What follows an opening in ASCII may not be.
            encoding = "utf-8" if found["encoding"] == "ascii" else found["encoding"]
        if not encoding:
            raise InvalidInput("The file is not text. Save it as text, Markdown, CSV or JSON.")
        self.encoding = encoding.lower()
        try:
            self.opening = head[:4096].decode(encoding, "ignore").lstrip("\ufeff \t\r\n")
        except (LookupError, UnicodeError):
            raise InvalidInput(f"There is no encoding called {encoding!r}.") from None
        stream = io.BufferedReader(_Rewound(head, source), 1 << 16)
        self._text = io.TextIOWrapper(stream, encoding, "surrogateescape")

    def lines(self) -> Iterator[Line]:
        number = 0
        while line := self._decoded(_LONGEST_LINE, by_line=True):
            number += 1
            if len(line) < _LONGEST_LINE or line.endswith("\n"):
                yield number, line.lstrip("\ufeff")
                continue
            yield number, None
            while line and not line.endswith("\n"):
                line = self._decoded(_LONGEST_LINE, by_line=True)

    def whole(self) -> str:
        text = self._decoded(LONGEST_DOCUMENT + 1, by_line=False)
        if len(text) > LONGEST_DOCUMENT:
            raise InvalidInput(
                f"The file is over the limit of {LONGEST_DOCUMENT:,} characters for its format. "
                "JSON Lines, CSV and text have none."
            )
        return text.lstrip("\ufeff")

    def _decoded(self, most: int, *, by_line: bool) -> str:
        try:
            return self._text.readline(most) if by_line else self._text.read(most)
        except UnicodeError:
            raise InvalidInput(f"The file is not valid {self.encoding}, or is cut short.") from None


def _read(source: BinaryIO | gzip.GzipFile, size: int) -> bytes:
    try:
        return source.read(size)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InvalidInput(f"The compressed file is damaged or cut short: {error}.") from None
