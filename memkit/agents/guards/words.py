"""A command as its program receives it, with marks where the text is known only at run time."""

from collections.abc import Sequence
from typing import NamedTuple

# Private-use characters, so that a marked word can be parsed again as part of `sh -c`.
UNKNOWN = "\ue000"  # any text at all
PLAIN = "\ue001"  # unknown too, but never an option or a command line: a path, a branch, a date


class Command(NamedTuple):
    words: Sequence[str]
    stdin: str | None = None  # text from a pipe or a here-document

    @property
    def program(self) -> str:
        return self.words[0].rpartition("/")[2]


def is_known(text: str) -> bool:
    return UNKNOWN not in text and PLAIN not in text


def known_start(text: str) -> str:
    return text.partition(UNKNOWN)[0].partition(PLAIN)[0]


class Arguments(NamedTuple):
    options: dict[str, list[str]]  # by each option's last spelling; a bare flag's value is ""
    operands: list[str]

    def has(self, *names: str) -> bool:
        return any(name in self.options for name in names)

    def value(self, name: str) -> str | None:
        return self.options[name][-1] if name in self.options else None

    def is_on(self, name: str) -> bool:
        value = self.value(name)
        return value is not None and value.lower() not in ("false", "f", "0")

    @property
    def open_ended(self) -> bool:
        """Whether run time could add an option."""
        return any(operand.startswith(UNKNOWN) for operand in self.operands) or not all(
            map(is_known, self.options)
        )


def parse_arguments(
    words: Sequence[str], spec: str = "", *, abbreviated: bool = False, leading: bool = False
) -> Arguments:
    """Read options as getopt does. `spec` is like "-f|--force -m|--message=".

    `=` marks an option that takes a value; one not listed takes none. With `leading`, options end
    at the first operand.
    """
    known = {
        spelling: (entry.rstrip("=").rpartition("|")[2], entry.endswith("="))
        for entry in spec.split()
        for spelling in entry.rstrip("=").split("|")
    }
    found = Arguments({}, [])
    rest = iter(words)
    for word in rest:
        if word == "--":
            found.operands.extend(rest)
        elif word.startswith("--") or word.partition("=")[0] in known:
            spelling, equals, value = word.partition("=")
            if abbreviated and spelling not in known:
                spelling = next((full for full in known if full.startswith(spelling)), spelling)
            name, valued = known.get(spelling, (spelling, False))
            value = next(rest, "") if valued and not equals else value
            found.options.setdefault(name, []).append(value)
        elif word.startswith("-") and word != "-":
            for end, letter in enumerate(word[1:], start=2):
                name, valued = known.get(f"-{letter}", (f"-{letter}", False))
                value = (word[end:] or next(rest, "")) if valued else ""
                found.options.setdefault(name, []).append(value)
                if valued:
                    break
        else:
            found.operands.append(word)
            if leading:
                found.operands.extend(rest)
    return found
