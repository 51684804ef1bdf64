"""Linked Markdown pages, one for each subject. The same store gives the same bytes."""

import re
from binascii import crc32
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from memkit.facts import Dispute, Fact, short
from memkit.recall.roles import roles_of, thing_named
from memkit.remember.entries import reading_of
from memkit.remember.succession import MERGED
from memkit.scopes import GLOBAL
from memkit.text import printable

_INDEX = "index.md"
_NO_SUBJECT = "other facts"


class Written(NamedTuple):
    written: int
    unchanged: int
    removed: int
    left_alone: list[str]  # pages whose file is someone else's, or was edited


def pages(facts: Iterable[Fact], disputes: Iterable[Dispute]) -> dict[str, str]:
    """Each page's text, by its file's name."""
    by_subject: dict[str, list[Fact]] = defaultdict(list)
    titles: dict[str, str] = {}
    objects: dict[str, str] = {}
    shown = (fact for fact in facts if not fact.forgotten_at and fact.reason != MERGED)
    for fact in sorted(shown, key=lambda fact: (fact.at, fact.seq)):
        roles = roles_of(fact)
        title = (roles.subject if roles else reading_of(fact.text).subject) or _NO_SUBJECT
        subject = " ".join(thing_named(title))
        titles.setdefault(subject, _escaped(title))
        by_subject[subject].append(fact)
        if roles:
            objects[fact.id] = " ".join(thing_named(roles.object))
    links = {subject: f"[{title}]({_file_name(subject)})" for subject, title in titles.items()}
    disputed = {dispute.old.id for dispute in disputes}
    mentions: dict[str, set[str]] = defaultdict(set)
    for subject, own in by_subject.items():
        for fact in own:
            if fact.status == "current" and objects.get(fact.id, subject) != subject:
                mentions[objects[fact.id]].add(subject)

    def line(fact: Fact) -> str:
        end = fact.valid_until or fact.expires_at
        notes = [
            f"{fact.at:%Y-%m-%d}"
            + (f" to {end.astimezone(fact.at.tzinfo):%Y-%m-%d}" if end else ""),
            f"`{short(fact.id)}`",
            *[_escaped(fact.scope)] * (fact.scope != GLOBAL),
            *["**disputed**"] * (fact.id in disputed),
            *filter(None, [links.get(objects.get(fact.id, ""))]),
        ]
        return f"- {_escaped(fact.text)} ({', '.join(notes)})"

    def page(subject: str) -> Iterator[str]:
        yield f"# {titles[subject]}"
        sections = {
            "Current": [line(fact) for fact in by_subject[subject] if fact.status == "current"],
            "History": [line(fact) for fact in by_subject[subject] if fact.status != "current"],
            "Mentioned by": [f"- {links[other]}" for other in sorted(mentions[subject])],
        }
        yield from (f"## {name}\n\n" + "\n".join(rows) for name, rows in sections.items() if rows)
        yield f"[All subjects]({_INDEX})\n"

    index = "# Subjects\n\n" + "".join(f"- {links[subject]}\n" for subject in sorted(links))
    return {_INDEX: index} | {_file_name(subject): "\n\n".join(page(subject)) for subject in links}


def write_pages(folder: Path, texts: dict[str, str]) -> Written:
    """Only a file that ends with its own checksum, and so is as memkit left it, is ever changed."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    written, unchanged, removed, left_alone = 0, 0, 0, []
    for name, text in texts.items():
        path, content = folder / name, _signed(text.encode())
        if path.is_symlink() or (path.exists() and not _is_ours(path)):
            left_alone.append(name)
        elif path.exists() and path.read_bytes() == content:
            unchanged += 1
        else:
            path.write_bytes(content)
            written += 1
    for path in folder.glob("*.md"):
        if path.name not in texts and not path.is_symlink() and _is_ours(path):
            path.unlink()
            removed += 1
    return Written(written, unchanged, removed, left_alone)


def _signed(body: bytes) -> bytes:
    return body + f"\n<!-- Written by memkit wiki, checksum {crc32(body):08x} -->\n".encode()


def _is_ours(path: Path) -> bool:
    # git may have checked it out with other line ends.
    content = path.read_bytes().replace(b"\r\n", b"\n") if path.is_file() else b""
    return content == _signed(content.rpartition(b"\n<!-- Written by")[0])


def _file_name(subject: str) -> str:
    """The same for a subject whatever others there are, and safe on any file system."""
    plain = "-".join(re.findall("[a-z0-9]+", subject))[:60]
    # Agents load agents.md and the like as instructions where case does not matter.
    is_reserved = plain in ("index", "readme", "agents", "claude", "gemini")
    if plain.replace("-", " ") == subject and not is_reserved:
        return f"{plain}.md"
    return f"{plain}_{crc32(subject.encode()):08x}.md"


def _escaped(text: str) -> str:
    """On one line, with nothing that Markdown or HTML would act on."""
    text = re.sub(r"[\\`*_\[\]<>&|~!#]", r"\\\g<0>", printable(text))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text)
