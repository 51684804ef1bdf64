"""A kind of mistake that turns up again, in another place and another diff, becomes a lesson.

Sightings are expiring facts in a named scope of their own, so no search or briefing meets them.
"""

import hashlib

from memkit.checkout import find_checkout
from memkit.facts import AddResult, Fact
from memkit.scopes import resolve_scope
from memkit.workflows.job import Job
from memkit.workflows.review.findings import Finding

_SIGHTING_LIFE = "90d"
_MOST_PATTERNS = 50


class Lessons:
    """Those of the job's scope, else of this repository. With neither, nothing is learned."""

    def __init__(self, job: Job) -> None:
        self._job = job
        folder = job.memory.folder
        scope = job.scope or ("repo" if find_checkout(folder) else None)
        self._scope = scope and resolve_scope(scope, folder)
        self._sightings_scope = f"review:{self._scope}"

    def patterns(self) -> list[str]:
        return list(self._job.memory.tags(scope=self._sightings_scope))[:_MOST_PATTERNS]

    def learn(self, findings: list[Finding], diff: str) -> list[AddResult]:
        if not self._scope:
            return []
        review, recurring = _digest(diff), {}
        for finding in findings:
            if not (finding.evidenced and finding.pattern and finding.lesson.strip()):
                continue
            tags = [finding.pattern]
            earlier = list(self._job.memory.list(scope=self._sightings_scope, tags=tags))
            place = _digest(f"{finding.pattern} {finding.file} {finding.evidence.split()}")
            # A mistake that is still there at the next review has not recurred.
            if any(sighting.key == place for sighting in earlier):
                continue
            if any(sighting.thread != review for sighting in earlier):
                recurring[finding.pattern] = finding.lesson
            self._job.learn(
                finding.lesson,
                scope=self._sightings_scope,
                key=place,
                tags=tags,
                thread=review,
                ttl=_SIGHTING_LIFE,
                resolve=False,
            )
        return [result for pair in recurring.items() if (result := self._teach(*pair))]

    def _teach(self, pattern: str, lesson: str) -> AddResult | None:
        taught: list[Fact] = [
            fact
            for fact in self._job.memory.list(scope=self._scope, tags=[pattern], ended=True)
            if "review" in fact.tags
        ]
        standing = [fact for fact in taught if fact.status == "current"]
        if taught and not standing:
            return None  # Someone forgot or replaced it, and it should not keep coming back.
        # The same words again raise a lesson's count, where new words would pile up.
        text = standing[0].text if standing else lesson
        return self._job.learn(text, scope=self._scope, tags=["review", pattern])


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
