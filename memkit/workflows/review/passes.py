"""The three passes over each part of a diff: gather, attack, judge."""

import json
from typing import Any, NamedTuple

from memkit.errors import InvalidInput
from memkit.models.chat import Message, Turn
from memkit.workflows.job import Job, ModelFailed
from memkit.workflows.prompts import as_data, user
from memkit.workflows.review.diffs import Change, lay_out, split
from memkit.workflows.review.findings import FINDING, SEVERITIES, Finding, checked
from memkit.workflows.shapes import TEXT, list_of, record
from memkit.workflows.vendors import vendors_of

MOST_PARTS = 20
_MOST_TOPICS = 8

_FORM = """\
Each line of the diff has its number, then + if added or - if removed. Report only problems that \
this change brings in; reporting none is fine. For each finding:
file, line: a file and a line number shown in the diff.
evidence: the code that shows the problem, copied exactly.
severity: blocker if it loses data, opens a security hole or cannot work; high if it will go wrong \
in ordinary use; medium if it fails in rare cases or breaks a remembered convention; else low.
facts: the ids of the remembered conventions that it breaks, if any.
pattern: two to four words that name this kind of mistake wherever it occurs.
lesson: one general sentence that would prevent this kind of mistake."""
_GATHER = f"""\
You prepare a code review. List a few topics that the change touches, as search terms for looking \
up the team's conventions, and everything in it that looks suspect. {_FORM}"""
_ATTACK = f"""\
You review a change that you should assume is wrong somewhere. Look for the input, ordering, \
failure or abuse that breaks it, and for remembered conventions that it ignores. {_FORM}"""
_JUDGE = f"""\
You decide a code review. Check each of the other reviewers' findings against the diff yourself. \
Keep those that hold, merge repeats, and set each severity by its consequence, not by how it was \
put. Reuse an earlier pattern's name where it fits. Sum up the change in a sentence or two.
{_FORM}"""
_GATHERED = record(topics=list_of(TEXT), findings=list_of(FINDING))
_ATTACKED = record(findings=list_of(FINDING))
_JUDGED = record(findings=list_of(FINDING), summary=TEXT)


class Review(NamedTuple):
    summary: str
    findings: list[Finding]  # gravest first
    dropped: int  # findings that pointed outside the diff
    cross_vendor: bool
    vendor_note: str  # why it is, or is not
    parts: int
    unread: list[str]  # binary files

    @property
    def verdict(self) -> str:
        if any(finding.severity in ("blocker", "high") for finding in self.findings):
            return "hold"
        return "follow up" if self.findings else "clear"


def review(job: Job, changes: list[Change], *, part_size: int, patterns: list[str]) -> Review:
    """`patterns` are the names that earlier reviews gave to kinds of mistake."""
    parts = split(changes, part_size)
    if len(parts) > MOST_PARTS:
        raise InvalidInput(
            f"The diff needs {len(parts)} parts, and the limit is {MOST_PARTS}. "
            "Review it in pieces, or raise --part-size."
        )
    if not parts:
        return Review("There is nothing to review.", [], 0, False, "No model was asked.", 0, [])
    job.require("fast", "reason")
    panel = _Panel(job, patterns)
    results = [
        panel.review(part, f" (part {number} of {len(parts)})" if len(parts) > 1 else "")
        for number, part in enumerate(parts, 1)
    ]
    findings = [finding for result in results for finding in result.findings]
    findings.sort(key=lambda one: (SEVERITIES.index(one.severity), one.file, one.line))
    # One part that no other vendor saw is enough to make the whole not cross-vendor.
    weakest = min(results, key=lambda result: result.cross_vendor)
    return weakest._replace(
        summary=" ".join(result.summary for result in results),
        findings=findings,
        dropped=sum(result.dropped for result in results),
        parts=len(parts),
        unread=[change.path for change in changes if change.is_binary],
    )


class _Panel:
    def __init__(self, job: Job, patterns: list[str]) -> None:
        self._job = job
        self._patterns = as_data("earlier-patterns", "\n".join(patterns)) if patterns else ""
        self._why_no_second = "" if job.has("second") else "No second role is set."

    def review(self, part: list[Change], label: str) -> Review:
        job, diff = self._job, as_data("diff", lay_out(part))
        paths = " ".join(change.path for change in part)

        job.listener.step(f"Gathering{label}")
        knowledge = job.recall(paths, briefing=True)
        gathered, _ = job.decide("fast", _GATHER, user(knowledge.block, diff), _GATHERED)
        knowledge = job.recall(*gathered["topics"][:_MOST_TOPICS], paths, briefing=True)

        # The attacker sees nobody's findings, so it is unprimed whoever it turns out to be.
        job.listener.step(f"Attacking{label}")
        attacked, attacker = self._attack(user(knowledge.block, diff))

        job.listener.step(f"Judging{label}")
        reported = gathered["findings"] + attacked["findings"]
        candidates = checked(reported, part, knowledge)
        listed = "\n".join(json.dumps(one._asdict(), ensure_ascii=False) for one in candidates)
        prompt = user(knowledge.block, diff, self._patterns, as_data("findings", listed or "None."))
        judged, judge = job.decide("reason", _JUDGE, prompt, _JUDGED)
        findings = checked(judged["findings"], part, knowledge)

        dropped = len(reported) - len(candidates) + len(judged["findings"]) - len(findings)
        return Review(judged["summary"], findings, dropped, *self._across(attacker, judge), 1, [])

    def _attack(self, prompt: Message) -> tuple[dict[str, Any], Turn]:
        if not self._why_no_second:
            try:
                return self._job.decide("second", _ATTACK, prompt, _ATTACKED)
            except ModelFailed as failure:
                self._why_no_second = str(failure)
        return self._job.decide("reason", _ATTACK, prompt, _ATTACKED)

    def _across(self, attacker: Turn, judge: Turn) -> tuple[bool, str]:
        """Whether attacker and judge are known to be of different vendors, and why."""
        if self._why_no_second:
            return False, f"{self._why_no_second} A fresh pass by the reason role attacked."
        who = f"{attacker.model!r} attacked and {judge.model!r} judged"
        theirs, ours = vendors_of(attacker), vendors_of(judge)
        if not (theirs and ours):
            return False, f"{who}, and those names do not show whose models they are."
        if theirs & ours:
            return False, f"{who}, and both are {min(theirs & ours)}'s."
        return True, f"{who}."
