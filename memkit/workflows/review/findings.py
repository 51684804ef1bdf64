"""What a reviewer reports, and the checks that code makes on it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from memkit.workflows.knowledge import Knowledge
from memkit.workflows.review.diffs import Change
from memkit.workflows.shapes import NUMBER, TEXT, list_of, one_of, record

SEVERITIES = ("blocker", "high", "medium", "low")
FINDING = record(
    file=TEXT,
    line=NUMBER,
    evidence=TEXT,
    problem=TEXT,
    fix=TEXT,
    severity=one_of(*SEVERITIES),
    facts=list_of(TEXT),
    pattern=TEXT,
    lesson=TEXT,
)

# Part of a line that is any shorter could be found almost anywhere.
_SHORTEST_EVIDENCE = 8
_LONGEST_PATTERN = 60


class Finding(NamedTuple):
    file: str
    line: int
    severity: str
    problem: str
    fix: str
    evidence: str
    evidenced: bool  # whether `evidence` is really in that file's part of the diff
    downgraded_from: str | None
    facts: list[str]  # ids of the conventions that it breaks
    pattern: str  # a name for this kind of mistake
    lesson: str


def checked(
    reported: Iterable[Mapping[str, Any]], changes: list[Change], knowledge: Knowledge
) -> list[Finding]:
    """Those that point into the diff. One whose evidence is not there is at most low."""
    findings = []
    for one in reported:
        sections = _sections_of(one["file"].strip(), changes)
        if not any(_shows(section, one["line"]) for section in sections):
            continue
        evidenced = _is_quoted(one["evidence"], sections)
        severity = one["severity"] if evidenced else "low"
        findings.append(
            Finding(
                file=sections[0].path,
                line=one["line"],
                severity=severity,
                problem=one["problem"],
                fix=one["fix"],
                evidence=one["evidence"],
                evidenced=evidenced,
                downgraded_from=None if severity == one["severity"] else one["severity"],
                facts=[fact.id for fact in knowledge.check(one["facts"])[0]],
                pattern="-".join(re.findall(r"[^\W_]+", one["pattern"].lower()))[:_LONGEST_PATTERN],
                lesson=one["lesson"],
            )
        )
    return findings


def _sections_of(path: str, changes: list[Change]) -> list[Change]:
    """A series of patches may change one file several times."""
    for name in (path, re.sub(r"^[ab.]/", "", path)):
        if sections := [change for change in changes if change.path == name]:
            return sections
    return []


def _shows(change: Change, number: int) -> bool:
    # A rename or a change of mode has no lines to point at.
    return not change.lines or any(line.number == number for line in change.lines)


def _is_quoted(evidence: str, sections: list[Change]) -> bool:
    shown = [_squeezed(line.text) for section in sections for line in section.lines]
    shown += (note for section in sections for note in section.notes)
    whole = " ".join(filter(None, shown))
    # A model may copy the line numbers and signs along with the code, or add backticks.
    bare = re.sub(r"(?m)^\s*(?:\d+ (?:[+-]|  )|[+-])", "", evidence.strip("`"))
    return any(
        quote in (whole if len(quote) >= _SHORTEST_EVIDENCE else shown)
        for quote in map(_squeezed, (evidence, bare))
        if quote
    )


def _squeezed(text: str) -> str:
    return " ".join(text.split())
